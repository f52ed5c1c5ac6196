"""The lines that change nothing: `why`, `history` and `help`."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from affray.engine.contexts.events import Event
from affray.engine.model.combatants import Combatant
from affray.engine.plugins.actions import Action
from affray.errors import AffrayError
from affray.messages import agreeing, joined, message, translated
from affray.spelling import match
from affray.table.commands.lines import LINES, Line, lines_of
from affray.table.commands.menu import ALWAYS_OFFERED, choices_of, legal_actions
from affray.table.commands.names import Names
from affray.table.commands.verbs import verbs
from affray.table.history.command_history import History
from affray.table.history.stored import StoredFight
from affray.table.loaded_fight import LoadedFight
from affray.table.reply import Reply
from affray.table.views.narration import OutputLine, explain, sentence

MOST_LISTED = 12
"""The choices of one option that a list of actions gives whole, or twice that of a sheet's own."""
_AIMS = {"foe": message("[FOE]"), "ally": message("[ALLY]"), "anyone": message("[TARGET]")}


def why(history: History, words: Sequence[str]) -> Reply:
    """Explain the last action in which dice were rolled: anybody's, or one combatant's."""
    names = list(StoredFight(history.snapshot()).numbers)
    name = match(" ".join(words), names, message("combatant")) if words else None
    beat: list[Event] = []

    def wanted() -> bool:
        return any(name in (None, roll["who"]) for event in beat for roll in event["rolls"])

    for event in history.latest():
        if beat and event["beat"] != beat[0]["beat"]:
            if wanted():
                break
            beat = []
        beat.insert(0, event)
    if not wanted():
        note = message("{name} has not rolled yet." if name else "Nothing has been rolled yet.", name=name)
        return Reply([], (OutputLine("note", note),))
    return Reply(beat, tuple(explain(beat)))


def history(history: History, words: Sequence[str]) -> Reply:
    """List the last lines with their numbers, for `change` and `drop`."""
    if not re.fullmatch("[0-9]{0,6}", wanted := " ".join(words)):
        raise AffrayError(message('Say "history", or how many lines: "history 50".'))
    links = [link for link in islice(history.story(), int(wanted or 15)) if link.previous][::-1]
    notes = []
    for link in links:
        told = next((sentence(event).text for event in link.command.events if event["template"]), "")
        notes.append(OutputLine("note", f"{link.number:4}  {link.command.line}", told))
    return Reply([], tuple(notes) or (OutputLine("note", message("No line has been typed yet.")),))


def lines_help(lines: Mapping[str, Line] = LINES) -> Reply:
    """List the lines."""
    rows = [
        (
            message("Ann attack orc3"),
            message("An order, carried out at Ann's moment. It stands until changed."),
        ),
        (message("Ann charge orc3 anyway"), message("The same, overruling a refusal.")),
    ]
    rows += [(line.example, line.meaning) for line in lines.values()]
    return _two_columns(rows)


def help_(loaded: LoadedFight, words: Sequence[str]) -> Reply:
    """List the lines, or what one combatant can do now, or tell of one action."""
    if not words:
        return lines_help(lines_of(loaded))
    (who, *_), rest = Names(loaded.state).leading(words)
    actions = loaded.scene.rulebook.actions[who.system]
    if rest:
        spellings = verbs(loaded, who)
        wanted = [spellings[match(" ".join(rest), spellings, message("action"))]]
    else:
        wanted = [name for name, _ in legal_actions(loaded, who)]
    told: set[object] | None = None if rest else set()
    usages = (
        _usage(actions[name], who, told) if name in actions else (name, ALWAYS_OFFERED[name])
        for name in wanted
    )
    reply = _two_columns(list(usages))
    if rest or not (others := [action.name for action in actions.values() if action.name not in wanted]):
        return reply
    text = message(
        'Not for {who} just now: {actions:, }. "help NAME ACTION" tells of one.', who=who, actions=others
    )
    return reply._replace(notes=(*reply.notes, OutputLine("note", text)))


def _usage(action: Action, who: Combatant, told: set[object] | None) -> tuple[str, str]:
    """Say how an action is typed. In a list of them, `told` holds the options that an earlier one has given."""
    options: dict[str, dict[object, str]] = {}
    for word, (option, value) in choices_of(action, who).items():
        options.setdefault(action.label(option), {}).setdefault(value, agreeing(word, who.name))
    adds, single, above = [], [], []
    for name, choices in options.items():
        words, from_the_sheet = list(choices.values()), callable(action.options[name])
        if len(words) == 1 and not from_the_sheet:
            single += words
        elif told is not None and (name, *words) in told and len(words) > 2:
            above.append(name)
        elif told is not None and len(words) > MOST_LISTED * (1 + from_the_sheet):
            adds.append(message("{name!c}: {words:, }, …", name=name, words=words[: MOST_LISTED // 2]))
        else:
            adds.append(message("{name!c}: {words:or}.", name=name, words=words))
        if told is not None:
            told.add((name, *words))
    single += [action.label(name) + " N" for name, choices in action.options.items() if choices is int]
    if single:
        adds.append(message("Takes {words}.", words=[message('"{word}"', word=word) for word in single]))
    if above:
        adds.append(message("{names!c}: as above.", names=above))
    if action.shorthands:
        adds.append(message("Also said: {verbs:, }.", verbs=[each.verb for each in action.shorthands]))
    usage = joined(filter(None, [action.name, _AIMS.get(action.aim)]), " ")
    return usage, joined(filter(None, [action.help, *adds, f"({action.rule})"]), " ")


def _two_columns(rows: list[tuple[str, str]]) -> Reply:
    examples = [translated(example) for example, _ in rows]
    padded = (example.ljust(max(map(len, examples)) + 2) for example in examples)
    return Reply([], tuple(OutputLine("note", left + row[1]) for left, row in zip(padded, rows, strict=True)))
