"""From a wording to its terms: each word or figure, with what it means and where it stands."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from affray_adnd.bestiary import BESTIARY
from affray_adnd.damage_notation import only_dice
from affray_adnd.specials.natures import lowered
from affray_adnd.specials.vocabulary import WORDS
from affray_adnd.tables import HitDice

UNKNOWN = "?"
MAX_PHRASE = 5


class Term(NamedTuple):
    """A word, a phrase or a figure. One that comes of a creature's name, and not of the text, has no place."""

    tag: str
    value: Any = True
    start: int = 0
    end: int = 0


# fmt: off
_NUMBERS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "once": 1, "twice": 2, "thrice": 3,
    "other": 2, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "un": 1, "une": 1,
}
_FEET = {"'": 1, "ft": 1, "feet": 1, "foot": 1, '"': 10, "m": 10 / 3, "metres": 10 / 3, "yards": 3, "yds": 3}
_CATEGORIES = {
    "poison": "poison", "paraly": "paralysis", "death": "death", "mort": "death", "petrif": "petrification",
    "stone": "petrification", "wand": "wand", "baguette": "wand", "breath": "breath", "souffle": "breath",
    "spell": "spell", "magi": "spell", "sort": "spell",
}
# fmt: on

_NUMBER = r"\d{1,3}|one|two|three|four|five|six|ten|deux|trois|quatre|cinq"
_AMOUNT = rf"\d{{0,2}}d\d{{1,3}}(?:[+-]\d\d?| \+ \d\d?)?|\d{{1,3}}(?: ?- ?| to | a )\d{{1,3}}|{_NUMBER}"
_PER = r"(?: ?/ ?| (?:per|a|each|every|par) )"
_TIME = r"(rounds?|rds?|turns?|tours?|hours?|heures?)"
_LENGTH = rf"(\d{{1,3}}(?:[.,]\d)?|\b1/2)[ -]?({'|'.join(sorted(_FEET, key=len, reverse=True))})"
_HIT_DICE = r"(?:monstre a )?([1-9]\d?)(?:\+(\d))?[ -]?(?:hd|hit di[c]?e|dv)(?: monsters?| creatures?)?"
_RANK = r"(?:(\d\d?)(?:st|nd|rd|th)?[ -]?(?:hd|hit dice|dv|levels?|niveaux?)|level (\d\d?))"
_THOSE = r"(?:(?:affects |in )?(?:creatures|those|anyone) (?:of |with )?)?"
_MODELS = (
    r"ghoul|goule|ghast|troll|wight|spectre|vampire|medusa|basilisk|gorgon|mummy|stirge|manticore|hell hound"
    r"|(?:red|white|blue|black|green) dragon|(?:hill|stone|fire|frost|cloud) giant"
)


def _number(text: str) -> int:
    return _NUMBERS.get(text) or int(text)


def _dice(text: str) -> str:
    return only_dice(_NUMBERS.get(text) or re.sub(" to | a ", "-", text))


def _rounds(amount: str, unit: str) -> str:
    """Return a time as a formula of rounds. A turn is ten of them."""
    dice, times = _dice(amount), {"r": 1, "t": 10, "h": 60}[unit[0]]
    if dice.isdecimal():
        return str(int(dice) * times)
    return dice if times == 1 else f"{dice}x{times}"


def _feet(number: str, unit: str) -> float:
    return round(float(number.replace(",", ".").replace("1/2", ".5")) * _FEET[unit], 1)


def _first(*numbers: str | None) -> int:
    return int(next(filter(None, numbers)))


def _inches(*numbers: str | None) -> float:
    return 10.0 * _first(*numbers)


def _hit_dice(dice: str, bonus: str | None) -> HitDice:
    return HitDice(int(dice), int(bonus or 0))


