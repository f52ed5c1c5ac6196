"""The one filter that decides what players may see. Everything that is made for them goes through it.

It copies what is allowed, and never removes what is not: a new field stays secret until it is added here.
"""

from collections.abc import Iterable
from typing import Any

from affray.engine.events import Event, RollRecord
from affray.table.narration import sentence
from affray.table.snapshot import Snapshot, section
from affray.table.status import status_of, waiting_text

_ANYBODY = ("name", "side", "standing", "fate", "conditions", "position", "rank", "health")
_OWN = ("summary", "until_round", "orders", "gauges", "boxes")
_INTENTIONS = frozenset(["affray.ordered", "affray.released", "affray.cannot", "affray.order_lapses"])


class PlayersView:
    """A fight without its hidden foes, its foes' numbers and plans, its secret rolls, or its seed."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._beats: dict[int, int] = {}
        """Actions are numbered afresh, since a gap would show that somebody unseen had acted."""
        sides, everybody = section(snapshot, "side"), section(snapshot, "who")
        self._sides = snapshot["players"]
        self._unseen = {number for number in everybody if snapshot.get(f"track/affray.hidden/{number}")}
        self._unseen |= sides.keys() - {
            who["side"] for number, who in everybody.items() if number not in self._unseen
        }
        self._own = {number for number, side in sides.items() if side in self._sides}
        self._own |= {number for number, who in everybody.items() if who["side"] in self._own}
        self._own -= self._unseen
        self._own_names = {
            everybody[number]["name"] if number in everybody else sides[number] for number in self._own
        }

    def status(self) -> dict[str, Any]:
        """Return the status."""
        status = status_of(self._snapshot)
        wait = status["waiting_for"]
        return {
            key: status[key] for key in ("name", "round", "rounds", "seconds", "over", "winner", "marks")
        } | {
            "combatants": [
                self._combatant(who) for who in status["combatants"] if who["id"] not in self._unseen
            ],
            "awaiting_orders": [name for name in status["awaiting_orders"] if name in self._own_names],
            "players": [],
            "timeline": [
                {key: entry[key] for key in ("round", "when", "text")}
                for entry in status["timeline"]
                if entry["involves"]
                and entry["involves"][0] in self._own
                and not self._unseen & {*entry["involves"]}
            ],
            "waiting_for": self._waiting(wait)
            if wait and wait["id"] in self._own and wait["kind"] != "stat"
            else None,
        }

    def _combatant(self, who: dict[str, Any]) -> dict[str, Any]:
        known = [name for name in who["conditions"] if name not in who["secret_conditions"]]
        until = {name: last for name, last in who["until_round"].items() if name in known}
        who = who | {"conditions": known, "until_round": until}
        seen = {key: who[key] for key in _ANYBODY} | {"hidden": False}
        if who["id"] not in self._own:
            return seen | {
                "summary": "",
                "until_round": {},
                "orders": "",
                "order": None,
                "gauges": [],
                "boxes": {},
            }
        order = None if self._unseen & {*who["order_involves"]} else who["order"]
        own = {key: who[key] for key in _OWN} | {"order": order}
        return {gauge["name"]: gauge["value"] for gauge in who["gauges"]} | seen | own

    def _waiting(self, wait: dict[str, Any]) -> dict[str, Any]:
        # A rule's own question may name anybody, so only that of a roll is passed on.
        about, kind = (wait["about"], "dice") if wait["kind"] == "dice" else ("", "order")
        seen = {
            "kind": kind,
            "who": wait["who"],
            "about": about,
            "dice": wait["dice"],
            "choices": [],
            "rolls": [],
        }
        return seen | {"text": waiting_text(seen)}

    def events(self, events: Iterable[Event]) -> list[Event]:
        """Return the events that players may hear, each with its wording already filled in."""
        heard: list[Event] = []
        for event in events:
            involves = event["involves"]
            if event["secret"] or self._unseen.intersection(involves):
                continue
            if event["kind"] in _INTENTIONS and involves[0] not in self._own:
                continue
            told, rolls = (
                sentence(event),
                [self._roll(roll) for roll in event["rolls"] if roll["who"] in self._own_names],
            )
            own = (
                bool(involves) and self._own.issuperset(involves) and not event["kind"].startswith("affray.")
            )
            if told.text or rolls:
                heard.append(
                    {
                        "kind": event["kind"],
                        "template": "{text}" if told.text else "",
                        "aside": "{aside}",
                        "values": {"text": told.text, "aside": told.aside if own else ""},
                        "rolls": rolls,
                        "involves": [],
                        "secret": False,
                        "round": event["round"],
                        "when": event["when"],
                        "beat": self._beats.setdefault(event["beat"], len(self._beats)),
                    }
                )
        return heard

    @staticmethod
    def _roll(roll: RollRecord) -> RollRecord:
        """Keep a player's own dice, but not the number needed: it gives away the foe's defence."""
        return roll | {"needs": None, "basis": []}
