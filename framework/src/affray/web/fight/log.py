"""The log's entries, and what opens under one: its working, and the ways to correct it."""

from itertools import takewhile
from typing import NamedTuple

from affray.engine.contexts.events import Event
from affray.errors import AffrayError
from affray.messages import message
from affray.table.commands.corrections import aims_in
from affray.table.commands.lines import split_dice
from affray.table.fight import Fight
from affray.table.history.command_history import History, Link
from affray.table.history.replay_dice import verb_of
from affray.table.views.log_entries import actions, key_of
from affray.table.views.narration import OutputLine, explain, narrate
from affray.web.templating import fragment

EVENTS = 60
"""How many the log shows until earlier ones are asked for."""


class LogEntry(NamedTuple):
    """One action in the log."""

    key: str
    round: int
    when: str
    secret: bool
    sentences: list[OutputLine]


class Log(NamedTuple):
    """Some entries, the latest first."""

    entries: list[LogEntry]
    more: int
    """The number of events to ask for in order to see earlier ones, or 0 if these are all."""


def entry_of(action: list[Event], key: str) -> LogEntry | None:
    """Tell one action, unless it is only the working of another."""
    if all("summed" in event for event in action):
        return None
    first = action[0]
    lines = list(narrate(action, (first["round"], first["when"])))
    sentences = [line for line in lines if line.style == "event"] or lines
    return LogEntry(key, first["round"], first["when"], all(event["secret"] for event in action), sentences)


def latest(history: History, events: int = EVENTS) -> Log:
    """Return the entries that hold about so many events."""
    entries, told = list[LogEntry](), 0
    for action in actions(history):
        if told >= events:
            return Log(entries, told + 8 * EVENTS)
        if entry := entry_of([each.event for each in action], key_of(action)):
            entries.append(entry)
            told += len(entry.sentences)
    return Log(entries, 0)


def opened(fight: Fight, key: str) -> str:
    """Render what opens under an entry."""
    with fight.history.reading():
        action = next((each for each in actions(fight.history) if key_of(each) == key), None)
        names = [who["name"] for who in fight.status()["combatants"]]
        if action is None:
            raise AffrayError(message("That entry is no longer in the log."))
        earlier = _earlier_dice(fight.history, action[0].link)
    links = [link for link in {told.link.number: told.link for told in action}.values() if link.previous]
    aims = {
        aim: link.number
        for link in links[::-1]
        for aim in aims_in(link, [told.event for told in action if told.link is link], names)
    }
    return fragment(
        "entry",
        key=key,
        why=[line for line in explain(told.event for told in action) if line.style != "event"],
        rolls=[(told.link.number, *each) for told in action if told.link.previous for each in told.rolls()],
        aims=aims,
        names=names,
        lines=[
            (
                link.number,
                *split_dice(link.command.line),
                bool(verb_of(link.command.line)),
                list(dict.fromkeys(die.purpose for die in link.command.dice if die.typed)),
            )
            for link in earlier + links
        ],
    )


def _earlier_dice(history: History, link: Link) -> list[Link]:
    """Return the lines that gave dice for a step which went on waiting until a later one."""
    before = (each for each in history.story() if each.number < link.number)
    # Players give their orders while somebody's dice are awaited.
    waiting = takewhile(
        lambda each: all(event["kind"] == "affray.ordered" for event in each.command.events), before
    )
    return [each for each in waiting if any(die.typed for die in each.command.dice)][::-1]
