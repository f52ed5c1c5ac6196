"""When a character uses a power of their class."""

from affray import Context, Order, first_allowed, traced_apart
from affray_adnd.classes.druids import INITIATE
from affray_adnd.classes.monks import MENDS_FROM
from affray_adnd.classes.turning import chances, turning
from affray_adnd.game import DYING, HP, MAX_HP, SYSTEM
from affray_adnd.sheet import AdndSheet
from affray_adnd.tactics.powers import BADLY_HURT

WORTH_A_TRY = 16
"""The highest number on the d20 for which a cleric gives up a round to turn undead."""


@traced_apart
def class_power(ctx: Context) -> Order | None:
    """Turn undead if the chance is fair, lay hands on one who is in need, or heal oneself."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if sheet.turning_level and ctx.uses(turning):
        fair = any(
            each <= WORTH_A_TRY if isinstance(each, int) else each != "-" for each in chances(ctx).values()
        )
        if fair and (order := first_allowed(ctx, Order("turn undead"))):
            return order
    if (level := sheet.level_as("paladin")) and (order := _lay_hands(ctx, 2 * level)):
        return order
    mends, shifts = sheet.monk_level >= MENDS_FROM, sheet.level_as("druid") >= INITIATE
    if (
        not (mends or shifts)
        or ctx.has(me, HP, BADLY_HURT)
        or not ctx.exceeds((me, MAX_HP), (me, HP), BADLY_HURT)
    ):
        return None
    return first_allowed(ctx, Order("mend" if mends else "change shape"))


def _lay_hands(ctx: Context, points: int) -> Order | None:
    if friend := ctx.allies().and_fallen().having(DYING).least(HP):
        return first_allowed(ctx, Order("lay hands", friend))
    friend = ctx.allies().of_system(SYSTEM).least(HP)
    if ctx.has(friend, HP, BADLY_HURT) or not ctx.exceeds((friend, MAX_HP), (friend, HP), points):
        return None
    return first_allowed(ctx, Order("lay hands", friend))
