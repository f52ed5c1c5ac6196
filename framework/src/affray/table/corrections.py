"""Changing the past: the fight is taken back, and what followed is played again with its own dice."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from affray.engine.events import Event, RollRecord
from affray.engine.tweaks import Tweak
from affray.errors import AffrayError, PluginError
from affray.spelling import fold, listed, matches
from affray.table.hands import Hands
from affray.table.history import History, Link, Memory, changes, moved
from affray.table.lines import split_dice
from affray.table.names import phrases
from affray.table.narration import Told, narrate, sentence
from affray.table.replaying import OldDice, ReplayHands
from affray.table.reply import Reply
from affray.table.snapshot import section

MAX_REPLAYED = 500
"""Lines back that a correction may reach."""

Player = Callable[[History, str, Hands], object]
"""Does one line, less its typed dice, on a history."""


class Correction(NamedTuple):
    """What to do differently."""

    links: list[Link]
    """From the line to be changed to the latest."""
    line: str | None
    """What it becomes, or None to drop it."""
    tweak: Tweak | None = None


def read_change(history: History, words: Sequence[str]) -> Correction:
    """Read `change 12: NEW LINE`, or `change OLD to NEW` for the latest line that has those words."""
    text = " ".join(words)
    if found := re.fullmatch(r"([0-9]{1,9}) ?: ?(.+)", text):
        return Correction(_back_to(history, int(found[1])), found[2])
    old, to, new = text.partition(" to ")
    if not to:
        raise AffrayError('Say "change orc3 to orc4", or "change 12: NEW LINE". "history" numbers the lines.')
    link, span = _mentioning(history, old) or (None, None)
    if link is None or span is None:
        raise AffrayError(f'No recent line has "{old}" in it. "history" lists them.')
    was = link.command.line.split()
    line = " ".join([*was[: span[0]], new, *was[span[1] :]])
    # Dice that are left as they were are found again by their purpose, and need not all be used.
    if split_dice(line)[1] == split_dice(link.command.line)[1]:
        line = split_dice(line)[0]
    return Correction(_back_to(history, link.number), line)


def _mentioning(history: History, old: str) -> tuple[Link, tuple[int, int]] | None:
    for link in islice(history.story(), MAX_REPLAYED):
        words = link.command.line.split()
        for start in range(len(words) if link.previous else 0):
            if words[start : start + len(old.split())] == old.split():
                return link, (start, start + len(old.split()))
            for phrase, rest in phrases(words[start:]):
                if fold(phrase) == fold(old) and fold(words[start]):
                    return link, (start, len(words) - len(rest))
    return None


def read_drop(history: History, words: Sequence[str]) -> Correction:
    """Read `drop 12`."""
    if not re.fullmatch("[0-9]{1,9}", " ".join(words)):
        raise AffrayError('Say which line: "drop 12". "history" numbers them.')
    links = _back_to(history, int(words[0]))
    if split_dice(links[0].command.line)[0] == "roll":
        raise AffrayError(
            f'That line answers a roll, which has to be made. Give other dice: "change {words[0]}: 17 6".'
        )
    return Correction(links, None)


def _back_to(history: History, number: int) -> list[Link]:
    links: list[Link] = []
    for link in islice(history.story(), MAX_REPLAYED):
        links.append(link)
        if link.number == number and link.previous:
            return links[::-1]
    raise AffrayError(
        f'There is no line {number} among the last {MAX_REPLAYED} that can be changed. "history" numbers them.'
    )


def read_amend(history: History, words: Sequence[str]) -> Correction:
    """Read `amend [NAME] +1 [damage] [REASON]`, `amend [NAME] hit` or `amend [NAME] miss`."""
    found = re.fullmatch(
        r"(.*?) ?(?:([+−-] ?[0-9]{1,4})|\b(hits?|miss(?:es)?)\b) ?(.*)", " ".join(words), re.I
    )
    if not found:
        raise AffrayError('Say "amend +1", "amend Ann +2 damage", "amend hit" or "amend miss".')
    names = [who["name"] for who in section(history.snapshot(), "who").values()]
    named = matches(found[1], names) if found[1] else []
    if found[1] and len(named) != 1:
        raise AffrayError(f'"{found[1]}" is not the name of one combatant.')
    bonus = int((found[2] or "0").replace("−", "-").replace(" ", ""))
    passes = found[3].lower().startswith("hit") if found[3] else None
    waits, links = history.snapshot()["waits"], []
    for link in islice(history.story(), MAX_REPLAYED):
        links.append(link)
        rolls = [(event["beat"], roll) for event in link.command.events for roll in event["rolls"]]
        if waits and len(links) == 1:
            rolls += [(history.snapshot()["beat"], roll) for roll in waits[-1]["rolls"]]
        # Real dice are what a forgotten bonus is about, even if monsters have rolled since on the same line.
        rollers = named or [die.who for die in link.command.dice if die.typed and die.who in names][-1:]
        if link.previous and (tweak := _last_roll(rolls, rollers, found[4])):
            return Correction(
                links[::-1], split_dice(link.command.line)[0], tweak._replace(bonus=bonus, passes=passes)
            )
    raise AffrayError("There is no such roll to amend.")


def _last_roll(rolls: list[tuple[int, RollRecord]], rollers: list[str], text: str) -> Tweak | None:
    """Find the roll meant: the last with a purpose that the text begins with, or else the last action's check."""
    theirs = [
        (place, beat, roll)
        for place, (beat, roll) in enumerate(rolls)
        if not rollers or roll["who"] in rollers
    ]
    text = text.removeprefix("on ").removeprefix("for ")
    chosen = [each for each in theirs if text.lower().startswith(each[2]["purpose"].lower())]
    reason = text[len(chosen[-1][2]["purpose"]) :].strip() if chosen else text
    if not chosen and not text.lower().startswith("damage"):
        checks = [each for each in theirs if each[2]["needs"] is not None]
        last = [each for each in checks if each[1] == checks[-1][1]]
        chosen = [
            each
            for each in last
            if (each[2]["who"], each[2]["purpose"]) == (last[0][2]["who"], last[0][2]["purpose"])
        ]
    if not chosen:
        return None
    place, _, roll = chosen[-1]
    before = sum(
        (each["who"], each["purpose"]) == (roll["who"], roll["purpose"]) for _, each in rolls[:place]
    )
    return Tweak(roll["who"], roll["purpose"], before, reason=reason.removeprefix("for "))


