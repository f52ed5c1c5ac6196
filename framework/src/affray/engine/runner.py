"""The loop that takes steps from the agenda and runs them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from affray.engine.combat.rounds import begin_round
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import ROUND, Entry, Moment, time_of
from affray.engine.model.combatants import NOBODY, Side
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate
from affray.engine.plugins.host import HOST
from affray.engine.plugins.rulebook import Rulebook
from affray.errors import AffrayError, PluginError, described
from affray.messages import message

Until = Literal["now", "round", "end"]
"""How far to play: what is already due, to the end of a round, or to the end of the fight."""

MAX_STEPS = 1_000_000
"""In one round. A rule that needs more is queueing itself for ever."""


def play(ctx: SilentContext, until: Until) -> None:
    """Run steps in order. One that stops to ask raises `StopToAsk`, and is the first to run next time."""
    state = ctx.state
    may_begin = until == "end" or (until == "round" and between_rounds(state))
    steps = 0
    with blaming(ctx.rulebook):
        while True:
            finish(ctx)
            steps += 1
            if steps > MAX_STEPS:
                raise endless(state.agenda)
            round_end = time_of(state.round, Moment.BETWEEN)
            limit = state.time if until == "now" else round_end
            if state.agenda and state.agenda[0].time <= limit and not (decided(state) and state.round):
                begin_tick(state)
            elif until == "now":
                return
            else:
                state.time = round_end
                if not may_begin or is_over(state):
                    return
                open_round(state)
                may_begin, steps = until == "end", 0


def finish(ctx: SilentContext, depth: int = 0) -> None:
    """Run what is on the stack above a depth."""
    state = ctx.state
    for _ in range(MAX_STEPS):
        if len(state.stack) <= depth:
            return
        entry = state.stack.pop()
        if entry.time >= 0 and not entry.kept:
            state.beat += 1
        ctx.run(entry)
    raise endless(state.stack[::-1])


def begin_tick(state: State) -> None:
    """Take all that is due at once. Who is standing now acts, even if felled before the tick is over."""
    agenda, time, due = state.agenda, state.agenda[0].time, 1
    while due < len(agenda) and agenda[due].time == time:
        due += 1
    fates = state.tracks[FATE]
    state.stack += [
        entry
        for entry in agenda[due - 1 :: -1]
        if entry.call.step.always or fates.get(entry.actor, Fate.STANDING) is Fate.STANDING
    ]
    del agenda[:due]
    state.time = max(state.time, time)


def open_round(state: State) -> None:
    """Start the next round."""
    state.time = (state.round + 1) * ROUND
    for track, values in state.tracks.items():
        if track.each_round:
            values.clear()
    state.stack.append(Entry(begin_round(), NOBODY, NOBODY, state.time))


def between_rounds(state: State) -> bool:
    """Tell whether the last round is over and the next not begun."""
    return state.time >= time_of(state.round, Moment.BETWEEN)


def decided(state: State) -> bool:
    """Tell whether at most one side is standing."""
    return len(state.sides_standing) < 2


def is_over(state: State) -> bool:
    """Tell whether the fight has ended: it is decided, or has reached its last round."""
    last = between_rounds(state) and state.round >= state.scene.encounter.max_rounds
    return not state.stack and (decided(state) or last)


def winner(state: State) -> Side | None:
    """Return the side that has won, if one has."""
    return state.sides_standing[0] if is_over(state) and len(state.sides_standing) == 1 else None


def endless(entries: list[Entry]) -> PluginError:
    """Make the error for a round that never ends."""
    keys = [entry.call.step.key for entry in entries[:5]]
    culprit = next((key for key in keys if key not in HOST.steps), keys[0] if keys else "?")
    return PluginError(
        message(
            "The round does not end: {culprit} is still queued after {most:,} steps.",
            culprit=culprit,
            most=MAX_STEPS,
        )
    )


@contextmanager
def blaming(rulebook: Rulebook) -> Iterator[None]:
    """Turn whatever a plugin raises into an error that names it."""
    try:
        yield
    except AffrayError:
        raise
    except Exception as error:
        culprit = rulebook.blame(error)
        if culprit is None and isinstance(error, MemoryError | OSError):
            raise
        fault = described(error)
        if culprit is None:
            fault = message("A rule of {plugins:, } failed: {fault}", plugins=rulebook.plugins, fault=fault)
        else:
            fault = message(
                "The plugin {name} failed: {fault} ({place})", name=culprit[0], fault=fault, place=culprit[1]
            )
        raise PluginError(fault) from error
