"""What a system may tell the unit rules. For one that says nothing, they go by its profile."""

from collections.abc import Sequence

from affray import Blow, Combatant, Context, every_answer, first_answer


@first_answer("who")
def figure(ctx: Context, who: Combatant, name: str) -> int | None:
    """Return somebody's "Dexterity step", "Willpower step", "Charisma step" or "Social Defence"."""


@first_answer("who")
def second_wind(ctx: Context, who: Combatant) -> int | None:
    """Spend a recovery for a unit that has reformed, and return the points that each member regains."""


@first_answer("actor")
def stray_blow(ctx: Context, blow: Blow) -> Sequence[Blow] | None:
    """Return what a blow that hit a unit comes to for the hero exposed to it: nothing, if it would miss."""


@every_answer("target")
def member_hurt(ctx: Context, amount: int) -> None:
    """Hear that a file's blow has hurt members of `ctx.target` by so much each, and has not felled them outright."""
