"""How a fight opens, and how each round begins."""

from collections.abc import Sequence

from affray import hookspecs
from affray.engine.agenda import Entry, Moment, time_of
from affray.engine.carrying import carried_in
from affray.engine.codec import Codec
from affray.engine.context import Context
from affray.engine.host import HOST
from affray.engine.roster import NOBODY, Combatant
from affray.engine.state import State
from affray.engine.tracks import HIDDEN, PLAYED, POSITION, REAL_DICE, REAR, SYSTEM
from affray.engine.turns import take_turn


def open_fight(state: State) -> None:
    """Place everybody, and queue the rules' opening steps: each combatant's, and then the whole fight's."""
    scene = state.scene
    for who in scene.combatants:
        place(state, who, scene.opening_position(who.side))
    state.stack += reversed(joining(state, scene.combatants))
    for appointment, _ in scene.rulebook.opening:
        if not appointment.each:
            state.schedule(
                Entry(appointment.step(), NOBODY, NOBODY, time_of(0, Moment.OPENING, appointment.tick))
            )


def place(state: State, who: Combatant, position: int) -> None:
    """Set the host's own tracks for somebody who joins."""
    entrant = state.scene.origins[who].entrant
    for track, value in (
        (POSITION, position),
        (SYSTEM, state.scene.rulebook.systems.index(who.system)),
        (REAR, entrant.rank == "rear"),
        (HIDDEN, entrant.hidden),
        (PLAYED, entrant.orders == "person"),
        (REAL_DICE, entrant.rolls == "real"),
    ):
        if value != track.default:
            state.write(who, track, value)


def joining(state: State, combatants: Sequence[Combatant]) -> list[Entry]:
    """Return the steps that rules run for combatants as they join."""
    scene, origins = state.scene, state.scene.origins

    def steps(some: Sequence[Combatant]) -> list[Entry]:
        each = [(appointment, systems) for appointment, systems in scene.rulebook.opening if appointment.each]
        return [
            Entry(due.step(), who, NOBODY) for due, systems in each for who in some if who.system in systems
        ]

    veterans = {who: carried for who in combatants if (carried := origins[who].entrant.carried)}
    returning = [
        entry for who in veterans for entry in carried_in(Codec(scene), who, veterans[who], steps([who]))
    ]
    return returning + steps([who for who in combatants if who not in veterans])


@HOST.step()
def begin_round(ctx: Context) -> None:
    """Put the rules' appointments on the agenda, and have the round ordered."""
    book = ctx.rulebook
    for (step, moment, tick, each), systems in book.every_round:
        if not each:
            ctx.later(step(), moment, tick=tick)
            continue
        everyone = ctx.everyone().and_fallen() if step.always else ctx.everyone()
        whole = len(systems) == len(book.systems)
        for crowd in [everyone] if whole else map(everyone.of_system, sorted(systems)):
            crowd.each(step(), moment, tick=tick)
    if hookspecs.initiative(ctx) is None:
        ctx.everyone().each(take_turn(), Moment.TURN)
