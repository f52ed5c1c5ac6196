"""Class powers that can be used only so often in a day or a week."""

from affray import Combatant, Context, Recovery, message
from affray_adnd import seams
from affray_adnd.casting import NIGHT
from affray_adnd.game import plugin
from affray_adnd.hit_points import hit_points

DAY, WEEK = NIGHT, 7 * 24 * 60
"""The minutes after which a use comes back. A day's come back with a night, as a monster's do."""

USES_SPENT = plugin.track("uses_spent", tuple[tuple[str, int], ...](), lasting=True)
"""Each use that is spent, with the minutes before it comes back."""


def spend(ctx: Context, name: str, minutes: int) -> None:
    """Count one use of a power of the actor's."""
    ctx.set(ctx.actor, USES_SPENT, tuple(sorted((*ctx.get(ctx.actor, USES_SPENT), (name, minutes)))))


def none_left(ctx: Context, who: Combatant, name: str, uses: int, minutes: int) -> str | None:
    """Refuse a power whose uses are all spent."""
    if sum(spent == name for spent, _ in ctx.get(who, USES_SPENT)) < uses:
        return None
    if minutes == WEEK:
        return message("its uses for the week are spent")
    return message("its uses for the day are spent" if uses > 1 else "it can be done only once a day")


@hit_points.on(seams.time_passes)
def uses_come_back(ctx: Context, recovery: Recovery) -> None:
    if spent := ctx.get(ctx.target, USES_SPENT):
        left = tuple((name, wait - recovery.minutes) for name, wait in spent if wait > recovery.minutes)
        ctx.set(ctx.target, USES_SPENT, left)
