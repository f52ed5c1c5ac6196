"""What a spell's data does: whom it reaches, the save, and then damage, healing or a condition."""

from math import pi

from affray import (
    Attack,
    Blow,
    Combatant,
    Context,
    Recovery,
    Track,
    cover,
    deal,
    engaged,
    fold,
    foreign,
    inflict,
    recover,
)
from affray_adnd import seams
from affray_adnd.casting import spell_of, spells, worked_out
from affray_adnd.game import FOOT, plugin
from affray_adnd.gear import FIST
from affray_adnd.saves import save
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_list import Spell
from affray_adnd.to_hit import MISSES, roll_to_hit

TARGETS_LEFT = plugin.track("targets_left", 0)
"""How many more the spell now being cast can reach."""
ENCHANTED_BY = plugin.track("enchanted_by", 0, lasting=True)
"""The level of the last caster to leave a spell on somebody."""

UNAFFECTED = plugin.wording("unaffected", "{target} is unaffected.")
RESISTS = plugin.wording("resists", "{target}'s magic resistance turns the spell.")
BECOMES = plugin.wording("becomes", "{target} is {condition}.")
BECOMES_FOR = plugin.wording("becomes_for", "{target} is {condition}.", aside="for {rounds:round|rounds}")
ANNOUNCED = plugin.wording("announced", "For the game master to apply to {target}: {effect}.")

magic_resistance = plugin.rule(
    "magic_resistance",
    "Magic resistance is the chance to ignore a spell: 5 % more for each level of the caster under 11.",
    topic="magic resistance",
)
cures = plugin.rule(
    "cures", "A cure restores its dice in hit points to one whom the caster touches.", topic="cures"
)


def can_affect(ctx: Context, spell: Spell, who: Combatant) -> bool:
    """Tell whether somebody is of a kind, and in a state, that a spell works on."""
    if spell.unengaged and engaged(ctx, who):
        return False
    if foreign(ctx.actor, who):
        return True
    sheet = who.sheet(AdndSheet)
    return (sheet.person or not spell.persons) and not (spell.mental and sheet.mindless)


@spells.on(seams.spell_targets, last=True)
def find_targets(ctx: Context, spell: Spell, others: tuple[Combatant, ...]) -> bool:
    centre, radius = ctx.target, spell.radius * FOOT
    # Damage is rolled once, for all whom it reaches.
    touch = touch_with(spell.name, 0 if spell.touch else worked_out(ctx, spell, spell.damage, "damage"))
    if spell.targets in ("allies", "everyone") and not others:
        (ctx.allies() if spell.targets == "allies" else ctx.everyone()).within(radius, centre).each_target(
            touch
        )
    elif spell.targets == "area" and not others:
        cover(ctx, centre, pi * radius**2, touch)
    else:
        count = worked_out(ctx, spell, spell.count, "targets") if spell.targets in ("ally", "foe") else None
        for each in (centre, *others)[:count]:
            ctx.then(touch, target=each)
        if count and count > 1 and not others:
            ctx.set(ctx.actor, TARGETS_LEFT, count - 1)
            near = ctx.allies(centre).within(radius, centre).without(centre)
            near.each_target(touch_while_it_lasts(*touch.args))
    return True


@plugin.step()
def touch_while_it_lasts(ctx: Context, name: str, damage: int) -> None:
    """The actor's spell goes on to the target, if it can reach one more."""
    if ctx.has(ctx.actor, TARGETS_LEFT) and can_affect(ctx, spell_of(ctx, name), ctx.target):
        ctx.add(ctx.actor, TARGETS_LEFT, -1)
        ctx.then(touch_with(name, damage))


@plugin.step()
def touch_with(ctx: Context, name: str, damage: int) -> None:
    """The actor's spell reaches the target, who may resist it or save."""
    spell = spell_of(ctx, name)
    if not can_affect(ctx, spell, ctx.target):
        ctx.say(UNAFFECTED)
    elif spell.touch and not roll_to_hit(ctx, Attack(FIST.name, frozenset(["melee", "spell"])), FIST):
        ctx.say(MISSES, using="")
    elif spell.hostile and _resisted(ctx, spell):
        ctx.say(RESISTS)
    elif spell.save == "none":
        ctx.then(take_effect(name, damage, False))
    else:
        half = take_effect(name, damage, True) if spell.save == "halves" else None
        tags = frozenset(["mental"] * spell.mental)
        ctx.then(save(spell.against, take_effect(name, damage, False), half, tags))


def _resisted(ctx: Context, spell: Spell) -> bool:
    me, who = ctx.actor, ctx.target
    if foreign(me, who) or not (who.sheet(AdndSheet).magic_resistance and ctx.uses(magic_resistance)):
        return False
    chance = who.sheet(AdndSheet).magic_resistance + 5 * (11 - me.sheet(AdndSheet).level_for(spell))
    return ctx.check("d100", "magic resistance", chance, under=True, by=who).passed


@plugin.step()
def take_effect(ctx: Context, name: str, damage: int, halved: bool) -> None:
    """The actor's spell does its work on the target."""
    spell = spell_of(ctx, name)
    if seams.spell_effect(ctx, spell):
        return
    if spell.damage:
        damage = worked_out(ctx, spell, spell.damage, "damage") if spell.touch else damage
        tags = frozenset(["spell", "area"] if spell.targets == "area" else ["spell"])
        ctx.then(deal(Blow(max(damage // 2, 1) if halved else damage, tags)))
    against = spell.on_foes and ctx.target.side is not ctx.actor.side
    if condition := spell.on_foes if against else spell.condition:
        enchant(ctx, spell, condition, halved=halved)
    if spell.effect or not (spell.damage or condition):
        ctx.say(ANNOUNCED, effect=f"{spell.effect or name}{' (halved)' * halved}")


def cure(ctx: Context, spell: Spell) -> None:
    """Roll a spell's healing, for the target."""
    ctx.then(recover(Recovery(worked_out(ctx, spell, spell.healing, "healing"), tags=frozenset(["spell"]))))


@cures.on(seams.spell_effect)
def lay_on_hands(ctx: Context, spell: Spell) -> bool | None:
    if not spell.healing:
        return None
    cure(ctx, spell)
    return None if spell.damage or spell.condition or spell.effect else True


def condition_called(name: str) -> Track[int] | None:
    """Return the condition of that name, if the rules know one."""
    known = (track for track in plugin.tracks.values() if track.condition)
    return next((track for track in known if fold(track.name) == fold(name)), None)


def enchant(ctx: Context, spell: Spell, name: str, *, halved: bool = False) -> None:
    """Give the target a condition for as long as a spell lasts. One that no rule reads is announced."""
    who, condition = ctx.target, condition_called(name)
    rounds = (
        max(worked_out(ctx, spell, spell.rounds, "duration") // (1 + halved), 1) if spell.rounds else None
    )
    if condition is None or foreign(ctx.actor, who):
        ctx.say(ANNOUNCED, effect=f"{name}, for {rounds} round{'s' * (rounds > 1)}" if rounds else name)
        return
    if not inflict(ctx, who, condition, rounds):
        return
    ctx.set(who, ENCHANTED_BY, ctx.actor.sheet(AdndSheet).level_for(spell))
    ctx.say(BECOMES_FOR if rounds else BECOMES, condition=condition.name, rounds=rounds)
