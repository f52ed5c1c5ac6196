"""The line language: which function a line is for."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from affray.dice.typed import are_faces, read_faces
from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.model.agenda import Entry, Step
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import HIDDEN
from affray.engine.runner import is_over
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold, suggest
from affray.table.commands import (
    advancing,
    combatants,
    conditions,
    damage,
    notes,
    orders,
    passing_time,
    set_values,
    statements,
    supplies,
    switches,
)
from affray.table.commands.names import Names, phrases
from affray.table.commands.verbs import verbs
from affray.table.commands.words import HIT, MISS, declare_verb, verb_called
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import Keyword, by_spelling

MAX_LINE = 4_000
Run = Callable[[LoadedFight, Sequence[str]], None]


class Line(NamedTuple):
    """One kind of line."""

    example: str
    meaning: str
    run: Run | None
    """None for the lines that work on the history, and run no rule."""


def _force(loaded: LoadedFight, words: Sequence[str]) -> None:
    if len(words) < 2 or not (words[0] in HIT or words[0] in MISS):
        raise AffrayError(
            message('Say "force hit" or "force miss", and then an order: "force hit Ann attack orc3".')
        )
    loaded.dice_source.overrides.append(override := RollOverride(passes=words[0] in HIT))
    run(loaded, " ".join(words[1:] if verb_called(words[1]) in LINES else ["now", *words[1:]]))
    if override in loaded.dice_source.overrides and not (loaded.waiting and loaded.waiting.dice.forcing):
        raise AffrayError(message("That line rolls nothing against a number, so there is nothing to force."))


def _try(loaded: LoadedFight, words: Sequence[str]) -> None:
    _refuse_if_over(loaded)
    orders.give(loaded, words, checked=False)


def _secretly(loaded: LoadedFight, words: Sequence[str]) -> None:
    if not words or verb_called(words[0]) == "secretly":
        raise AffrayError(
            message('Give the line that players are not to hear of: "secretly now Ann attack orc3".')
        )
    loaded.ctx.secretly = True
    verb = verb_called(words[0])
    edits = verb in ("give", "take", "set") or verb in loaded.scene.rulebook.lines
    before = _players_sheets(loaded) if edits else {}
    run(loaded, " ".join(words))
    after = _players_sheets(loaded) if edits else {}
    if changed := [who for who in before if after.get(who, before[who]) != before[who]]:
        raise AffrayError(
            message(
                'Players see the sheet of {who}, so that cannot be secret. Use "note" or "secretly mark" until '
                "they find out.",
                who=changed,
            )
        )


def _players_sheets(loaded: LoadedFight) -> dict[Combatant, object]:
    """Return what the players are shown of their own characters, other than their health."""
    scene, read = loaded.scene, loaded.state.read
    plugins = scene.rulebook.plugins
    return {
        who: (
            scene.origins[who].entrant,
            [read(who, each.left) for each in who.sheets[0].supplies()],
            [
                read(who, track)
                for track in scene.rulebook.tracks_of(who.system)
                if track.shown and not track.condition and track is not plugins[who.system].health
            ],
        )
        for who in scene.combatants
        if who.side in scene.players and not read(who, HIDDEN)
    }


# fmt: off
_LINES: list[tuple[str, str, str, Run | None]] = [
    ("now",      "now Ann attack orc3 = 17 6", "Carry out an order at once, out of turn.", orders.at_once),
    ("try",      "try Ann turn undead", "Give an order that is checked only when its turn comes.", _try),
    ("next",     "next, next round", "Go on until a person is needed; to the round's end.", advancing.next_),
    ("auto",     "auto, auto carefully", "Play to the end; stop if a player's character is in danger.", advancing.auto),
    ("roll",     "17 6, roll, roll 2d6", "Answer the waiting roll with real dice; have it rolled; roll any dice.",
                 advancing.answer_dice),
    ("hurt",     "hurt orc1, orc2 6d6 fire save spell", "Deal damage, past armour. A save halves it.", damage.hurt),
    ("heal",     "heal Ann 1d8", "Heal.", damage.heal),
    ("kill",     "kill orc3", "Make somebody dead, with no blow.", set_values.kill),
    ("mark",     "mark Ann blinded for 3 rounds", "Give any condition, even an invented one.", conditions.mark),
    ("unmark",   "unmark Ann blinded", "End a condition.", conditions.unmark),
    ("set",      "set Ann position 12", "Set any track, any key of the sheet, or a fate.", set_values.set_),
    ("give",     "give Ann 2 potions of healing", "Add to what somebody carries.", supplies.give),
    ("take",     "take Ann 3 arrows", "Take from what somebody carries.", supplies.take),
    ("force",    "force hit Ann attack orc3", "Carry out an order at once, and make it hit or miss.", _force),
    ("add",      "add 3 Wolf to raiders: ...",
                 'Bring in newcomers, with or without a sheet; "add hidden ..." hides them.', combatants.add),
    ("remove",   "remove orc3", "Take somebody out.", combatants.remove),
    ("side",     "side orc3 party", "Move somebody to another side.", combatants.side),
    ("players",  "players party", "Say which side the players are on.", combatants.players),
    ("hide",     "hide Shaman", "Keep somebody from the players.", switches.hide),
    ("reveal",   "reveal Shaman", "Show somebody to the players.", switches.reveal),
    ("secretly", "secretly hurt Ann 1", "Keep any line from the players.", _secretly),
    ("note",     "note The rope is cut", "Write in the log, for the game master.", notes.note),
    ("tell",     "tell The roof groans.", "Write in the log, for everybody.", notes.tell),
    ("orders",   "orders party person", "Who gives the orders: person or tactic.", switches.orders),
    ("rolls",    "rolls party real", "Who rolls the dice: real or auto.", switches.rolls),
    ("wait",     "wait 10 minutes", "Let time pass.", passing_time.wait),
    ("rest",     "rest, rest 3 days", "Let time pass, resting.", passing_time.rest),
    ("again",    "again", "Begin this round again, with everybody as they now are.", advancing.again),
    ("load",     "load house", "Add a module or a house rule to this fight.", combatants.load),
    ("undo",     "undo", "Take back the last line.", None),
    ("redo",     "redo", "Put back the line last undone.", None),
    ("amend",    "amend +1 bless, amend hit", "Redo the last action with the same dice, and a bonus.", None),
    ("change",   "change orc3 to orc4", 'Change an earlier line, and replay the rest. Also "change 12: LINE".', None),
    ("drop",     "drop 12", "Take out an earlier line, and replay the rest.", None),
    ("history",  "history", "List the last lines, with their numbers.", None),
    ("why",      "why, why Ann", "Show the numbers of the last action.", None),
    ("help",     "help, help Ann", "List the lines, or somebody's actions.", None),
]
# fmt: on
LINES = {
    declare_verb(verb): Line(message(example), message(meaning), run)
    for verb, example, meaning, run in _LINES
}
_NEXT_ROUND = Keyword("next round (a whole line)")
_GO_ON = Keyword("next turn|continue|go on (a whole line, which does as next)")
_SECRETLY = Keyword("secretly|in secret (anywhere in a line)")
_FREE_TEXT = ("add", "set", "note", "tell", "change")
"""Lines in which "=" is no sign of dice. Theirs are given apart, with --dice."""


def split_dice(line: str) -> tuple[str, list[int]]:
    """Part a line from the real dice at its end."""
    if len(line) > MAX_LINE:
        raise AffrayError(message("A line holds at most {most:,} characters.", most=MAX_LINE))
    line = " ".join(line.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise AffrayError(message("A line cannot hold control characters."))
    line = _with_secretly_first(line)
    if are_faces(line):
        return "roll", read_faces(line)
    verb, _, rest = line.partition(" ")
    if verb_called(verb) == "secretly" and are_faces(rest):
        return verb + " roll", read_faces(rest)
    text, equals, faces = line.rpartition("=")
    # The sign in "5d20cs<=12" is the dice's own.
    if not equals or _is_free_text(line) or re.search(r"[0-9%!](cs|ro|rr)$|[<>]$", text, re.IGNORECASE):
        return line, []
    return text.strip() or "roll", read_faces(faces)


def _with_secretly_first(line: str) -> str:
    """Read `mark Ann cursed secretly` as a secret line, and not as a condition for everybody to see."""
    first = verb_called(line.partition(" ")[0])
    if first in ("secretly", "note", "tell", "change", "help"):
        return line
    # What follows a colon is a newcomer's sheet.
    words, colon, sheet = line.partition(":") if first == "add" else (line, "", "")
    rest, found = re.subn(rf"(?i)(?:^|,? ){_SECRETLY},?(?= |$)", "", words, count=1)
    return f"{_SECRETLY.shown} {rest.strip()}{colon}{sheet}".strip() if found else line


def with_dice(text: str, faces: Sequence[int]) -> str:
    """Put a line and its real dice together again."""
    dice = " ".join(map(str, faces))
    return text if not faces or _is_free_text(text) else dice if text == "roll" else f"{text} = {dice}"


def _is_free_text(line: str) -> bool:
    return next((verb for verb in map(verb_called, line.split()) if verb != "secretly"), "") in _FREE_TEXT


def lines_of(loaded: LoadedFight) -> dict[str, Line]:
    """Return the lines that a fight takes: the host's, and those of its rules."""

    def at_once(step: Step[[str]]) -> Run:
        return lambda loaded, words: loaded.at_once([Entry(step(" ".join(words)), NOBODY, NOBODY)])

    offered = loaded.scene.rulebook.lines.items()
    theirs = {verb: Line(verb, meaning, at_once(step)) for verb, (step, meaning) in offered}
    return LINES | {verb: line for verb, line in theirs.items() if fold(verb) not in LINES}