def _area(first: str, unit: str | None, second: str, second_unit: str) -> tuple[float, float]:
    """Return a length and a width. Books print them in either order, and a breath is never the wider."""
    sides = _feet(first, unit or second_unit), _feet(second, second_unit)
    return max(sides), min(sides)


def _category(word: str) -> str:
    return next(name for stem, name in _CATEGORIES.items() if word.startswith(stem))


# A tag, its pattern, and its value from the pattern's groups. The first that fits is taken.
_FIGURES: tuple[tuple[str, str, Callable[..., Any]], ...] = (
    (
        "uses",
        rf"({_NUMBER}|once|twice|thrice|une)(?: ?x| times?| fois)?(?:{_PER}(?:day|jour|j)| daily)",
        _number,
    ),
    ("uses", r"at will|a volonte", lambda: 0),
    ("each round", r"(?:/ ?|(?:per|each|every|a|par|chaque) )(?:melee )?(?:round|rd|rnd|r)", lambda: True),
    (
        "every",
        rf"(?:(?:once |1 ?/ ?)(?:every |per )?|every |tous les )(?:({_NUMBER}|other) )?{_TIME}",
        lambda number, unit: int(_rounds(str(_number(number or "1")), unit)),
    ),
    ("delay", rf"(?:starting |beginning )?(?:after|apres) ({_NUMBER}) rounds?", _number),
    (
        "delay",
        rf"(?:starting|beginning) ({_NUMBER}) rounds? after(?: being)? (?:damaged?|wounded|hit)",
        _number,
    ),
    ("deadline", rf"(?:in|en|within|onset(?: time)?:?(?: of| in)?) ({_AMOUNT}) {_TIME}", _rounds),
    ("volley", rf"({_NUMBER})(?: (?:spikes? )?(?:per|a|par) (?:volley|volee)|/volley| at a time)", _number),
    ("uses", rf"({_NUMBER}) (?:volleys|volees)", _number),
    (
        "fights as",
        rf"(?:attacks?|fights?|hits?|strikes?|attaque) (?:as|comme) (?:an? |un )?{_HIT_DICE}",
        _hit_dice,
    ),
    ("fights like", r"(?:attacks?|fights?) as|(?:attaque|combat) comme", lambda: True),
    ("saves as", rf"(?:saves?|jp) (?:as|comme) (?:an? |un )?{_HIT_DICE}", _hit_dice),
    (
        "up to",
        rf"{_THOSE}(?:under|below|less than|fewer than|moins de|<) ?{_RANK}",
        lambda *n: _first(*n) - 1,
    ),
    ("up to", rf"{_THOSE}up to (\d\d?) ?(?:hd|hit dice)", int),
    ("up to", rf"{_THOSE}{_RANK} (?:or (?:less|fewer|lower|below)|ou moins)", _first),
    (
        "total",
        r"(?:up to|max(?:imum)?\.?(?: of)?|until|jusqu'a) (\d\d?) ?(?:hp|hit points|points|pv)(?: (?:are )?drained)?",
        int,
    ),
    ("like", rf"(?:as|like|comme) (?:per |an? |the |une? |la |le )?({_MODELS})(?:'?s)?", str),
    ("duration", rf"({_AMOUNT}) (?:melee )?{_TIME}", _rounds),
    ("caster", r"(\d\d?)(?:st|nd|rd|th|d|e|eme)[ -](?:level|lvl|niveau)", int),
    ("caster", r"(?:level|niveau) (\d\d?)", int),
    (
        "levels",
        rf"({_NUMBER}|un) (?:life |energy |experience ){{0,2}}(?:levels?|niveaux?)(?: d'energie)?",
        _number,
    ),
    ("", r"/ ?(?:hit|touch|attack)", lambda: True),
    # The editions letter their poisons differently. Only one of them has a type F, which is death.
    (UNKNOWN, r"type (?!f)[a-z]", lambda: True),
    ("percent", r"(\d{1,3}) ?%", int),
    ("guard", r"1/2(?!\")|one[ -]half", lambda: "half"),
    ("guard", r"x ?2|2 ?x", lambda: "double"),
    (
        "natural",
        r"(?:on|of|sur|natural) (?:an? |un )?(?:natural |(?:hit |attack )?roll of )?(1[3-9]|20)"
        r"(?: ?\+|-20| or (?:better|more|higher|20)| ou plus| naturel)?",
        int,
    ),
    ("natural", r"(1[3-9])(?:\+|-20)", int),
    ("sides", r"(?:times? |chances? |fois )?(?:in|out of|sur) (6|8|10|12|20)", int),
    ("sides", r"(?:on|in|sur) (?:a |un )?1?d(6|8|10|12|20)", int),
    (
        "area",
        rf"{_LENGTH}? ?(?:long |wide )?(?:x|by|sur) ?{_LENGTH}(?: ?x ?\d\d?(?:'|\"| ?ft| ?m)(?: high)?)?",
        _area,
    ),
    (
        "length",
        r"(?:\d\d?\"?-)?(\d\d?)\"? range|range (?:\d\d?\"?-)?(\d\d?)\"?(?! ?(?:'|ft|f|m\b|y|-))",
        _inches,
    ),
    ("length", rf"(?:in (?:an? )?|dans un rayon de )?{_LENGTH}", _feet),
    ("signed", r"(\+ ?\d\d?|-\d\d?)(?! ?- ?\d)", lambda text: int(text.replace(" ", ""))),
    ("amount", rf"({_AMOUNT})(?: ?(?:hp|hit points?|points? de vie|points?|pts?|pv|pdv))?", _dice),
    (
        "against",
        r"(?:vs?\.?|versus|against|contre) (?:l[ea]s? |dragon )?"
        rf"((?:{'|'.join(_CATEGORIES)})[a-z]*)(?: (?:weapons?|magic|magique|ray))?",
        _category,
    ),
)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str], Callable[..., Any]]]:
    return [(tag, re.compile(rf"(?:{pattern})(?![a-z\d])"), value) for tag, pattern, value in _FIGURES]


