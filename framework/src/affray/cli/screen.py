"""A fight's status, laid out for a terminal."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

from affray.cli.output import console, print_table, print_told, safe
from affray.messages import agreeing, joined, listed, message, placed, translated
from affray.table.views.documents import CombatantStatus, Gauge, Panel, Status
from affray.table.views.narration import OutputLine, roll_line
from affray.table.views.not_played import by_combatant
from affray.table.views.posts import NO_PLAYERS, headline

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

    from affray.table.reply import Reply

BAR = 10


def print_question(status: Status, *, in_prompt: bool = False) -> None:
    """Print what the fight is waiting for, after the rolls that led up to it.

    With `in_prompt`, a question about dice is left out, since the prompt shows it.
    """
    if wait := status["waiting_for"]:
        print_told(OutputLine("roll", roll_line(roll)) for roll in wait["rolls"])
        print_told([] if in_prompt and wait["kind"] == "dice" else [OutputLine("note", wait["text"])])


def print_outlook(status: Status, reply: "Reply") -> None:
    """After a line: print the timeline if it stopped in a new round, and name hidden foes who met the players."""
    if (
        status["waiting_for"]
        and reply.since
        and any(event["round"] > reply.since[0] for event in reply.events)
    ):
        print_told(timeline(status))
    hidden = {who["id"]: who["name"] for who in status["combatants"] if who["hidden"]}
    theirs = {who["id"] for who in status["combatants"] if who["side"] in status["players"]} - hidden.keys()
    met = [
        event["involves"]
        for event in reply.events
        if event["rolls"] and theirs.intersection(event["involves"])
    ]
    for name in dict.fromkeys(hidden[number] for involves in met for number in involves if number in hidden):
        print_told(
            [
                OutputLine(
                    "note", message('The players hear nothing of {name} until "reveal {name}".', name=name)
                )
            ]
        )


def print_status(status: Status) -> None:
    """Print the round, everybody by side, what is to come, and the open question."""
    from rich.text import Text

    out = console()
    out.print(
        Text(safe(placed(status["name"], headline(status))), "bold"),
        Text(safe(message("(seed {seed})", seed=status["seed"])) if "seed" in status else "", "dim"),
    )
    if status["combatants"]:
        print_table(_roster(status["combatants"], status["players"]))
    for who in status["combatants"]:
        for title, rows in who["boxes"].items():
            if any(cell["ticked"] for cells in rows.values() for cell in cells.values()):
                print_table(_boxes(placed(who["name"], title), rows))
    print_not_played(status.get("not_played", ()), message("Not played, and yours to apply:"))
    if "seed" in status and not (status["players"] or status["over"]):
        print_told([OutputLine("note", NO_PLAYERS)])
    print_told(timeline(status))
    print_question(status)


def print_not_played(entries: Iterable[Mapping[str, object]], heading: str) -> bool:
    """Print what the sheets hold and no rule plays. Return whether there was anything."""
    rows = [OutputLine("event", placed(names, what)) for names, what in by_combatant(entries)]
    print_told([OutputLine("note", heading), *rows] if rows else [])
    return bool(rows)


def gauges_text(who: CombatantStatus | None) -> str:
    """Return somebody's gauges, health and conditions on one line."""
    if not who:
        return ""
    gauges = [f"{each['value']}/{each['out_of']} " + each["name"] for each in who["gauges"] if each["out_of"]]
    return joined([*gauges, who["health"], *who["conditions"]])


def _roster(combatants: list[CombatantStatus], players: list[str]) -> "Table":
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, show_header=False, pad_edge=False)
    for no_wrap in (True, True, True, False, False):
        table.add_column(no_wrap=no_wrap)
    apart = len({who["position"] for who in combatants}) > 1
    for side in dict.fromkeys(who["side"] for who in combatants):
        members = [who for who in combatants if who["side"] == side]
        standing = sum(who["standing"] for who in members)
        count = message(
            "{standing} of {total} standing, players"
            if side in players
            else "{standing} of {total} standing",
            standing=standing,
            total=len(members),
        )
        table.add_row(Text(safe(side), "bold"), Text(safe(count), "dim"))
        for who in members:
            table.add_row(
                Text(safe(f"  {who['name']}")),
                Text("\n").join(map(_gauge, who["gauges"])) or Text(safe(who["health"]) * who["standing"]),
                Text(safe(message("at {metres:g} m", metres=who["position"])) if apart else ""),
                Text(safe(joined(_remarks(who))), "yellow" if who["standing"] else ""),
                Text("\n".join(map(safe, filter(None, (who["summary"], _carried(who))))), "dim"),
                style="" if who["standing"] else "dim",
            )
    return table


