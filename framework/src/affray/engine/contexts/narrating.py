"""The context that keeps a record of each roll, and turns what rules say into events."""

import re
from enum import Enum
from functools import lru_cache, partial
from typing import Any

from affray.dice.expression import Die, evaluate
from affray.dice.notation import parse
from affray.engine.contexts.events import Event, RollRecord, Wording
from affray.engine.contexts.rolls import DiceResult
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import Entry, Moment, parts_of
from affray.engine.model.combatants import Holder, Side
from affray.engine.model.state import State
from affray.engine.model.tracks import (
    BODIES_AT_FIRST,
    FATE,
    FATE_LABELS,
    HIDDEN,
    REAL_DICE,
    SECRET_MARKS,
    SUMMED_UP,
    Fate,
    Reading,
)
from affray.messages import as_plural, listed, parsed

_ROLLS_ALONE = Wording("affray.rolls", "")
_PLURAL = re.compile(r"(?i)^\w*[^\Ws][sx]\b(?<!'s)|(?:[^\Ws][sx]|men|folk)(?: \d+)?$|men\b")
_DIGIT = re.compile(r"\d")


class NarratingContext(SilentContext):
    """Runs steps, and tells what happens."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.narrated = True
        self.events: list[Event] = []
        self.untold: list[RollRecord] = []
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
        fields, aside = _fields(wording.template), _fields(wording.aside)
        if missing := {*fields, *aside} - values.keys():
            raise TypeError(f"the event {wording.kind} needs {listed(sorted(missing))}")
        others = [name for name in values if name not in ("actor", "target")]
        named: dict[str, list[Holder]] = {name: [] for name in (*fields, *aside, *others)}
        told = {name: self._told(values[name], holders) for name, holders in named.items()}
        rollers, acting = self._rollers if self.untold else [], [*filter(None, (self.actor, self.target))]
        involved = [holder for holders in named.values() for holder in holders]
        texts = [str(told[name]) for name in fields if not named[name] and name not in wording.public]
        round_, moment, tick = parts_of(self.state.time)
        subject = next(iter(_fields(wording.several or wording.template)), "")
        troops = any(self.has(who, BODIES_AT_FIRST, 2) for who in named.get(subject, ()))
        plural = any(map(self._is_plural, named.get(subject, ())))
        event: Event = {
            "kind": wording.kind,
            "template": (plural and not wording.item and wording.several) or wording.template,
            "aside": wording.aside,
            "values": told,
            "rolls": self.untold,
            "involves": _identities(
                [*involved, *(who for who in rollers if not (involved and self._hidden(who)))]
            ),
            "secret": wording.secret
            or self.secretly
            or any(map(self._hidden, involved or [*rollers, *acting]))
            or self._names_a_secret(texts, [*involved, *acting]),
            "round": round_,
            "when": self.rulebook.clock.label(tick) if moment is Moment.TURN else "",
            "beat": self.state.beat,
        }
        if wording.item:
            event["in_list"] = (wording.several, wording.item)
        # A wording that is only ever of troops counts their members, and two such are not one sentence.
        elif wording.several and not (troops and wording.several == wording.template):
            event["several"] = wording.several
        elif plural and not wording.several and wording.template.startswith(f"{{{subject}}} "):
            event["troops"] = subject
        summed = wording.summed or any(self.has(who, SUMMED_UP) for who in involved or acting)
        if summed or wording.detail:
            event["detail"] = True
        if summed and not (self.untold and any(self.get(who, REAL_DICE) for who in rollers)):
            event["summed"] = True
        elif "amount" in fields and self.actor and self.has(self.actor, SUMMED_UP):
            event["adds_up"] = ["amount"]
        elif wording.adds_up:
            event["adds_up"] = list(wording.adds_up)
        if self.untimed and event["when"]:
            event["untimed"] = True
        if wording.notable:
            event["notable"] = True
        figures = [
            name
            for name in fields
            if name not in ("amount", *wording.public)
            and (isinstance(values[name], Reading) or (not named[name] and _DIGIT.search(str(told[name]))))
        ]
        if (figures or wording.vague is not None) and (whose := involved or acting):
            event["figures"] = {"of": whose[0].id, "fields": figures, "vague": wording.vague}
        # A reading is its holder's alone. Any other aside may hold the figures of both who are in the action.
        plain = any(not isinstance(values[name], Reading) for name in aside)
        if plain and (concerned := _identities([*involved, *rollers, *acting])) != event["involves"]:
            event["aside_of"] = concerned
        self.events.append(event)
        self.untold = []

    def _is_plural(self, holder: Holder) -> bool:
        """Tell a body of troops such as "Archers of Dale" from one such as "Iron Guard"."""
        return self.has(holder, BODIES_AT_FIRST, 2) and bool(_PLURAL.search(holder.name))

    def _hidden(self, holder: Holder) -> bool:
        if isinstance(holder, Side):
            present = (who for who in self.state.members[holder] if self.get(who, FATE) is not Fate.REMOVED)
            return all(self.get(who, HIDDEN) for who in present)
        return self.get(holder, HIDDEN)

    def _names_a_secret(self, texts: list[str], concerned: list[Holder]) -> bool:
        """Tell whether a rule's own text names somebody hidden, or a secret condition of those concerned."""
        if not texts:
            return False
        secrets = [who.name for who, hidden in self.state.tracks[HIDDEN].items() if hidden]
        secrets += [name for who in concerned for name in self.get(who, SECRET_MARKS)]
        return any(
            re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)
            for name in secrets
            for text in texts
            if name in text
        )

    def _told(self, value: Any, involves: list[Holder]) -> Any:
        if isinstance(value, Reading):
            involves.append(value.holder)
            return self._told(self.get(value.holder, value.track), involves)
        if isinstance(value, Holder):
            involves += [value] if value else []
            return as_plural(value.name) if self._is_plural(value) else value.name
        if isinstance(value, Enum):
            return FATE_LABELS[value] if isinstance(value, Fate) else value.value
        if isinstance(value, list | tuple):
            return listed([self._told(each, involves) for each in value])
        return value if value is None or isinstance(value, int | float | str) else str(value)

    def _face_for(self, by: Holder, purpose: str, dice: str, sides: int) -> int:
        return self._face(sides)

    def _throw(self, dice: str, purpose: str, by: Holder) -> DiceResult:
        fallen: list[Die] = []
        fall = DiceResult(evaluate(parse(dice), partial(self._face_for, by, purpose, dice), fallen))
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


def _identities(holders: list[Holder]) -> list[int]:
    return list(dict.fromkeys(holder.id for holder in holders))


@lru_cache(maxsize=1024)
def _fields(template: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for _, name, _, _ in parsed(template) if name))
