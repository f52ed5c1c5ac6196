"""What changes about a character in a fight, where several rules need to know it."""

from math import ceil

from affray import FATE, NOBODY, Combatant, Context, Crowd, Fate, Order, Rule, Track, disabled, message
from affray_polaris.body import ARMS, CRITICAL, LEGS, LOCATIONS, WOUNDS, part
from affray_polaris.labels import labels
from affray_polaris.system import plugin

DAY = 24 * 60
"""In minutes."""

ACTIONS = ("to hit", "defence", "test", "surprise", "first aid", "care", "Polaris mastery", "power", "will")
"""The purposes of the tests that a penalty "to all actions" bears on."""
PURPOSES = labels([*ACTIONS, "constitution", "overexertion", "luck"])
"""Those of all tests, as their rolls show them."""

PENALTY = plugin.track("penalty", 0, shown=True, health=True, lasting=True)
"""That of the worst wound."""
LUCK = plugin.track("luck", 0, shown=True, lasting=True)
PACES_LOST = plugin.track("paces_lost", 0, lasting=True)
"""How many paces, from the fastest down, wounds rule out."""
PACE = plugin.track("pace", "")
"""That of the last action, until the next."""
MODE = plugin.track("mode", "")
"""The melee mode of the last action, until the next."""

TICKS = {
    (location, severity): plugin.track(f"{location}_{wound.name}".replace(" ", "_"), 0, lasting=True)
    for location in LOCATIONS
    for severity, wound in WOUNDS.items()
}
plugin.boxes(
    "wounds",
    {
        wound.name: {at: (TICKS[at, severity], wound.boxes[part(at)]) for at in LOCATIONS}
        for severity, wound in WOUNDS.items()
    },
    grave=[wound.name for severity, wound in WOUNDS.items() if severity >= CRITICAL],
)
LOST = {at: plugin.condition(f"{at} lost", lasting=True) for at in (*ARMS, *LEGS)}  # not shown

CARER: Track[Combatant] = plugin.track("carer", NOBODY)
CARERS_NAME = plugin.track("carers_name", "", lasting=True)
"""By which the carer is found again in a campaign's next fight."""

STUNNED = plugin.condition("stunned")
UNCONSCIOUS = plugin.condition("unconscious", lasting=True)
BUSY = plugin.condition("busy")
PRONE = plugin.condition("prone")
BLINDED = plugin.condition("blinded")
GRAPPLED = plugin.condition("grappled")
UNAWARE = plugin.condition("unaware")
SLOWED = plugin.condition("slowed")


def ours(crowd: Crowd) -> Crowd:
    """Narrow a crowd to Polaris characters."""
    return crowd.of_system(plugin.name)


def alive(ctx: Context, who: Combatant) -> bool:
    """Tell whether time still does anything to somebody."""
    return ctx.get(who, FATE) not in (Fate.DEAD, Fate.REMOVED)


def alive_on_the_field(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is alive and still on the field, where a blast can reach them."""
    return ctx.get(who, FATE) in (Fate.STANDING, Fate.DOWN, Fate.SURRENDERED)


def defenceless(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody makes no test of defence."""
    return ctx.has(who, UNAWARE) or not ctx.standing(who) or bool(disabled(ctx, who))


def carer_of(ctx: Context, who: Combatant) -> Combatant:
    """Return the one who has taken somebody into care, if they are there and standing, or else `NOBODY`."""
    carer = ctx.get(who, CARER)
    if not carer and (name := ctx.get(who, CARERS_NAME)):
        carer = next((each for each in ours(ctx.allies(who)) if each.name == name), NOBODY)
    return carer if ctx.standing(carer) else NOBODY


def rounds_in(ctx: Context, minutes: int) -> int:
    """Return how many rounds make some minutes: ten to the minute, unless another game keeps the time."""
    return ceil(minutes * 60 / ctx.rulebook.clock.seconds)


def needs_disabled_rule(ctx: Context, order: Order, rule: Rule, *options: str) -> str | None:
    """Refuse an order that has one of a rule's options while that rule is not active."""
    asked = any(order.get(option) is not None for option in options)
    return message("the rule {rule} is not in use", rule=rule.name) if asked and not ctx.uses(rule) else None
