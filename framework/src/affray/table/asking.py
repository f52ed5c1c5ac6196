"""The lines that change nothing: `why` and `help`."""

from collections.abc import Sequence

from affray.engine.events import Event
from affray.spelling import listed, match
from affray.table.history import History
from affray.table.lines import LINES
from affray.table.names import Names
from affray.table.narration import Told, explain
from affray.table.orders import choices_of
from affray.table.reply import Reply
from affray.table.sitting import Sitting
from affray.table.snapshot import section


def why(history: History, words: Sequence[str]) -> Reply:
    """Explain the last action in which dice were rolled: anybody's, or one combatant's."""
    names = [who["name"] for who in section(history.snapshot(), "who").values()]
    name = match(" ".join(words), names, "combatant") if words else None
    beat: list[Event] = []

    def wanted() -> bool:
        return any(name in (None, roll["who"]) for event in beat for roll in event["rolls"])

    for event in (event for command in history.backwards() for event in reversed(command.events)):
        if beat and event["beat"] != beat[0]["beat"]:
            if wanted():
                break
            beat = []
        beat.insert(0, event)
    if not wanted():
        return Reply(
            [], (Told("note", f"{name} has not rolled yet." if name else "Nothing has been rolled yet."),)
        )
    return Reply(beat, tuple(explain(beat)))


def help_(sitting: Sitting, words: Sequence[str]) -> Reply:
    """List the lines, or one combatant's actions."""
    if not words:
        rows = [("Ann attack orc3", "An order, carried out at Ann's moment. It stands until changed.")]
        rows += [(line.example, line.meaning) for line in LINES.values()]
    else:
        who = Names(sitting.state).leading(words)[0][0]
        rows = []
        for action in sitting.scene.rulebook.actions[who.system].values():
            options: dict[str, dict[str, None]] = {}
            for option, value in choices_of(action, who).values():
                options.setdefault(option, {})[str(value)] = None
            adds = [f" {name.capitalize()}: {listed(values, 'or')}." for name, values in options.items()]
            adds += [f' Takes "{name} N".' for name, choices in action.options.items() if choices is int]
            target = {"foe": " [FOE]", "ally": " [ALLY]", "anyone": " [TARGET]", "nobody": ""}[action.aim]
            rows.append((action.name + target, f"{action.help}{''.join(adds)} ({action.rule})"))
        rows += [("pass", "Do nothing."), ("tactic", "Drop the standing order, and follow the tactic.")]
    width = max(len(example) for example, _ in rows)
    return Reply([], tuple(Told("note", f"{example:{width}}  {meaning}") for example, meaning in rows))
