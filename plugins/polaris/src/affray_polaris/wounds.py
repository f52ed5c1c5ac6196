"""Wound boxes: ticking them, overflow, and what the worst of them costs."""

from affray import (
    FATE,
    NOBODY,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Occasion,
    Order,
    every_answer,
    first_answer,
    message,
)
from affray_polaris.body import (
    DESTROYED,
    LOCATIONS,
    MORTAL,
    SERIOUS,
    WOUNDS,
    part,
    severity_of,
)
from affray_polaris.d20 import LUCK_FLOOR, luck
from affray_polaris.labels import labels
from affray_polaris.sheet import sheet_of
from affray_polaris.state import ACTIONS, LOST, LUCK, PACES_LOST, PENALTY, TICKS, UNCONSCIOUS, alive
from affray_polaris.system import plugin

POINTS = labels(["none", "one", "two", "three", "four", "five", "six"])
PACES_RULED_OUT = {"maximum": 0, "medium": 2, "slow": 3, "none": 4}

wounds = plugin.rule(
    "wounds",
    "Each 5 damage is a wound one step worse, ticked by location.",
    topic="being hurt",
    essential=True,
)
overflow = plugin.rule("overflow", "A wound on a full row clears it, and ticks the next row down.")
penalties = plugin.rule("wound_penalties", "The worst wound lowers every test, and Réaction.")
minor_characters = plugin.rule("minor_characters", "A minor character drops at 15 or 20 damage.")

WOUNDED = plugin.wording("wounded", "{actor} takes a {wound} wound to the {location}.", notable=True)
OVERFLOWS = plugin.wording("overflows", "The {wound} wounds on {actor}'s {location} add up to worse.")
MAIMED = plugin.wording("maimed", "{actor}'s {location} is destroyed, and lost for good.")
KILLED = plugin.wording("killed", "{actor} is killed outright by a wound to the {location}.")
DIES = plugin.wording("dies", "{actor} dies.", several="{actor} die.")
FALLS = plugin.wording("falls", "{actor} is out of the fight.", several="{actor} are out of the fight.")
RISES = plugin.wording("rises", "{actor} can act again.")
CHEATS_FATE = plugin.wording(
    "cheats_fate",
    "{actor} spends {points:point|points} of Luck to lessen the wound.",
    aside="Luck {left}",
    vague="",
)


@every_answer("actor")
def wounded(ctx: Context, location: str, severity: int) -> None:
    """React to a box that has just been ticked on `ctx.actor`, who is still alive."""


@every_answer("actor")
def eased(ctx: Context, location: str, severity: int) -> None:
    """React to a wound of `ctx.actor`'s that has just healed a step, from some severity."""


@first_answer("actor")
def shocked(ctx: Context, location: str, severity: int) -> bool | None:
    """Settle the shock of a blow to `ctx.actor`, and return True."""


def minor_damage_limit(ctx: Context, who: Combatant) -> int:
    """Return the damage at which a minor character drops, or 0 for anybody else."""
    return (sheet_of(who).minor or 0) if ctx.uses(minor_characters) else 0


def full(ctx: Context, location: str, severity: int) -> bool:
    """Tell whether one of the actor's rows has no empty box."""
    return ctx.has(ctx.actor, TICKS[location, severity], WOUNDS[severity].boxes[part(location)])


def worst_on(ctx: Context, who: Combatant, location: str) -> int:
    """Return the severity of the worst wound on a location, or 0."""
    return next((severity for severity in reversed(WOUNDS) if ctx.has(who, TICKS[location, severity])), 0)


def worst_wounds(ctx: Context, who: Combatant) -> dict[str, int]:
    """Return the severity of the worst wound on each location that has one."""
    return {at: severity for at in LOCATIONS if (severity := worst_on(ctx, who, at))}


@plugin.step(always=True)
def take_wound(ctx: Context, location: str, severity: int, shock: int) -> None:
    """The actor is wounded in a fight. `shock` is the severity that shock dice bring it to, or 0."""
    if not alive(ctx, ctx.actor):
        return
    if severity >= SERIOUS and ctx.uses(luck):
        lessened = _spend_luck(ctx, location, severity)
        severity, shock = severity - lessened, max(shock - lessened, 0)
    if severity:
        severity = tick(ctx, location, severity)
    if alive(ctx, ctx.actor):
        shocked(ctx, location, max(severity, shock))


def _spend_luck(ctx: Context, location: str, severity: int) -> int:
    me = ctx.actor
    if not (sheet_of(me).spends_luck or ctx.played(me)):
        return 0
    most = 2
    while most < severity and full(ctx, location, severity - most):
        most += 1
    most = min(most, ctx.get(me, LUCK) - LUCK_FLOOR)
    if most <= 0:
        return 0
    name = message("fatal") if severity == DESTROYED and location not in LOST else WOUNDS[severity].label
    question = message(
        "A wound to the {location}: {wound}. How much Luck goes to lessen it, a step a point?",
        location=message(location),
        wound=name,
    )
    choices = POINTS[: most + 1]
    points = choices.index(ctx.choose(me, question, choices, choices[most * sheet_of(me).spends_luck]))
    if points:
        ctx.add(me, LUCK, -points)
        ctx.say(CHEATS_FATE, points=points, left=LUCK.of(me))
    return points


