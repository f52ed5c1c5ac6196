"""The lines that let time pass."""

from collections.abc import Sequence

from affray.engine.combat.blows import recover
from affray.engine.contexts.questions import StopToAsk, lacking
from affray.engine.model.agenda import ROUND, Entry, Moment, time_of
from affray.engine.model.combatants import NOBODY
from affray.engine.model.tracks import FATE, Fate
from affray.engine.model.values import Recovery
from affray.engine.plugins.host import HOST
from affray.engine.runner import blaming, finish
from affray.errors import AffrayError
from affray.table.commands.durations import DAY, read_duration
from affray.table.loaded_fight import LoadedFight

TIME_PASSES = HOST.wording("time_passes", "Time passes: {span}.", public="span")
RESTS = HOST.wording("rests", "Everybody rests for {span}.", public="span")

MAX_SECONDS = 366 * DAY


def wait(loaded: LoadedFight, words: Sequence[str], *, resting: bool = False) -> None:
    """Let time pass, by each system's recovery rules."""
    span = " ".join(words).lower().removeprefix("for ") or ("1 day" if resting else "")
    duration = read_duration(span, loaded.scene.rulebook.clock)
    if not duration or not duration.dice.isdecimal():
        raise AffrayError(
            'Say how long, in rounds, turns, minutes, hours, days or weeks: "wait 10 minutes", "rest 3 days".'
        )
    seconds = duration.longest
    if not loaded.scene.rulebook.clock.seconds <= seconds <= MAX_SECONDS:
        raise AffrayError("From a round to a year can pass on one line.")
    if loaded.waiting and (loaded.state.round or loaded.waiting["until"] == "now"):
        raise AffrayError("Time cannot pass while the fight waits for an answer. Finish the round first.")
    loaded.say(RESTS if resting else TIME_PASSES, span=span)
    let_pass(loaded, seconds, resting=resting)


def rest(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Let time pass with everybody resting: a day, unless the line says."""
    wait(loaded, words, resting=True)


def let_pass(loaded: LoadedFight, seconds: int, *, resting: bool) -> None:
    """Let bleeding and spells run their course, and then everybody recover. The round's number stays."""
    state, ctx = loaded.state, loaded.ctx
    loaded.passed.append([seconds, resting])
    # An opening that is still waiting for a die goes on waiting.
    time, stack = state.time, state.stack if loaded.waiting else []
    opening = [entry for entry in state.agenda if stack and entry.time <= time_of(0, Moment.DECLARE, -1)]
    state.time, state.stack, state.agenda = (
        time_of(state.round, Moment.BETWEEN),
        [],
        state.agenda[len(opening) :],
    )
    ctx.unattended = True
    try:
        with blaming(ctx.rulebook):
            _pass_rounds(loaded, seconds // ctx.rulebook.clock.seconds)
            living = [
                who for who in ctx.scene.combatants if state.read(who, FATE) not in (Fate.DEAD, Fate.REMOVED)
            ]
            recovery = recover(Recovery(minutes=seconds // 60, resting=resting))
            state.stack += [
                Entry(recovery, NOBODY, who, state.time) for who in reversed(living) if seconds >= 60
            ]
            finish(ctx)
    except StopToAsk as stop:
        raise lacking(stop.question.who.name, stop.question.about) from None
    if stack:
        state.time, state.stack, state.agenda = time, stack, opening + state.agenda


def _pass_rounds(loaded: LoadedFight, rounds: int) -> None:
    """Bring the agenda forward."""
    state = loaded.state
    while state.agenda:
        ahead = state.agenda[0].time // ROUND - state.round
        if not state.agenda[0].call.step.always:
            del state.agenda[0]
        elif ahead <= 0:
            state.stack.append(state.agenda.pop(0))
            finish(loaded.ctx)
        elif skipped := min(ahead, rounds):
            state.agenda = [entry._replace(time=entry.time - skipped * ROUND) for entry in state.agenda]
            rounds -= skipped
        else:
            return
