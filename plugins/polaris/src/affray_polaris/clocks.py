"""Steps that are due in some minutes, whether those go by in rounds or in a `wait` or a `rest`.

The host runs its agenda to the end of a rest before anybody's days are counted. So a clock that starts on one of those
days is kept on a track, and goes to the agenda only if the rest ends first.
"""

from affray import NOBODY, Call, Combatant, Context, Moment, Track
from affray_polaris.state import rounds_in
from affray_polaris.system import plugin

DUE: Track[tuple[tuple[int, Call], ...] | None] = plugin.track("due", None)
"""While somebody's days are being counted: their steps, each with the minutes until it runs. Otherwise None."""


def counting_days(ctx: Context, who: Combatant) -> bool:
    """Tell whether a `wait` or a `rest` is going by for somebody."""
    return ctx.get(who, DUE) is not None


def in_minutes(ctx: Context, who: Combatant, minutes: int, call: Call) -> None:
    """Run a step, with somebody as its actor, in some minutes."""
    if (due := ctx.get(who, DUE)) is None:
        ctx.later(call, Moment.END, rounds=rounds_in(ctx, minutes), actor=who, target=NOBODY)
    else:
        # Of two at the same minute the newer runs first, so that help which ends on the last minute is in time.
        ctx.set(who, DUE, ((minutes, call), *due))


def call_off(ctx: Context, who: Combatant, call: Call) -> None:
    """Drop a step that `in_minutes` has left waiting."""
    ctx.cancel(call, who)
    if due := ctx.get(who, DUE):
        ctx.set(who, DUE, tuple(each for each in due if each[1] != call))


def until_due(ctx: Context, most: int) -> int:
    """Return how many of some minutes can go by before one of the actor's steps is due."""
    return min([most, *(minutes for minutes, _ in ctx.get(ctx.actor, DUE) or ())])


def go_by(ctx: Context, minutes: int) -> None:
    """Move the actor's clocks on, and run the steps that fall due."""
    due = ctx.get(ctx.actor, DUE) or ()
    ctx.set(ctx.actor, DUE, tuple((left - minutes, call) for left, call in due if left > minutes))
    for left, call in due:
        if left <= minutes:
            ctx.then(call)


@plugin.step(always=True)
def stop_counting(ctx: Context) -> None:
    """The rest is over, and the actor's clocks go back to the agenda."""
    due = ctx.get(ctx.actor, DUE) or ()
    ctx.set(ctx.actor, DUE, None)
    for minutes, call in due:
        in_minutes(ctx, ctx.actor, minutes, call)