def _carried(who: CombatantStatus) -> str:
    items = [each["text"] for each in who["supplies"] if each["left"]]
    return message("Carries: {items:, }", items=items) if items else ""


def _gauge(gauge: Gauge) -> "Text":
    from rich.text import Text

    value, most = gauge["value"], gauge["out_of"]
    if not most or not isinstance(value, int):
        return Text(safe(joined([gauge["name"], value], " ")))
    share = min(max(value / most, 0), 1)
    filled = max(round(share * BAR), value > 0)
    colour = "green" if share > 1 / 2 else "yellow" if share > 1 / 4 else "red"
    bar = Text.assemble((safe("█" * filled), colour), (safe("░" * (BAR - filled)), "dim"))
    return bar.append(safe(f" {value}/{most} " + gauge["name"]))


def _remarks(who: CombatantStatus) -> list[str]:
    remarks = [] if who["standing"] else [who["fate"]]
    until = who["until_round"]
    remarks += [
        message("{condition} (to round {round})", condition=name, round=until[name])
        if name in until
        else name
        for name in who["conditions"]
    ]
    remarks += [agreeing(message("hidden"), who["name"])] * who["hidden"]
    if (known_as := who.get("known_as", who["name"])) != who["name"]:
        remarks.append(message("{name} to the players", name=known_as))
    if who["standing"]:
        remarks += [message("rear rank")] * (who["rank"] == "rear")
        if who["order"]:
            remarks.append(message("order: {order}", order=who["order"]))
        elif who["orders"] == "person":
            remarks.append(message("no order yet"))
    return remarks


def _boxes(title: str, rows: Panel) -> "Table":
    from rich.table import Table

    columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
    table = Table(safe(title), *map(safe, columns), box=None, pad_edge=False)
    for row, cells in rows.items():
        ticks = [cells.get(column, {"ticked": 0, "boxes": 0}) for column in columns]
        table.add_row(
            "  " + safe(row),
            *(safe("■" * each["ticked"] + "□" * (each["boxes"] - each["ticked"])) for each in ticks),
        )
    return table


def timeline(status: Status) -> list[OutputLine]:
    """Lay out what is still to come, by round and by the place in it, in the reader's language."""
    if not status["timeline"]:
        return []
    lines = []
    for round_, entries in groupby(status["timeline"], lambda entry: entry["round"]):
        due: dict[str, list[str]] = (
            {translated(mark): [] for mark in status["marks"]} if round_ == status["round"] else {}
        )
        for entry in entries:
            due.setdefault(translated(entry["when"]), []).append(_mid_line(entry["text"]))
        heading = message(
            "Still to come:" if round_ == status["round"] else "In round {round}:", round=round_
        )
        lines.append(OutputLine("note", heading))
        width = max(map(len, due))
        lines += [
            OutputLine("event", f"{when:{width}}  {_merged(texts) or '·'}".lstrip())
            for when, texts in due.items()
        ]
    return lines


def _mid_line(text: str) -> str:
    """Translate a text as if others came before it, so that its first article takes no capital."""
    return translated(joined(["", text], " "))[1:]


def _merged(texts: list[str]) -> str:
    """Join translated entries, so that "Ann: shoot" and "Bob: shoot" in a row become "Ann and Bob: shoot"."""
    colon = translated(placed(" ", ""))[1:]
    runs = groupby((text.partition(colon) for text in texts), lambda parts: parts[2])
    merged = [listed(name for name, _, _ in run) + (what and colon + what) for what, run in runs]
    return translated(joined(merged, "; "))
