"""How a fight opens, and how each round begins."""

from collections.abc import Callable, Sequence

from affray import hookspecs
from affray.engine.combat.carrying import ask_about_time, carried_in, hush
from affray.engine.combat.turns import take_turn
from affray.engine.contexts.base import Context
from affray.engine.model.agenda import Entry, Moment, time_of
from affray.engine.model.codec import Codec
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.state import State
from affray.engine.model.tracks import (
    ALOFT,
    FATE,
    FLANKING,
    HIDDEN,
    ONE_OF_MANY,
    PLAYED,
    POSITION,
    REAL_DICE,
    REAR,
    RESERVE_NAME,
    RESERVE_OF,
    SYSTEM,
    Fate,
)
from affray.engine.plugins.host import HOST
from affray.engine.space.frontage import step_up


def open_fight(state: State) -> None:
    """Place everybody, and queue the rules' opening steps: each combatant's, and then the whole fight's."""
    scene = state.scene
    for who in scene.combatants:
        place(state, who, scene.opening_position(who.side))
    state.stack += reversed(joining(state, scene.combatants))
    for scheduled, _ in scene.rulebook.opening:
        if not scheduled.each:
            state.schedule(
                Entry(scheduled.step(), NOBODY, NOBODY, time_of(0, Moment.OPENING, scheduled.tick))
            )


def place(state: State, who: Combatant, position: int) -> None:
    """Set the host's own tracks for somebody who joins: at a position, unless their table gives another."""
    entrant = state.scene.origins[who].entrant
    caller, called = state.scene.callers.get(who, (NOBODY, ""))
    for track, value in (
        (POSITION, position if entrant.position is None else round(entrant.position * 100)),
        (FATE, Fate.REMOVED if caller else Fate.STANDING),
        (RESERVE_OF, caller),
        (RESERVE_NAME, called),
        (ALOFT, int(entrant.aloft)),
        (SYSTEM, state.scene.rulebook.systems.index(who.system)),
        (REAR, entrant.rank == "rear"),
        (HIDDEN, entrant.hidden),
        (
            ONE_OF_MANY,
            entrant.count > 1 and entrant.orders != "person" and who.side not in state.scene.players,
        ),
        (PLAYED, entrant.orders == "person"),
        (REAL_DICE, entrant.rolls == "real"),
    ):
        if value != track.default:
            state.write(who, track, value)


def _note_flankers(state: State, combatants: Sequence[Combatant]) -> None:
    """Mark those who begin beyond all their foes, seen from their own side's end of the field."""
    for side in {who.side for who in combatants}:
        foes = [who for other in state.scene.opponents[side] for who in state.standing[other]]
        furthest = min((state.read(who, POSITION) * side.home for who in foes), default=None)
        for who in combatants if furthest is not None else ():
            placed = who.side is side and state.scene.origins[who].entrant.position is not None
            if placed and state.read(who, POSITION) * side.home < furthest:
                state.write(who, FLANKING, True)


def joining(state: State, combatants: Sequence[Combatant]) -> list[Entry]:
    """Return the steps that rules run for combatants as they join, once all of them are placed."""
    scene, origins = state.scene, state.scene.origins
    _note_flankers(state, combatants)

    def steps(some: Sequence[Combatant]) -> list[Entry]:
        each = [(scheduled, systems) for scheduled, systems in scene.rulebook.opening if scheduled.each]
        return [
            Entry(due.step(), who, NOBODY) for due, systems in each for who in some if who.system in systems
        ]

    veterans = {who: carried for who in combatants if (carried := origins[who].entrant.carried)}
    returning = [
        entry for who in veterans for entry in carried_in(Codec(scene), who, veterans[who], steps([who]))
    ]
    reserves = steps([who for who in combatants if who in scene.callers])
    unheard = [Entry(hush(True), NOBODY, NOBODY), *reserves, Entry(hush(False), NOBODY, NOBODY)]
    others = steps([who for who in combatants if who not in veterans and who not in scene.callers])
    question = [Entry(ask_about_time(), NOBODY, NOBODY)] if veterans else []
    return returning + others + (unheard if reserves else []) + question


def _anybody(
    allies: list[Combatant], foes: list[Combatant], test: Callable[[Combatant], bool], systems: frozenset[str]
) -> bool:
    return any(who.system in systems and test(who) for who in (*allies, *foes))


@HOST.step()
def begin_round(ctx: Context) -> None:
    """Put the rules' appointments on the agenda, and have the round ordered."""
    book = ctx.rulebook
    if ctx.scene.encounter.narrow:
        for rear in (False, True):
            ctx.everyone().where(REAR, rear).each(step_up(False))
    for (step, moment, tick, each, when), systems in book.every_round:
        if when and not ctx.survey(_anybody, when, systems, of=NOBODY):
            continue
        if not each:
            ctx.later(step(), moment, tick=tick)
            continue
        everyone = ctx.everyone().and_fallen() if step.always else ctx.everyone()
        whole = len(systems) == len(book.systems)
        for crowd in [everyone] if whole else map(everyone.of_system, sorted(systems)):
            crowd.each(step(), moment, tick=tick)
    if hookspecs.initiative(ctx) is None:
        ctx.everyone().by_lot().each(take_turn(), Moment.TURN)
