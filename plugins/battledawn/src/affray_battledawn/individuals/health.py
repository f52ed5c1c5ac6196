"""Armour, damage, wounds and knockdown."""

from affray import (
    FATE,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Occasion,
    Order,
    hooks,
    lift,
    message,
    suffer,
)
from affray_battledawn.game import plugin
from affray_battledawn.individuals.basics import TESTS, figures, step_of
from affray_battledawn.steps import LOWEST_DIFFICULTY, check_step
from affray_battledawn.units import hookspecs
from affray_battledawn.units.files import floor
from affray_battledawn.units.unit import is_unit

armour = plugin.rule(
    "armour", "Armour comes off damage, unless the attack was Excellent; heavy armour slows initiative."
)
damage = plugin.rule(
    "damage",
    "Damage and strain fell at the unconsciousness rating, and kill at the death rating.",
    topic="being hurt",
    essential=True,
)
wounds = plugin.rule(
    "wounds", "A hit at the wound threshold wounds; each wound after the first costs a step."
)
knockdown = plugin.rule(
    "knockdown", "A wound calls for a Strength test; knocked down, one has -3 steps and -3 to defences."
)

FULL_HEALTH = plugin.track("unconsciousness_rating", 0, lasting=True)
HEALTH = plugin.track("vitality", 0, shown=True, out_of=FULL_HEALTH, health=True, lasting=True)
"""The unconsciousness rating, less damage and strain."""
NO_LIMIT = plugin.track("no_limit", 0)
WOUNDS = plugin.track("wounds", 0, shown=True, out_of=NO_LIMIT, lasting=True)
"""Out of a track that is never set, so that only the wounded show it."""
KNOCKED_DOWN = plugin.condition("knocked down")
STUNNED = plugin.track("stunned", False, lasting=True)
"""Has taken stun damage since the last recovery."""

GLANCES = plugin.wording("glances", "{target} is unhurt.", several="{target} are unhurt.")
HURT = plugin.wording(
    "hurt",
    "{target} takes {amount} damage.",
    several="{target} take {amount} damage each.",
    aside="vitality {left}",
)
STRAINS = plugin.wording("strains", "{target} takes {amount} strain.", aside="vitality {left}")
WOUNDED = plugin.wording(
    "wounded", "{target} is wounded.", several="{target} are wounded.", aside="wound {wounds}"
)
FALLS = plugin.wording("falls", "{target} falls unconscious.", several="{target} fall unconscious.")
DIES = plugin.wording("dies", "{target} dies.", several="{target} die.")
KNOCKED = plugin.wording("knocked_down", "{target} is knocked down.", several="{target} are knocked down.")
STAYS_UP = plugin.wording("stays_up", "{target} stays upright.", several="{target} stay upright.")
STANDS = plugin.wording("stands", "{actor} stands up.", several="{actor} stand up.")


@damage.at(Moment.OPENING, each=True)
def start_unhurt(ctx: Context) -> None:
    """A unit has members instead."""
    if not is_unit(ctx, ctx.actor):
        for track in (HEALTH, FULL_HEALTH):
            ctx.set(ctx.actor, track, figures(ctx.actor).unconscious)


@armour.on(hooks.mitigate)
def absorb(ctx: Context, blow: Blow) -> Blow:
    """Physical armour meets weapons, and mystic armour spells."""
    if "armour-defeating" in blow.tags:
        return blow
    worn = figures(ctx.target)
    return blow._replace(
        amount=max(blow.amount - (worn.mystic_armour if "spell" in blow.tags else worn.armour), 0)
    )


