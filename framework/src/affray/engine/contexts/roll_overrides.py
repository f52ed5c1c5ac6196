"""A forced result or a bonus that the game master puts on one roll."""

from typing import NamedTuple

from affray.engine.model.values import Modifier
from affray.messages import message

GAME_MASTER = message("game master")


class RollOverride(NamedTuple):
    """A bonus for one roll of a line, or its result forced."""

    who: str = ""
    """Whose roll. With no name, it is the line's first check."""
    purpose: str = ""
    nth: int = 0
    """How many of the line's rolls by that roller, for that purpose, come before it."""
    bonus: int = 0
    reason: str = ""
    passes: bool | None = None

    @property
    def modifiers(self) -> list[Modifier]:
        """The bonus, as a roll shows it."""
        return [Modifier(self.bonus, self.reason or message("amended"), GAME_MASTER)] if self.bonus else []
