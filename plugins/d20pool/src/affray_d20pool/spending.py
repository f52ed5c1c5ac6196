"""Resolving a use, one die at a time."""

from affray import BODIES, ENGAGES, NOBODY, Context, choose_foe, message, strike
from affray_d20pool.attacks import attack_with, weapon_or_spell
from affray_d20pool.flasks import coat, drink
from affray_d20pool.game import plugin
from affray_d20pool.grapple import release, seize, struggle
from affray_d20pool.hand import HAND, SUCCESSES, Die, judge, skill_bonuses
from affray_d20pool.legality import (
    NO_SKILL,
    die_by_die,
    ends_old_hold,
    fallbacks,
    is_attack,
    is_spare,
    is_struggle,
    obstacle,
    skill_for,
)
from affray_d20pool.moving import MOVES, move, tell_move
from affray_d20pool.prone import stand_up
from affray_d20pool.sheet import Character
from affray_d20pool.shifts import CONCENTRATED, concentrate, concentration_on, keep_dodge, spend_used_dodge
from affray_d20pool.skills import SIMPLE_ACTION, title
from affray_d20pool.spells import pay_for, take_effect
from affray_d20pool.uses import Outlook, Use, Verb, spoken

CANNOT = plugin.wording("cannot", "{actor} cannot {verb}: {reason}.", vague="")
CANNOT_USE = plugin.wording("cannot_use", "{actor} cannot use {skill}: {reason}.", vague="")
FAILS = plugin.wording("fails", "{actor}'s die fails at {skill}.", vague="")
PROGRESS = plugin.wording("progress", "{actor}'s die succeeds at {skill}.", vague="")
TASK_DONE = plugin.wording(
    "task_done",
    "{actor} manages the {skill} task: {got:good die|good dice}, {needs} needed.",
    vague="{actor} manages the {skill} task.",
)
TASK_FAILED = plugin.wording(
    "task_failed",
    "{actor} fails the {skill} task: {got:good die|good dice}, {needs} needed.",
    vague="{actor} fails the {skill} task.",
)


def resolve(ctx: Context, step: Use, *, ask: bool = False, tell: bool = True) -> None:
    """Spend a step's dice, right after this one. With `ask`, the game master settles what it leaves open.

    Without `tell`, a move is left for the caller to tell.
    """
    if step.verb is Verb.TASK:
        ctx.then(attempt_task(step._replace(fallback=None)))
        return
    for use in die_by_die(step._replace(target=NOBODY, fallback=None)):
        aimed = step.verb is Verb.ATTACK and step.fallback is None and step.dice
        ctx.then(take_aim(use, ask) if aimed else spend(use), target=step.target)
    if tell and step.verb in MOVES and ctx.narrated:
        ctx.then(tell_move(step.verb), target=step.target)


@plugin.step()
def take_aim(ctx: Context, use: Use, ask: bool) -> None:
    """An attack die whose target has fallen may be turned on another foe, or on walking towards one."""
    me, foe = ctx.actor, ctx.target
    if not ctx.standing(foe):
        if not ctx.foes():
            return
        question = message(
            "The target is out of the fight, and the orders give no fallback. What becomes of the die?"
        )
        choices = (message("another foe"), message("lost"))
        if not ask or (ctx.uses(fallbacks) and ctx.choose(me, question, choices, choices[0]) == choices[0]):
            reach = weapon_or_spell(me, use.what).range
            foe = choose_foe(ctx, melee=not reach)
            if not Outlook(ctx).reaches(foe, reach):
                use = Use(Verb.WALK, use.dice)
    ctx.then(spend(use), target=foe)
    if use.verb in MOVES and ctx.narrated:
        ctx.then(tell_move(use.verb), target=foe)


@plugin.step()
def attempt_task(ctx: Context, step: Use) -> None:
    """The actor puts dice into one skill, and needs so many of them to succeed."""
    ctx.set(ctx.actor, SUCCESSES, 0)
    outlook = Outlook(ctx)
    if reason := obstacle(outlook, step):
        ctx.say(CANNOT_USE, skill=title(step.what), reason=reason)
        return
    for use in die_by_die(step):
        ctx.then(spend(use))
    if not is_struggle(outlook, step.what):
        ctx.then(settle_task(step.what, step.needs))


