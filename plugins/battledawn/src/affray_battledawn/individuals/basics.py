"""What every rule for individuals starts from: a character's steps and defences."""

from affray import NOBODY, Combatant, Context, Modifier, Occasion, message
from affray_battledawn.game import plugin
from affray_battledawn.labels import PHYSICAL_DEFENCE, SOCIAL_DEFENCE, SPELL_DEFENCE, STEP_NAMES, TALENTS
from affray_battledawn.sheet import Character, Figures
from affray_battledawn.units import hookspecs

attributes = plugin.rule(
    "attributes", "A test is rolled on the dice of an attribute's step plus a rank.", essential=True
)

TESTS = ("to hit", "damage", "avoid blow", "knockdown", "initiative step", "reforming", "command")
"""The purposes that a penalty to all tests applies to. Their modifiers are steps."""


def figures(who: Combatant) -> Figures:
    """Return the figures of a Battledawn character."""
    return who.sheet(Character).figures


def step_of(who: Combatant, attribute: str, talent: str = "") -> list[Modifier]:
    """Return an attribute's step and, if there is one, a talent's rank."""
    steps = [attributes.modifier(figures(who).step[attribute], STEP_NAMES[attribute])]
    if talent and (rank := getattr(who.sheet(Character).ranks, talent)):
        steps.append(attributes.modifier(rank, TALENTS[talent]))
    return steps


def defence_of(
    ctx: Context, who: Combatant, foe: Combatant = NOBODY, *, spell: bool = False
) -> list[Modifier]:
    """Return somebody's Physical or Spell Defence, as it now is."""
    name = SPELL_DEFENCE if spell else PHYSICAL_DEFENCE
    value = figures(who).spell_defence if spell else figures(who).physical_defence
    return ctx.modifiers(name, who, foe, given=[attributes.modifier(value, name)])


@attributes.on(hookspecs.figure)
def own_figure(ctx: Context, who: Combatant, name: str) -> int:
    """Give the unit rules the sheet's own figures."""
    own = figures(who)
    steps = {STEP_NAMES[key]: step for key, step in own.step.items()}
    return own.social_defence if name == SOCIAL_DEFENCE else steps[name]


@attributes.modifies("command")
def leadership(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """The talent that helps a command."""
    rank = who.sheet(Character).ranks.leadership
    return attributes.modifier(rank, message("leadership")) if rank else None
