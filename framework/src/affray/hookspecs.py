"""Every hook of the host: the plugin author's reference.

A rule answers a hook with `@rule.on(hooks.attack)`. It is asked only about combatants of the systems
that it applies to. Rules later in the encounter's `rules` are asked first, and one that returns None
leaves the question to the next. `@rule.on(hook, wrapper=True)` is pluggy's wrapper: it yields to get the
answer of the others, and returns its own.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from affray.engine.plugins.hooks import chained_answers, every_answer, first_answer, paced_answer

if TYPE_CHECKING:
    from affray.engine.combat.cross_system import Profile
    from affray.engine.contexts.base import Context
    from affray.engine.contexts.rolls import Occasion
    from affray.engine.model.agenda import Call
    from affray.engine.model.combatants import Combatant
    from affray.engine.model.tracks import Fate, Track
    from affray.engine.model.values import Attack, Blow, Body, Modifier, Order, Recovery


@first_answer("fight")
def initiative(ctx: Context) -> bool | None:
    """Order the round that is beginning, and return True.

    Give everybody a `take_turn()` at some tick of `Moment.TURN`, now or from a later step. Equal ticks are
    simultaneous. Only the latest plugin in `rules` that answers this hook is asked, and it orders
    combatants of every system.
    """


@first_answer("actor")
def attack(ctx: Context, attack: Attack) -> Sequence[Blow] | None:
    """Roll `ctx.actor`'s attack on `ctx.target`, and return the blows that land: none for a miss.

    Asked of the attacker's rules by the step `strike`.
    """


@every_answer("target")
def lands(ctx: Context, blow: Blow) -> None:
    """Hear of a blow as it reaches `ctx.target`: in the attacker's points, and before any armour."""


@first_answer("target")
def mitigate(ctx: Context, blow: Blow) -> Blow | None:
    """Return what is left of a blow once `ctx.target`'s armour has had its share.

    Asked of the defender's rules by the step `deal`. With no answer the blow goes through whole.
    """


@chained_answers("target")
def reduce(ctx: Context, blow: Blow) -> Blow | None:
    """Return what is left of a blow after one more thing than armour, or None to leave it as it is.

    Every rule of `ctx.target`'s is asked in turn, with what the one before has left: the latest plugin in
    `rules` first, and so the game's own last. It is asked after armour, of another game's blow once it is
    converted, and of a `hurt` that names a kind.
    """


@first_answer("target")
def damage(ctx: Context, blow: Blow) -> bool | None:
    """Make `ctx.target` suffer a blow, and return True. Set `FATE` if that fells them.

    Asked of the defender's rules by the step `suffer`. `ctx.actor` dealt the blow, and may be `NOBODY`.
    """


@first_answer("target")
def recovery(ctx: Context, recovery: Recovery) -> bool | None:
    """Heal `ctx.target`, or let time pass for them, and return True. Asked by the step `recover`."""


@paced_answer
def movement(ctx: Context, who: Combatant, gait: str) -> float | None:
    """Return the metres that somebody covers in a round.

    Every system knows the gaits "walk" (an ordinary move) and "run", and may have more of its own. Answer in
    your game's own metres: beside other games, the host scales them so that all their soldiers keep pace.
    """


@first_answer("who")
def body(ctx: Context, who: Combatant) -> Body | None:
    """Return the room that somebody takes, and how many can get at them. With no answer it is a man's."""


@first_answer("actor")
def turn(ctx: Context) -> bool | None:
    """Take over `ctx.actor`'s turn, or take it away, and return True.

    Asked by the step `take_turn`. With no answer, the turn is one order carried out.
    """


@every_answer("actor")
def reordered(ctx: Context) -> None:
    """Hear that a person has just given `ctx.actor` a new order, in place of any that was declared."""


@every_answer("actor")
def sheet_changed(ctx: Context) -> None:
    """Hear that the game master has just set a key of `ctx.actor`'s sheet."""


@first_answer("actor")
def tactic(ctx: Context) -> Order | None:
    """Choose what `ctx.actor` does when no person has said. With no answer, they do nothing."""


@first_answer("actor")
def refusal(ctx: Context, order: Order) -> str | None:
    """Say why `ctx.actor` cannot carry out an order, as in "a grapple needs both hands free".

    Asked when a person gives the order and again when its moment comes. It changes nothing and rolls nothing.
    """


@first_answer("who")
def save(ctx: Context, who: Combatant, against: str) -> bool | None:
    """Roll and tell somebody's saving throw, for a line such as "hurt orcs 6d6 save breath". `against` may be empty.

    The track `SAVING_AGAINST` has the kinds of the damage, and a blow that a save has halved gets the tag "saved".
    With no answer, the game master is asked whether it succeeds.
    """


@first_answer("who")
def resists(ctx: Context, who: Combatant, effect: Track[int] | Fate, rounds: int | None) -> bool | None:
    """Return True to keep a condition, or a fate that no blow has dealt, from somebody.

    Asked by `inflict` and `fell`, so that a spell meant for one body does not take a whole company.
    `rounds` is how long a condition is to last, or None if it has no set end.
    """


@first_answer("target")
def reach_bodies(ctx: Context, call: Call, number: int | None) -> bool | None:
    """Queue a step for so many of `ctx.target`'s bodies, or for all, and return True. Asked by `on_each_body`."""


@first_answer("actor")
def act_together(ctx: Context, call: Call) -> bool | None:
    """Queue a step for all of `ctx.actor`'s bodies to take, and return True. Asked by `by_each_body`."""


@first_answer("actor")
def losses(
    ctx: Context, attacks: Sequence[tuple[Attack, Mapping[int, float]]]
) -> tuple[float, Mapping[int, float]] | None:
    """Work out what a body of troops does to another: the mean damage, and the chance of each number of losses.

    Asked for exact odds, where following every die would take too long. Each of the actor's attacks comes with
    the chance of each amount that one roll of it deals. It changes nothing and rolls nothing.
    """


@first_answer("who")
def profile(ctx: Context, who: Combatant) -> Profile | None:
    """Describe one of the system's combatants, as it now is, to the rules of other games.

    They read it with `profile_of`, in place of a sheet that they do not understand.
    """


@first_answer("who")
def summary(ctx: Context, who: Combatant) -> str | None:
    """Return the figures beside somebody's name in `status`, where they depend on which rules are active.

    It takes the place of `Sheet.summary`. It is asked when a sheet is read, with every track at its default.
    """


@every_answer("who")
def uses_left(ctx: Context, who: Combatant) -> Sequence[tuple[str, int, int]] | None:
    """Return what somebody can use only so often, such as spells: each name, how many are left, and out of how many.

    It is for the sheet on the game master's page. What `Sheet.supplies` counts is shown already.
    """


@first_answer("who")
def morale(ctx: Context, who: Combatant, lost: float) -> bool | None:
    """Test by the system's own rules whether somebody keeps heart, with a share of their company lost.

    Asked by modules that deal in bodies of troops. A system with no such test leaves it to them.
    """


@every_answer("who")
def modifiers(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | Sequence[Modifier] | None:
    """Return what a rule adds to one of `who`'s rolls or figures.

    Asked by `ctx.modifiers`. Answer it with `@rule.modifies("to hit")`, to be asked for that purpose alone.
    """


@every_answer("who")
def adjust(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    """Edit the gathered modifiers in place: cancel some, keep the best, or tag them to count elsewhere."""