@plugin.step()
def settle_task(ctx: Context, skill: str, needs: int) -> None:
    """The actor's successful dice are counted."""
    done = ctx.has(ctx.actor, SUCCESSES, needs)
    ctx.say(TASK_DONE if done else TASK_FAILED, skill=title(skill), got=SUCCESSES.of(ctx.actor), needs=needs)


@plugin.step()
def spend(ctx: Context, use: Use) -> None:
    """The actor takes a die from the hand, unless something now forbids its use."""
    me, outlook, aimed = ctx.actor, Outlook(ctx), use._replace(target=ctx.target)
    if is_spare(outlook, use):
        return
    if reason := obstacle(outlook, aimed):
        ctx.set(me, SUCCESSES, 0)
        ctx.say(CANNOT, verb=spoken(use.verb), reason=reason)
        return
    if ends_old_hold(outlook, aimed):
        release(ctx, me)
    ctx.then(turn_over(use, skill_for(outlook, aimed)))


@plugin.step()
def turn_over(ctx: Context, use: Use, skill: str) -> None:
    """The die is read, and shifted if the actor concentrates on it."""
    me, die = ctx.actor, Die()
    for place in use.dice:
        if not ctx.has(me, HAND[place]):
            return  # A fallback names a die that its own step came to spend after all.
        if skill:
            die = Die(ctx.get(me, HAND[place]))
        ctx.set(me, HAND[place], 0)
    if use.concentrate:
        die = concentrate(ctx, die)
        ctx.add(me, CONCENTRATED, len(use.dice))
    ctx.then(apply(use._replace(dice=(), concentrate=False), skill, die))


@plugin.step()
def apply(ctx: Context, use: Use, skill: str, die: Die) -> None:
    """The die does its work."""
    me = ctx.actor
    if use.verb is Verb.CAST:
        pay_for(ctx, me.sheet(Character).spell[use.what])
    if skill not in (NO_SKILL, SIMPLE_ACTION) and is_attack(ctx, use._replace(target=ctx.target)):
        _attack(ctx, use, die)
    elif skill and not judge(
        ctx, die, skill, title(skill), [*concentration_on(die), *skill_bonuses(ctx, skill, ctx.target)]
    ):
        ctx.say(FAILS, skill=title(skill))
    else:
        ctx.add(me, SUCCESSES, 1)
        _succeed(ctx, use, skill)


def _attack(ctx: Context, use: Use, die: Die) -> None:
    means = weapon_or_spell(ctx.actor, use.what)
    if die.face and ctx.has(ctx.actor, BODIES, 2):
        die = die._replace(banded=True)
    if use.verb is Verb.CAST:
        if not die.face and ctx.actor.sheet(Character).spell[use.what].squares:
            die = die._replace(face=ctx.roll("d20", message("to hit")))  # One die serves for all the victims.
        take_effect(ctx, use, die)
        return
    if not means.range:
        ctx.set(ctx.actor, ENGAGES, ctx.target)
    ctx.then(strike(attack_with(means, die if any(die) else None)))
    if ctx.has(ctx.actor, BODIES, 2):
        ctx.then(spend_used_dodge())


def _succeed(ctx: Context, use: Use, skill: str) -> None:
    if is_struggle(Outlook(ctx), skill):
        struggle(ctx)
        return
    match use.verb:
        case Verb.DODGE:
            keep_dodge(ctx)
        case Verb.WRESTLE:
            seize(ctx)
        case Verb.WALK | Verb.RUN:
            move(ctx, use)
        case Verb.STAND:
            stand_up(ctx)
        case Verb.DRINK:
            drink(ctx)
        case Verb.POISON:
            coat(ctx, use.what)
        case Verb.CAST:
            take_effect(ctx, use, Die(unopposed=True))
        case Verb.TASK:
            ctx.say(PROGRESS, skill=title(skill))
