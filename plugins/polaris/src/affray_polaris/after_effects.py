"""What a bad wound leaves behind once it has healed. The game says which wounds do; the figures are ours."""

from affray import Combatant, Context, Modifier, Occasion, message
from affray_polaris.body import BODY, CRITICAL, HEAD, LEFT_ARM, LEGS, LOCATIONS, MORTAL, RIGHT_ARM, SERIOUS
from affray_polaris.state import ACTIONS, LOST, PENALTY
from affray_polaris.system import plugin
from affray_polaris.tables import ATHLETIC_SKILLS, STRENUOUS_SKILLS
from affray_polaris.weapons import Use
from affray_polaris.wounds import eased, penalties, wounded

SIZES = {SERIOUS: 1, CRITICAL: 2, MORTAL: 3}

# The purposes and the tags of the tests that each location bears on.
# fmt: off
BEARS_ON = {
    HEAD:      {"reaction", "surprise", "vigilance", "PER", "INT", "missile", "Polaris mastery", "power"},
    BODY:      {"shock", "FOR", "CON", *STRENUOUS_SKILLS},
    RIGHT_ARM: {"to hit", "defence", "first aid", "care"},
    LEFT_ARM:  {"off hand", "two weapons", "half chance", "two hands", "grapple", "first aid", "care"},
    **{leg:    {"melee", "balance", *ATHLETIC_SKILLS} for leg in LEGS},
}
# fmt: on

after_effects = plugin.rule(
    "after_effects", "A serious head wound, or any worse wound, leaves a lasting penalty as it heals."
)

IMPAIRED = {at: plugin.condition(f"{at} impaired", lasting=True) for at in LOCATIONS}  # not shown
"""Each holds the size of the penalty."""

SCARRED = plugin.wording(
    "scarred", "The wound to {actor}'s {location} will leave after-effects.", detail=True, secret=True
)
IS_IMPAIRED = plugin.wording(
    "impaired",
    "{actor}'s {location} will never be quite as it was.",
    aside="{penalty} on the tests that need it",
)


def _size(ctx: Context, location: str, severity: int) -> int:
    """Return the after-effect of one of the actor's wounds. A limb that is gone has none."""
    if severity < (SERIOUS if location == HEAD else CRITICAL):
        return 0
    return 0 if location in LOST and ctx.has(ctx.actor, LOST[location]) else SIZES[min(severity, MORTAL)]


@after_effects.on(wounded)
def foretell(ctx: Context, location: str, severity: int) -> None:
    if _size(ctx, location, severity):
        ctx.say(SCARRED, location=message(location))


@after_effects.on(eased)
def leave_a_mark(ctx: Context, location: str, severity: int) -> None:
    size = _size(ctx, location, severity)
    if size and not ctx.has(ctx.actor, IMPAIRED[location], size):
        ctx.set(ctx.actor, IMPAIRED[location], size)
        ctx.say(IS_IMPAIRED, location=message(location), penalty=-size)


@after_effects.modifies(*ACTIONS, "reaction", "shock")
def impaired(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Only the worst health penalty applies, so an after-effect adds what it has over that of the wounds."""
    test = {occasion.purpose, *occasion.tags}
    if isinstance(occasion.about, Use) and occasion.about.weapon.hands == 2:
        test.add("two hands")
    sizes = {at: ctx.get(who, IMPAIRED[at]) for at in LOCATIONS if test & BEARS_ON[at]}
    if not (size := max(sizes.values(), default=0)):
        return None
    counted = abs(ctx.get(who, PENALTY)) if occasion.purpose != "shock" and ctx.uses(penalties) else 0
    reason = message("old wound to the {location}", location=max(sizes, key=sizes.__getitem__))
    return after_effects.modifier(counted - size, reason) if size > counted else None