def run(loaded: LoadedFight, line: str) -> None:
    """Do what a line says."""
    words, stat = line.split(), loaded.asks("stat")
    if advancing.answer_choice(loaded, line):
        return
    if line in _NEXT_ROUND or line in _GO_ON:
        words = ["next", *["round"] * (line in _NEXT_ROUND)]
    lines, names = lines_of(loaded), Names(loaded.state)
    kind = lines.get(verb_called(words[0])) or lines.get(by_spelling(lines).get(fold(words[0]), ""))
    named = not kind and (any(names.exactly(phrase) for phrase, _ in phrases(words)) or names.some(words[0]))
    if stat and ((line == "roll" and loaded.dice_source.typed) or not (kind or named)):
        value = line if line != "roll" else str(loaded.dice_source.typed.number())
        whom = ", ".join(who.name for who in set_values.also_lacking(loaded, stat))
        loaded.alias = f"set {whom} {stat.about} {value}"  # not shown
        set_values.set_(loaded, loaded.alias.split()[1:])
    elif kind and kind.run and not _is_order(loaded, words):
        kind.run(loaded, words[1:])
    elif named and (stated := statements.as_a_line(loaded, words)):
        run(loaded, stated)
    elif named or _is_order(loaded, words):
        _refuse_if_over(loaded)
        orders.give(loaded, words)
    elif kind:
        raise AffrayError(message('"{word}" begins a line, and cannot come within one.', word=words[0]))
    else:
        hint = suggest(words[0], [*lines, *names.people])
        raise AffrayError(
            message(
                '"{word}" is neither a line nor a name.{hint} "help" lists the lines.',
                word=words[0],
                hint=hint,
            )
        )


def _refuse_if_over(loaded: LoadedFight) -> None:
    if is_over(loaded.state):
        raise AffrayError(message('The fight is over. An order with "now" before it is still carried out.'))


def _is_order(loaded: LoadedFight, words: Sequence[str]) -> bool:
    """Tell "Mark attack orc3" from a line that begins with the same word."""
    if not any(fold(each.name).startswith(fold(words[0])) for each in loaded.scene.holders.values()):
        return False
    names = Names(loaded.state)
    return any(
        rest and fold(rest[0]) in map(fold, verbs(loaded, found[0]))
        for phrase, rest in phrases(words)
        if (found := names.exactly(phrase))
    )
