"""Finding combatants, groups and sides among the words of a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from affray.engine.model.combatants import Combatant
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import ambiguous, fold, matches, name_key, same_numbers, suggest
from affray.table.commands.words import AND, ARTICLE, TO_A_SIDE
from affray.vocabulary import Keyword

MAX_WORDS_IN_NAME = 12

_ALL, _UP_TO = Keyword("all"), Keyword("to (orc 1 to 8)")
_ORDINALS = [
    Keyword(f"{each} (of numbered copies)")  # not shown
    for each in (
        "first",
        "second",
        "third",
        "fourth",
        "fifth",
        "sixth",
        "seventh",
        "eighth",
        "ninth",
        "tenth",
    )
]
_ORDINAL_ENDING = Keyword("st|nd|rd|th (2nd orc)")
_FOES = Keyword("foes|enemies|monsters (all who are not on the players' side)")
_NUMBER_AT_END, _NUMBER_AT_START = re.compile(r"\d\W*$"), re.compile(r"\W*\d")


def phrases(words: Sequence[str]) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield each beginning of the words, the longest first, with the rest.

    Two numbers never run together, so `orc1 6` is not "Orc 16".
    """
    apart = (
        place
        for place, (one, two) in enumerate(pairwise(words), 1)
        if _NUMBER_AT_END.search(one) and _NUMBER_AT_START.match(two)
    )
    for length in range(min(next(apart, len(words)), MAX_WORDS_IN_NAME), 0, -1):
        if fold(words[length - 1]):
            yield " ".join(words[:length]), words[length:]


def _numbered(typed: str) -> str:
    """Return "orc 2" for "second orc" or "orc n°2"."""
    first, _, rest = typed.partition(" ")
    if rest and (number := next((n for n, each in enumerate(_ORDINALS, 1) if first in each), None)):
        return f"{rest} {number}"
    if rest and (figure := re.fullmatch(f"([0-9]+){_ORDINAL_ENDING}", first, re.IGNORECASE)):
        return f"{rest} {figure[1]}"
    return re.sub(r"(?i) n[°º] ?(?=[0-9]+$)", " ", typed)


def _is_copy(who: Combatant, of: Combatant) -> bool:
    stem, _, number = who.name.rpartition(" ")
    return number.isdecimal() and of.name.startswith(stem)


def _lists(words: Sequence[str]) -> bool:
    return any("," in word for word in words[:2])


