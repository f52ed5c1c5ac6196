"""Shifts: Dodge and Concentration move a die by R1, rolled only when the turn is resolved."""

from affray import BODIES, Check, Combatant, Context, Modifier, message
from affray_d20pool.figures import spread
from affray_d20pool.game import plugin
from affray_d20pool.hand import Die
from affray_d20pool.sheet import Character, Options
from affray_d20pool.uses import Outlook

shifts = plugin.rule(
    "shifts", "Dodge adds R1 to an attacker's die; a ranger's Concentration takes R1 off one of their own."
)

DODGING = plugin.condition("dodging")
"""The Dodge dice that are being kept."""
DODGE_USED = plugin.track("dodge_used", False)
CONCENTRATED = plugin.track("concentrated", 0)

READY = plugin.wording(
    "ready",
    "{actor} keeps a die for Dodge.",
    several="{actor} each keep a die for Dodge.",
    aside="{kept} kept",
    vague="",
)
DODGES = plugin.wording("dodges", "{target} dodges {actor}'s {weapon}.")
TOO_SLOW = plugin.wording("too_slow", "{target} dodges too late.")
CONCENTRATES = plugin.wording(
    "concentrates", "{actor} concentrates, and takes {shift} off a die.", vague="{actor} concentrates."
)


def r1(ctx: Context, who: Combatant) -> str:
    """Return the dice that R1 stands for."""
    return who.sheet(Character).r1 or ctx.options(Options).r1


def keep_dodge(ctx: Context) -> None:
    """Keep a successful Dodge die until the actor's next turn."""
    ctx.add(ctx.actor, DODGING, 1)
    ctx.say(READY._replace(detail=ctx.narrated and not ctx.played(ctx.actor)), kept=DODGING.of(ctx.actor))


def dodged(ctx: Context, hit: Check, weapon: str) -> bool:
    """Spend one of the target's Dodge dice, if any, on a die that would hit. Tell whether it now misses."""
    foe = ctx.target
    if not (ctx.has(foe, DODGING) and ctx.uses(shifts)):
        return False
    if ctx.has(ctx.actor, BODIES, 2) and ctx.has(foe, BODIES, 2):
        # Between two bodies of troops a die stands for every member's, so it meets all the blows of one attack die.
        ctx.set(foe, DODGE_USED, True)
    else:
        ctx.add(foe, DODGING, -1)
    shifted = ctx.modifiers(
        "dodge",
        foe,
        ctx.actor,
        given=[shifts.modifier(hit.total, message("the attacker's die"), secret=True)],
    )
    basis = [shifts.modifier(hit.needs + 1, message("one more than the attacker's skill"))]
    turned = ctx.check(r1(ctx, foe), message("dodge"), hit.needs + 1, shifted, basis=basis, by=foe).passed
    ctx.say(DODGES if turned else TOO_SLOW, weapon=weapon)
    return turned


@plugin.step()
def spend_used_dodge(ctx: Context) -> None:
    """The target's Dodge die has met every blow of one attack die, and is gone."""
    if ctx.get(ctx.target, DODGE_USED):
        ctx.set(ctx.target, DODGE_USED, False)
        ctx.add(ctx.target, DODGING, -ctx.has(ctx.target, DODGING))


def cannot_concentrate(outlook: Outlook) -> str | None:
    """Say why the actor cannot use Concentration."""
    ctx = outlook.ctx
    if not ctx.uses(shifts):
        return message("Concentration needs the rule {rule}", rule=shifts.name)
    if not ctx.actor.sheet(Character).concentrates:
        return message("only a ranger has Concentration")
    return message("Concentration shifts one die a turn") if outlook.has(CONCENTRATED) else None


def best_concentration(ctx: Context) -> int:
    """Return the most that the actor's Concentration could take off a die."""
    return spread(r1(ctx, ctx.actor)).most


def concentrate(ctx: Context, die: Die) -> Die:
    """Roll what Concentration takes off a die."""
    shift = ctx.roll(r1(ctx, ctx.actor), message("concentration"), ctx.modifiers("concentration", ctx.actor))
    ctx.say(CONCENTRATES, shift=shift)
    return die._replace(concentration=shift)


def concentration_on(die: Die) -> list[Modifier]:
    """Return a die's Concentration, as a bonus."""
    return [shifts.modifier(die.concentration, message("Concentration"))] if die.concentration else []
