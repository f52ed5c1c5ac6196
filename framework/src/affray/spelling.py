"""Names as people type them, in any case and with or without accents; and lists and chances as they read them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from affray.errors import AffrayError

T = TypeVar("T")

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_TWO_NUMBERS = re.compile(r"\d\W+\d")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Reduce a name to its letters and digits, so that "Maître Éloi" equals "maitreeloi"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold().translate(_LIGATURES))))


def suggest(wrong: str, known: Iterable[str]) -> str:
    """Return a sentence, led by a space, offering the nearest valid spelling or else a short list."""
    from difflib import get_close_matches

    names = {fold(name): name for name in known}
    typed = fold(wrong)[:100]
    near = get_close_matches(typed, names, n=1) or [key for key in names if typed and typed in key]
    if near:
        return f' Did you mean "{names[near[0]]}"?'
    if not names:
        return ""
    shown = list(names.values())
    return f" Choose from: {', '.join(shown[:12])}{', …' if len(shown) > 12 else '.'}"


def look_up(name: str, table: Mapping[str, T], what: str) -> T:
    """Find a row by a loosely typed name, or raise `ValueError` as a pydantic validator should."""
    if name in table:
        return table[name]
    typed = fold(name)
    for key, row in table.items():
        if fold(key) == typed:
            return row
    raise ValueError(f'unknown {what} "{name}".{suggest(name, table)}')


def same_numbers(typed: str, name: str) -> bool:
    """Tell whether a name keeps apart the numbers that were typed apart: "orc1, 2" is not "Orc 12"."""
    return not _TWO_NUMBERS.search(typed) or re.findall(r"\d+", typed) == re.findall(r"\d+", name)


def matches(typed: str, known: Iterable[str]) -> list[str]:
    """Return the name that was typed in full, or else every name that it begins."""
    key = fold(typed)
    if not key:
        return []
    names = [name for name in known if same_numbers(typed, name)]
    if exact := [name for name in names if fold(name) == key]:
        return exact

    def begins(folded: str) -> bool:
        # "Orc 1" must not stand for "Orc 12" once Orc 1 is gone.
        return folded.startswith(key) and not (
            key[-1].isdigit() and folded[len(key) : len(key) + 1].isdigit()
        )

    def from_a_later_word(name: str) -> bool:
        words = name.split()
        return any(begins(fold(" ".join(words[start:]))) for start in range(1, len(words)))

    begun = [name for name in names if begins(fold(name))]
    return begun or [name for name in names if not key.isdigit() and from_a_later_word(name)]


def match(typed: str, known: Iterable[str], what: str) -> str:
    """Return the one name meant. An ambiguous one is never guessed."""
    names = list(known)
    found = matches(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(typed, found)
    raise AffrayError(f'There is no {what} "{typed}".{suggest(typed, names)}')


def ambiguous(typed: str, found: list[str]) -> AffrayError:
    """Make the error for a name that fits several."""
    shown = found if len(found) <= 8 else [*found[:7], f"{len(found) - 7} more"]
    return AffrayError(f'"{typed}" could be {listed(shown, "or")}.')


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    """Join names as a sentence does."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def in_runs(names: Iterable[str]) -> str:
    """Join names as a sentence does, with three or more numbered in a row as "Orc 1 to 8"."""
    runs: list[list[str]] = []
    for name in names:
        stem, _, number = name.rpartition(" ")
        follows = (
            runs and number.isdecimal() and len(number) < 9 and runs[-1][-1] == f"{stem} {int(number) - 1}"
        )
        runs[-1].append(name) if follows else runs.append([name])
    return listed(
        each for run in runs for each in ([f"{run[0]} to {run[-1].split()[-1]}"] if run[2:] else run)
    )


def percent(chance: float) -> str:
    """Write a chance. Only the impossible is 0 % and only the certain 100 %."""
    if 0 < chance < 0.0005:
        return "<0.1 %"
    return ">99.9 %" if 0.9995 <= chance < 1 - 1e-12 else f"{chance * 100:.1f} %"
