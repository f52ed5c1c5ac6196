"""A unit acts, and is reached, in files: each rolls as one individual would, for all the members in it."""

from collections.abc import Sequence

from affray import (
    CAUGHT,
    NOBODY,
    Attack,
    Blow,
    Call,
    Combatant,
    Context,
    Moment,
    Track,
    hooks,
    strike,
)
from affray_battledawn.game import plugin
from affray_battledawn.options import Options
from affray_battledawn.units.casualties import (
    DEALT,
    DREW_BLOOD,
    JUST_FELLED,
    JUST_LOST,
    at_most_all,
    face_attackers,
)
from affray_battledawn.units.effects import tell_of_an_effect
from affray_battledawn.units.frontage import abreast, room_for_each, surround_target
from affray_battledawn.units.heroes import FOUND_HERO, LED, close_ranks, shielding_unit
from affray_battledawn.units.tally import (
    FILE_REACHED,
    FILE_SIZE,
    FOUGHT,
    NO_LOSSES,
    STATE,
    STRIKING,
    TOTALS,
    close_tally,
    open_tally,
    reached,
)
from affray_battledawn.units.unit import MEMBERS, is_unit, units

files = plugin.rule(
    "files",
    "A unit attacks and saves in up to twenty files, so that one roll does not decide for all.",
    any_system=True,
)

SURROUNDED_BY: Track[Combatant] = plugin.track("surrounded_by", NOBODY)
"""The unit that last brought four members against each one of this combatant's."""
SURROUNDING = 4
MOST_ON_ONE = 1000
"""The members who can aim at one body. Each of them rolls."""
FLOORED = plugin.track("floored", 0)
"""The members who have been knocked down since the unit's last turn."""
ATTACKS_LOST = 2
"""For each of those: his own, and one that stands for his wound and his penalties while he is down."""
IN_ITS_TURN = plugin.track("in_its_turn", False)
RISING = plugin.track("rising", 0, each_round=True)
"""Those who are spending this turn on getting up."""

IN_FILES = plugin.wording(
    "in_files",
    "{actor}: {attackers:member attacks|members attack} {target}, in {files:file|files}.",
    vague="",
    summed=True,
)
ON_A_HERO = plugin.wording(
    "on_a_hero",
    "{actor}: {attackers:member attacks|members attack} {target}.",
    vague="{actor} attack {target}.",
)
UNSCATHED = plugin.wording("unscathed", "Not one of them hurts {target}.")
ATTACK, VAIN_ATTACK, CHARGE, VAIN_CHARGE, VOLLEY, VAIN_VOLLEY = (
    plugin.wording(kind, text, several=text, aside=STATE, public="fallen", adds_up=TOTALS)
    for kind, text in {
        "attack": "{actor} attack {target}: {fallen:falls|fall}.",
        "vain_attack": "{actor} attack {target}: nobody falls.",
        "unit_charge": "{actor} charge {target}: {fallen:falls|fall}.",
        "vain_charge": "{actor} charge {target}: nobody falls.",
        "volley": "{actor} shoot at {target}: {fallen:falls|fall}.",
        "vain_volley": "{actor} shoot at {target}: nobody falls.",
    }.items()
)
TOLD_AS = {"melee": (ATTACK, VAIN_ATTACK), "charge": (CHARGE, VAIN_CHARGE), "missile": (VOLLEY, VAIN_VOLLEY)}
IN_THE_AREA = plugin.wording(
    "in_the_area", "{target}: {caught:member is|members are} caught.", public="caught", detail=True
)