def tick(ctx: Context, location: str, severity: int) -> int:
    """Tick one of the actor's boxes, and return the severity at which the tick came to rest."""
    me = ctx.actor
    while (
        severity < DESTROYED
        and ctx.uses(overflow)
        and not minor_damage_limit(ctx, me)
        and full(ctx, location, severity)
    ):
        ctx.set(me, TICKS[location, severity], 0)
        ctx.say(OVERFLOWS, wound=WOUNDS[severity].label, location=message(location))
        severity += 1
    if not full(ctx, location, severity):
        ctx.add(me, TICKS[location, severity], 1)
    if severity < DESTROYED:
        ctx.say(WOUNDED, wound=WOUNDS[severity].label, location=message(location))
    elif location in LOST:
        ctx.set(me, LOST[location], 1)
        ctx.say(MAIMED, location=message(location))
    else:
        ctx.set(me, FATE, Fate.DEAD)
        ctx.say(KILLED, location=message(location))
        return severity
    ctx.then(feel_wound(location, severity), target=NOBODY)
    return severity


def aggravate(ctx: Context, location: str, severity: int) -> None:
    """Add a tick to one of the actor's rows. It is the same wound gone bad, and a fresh one only if it overflows."""
    if full(ctx, location, severity):
        tick(ctx, location, severity)
    else:
        ctx.add(ctx.actor, TICKS[location, severity], 1)


@plugin.step(always=True)
def feel_wound(ctx: Context, location: str, severity: int) -> None:
    _hamper(ctx, location, severity)
    if severity >= MORTAL and ctx.standing(ctx.actor):
        ctx.set(ctx.actor, FATE, Fate.DOWN)
        ctx.say(FALLS)
    wounded(ctx, location, severity)


def _hamper(ctx: Context, location: str, severity: int) -> None:
    me, wound = ctx.actor, WOUNDS[severity]
    if ctx.has(me, PENALTY, wound.penalty + 1):
        ctx.set(me, PENALTY, wound.penalty)
    lost = PACES_RULED_OUT[wound.best_pace[part(location)]]
    if lost and not ctx.has(me, PACES_LOST, lost):
        ctx.set(me, PACES_LOST, lost)


def update_penalty_and_pace(ctx: Context) -> None:
    """Work out the actor's penalty and pace afresh, and raise them if nothing keeps them down."""
    me = ctx.actor
    ctx.set(me, PENALTY, 0)
    ctx.set(me, PACES_LOST, 0)
    worst = worst_wounds(ctx, me)
    for location, severity in worst.items():
        _hamper(ctx, location, severity)
    limit = severity_of(minor_damage_limit(ctx, me)) or MORTAL
    if (
        ctx.get(me, FATE) is Fate.DOWN
        and not ctx.has(me, UNCONSCIOUS)
        and max(worst.values(), default=0) < limit
    ):
        ctx.set(me, FATE, Fate.STANDING)
        ctx.say(RISES)


@wounds.at(Moment.OPENING, each=True)
def come_to_the_fight(ctx: Context) -> None:
    # Later, because what a character carries from the last fight is not yet in place.
    ctx.later(stay_down(), Moment.OPENING)


@plugin.step()
def stay_down(ctx: Context) -> None:
    """One who surrendered or fled comes back standing, however much worse they have got since."""
    me = ctx.actor
    if ctx.has(me, UNCONSCIOUS) or any(worst_on(ctx, me, at) >= MORTAL for at in LOCATIONS):
        ctx.set(me, FATE, Fate.DOWN)
        ctx.say(FALLS)


def die(ctx: Context) -> None:
    """The actor dies of their wounds."""
    ctx.set(ctx.actor, FATE, Fate.DEAD)
    ctx.say(DIES)


@penalties.modifies(*ACTIONS, "reaction")
def in_pain(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    penalty = ctx.get(who, PENALTY)
    # One that the game master sets without its sign is a penalty all the same.
    return penalties.modifier(-abs(penalty), message("wounded")) if penalty else None


@wounds.action(
    "suffer",
    aim="nobody",
    once=True,
    while_down=True,
    options={"wound": [wound.name for wound in WOUNDS.values()], "location": LOCATIONS},
)
def suffer_wound(ctx: Context, order: Order) -> None:
    """Take a wound that the game master names, as in `now Korr suffer serious left leg`."""
    severity = next(severity for severity, wound in WOUNDS.items() if wound.name == order.get("wound"))
    ctx.then(take_wound(order.get("location"), severity, 0))


@suffer_wound.refuses
def which_wound(ctx: Context, order: Order) -> str | None:
    named = order.get("wound") and order.get("location")
    return None if named else message('name the wound and the location, as in "suffer serious left leg"')
