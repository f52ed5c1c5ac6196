"""The settings under `[options.battledawn]`."""

from typing import Annotated

from pydantic import Field, StrictInt, field_validator

from affray import Model, message
from affray_battledawn.tables import LEVELS

Number = Annotated[StrictInt, Field(ge=0, le=100)]
Total = Annotated[StrictInt, Field(ge=2, le=1000)]


class Options(Model):
    """The figures that are our rulings, and the light."""

    files: Annotated[StrictInt, Field(ge=1, le=100)] = 20
    attackers_per_enemy: Annotated[StrictInt, Field(ge=1, le=20)] | None = None
    """By default, as many as have room."""
    breaks_at: Annotated[float, Field(gt=0, le=1)] = 0.5
    morale_difficulty: Number = 5
    morale_for_losses: Number = 4
    command_difficulty: Number = 3
    command_range: Annotated[float, Field(ge=0, le=100_000)] = 30
    darkness: bool = False
    levels: dict[Annotated[int, Field(ge=2, le=500)], tuple[Total, Total, Total]] = Field(
        default_factory=dict
    )

    @field_validator("levels")
    @classmethod
    def _rising(cls, levels: dict[int, tuple[int, int, int]]) -> dict[int, tuple[int, int, int]]:
        for difficulty, row in levels.items():
            if [difficulty, *row] != sorted([difficulty, *row]):
                raise ValueError(
                    message(
                        "the Good, Excellent and Extraordinary totals must rise from {difficulty}",
                        difficulty=difficulty,
                    )
                )
        return levels

    def levels_for(self, difficulty: int) -> tuple[int, int, int]:
        """Return the lowest Good, Excellent and Extraordinary totals against a difficulty."""
        beyond = (difficulty + 9, difficulty + 14, difficulty + 19)
        return self.levels.get(difficulty) or LEVELS.get(difficulty, beyond)
