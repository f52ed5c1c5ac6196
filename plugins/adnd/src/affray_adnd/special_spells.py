"""The spells whose working is more than data. Each is the `effect` that a spell names."""

from collections.abc import Callable

from affray import (
    BODIES,
    FATE,
    NOBODY,
    Attack,
    Blow,
    Combatant,
    Context,
    Fate,
    Moment,
    Order,
    Recovery,
    choose_foe,
    deal,
    fell,
    foreign,
    lift,
    recover,
    strike,
    suffer,
    within,
)
from affray_adnd import enchantments, game, seams
from affray_adnd.casting import reach_of, spell_of, spells, worked_out
from affray_adnd.enchantments import AGAINST_CHANT, CHANT, SHIELDED
from affray_adnd.game import ASLEEP, FOOT, HP, MAX_HP, WEAK, first_of, plugin
from affray_adnd.hit_points import SLAYING, count_hit_points
from affray_adnd.saves import saving_throw
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_effects import (
    ANNOUNCED,
    BECOMES,
    ENCHANTED_BY,
    TARGETS_LEFT,
    UNAFFECTED,
    enchant,
    touch_with,
)
from affray_adnd.spell_list import Spell
from affray_adnd.tables import HitDice

# How many sleep, of up to so many hit dice.
SLEEPERS = {
    HitDice(1): "4d4",
    HitDice(2): "2d4",
    HitDice(3): "1d4",
    HitDice(4): "1d2",
    HitDice(4, 4): "1d2-1",
}
DISPELLED = (
    *(game.HELD, game.ASLEEP, game.COMMANDED, game.WEBBED, game.INVISIBLE, game.SILENCED),
    *(enchantments.BLESSED, enchantments.PRAYER, enchantments.AGAINST_PRAYER, enchantments.WARDED),
    *(enchantments.SHIELDED, enchantments.HASTED, enchantments.SLOWED),
)

CHANTING = plugin.condition("chanting")
CHANTED = plugin.track("chanted", 0, each_round=True)

DART = plugin.wording("dart", "A magic missile strikes {target}.")
DART_STOPPED = plugin.wording("dart_stopped", "{target}'s shield stops the missile.")
SLUMBER = plugin.wording("slumber", "The spell can put {number} to sleep.", secret=True)
DISPELS = plugin.wording("dispels", "{target} is no longer {conditions}.")
SPELLS_HOLD = plugin.wording("spells_hold", "The magic on {target} holds.")
RAISED = plugin.wording("raised", "{target} returns to life.")
CHANTS = plugin.wording("chants", "{actor} keeps up the chant.")
CHANT_ENDS = plugin.wording("chant_ends", "{who}'s chant ends.")

Effect = Callable[[Context, Spell], None]


def sleepers_like(who: Combatant) -> HitDice | None:
    """Return the row of the sleep table that somebody falls in, or None if the spell cannot touch them."""
    sheet = who.sheet(AdndSheet) if who.has(AdndSheet) else None
    if not sheet or not sheet.hit_dice or "undead" in sheet.traits or sheet.race == "elf":
        return None
    return next((most for most in SLEEPERS if sheet.hit_dice <= most), None)


