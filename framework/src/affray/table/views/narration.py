"""Events put into words. Every format is made from the lines given here."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from affray.dice.expression import shown
from affray.engine.contexts.events import Event, ModifierRecord, RollRecord
from affray.messages import constant, filled, joined, message, placed, translated
from affray.table.views.folding import folded

_AFTER_ALL_TURNS = constant("affray", "Then", "heading of what ends a round")


class OutputLine(NamedTuple):
    """One line of output. Its text is only ever text, never markup."""

    style: Literal["round", "when", "event", "roll", "detail", "note", "was"]
    text: str
    aside: str = ""


def sentence(event: Event) -> OutputLine:
    """Fill in an event's wording."""
    values = event["values"]
    if (troops := event.get("troops")) in values:
        values = values | {troops: message("The {name} unit", name=values[troops])}
    text, aside = (each and filled(each, values) for each in (event["template"], event["aside"]))
    return OutputLine("event", text, aside)


def retracted(line: OutputLine) -> OutputLine:
    """Say that something which was told is no longer so."""
    return line._replace(style="was", text=message("No longer: {sentence}", sentence=line.text))


def narrate(
    events: Iterable[Event], since: tuple[int, str] | None = None, *, rolls: bool = True, brief: bool = False
) -> Iterator[OutputLine]:
    """Tell events under the headings of their rounds, each followed by its rolls. `brief` leaves out the working."""
    (round_, when), headed = since or (0, ""), False
    left_out = "detail" if brief else "summed"
    kept = (each for each in events if left_out not in each and (rolls or each["template"]))
    told = list(folded(kept, brief=brief))
    last_timed = {event["round"]: place for place, event in enumerate(told) if event["when"]}
    for place, event in enumerate(told):
        of_a_rule = not event["kind"].startswith("affray.")
        if event["round"] != round_:
            round_, when = event["round"], ""
            yield OutputLine("round", message("Round {number}", number=round_))
        if event["when"] and event["when"] != when:
            yield OutputLine("when", filled("{when!c}", {"when": event["when"]}))
            headed = True
        elif headed and when and not event["when"] and event["template"] and of_a_rule:
            yield OutputLine(
                "when", _AFTER_ALL_TURNS if place > last_timed.get(round_, -1) else message("Then")
            )
        if event["when"] or of_a_rule:
            when = event["when"]
        if event["template"]:
            yield sentence(event)
        for roll in event["rolls"] if rolls else ():
            mine = roll["who"] == event["values"].get("actor")
            yield OutputLine("roll", roll_line(roll, named=not mine))


def roll_line(roll: RollRecord, *, named: bool = True) -> str:
    """Show a roll on one line: its dice, its modifiers with their rules, and the number needed."""
    parts = [_dice(roll, named=named), *map(_modifier, _in_order(roll["modifiers"]))]
    face = roll["fallen"][0][1] if len(roll["fallen"]) == 1 else roll["dice"]
    if roll["modifiers"] or (str(roll["total"]) != str(face) and " × " not in roll["dice"]):
        parts.append(f"= {roll['total']}")
    return joined([joined(parts, " "), *_needs(roll)])


def explain(events: Iterable[Event]) -> Iterator[OutputLine]:
    """Tell events with each number of each roll on a line of its own."""
    for event in events:
        if event["template"]:
            yield sentence(event)
        for roll in event["rolls"]:
            yield OutputLine("roll", _dice(roll, named=True))
            yield from (OutputLine("detail", _modifier(each)) for each in _in_order(roll["modifiers"]))
            verdict = [
                placed(each, message("success" if roll["passed"] else "failure")) for each in _needs(roll)
            ]
            yield OutputLine("detail", joined([f"= {roll['total']}", *verdict]))
            for title, parts in (
                (message("the dice, {dice}:", dice=roll["dice"]), roll["source"]),
                (message("the {number} needed:", number=roll["needs"]), roll["basis"]),
            ):
                if parts:
                    yield OutputLine("roll", title)
                    yield from (OutputLine("detail", _modifier(modifier)) for modifier in parts)


def _dice(roll: RollRecord, *, named: bool) -> str:
    heading = joined([roll["who"], roll["purpose"]]) if named and roll["who"] else roll["purpose"]
    return placed(
        heading, joined([roll["dice"], shown(roll["fallen"])], " ") if roll["fallen"] else roll["dice"]
    )


def _in_order(modifiers: list[ModifierRecord]) -> list[ModifierRecord]:
    return sorted(modifiers, key=lambda modifier: modifier["times"] == 1)


def _modifier(modifier: ModifierRecord) -> str:
    times = f"×{modifier['times']} " if modifier["times"] != 1 else ""
    value = f"{modifier['value']:+} " if modifier["value"] else ""
    return filled(
        times + value + "{reason} ({rule})", {"reason": modifier["reason"], "rule": modifier["rule"]}
    )


def _needs(roll: RollRecord) -> list[str]:
    """Say what a check needed. Any other roll gives an empty list."""
    if (number := roll["needs"]) is None:
        return []
    needs = message("needs {number} or less" if roll["under"] else "needs {number}", number=number)
    if roll["passed"] == (roll["total"] <= number if roll["under"] else roll["total"] >= number):
        return [needs]
    return [
        joined([needs, message("but it passes regardless" if roll["passed"] else "but it fails regardless")])
    ]


INDENTS = {"round": 0, "note": 0, "when": 1, "event": 2, "was": 2, "roll": 6, "detail": 10}


def with_aside(line: OutputLine) -> str:
    """Return a line's text, followed by its aside."""
    return line.text + " (" + line.aside + ")" if line.aside else line.text


def plain(lines: Iterable[OutputLine]) -> str:
    """Lay out lines as plain text."""
    return "\n".join(" " * INDENTS[line.style] + translated(with_aside(line)) for line in lines)
