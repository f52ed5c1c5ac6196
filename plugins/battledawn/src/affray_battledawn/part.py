"""The keys under `battledawn` in a combatant of any system."""

from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from affray import Hint, Sheet, message

SMALLEST_UNIT = 4
LARGEST_UNIT = 100_000


class Place(Sheet):
    """A combatant's place in the army. Whoever is not a unit is a hero."""

    unit: Annotated[StrictInt, Field(ge=SMALLEST_UNIT, le=LARGEST_UNIT)] | None = None
    leads: Annotated[str, Field(max_length=80)] = ""
    commander: bool = False
    leadership: Annotated[StrictInt, Field(ge=0, le=30)] = 0
    """Steps added to a command, for a hero whose own game has no such talent."""

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return what a form asks for first."""
        return {
            "unit": Hint(message("Members, if it is a unit"), "120"),
            "leads": Hint(message("The unit that this hero leads")),
        }

    @model_validator(mode="after")
    def _unit_or_hero(self) -> Self:
        if self.unit and (self.leads or self.leadership):
            raise ValueError(message('only a hero has "leads" or "leadership", and this is a unit'))
        return self

    def summary(self) -> str:
        """Say who commands the side."""
        return message("commander") if self.commander else ""
