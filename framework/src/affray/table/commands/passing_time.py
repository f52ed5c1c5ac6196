"""The lines that let time pass."""

from collections.abc import Sequence

from affray.engine.combat.carrying import TIME_HAS_PASSED, ask_about_time
from affray.engine.contexts.questions import StopToAsk, lacking
from affray.engine.interventions import pass_time
from affray.engine.model.combatants import FIGHT
from affray.engine.plugins.host import HOST
from affray.engine.runner import blaming
from affray.errors import AffrayError
from affray.messages import filled, message
from affray.table.commands.durations import DAY, read_duration
from affray.table.commands.words import FOR
from affray.table.loaded_fight import LoadedFight

TIME_PASSES = HOST.wording("time_passes", "Time passes: {span}.", public="span")
RESTS = HOST.wording("rests", "Everybody rests for {span}.", public="span")

MAX_SECONDS = 366 * DAY


def wait(loaded: LoadedFight, words: Sequence[str], *, resting: bool = False) -> None:
    """Let time pass, by each system's recovery rules."""
    span = FOR.removed(" ".join(words)) or ("1 day" if resting else "")
    duration = read_duration(span, loaded.scene.rulebook.clock)
    if not duration or not duration.dice.isdecimal():
        raise AffrayError(
            message(
                'Say how long, in rounds, turns, minutes, hours, days or weeks: "wait 10 minutes", "rest 3 days".'
            )
        )
    seconds = duration.longest
    if not loaded.scene.rulebook.clock.seconds <= seconds <= MAX_SECONDS:
        raise AffrayError(message("From a round to a year can pass on one line."))
    if loaded.waiting and (loaded.state.round or loaded.waiting.resumption.until == "now"):
        raise AffrayError(
            message("Time cannot pass while the fight waits for an answer. Finish the round first.")
        )
    loaded.say(
        RESTS if resting else TIME_PASSES, span=filled(duration.wording, {"number": int(duration.dice)})
    )
    let_pass(loaded, seconds, resting=resting)
    if loaded.asks("choice") and loaded.state.next_step.call.step is ask_about_time:
        # The line has said just how much time has passed since the last fight.
        loaded.ctx.set(FIGHT, TIME_HAS_PASSED, "no")
        loaded.ctx.unattended = False
        loaded.resume()


def rest(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Let time pass with everybody resting: a day, unless the line says."""
    wait(loaded, words, resting=True)


def let_pass(loaded: LoadedFight, seconds: int, *, resting: bool) -> None:
    """Let time pass, with no die asked of anybody."""
    loaded.passed.append([seconds, resting])
    loaded.ctx.unattended = True
    try:
        with blaming(loaded.scene.rulebook):
            pass_time(loaded.ctx, seconds, resting=resting, opening_waits=bool(loaded.waiting))
    except StopToAsk as stop:
        raise lacking(stop.question.who.name, stop.question.about) from None
