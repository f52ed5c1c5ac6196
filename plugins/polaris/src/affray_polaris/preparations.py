"""Preparations: the small things done before an action, and paid for in initiative."""

from affray import Combatant, Context, Modifier, Occasion, Order, approach, message, within
from affray_polaris.gear import Weapon
from affray_polaris.labels import labels
from affray_polaris.movement import SHORT_MOVE, best_pace
from affray_polaris.sheet import BARE_HANDS
from affray_polaris.state import PRONE
from affray_polaris.system import Options, plugin
from affray_polaris.weapons import DRAWN, DROPPED, Use, drawn

# fmt: off
COSTS = {
    "drawing": -5, "quick draw": -3, "picking up": -3, "changing fire mode": -3,
    "step": -3, "grapple": -3, "grab": -3, "shout": -3,
    "crouch": -3, "straighten": -3, "dive": -5, "stand": -10,
}
# fmt: on
REASONS = labels(COSTS)

WORDS: dict[str, list[str] | dict[str, str] | type[int]] = {
    "posture": {word: word for word in ("crouch", "straighten", "dive", "stand")} | {"stand up": "stand"},
    "step": ["step"],
    "grab": ["grab"],
    "shout": ["shout"],
    "draw": ["quick draw"],
    "peek": ["from cover"],
    "haste": {"rush": "rushed", "rushed": "rushed", "rushing": "rushed"},
    "delay": int,
}
"""What an order may add about its preparations and its timing."""

preparations = plugin.rule(
    "preparations", "Drawing, stepping, standing up and slow weapons cost initiative.", ordering=True
)

CROUCHING = plugin.condition("crouching")
FIRE_MODE = plugin.track("fire_mode", "")
"""What the gun in hand is set to, if not its first mode."""

DRAWS = plugin.wording(
    "draws", "{actor} takes up the {weapon}.", several="{actor} each take up the {weapon}."
)
POSTURES = {
    "crouch": plugin.wording("crouches", "{actor} crouches.", several="{actor} crouch."),
    "straighten": plugin.wording("straightens", "{actor} straightens up.", several="{actor} straighten up."),
    "dive": plugin.wording("dives", "{actor} dives to the ground.", several="{actor} dive to the ground."),
    "stand": plugin.wording("stands", "{actor} stands up.", several="{actor} stand up."),
}
STEPS = plugin.wording("steps", "{actor} steps towards {target}.", several="{actor} step towards {target}.")


def fire_mode(use: Use) -> str:
    """Return the mode that a gun must be set to for an order."""
    fire = "long burst" if use.order.action == "suppress" else use.order.get("fire", use.weapon.modes[0])
    return "single" if fire == "rapid" else str(fire)


def _new_posture(ctx: Context, order: Order) -> str | None:
    """Return the posture that an order asks for, unless the actor is in it already."""
    if not (posture := order.get("posture")):
        return None
    condition = PRONE if posture in ("dive", "stand") else CROUCHING
    return None if ctx.has(ctx.actor, condition) == (posture in ("dive", "crouch")) else str(posture)


def _taking_up(ctx: Context, weapon: Weapon) -> str | None:
    if weapon.name == BARE_HANDS:
        return None
    if drawn(ctx, ctx.actor) is not weapon:
        return "drawing"
    return message("picking up") if ctx.has(ctx.actor, DROPPED) else None


def _steps(ctx: Context, order: Order) -> bool:
    if not (order.get("step") and order.target):
        return False
    return not within(ctx, ctx.actor, order.target) and bool(best_pace(ctx, ctx.actor, "slow"))


@preparations.modifies("initiative")
def time_taken(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    use = occasion.about if isinstance(occasion.about, Use) else None
    order = use.order if use else occasion.about
    if not isinstance(order, Order):
        return []
    done = [_new_posture(ctx, order), order.get("grab"), order.get("shout"), order.get("grapple")]
    # The short move of a defensive stance is free.
    done.append("step" if order.action != "defend" and _steps(ctx, order) else None)
    found = []
    if use:
        weapon, taking = use.weapon, _taking_up(ctx, use.weapon)
        done.append(order.get("draw", taking) if taking == "drawing" else taking)
        set_to = len(weapon.modes) > 1 and (
            (taking != "drawing" and ctx.get(who, FIRE_MODE)) or weapon.modes[0]
        )
        if set_to and set_to != fire_mode(use):
            done.append("changing fire mode")
        if weapon.initiative:
            found.append(
                preparations.modifier(weapon.initiative, message("slow {weapon}", weapon=weapon.label))
            )
    if order.get("peek"):
        found.append(
            preparations.modifier(ctx.options(Options).cover_initiative, message("firing from cover"))
        )
    return found + [preparations.modifier(COSTS[what], message(what)) for what in done if what]


def prepare(ctx: Context, order: Order, weapon: Weapon | None = None) -> None:
    """Have the actor do the preparations of an order."""
    me = ctx.actor
    if posture := _new_posture(ctx, order):
        ctx.set(me, PRONE, int(posture == "dive"))
        ctx.set(me, CROUCHING, int(posture == "crouch"))
        ctx.say(POSTURES[posture])
    if _steps(ctx, order):
        approach(ctx, me, order.target, SHORT_MOVE)
        ctx.say(STEPS)
    if weapon and _taking_up(ctx, weapon):
        ctx.set(me, DRAWN, weapon.name)
        ctx.set(me, DROPPED, 0)
        ctx.set(me, FIRE_MODE, "")
        ctx.say(DRAWS, weapon=weapon.label)
    if weapon and len(weapon.modes) > 1:
        ctx.set(me, FIRE_MODE, fire_mode(Use(weapon, order)))
