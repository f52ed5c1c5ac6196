"""What a monk can be ordered to do: heal their own body, and strike with the quivering palm."""

from affray import (
    Attack,
    Call,
    Check,
    Combatant,
    Context,
    Fate,
    Order,
    Recovery,
    foreign,
    hooks,
    inflict,
    lift,
    message,
    recover,
)
from affray_adnd import seams
from affray_adnd.classes.uses import DAY, WEEK, none_left, spend
from affray_adnd.game import MAX_HP, current_sheet, hit_dice_of, plugin
from affray_adnd.gear import FIST, Weapon
from affray_adnd.hit_points import die
from affray_adnd.immunity import NeedsWeapon
from affray_adnd.melee import out_of_reach
from affray_adnd.monks import monks, open_hand
from affray_adnd.routines import MELEE, fight
from affray_adnd.sheet import AdndSheet
from affray_adnd.targets import UNAFFECTED

MENDS_FROM, PALM_FROM, PALM_WISDOM = 7, 13, 15
PALM_ROUNDS = 2

QUIVERING = plugin.condition("with a quivering palm")

PALM_KILLS = plugin.wording("palm_kills", "{actor}'s quivering palm stops {target}'s heart.")


@monks.action("mend", aim="nobody", once=True)
def mend(ctx: Context, order: Order) -> None:
    """Heal one's own body, once a day, as a monk of level 7 or more."""
    me = ctx.actor
    bonus = monks.modifier(current_sheet(ctx, me).monk_level - MENDS_FROM + 1, message("monk's level"))
    spend(ctx, "mend", DAY)
    ctx.then(recover(Recovery(ctx.roll("d4", message("healing"), [bonus]))), target=me)


@mend.refuses
def cannot_mend(ctx: Context, order: Order) -> str | None:
    if current_sheet(ctx, ctx.actor).monk_level < MENDS_FROM:
        return message("it takes a monk of level {level}", level=MENDS_FROM)
    return none_left(ctx, ctx.actor, "mend", 1, DAY)


@monks.action("quivering palm", aliases=["palm"], once=True)
def quivering_palm(ctx: Context, order: Order) -> None:
    """Kill with an open-hand hit in this round or the next, once a week, as a monk of level 13 or more."""
    spend(ctx, "quivering palm", WEEK)
    inflict(ctx, ctx.actor, QUIVERING, PALM_ROUNDS)
    fight(ctx, MELEE, FIST)


@quivering_palm.refuses
def cannot_quiver(ctx: Context, order: Order) -> str | None:
    sheet = current_sheet(ctx, ctx.actor)
    if sheet.monk_level < PALM_FROM or sheet.abilities.wisdom < PALM_WISDOM or not open_hand(ctx, ctx.actor):
        return message(
            "it takes a monk of level {level} with WIS {score}", level=PALM_FROM, score=PALM_WISDOM
        )
    return out_of_reach(ctx, order) or none_left(ctx, ctx.actor, "quivering palm", 1, WEEK)


@monks.on(seams.riders, first=True)
def the_palm_lands(ctx: Context, attack: Attack, weapon: Weapon, roll: Check | None) -> Call | None:
    me = ctx.actor
    if weapon is not FIST or not me.sheet(AdndSheet).monk_level or not ctx.has(me, QUIVERING):
        return None
    lift(ctx, me, QUIVERING)
    return stop_the_heart()


def _is_exempt(ctx: Context, me: Combatant, foe: Combatant) -> bool:
    if foreign(me, foe):
        return True
    sheet = foe.sheet(AdndSheet)
    unliving = sheet.traits & {"undead", "no vitals"} or sheet.creature in ("golem", "elemental")
    if unliving or sheet.always(NeedsWeapon):
        return True
    greater = hit_dice_of(ctx, foe) > current_sheet(ctx, me).monk_level + 1
    return greater or ctx.has(foe, MAX_HP, 2 * ctx.get(me, MAX_HP) + 1)


@plugin.step()
def stop_the_heart(ctx: Context) -> None:
    """The target, whom the actor's quivering palm has touched, dies."""
    if not ctx.standing(ctx.target):
        return
    if _is_exempt(ctx, ctx.actor, ctx.target) or hooks.resists(ctx, ctx.target, Fate.DEAD, None):
        ctx.say(UNAFFECTED)
    else:
        ctx.say(PALM_KILLS)
        die(ctx, ctx.target)
