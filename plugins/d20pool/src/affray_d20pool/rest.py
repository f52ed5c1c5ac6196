"""Natural healing."""

from affray import Context, Recovery, hooks, lift, message, total
from affray_d20pool.game import plugin
from affray_d20pool.grapple import leave_grapples
from affray_d20pool.health import FULL_HP, HP, regain
from affray_d20pool.prone import PRONE
from affray_d20pool.sheet import Character, Options
from affray_d20pool.shifts import DODGING
from affray_d20pool.spells import FULL_MANA, MANA

rest = plugin.rule(
    "rest", "A full rest restores all mana, and CON + half the level in hit points.", topic="natural healing"
)

DAY = 24 * 60

MANA_BACK = plugin.wording("mana_back", "{target} regains all mana.")
TOO_SHORT = plugin.wording("too_short", "{target} needs {hours:hour|hours} for a full rest.", vague="")


@rest.on(hooks.recovery)
def take_rest(ctx: Context, recovery: Recovery) -> bool | None:
    """Give the target one full rest for each day, and one for what remains if that is long enough."""
    if not recovery.resting:
        return None
    who, options = ctx.target, ctx.options(Options)
    sheet = who.sheet(Character)
    rests = recovery.minutes // DAY + (recovery.minutes % DAY >= options.rest_hours * 60)
    if not rests:
        ctx.say(TOO_SHORT, hours=options.rest_hours)
        return None

    natural = [
        rest.modifier(sheet.con, message("CON")),
        rest.modifier(sheet.level // 2, message("half the level")),
    ]
    bonuses, comfort = ctx.modifiers("rest", who, given=natural), sheet.comfort or options.comfort
    gained, lost = recovery.points, ctx.gap((who, FULL_HP), (who, HP))
    for _ in range(rests):
        if gained < lost:
            gained += max(
                ctx.roll(comfort, message("rest"), bonuses, by=who) if comfort else total(bonuses), 0
            )
    if lost > 0:
        regain(ctx, gained)
    if ctx.exceeds((who, FULL_MANA), (who, MANA)):
        ctx.copy(who, MANA, (who, FULL_MANA))
        ctx.say(MANA_BACK)
    leave_grapples(ctx, who)
    for condition in (PRONE, DODGING):
        lift(ctx, who, condition)
    return True
