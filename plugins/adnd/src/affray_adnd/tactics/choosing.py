"""What the parts of the tactic share."""

from affray import Context, Order, refused


def first_allowed(ctx: Context, *orders: Order) -> Order | None:
    """Return the first of some orders that the actor can carry out."""
    return next((order for order in orders if refused(ctx, order) is None), None)
