"""The exact odds of one unit's attack on another."""

from collections.abc import Mapping, Sequence

from affray import Attack, Context, hooks
from affray_battledawn.units.unit import is_unit, units


@units.on(hooks.losses)
def work_out_losses(
    ctx: Context, attacks: Sequence[tuple[Attack, Mapping[int, float]]]
) -> tuple[float, Mapping[int, float]] | None:
    """Return the mean damage, and the chance of each number of losses."""
    # numpy is slow to import, and no other command needs it.
    from affray_battledawn.units.losses import losses

    return losses(ctx, attacks) if is_unit(ctx, ctx.actor) and is_unit(ctx, ctx.target) else None
