"""What the confused do with their turns."""

from affray import Context, Fate, Order, carry_out, choose_foe, fell, hooks, message, refused
from affray_adnd.casting import spells
from affray_adnd.enchantments import CONFUSED, DERANGED
from affray_adnd.game import UNABLE, first_condition, plugin
from affray_adnd.saves import saving_throw

# The last face of a d100 for each course. Above them all, the victim attacks whoever is nearest.
ATTACKS_A_FOE, ACTS_FREELY, BABBLES, WANDERS = 10, 20, 50, 70

DOES_NOTHING = plugin.wording(
    "babbles", "{actor} babbles, and does nothing.", several="{actor} babble, and do nothing."
)
WANDERS_OFF = plugin.wording("wanders_off", "{actor} wanders off.", several="{actor} wander off.")
LASHES_OUT = plugin.wording("lashes_out", "{actor} turns on {target}.")
CLEAR_HEADED = plugin.wording("clear_headed", "{actor} has a clear head for this round.")


@spells.on(hooks.turn)
def act_at_random(ctx: Context) -> bool | None:
    me = ctx.actor
    if not first_condition(ctx, me, (CONFUSED, DERANGED)) or first_condition(ctx, me, UNABLE):
        return None
    penalty = (spells.modifier(-2, CONFUSED.name),)
    if not ctx.has(me, DERANGED) and saving_throw(ctx, me, "spell", frozenset(["mental", "mind"]), penalty):
        return None
    roll = ctx.check("d100", message("confusion"), ATTACKS_A_FOE, under=True)
    if roll or roll.at_least(WANDERS + 1):
        victim = choose_foe(ctx) if roll else ctx.everyone().without(me).nearest(me)
        if victim and refused(ctx, order := Order("attack", victim)) is None:
            ctx.say(LASHES_OUT, target=victim)
            carry_out(ctx, order)
            return True
    elif not roll.at_least(ACTS_FREELY + 1):
        ctx.say(CLEAR_HEADED)
        return None
    elif roll.at_least(BABBLES + 1) and fell(ctx, me, Fate.FLED):
        ctx.say(WANDERS_OFF)
        return True
    ctx.say(DOES_NOTHING)
    return True