@cache
def _stems() -> frozenset[str]:
    return frozenset(re.findall(r"([a-z]+)\*", " ".join(WORDS.values())))


def _root(word: str) -> str:
    """Return the form under which the vocabulary knows a word."""
    stem = next((word[:size] for size in range(min(len(word), 12), 2, -1) if word[:size] in _stems()), "")
    return stem or (word.removesuffix("s") if len(word) > 3 else word)


@cache
def _phrases() -> dict[tuple[str, ...], tuple[str, Any]]:
    phrases = {}
    for meaning, listed in WORDS.items():
        tag, _, value = meaning.partition(":")
        for phrase in listed.replace("*", "").split(","):
            for words in product(*(place.split("|") for place in phrase.split())):
                phrases[tuple(map(_root, words))] = (tag, value or True)
    return phrases


_MARKS = {",": "and", "&": "and", "+": "and", "/": "or", ";": "stop", "(": "(", "[": "(", ")": ")", "]": ")"}
MAX_CREATURE_WORDS = 5
_NEXT_WORD = re.compile(r"[ '-]{0,3}([^\W_]+)")


def scan(text: str) -> Iterator[Term]:
    """Yield the terms of a text, less the small words that carry no meaning."""
    return iter(_terms_of(text))


@lru_cache(maxsize=4096)
def _terms_of(text: str) -> tuple[Term, ...]:
    return tuple(_scan(text))


def _scan(text: str) -> Iterator[Term]:
    text, place, summoning = lowered(text), 0, False
    while place < len(text):
        term = Term("", end=place + 1) if text[place] == " " else _figure(text, place) or _words(text, place)
        if summoning and text[place].isalpha():
            term = _creature(text, place, term)
        if term.tag:
            summoning = term.tag == "summon" or (summoning and term.tag == "amount")
            yield term
        place = term.end


