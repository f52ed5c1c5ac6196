"""The paladin: protection from evil, the laying on of hands, and the curing of disease."""

from affray import (
    FATE,
    FIGHT,
    Combatant,
    Context,
    Fate,
    Moment,
    Order,
    Recovery,
    approach,
    lift,
    message,
    recover,
    table_row,
    within,
)
from affray_adnd.classes.uses import DAY, WEEK, none_left, spend
from affray_adnd.effects.healing import CURED
from affray_adnd.enchantments import AURA
from affray_adnd.game import DISEASED, PETRIFIED, current_sheet, plugin
from affray_adnd.immunity import immune_to
from affray_adnd.movement import move
from affray_adnd.sheet import AdndSheet

CURES_A_WEEK = {1: 1, 5: 2, 10: 3}

LAYS_HANDS = plugin.wording("lays_hands", "{actor} lays hands on {target}.")
HEALS_SELF = plugin.wording("lays_hands_on_self", "{actor} lays on hands.")

paladins = plugin.rule(
    "paladins",
    "A paladin wards all friends within 10 feet from evil, heals by touch once a day, and cures disease.",
    topic="paladins",
)


def is_paladin(who: Combatant) -> bool:
    """Tell whether somebody has a level as a paladin."""
    return bool(who.sheet(AdndSheet).level_as("paladin"))


@paladins.at(Moment.OPENING, each=True, always=True)
def raise_the_aura(ctx: Context) -> None:
    if is_paladin(ctx.actor):
        ctx.set(ctx.actor, AURA, 1)
        ctx.set(FIGHT, AURA, 1)


def _touch(ctx: Context, order: Order) -> Combatant:
    """Go to whomever an order names, who is the actor if it names nobody."""
    me, who = ctx.actor, order.target or ctx.actor
    if who is not me and not within(ctx, me, who):
        approach(ctx, me, who, move(ctx))
    ctx.say(HEALS_SELF if who is me else LAYS_HANDS, target=who)
    return who


def _cannot_touch(ctx: Context, order: Order) -> str | None:
    me, who = ctx.actor, order.target or ctx.actor
    if not is_paladin(me):
        return message("it takes a paladin")
    if ctx.get(who, FATE) is Fate.DEAD:
        return message("the target is dead")
    if ctx.get(who, FATE) in (Fate.FLED, Fate.REMOVED):
        return message("the target has left")
    return None if who is me or within(ctx, me, who, move(ctx)) else message("the target is out of reach")


@paladins.action("lay hands", aim="ally", aliases=["lay on hands", "lay"], once=True, any_game=True)
def lay_hands(ctx: Context, order: Order) -> None:
    """Heal 2 hit points a level by touch, once a day, as a paladin. With no name, the paladin is healed."""
    spend(ctx, "lay hands", DAY)
    points = 2 * current_sheet(ctx, ctx.actor).level_as("paladin")
    ctx.then(recover(Recovery(points)), target=_touch(ctx, order))


@lay_hands.refuses
def cannot_lay_hands(ctx: Context, order: Order) -> str | None:
    who = order.target or ctx.actor
    if reason := _cannot_touch(ctx, order) or none_left(ctx, ctx.actor, "lay hands", 1, DAY):
        return reason
    past_healing = ctx.has(who, PETRIFIED) or immune_to(ctx, who, frozenset(["healing"]))
    return message("the target cannot be healed") if past_healing else None


@paladins.action("cure disease", aim="ally", once=True)
def cure_disease(ctx: Context, order: Order) -> None:
    """Cure a disease by touch, as a paladin: once a week, twice from level 5, and three times from level 10."""
    spend(ctx, "cure disease", WEEK)
    lift(ctx, who := _touch(ctx, order), DISEASED)
    ctx.say(CURED, target=who, condition=DISEASED.name)


@cure_disease.refuses
def cannot_cure(ctx: Context, order: Order) -> str | None:
    if reason := _cannot_touch(ctx, order):
        return reason
    if not ctx.has(order.target or ctx.actor, DISEASED):
        return message("the target is not diseased")
    uses = table_row(CURES_A_WEEK, current_sheet(ctx, ctx.actor).level_as("paladin"))
    return none_left(ctx, ctx.actor, "cure disease", uses, WEEK)
