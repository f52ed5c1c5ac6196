"""What a combatant does when nobody has said: tend the fallen, cast, shoot, close and fight."""

from affray import (
    REACH,
    REAR,
    Combatant,
    Context,
    Order,
    choose_foe,
    engaged,
    foreign,
    hooks,
    refused,
    within,
)
from affray_adnd.casting import spell_of, spells_left
from affray_adnd.game import DYING, HELPLESS, HP, MAX_HP, PRONE, SURPRISED, SYSTEM, WEAK, first_of, plugin
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import UNSEEN
from affray_adnd.special_spells import CHANTING, sleepers_like
from affray_adnd.spell_effects import can_affect, condition_called
from affray_adnd.spell_list import Spell

BADLY_HURT = 8
"""A healer cures a friend who has fewer hit points than this, and has lost half as many."""
SECOND_RANK_FEET = 6
"""The length of weapon that reaches from the rear rank."""

tactics = plugin.rule(
    "tactics",
    "With no order, a combatant tends the fallen, casts, shoots, closes or fights.",
    topic="tactics",
    essential=True,
)


@tactics.on(hooks.tactic, last=True)
def choose(ctx: Context) -> Order | None:
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if ctx.has(me, WEAK):
        return None
    if ctx.has(me, PRONE) and (order := first_allowed(ctx, Order("stand"))):
        return order
    if not (foe := choose_foe(ctx)):
        return None
    if sheet.spells and (order := _tend(ctx) or _cast(ctx, foe)):
        return order
    if not within(ctx, me, foe) or (ctx.get(me, REAR) and not engaged(ctx, me)):
        return _from_afar(ctx, foe)
    if sheet.thief_level > 0 and (first_of(ctx, me, UNSEEN) or first_of(ctx, foe, (SURPRISED,))):
        return first_allowed(ctx, Order("backstab", foe)) or Order("attack", foe)
    return Order("attack", foe)


def first_allowed(ctx: Context, *orders: Order) -> Order | None:
    """Return the first of some orders that the actor can carry out."""
    return next((order for order in orders if refused(ctx, order) is None), None)


def _from_afar(ctx: Context, foe: Combatant) -> Order | None:
    """Shoot if possible. Failing that the front rank goes in, and the rear waits behind it."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    shots = [Order.to("shoot", foe, weapon=each.name) for each in sheet.missiles if not each.melee]
    if order := first_allowed(ctx, *shots):
        return order
    if not sheet.routine and not shots:
        return None
    if ctx.get(me, REAR) and ctx.allies().where(REAR, False):
        if not within(ctx, me, foe):
            in_front = ctx.allies().where(REAR, False).within(REACH, foe)
            return first_allowed(ctx, Order("close", foe)) if in_front else None
        return Order("attack", foe) if sheet.routine and sheet.routine[0].length >= SECOND_RANK_FEET else None
    return first_allowed(ctx, Order("charge", foe), Order("close", foe)) or Order("attack", foe)


def _heals(spell: Spell) -> bool:
    return bool(spell.healing) or spell.effect == "heal"


def _tend(ctx: Context) -> Order | None:
    """A character with a healing spell cures or binds the dying, and then cures the badly hurt."""
    sheet = ctx.actor.sheet(AdndSheet)
    if not sheet.levels or not any(map(_heals, sheet.spells)):
        return None
    cures = [name for name in spells_left(ctx, ctx.actor) if _heals(sheet.spellbook[name])]
    if friend := ctx.allies().and_fallen().having(DYING).least(HP):
        orders = [Order.to("cast", friend, spell=name) for name in reversed(cures)]
        return first_allowed(ctx, *orders, Order("bind", friend))
    if not cures:
        return None
    friend = ctx.allies().of_system(SYSTEM).least(HP)
    if not ctx.has(friend, HP, BADLY_HURT) and ctx.exceeds((friend, MAX_HP), (friend, HP), BADLY_HURT // 2):
        return first_allowed(ctx, *(Order.to("cast", friend, spell=name) for name in cures))
    return None


def _cast(ctx: Context, foe: Combatant) -> Order | None:
    """Cast the highest spell that would do some good."""
    me = ctx.actor
    if ctx.has(me, CHANTING) and not engaged(ctx, me):
        return first_allowed(ctx, Order("chant"))
    for name in spells_left(ctx, me):
        spell = spell_of(ctx, name)
        if _worth_casting_on(ctx, spell, foe) if spell.hostile else _worth_casting(ctx, spell, foe):
            order = Order.to("cast", foe if spell.hostile else me, spell=name)
            if refused(ctx, order) is None:
                return order
    return None


def _worth_casting_on(ctx: Context, spell: Spell, foe: Combatant) -> bool:
    if spell.targets == "area" and ctx.allies().without(ctx.actor).where(REAR, False).within(REACH, foe):
        return False
    harmful = bool(spell.damage) or spell.effect in ("missiles", "spiritual weapon")
    if foreign(ctx.actor, foe):
        return harmful
    if first_of(ctx, foe, HELPLESS) or not can_affect(ctx, spell, foe):
        return False
    if spell.effect == "sleep":
        return sleepers_like(foe) is not None
    if condition := condition_called(spell.condition):
        return not ctx.has(foe, condition) and (
            spell.condition != "silenced" or bool(foe.sheet(AdndSheet).spells)
        )
    return harmful or spell.effect in ("charm", "slay", "cloudkill")


def _worth_casting(ctx: Context, spell: Spell, foe: Combatant) -> bool:
    """A helpful spell is cast while there is time: before its caster is in a melee."""
    if engaged(ctx, ctx.actor) or (spell.unengaged and within(ctx, ctx.actor, foe)):
        return False
    condition = condition_called(spell.condition)
    return spell.effect == "chant" or (condition is not None and not ctx.has(ctx.actor, condition))