def _creature(text: str, place: int, known: Term) -> Term:
    """Read the longest name of the bestiary's that begins at a place, unless the vocabulary does as well."""
    ends = [place]
    while len(ends) <= MAX_CREATURE_WORDS and (word := _NEXT_WORD.match(text, ends[-1])):
        ends.append(word.end())
    for end in reversed(ends[1:]):
        if end < known.end + (known.tag != UNKNOWN):
            break
        if found := BESTIARY.find(text[place:end]):
            return Term("sort", found.name.lower(), place, end)
    return known


def _figure(text: str, place: int) -> Term | None:
    for tag, pattern, value in _patterns():
        if found := pattern.match(text, place):
            try:
                return Term(tag, value(*found.groups()), place, found.end())
            except ValueError:
                return Term(UNKNOWN, found[0], place, found.end())
    return None


def _words(text: str, place: int) -> Term:
    mark = text[place]
    if not mark.isalnum():
        return Term(_MARKS.get(mark, "" if mark in ".:'\"-*!=_" else UNKNOWN), mark, place, place + 1)
    words: list[str] = []
    ends = [place]
    while len(words) < MAX_PHRASE and (found := _NEXT_WORD.match(text, ends[-1])):
        words.append(_root(found[1]))
        ends.append(found.end())
    for size in range(len(words), 0, -1):
        if meaning := _phrases().get(tuple(words[:size])):
            return Term(*meaning, place, ends[size])
    return Term(UNKNOWN, text[place : ends[1]], place, ends[1])


class Terms:
    """The terms of one clause. A reader takes those that it understands, and has read the clause if none is left."""

    def __init__(self, terms: Iterable[Term], text: str = "") -> None:
        self.text = lowered(text)
        self.left = [term for term in terms if term.tag not in ("(", ")", "and", "stop")]
        self.assumed: list[str] = []
        """The figures that the text did not give."""
        self.implied: list[str] = []
        """Those that come of the creature's name."""
        self.unplayed: list[Term] = []
        """Details that are understood, and that no effect can carry."""

    def has(self, *tags: str) -> bool:
        """Tell whether a term with one of some tags is left."""
        return any(term.tag in tags for term in self.left)

    def says(self, pattern: str) -> bool:
        """Look in the words themselves, where a small one such as "from" tells who does what to whom."""
        return bool(re.search(pattern, self.text))

    def values(self, tag: str) -> list[Any]:
        """Return the different values of a tag, and leave them."""
        return list(dict.fromkeys(term.value for term in self.left if term.tag == tag))

    def take(self, tag: str, value: Any = None) -> Any:
        """Take a tag's first value, or that value, and return it. A second value stays, as a contradiction."""
        values = [each for each in self.values(tag) if value in (None, each)]
        self.left = [term for term in self.left if term.tag != tag or term.value not in values[:1]]
        return values[0] if values else None

    def take_all(self, *tags: str) -> list[Any]:
        """Take every term with one of some tags, and return their different values."""
        values = [value for tag in tags for value in self.values(tag)]
        self.left = [term for term in self.left if term.tag not in tags]
        return values

    def take_or(self, tag: str, default: Any, said: str) -> Any:
        """Take a tag's value, or else assume one, with the words that tell of it."""
        if (value := self.take(tag)) is not None:
            return value
        self.assumed.append(said)
        return default

    def set_aside(self, *tags: str) -> None:
        """Take a detail that is to be reported as not played, while the rest of the ability is."""
        if found := [term for term in self.left if term.tag in tags and term.end]:
            self.unplayed.append(found[0]._replace(end=found[-1].end))
        self.take_all(*tags)

    def adjacent(self, first: str, *second: str) -> bool:
        """Tell whether a term of one tag comes just before a term of another."""
        return any(a.tag == first and b.tag in second for a, b in zip(self.left, self.left[1:], strict=False))
