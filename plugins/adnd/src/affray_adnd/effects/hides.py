"""The effect that changes the damage of some kinds of blow by a figure, and not by a share."""

from typing import Annotated, ClassVar

from pydantic import Field

from affray import Blow, Context, hooks, joined, message
from affray_adnd.immunity import nature_of, resistances
from affray_adnd.labels import labels
from affray_adnd.power import Bonus, Effect, Kinds, effect
from affray_adnd.sheet import AdndSheet


@effect("damage taken")
class DamageTaken(Effect):
    """A blow of one of some kinds does `add` more, or no more than `most`."""

    of: Annotated[Kinds, Field(min_length=1)]
    add: Bonus = 0
    most: Annotated[int, Field(ge=0, le=1000)] | None = None

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        kinds = labels(sorted(self.of))
        parts = [
            self.add and message("{bonus:+} damage from {kinds:, }", bonus=self.add, kinds=kinds),
            self.most is not None
            and message("at most {most} damage from {kinds:, }", most=self.most, kinds=kinds),
        ]
        return joined(filter(None, parts))


@resistances.on(hooks.reduce)
def by_so_much(ctx: Context, blow: Blow) -> Blow | None:
    amount = blow.amount
    for each in ctx.target.sheet(AdndSheet).always(DamageTaken):
        if amount and each.of & nature_of(blow):
            amount = max(min(amount + each.add, amount + each.add if each.most is None else each.most), 0)
    return None if amount == blow.amount else blow._replace(amount=amount)
