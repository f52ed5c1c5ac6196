"""How a unit attacks: a few files, each rolling one attack by the individual's own rules."""

from collections.abc import Sequence

from affray import NOBODY, Attack, Blow, Combatant, Context, Track, hooks, strike
from affray_battledawn.game import plugin
from affray_battledawn.options import Options
from affray_battledawn.units.casualties import FILE_DAMAGE, FILE_SIZE, STRIKING, lose
from affray_battledawn.units.frontage import abreast, surround_target
from affray_battledawn.units.heroes import FOUND_HERO, LED, close_ranks, shielding_unit
from affray_battledawn.units.unit import MEMBERS, is_unit, units

files = plugin.rule(
    "files", "A unit attacks in up to five files, so that one roll does not decide for all.", any_system=True
)

SURROUNDED_BY: Track[Combatant] = plugin.track("surrounded_by", NOBODY)
"""The unit that last brought four members against each one of this combatant's."""
SURROUNDING = 4

IN_FILES = plugin.wording(
    "in_files",
    "{actor}: {attackers:member attacks|members attack} {target}, in {files:file|files}.",
    vague="{actor}: the unit attacks {target}.",
)
ON_A_HERO = plugin.wording(
    "on_a_hero",
    "{actor}: {attackers:member attacks|members attack} {target}.",
    vague="{actor}: the unit attacks {target}.",
)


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
    """Count those who can reach the target, and have each file attack."""
    me, foe, options = ctx.actor, ctx.target, ctx.options(Options)
    melee, lone = "missile" not in attack.tags, not is_unit(ctx, foe)
    attackers = ctx.get(me, MEMBERS)
    if melee or lone:
        attackers = _within_reach(ctx, attackers, options.attackers_per_enemy)
    if attackers > 0 and "melee" in attack.tags:
        attackers = abreast(ctx, attackers)
        attackers = surround_target(ctx, attackers) if lone else attackers
    if attackers < 1:
        return
    if melee:
        surrounded = attackers >= SURROUNDING and not ctx.has(foe, MEMBERS, attackers // SURROUNDING + 1)
        if surrounded or ctx.get(foe, SURROUNDED_BY) is me:
            ctx.set(foe, SURROUNDED_BY, me if surrounded else NOBODY)

    number = attackers if lone else min(options.files if ctx.uses(files) else 1, attackers)
    size, left_over = divmod(attackers, number)
    ctx.say(ON_A_HERO if lone else IN_FILES, attackers=attackers, files=number)
    ctx.set(me, STRIKING, foe)
    ctx.set(me, FILE_SIZE, size + bool(left_over))
    for file in range(1, number + 1):
        ctx.then(file_attacks(attack))
        if file == left_over:
            ctx.then(thin_the_files())
    ctx.then(sum_files())


def _within_reach(ctx: Context, members: int, per_enemy: int) -> int:
    if not is_unit(ctx, ctx.target):
        return min(members, per_enemy)
    room_for_all = ctx.has(ctx.target, MEMBERS, -(-members // per_enemy))
    return members if room_for_all else ctx.get(ctx.target, MEMBERS) * per_enemy


@plugin.step()
def file_attacks(ctx: Context, attack: Attack) -> None:
    """One file makes one attack, unless those before it have felled the target."""
    if ctx.standing(ctx.target):
        ctx.then(strike(attack))


@plugin.step()
def thin_the_files(ctx: Context) -> None:
    """The members who were left over have gone in the files so far, so the rest have one fewer."""
    ctx.add(ctx.actor, FILE_SIZE, -1)


@plugin.step()
def sum_files(ctx: Context) -> None:
    """The sum of the files' damage is one hit."""
    me = ctx.actor
    if ctx.has(me, FILE_DAMAGE):
        lose(ctx, ctx.target, ctx.get(me, FILE_DAMAGE))
    ctx.set(me, FILE_DAMAGE, 0)
    ctx.set(me, STRIKING, NOBODY)
    ctx.set(me, FOUND_HERO, False)
