"""The lines that move a fight on, and those that answer what it is waiting for."""

import re
from collections.abc import Sequence

from affray.engine.agenda import ROUND, Entry, Moment, time_of
from affray.engine.attended import choice_key
from affray.engine.blows import recover
from affray.engine.host import HOST
from affray.engine.questions import Question
from affray.engine.roster import NOBODY, Combatant
from affray.engine.runner import between_rounds, blaming, finish, is_over
from affray.engine.tracks import FATE, Fate
from affray.engine.values import Recovery
from affray.errors import AffrayError
from affray.spelling import fold, matches
from affray.table.sitting import Sitting

TIME_PASSES = HOST.wording("time_passes", "Time passes: {span}.")
RESTS = HOST.wording("rests", "Everybody rests for {span}.")
DANGER = HOST.wording("danger", "Stopped, with {who} in danger.", secret=True)
AGAIN = HOST.wording("again", "Round {round} begins again.")

OVER = "The fight is over."
MINUTES = {"minute": 1, "min": 1, "hour": 60, "day": 1440, "night": 1440, "week": 10_080}
MAX_MINUTES = 366 * 1440


def next_(sitting: Sitting, words: Sequence[str]) -> None:
    """Go on until a person is needed or the round ends. In `next round`, tactics fill in orders."""
    if list(map(fold, words)) not in ([], ["round"]):
        raise AffrayError('Say "next" or "next round".')
    if is_over(sitting.state):
        sitting.message = OVER
    elif wait := sitting.waiting:
        if wait["until"] != "now":
            sitting.waits[-1] = wait | {"until": "round", "by_tactic": wait["by_tactic"] or bool(words)}
        sitting.hands.answering = wait["id"] if wait["kind"] == "dice" else None
        sitting.resume()
    else:
        sitting.go("round", by_tactic=bool(words))


def auto(sitting: Sitting, words: Sequence[str]) -> None:
    """Play to the end of the fight, by tactics and with the generator's dice; `carefully`, only while it is safe."""
    if len(words) > 1 or (words and not matches(words[0], ["carefully"])):
        raise AffrayError('Say "auto" or "auto carefully".')
    if is_over(sitting.state):
        sitting.message = OVER
        return
    sitting.waits.clear()
    sitting.ctx.unattended = True
    if not words:
        sitting.go("end")
        return
    already = _in_danger(sitting)
    while not (is_over(sitting.state) or sitting.waiting):
        sitting.go("round")
        worse = [who for who, plight in _in_danger(sitting).items() if plight != already.get(who)]
        if worse and not is_over(sitting.state):
            sitting.say(DANGER, who=worse)
            return


def _in_danger(sitting: Sitting) -> dict[Combatant, object]:
    """Return the plight of each player's character who is down, at half health or, with no such measure, hurt."""
    scene, state = sitting.scene, sitting.state
    named = set(map(fold, scene.encounter.players))
    plights: dict[Combatant, object] = {}
    for side in [side for side in scene.sides if fold(side.name) in named] or scene.sides[:1]:
        for who in state.members[side]:
            health = scene.rulebook.plugins[who.system].health
            left = state.read(who, health) if health else 0
            full = state.read(who, health.out_of) if health and health.out_of else 0
            if state.read(who, FATE) is not Fate.STANDING or not full or 2 * left <= full:
                plights[who] = (state.read(who, FATE), left)
    return plights


def answer_dice(sitting: Sitting, words: Sequence[str] = ()) -> None:
    """Give the typed dice to the roll that is waiting or, if there are none, roll that one."""
    wait = sitting.waiting
    if words:
        raise AffrayError('Nothing follows "roll": it rolls the dice that the fight is waiting for.')
    if not wait or wait["kind"] != "dice":
        raise AffrayError(
            'No roll is waiting. Real dice go on the line that needs them: "now Ann attack Bob = 17 6".'
        )
    sitting.hands.answering = wait["id"]
    if not sitting.hands.typed:
        sitting.hands.waived = (wait["id"], wait["about"])
    sitting.resume()


def answer_choice(sitting: Sitting, line: str) -> bool:
    """Take a line as the answer to an open question, if it is one."""
    wait = sitting.waiting
    if not wait or wait["kind"] != "choice" or len(found := matches(line, wait["choices"])) != 1:
        return False
    key = choice_key(Question("choice", sitting.scene.holders[wait["id"]], wait["about"]))
    entry = sitting.state.stack.pop()
    sitting.state.stack.append(entry._replace(kept=(*entry.kept, (key, found[0]))))
    sitting.resume()
    return True


def again(sitting: Sitting, words: Sequence[str]) -> None:
    """Begin the round again, with everybody as they now are."""
    state = sitting.state
    if words:
        raise AffrayError('Nothing follows "again".')
    appointed = {appointment.step for appointment, _ in sitting.scene.rulebook.every_round}
    state.agenda = [
        entry
        for entry in state.agenda
        if entry.time // ROUND > state.round or (entry.call.step.always and entry.call.step not in appointed)
    ]
    state.stack.clear()
    sitting.waits.clear()
    if state.round and not between_rounds(state):
        sitting.say(AGAIN, round=state.round)
        state.time -= ROUND
    state.time = time_of(state.round, Moment.BETWEEN)


def wait_(sitting: Sitting, words: Sequence[str], *, resting: bool = False) -> None:
    """Let time pass, by each system's recovery rules."""
    span = " ".join(words).lower().removeprefix("for ") or ("1 day" if resting else "")
    found = re.fullmatch(r"(?:([0-9]{1,7}) ?|an? )?([a-z]+?)s?", span)
    if not found or found[2] not in MINUTES:
        raise AffrayError('Say how long, in minutes, hours, days or weeks: "wait 10 minutes", "rest 3 days".')
    minutes = int(found[1] or 1) * MINUTES[found[2]]
    if not 0 < minutes <= MAX_MINUTES:
        raise AffrayError("From a minute to a year can pass on one line.")
    if sitting.waiting:
        raise AffrayError('Time cannot pass in the middle of a round. Finish it first, with "next".')
    sitting.ctx.unattended = True
    sitting.say(RESTS if resting else TIME_PASSES, span=span)
    sitting.passed.append([minutes, resting])
    _pass_rounds(sitting, minutes * 60 // sitting.scene.rulebook.clock.seconds)
    living = [
        who
        for who in sitting.scene.combatants
        if sitting.state.read(who, FATE) not in (Fate.DEAD, Fate.REMOVED)
    ]
    sitting.at_once(
        [Entry(recover(Recovery(minutes=minutes, resting=resting)), NOBODY, who) for who in living]
    )


def rest(sitting: Sitting, words: Sequence[str]) -> None:
    """Let time pass with everybody resting: a day, unless the line says."""
    wait_(sitting, words, resting=True)


def _pass_rounds(sitting: Sitting, rounds: int) -> None:
    """Bring the agenda forward, so that bleeding and spells run their course and the round's number stays."""
    state = sitting.state
    state.time = time_of(state.round, Moment.BETWEEN)
    while state.agenda:
        ahead = state.agenda[0].time // ROUND - state.round
        if not state.agenda[0].call.step.always:
            del state.agenda[0]
        elif ahead <= 0:
            state.stack.append(state.agenda.pop(0))
            with blaming(sitting.scene.rulebook):
                finish(sitting.ctx)
        elif skipped := min(ahead, rounds):
            state.agenda = [entry._replace(time=entry.time - skipped * ROUND) for entry in state.agenda]
            rounds -= skipped
        else:
            return
