"""Help for a rule that answers the hook `tactic`."""

from affray.engine.combat.turns import refused
from affray.engine.contexts.base import Context
from affray.engine.model.values import Order


def first_allowed(ctx: Context, *orders: Order) -> Order | None:
    """Return the first of some orders that the actor can carry out, or None if all are refused."""
    return next((order for order in orders if refused(ctx, order) is None), None)
