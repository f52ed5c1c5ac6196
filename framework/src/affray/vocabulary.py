"""What may be typed for a word, in every language that has a catalogue."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from affray.languages import Language, other_languages
from affray.messages import Message, constant, domain_of, forms_of, translated

TYPED = "typed"
"""The context, in a catalogue, of a key or a keyword."""

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})
_ACCENTED = {"a": "aàâ", "c": "cç", "e": "eéèêë", "i": "iîï", "o": "oô", "u": "uùû", "'": "'’"}


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Reduce a name to its letters and digits, so that "Maître Éloi" equals "maitreeloi"."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold().translate(_LIGATURES))))


def spellings(word: str) -> tuple[str, ...]:
    """Return a word of the game and its translations, any of which a user may type: "mace", "masse".

    A word that is not a message is looked for in the catalogue of the package that calls this.
    """
    return (word, *translations(word, domain_of(sys._getframe(1).f_globals)))


def translations(word: str, domain: str = "") -> tuple[str, ...]:
    """Return a word's spellings in the other languages. `domain` is the catalogue for one that is not a message."""
    if type(word) is Message:
        return (
            _translations(other_languages(), word.domain, word.context, word[:])
            if word.values is None
            else ()
        )
    return _translations(other_languages(), domain, "", word) if domain else ()


@lru_cache(maxsize=16384)
def _translations(languages: tuple[Language, ...], domain: str, context: str, word: str) -> tuple[str, ...]:
    # A plain label that is a key or a value too may be typed as either.
    texts = [Message(domain, word, None, each) for each in ((context,) if context else ("", TYPED))]
    return tuple(
        dict.fromkeys(each for language in languages for text in texts for each in forms_of(text, language))
    )


def by_spelling(words: Iterable[str], domain: str = "") -> dict[str, str]:
    """Return some words by each of their folded spellings. Where two share one, English and then the first win."""
    words = list(words)[::-1]
    foreign = {fold(each): word for word in words for each in translations(word, domain)}
    return foreign | {fold(word): word for word in words}


def in_english(typed: str, words: Iterable[str]) -> str | None:
    """Return the one of some words of the game that was typed, in any language, or None.

    Words that are not messages are looked for in the catalogue of the package that calls this.
    """
    words, key, domain = tuple(words), fold(typed), domain_of(sys._getframe(1).f_globals)
    # Messages of two packages may be equal as texts.
    whose = tuple((each.domain, each.context) for each in words[:1] if type(each) is Message)
    return _spellings(words, whose, None, "").get(key) or _spellings(
        words, whose, other_languages(), domain
    ).get(key)


@lru_cache(maxsize=256)
def _spellings(
    words: tuple[str, ...], whose: object, languages: tuple[Language, ...] | None, domain: str
) -> dict[str, str]:
    """With no languages, no catalogue is loaded."""
    return {fold(word): word for word in words[::-1]} if languages is None else by_spelling(words, domain)


def typed_word(word: str, domain: str = "affray") -> Message:
    """Return a key or a keyword as a message, which is shown as its first translation."""
    return constant(domain, word, TYPED)


class Keyword:
    """A small word of a typed line, in every language: `Keyword("until|till")`.

    Bars part its English spellings. A remark in brackets tells a translator the sense: `Keyword("to (a side)")`.
    Make it on import, so that it goes into the package's catalogue. `typed in keyword` tells whether it was typed,
    and in an f-string it is a group of a regular expression, for a match that ignores case.
    """

    def __init__(self, english: str) -> None:
        self._message = typed_word(english, domain_of(sys._getframe(1).f_globals))
        self.english = english.partition(" (")[0].split("|")

    def __iter__(self) -> Iterator[str]:
        return iter((*self.english, *translations(self._message)))

    def __contains__(self, typed: str) -> bool:
        return fold(typed) in map(fold, self)

    def __str__(self) -> str:
        return _pattern(tuple(self))

    @property
    def shown(self) -> str:
        """Its first spelling in the reader's language."""
        return translated(self._message).partition(" (")[0].partition("|")[0]

    def removed(self, text: str) -> str:
        """Return a text without this word, if it begins with it."""
        return re.sub(rf"^{self}(?: |(?<=['’]))", "", text, flags=re.IGNORECASE)


@lru_cache(maxsize=512)
def _pattern(words: tuple[str, ...]) -> str:
    def either(letter: str) -> str:
        bare = unicodedata.normalize("NFD", letter)[0]
        return (
            f"[{_ACCENTED[bare]}]"
            if bare in _ACCENTED and (bare != letter or bare == "'")
            else re.escape(letter)
        )

    return f"(?:{'|'.join(''.join(map(either, word)) for word in sorted(words, key=len, reverse=True))})"
