"""The context of a fight that is really being played: plain reads and writes, and seeded dice."""

from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from affray.dice.expression import Die, Pool, evaluate
from affray.dice.notation import parse
from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd, Filter
from affray.engine.contexts.events import Wording
from affray.engine.contexts.rolls import DiceResult
from affray.engine.model.agenda import ROUND, Call, Entry, Step
from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.state import State
from affray.engine.model.tracks import POSITION, Track
from affray.messages import message
from affray.spelling import match

T = TypeVar("T")


class SilentContext(Context):
    """Runs steps on a state, in silence and with nobody to ask."""

    def __init__(self, state: State) -> None:
        super().__init__(state.scene)
        self.state = state
        self._tracks = state.tracks
        self._next: list[Entry] = []
        self.secretly = False
        """The players are to know nothing of what is being done, nor of the steps that it queues."""
        self.untimed = False

    def run(self, entry: Entry) -> None:
        """Run one step."""
        self.actor, self.target = entry.actor, entry.target
        entry.call.step.function(self, *entry.call.args)
        if self._next:
            self.state.stack += reversed(self._next)
            self._next.clear()

    def named(self, name: str) -> Combatant:
        by_name = {who.name: who for who in self.scene.combatants}
        return by_name[match(name, by_name, message("combatant"))]

    def get(self, holder: Holder, track: Track[T]) -> T:
        values = self._tracks[track]
        value: T = values[holder] if holder in values else track.default  # noqa: SIM401 (a third quicker)
        return value

    def has(self, holder: Holder, track: Track[int], at_least: int = 1) -> bool:
        values = self._tracks[track]
        value: int = values[holder] if holder in values else track.default  # noqa: SIM401
        return value >= at_least

    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        self.state.write(holder, track, value)

    def add(self, holder: Holder, track: Track[int], amount: int) -> None:
        self.set(holder, track, self.get(holder, track) + amount)

    def say(self, wording: Wording, **values: Any) -> None:
        """Nobody is listening."""

    def cancel(self, what: Step[...] | Call, actor: Combatant) -> None:
        def stays(entry: Entry) -> bool:
            return entry.time < 0 or entry.actor is not actor or what not in (entry.call, entry.call.step)

        self.state.agenda = list(filter(stays, self.state.agenda))
        self.state.stack = list(filter(stays, self.state.stack))

    def _throw(self, dice: str, purpose: str, by: Holder) -> DiceResult:
        term = parse(dice)
        if type(term) is Pool and term[2:] == _PLAIN:
            total = 0
            for _ in range(term.number):
                total += self._face(term.sides)
            return DiceResult(total)
        fallen: list[Die] = []
        return DiceResult(evaluate(term, self._face, fallen))

    def _within(self, one: Combatant, other: Combatant, centimetres: int) -> bool:
        return abs(self.get(one, POSITION) - self.get(other, POSITION)) <= centimetres

    def _survey(self, function: Callable[..., T], side: Side, args: tuple[Hashable, ...]) -> T:
        return self.state.survey(function, side, args)

    def _face(self, sides: int) -> int:
        return self.state.generator.below(sides) + 1

    def _below(self, number: int) -> int:
        return self.state.generator.below(number)

    def _clock(self, unit: int, cycle: int) -> int:
        return self.state.time // unit % cycle

    def _queue(self, call: Call, offset: int, actor: Combatant, target: Combatant) -> None:
        if offset < 0:
            self._next.append(Entry(call, actor, target, -1, (), self.secretly, self.untimed))
        else:
            time = self.state.time // ROUND * ROUND + offset
            self.state.schedule(Entry(call, actor, target, time, (), self.secretly))

    def _each(self, crowd: Crowd, call: Call, offset: int, other: Combatant, as_actor: bool) -> None:
        for who in self._members(crowd):
            self._queue(call, offset, *((who, other) if as_actor else (other, who)))

    def _members(self, crowd: Crowd) -> Sequence[Combatant]:
        by_side = self.state.members if crowd.with_fallen else self.state.standing
        members: list[Combatant] = []
        for side in crowd.sides:
            members += by_side[side]
        for test in crowd.filters:
            if not members:
                break
            members = self._passing(members, test)
        return members

    def _passing(self, members: list[Combatant], test: Filter) -> list[Combatant]:
        kind, track, value, wanted, anchor = test
        if kind == "is":
            return [who for who in members if (who is anchor) == wanted]
        values, default = self._tracks[track], track.default
        if kind == "near":
            centre = values.get(anchor, default)
            return [who for who in members if (abs(values.get(who, default) - centre) <= value) == wanted]
        if not values:
            return members if (default == value if kind == "equals" else default >= value) == wanted else []
        if kind == "equals":
            return [who for who in members if (values.get(who, default) == value) == wanted]
        return [who for who in members if (values.get(who, default) >= value) == wanted]

    def _count(self, crowd: Crowd) -> int:
        return len(self._members(crowd))

    def _number_at_least(self, crowd: Crowd, number: int) -> bool:
        return len(self._members(crowd)) >= number

    def _pick(self, crowd: Crowd, weight: Track[int] | None) -> Combatant:
        members = self._members(crowd)
        if weight is None:
            return members[self._below(len(members))] if members else NOBODY
        limits = list(accumulate(max(self.get(who, weight), 0) for who in members))
        if not limits or not limits[-1]:
            return NOBODY
        drawn = self._below(limits[-1])
        return next(who for who, limit in zip(members, limits, strict=True) if drawn < limit)

    def _least(self, crowd: Crowd, track: Track[int], near: Combatant) -> Combatant:
        if near:
            centre = self.get(near, track)
            return min(
                self._members(crowd), key=lambda who: abs(self.get(who, track) - centre), default=NOBODY
            )
        return min(self._members(crowd), key=lambda who: self.get(who, track), default=NOBODY)


_PLAIN = Pool(1, 1)[2:]