def correct(history: History, line: str, correction: Correction, play: Player) -> Reply:
    """Make a correction, and say where the outcome differs."""
    commands, final = [link.command for link in correction.links], history.snapshot()
    snapshot = final
    asked = []
    for command in reversed(commands):
        asked.append({(wait["id"], wait["about"]) for wait in snapshot["waits"]})
        snapshot = moved(snapshot, command, forward=False)
    # New dice are drawn from where the old ones left off, so that none comes up twice.
    draft = Memory(snapshot | {"seed": final["seed"], "draws": final["draws"]})
    draft.from_roster, draft.on_roster = history.from_roster, history.on_roster  # type: ignore[method-assign]
    old, notes = OldDice(commands), []
    for place, command in enumerate(commands):
        text, faces = (split_dice(command.line)[0], []) if place else split_dice(correction.line or "")
        if not text:
            continue
        hands = ReplayHands(faces, old, place, None if place == len(commands) - 1 else asked[-1 - place])
        hands.tweaks = [*command.tweaks, *([correction.tweak] if correction.tweak and not place else [])]
        try:
            play(draft, text, hands)
        except AffrayError as error:
            if not place or isinstance(error, PluginError):
                raise
            notes.append(Told("note", f'Left out, as it no longer applies: "{command.line}". {error}'))
        if hands.rolled_for:
            notes.append(Told("note", f"Newly needed, and rolled here: {listed(hands.rolled_for)}."))
    replayed = [link.command for link in draft.links()]
    if replayed:
        replayed[0] = replayed[0]._replace(
            effects=changes(snapshot, moved(draft.first, replayed[0], forward=True))
        )
    history.correct(line, correction.links[0].previous, replayed, draft.snapshot() if replayed else snapshot)
    events = [event for command in replayed for event in command.events]
    differences = list(_differences([event for command in commands for event in command.events], events))
    done = (
        f'Dropped "{commands[0].line}"'
        if correction.line is None
        else f'Played again from "{correction.line}"'
    )
    head = [] if correction.tweak else [Told("note", f"{done}, with the same dice.")]
    return Reply(events, (*head, *(differences or [Told("note", "The outcome is the same.")]), *notes))


def _differences(before: list[Event], after: list[Event]) -> Iterator[Told]:
    for gone, events in compared(before, after):
        yield from gone
        for event in events:
            yield from narrate([event], (event["round"], event["when"]))


def compared(before: list[Event], after: list[Event]) -> Iterator[tuple[list[Told], list[Event]]]:
    """Yield, for each place where two tellings differ, what is no longer so and what is so instead."""

    def gist(event: Event) -> tuple[object, ...]:
        return sentence(event), *((roll["total"], roll["needs"], roll["passed"]) for roll in event["rolls"])

    matcher = SequenceMatcher(
        None, list(map(gist, before)), list(map(gist, after)), autojunk=len(after) > 5000
    )
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change != "equal":
            now = {sentence(event) for event in after[new_start:new_end]}
            gone = [told for told in map(sentence, before[start:end]) if told.text and told not in now]
            yield (
                [told._replace(style="was", text=f"No longer: {told.text}") for told in gone],
                after[new_start:new_end],
            )
