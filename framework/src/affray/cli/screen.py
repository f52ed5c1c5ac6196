"""A fight's status, laid out for a terminal."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import TYPE_CHECKING

from affray.cli.output import console, print_table, print_told, safe
from affray.messages import listed
from affray.table.views.documents import CombatantStatus, Gauge, Panel, Status
from affray.table.views.narration import OutputLine, roll_line
from affray.table.views.not_played import by_combatant
from affray.table.views.posts import NO_PLAYERS, headline

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

    from affray.table.reply import Reply

BAR = 10


def print_question(status: Status, *, cued: bool = False) -> None:
    """Print what the fight is waiting for, after the rolls that led up to it. If `cued`, a prompt names the dice."""
    if wait := status["waiting_for"]:
        print_told(OutputLine("roll", roll_line(roll)) for roll in wait["rolls"])
        print_told([] if cued and wait["kind"] == "dice" else [OutputLine("note", wait["text"])])


def print_outlook(status: Status, reply: "Reply") -> None:
    """Print what is to come, if a line has begun a round and stopped in it, and what the line reminds of."""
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
        print_told([OutputLine("note", f'The players hear nothing of {name} until "reveal {name}".')])


def print_status(status: Status) -> None:
    """Print the round, everybody by side, what is to come, and the open question."""
    from rich.text import Text

    out = console()
    out.print(
        Text(safe(f"{status['name']}: {headline(status)}"), "bold"),
        Text(f"(seed {status['seed']})" if "seed" in status else "", "dim"),
    )
    if status["combatants"]:
        print_table(_roster(status["combatants"], status["players"]))
    for who in status["combatants"]:
        for title, rows in who["boxes"].items():
            if any(cell["ticked"] for cells in rows.values() for cell in cells.values()):
                print_table(_boxes(f"{who['name']}: {title}", rows))
    print_not_played(status.get("not_played", ()), "Not played, and yours to apply:")
    if "seed" in status and not (status["players"] or status["over"]):
        print_told([OutputLine("note", NO_PLAYERS)])
    print_told(timeline(status))
    print_question(status)


def print_not_played(entries: Iterable[Mapping[str, object]], heading: str) -> bool:
    """Print what no rule plays, and tell whether there is any."""
    rows = [OutputLine("event", f"{names}: {what}") for names, what in by_combatant(entries)]
    print_told([OutputLine("note", heading), *rows] if rows else [])
    return bool(rows)


def gauges_text(who: CombatantStatus | None) -> str:
    """Say in a few words how somebody is."""
    if not who:
        return ""
    gauges = [f"{each['value']}/{each['out_of']} {each['name']}" for each in who["gauges"] if each["out_of"]]
    return ", ".join([*gauges, who["health"], *who["conditions"]])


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
        table.add_row(
            Text(safe(side), "bold"),
            Text(f"{standing} of {len(members)} standing" + ", players" * (side in players), "dim"),
        )
        for who in members:
            table.add_row(
                Text(safe(f"  {who['name']}")),
                Text("\n").join(map(_gauge, who["gauges"])) or Text(who["health"] * who["standing"]),
                Text(f"at {who['position']:g} m" if apart else ""),
                Text(safe(", ".join(_remarks(who))), "yellow" if who["standing"] else ""),
                Text(safe(who["summary"]), "dim"),
                style="" if who["standing"] else "dim",
            )
    return table


def _gauge(gauge: Gauge) -> "Text":
    from rich.text import Text

    value, most = gauge["value"], gauge["out_of"]
    if not most or not isinstance(value, int):
        return Text(safe(f"{gauge['name']} {value}"))
    share = min(max(value / most, 0), 1)
    filled = max(round(share * BAR), value > 0)
    colour = "green" if share > 1 / 2 else "yellow" if share > 1 / 4 else "red"
    bar = Text.assemble((safe("█" * filled), colour), (safe("░" * (BAR - filled)), "dim"))
    return bar.append(safe(f" {value}/{most} {gauge['name']}"))


def _remarks(who: CombatantStatus) -> list[str]:
    remarks = [] if who["standing"] else [who["fate"]]
    until = who["until_round"]
    remarks += [f"{name} (to round {until[name]})" if name in until else name for name in who["conditions"]]
    remarks += ["hidden"] * who["hidden"]
    remarks += [
        f"{name} to the players" for name in [who.get("known_as", who["name"])] if name != who["name"]
    ]
    if who["standing"]:
        remarks += ["rear rank"] * (who["rank"] == "rear")
        remarks += (
            [f"order: {who['order']}"] if who["order"] else ["no order yet"] * (who["orders"] == "person")
        )
    return remarks


def _boxes(title: str, rows: Panel) -> "Table":
    from rich.table import Table

    columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
    table = Table(safe(title), *map(safe, columns), box=None, pad_edge=False)
    for row, cells in rows.items():
        ticks = [cells.get(column, {"ticked": 0, "boxes": 0}) for column in columns]
        table.add_row(
            safe(f"  {row}"),
            *(safe("■" * each["ticked"] + "□" * (each["boxes"] - each["ticked"])) for each in ticks),
        )
    return table


def timeline(status: Status) -> list[OutputLine]:
    """Lay out what is still to come, by round and by the place in it."""
    if not status["timeline"]:
        return []
    lines = []
    for round_, entries in groupby(status["timeline"], lambda entry: entry["round"]):
        due: dict[str, list[str]] = (
            {mark: [] for mark in status["marks"]} if round_ == status["round"] else {}
        )
        for entry in entries:
            due.setdefault(entry["when"], []).append(entry["text"])
        lines.append(
            OutputLine("note", "Still to come:" if round_ == status["round"] else f"In round {round_}:")
        )
        width = max(map(len, due))
        lines += [
            OutputLine("event", f"{when:{width}}  {_together(texts) or '·'}".lstrip())
            for when, texts in due.items()
        ]
    return lines


def _together(texts: list[str]) -> str:
    """Name together those in a row who do the same."""
    runs = groupby((text.partition(": ") for text in texts), lambda parts: parts[2])
    return "; ".join(listed(name for name, _, _ in run) + (what and f": {what}") for what, run in runs)
