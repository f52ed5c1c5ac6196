"""The combat options: words that may be added to an attack."""

from affray import (
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    declared,
    disabled,
    foreign,
    message,
    within,
)
from affray_battledawn.game import plugin
from affray_battledawn.individuals.basics import TESTS, attributes
from affray_battledawn.individuals.health import knockdown, strain
from affray_battledawn.individuals.movement import cannot_move, fall_back, move_of
from affray_battledawn.individuals.situations import blindside
from affray_battledawn.sheet import Character
from affray_battledawn.units.heroes import unit_of
from affray_battledawn.units.unit import is_unit

aggressive_attack = plugin.rule(
    "aggressive_attack", "For 1 strain, +3 steps to a close attack and its damage; foes get +3 that round."
)
attack_to_knock_down = plugin.rule(
    "attack_to_knock_down", "In place of harm, damage less armour is the difficulty of a knockdown test."
)
attack_to_stun = plugin.rule(
    "attack_to_stun", "The blow cannot kill, and Willpower adds to the next recovery."
)
called_shot = plugin.rule("called_shot", "-3 steps to hit a chosen spot.")
defensive_stance = plugin.rule("defensive_stance", "+3 Physical Defence, and -3 steps on everything.")
giving_ground = plugin.rule(
    "giving_ground", "For 1 strain, +1 Physical Defence for each yard given, up to the Melee rank."
)
split_movement = plugin.rule("split_movement", "Move, attack and move again, at -2 Physical Defence.")

AGGRESSIVE = plugin.condition("aggressive", each_round=True)
DEFENSIVE = plugin.condition("defensive", each_round=True)
SPLITTING = plugin.condition("splitting movement", each_round=True)
GROUND_GIVEN = plugin.track("ground_given", 0, each_round=True)

DEFENDS = plugin.wording(
    "defends", "{actor} keeps a defensive stance.", several="{actor} keep a defensive stance."
)

YARD = 0.9144

WORDS = {
    "stance": ["aggressive", "defensive"],
    "intent": {"knockdown": "knockdown", "knock down": "knockdown", "stun": "stun"},
    "shot": {"called": "called", "called shot": "called"},
    "side": ["blindside"],
    "movement": ["split"],
}
RULES = {
    "aggressive": aggressive_attack,
    "defensive": defensive_stance,
    "knockdown": attack_to_knock_down,
    "stun": attack_to_stun,
    "called": called_shot,
    "blindside": blindside,
    "split": split_movement,
}


def chosen(order: Order) -> frozenset[str]:
    """Return the options that an order takes."""
    return frozenset(word for option, word in order.options if option in WORDS)


def objection(ctx: Context, order: Order, *, close: bool) -> str | None:
    """Say why an attack cannot take its options."""
    words = chosen(order)
    for word in sorted(words):
        if not ctx.uses(RULES[word]) or (word == "knockdown" and not ctx.uses(knockdown)):
            return message('no active rule offers "{word}"', word=message(word))
    if "aggressive" in words and not close:
        return message("an aggressive attack is for close combat")
    if order.get("intent") and foreign(ctx.actor, order.target):
        return message(
            "stunning or knocking down has no meaning for a combatant of {system}", system=order.target.system
        )
    if order.get("intent") and is_unit(ctx, order.target):
        return message("only an Earthdawn individual can be stunned or knocked down")
    if order.get("intent") and is_unit(ctx, ctx.actor) and unit_of(ctx, order.target):
        return message(
            "a unit's attack on a leader falls on the ranks, which cannot be stunned or knocked down"
        )
    return None if order.get("ground") is None else too_much_ground(ctx, order)


def too_much_ground(ctx: Context, order: Order) -> str | None:
    """Say why the actor cannot give so many yards."""
    rank = ctx.actor.sheet(Character).ranks.melee
    if not ctx.uses(giving_ground):
        return message('no active rule offers "ground"')
    if not rank:
        return message("giving ground needs a rank in melee")
    if reason := cannot_move(ctx, order):
        return reason
    return (
        None
        if 1 <= order.get("ground", rank) <= rank
        else message("give from 1 to {rank} yards, the Melee rank", rank=rank)
    )


