"""The context of a fight with people at the table: it takes real dice, and can stop to ask."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, Protocol, TypeVar

from affray.engine.combat.turns import IS_NOW, perform
from affray.engine.contexts.crowd import Crowd
from affray.engine.contexts.events import Event, RollRecord
from affray.engine.contexts.narrating import NarratingContext
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.contexts.roll_overrides import GAME_MASTER, RollOverride
from affray.engine.contexts.rolls import Check, Roll
from affray.engine.contexts.secrecy import has_secret_conditions, mark_differences, without_secrets
from affray.engine.model.agenda import Call, Entry, Step
from affray.engine.model.combatants import NOBODY, Combatant, Holder
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, HIDDEN, ORDER, SECRET_MARKS, SHOWN_ORDER, Track
from affray.engine.model.values import SECRET, Modifier, total
from affray.messages import message

T = TypeVar("T")

_FAR = 10**6


class FaceSupplier(Protocol):
    """Whatever supplies the faces of dice: a typed line, a replay or the generator."""

    overrides: list[RollOverride]

    def face(self, question: Question, ctx: "InteractiveContext") -> int:
        """Return a face, or raise `StopToAsk`. A question with no `dice` is never put to a person."""


class ActionStart(NamedTuple):
    """How things stood as the present action began, and what it has overwritten since."""

    entry: Entry
    depth: int
    events: int
    agenda: int
    written: list[tuple[Holder, Track[Any], Any]]


class FinishedStep(NamedTuple):
    """A step that has run, with what it wrote and told."""

    beat: int
    entry: Entry
    written: list[tuple[Holder, Track[Any]]]
    events: list[Event]


class InteractiveContext(NarratingContext):
    """Runs each step whole or not at all."""

    def __init__(self, state: State, dice_source: FaceSupplier) -> None:
        super().__init__(state)
        self.unattended = False
        self.dice_source = dice_source
        self._supposed = False
        self.told_so_far: list[RollRecord] = []
        """The rolls of the last step that was not applied."""
        self.steps_run = 0
        self.beginning: ActionStart | None = None
        self.finished: list[FinishedStep] = []
        self._journal: list[tuple[Holder, Track[Any], Any]] = []
        self._had: list[tuple[str, Any]] = []
        self._kept: list[tuple[str, Any]] = []
        self._agenda_before: list[Entry] | None = None
        self._rolled: Counter[tuple[str, str]] = Counter()
        self._forced = False
        self._among: tuple[str, ...] = ()

    def run(self, entry: Entry) -> None:
        """Run one step. If it stops to ask, put it back with what it has had so far, and nothing applied."""
        self._kept, self._had, self.untold = list(entry.kept), [], []
        if entry.time >= 0 and not entry.kept:
            self.beginning = ActionStart(
                entry, len(self.state.stack), len(self.events), len(self.state.agenda), []
            )
        told, line_is_secret = len(self.events), self.secretly
        self.secretly |= entry.secret or self._follows_a_secret_order(entry)
        self.untimed = entry.untimed or (entry.time >= 0 and self.get(entry.actor, HIDDEN))
        try:
            with self._whole():
                depth = len(self.state.stack)
                super().run(entry)
                if entry.call.step is perform and (told, depth) == (len(self.events), len(self.state.stack)):
                    self._tell_new_conditions()
        except StopToAsk:
            # Never empty, so that the step is known to have begun.
            kept = (*self._had, *self._kept) or (("begun", 1),)
            self.state.stack.append(entry._replace(kept=kept, secret=self.secretly))
            raise
        finally:
            self.secretly, self.untimed = line_is_secret, False
        self._keep_secrets(entry._replace(kept=tuple(self._had)), self.events[told:])
        self.steps_run += 1
        if self.beginning:
            self.beginning.written.extend(self._journal)
        written = [(holder, track) for holder, track, _ in self._journal]
        self.finished.append(FinishedStep(self.state.beat, entry, written, self.events[told:]))

    def _tell_new_conditions(self) -> None:
        """Speak for an action that has given a condition and said nothing."""
        before = {(holder, track): old for holder, track, old in reversed(self._journal) if track.condition}
        for (holder, track), old in reversed(before.items()):
            if not old and self.has(holder, track):
                self.say(IS_NOW, who=holder, condition=track.name)

    def _follows_a_secret_order(self, entry: Entry) -> bool:
        own_action = entry.time >= 0 and not entry.call.step.always
        return own_action and bool(self.get(entry.actor, ORDER) and self.get(entry.actor, SHOWN_ORDER))

    def _keep_secrets(self, entry: Entry, events: list[Event]) -> None:
        """Run a step again as it would have gone with no secrets, and mark what is different in its events."""
        public = [event for event in events if not event["secret"]]
        if self.get(entry.actor, HIDDEN):
            # The step cannot be run without its actor, and any modifier on a victim's roll may be the actor's.
            rolls = (roll for event in public for roll in event["rolls"] if roll["who"] != entry.actor.name)
            for modifier in (each for roll in rolls for each in roll["modifiers"] + roll["source"]):
                modifier["secret"] = True
        if not public or not (state := without_secrets(self.state, self._journal, entry, public)):
            return
        again = _WithoutSecrets(state, [roll for event in events for roll in event["rolls"]])
        again.unattended, again.by_tactic = self.unattended, self.by_tactic
        again.left_to_tactic = self.left_to_tactic
        # The rules never made this state, and may fail on it. All that they did tell is then kept secret.
        with suppress(Exception, StopToAsk):
            again.run(entry)
        felled = any(track is FATE for _, track, _ in self._journal)
        mark_differences(events, again.events, whole_events=not felled and has_secret_conditions(self.state))

    @property
    def action_has_had_no_effect(self) -> bool:
        """Whether the present action has yet to roll a die, tell anything or put a step on the agenda."""
        start = self.beginning
        return (
            bool(start and (start.events, start.agenda) == (len(self.events), len(self.state.agenda)))
            and not self.told_so_far
        )

    @contextmanager
    def supposing(self, actor: Combatant) -> Iterator[None]:
        """Let rules be asked a question with somebody as the actor, and keep nothing that they do."""
        draws, self.actor, self.target = self.state.generator.draws, actor, NOBODY
        self._kept, self._had, self.untold, self._supposed = [], [], [], True
        try:
            with self._whole(keep=False):
                yield
        finally:
            self.state.generator.draws, self.untold, self._supposed = draws, [], False

    @contextmanager
    def _whole(self, *, keep: bool = True) -> Iterator[None]:
        state = self.state
        self._journal, self._agenda_before = [], None
        stack, depth, events, finished = state.stack, len(state.stack), len(self.events), False
        try:
            yield
            finished = True
        finally:
            if not (finished and keep):
                for holder, track, value in reversed(self._journal):
                    state.write(holder, track, value)
                if self._agenda_before is not None:
                    state.agenda = self._agenda_before
                state.stack = stack
                self.told_so_far = [
                    roll for event in self.events[events:] for roll in event["rolls"]
                ] + self.untold
                del stack[depth:], self.events[events:], self._next[:]

    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        old = self.state.write(holder, track, value)
        self._journal.append((holder, track, old))
        if track.condition and value > old:
            # One that the players know of stays known, however it is renewed.
            marks = self.get(holder, SECRET_MARKS)
            secret = self.secretly and (not old or track.name in marks)
            if secret != (track.name in marks):
                self.set(holder, SECRET_MARKS, marks ^ {track.name})

    def cancel(self, what: Step[...] | Call, actor: Combatant) -> None:
        self._keep_agenda()
        super().cancel(what, actor)

    def _queue(self, call: Call, offset: int, actor: Combatant, target: Combatant) -> None:
        if offset >= 0:
            self._keep_agenda()
        super()._queue(call, offset, actor, target)

    def _keep_agenda(self) -> None:
        if self._agenda_before is None:
            self._agenda_before = list(self.state.agenda)

    # Dice and answers, each kept with the step so that none is asked for twice.

    def _face_for(self, by: Holder, purpose: str, dice: str, sides: int) -> int:
        key = f"{by.id} {purpose} d{sides}"
        face = self._recall(key)
        if face is None and self._supposed:
            face = self._face(sides)
        elif face is None:
            askable = "" if self._forced or self.hushed else dice
            face = self.dice_source.face(Question("dice", by, purpose, self._among, askable, sides), self)
        self._had.append((key, face))
        return int(face)

    def _pick(self, crowd: Crowd, weight: Track[int] | None) -> Combatant:
        self._among = () if weight else tuple(who.name for who in self._members(crowd))
        try:
            return super()._pick(crowd, weight)
        finally:
            self._among = ()

    def _below(self, number: int) -> int:
        return self._face_for(self.actor, message("pick"), "", number) - 1

    def _ask(self, question: Question) -> str:
        answer = self._recall(choice_key(question))
        if answer not in question.choices:
            raise StopToAsk(question)
        self._had.append((choice_key(question), answer))
        return str(answer)

    def _recall(self, key: str) -> Any:
        for place, (kept, _) in enumerate(self._kept):
            if kept == key:
                return self._kept.pop(place)[1]
        return None

    # The game master's overrides.

    def throw(self, dice: str, purpose: str, modifiers: Sequence[Modifier] = (), **how: Any) -> Roll:
        overrides = self._overrides(how.get("by") or self.actor, purpose, is_check=False)
        return super().throw(
            dice,
            purpose,
            [*modifiers, *(each for override in overrides for each in override.modifiers)],
            **how,
        )

    def check(
        self, dice: str, purpose: str, needs: int, modifiers: Sequence[Modifier] = (), **how: Any
    ) -> Check:
        under, forced = how.get("under", False), None
        for override in self._overrides(how.get("by") or self.actor, purpose, is_check=True):
            # A bonus always helps: where low is good, it raises the number to roll under.
            if under:
                needs, how["basis"] = (
                    needs + total(override.modifiers),
                    [*how.get("basis", ()), *override.modifiers],
                )
            else:
                modifiers = [*modifiers, *override.modifiers]
            forced = forced if override.passes is None else override
        if forced:
            bar = _FAR if forced.passes == under else -_FAR
            how |= {"sure": bar, "hopeless": None} if forced.passes else {"sure": None, "hopeless": bar}
            modifiers = [*modifiers, Modifier(0, message("forced"), GAME_MASTER, frozenset([SECRET]))]
        # Nobody need roll a real die for a result that was forced beforehand.
        self._forced = bool(forced and not forced.who)
        try:
            return super().check(dice, purpose, needs, modifiers, **how)
        finally:
            self._forced = False

    def _overrides(self, by: Holder, purpose: str, *, is_check: bool) -> list[RollOverride]:
        key, this = f"tweaks {by.id} {purpose}", (by.name if by else "", purpose)  # not shown
        overrides = [RollOverride(*each) for each in self._recall(key) or ()]
        if self.dice_source.overrides and not self._supposed:
            due = [
                override
                for override in self.dice_source.overrides
                if (override[:3] == (*this, self._rolled[this]) if override.purpose else is_check)
            ]
            self.dice_source.overrides = [
                override for override in self.dice_source.overrides if override not in due
            ]
            self._rolled[this] += 1
            overrides += due
        if overrides:
            self._had.append((key, [list(override) for override in overrides]))
        return overrides


class _WithoutSecrets(InteractiveContext):
    """Runs a step again, with its dice, and with each check passing or failing as it really did."""

    def __init__(self, state: State, rolls: list[RollRecord]) -> None:
        super().__init__(state, self)
        self.overrides: list[RollOverride] = []
        self._checks = [roll for roll in rolls if roll["passed"] is not None]

    def face(self, question: Question, ctx: InteractiveContext) -> int:
        return self._face(question.sides)

    def check(self, dice: str, purpose: str, needs: int, *modifiers: Any, **how: Any) -> Check:
        check = super().check(dice, purpose, needs, *modifiers, **how)
        if real := next((roll for roll in self._checks if roll["purpose"] == purpose), None):
            self._checks.remove(real)
            check.passed = bool(real["passed"])
        return check

    def _keep_secrets(self, entry: Entry, events: list[Event]) -> None:
        """There are none."""


def choice_key(question: Question) -> str:
    """Return the name under which a step keeps the answer to a question."""
    return f"{question.who.id} {question.about}"
