"""Events put into words. Every format is made from the lines given here."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from affray.dice.expression import shown
from affray.engine.contexts.events import Event, ModifierRecord, RollRecord
from affray.messages import filled, listed, translated


class OutputLine(NamedTuple):
    """One line of output. Its text is only ever text, never markup."""

    style: Literal["round", "when", "event", "roll", "detail", "note", "was"]
    text: str
    aside: str = ""


def sentence(event: Event) -> OutputLine:
    """Fill in an event's wording."""
    text, aside = (each and filled(each, event["values"]) for each in (event["template"], event["aside"]))
    return OutputLine("event", text, aside)


def narrate(
    events: Iterable[Event], since: tuple[int, str] | None = None, *, rolls: bool = True
) -> Iterator[OutputLine]:
    """Tell events under the headings of their rounds, each followed by its rolls."""
    (round_, when), headed = since or (0, ""), False
    for event in _folded(events):
        if event["round"] != round_:
            round_, when = event["round"], ""
            yield OutputLine("round", f"Round {round_}")
        if event["when"] and event["when"] != when:
            yield OutputLine("when", event["when"][:1].upper() + event["when"][1:])
            headed = True
        elif (
            headed
            and when
            and not event["when"]
            and event["template"]
            and not event["kind"].startswith("affray.")
        ):
            yield OutputLine("when", "Then")
        if event["when"] or not event["kind"].startswith("affray."):
            when = event["when"]
        if event["template"]:
            yield sentence(event)
        for roll in event["rolls"] if rolls else ():
            mine = roll["who"] == event["values"].get("actor")
            yield OutputLine("roll", roll_line(roll, named=not mine))


def _folded(events: Iterable[Event]) -> Iterator[Event]:
    """Show a run of like dice, each thrown by itself for nothing but its face, as one handful.

    A condition that leaves several at once is likewise told once.
    """

    def alike(roll: RollRecord) -> object:
        bare = (
            len(roll["fallen"]) == 1 and roll["needs"] is None and not (roll["modifiers"] or roll["source"])
        )
        return (roll["who"], roll["purpose"], roll["dice"]) if bare else id(roll)

    def handful(rolls: list[RollRecord]) -> RollRecord:
        fallen = [die for roll in rolls for die in roll["fallen"]]
        return (
            rolls[0] | {"fallen": fallen, "dice": f"{len(rolls)} × {rolls[0]['dice']}"}
            if rolls[1:]
            else rolls[0]
        )

    def together(event: Event) -> object:
        if event["kind"] == "affray.wears_off" and "condition" in event["values"]:
            return event["round"], event["values"]["condition"]
        return id(event) if event["template"] else (event["round"], event["when"], "rolls alone")

    for _, run in groupby(events, together):
        first, *others = alike_events = list(run)
        rolls = [roll for event in alike_events for roll in event["rolls"]]
        if others and first["template"]:
            who = listed(event["values"]["actor"] for event in alike_events)
            first = first | {
                "template": "{who} are no longer {condition}.",
                "values": first["values"] | {"who": who},
            }
        yield first | {"rolls": [handful(list(like)) for _, like in groupby(rolls, alike)]}


def roll_line(roll: RollRecord, *, named: bool = True) -> str:
    """Show a roll on one line: its dice, its modifiers with their rules, and the number needed."""
    who = f"{roll['who']}, " if named and roll["who"] else ""
    parts = [f"{who}{roll['purpose']}: {_dice(roll)}", *map(_modifier, _in_order(roll["modifiers"]))]
    face = roll["fallen"][0][1] if len(roll["fallen"]) == 1 else roll["dice"]
    if roll["modifiers"] or (str(roll["total"]) != str(face) and " × " not in roll["dice"]):
        parts.append(f"= {roll['total']}")
    return " ".join(parts) + (f", {_needs(roll)}" if roll["needs"] is not None else "")


def explain(events: Iterable[Event]) -> Iterator[OutputLine]:
    """Tell events with each number of each roll on a line of its own."""
    for event in events:
        if event["template"]:
            yield sentence(event)
        for roll in event["rolls"]:
            yield OutputLine(
                "roll", f"{roll['who'] + ', ' if roll['who'] else ''}{roll['purpose']}: {_dice(roll)}"
            )
            yield from (
                OutputLine("detail", _modifier(modifier)) for modifier in _in_order(roll["modifiers"])
            )
            verdict = (
                f", {_needs(roll)}: {'success' if roll['passed'] else 'failure'}"
                if roll["needs"] is not None
                else ""
            )
            yield OutputLine("detail", f"= {roll['total']}{verdict}")
            for title, parts in (
                (f"the dice, {roll['dice']}:", roll["source"]),
                (f"the {roll['needs']} needed:", roll["basis"]),
            ):
                if parts:
                    yield OutputLine("roll", title)
                    yield from (OutputLine("detail", _modifier(modifier)) for modifier in parts)


def _dice(roll: RollRecord) -> str:
    return f"{roll['dice']} {shown(roll['fallen'])}" if roll["fallen"] else roll["dice"]


def _in_order(modifiers: list[ModifierRecord]) -> list[ModifierRecord]:
    return sorted(modifiers, key=lambda modifier: modifier["times"] == 1)


def _modifier(modifier: ModifierRecord) -> str:
    times = f"×{modifier['times']} " if modifier["times"] != 1 else ""
    value = f"{modifier['value']:+} " if modifier["value"] else ""
    return f"{times}{value}{modifier['reason']} ({modifier['rule']})"


def _needs(roll: RollRecord) -> str:
    assert roll["needs"] is not None
    reached = roll["total"] <= roll["needs"] if roll["under"] else roll["total"] >= roll["needs"]
    despite = (
        "" if reached == roll["passed"] else f", but it {'passes' if roll['passed'] else 'fails'} regardless"
    )
    return f"needs {roll['needs']}{' or less' if roll['under'] else ''}{despite}"


INDENTS = {"round": 0, "note": 0, "when": 1, "event": 2, "was": 2, "roll": 6, "detail": 10}


def with_aside(line: OutputLine) -> str:
    """Return a line's text, followed by its aside."""
    return line.text + " (" + line.aside + ")" if line.aside else line.text


def plain(lines: Iterable[OutputLine]) -> str:
    """Lay out lines as plain text."""
    return "\n".join(" " * INDENTS[line.style] + translated(with_aside(line)) for line in lines)
