"""The five dice of a turn, and what makes one a success."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from affray import BODIES, NOBODY, Check, Combatant, Context, Modifier, message
from affray_d20pool.game import plugin
from affray_d20pool.sheet import Character, Options
from affray_d20pool.skills import SKILLS, Group, title

five_dice = plugin.rule(
    "five_dice",
    "A turn is five d20, rolled first and spent once each; a die succeeds at or under the skill.",
    topic="turns",
    essential=True,
)

DICE = 5
BAND = 20 // DICE
"""Troops roll many hands at once. A fifth of all their dice fall in each band of so many faces."""
HAND = tuple(plugin.track(f"die_{place + 1}", 0) for place in range(DICE))
"""The faces, lowest first. A die that has been spent is 0."""
SUCCESSES = plugin.track("successes", 0)
"""Of the step being resolved."""

ROLLED = plugin.wording(
    "rolled", "{actor} has {faces} to spend.", several="{actor} have {faces} to spend.", vague=""
)


@plugin.value
class Die(NamedTuple):
    """A die that is being spent. It is the `detail` of an attack."""

    face: int = 0
    """Or 0 for a die that has yet to be rolled."""
    concentration: int = 0
    unopposed: bool = False
    """It pays for a harmful spell on somebody willing, which cannot miss."""
    banded: bool = False
    """It stands for the dice of many, each of whom rolls a face in its band."""


def roll_hand(ctx: Context) -> None:
    """Roll the actor's five dice, and show them."""
    for held in range(DICE):
        ctx.then(roll_in_band(held) if ctx.has(ctx.actor, BODIES, 2) else roll_die(held))
    ctx.then(show_hand())


def band_of(face: int) -> str:
    """Return the dice that give a face in the same band."""
    below = (face - 1) // BAND * BAND
    return f"d{BAND}+{below}" if below else f"d{BAND}"


@plugin.step()
def roll_in_band(ctx: Context, place: int) -> None:
    """The actor, a body of troops, rolls the die that stands for one fifth of its members' dice."""
    ctx.set(ctx.actor, HAND[place], ctx.roll(band_of(place * BAND + 1), message("five dice")))


@plugin.step()
def roll_die(ctx: Context, held: int) -> None:
    """The actor rolls a die, and puts it in order among those already held."""
    me, face, place = ctx.actor, ctx.roll("d20", message("five dice")), held
    while place and ctx.has(me, HAND[place - 1], face + 1):
        ctx.copy(me, HAND[place], (me, HAND[place - 1]))
        place -= 1
    ctx.set(me, HAND[place], face)


@plugin.step()
def show_hand(ctx: Context) -> None:
    """The actor's dice are read out."""
    # Only one who is to give an order for them must hear them.
    wording = ROLLED._replace(detail=ctx.narrated and not ctx.played(ctx.actor))
    ctx.say(wording, faces=[die.of(ctx.actor) for die in HAND])


def unspent(ctx: Context) -> dict[int, int]:
    """Return the faces that the actor has left, by their place in the hand."""
    return {place: face for place, die in enumerate(HAND) if (face := ctx.get(ctx.actor, die))}


def skill_number(ctx: Context, who: Combatant, skill: str) -> int:
    """Return the highest face that succeeds at a skill."""
    number = who.sheet(Character).skills.get(skill)
    return ctx.options(Options).untrained if number is None else number


def group_of(ctx: Context, skill: str) -> Group:
    """Return a skill's group. One that only a sheet names is Weapon Mastery if a weapon uses it."""
    if group := ctx.options(Options).skills.get(skill):
        return group
    if skill in SKILLS:
        return SKILLS[skill]
    wielded = any(weapon.skill == skill for weapon in ctx.actor.sheet(Character).weapons)
    return Group.WEAPON_MASTERY if wielded else Group.OTHER


def skill_bonuses(ctx: Context, skill: str, other: Combatant = NOBODY) -> list[Modifier]:
    """Gather what helps the actor at a skill, other than in an attack."""
    return ctx.modifiers("skill", ctx.actor, other, about=skill)


def as_roll_under(bonuses: Sequence[Modifier]) -> list[Modifier]:
    """Low is good, so a bonus comes off the die."""
    return [bonus._replace(value=-bonus.value) for bonus in bonuses]


@cache
def _untrained_in(skill: str) -> str:
    return message("untrained in {skill}", skill=title(skill))


def judge(ctx: Context, die: Die, skill: str, purpose: str, bonuses: Sequence[Modifier]) -> Check:
    """Set a die against one of the actor's skills."""
    number = skill_number(ctx, ctx.actor, skill)
    trained = skill in ctx.actor.sheet(Character).skills
    return ctx.check(
        band_of(die.face) if die.banded else str(die.face or "d20"),
        purpose,
        number,
        as_roll_under(bonuses),
        under=True,
        basis=[five_dice.modifier(number, title(skill) if trained else _untrained_in(skill))],
    )
