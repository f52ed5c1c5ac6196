"""What a step stops for."""

from typing import Literal, NamedTuple

from affray.engine.model.combatants import Holder
from affray.errors import AffrayError
from affray.messages import message


class Question(NamedTuple):
    """Something that only a person can supply."""

    kind: Literal["dice", "order", "choice", "stat"]
    who: Holder
    about: str = ""
    """The purpose of the dice, the question put, or the key of the sheet."""
    choices: tuple[str, ...] = ()
    dice: str = ""
    sides: int = 0
    """The die that is wanted next."""


class StopToAsk(BaseException):
    """Ends a step with nothing applied. It is no `Exception`, so that a rule cannot swallow it."""

    def __init__(self, question: Question) -> None:
        self.question = question


def lacking(name: str, key: str) -> AffrayError:
    """Make the error for a stat that is needed where there is nobody to ask."""
    return AffrayError(
        message(
            'combatant "{name}": {key}: the fight needs it, and the sheet does not give it.',
            name=name,
            key=key,
        )
    )
