"""A combatant's turn: where its order comes from, and how it is carried out."""

from affray import hookspecs
from affray.engine.combat.blows import foreign
from affray.engine.combat.conditions import disabled
from affray.engine.combat.reminders import AS_IT_ACTS, remind
from affray.engine.contexts.base import Context
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import ACTED, DECLARED, DECLARED_TARGET, FATE, ORDER, SHOWN_ORDER, Fate, Track
from affray.engine.model.values import Order
from affray.engine.plugins.actions import VERB
from affray.engine.plugins.host import HOST
from affray.engine.space.frontage import LET_THROUGH
from affray.engine.space.targeting import choose_foe, tactics_order
from affray.errors import PluginError
from affray.messages import constant, joined, message
from affray.spelling import suggest

LAPSES = HOST.wording("order_lapses", "{actor}'s order to {action} lapses: {reason}.", vague="")
DISABLED = HOST.wording(
    "disabled",
    "{actor} is {condition}, and does nothing.",
    several="{actor} are {condition}, and do nothing.",
)
IS_NOW = HOST.wording("is_now", "{who} is now {condition}.", several="{who} are now {condition}.")

ORDER_NOW: Track[Order | None] = HOST.track("order_now", None)
"""The order that somebody is carrying out of turn, as it was typed."""

ANYWAY = message("anyway")
"""The option of an order for which the game master has overruled the rules' refusals."""

TACTIC = constant(HOST.domain, "tactic", VERB)
"""The action of an order by which a player leaves their turns to the tactic."""

PASS = Order(constant(HOST.domain, "pass", VERB))
"""The order to do nothing, which everybody can be given."""


@HOST.step(label="{actor}")
def take_turn(ctx: Context) -> None:
    """The actor has their turn."""
    me = ctx.actor
    if condition := disabled(ctx, me):
        ctx.say(DISABLED, condition=condition.name)
    else:
        remind(ctx, me, AS_IT_ACTS)
        if hookspecs.turn(ctx) is None:
            carry_out(ctx, order_for(ctx))
    ctx.set(me, ACTED, True)


@HOST.step()
def declare(ctx: Context) -> None:
    """The actor commits to this round's order, which `declared` then gives."""
    order = order_for(ctx)
    # Apart, so that the simulator shares one path among all targets of a kind.
    ctx.set(ctx.actor, DECLARED, order._replace(target=NOBODY))
    ctx.set(ctx.actor, DECLARED_TARGET, order.target)


def declared(ctx: Context, who: Combatant) -> Order | None:
    """Return the order that somebody has declared this round, if any."""
    order = ctx.get(who, DECLARED)
    return order and order._replace(target=ctx.get(who, DECLARED_TARGET))


def order_for(ctx: Context, prompt: str = "") -> Order:
    """Return what the actor does now: as declared, else as ordered, else as their player or tactic says.

    `prompt` is shown to a person who has to be asked.
    """
    me = ctx.actor
    if (order := declared(ctx, me)) and refused(ctx, order) is None:
        return order
    if order := ctx.get(me, ORDER):
        if order.action == TACTIC:
            return tactics_order(ctx) or PASS
        aimed = aim(ctx, order)
        if (reason := refused(ctx, aimed)) is None:
            return aimed
        ctx.set(me, ORDER, None)
        if ctx.foes():
            action = action_label(ctx, me, order)
            ctx.say(LAPSES._replace(secret=bool(ctx.get(me, SHOWN_ORDER))), action=action, reason=reason)
            if ctx.played(me):
                # The step is taken back until the answer comes, and with it what it has just told.
                lapse = message("The order to {action} has lapsed: {reason}.", action=action, reason=reason)
                prompt = joined(filter(None, [lapse, prompt]), " ")
    if ctx.played(me) and ctx.foes():
        raise StopToAsk(Question("order", me, prompt))
    return tactics_order(ctx) or PASS


def action_label(ctx: Context, who: Combatant, order: Order) -> str:
    """Return the name of an order's action, as a message."""
    action = ctx.rulebook.actions[who.system].get(order.action)
    return action.name if action else constant(HOST.domain, order.action, VERB)


def aim(ctx: Context, order: Order) -> Order:
    """Give an order that is aimed at a foe, and names none, the tactic's choice."""
    action = ctx.rulebook.actions[ctx.actor.system].get(order.action)
    if action and action.aim == "foe" and not order.target:
        return order._replace(target=choose_foe(ctx))
    return order


def given_order(ctx: Context) -> Order | None:
    """Return the actor's order as a person gave it, with no target unless they named one.

    It is the one being carried out with `now`, or else the standing order.
    """
    return ctx.get(ctx.actor, ORDER_NOW) or ctx.get(ctx.actor, ORDER)


def refused(ctx: Context, order: Order) -> str | None:
    """Say why the actor cannot carry out an order, or return None if they can."""
    if order.action == PASS.action:
        return None
    action = ctx.rulebook.actions[ctx.actor.system].get(order.action)
    if action is None:
        return message('no active rule offers "{action}"', action=order.action)
    if action.aim == "foe":
        if not order.target:
            return message("there is no foe left")
        fate = ctx.get(order.target, FATE)
        if fate is not Fate.STANDING:
            return _OUT[fate]
    if not action.any_game:
        for target in (order.target, *order.others):
            if foreign(ctx.actor, target):
                return message("it has no meaning for a combatant of {system}", system=target.system)
    if order.get(ANYWAY):
        return None
    for refusal in action.refusals:
        if (reason := refusal(ctx, order)) is not None:
            return reason
    return hookspecs.refusal(ctx, order)


_OUT = {
    Fate.DOWN: message("the target is down"),
    Fate.DEAD: message("the target is dead"),
    Fate.FLED: message("the target has fled"),
    Fate.SURRENDERED: message("the target has surrendered"),
    Fate.REMOVED: message("the target has left the fight"),
}


def carry_out(ctx: Context, order: Order) -> None:
    """Have the actor carry out an order, right after this step. One given just once then lapses."""
    if order.action == PASS.action:
        return
    me = ctx.actor
    actions = ctx.rulebook.actions[me.system]
    if order.action not in actions:
        raise PluginError(
            message(
                'A rule of {system} orders "{action}", which none offers.',
                system=me.system,
                action=order.action,
            )
            + suggest(order.action, actions)
        )
    if actions[order.action].once:
        given = ctx.get(me, ORDER)
        if given and (given.action, given.options) == (order.action, order.options):
            ctx.set(me, ORDER, None)
    ctx.then(perform(Order(order.action, NOBODY, order.options, order.others)), target=order.target)


@HOST.step()
def perform(ctx: Context, order: Order) -> None:
    """The actor's action is done to the step's target."""
    action = ctx.rulebook.actions[ctx.actor.system][order.action]
    if order.get(ANYWAY):
        ctx.set(ctx.actor, LET_THROUGH, ctx.target)
    action.perform(ctx, Order(order.action, ctx.target, order.options, order.others))
