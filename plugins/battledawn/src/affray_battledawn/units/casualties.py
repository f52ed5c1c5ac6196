"""How a unit is hurt and healed: losses, light damage and fatigue."""

from affray import BODIES, CAUGHT, FATE, NOBODY, Blow, Combatant, Context, Fate, Recovery, Track, hooks
from affray_battledawn.game import plugin
from affray_battledawn.units.unit import COHESION, HIT_POINTS, LIGHT_DAMAGE, MEMBERS, is_unit, units

casualties = plugin.rule(
    "casualties", "A run of hits, each under one member's hit points, causes no losses.", any_system=True
)
fatigue = plugin.rule("fatigue", "A unit's strain is multiplied by its members.", any_system=True)

STRIKING: Track[Combatant] = plugin.track("striking", NOBODY)
"""The foe whom a unit's files are now attacking."""
FILE_SIZE = plugin.track("file_size", 0)
"""The members in the file that is attacking, or that last did."""
FILE_DAMAGE = plugin.track("file_damage", 0)
"""The damage of those files so far."""
FALLEN = plugin.track("fallen", 0, each_round=True)

STATE = "{left} left, light damage {light}"
LOSSES = plugin.wording(
    "losses",
    "{target}: {fallen:member falls|members fall}.",
    aside="{hit} damage at {each} each; " + STATE,
    public="fallen",
)
NO_LOSSES = plugin.wording("no_losses", "{target}: nobody falls.", aside="{hit} damage; " + STATE)
WIPED_OUT = plugin.wording("wiped_out", "{target}: not one is left standing.")
IN_THE_AREA = plugin.wording(
    "in_the_area", "{target}: {caught:member is|members are} caught.", public="caught"
)
TIRES = plugin.wording(
    "tires",
    "{target}: {strain} strain in all.",
    aside="light damage {light}",
    vague="{target}: the unit tires.",
)
TENDED = plugin.wording(
    "tended",
    "{target}: {mended} of light damage is mended.",
    aside="{light} remains",
    vague="{target}: the hurt are tended.",
)


@units.on(hooks.damage, first=True)
def take_hit(ctx: Context, blow: Blow) -> bool | None:
    """A unit takes harm as losses, in place of its individual's wounds and knockdowns."""
    unit = ctx.target
    if not is_unit(ctx, unit):
        return None
    if "strain" in blow.tags:
        ctx.then(tire(blow.amount))
    elif ctx.actor and ctx.get(ctx.actor, STRIKING) is unit:
        ctx.then(hit_in_file(_for_one_member(ctx, blow)))
    elif ctx.has(unit, CAUGHT):
        ctx.then(hit_area(_for_one_member(ctx, blow)))
    elif is_unit(ctx, ctx.actor) and blow.tags & {"melee", "missile"}:
        ctx.then(hit_late(_for_one_member(ctx, blow)))
    else:
        ctx.then(hit_once(blow.amount))
    return True


def _for_one_member(ctx: Context, blow: Blow) -> int:
    return blow.amount if ctx.has(ctx.target, HIT_POINTS, blow.amount) else ctx.get(ctx.target, HIT_POINTS)


@plugin.step()
def hit_in_file(ctx: Context, amount: int) -> None:
    """A file's damage counts once for each member in it."""
    ctx.add(ctx.actor, FILE_DAMAGE, amount * ctx.get(ctx.actor, FILE_SIZE))


@plugin.step()
def hit_once(ctx: Context, amount: int) -> None:
    """The target takes one blow, such as a hero's."""
    lose(ctx, ctx.target, amount)


@plugin.step()
def hit_late(ctx: Context, amount: int) -> None:
    """A blow that its own game held back, or that went astray, still counts for the file that dealt it."""
    lose(ctx, ctx.target, amount * max(ctx.get(ctx.actor, FILE_SIZE), 1))


@plugin.step()
def hit_area(ctx: Context, amount: int) -> None:
    """An area counts once for each member that it covers."""
    caught = ctx.get(ctx.target, CAUGHT)
    ctx.say(IN_THE_AREA, caught=caught)
    lose(ctx, ctx.target, amount * caught)


def lose(ctx: Context, unit: Combatant, hit: int) -> None:
    """One hit fells a member for each full measure of hit points in it. The rest is light damage."""
    if not ctx.has(unit, MEMBERS):
        return
    each = ctx.get(unit, HIT_POINTS)
    fallen = (hit if ctx.uses(casualties) else hit + ctx.get(unit, LIGHT_DAMAGE)) // each
    ctx.add(unit, LIGHT_DAMAGE, hit - fallen * each)
    ctx.add(unit, COHESION, -hit)
    if not ctx.has(unit, MEMBERS, fallen):
        fallen = ctx.get(unit, MEMBERS)
    for track in (MEMBERS, BODIES):
        ctx.add(unit, track, -fallen)
    ctx.add(unit, FALLEN, fallen)
    state = {"left": MEMBERS.of(unit), "light": LIGHT_DAMAGE.of(unit)}
    ctx.say(LOSSES if fallen else NO_LOSSES, target=unit, fallen=fallen, hit=hit, each=each, **state)
    disband_if_empty(ctx, unit)


def disband_if_empty(ctx: Context, unit: Combatant) -> None:
    """A unit with no members is gone. A remnant of one is still a unit."""
    if not ctx.has(unit, MEMBERS):
        ctx.set(unit, FATE, Fate.DEAD)
        ctx.set(unit, COHESION, 0)
        ctx.say(WIPED_OUT, target=unit)


@plugin.step()
def tire(ctx: Context, strain: int) -> None:
    """Every member takes the strain, which is light damage."""
    unit = ctx.target
    if ctx.uses(fatigue):
        strain *= ctx.get(unit, MEMBERS)
    ctx.add(unit, LIGHT_DAMAGE, strain)
    ctx.add(unit, COHESION, -strain)
    ctx.say(TIRES, strain=strain, light=LIGHT_DAMAGE.of(unit))


@units.on(hooks.recovery, first=True)
def tend(ctx: Context, recovery: Recovery) -> bool | None:
    """Healing mends light damage. The fallen never return."""
    if not (recovery.points and is_unit(ctx, ctx.target)):
        return None
    heal_light_damage(ctx, ctx.target, recovery.points * max(ctx.get(ctx.target, CAUGHT), 1))
    return True


def heal_light_damage(ctx: Context, unit: Combatant, points: int) -> None:
    """Take points off a unit's light damage."""
    mended = min(points, ctx.get(unit, LIGHT_DAMAGE)) if ctx.has(unit, MEMBERS) else 0
    ctx.add(unit, LIGHT_DAMAGE, -mended)
    ctx.add(unit, COHESION, mended)
    ctx.say(TENDED, target=unit, mended=mended, light=LIGHT_DAMAGE.of(unit))
