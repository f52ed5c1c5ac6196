"""The small words that several kinds of line share, and the word that begins a line, in every language."""

import re
from functools import lru_cache

from affray.languages import other_languages
from affray.vocabulary import Keyword, by_spelling, fold, typed_word

AND = Keyword("and")
ARTICLE = Keyword("the")
FOR = Keyword("for (a length of time)")
ROUND = Keyword("round")
HIT, MISS = Keyword("hit|hits"), Keyword("miss|misses")
TO_A_SIDE = Keyword("to|with (a side)")
_NUMBERS = [
    Keyword(each)
    for each in ("a|an|one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
]

_VERBS: list[str] = []


def declare_verb(verb: str) -> str:
    """Add a word that begins a line, and return it as a message."""
    _VERBS.append(word := typed_word(verb))
    _by_spelling.cache_clear()
    return word


def verb_called(word: str) -> str:
    """Return the English for a line's first word: "undo" for "Annuler". Any other word is only folded."""
    key = fold(word)
    return key if key in _VERBS else _by_spelling(other_languages()).get(key, key)[:]


@lru_cache(maxsize=4)
def _by_spelling(languages: object) -> dict[str, str]:
    return by_spelling(_VERBS)


def number_called(word: str) -> int | None:
    """Return the small number that a word is: 1 for "an", and 3 for "three"."""
    return next((number for number, each in enumerate(_NUMBERS, 1) if word in each), None)


def apart(text: str) -> list[str]:
    """Split a text into words, and part an elided word from the next: "l'épée" gives "l'" and "épée"."""
    return re.sub(r"(?i)(?<!\S)([dl]['’])(?=\w)", r"\1 ", text).split()
