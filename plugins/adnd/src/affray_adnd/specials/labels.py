"""Which label each sentence stands under. "Poison" after `SA` is an attack, and after `SD` it is not."""

import re
from collections.abc import Iterator

from affray_adnd.specials.clauses import sentences
from affray_adnd.specials.natures import lowered

ATTACK, DEFENCE = "SA", "SD"

_LABELS = {
    ATTACK: "sa|as|special attacks?|attaques speciales|missile(?: attacks)?|ranged attacks",
    DEFENCE: "sd|ds|(?:special )?defen[cs]es?(?: speciales)?",
    "": "s[qw]|notes?|special(?: qualities| abilities)?|capacites(?: speciales)?|pouvoirs"
    # Seeing the invisible bears on a fight. Other senses keep their label, and are passed over.
    r"|sense?s?(?=.*invisib)",
}
_ANY_LABEL = "|".join(_LABELS.values())
_OWN_HEADING = r"(?:spell|sort|innate|at will|a volonte|\d ?/ ?(?:day|jour))[^:]{0,30}:"


def labelled(text: str, block: str = "") -> Iterator[tuple[str, str]]:
    """Yield each sentence with `ATTACK`, `DEFENCE` or nothing. The label is in the text, or in its stat block."""
    block, place, label, printed = lowered(block), 0, "", False
    for sentence in sentences(text):
        low = lowered(sentence)
        found = _printed(low, block, place)
        # A label holds until the next one, or until the block ends.
        if found and (found[1] or re.search(r"\w", block[place : found.start()])):
            label = _called(found[1] or "")
        elif printed and not found:
            label = ""
        place, printed = found.end() if found else place, bool(found)
        if own := re.match(rf"({_ANY_LABEL})(?: ?: ?|(?<=^s[adqw]) |(?<=^ds) )", low):
            label, sentence = _called(own[1]), sentence[own.end() :]
        elif re.match(_OWN_HEADING, low):
            label = ""
        yield label, sentence


def _printed(sentence: str, block: str, start: int) -> re.Match[str] | None:
    """Find a sentence in its block, with the label that comes just before it, if any."""
    if sentence not in block:
        return None
    before = rf"(?:\b({_ANY_LABEL})\.? ?[:=]?|[;.])[ ,]*"
    return re.compile(before + re.escape(sentence)).search(block, start)


def _called(label: str) -> str:
    return next((name for name, spellings in _LABELS.items() if re.fullmatch(spellings, label)), "")
