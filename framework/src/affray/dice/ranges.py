"""A range as modules print it, such as 2-8, and the dice that it stands for."""

import re

REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)

_LEADING_RANGE = re.compile(r"\s*([0-9]{1,4}) ?(?:[-−–]|to|à) ?([0-9]{1,4})(?=\s*(?:$|[-+−#]))")


def dice_for_range(low: int, high: int) -> str:
    """Return the dice of a range: 2-8 is 2d4, and 2-7 is 1d6+1."""
    if low == high:
        return str(low)
    if low and high % low == 0 and high // low in REAL_DICE[1:]:
        return f"{low}d{high // low}"
    span = high - low
    number = next(n for n in range(1, span + 1) if span % n == 0 and span // n + 1 in REAL_DICE)
    return f"{number}d{span // number + 1}" + (f"{low - number:+}" if low != number else "")


def without_range(expression: str) -> str:
    """Write out the range that an expression begins with. Nobody means 2-8 as a subtraction."""
    found = _LEADING_RANGE.match(expression)
    if not found or int(found[1]) >= int(found[2]):
        return expression
    return dice_for_range(int(found[1]), int(found[2])) + expression[found.end() :]
