"""Names as people type them, in any case and with or without accents; and chances as they read them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from affray.errors import AffrayError
from affray.messages import Message, filled, message
from affray.vocabulary import by_spelling, translations
from affray.vocabulary import fold as fold

T = TypeVar("T")

# Singular and plural lose their endings alike, so the stems need not be words.
_STEMS = {
    "ies": "i",
    "ie": "i",
    "y": "i",
    "ves": "f",
    "ve": "f",
    "fe": "f",
    "men": "man",
    "aux": "al",
    "eaux": "eau",
}
_ENDING = re.compile(r"(?<=\w)(?:ies?|y|ves?|fe|e?aux)$|men$|(?<=\w\w)(?:s+(?:es?)?|(?<=[xzh])es?)$")
_CHANGED_ENDING = re.compile(r"(?:i|f|an|al)$")
_BETWEEN_WORDS = re.compile(r"[\s,()-]+")
_TWO_NUMBERS = re.compile(r"\d\W+\d")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """Return what the spellings of a creature's name share: "Giant Rats" has the key of "rat, giant"."""
    return " ".join(sorted(filter(None, map(_stem, _BETWEEN_WORDS.split(name)))))


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return _ENDING.sub(lambda end: _STEMS.get(end[0], ""), fold(word))


def may_hold(text: str, name: str) -> bool:
    """Tell quickly whether a long text could hold a spelling of a creature's name. It errs only towards True."""
    stems = (_CHANGED_ENDING.sub("", word) for word in name_key(name).split())
    return all(re.search(r"[\W_]*".join(stem), _unaccented(text)) for stem in stems)


@lru_cache(maxsize=256)
def _unaccented(text: str) -> str:
    """Put each accent after its letter, where a search can step over it."""
    return unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae"))


def did_you_mean(wrong: str, known: Iterable[str]) -> str:
    """Return a question, led by a space, that offers the nearest valid spelling, or nothing if none is near."""
    from difflib import get_close_matches

    names, typed = (
        {fold(each): each for name in known for each in (*translations(name), name)},
        fold(wrong)[:100],
    )
    near = get_close_matches(typed, names, n=1) or [key for key in names if typed and typed in key]
    # What is offered is in the language that was typed.
    return " " + message('Did you mean "{name}"?', name=names[near[0]][:]) if near else ""


def suggest(wrong: str, known: Iterable[str]) -> str:
    """Return a sentence, led by a space, that offers the nearest valid spelling or else a short list."""
    names = list({fold(name): name for name in known}.values())
    if (near := did_you_mean(wrong, names)) or not names:
        return near
    template = message("Choose from: {names:, }, …" if names[12:] else "Choose from: {names:, }.")
    return " " + filled(template, {"names": names[:12]})


def look_up(name: str, table: Mapping[str, T], what: str) -> T:
    """Find a row by its name, loosely typed in any language, or raise `ValueError` as a pydantic validator should."""
    if name in table:
        return table[name]
    typed = fold(name)
    for key, row in table.items():
        if fold(key) == typed:
            return row
    domain = what.domain if type(what) is Message else ""
    keys = [key if type(key) is Message else Message(domain, key) for key in table]
    if found := by_spelling(keys).get(typed):
        return table[found]
    raise ValueError(message('unknown {what} "{name}".', what=what, name=name) + suggest(name, keys))


def same_numbers(typed: str, name: str) -> bool:
    """Tell whether a name keeps apart the numbers that were typed apart: "orc1, 2" is not "Orc 12"."""
    return not _TWO_NUMBERS.search(typed) or re.findall(r"\d+", typed) == re.findall(r"\d+", name)


def matches(typed: str, known: Iterable[str]) -> list[str]:
    """Return the name that was typed in full, or else every name that it begins. A message may be translated."""
    key = fold(typed)
    if not key:
        return []
    names = [name for name in known if same_numbers(typed, name)]
    if exact := [name for name in names if fold(name) == key]:
        return exact
    others: dict[str, tuple[str, ...]] = {name: translations(name) for name in names if type(name) is Message}
    if exact := [name for name, theirs in others.items() if key in map(fold, theirs)]:
        return exact

    def begins(folded: str) -> bool:
        # "Orc 1" must not stand for "Orc 12" once Orc 1 is gone.
        return folded.startswith(key) and not (
            key[-1].isdigit() and folded[len(key) : len(key) + 1].isdigit()
        )

    def from_a_later_word(name: str) -> bool:
        words = name.split()
        return any(begins(fold(" ".join(words[start:]))) for start in range(1, len(words)))

    begun = [name for name in names if begins(fold(name))]
    begun = begun or [name for name, theirs in others.items() if any(map(begins, map(fold, theirs)))]
    return begun or [name for name in names if not key.isdigit() and from_a_later_word(name)]


def match(typed: str, known: Iterable[str], what: str) -> str:
    """Return the one name meant. An ambiguous one is never guessed."""
    names = list(known)
    found = matches(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise ambiguous(typed, found)
    raise AffrayError(message('There is no {what} "{name}".', what=what, name=typed) + suggest(typed, names))


def ambiguous(typed: str, found: list[str]) -> AffrayError:
    """Make the error for a name that fits several."""
    shown = found if len(found) <= 8 else [*found[:7], message("{number} more", number=len(found) - 7)]
    return AffrayError(message('"{typed}" could be {names:or}.', typed=typed, names=shown))


def percent(chance: float) -> str:
    """Write a chance. Only the impossible is 0 % and only the certain 100 %."""
    if 0 < chance < 0.0005:
        return "<" + percent(0.001)
    if 0.9995 <= chance < 1 - 1e-12:
        return ">" + percent(0.999)
    return message("{number:.1f} %", number=chance * 100)