def file_sizes(ctx: Context, members: int) -> list[int]:
    """Return the files that so many members form, as equal as they can be."""
    number = min(ctx.options(Options).files if ctx.uses(files) else 1, members)
    return [members // number + (file < members % number) for file in range(number)]


def _queue_files(ctx: Context, members: int, call: Call) -> int:
    """Have the actor's files each take a step, and return how many they are. Against one body, each is of one."""
    me, many = ctx.actor, is_unit(ctx, ctx.target) or not ctx.target
    sizes = file_sizes(ctx, members) if many else [1] * min(members, MOST_ON_ONE)
    ctx.set(me, STRIKING, ctx.target or me)
    ctx.set(me, FILE_SIZE, sizes[0])
    ctx.set(me, DREW_BLOOD, False)
    if not ctx.get(me, IN_ITS_TURN):
        ctx.set(me, DEALT, 0)
    if is_unit(ctx, ctx.target):
        ctx.then(face_attackers(members))
    for size, last in zip(sizes, [sizes[0], *sizes], strict=False):
        if size < last:
            ctx.then(thin_the_files())
        ctx.then(call)
    return len(sizes)


@plugin.step()
def thin_the_files(ctx: Context) -> None:
    """The members who were left over have gone in the files so far, so the rest have one fewer."""
    ctx.add(ctx.actor, FILE_SIZE, -1)


def _open_tallies(ctx: Context) -> None:
    for who in (ctx.actor, ctx.target):
        if is_unit(ctx, who):
            open_tally(ctx, who)


# Attacks.


@units.on(hooks.turn, first=True)
def begin_turn(ctx: Context) -> None:
    """A turn's attacks are one hit. Members who were knocked down take no part in them."""
    unit = ctx.actor
    if not is_unit(ctx, unit):
        return
    ctx.set(unit, IN_ITS_TURN, True)
    ctx.set(unit, DEALT, 0)
    # Its time has gone by, so it runs as soon as the turn is over.
    ctx.later(end_turn(), Moment.DECLARE)
    if ctx.has(unit, FLOORED):
        ctx.add(unit, RISING, ATTACKS_LOST * ctx.get(unit, FLOORED))
        ctx.set(unit, FLOORED, 0)


@plugin.step(always=True)
def end_turn(ctx: Context) -> None:
    """Any further attack of the actor's is a hit of its own."""
    ctx.set(ctx.actor, IN_ITS_TURN, False)


def floor(ctx: Context, unit: Combatant) -> None:
    """Knock down the members that the present blow has reached, and not felled."""
    ctx.add(unit, FLOORED, max((reached(ctx, unit) or 1) - ctx.get(unit, JUST_LOST), 0))


@units.on(hooks.attack, first=True)
def attack_as_a_unit(ctx: Context, attack: Attack) -> Sequence[Blow] | None:
    """Turn the individual's one attack into the unit's."""
    if not is_unit(ctx, ctx.actor) or ctx.get(ctx.actor, STRIKING):
        return None
    if ctx.get(ctx.actor, LED):
        # The unit may have closed out of turn.
        ctx.then(close_ranks())
    ctx.then(form_files(attack), target=shielding_unit(ctx, ctx.target) or ctx.target)
    return []


@plugin.step()
def form_files(ctx: Context, attack: Attack) -> None:
    """Count those of the actor's members who can get at the target."""
    me, foe = ctx.actor, ctx.target
    attackers = able_to_attack(ctx, attack)
    if "melee" in attack.tags and attackers:
        attackers = attackers if is_unit(ctx, foe) else surround_target(ctx, attackers)
        surrounded = attackers >= SURROUNDING and not ctx.has(foe, MEMBERS, attackers // SURROUNDING + 1)
        if surrounded or ctx.get(foe, SURROUNDED_BY) is me:
            ctx.set(foe, SURROUNDED_BY, me if surrounded else NOBODY)
    if attackers > 0:
        ctx.then(attack_in_files(attack, attackers))


def able_to_attack(ctx: Context, attack: Attack) -> int:
    """Return how many of the actor's members are on their feet and, hand to hand, have room against a unit."""
    me, foe = ctx.actor, ctx.target
    members = max(ctx.gap((me, MEMBERS), (me, RISING)), int(ctx.has(me, MEMBERS)))
    if "melee" not in attack.tags or not members:
        return members
    members = abreast(ctx, members)
    if not is_unit(ctx, foe):
        return members
    per_enemy = room_for_each(ctx, me, foe)
    return members if ctx.has(foe, MEMBERS, -(-members // per_enemy)) else ctx.get(foe, MEMBERS) * per_enemy


@plugin.step()
def attack_in_files(ctx: Context, attack: Attack, attackers: int) -> None:
    """So many of the actor's members attack the target."""
    number = _queue_files(ctx, attackers, file_attacks(attack))
    ctx.say(IN_FILES if is_unit(ctx, ctx.target) else ON_A_HERO, attackers=attackers, files=number)
    ctx.set(ctx.actor, FOUGHT, ctx.target)
    _open_tallies(ctx)
    ctx.then(sum_files("missile" in attack.tags, "charge" in attack.tags))


@plugin.step()
def file_attacks(ctx: Context, attack: Attack) -> None:
    """One file makes one attack, unless those before it have felled the target."""
    if ctx.standing(ctx.target):
        ctx.set(ctx.target, JUST_FELLED, False)
        ctx.then(strike(attack))


@plugin.step()
def sum_files(ctx: Context, shot: bool | None = False, charged: bool = False) -> None:
    """The actor's files have all acted. What they did is told as an attack, as a `shot`, or with None as neither."""
    me, foe = ctx.actor, ctx.target
    ctx.set(me, STRIKING, NOBODY)
    ctx.set(me, FOUND_HERO, False)
    ctx.set(foe, JUST_FELLED, False)
    close_tally(ctx, me)
    if is_unit(ctx, foe):
        losses, none = TOLD_AS["missile" if shot else "charge" if charged else "melee"]
        # Of one kind, so that a turn's attacks add up whether or not each fells any.
        close_tally(ctx, foe, *() if shot is None else (losses, none._replace(kind=losses.kind)))
    elif ctx.narrated and shot is not None and ctx.standing(foe) and not ctx.get(me, DREW_BLOOD):
        ctx.say(UNSCATHED)


# Spells, and whatever else every member does.


@units.on(hooks.act_together)
def act_in_files(ctx: Context, call: Call) -> bool | None:
    """Each file casts the spell, or uses the power, for all its members."""
    me = ctx.actor
    if not is_unit(ctx, me) or ctx.get(me, STRIKING):
        return None
    _queue_files(ctx, ctx.get(me, MEMBERS), file_acts(call, ctx.standing(ctx.target)))
    _open_tallies(ctx)
    ctx.then(sum_files(None))
    # A spell spreads, and what all the files do to another unit is one sentence too.
    for other in ctx.everyone().having(MEMBERS).without(me).without(ctx.target):
        open_tally(ctx, other)
        ctx.then(tell_of_an_effect(), target=other)
    return True


@plugin.step()
def file_acts(ctx: Context, call: Call, while_standing: bool) -> None:
    """One file takes a step, unless those before it have felled the target."""
    if ctx.standing(ctx.target) or not while_standing:
        ctx.set(ctx.target, JUST_FELLED, False)
        ctx.then(call)


# Areas, and whatever else reaches many members.


@units.on(hooks.reach_bodies)
def reach_in_files(ctx: Context, call: Call, number: int | None) -> bool | None:
    """Each file of those who are reached makes its own save."""
    unit = ctx.target
    if not is_unit(ctx, unit) or ctx.has(unit, FILE_REACHED):
        return None
    members = ctx.get(unit, MEMBERS) if number is None else at_most_all(ctx, unit, number)
    if ctx.has(unit, CAUGHT):
        ctx.say(IN_THE_AREA, caught=members)
    open_tally(ctx, unit)
    for size in file_sizes(ctx, members):
        ctx.then(file_is_reached(call, size))
    ctx.then(all_are_reached())
    return True


@plugin.step()
def file_is_reached(ctx: Context, call: Call, size: int) -> None:
    """A step reaches one file of the target's, if any is left."""
    if ctx.has(ctx.target, MEMBERS):
        ctx.set(ctx.target, FILE_REACHED, size)
        ctx.set(ctx.target, JUST_FELLED, False)
        ctx.then(call)


@plugin.step()
def all_are_reached(ctx: Context) -> None:
    """Tell what has come to the target's members."""
    unit = ctx.target
    ctx.set(unit, FILE_REACHED, 0)
    close_tally(ctx, unit, none=NO_LOSSES if ctx.actor.side is not unit.side else None)
