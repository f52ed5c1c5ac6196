"""The changes that a game master's line makes to the steps that are waiting. No rule makes any of them."""

from collections.abc import Collection, Iterator, Sequence

from affray.engine.combat.blows import recover
from affray.engine.contexts.narrating import NarratingContext
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import ROUND, Entry, Moment, time_of
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate
from affray.engine.model.values import Recovery
from affray.engine.runner import between_rounds, finish, play


def put_first(state: State, entries: Sequence[Entry], *, secret: bool) -> None:
    """Have some steps run before all that is waiting, each as an action of its own."""
    state.stack += [entry._replace(time=state.time, secret=secret) for entry in reversed(entries)]


def put_in_place_of(state: State, depth: int, *entries: Entry) -> None:
    """Drop the steps of the present tick that lie above a depth, and put others there."""
    state.stack[depth:] = entries


def give_answer(state: State, key: str, answer: str) -> None:
    """Give the step that has stopped the answer to its question."""
    state.stack[-1] = state.next_step._replace(kept=(*state.next_step.kept, (key, answer)))


def retarget(state: State, actor: Combatant, old: Combatant, new: Combatant) -> None:
    """Turn what somebody is doing in this tick from one target to another."""
    state.stack = [
        entry._replace(target=new) if entry[1:3] == (actor, old) else entry for entry in state.stack
    ]


def drop_later_steps(state: State, removed: Collection[Combatant]) -> None:
    """Take off the agenda what some were to do, and what was to be done to them."""
    state.agenda = [
        entry
        for entry in state.agenda
        if entry.actor not in removed and (entry.target not in removed or entry.call.step.always)
    ]


def drop_steps_of_the_fallen(state: State, asked: int | None) -> Iterator[int]:
    """Take their part of this tick from those who have fallen, and yield the depth of each step that goes.

    A blow already on its way still lands, unless it is the very step whose actor is being `asked` something.
    """
    top = state.depth - 1
    for depth in reversed(range(state.depth)):
        entry = state.stack[depth]
        fallen = state.read(entry.actor, FATE) is not Fate.STANDING and not entry.call.step.always
        not_begun = entry.time >= 0 or (depth == top and asked == entry.actor.id)
        if (fallen and not_begun) or state.read(entry.target, FATE) is Fate.REMOVED:
            del state.stack[depth]
            yield depth


def restart_round(state: State) -> None:
    """Go back to before this round began. Bleeding and the like stay on the agenda."""
    each_round = {scheduled.step for scheduled, _ in state.scene.rulebook.every_round}
    state.stack = []
    state.agenda = [
        entry
        for entry in state.agenda
        if entry.time // ROUND > state.round or (entry.call.step.always and entry.call.step not in each_round)
    ]
    begun = state.round > 0 and not between_rounds(state)
    state.time = time_of(state.round - begun, Moment.BETWEEN)


def try_on_a_copy(state: State, entry: Entry) -> None:
    """Run one step, and all that follows from it, on a copy of a fight. Whatever it raises is raised."""
    trial = state.copy(0)
    trial.stack, trial.agenda, trial.time = [entry], [], time_of(trial.round, Moment.BETWEEN)
    play(NarratingContext(trial), "now")


def pass_time(ctx: SilentContext, seconds: int, *, resting: bool, opening_waits: bool) -> None:
    """Let bleeding and spells run their course, and then everybody recover. The round's number stays.

    An opening that is still waiting for a die is set aside meanwhile.
    """
    state = ctx.state
    time, stack = state.time, state.stack if opening_waits else []
    opening = [entry for entry in state.agenda if stack and entry.time <= time_of(0, Moment.DECLARE, -1)]
    state.time, state.stack, state.agenda = (
        time_of(state.round, Moment.BETWEEN),
        [],
        state.agenda[len(opening) :],
    )
    _pass_rounds(ctx, seconds // ctx.rulebook.clock.seconds)
    if seconds >= 60:
        recovery = recover(Recovery(minutes=seconds // 60, resting=resting))
        living = [
            who for who in ctx.scene.combatants if state.read(who, FATE) not in (Fate.DEAD, Fate.REMOVED)
        ]
        put_first(state, [Entry(recovery, NOBODY, who) for who in living], secret=False)
        finish(ctx)
    if stack:
        state.time, state.stack, state.agenda = time, stack, opening + state.agenda


def _pass_rounds(ctx: SilentContext, rounds: int) -> None:
    """Bring the agenda forward, and run those of its steps that run always."""
    state = ctx.state
    while state.agenda:
        ahead = state.agenda[0].time // ROUND - state.round
        if not state.agenda[0].call.step.always:
            del state.agenda[0]
        elif ahead <= 0:
            state.stack.append(state.agenda.pop(0))
            finish(ctx)
        elif skipped := min(ahead, rounds):
            state.agenda = [entry._replace(time=entry.time - skipped * ROUND) for entry in state.agenda]
            rounds -= skipped
        else:
            return
