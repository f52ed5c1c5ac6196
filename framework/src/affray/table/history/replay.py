"""Changing the past: the fight is taken back, and what followed is played again with its own dice."""

from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from affray.engine.contexts.events import Event
from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.model.agenda import Moment, parts_of
from affray.errors import AffrayError, PluginError
from affray.messages import message
from affray.table.commands.lines import split_dice
from affray.table.dice_source import DiceSource
from affray.table.history.command_history import Command, History, InMemoryHistory, Link, changes, moved
from affray.table.history.replay_dice import OldDice, ReplayDiceSource, spare_in, verb_of, with_spare
from affray.table.history.stored import Snapshot
from affray.table.reply import Reply
from affray.table.views.narration import OutputLine, narrate, retracted, sentence

Player = Callable[[History, str, DiceSource], object]
"""Does one line, less its typed dice, on a history."""


class Correction(NamedTuple):
    """What to do differently."""

    links: list[Link]
    """From the line to be changed to the latest."""
    line: str | None
    """What it becomes, or None to drop it."""
    override: RollOverride | None = None
    inserted: bool = False
    """The line goes before the first of the links, and not in its place."""


def correct(history: History, line: str, correction: Correction, play: Player) -> Reply:
    """Make a correction, and say where the outcome differs."""
    commands, final = [link.command for link in correction.links], history.snapshot()
    if correction.inserted:
        commands.insert(0, Command(correction.line or "", {}, [], [], []))
    before = final
    afters: list[Snapshot] = []
    for command in reversed(commands):
        afters.insert(0, {key: before[key] for key in ("time", "waits")})
        before = moved(before, command, forward=False)
    # New dice are drawn from where the old ones left off, so that none comes up twice.
    draft = InMemoryHistory(before | {"seed": final["seed"], "draws": final["draws"]})
    draft.from_roster, draft.on_roster = history.from_roster, history.on_roster  # type: ignore[method-assign]
    draft.characters = history.characters  # type: ignore[method-assign]
    old, spare, notes = OldDice(commands), spare_in(final), []
    replayed: list[tuple[Command, Snapshot]] = []
    for place, command in enumerate(commands):
        text, faces = (split_dice(command.line)[0], []) if place else split_dice(correction.line or "")
        if not text:
            continue
        if place and not verb_of(text) and _stands_in_mid_round(draft.snapshot()):
            # Its roll is gone, but not the rest of the round, which it also played.
            text = "next"
        dice_source = ReplayDiceSource(faces, old, place, afters[place], last=place == len(commands) - 1)
        dice_source.overrides = [
            *command.overrides,
            *([correction.override] if correction.override and not place else []),
        ]
        dice_source.spare, head = spare, draft.head
        try:
            play(draft, text, dice_source)
        except AffrayError as error:
            if not place or isinstance(error, PluginError):
                raise
            notes.append(
                OutputLine(
                    "note",
                    message(
                        'Left out, as it no longer applies: "{line}". {error}', line=command.line, error=error
                    ),
                )
            )
        if dice_source.rolled_for:
            notes.append(
                OutputLine(
                    "note", message("Newly needed, and rolled here: {rolls}.", rolls=dice_source.rolled_for)
                )
            )
        if draft.head != head:
            again = next(draft.story()).command
            same = text == split_dice(command.line)[0] and _typed(again) == _typed(command)
            replayed.append((again._replace(line=command.line) if same else again, draft.snapshot()))
    if replayed:
        replayed[-1] = replayed[-1][0], with_spare(replayed[-1][1], [*old.left(), *spare])
    states = [before, *(after for _, after in replayed)]
    kept = [
        command._replace(effects=changes(*pair))
        for (command, _), pair in zip(replayed, pairwise(states), strict=True)
    ]
    history.correct(line, correction.links[0].previous, kept, states[-1])
    events = [event for command in kept for event in command.events]
    differences = list(_differences([event for command in commands for event in command.events], events))
    done = message('Played again from "{line}", with the same dice.', line=correction.line)
    if correction.line is None:
        done = message('Dropped "{line}", with the same dice.', line=commands[0].line)
    opening = [] if correction.override else [OutputLine("note", done)]
    return Reply(
        events,
        (*opening, *(differences or [OutputLine("note", message("The outcome is the same."))]), *notes),
    )


def _stands_in_mid_round(snapshot: Snapshot) -> bool:
    return not snapshot["waits"] and parts_of(snapshot["time"])[1] is not Moment.BETWEEN


def _typed(command: Command) -> list[int]:
    return [die.face for die in command.dice if die.typed]


def _differences(before: list[Event], after: list[Event]) -> Iterator[OutputLine]:
    for gone, events in compared(before, after):
        yield from gone
        for event in events:
            yield from narrate([event], (event["round"], event["when"]))


def compared(before: list[Event], after: list[Event]) -> Iterator[tuple[list[OutputLine], list[Event]]]:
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
            yield (list(map(retracted, gone)), after[new_start:new_end])
