"""Real dice, as they are typed in."""

import re
from collections.abc import Iterable

from affray.dice.notation import MAX_DICE, DiceError
from affray.messages import message
from affray.vocabulary import Keyword

_AND = Keyword("and")


def are_faces(text: str) -> bool:
    """Tell whether text is nothing but typed faces."""
    faces = re.fullmatch(r"[0-9]{1,7}(?:[\s,;]+[0-9]{1,7})*(?:,? (\w+) [0-9]{1,7})?[\s,;]*", text.strip())
    return faces is not None and (not faces[1] or faces[1] in _AND)


def read_faces(text: str) -> list[int]:
    """Read faces separated by commas or spaces, and perhaps by "and" before the last one."""
    if not are_faces(text):
        raise DiceError(
            message('Real dice are their faces, such as "17, 6", and not "{text}".', text=text.strip())
        )
    return [int(face) for face in re.findall(r"[0-9]+", text)]


class TypedDice:
    """Faces waiting to be used, in the order that they are asked for."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self._left = list(faces)[::-1]
        if len(self._left) > MAX_DICE:
            raise DiceError(message("The limit is {max_dice:,} typed dice.", max_dice=MAX_DICE))

    def __bool__(self) -> bool:
        return bool(self._left)

    def face(self, sides: int, purpose: str = "") -> int:
        """Use the next face for a die. Real d10s and percentile dice show their highest face as 0."""
        wanted = f"d{sides} (" + purpose + ")" if purpose else f"d{sides}"
        if not self._left:
            raise DiceError(message("Too few dice were typed: a {die} is still needed.", die=wanted))
        face = self._left.pop()
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            raise DiceError(message("A {die} has no face {face}.", die=wanted, face=face))
        return face

    def number(self) -> int:
        """Use the next typed number as it is, without checking it against a die."""
        return self._left.pop()

    def take_all(self) -> list[int]:
        """Take out the faces that are left."""
        left, self._left = self._left[::-1], []
        return left

    def refuse_leftovers(self) -> None:
        """Raise if a face was not needed: it may have been meant for another roll."""
        if self._left:
            faces = ", ".join(map(str, self._left[::-1][:20]))
            raise DiceError(
                message(
                    "Left over, with no roll to answer: {faces}. Give only the dice that are needed.",
                    faces=faces,
                )
            )