def yards_in(ctx: Context, order: Order) -> int:
    """Return the ground that an order gives."""
    all_the_way = ctx.actor.sheet(Character).ranks.melee if order.action == give_ground.name else 0
    yards: int = order.get("ground", all_the_way)
    return yards


def _is_defensive(order: Order | None) -> bool:
    return order is not None and (order.action == defend.name or "defensive" in chosen(order))


def adopt(ctx: Context, order: Order) -> None:
    """Take on, for the rest of the round, what an order's options do to the actor's defence."""
    me, words = ctx.actor, chosen(order)
    if "aggressive" in words:
        ctx.set(me, AGGRESSIVE, 1)
    if _is_defensive(order):
        ctx.set(me, DEFENSIVE, 1)
    if "split" in words:
        ctx.set(me, SPLITTING, 1)
    # One who has yet to reach the foe is not backing away.
    if (yards := yards_in(ctx, order)) and (not order.target or within(ctx, me, order.target)):
        ctx.set(me, GROUND_GIVEN, yards)


@attributes.at(Moment.PRIORITY, each=True)
def adopt_as_declared(ctx: Context) -> None:
    """An option that is declared holds from the start of the round."""
    if (order := declared(ctx, ctx.actor)) and not disabled(ctx, ctx.actor):
        adopt(ctx, order)


@aggressive_attack.modifies("to hit", "damage")
def aggression(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    """It helps the attacker, and those who attack back."""
    steps = (
        [aggressive_attack.modifier(3, message("aggressive attack"))] if "aggressive" in occasion.tags else []
    )
    if occasion.purpose == "to hit" and ctx.has(occasion.other, AGGRESSIVE):
        steps.append(aggressive_attack.modifier(3, message("aggressive foe")))
    return steps


@aggressive_attack.modifies("Physical Defence")
def open_to_other_games(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Other games have no steps to add, so they meet a lower defence."""
    exposed = not occasion.other and ctx.has(who, AGGRESSIVE)
    return aggressive_attack.modifier(-3, message("aggressive attack")) if exposed else None


@called_shot.modifies("to hit")
def small_target(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """What the shot achieves is for the game master to say."""
    return called_shot.modifier(-3, message("called shot")) if "called" in occasion.tags else None


@defensive_stance.modifies(*TESTS, "Physical Defence")
def on_guard(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Defence is bought with everything else."""
    # Initiative is rolled after the stance is declared, but before it is adopted.
    coming = occasion.purpose == "initiative step" and _is_defensive(declared(ctx, who))
    if not (coming or ctx.has(who, DEFENSIVE)):
        return None
    if disabled(ctx, who):
        return None
    return defensive_stance.modifier(
        3 if occasion.purpose == "Physical Defence" else -3, message("defensive stance")
    )


@defensive_stance.action("defend", aim="nobody")
def defend(ctx: Context, order: Order) -> None:
    """Take a defensive stance, and make no attack."""
    adopt(ctx, order)
    ctx.say(DEFENDS)


@giving_ground.modifies("Physical Defence")
def backing_away(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """A point for each yard."""
    yards = ctx.get(who, GROUND_GIVEN)
    return (
        giving_ground.modifier(yards, message("giving ground")) if yards and not disabled(ctx, who) else None
    )


@giving_ground.action("give ground", aim="nobody", options={"ground": int})
def give_ground(ctx: Context, order: Order) -> None:
    """Back away so many yards, or as many as the Melee rank, and make no attack."""
    ctx.then(step_back(yards_in(ctx, order)))


give_ground.refuses(too_much_ground)


@plugin.step()
def step_back(ctx: Context, yards: int) -> None:
    """The actor gives the ground, and pays for it."""
    ctx.set(ctx.actor, GROUND_GIVEN, yards)
    fall_back(ctx, yards * YARD)
    strain(ctx, ctx.actor)


@split_movement.modifies("Physical Defence")
def on_the_move(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Haste leaves one open."""
    return split_movement.modifier(-2, message("split movement")) if ctx.has(who, SPLITTING) else None


@plugin.step()
def move_on(ctx: Context, metres: float) -> None:
    """The actor uses what is left of a split move to get clear."""
    if ctx.standing(ctx.actor) and ctx.foes():
        fall_back(ctx, min(metres, move_of(ctx)))