@spells.on(seams.spell_targets)
def share_out(ctx: Context, spell: Spell, others: tuple[Combatant, ...]) -> bool | None:
    me, centre = ctx.actor, ctx.target
    if spell.effect == "missiles":
        targets = (centre, *others)
        for dart in range((me.sheet(AdndSheet).level_for(spell) + 1) // 2):
            ctx.then(touch_with(spell.name, 0), target=targets[dart % len(targets)])
        return True
    if spell.effect == "sleep" and not foreign(me, centre):
        game.hit_dice_of(ctx, centre)
        if (most := sleepers_like(centre)) is None:
            ctx.say(UNAFFECTED)
            return True
        number = ctx.roll(SLEEPERS[most], "sleepers")
        ctx.set(me, TARGETS_LEFT, number)
        ctx.say(SLUMBER, number=number)
        for each in (centre, *others):
            ctx.then(lull(spell.name, *most), target=each)
        if not others:
            ctx.allies(centre).within(spell.radius * FOOT, centre).without(centre).each_target(
                lull(spell.name, *most)
            )
        return True
    if spell.effect == "chant":
        ctx.set(me, CHANTING, 1)
        ctx.later(keep_chanting(), Moment.END, rounds=1)
    return None


@plugin.step()
def lull(ctx: Context, name: str, dice: float, plus: int) -> None:
    """The actor's sleep takes the target, if it has strength left and they are no mightier than its first."""
    like = sleepers_like(ctx.target)
    if like and like <= (dice, plus) and ctx.has(ctx.actor, TARGETS_LEFT) and not ctx.has(ctx.target, ASLEEP):
        ctx.add(ctx.actor, TARGETS_LEFT, -1)
        ctx.then(touch_with(name, 0))


def sleep(ctx: Context, spell: Spell) -> None:
    enchant(ctx, spell, spell.condition or ASLEEP.name)


def missiles(ctx: Context, spell: Spell) -> None:
    if first_of(ctx, ctx.target, (SHIELDED,)):
        ctx.say(DART_STOPPED)
    elif ctx.standing(ctx.target):
        ctx.then(deal(Blow(ctx.roll("1d4+1", "damage"), frozenset(["spell"]))))
        ctx.say(DART)


def spiritual_weapon(ctx: Context, spell: Spell) -> None:
    ctx.then(hammer_blow(spell.name, worked_out(ctx, spell, spell.rounds, "duration")))


@plugin.step(label="{actor}'s {0} strikes")
def hammer_blow(ctx: Context, name: str, rounds: int) -> None:
    """The actor's spiritual weapon strikes as a hammer, at the target or at another foe in range."""
    if name not in ctx.actor.sheet(AdndSheet).spellbook:
        return
    foe, reach = ctx.target, reach_of(ctx, spell_of(ctx, name))
    if not (ctx.standing(foe) and within(ctx, ctx.actor, foe, reach)):
        foe = choose_foe(ctx, ctx.foes().within(reach, ctx.actor), melee=False)
    if foe:
        ctx.then(strike(Attack("hammer", frozenset(["spell"]))), target=foe)
    if rounds > 1:
        ctx.later(hammer_blow(name, rounds - 1), Moment.AFTER_ENEMY, rounds=1, target=foe)


def dispel(ctx: Context, spell: Spell) -> None:
    who = ctx.target
    if not first_of(ctx, who, DISPELLED):
        return
    level = ctx.actor.sheet(AdndSheet).level_for(spell)
    above = level - (ctx.get(who, ENCHANTED_BY) or level)
    if not ctx.check("d100", "dispel magic", 50 + above * (5 if above > 0 else 2), under=True):
        ctx.say(SPELLS_HOLD)
        return
    ended = [condition for condition in DISPELLED if ctx.has(who, condition)]
    for condition in ended:
        lift(ctx, who, condition)
    ctx.say(DISPELS, conditions=[condition.name for condition in ended])


def heal(ctx: Context, spell: Spell) -> None:
    who = ctx.target
    count_hit_points(ctx, who)
    points = ctx.gap((who, MAX_HP), (who, HP)) - ctx.roll("1d4", "hit points short")
    lift(ctx, who, WEAK)
    ctx.then(recover(Recovery(max(points, 0), tags=frozenset(["spell", "heal spell"]))))


def raise_dead(ctx: Context, spell: Spell) -> None:
    if ctx.get(ctx.target, FATE) is not Fate.DEAD or ctx.target.sheet(AdndSheet).race == "elf":
        ctx.say(UNAFFECTED)
    else:
        bring_back(ctx)


def bring_back(ctx: Context) -> None:
    """Return the target to life, with 1 hit point."""
    ctx.set(ctx.target, HP, 1)
    ctx.set(ctx.target, FATE, Fate.STANDING)
    ctx.say(RAISED)


def charm(ctx: Context, spell: Spell) -> None:
    if fell(ctx, ctx.target, Fate.SURRENDERED):
        ctx.say(BECOMES, condition="charmed, and fights no more")


def slay(ctx: Context, spell: Spell) -> None:
    if ctx.has(ctx.target, BODIES, 2):
        fell(ctx, ctx.target, Fate.DEAD)
    else:
        ctx.then(suffer(Blow(1, frozenset(["spell", SLAYING]))))


def cloudkill(ctx: Context, spell: Spell) -> None:
    """Under 4+1 hit dice die; up to 5+1 save against poison at -4, and up to 6 at no penalty."""
    who = ctx.target
    dice = who.sheet(AdndSheet).hit_dice or ctx.stat(who, AdndSheet, "hd")
    penalty = (spells.modifier(-4, "cloudkill"),) if dice <= (5, 1) else ()
    if dice > (6, 0) or "undead" in who.sheet(AdndSheet).traits:
        ctx.say(UNAFFECTED)
    elif dice < (4, 1) or not saving_throw(ctx, who, "poison", given=penalty):
        slay(ctx, spell)
        return
    rounds = worked_out(ctx, spell, spell.rounds, "duration")
    ctx.say(ANNOUNCED, effect=f"the cloud drifts on for {rounds} rounds")


def chant(ctx: Context, spell: Spell) -> None:
    condition = CHANT if ctx.target.side is ctx.actor.side else AGAINST_CHANT
    ctx.set(ctx.target, condition, 1)
    ctx.say(BECOMES, condition=condition.name)


@spells.action("chant", aim="nobody")
def go_on_chanting(ctx: Context, order: Order) -> None:
    """Keep up a chant. It ends in a round spent otherwise, or with a wound."""
    ctx.set(ctx.actor, CHANTED, 1)
    ctx.say(CHANTS)


@go_on_chanting.refuses
def no_chant(ctx: Context, order: Order) -> str | None:
    return None if ctx.has(ctx.actor, CHANTING) else "the spell must be cast first"


@plugin.step(always=True)
def keep_chanting(ctx: Context) -> None:
    """The actor's chant goes on for another round, if this one was spent on it."""
    if ctx.has(ctx.actor, CHANTED) and ctx.has(ctx.actor, CHANTING):
        ctx.set(ctx.actor, CHANTED, 0)
        ctx.later(keep_chanting(), Moment.END, rounds=1)
    else:
        _end_chant(ctx, ctx.actor)


@spells.on(seams.harmed)
def chant_broken(ctx: Context, blow: Blow) -> None:
    _end_chant(ctx, ctx.target)


def _end_chant(ctx: Context, who: Combatant) -> None:
    if not ctx.has(who, CHANTING):
        return
    ctx.set(who, CHANTING, 0)
    ctx.cancel(keep_chanting, who)
    ctx.say(CHANT_ENDS, who=who)
    if not ctx.allies(who).having(CHANTING):
        ctx.allies(who).and_fallen().having(CHANT).each(out_of_earshot(True), target=NOBODY)
        ctx.foes(who).and_fallen().having(AGAINST_CHANT).each(out_of_earshot(False), target=NOBODY)


@plugin.step()
def out_of_earshot(ctx: Context, friend: bool) -> None:
    """A chant no longer aids or hinders the actor."""
    ctx.set(ctx.actor, CHANT if friend else AGAINST_CHANT, 0)


EFFECTS: dict[str, Effect] = {
    "chant": chant,
    "charm": charm,
    "cloudkill": cloudkill,
    "dispel": dispel,
    "heal": heal,
    "missiles": missiles,
    "raise": raise_dead,
    "slay": slay,
    "sleep": sleep,
    "spiritual weapon": spiritual_weapon,
}
ON_ANY_GAME = ("missiles", "spiritual weapon", "charm", "sleep")


@spells.on(seams.spell_effect, last=True)
def work_by_name(ctx: Context, spell: Spell) -> bool | None:
    effect = EFFECTS.get(spell.effect)
    if effect is None or (foreign(ctx.actor, ctx.target) and spell.effect not in ON_ANY_GAME):
        return None
    effect(ctx, spell)
    return True
