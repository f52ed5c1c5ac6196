"""The context that keeps a record of each roll, and turns what rules say into events."""

from enum import Enum
from functools import lru_cache, partial
from string import Formatter
from typing import Any

from affray.dice.expression import Die, evaluate
from affray.dice.notation import parse
from affray.engine.agenda import Entry, Moment, parts_of
from affray.engine.events import Event, RollRecord, Wording
from affray.engine.live import LiveContext
from affray.engine.rolls import Fall
from affray.engine.roster import Holder, Side
from affray.engine.state import State
from affray.engine.tracks import HIDDEN, Reading
from affray.spelling import in_runs, listed

_ROLLS_ALONE = Wording("affray.rolls", "")


class TellingContext(LiveContext):
    """Runs steps, and tells what happens."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.narrated = True
        self.events: list[Event] = []
        self.untold: list[RollRecord] = []
        self.secretly = False
        self._rollers: list[Holder] = []

    def run(self, entry: Entry) -> None:
        super().run(entry)
        if self.untold:
            self.say(_ROLLS_ALONE)

    def say(self, wording: Wording, **values: Any) -> None:
        if self.hushed:
            self.untold = []
            return
        values = {"actor": self.actor, "target": self.target} | values
        if missing := _fields(wording) - values.keys():
            raise ValueError(f"the event {wording.kind} needs {listed(sorted(missing))}")
        involves: list[Holder] = []
        told = {
            name: self._told(value, involves)
            for name, value in values.items()
            if name in _fields(wording) or name not in ("actor", "target")
        }
        rollers = self._rollers if self.untold else []
        round_, moment, tick = parts_of(self.state.time)
        self.events.append(
            {
                "kind": wording.kind,
                "template": wording.template,
                "aside": wording.aside,
                "values": told,
                "rolls": self.untold,
                "involves": list(dict.fromkeys(holder.id for holder in (*involves, *rollers))),
                "secret": wording.secret or self.secretly or any(map(self._hidden, involves or rollers)),
                "round": round_,
                "when": self.rulebook.clock.label(tick) if moment is Moment.TURN else "",
                "beat": self.state.beat,
            }
        )
        self.untold = []

    def _hidden(self, holder: Holder) -> bool:
        if isinstance(holder, Side):
            return all(self.get(who, HIDDEN) for who in self.state.members[holder])
        return self.get(holder, HIDDEN)

    def _told(self, value: Any, involves: list[Holder]) -> Any:
        if isinstance(value, Reading):
            involves.append(value.holder)
            return self._told(self.get(value.holder, value.track), involves)
        if isinstance(value, Holder):
            involves += [value] if value else []
            return value.name
        if isinstance(value, Enum):
            return value.value
        if isinstance(value, list | tuple):
            return in_runs(str(self._told(each, involves)) for each in value)
        return value if value is None or isinstance(value, int | float | str) else str(value)

    def _face_for(self, by: Holder, purpose: str, dice: str, sides: int) -> int:
        return self._face(sides)

    def _throw(self, dice: str, purpose: str, by: Holder) -> Fall:
        fallen: list[Die] = []
        fall = Fall(evaluate(parse(dice), partial(self._face_for, by, purpose, dice), fallen))
        record: RollRecord = {
            "who": by.name if by else "",
            "purpose": purpose,
            "dice": dice,
            "fallen": [[*die] for die in fallen],
            "modifiers": [],
            "total": fall.shown,
            "needs": None,
            "under": False,
            "passed": None,
            "basis": [],
            "source": [],
        }
        self._rollers = [*(self._rollers if self.untold else ()), *([by] if by else [])]
        self.untold.append(record)
        fall.record = record
        return fall


@lru_cache(maxsize=1024)
def _fields(wording: Wording) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(wording.template + wording.aside) if name)