class Names:
    """Who can be named in a fight."""

    def __init__(self, state: State) -> None:
        scene = state.scene
        self.people = {who.name: who for who in scene.combatants if state.read(who, FATE) is not Fate.REMOVED}
        self._ever, self._players = scene.combatants, scene.players
        self.groups: dict[str, list[Combatant]] = {}
        for who in self.people.values():
            self.groups.setdefault(scene.origins[who].entrant.name, []).append(who)
        self.sides = {
            side.name: [who for who in self.people.values() if who.side is side] for side in scene.sides
        }

    def exactly(self, typed: str) -> list[Combatant]:
        """Return whom a name typed in full stands for: one, a group, a side, "foes" or "all"."""
        key = fold(typed)
        people = {name: [who] for name, who in self.people.items()}
        plurals = {f"{name}s": members for name, members in self.groups.items()}
        everybody = {word: [*self.people.values()] for word in _ALL if fold(word) == key}
        foes = {
            word: [who for who in self.people.values() if who.side not in self._players]
            for word in _FOES
            if self._players and fold(word) == key
        }
        for table in (people, self.groups, self.sides, plurals, everybody, foes):
            names = [name for name in table if fold(name) == key and same_numbers(typed, name)]
            if found := [who for name in names for who in table[name]]:
                return found
        if (bare := _numbered(ARTICLE.removed(typed))) != typed:
            return self.exactly(bare)
        if (bare := _ALL.removed(typed)) != typed:
            return self.exactly(bare)
        # "Rats géants" and "Wolves" are plurals too.
        alike = [members for name, members in self.groups.items() if name_key(name) == name_key(typed)]
        return alike[0] if len(alike) == 1 and not any(map(str.isdigit, typed)) else []

    def some(self, typed: str) -> list[Combatant]:
        """Return whom a name or its beginning stands for, or nobody. An ambiguous one is an error."""
        if found := self.exactly(typed):
            return found
        meanings = {name: self.groups[name] for name in matches(typed, self.groups)}
        grouped = {who for members in meanings.values() for who in members}
        meanings |= {
            name: [self.people[name]]
            for name in matches(typed, self.people)
            if self.people[name] not in grouped
        }
        meanings |= {
            name: self.sides[name] for name in matches(typed, self.sides) if {*self.sides[name]} != grouped
        }
        if len(meanings) > 1:
            raise ambiguous(typed, list(meanings))
        bare = ARTICLE.removed(typed)
        return next(iter(meanings.values()), []) if meanings or bare == typed else self.some(bare)

    def mentioned(self, words: Sequence[str]) -> list[Combatant]:
        """Return each one whom some words of a free text name, in full or by a beginning of three letters."""
        found: list[Combatant] = []
        for start in range(len(words := list(filter(None, words)))):
            for phrase, _ in phrases(words[start:]):
                names = matches(phrase, self.people)
                if len(names) == 1 and (len(fold(phrase)) > 2 or fold(phrase) == fold(names[0])):
                    found.append(self.people[names[0]])
        return list(dict.fromkeys(found))

    def leading(self, words: Sequence[str]) -> tuple[list[Combatant], Sequence[str]]:
        """Return whom the first words name, in a list with commas or "and", and the words after them."""
        named: list[Combatant] = []
        if _lists(words):
            words = re.sub(r" ?,(?!(?<=\d,)\d{3}\b)", ", ", " ".join(words)).split()
        while True:
            found, rest = self._run(words) or self._first(words)
            named += found
            comma, conjunction = (
                words[len(words) - len(rest) - 1].endswith(","),
                bool(rest) and rest[0] in AND,
            )
            if not (rest[conjunction:] and (comma or conjunction)):
                return list(dict.fromkeys(named)), rest
            words = rest[conjunction:]
            if words[0][0].isdigit():
                # "orc 6, 7 and 9" goes on with orcs, unless the number is the last word, and so an amount.
                if len(words) == 1 or not re.fullmatch(r"[0-9]+(-[0-9]+)?,?", words[0]):
                    return list(dict.fromkeys(named)), words
                words = [fold(named[-1].name).rstrip("0123456789") + words[0], *words[1:]]

    def _run(self, words: Sequence[str]) -> tuple[list[Combatant], Sequence[str]] | None:
        """Read numbered copies from one to another: "Orc 1 to 8", "orc1 to orc8" or "orc1-8"."""
        text = " ".join(words)
        found = re.match(
            rf"(\D+?) ?([0-9]{{1,4}})(?:-| {_UP_TO} )(?:\1 ?)?([0-9]{{1,4}}),?( |$)", text, re.IGNORECASE
        )
        group = self.some(found[1]) if found else []
        if not found or len(group) < 2 or int(found[2]) >= int(found[3]):
            return None
        numbers = range(int(found[2]), int(found[3]) + 1)
        run = [who for who in group if (last := who.name.split()[-1]).isdecimal() and int(last) in numbers]
        if run and int(found[3]) > max(
            int(who.name.split()[-1]) for who in self._ever if _is_copy(who, group[0])
        ):
            raise self.unknown(f"{found[1]} {found[3]}")
        return (run, text[found.end() :].split()) if run else None

    def copies(self, words: Sequence[str]) -> tuple[list[Combatant], Sequence[str]] | None:
        """Read a list of numbered copies that names them only once: "orc 1 to 7", or "orc2, 5-7 and 9"."""
        more = rf"(?:-| {_UP_TO} (?:\1 ?)?|, ?| {AND} )[0-9]{{1,4}}"
        found = re.match(rf"(?i)(\D+?) ?[0-9]{{1,4}}(?:{more})+,?(?= |$)", " ".join(words))
        group = self.some(found[1]) if found else []
        stems = {who.name.rstrip("0123456789") for who in group}
        if not found or len(group) < 2 or len(stems) > 1:
            return None
        listed = found[0].replace(found[1], stems.pop()).rstrip(",")
        # With a word after it, the last number is not taken for an amount.
        named, rest = self.leading([*listed.split(), "."])
        return (named, found.string[found.end() :].split()) if len(rest) == 1 else None

    def only(self, words: Sequence[str]) -> list[Combatant]:
        """Return whom the words name, when they do nothing else."""
        named, rest = self.leading(words)
        if rest:
            raise self.unknown(" ".join(words))
        return named

    def _first(self, words: Sequence[str]) -> tuple[list[Combatant], Sequence[str]]:
        for find in (self.exactly, self.some):
            for phrase, rest in phrases(words):
                # "à" is a small word, and not the beginning of "Aldric".
                if (find == self.exactly or phrase not in TO_A_SIDE) and (found := find(phrase)):
                    self._refuse_unknown_number(phrase, found, rest)
                    return found, rest
        if not words:
            raise AffrayError(message("Say whom."))
        raise self.unknown(words[0].rstrip(","))

    def _refuse_unknown_number(self, phrase: str, found: list[Combatant], rest: Sequence[str]) -> None:
        """Keep `hurt Orc 13 6`, with no such orc, from falling on all of them."""
        if len(found) > 1 and len(rest) > 1 and rest[0].rstrip(",").isdigit() and rest[1][0].isalnum():
            raise self.unknown(f"{phrase} {rest[0]}")

    def unknown(self, typed: str) -> AffrayError:
        """Make the error for a name that is nobody's."""
        return AffrayError(
            message('There is nobody called "{typed}".', typed=typed) + suggest(typed, self.people)
        )
