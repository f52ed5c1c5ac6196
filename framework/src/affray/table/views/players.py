"""What the players may see. Everything that is made for them comes from here.

It copies what is allowed, and never removes what is not: a new field stays secret until it is added here.
"""

import re
from collections.abc import Iterable
from functools import cached_property
from math import prod
from typing import Any

from affray.engine.combat.turns import take_turn
from affray.engine.contexts.events import Event, OrdinaryAction, RollRecord
from affray.engine.model.tracks import ALOFT
from affray.engine.plugins.host import HOST
from affray.messages import Message, Value, message, parsed, translated
from affray.table.history.stored import Snapshot, StoredFight, section
from affray.table.views.documents import CombatantStatus, Status, Waiting
from affray.table.views.field import Field, Stance, field_of
from affray.table.views.numbering import Renamer, stem_and_number
from affray.table.views.status import status_of, waiting_text, with_gauges_by_name

UNSEEN_WINNER = message("others")

_INTENTIONS = frozenset(["affray.ordered", "affray.released", "affray.cannot", "affray.order_lapses"])
"""A foe's plans. They are known by kind too, since an event stored by an earlier release has no `vague` sentence."""


class PlayersView:
    """A fight without its hidden foes, its foes' numbers and plans, its secret rolls, or its seed."""

    def __init__(self, snapshot: Snapshot) -> None:
        known_sides = section(snapshot, "track/affray.known_side")
        moved = {f"who/{who}": snapshot[f"who/{who}"] | {"side": side} for who, side in known_sides.items()}
        self._fight = fight = StoredFight(snapshot | moved)
        self._beats: dict[int, int] = {}
        """Actions are numbered afresh, since a gap would show that somebody unseen had acted."""
        sides, everybody = fight.sides, fight.combatants
        self._unseen = set(section(snapshot, "track/affray.hidden"))
        absent = self._unseen | set(section(snapshot, "track/affray.reserve_of"))
        self._unseen |= sides.keys() - {
            who["side"] for number, who in everybody.items() if number not in absent
        }
        self._unseen_sides = {side for number, side in sides.items() if number in self._unseen}
        self._own = {number for number, side in sides.items() if side in fight.players}
        self._own |= {number for number, who in everybody.items() if who["side"] in self._own}
        self._own -= self._unseen
        self._own_names = {
            everybody[number]["name"] if number in everybody else sides[number] for number in self._own
        }
        known_as = section(snapshot, "track/affray.known_as")
        self._renamed = Renamer({everybody[number]["name"]: name for number, name in known_as.items()})

    def status(self) -> Status:
        """Return the status."""
        status = self._status
        seen = [self._combatant(who) for who in status["combatants"] if who["id"] not in self._unseen]
        kinds = list(dict.fromkeys((who["side"], stem_and_number(who["name"])[0]) for who in seen))
        places = {kind: place for place, kind in enumerate(kinds)}

        def place(who: CombatantStatus) -> tuple[int, int]:
            stem, number = stem_and_number(who["name"])
            return places[who["side"], stem], number

        return {
            "name": status["name"],
            "round": status["round"],
            "rounds": status["rounds"],
            "seconds": status["seconds"],
            "over": status["over"],
            "marks": status["marks"],
            "winner": UNSEEN_WINNER if status["winner"] in self._unseen_sides else status["winner"],
            "combatants": sorted(seen, key=place),
            "awaiting_orders": [
                self._renamed(name) for name in status["awaiting_orders"] if name in self._own_names
            ],
            "players": [],
            "timeline": [
                {"round": entry["round"], "when": entry["when"], "text": self._renamed(entry["text"])}
                for entry in status["timeline"]
                if entry["involves"]
                and entry["involves"][0] in self._own
                and not self._unseen & {*entry["involves"]}
            ],
            "waiting_for": self._asked and self._waiting(self._asked),
        }

    def field(self, heard: Iterable[Event]) -> Field:
        """Return the field. Two are shown fighting only if one of some events that were `heard` has them both."""
        whole, numbers = field_of(self._believed), self._fight.numbers
        met = {
            (one, other) for event in heard for one in event["involves"][:2] for other in event["involves"]
        }
        seen = {who["name"]: who for who in self._status["combatants"] if who["id"] not in self._unseen}
        stances = {}
        for name, who in seen.items():
            engages, aims, aloft, troops = whole.stances[name]
            known = engages in seen and (who["id"], numbers[engages]) in met
            stances[who["known_as"]] = Stance(
                seen[engages]["known_as"] if known else "",
                [seen[each]["known_as"] for each in aims if each in seen and who["id"] in self._own],
                aloft and ALOFT.name not in who["secret_conditions"],
                troops,
            )
        return Field(
            whole.encounter, {who["name"]: stances[who["name"]] for who in self.status()["combatants"]}
        )

    def real_names(self) -> dict[str, str]:
        """Return the game master's name for each who is in sight, by the players' name. It is not for showing."""
        return {
            who["known_as"]: who["name"]
            for who in self._status["combatants"]
            if who["id"] not in self._unseen
        }

    def question(self) -> Waiting | None:
        """Return the open question as its own player may read it, unless it is for the game master to answer."""
        if not (wait := self._asked):
            return None
        about, kind = wait["about"], wait["kind"]
        # The host's own choices are rulings, such as whether a save succeeds.
        ruling = isinstance(about, Message) and about.domain == HOST.domain
        renumbered = any(self._renamed(each) != each for each in wait["choices"])
        if kind == "choice" and (ruling or renumbered or self._names_a_secret(about, *wait["choices"])):
            return None
        # The prompt for one who had an order says why it lapsed.
        if kind == "order" and (wait["id"] in self._fight.orders or self._names_a_secret(about)):
            about = ""
        # Which modifiers are secret is known only once the step is over, so these are the bare dice.
        rolls: list[RollRecord] = [
            self._roll(roll | {"modifiers": [each | {"secret": True} for each in roll["modifiers"]]})
            | {"passed": None, "source": []}
            for roll in wait["rolls"]
            if roll["who"] == wait["who"] and kind == "dice"
        ]
        return self._waiting(wait) | {
            "kind": kind,
            "about": self._renamed(about),
            "against": self._renamed(wait["against"])
            if wait["against"] in self.real_names().values()
            else "",
            "choices": wait["choices"],
            "sides": wait["sides"],
            "rolls": rolls,
        }

    def cast_in_sight(self) -> Snapshot:
        """Return the fight with only those in sight, under the players' names, and with no step waiting.

        It still has the foes' sheets and tracks, and so is not for showing.
        """
        fight, known_as = self._fight, {name: known for known, name in self.real_names().items()}
        cast = {
            number: who | {"name": known_as.get(who["name"], who["name"])}
            for number, who in fight.combatants.items()
            if number in self._own or who["name"] in known_as
        }
        sides = {number: side for number, side in fight.sides.items() if number not in self._unseen}
        sides |= {who["side"]: fight.sides[who["side"]] for who in cast.values()}
        holders = {0, *cast, *sides}

        def without_others(value: Any) -> Any:
            if not isinstance(value, list):
                return value
            return (
                ["nobody"]
                if value[0] == "holder" and value[1] not in holders
                else [*map(without_others, value)]
            )

        return (
            {
                key: fight.snapshot[key]
                for key in ("encounter", "declared", "players", "outcome", "time", "passed")
            }
            | {"seed": 0, "draws": 0, "beat": 0}
            | {f"side/{number}": side for number, side in sides.items()}
            | {f"who/{number}": who for number, who in cast.items()}
            | {f"entrant/{who['entrant']}": fight.table_of(number) for number, who in cast.items()}
            | {
                f"track/{key}/{number}": without_others(value)
                for number in holders
                for key, value in fight.tracks[number].items()
            }
        )

    def _names_a_secret(self, *texts: str) -> bool:
        secrets = [*self._unseen_sides]
        for who in self._status["combatants"]:
            secrets += [who["name"]] if who["id"] in self._unseen else who["secret_conditions"]
        return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in secrets for text in texts)

    @cached_property
    def _asked(self) -> Waiting | None:
        """The open question, if it is openly put to one of the players' own."""
        wait = self._status["waiting_for"]
        theirs = wait and wait["id"] in self._own and wait["kind"] != "stat"
        return wait if theirs and "secret" not in self._fight.steps[0] else None

    @cached_property
    def _status(self) -> Status:
        return status_of(self._believed)

    @cached_property
    def _believed(self) -> Snapshot:
        """The fight with the orders that the players know of, and without the steps that they do not."""
        believed, overruled = dict(self._fight.snapshot), set()
        for number, order in self._fight.orders.items():
            known = order.get("known", order)
            if known is not order or self._unseen & {*order["involves"]}:
                overruled.add(number)
            if known and not self._unseen & {*known["involves"]}:
                believed[f"order/{number}"] = known
            else:
                del believed[f"order/{number}"]
        for key, step in self._fight.snapshot.items():
            if key.startswith(("stack/", "agenda/")):
                follows_order = step["actor"] in overruled and step["call"][1] != take_turn.key
                if "secret" in step or follows_order:
                    believed[key] = {name: value for name, value in step.items() if name != "label"}
        return believed

    def _combatant(self, who: CombatantStatus) -> CombatantStatus:
        known = [name for name in who["conditions"] if name not in who["secret_conditions"]]
        seen: CombatantStatus = {
            "name": who["known_as"],
            "side": who["side"],
            "standing": who["standing"],
            "fate": who["fate"],
            "conditions": known,
            "position": who["position"],
            "rank": who["rank"],
            "health": who["health"],
            "hidden": False,
            "summary": "",
            # A foe may have rolled it.
            "until_round": {},
            "orders": "",
            "order": None,
            "gauges": [],
            "boxes": {},
            "supplies": [],
        }
        if who["id"] in self._own:
            seen |= {
                "summary": who["summary"],
                "orders": who["orders"],
                "order": who["order"] and self._renamed(who["order"]),
                "gauges": who["gauges"],
                "boxes": who["boxes"],
                "supplies": who["supplies"],
            }
        return with_gauges_by_name(seen)

    def _waiting(self, wait: Waiting) -> Waiting:
        # A rule's own question may name anybody, so only that of a roll is passed on.
        about, kind = (wait["about"], "dice") if wait["kind"] == "dice" else ("", "order")
        seen: Waiting = {
            "kind": kind,
            "who": self._renamed(wait["who"]),
            "about": about,
            "dice": wait["dice"],
            "choices": [],
            "rolls": [],
            "text": "",
        }
        return seen | {"text": waiting_text(seen)}

    def hears(self, event: Event) -> bool:
        """Tell whether the players are told anything of an event."""
        involves = event["involves"]
        if event["secret"] or "summed" in event or self._unseen.intersection(involves):
            return False
        if event["kind"] in _INTENTIONS and involves[0] not in self._own:
            return False
        return bool(self._template(event) or any(roll["who"] in self._own_names for roll in event["rolls"]))

    def events(self, events: Iterable[Event]) -> list[Event]:
        """Return the events that players may hear, with only the values that their wording shows."""
        heard: list[Event] = []
        for event in filter(self.hears, events):
            concerned = event.get("aside_of", event["involves"])
            own = concerned and self._own.issuperset(concerned) and not event["kind"].startswith("affray.")
            template, aside = self._template(event), event["aside"] if own else ""
            last_heading = heard[-1]["when"] if heard and heard[-1]["round"] == event["round"] else ""
            heard.append(
                {
                    "kind": event["kind"],
                    "template": template,
                    "aside": aside,
                    "values": self._values(event, template, aside),
                    "rolls": [self._roll(roll) for roll in event["rolls"] if roll["who"] in self._own_names],
                    "involves": [],
                    "secret": False,
                    "round": event["round"],
                    "when": last_heading if event.get("untimed") else event["when"],
                    "beat": self._beats.setdefault(event["beat"], len(self._beats)),
                }
            )
            if "several" in event and template == event["template"]:
                heard[-1]["several"] = event["several"]
            if "in_list" in event and template == event["template"]:
                heard[-1]["in_list"] = event["in_list"]
            if "detail" in event:
                heard[-1]["detail"] = True
            if "adds_up" in event:
                heard[-1]["adds_up"] = event["adds_up"]
            if "troops" in event and template.startswith(f"{{{event['troops']}}} "):
                heard[-1]["troops"] = event["troops"]
            if (
                (action := event.get("ordinary"))
                and action["public"]
                and not self._unseen & {*action["involves"]}
            ):
                heard[-1]["ordinary"] = self._action(action)
        return heard

    def _action(self, action: OrdinaryAction) -> OrdinaryAction:
        actor = self._fight.combatants.get(action["involves"][0])
        return {
            "involves": [],
            "actor": self._renamed(action["actor"]),
            "side": self._fight.sides[actor["side"]] if actor else "",
            "attacks": action["attacks"],
            "blows": [(self._renamed(victim), amount) for victim, amount in action["blows"]],
            "public": True,
            "retold": action["retold"],
        }

    def _template(self, event: Event) -> str:
        figures = event.get("figures")
        vague = figures["vague"] if figures and figures["of"] not in self._own else None
        return event["template"] if vague is None else vague

    def _values(self, event: Event, *templates: str) -> dict[str, Value]:
        figures, values = event.get("figures"), dict[str, Value]()
        closed = figures["fields"] if figures and figures["of"] not in self._own else ()
        for name in (name for template in templates for _, name, _, _ in parsed(template) if name):
            value = (
                _without_figures(event["values"].get(name)) if name in closed else event["values"].get(name)
            )
            values[name] = self._renamed(value) if isinstance(value, str) else value
        return values

    def _roll(self, roll: RollRecord) -> RollRecord:
        """Keep a player's own dice, but not the number needed: it gives away the foe's defence."""
        total, known = roll["total"], [each for each in roll["modifiers"] if "secret" not in each]
        if known != roll["modifiers"]:
            bonus, known_bonus = (sum(each["value"] for each in some) for some in (roll["modifiers"], known))
            times, known_times = (prod(each["times"] for each in some) for some in (roll["modifiers"], known))
            total = int(round((total - bonus) / times) * known_times + known_bonus)
        return roll | {
            "who": self._renamed(roll["who"]),
            "modifiers": known,
            "total": total,
            "needs": None,
            "basis": [],
            "source": [each for each in roll["source"] if "secret" not in each],
        }


def _without_figures(value: Value) -> str:
    """Return "some" for a number, and "the sword" for "the sword +2"."""
    if not isinstance(value, str):
        return message("some")
    return re.sub(r"\d+", "?", re.sub(r" ?[+−]\d+", "", translated(value)))