@armour.modifies("initiative step")
def encumbrance(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Armour and shield both slow."""
    penalty = figures(who).initiative_penalty
    return armour.modifier(-penalty, message("armour")) if penalty else None


def strain(ctx: Context, who: Combatant, points: int = 1) -> None:
    """Make somebody pay for an effort."""
    ctx.then(suffer(Blow(points, frozenset(["strain"]))), actor=who, target=who)


@damage.on(hooks.damage)
def take_damage(ctx: Context, blow: Blow) -> bool:
    """Count the damage, and see whether it wounds, fells or kills."""
    who, own = ctx.target, figures(ctx.target)
    if ctx.get(who, FATE) is Fate.DEAD:
        return True
    if "knockdown" in blow.tags:
        ctx.then(keep_footing(blow.amount))
        return True
    if blow.amount < 1:
        ctx.say(GLANCES)
        return True

    last_breath = own.unconscious - own.death + 1
    ctx.add(who, HEALTH, -blow.amount)
    if "stun" in blow.tags:
        ctx.set(who, STUNNED, True)
        if not ctx.has(who, HEALTH, min(last_breath, 0)):
            ctx.set(who, HEALTH, min(last_breath, 0))
    ctx.say(STRAINS if "strain" in blow.tags else HURT, amount=blow.amount, left=HEALTH.of(who))

    wounding = ctx.uses(wounds) and blow.amount >= own.wound_threshold and "strain" not in blow.tags
    if wounding:
        ctx.add(who, WOUNDS, 1)
        ctx.say(WOUNDED, wounds=WOUNDS.of(who))
    if ctx.has(who, HEALTH):
        if wounding:
            ctx.then(keep_footing(blow.amount - own.wound_threshold + 3))
    elif "stun" not in blow.tags and not ctx.has(who, HEALTH, last_breath):
        ctx.set(who, FATE, Fate.DEAD)
        ctx.say(DIES)
    elif ctx.standing(who):
        ctx.set(who, FATE, Fate.DOWN)
        ctx.say(FALLS)
    return True


@wounds.modifies(*TESTS)
def pain(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """The first wound is free."""
    return wounds.modifier(1 - ctx.get(who, WOUNDS), message("wounds")) if ctx.has(who, WOUNDS, 2) else None


@plugin.step()
def keep_footing(ctx: Context, difficulty: int) -> None:
    """The target makes a Strength test, or is knocked down."""
    who = ctx.target
    if not ctx.uses(knockdown) or ctx.has(who, KNOCKED_DOWN):
        return
    steps = ctx.modifiers("knockdown", who, ctx.actor, given=step_of(who, "str"))
    force = [knockdown.modifier(difficulty, message("the force of the blow"))]
    if difficulty < LOWEST_DIFFICULTY or check_step(ctx, who, message("knockdown"), steps, force):
        ctx.say(STAYS_UP)
    else:
        knock_down(ctx, who)


def knock_down(ctx: Context, who: Combatant) -> None:
    """Put somebody on the ground: of a unit, only the members who were struck."""
    if not ctx.uses(knockdown) or ctx.has(who, KNOCKED_DOWN):
        return
    if is_unit(ctx, who):
        floor(ctx, who)
    else:
        ctx.set(who, KNOCKED_DOWN, 1)
    ctx.say(KNOCKED, target=who)


@knockdown.on(hookspecs.member_hurt)
def stagger_a_file(ctx: Context, amount: int) -> None:
    """Members make the test as an individual does."""
    if ctx.uses(wounds) and (beyond := amount - figures(ctx.target).wound_threshold) >= 0:
        ctx.then(keep_footing(beyond + 3))


@knockdown.modifies(*TESTS, "Physical Defence", "Spell Defence")
def on_the_ground(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """The same 3 comes off steps and off defences."""
    return knockdown.modifier(-3, message("knocked down")) if ctx.has(who, KNOCKED_DOWN) else None


@knockdown.action("stand", aim="nobody", aliases=["stand up", "get up"], once=True)
def stand(ctx: Context, order: Order) -> None:
    """Get up after a knockdown. It takes the action."""
    lift(ctx, ctx.actor, KNOCKED_DOWN)
    ctx.say(STANDS)


@stand.refuses
def already_up(ctx: Context, order: Order) -> str | None:
    """Only the knocked down stand up."""
    return None if ctx.has(ctx.actor, KNOCKED_DOWN) else message("that is for one who has been knocked down")
