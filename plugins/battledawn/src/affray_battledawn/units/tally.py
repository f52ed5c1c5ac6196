"""The members that a die stands for, and the one sentence that tells what many dice have done to a unit."""

from affray import BODIES, CAUGHT, FATE, NOBODY, SUMMED_UP, Combatant, Context, Fate, Track, Wording
from affray_battledawn.game import plugin
from affray_battledawn.units.unit import LIGHT_DAMAGE, MEMBERS

STRIKING: Track[Combatant] = plugin.track("striking", NOBODY)
"""The foe whom a unit's files are now attacking, or the friend whom they are helping."""
FOUGHT: Track[Combatant] = plugin.track("fought", NOBODY)
"""The foe whom a unit last attacked."""
FILE_SIZE = plugin.track("file_size", 0)
"""The members in the file that is acting, or that last did."""
FILE_REACHED = plugin.track("file_reached", 0)
"""The members in the file that an area or a spell is now reaching."""

# What has come to a unit since its tally was opened.
FILE_DAMAGE = plugin.track("file_damage", 0)
FELLED = plugin.track("felled", 0)
DESERTED = plugin.track("deserted", 0)
MENDED = plugin.track("mended", 0)
AFFLICTED = plugin.track("afflicted", 0)
AFFLICTION: Track[Track[int] | None] = plugin.track("affliction", None)
"""The condition that those have."""
PUT_OUT = plugin.track("put_out", 0)
PUT_OUT_BY: Track[Track[int] | None] = plugin.track("put_out_by", None)

STATE = "{hit} damage; {left} left, light damage {light}"
TOTALS = ("fallen", "hit")
LOSSES = plugin.wording(
    "losses", "{unit}: {fallen:member falls|members fall}.", aside=STATE, public="fallen", adds_up=TOTALS
)
NO_LOSSES = plugin.wording("no_losses", "{unit}: nobody falls.", aside=STATE)
ONLY_HURT = NO_LOSSES._replace(detail=True)
"""For a blow on one member, which has been told already."""
DESERT = plugin.wording(
    "desert",
    "{unit}: {number:member gives|members give} up the fight.",
    aside="{left} left",
    public="number",
    several="Members give up the fight: {unit}.",
    item="{unit} ({number})",
)
RUNS = plugin.wording("runs", "{unit}: the unit breaks, and flees the field.")
YIELDS = plugin.wording("yields", "{unit}: the unit lays down its arms.")
SOME_ARE = plugin.wording("some_are", "{unit}: {number:member is|members are} {condition}.", public="number")
ALL_ARE = plugin.wording("all_are", "{unit}: the unit is {condition}.")
TOO_FEW = plugin.wording(
    "too_few",
    "{unit}: only {number:member is|members are} {condition}, too few to matter.",
    public="number",
)
TENDED = plugin.wording(
    "tended",
    "{unit}: {mended} of light damage is mended.",
    aside="{light} remains",
    vague="{unit}: the hurt are tended.",
)
WIPED_OUT = plugin.wording("wiped_out", "{unit}: not one is left standing.")


def reached(ctx: Context, unit: Combatant) -> int:
    """Return how many of a unit's members the present blow or effect counts for, or 0 if no file or area says."""
    in_area = ctx.get(unit, FILE_REACHED) or ctx.get(unit, CAUGHT)
    acting = next((who for who in (ctx.actor, unit) if who and ctx.get(who, STRIKING)), NOBODY)
    if not (acting or in_area):
        # A defender's own fumble, which its game settles in a step of the defender's.
        acting = ctx.foes(unit).where(STRIKING, unit).least(MEMBERS)
    return ctx.get(acting, FILE_SIZE) * max(in_area, 1) if acting else in_area


def open_tally(ctx: Context, unit: Combatant) -> None:
    """Begin to add up what comes to a unit. Tallies may nest, and the outermost is told."""
    ctx.add(unit, SUMMED_UP, 1)


def close_tally(
    ctx: Context, unit: Combatant, losses: Wording = LOSSES, none: Wording | None = None, **values: object
) -> None:
    """Tell what has come to a unit. `none` is for when nothing has, and nobody falls."""
    if ctx.has(unit, SUMMED_UP):
        ctx.add(unit, SUMMED_UP, -1)
    if ctx.has(unit, SUMMED_UP):
        return
    if ctx.has(unit, DESERTED) and not ctx.has(unit, MEMBERS):
        # Where all give up, it is the unit that does, and it keeps its members.
        for track in (MEMBERS, BODIES):
            ctx.copy(unit, track, (unit, DESERTED))
    if ctx.narrated:
        state = {"hit": FILE_DAMAGE.of(unit), "left": MEMBERS.of(unit), "light": LIGHT_DAMAGE.of(unit)}
        _tell(ctx, unit, losses, none, {"unit": unit, **state, **values})
    for count in (FILE_DAMAGE, FELLED, DESERTED, MENDED, AFFLICTED, PUT_OUT):
        ctx.set(unit, count, 0)


def _tell(
    ctx: Context, unit: Combatant, losses: Wording, none: Wording | None, values: dict[str, object]
) -> None:
    others = [count for count in (DESERTED, MENDED, AFFLICTED, PUT_OUT) if ctx.has(unit, count)]
    if fallen := ctx.get(unit, FELLED):
        told = losses if ctx.has(unit, FILE_DAMAGE) else losses._replace(aside=DESERT.aside)
        ctx.say(told, fallen=fallen, **values)
    elif ctx.has(unit, FILE_DAMAGE) or (none and (losses is not LOSSES or not others)):
        ctx.say(none or NO_LOSSES, fallen=0, **values)
    if DESERTED in others and not ctx.standing(unit):
        ctx.say(YIELDS if ctx.get(unit, FATE) is Fate.SURRENDERED else RUNS, unit=unit)
    elif DESERTED in others:
        ctx.say(DESERT, unit=unit, number=ctx.get(unit, DESERTED), left=MEMBERS.of(unit))
    if PUT_OUT in others and (condition := ctx.get(unit, PUT_OUT_BY)):
        ctx.say(SOME_ARE, unit=unit, number=ctx.get(unit, PUT_OUT), condition=condition.name)
    if AFFLICTED in others and (condition := ctx.get(unit, AFFLICTION)):
        told = ALL_ARE if ctx.has(unit, condition) else TOO_FEW
        ctx.say(told, unit=unit, number=ctx.get(unit, AFFLICTED), condition=condition.name)
    if MENDED in others:
        ctx.say(TENDED, unit=unit, mended=ctx.get(unit, MENDED), light=LIGHT_DAMAGE.of(unit))
    if (fallen or others) and not ctx.has(unit, MEMBERS):
        ctx.say(WIPED_OUT, unit=unit)
