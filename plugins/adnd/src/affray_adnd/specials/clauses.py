"""Where one ability ends and the next begins, in a text that uses commas for both lists and details."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from affray import fold
from affray_adnd.specials.creature import Bearers
from affray_adnd.specials.terms import UNKNOWN, Term, scan
from affray_adnd.specials.vocabulary import ELEMENTS
from affray_adnd.spell_list import spell_called

# The tags that begin an ability, as against giving a detail of the one before.
# fmt: off
_HEADS = frozenset({
    "kind", "way", "hold", "web", "summon", "guard", "weapon", "material", "regeneration", "magic resistance",
    "surprise", "surprised", "invisible", "flies", "trait", "spells", "casts", "hit", "strength", "magic",
    "fights as", "fights like", "saves as", "class", "fearless", "see", "unplayed",
})
_DETAILS = frozenset({
    "save", "no save", "amount", "duration", "uses", "every", "length", "area", "range", "radius", "shape", "levels",
    "delay", "natural", "both", "elves", "each round", "damage", "own hp",
})
# fmt: on
_LISTED = frozenset(
    {"kind", "web", "way", "spells", "all", "or", "weapon", "magic", "plain", "gas", "damage"}
)
_ABBREVIATION = r"(?<!\bvs)(?<!\bv)(?<!\bft)(?<!\bno)(?<!\bneg)(?<!\bdmg)(?<!\bpts)(?<!\brad)(?<!\br)"


class Clause(NamedTuple):
    """The terms of one ability, and the words that it was written in."""

    terms: list[Term]
    text: str
    sentence: str
    """What the places of its terms refer to."""
    attacks: Bearers = ()
    """Those that it was printed with, as a rider."""
    place: int = 0
    """How many clauses of the sentence come before it."""
    gap: str = ""
    """Its words from the end of the clause before, with the comma."""
    label: str = ""
    """Whether it stands under `SA` or `SD`, if that is known."""


def parts(text: str, separator: str) -> list[str]:
    """Split at a pattern outside brackets, in one pass."""
    found, start, depth = [], 0, 0
    for mark in re.finditer(rf"[()\[\]]|{separator}", text, re.IGNORECASE):
        if mark[0] in ("(", "[", ")", "]"):
            depth = max(depth + (1 if mark[0] in "([" else -1), 0)
        elif not depth:
            found.append(text[start : mark.start()])
            start = mark.end()
    return [part for each in (*found, text[start:]) if (part := each.strip(" ,."))]


def sentences(text: str) -> list[str]:
    """Split at semicolons and full stops."""
    return parts(text, rf";|{_ABBREVIATION}\. ")


class _Piece(NamedTuple):
    terms: list[Term]
    start: int
    end: int
    after_comma: bool
    lead: str = ""
    """The words that it shares with an earlier item of its list, such as "immune to"."""

    @property
    def tags(self) -> list[str]:
        return [term.tag for term in self.terms if term.tag not in "()"] or [UNKNOWN]


def clauses(sentence: str) -> list[Clause]:
    """Part a sentence into abilities. Each item of a list of immunities is one, with the list's own terms."""
    joined: list[_Piece] = []
    for piece in _shared_endings(list(_pieces(sentence))):
        last = joined[-1] if joined else None
        if last and _belongs_to(last, piece, sentence):
            # A restriction after a list may be on any of its items.
            while last.lead and len(joined) > 1:
                joined.pop()
                last = joined[-1]
            last.terms.extend(piece.terms)
            joined[-1] = last._replace(end=piece.end)
        else:
            joined.append(_as_item(last, piece, sentence) if last else piece)
    found = []
    for place, piece in enumerate(joined):
        words = sentence[piece.start : piece.end].strip(" ,")
        # Unknown words after a list may be an item of it, or another ability.
        lead = "" if UNKNOWN in piece.tags and " " in words else piece.lead
        gap = sentence[joined[place - 1].end : piece.end] if place else ""
        found.append(Clause(piece.terms, lead + words, sentence, place=place, gap=gap))
    return found


def texts(unread: list[Clause]) -> list[str]:
    """Return the words of some clauses, with neighbours put together again."""
    found: list[str] = []
    for last, clause in zip([None, *unread], unread, strict=False):
        if last and last.sentence == clause.sentence and last.place + 1 == clause.place:
            found[-1] += clause.gap.rstrip(" ,")
        else:
            found.append(clause.text)
    return found


def _pieces(sentence: str) -> Iterator[_Piece]:
    """Split at each comma and "and" outside brackets, but for those of "silver, iron or magic weapons"."""
    terms = list(scan(sentence))
    held: list[Term] = []
    start, depth, comma = 0, 0, True
    for term, following in zip(terms, [*terms[1:], Term("")], strict=False):
        depth = max(depth + (term.tag == "(") - (term.tag == ")"), 0)
        metals = (
            held and held[-1].tag == "material" and following.tag in ("material", "magic", "signed", "or")
        )
        if term.tag != "and" or depth or metals:
            held.append(term)
            continue
        if held or sentence[start : term.start].strip():
            yield _Piece(held, start, start + len(sentence[start : term.start].rstrip()), comma)
        held, start, comma = [], term.end, term.value == ","
    if held or sentence[start:].strip():
        yield _Piece(held, start, len(sentence), comma)


def _is_bare(piece: _Piece) -> bool:
    """Tell whether a piece only names a kind, as "cold" or "charm spells" do."""
    tags = set(piece.tags)
    return tags <= _LISTED and not {"way", "kind"} <= tags and not {"weapon", "magic"} <= tags


def _shared_endings(pieces: list[_Piece]) -> list[_Piece]:
    """Give "fire" its share of "fire and cold do half damage"."""
    shared: list[Term] = []
    for place in range(len(pieces) - 1, -1, -1):
        piece = pieces[place]
        if shared and _is_bare(piece):
            pieces[place] = piece._replace(terms=piece.terms + shared)
        elif piece.tags[0] == "kind" and not piece.after_comma and "save" not in piece.tags:
            shared = [term for term in piece.terms if term.tag in ("guard", "barred")]
        else:
            shared = []
    return pieces


def _belongs_to(last: _Piece, piece: _Piece, sentence: str) -> bool:
    """Tell whether a piece is a detail of the ability before it, or restricts it."""
    tags, before = piece.tags, {term.tag for term in last.terms[-40:]}
    heads = _HEADS.intersection(tags)
    words = sentence[piece.start : piece.end].strip().lower()
    if _names_a_spell(words, tags) or (UNKNOWN in tags and words.startswith("cannot be ")):
        return False
    if last.tags[0] == "both" and "hold" in tags and "hold" not in before:
        return True
    if tags[0] in ("except", "if", "both", "or", "which", "none on a save") and not (
        tags[0] == "or" and _is_bare(piece)
    ):
        return True
    if tags[0] in ("only", "never"):
        return not heads - {"kind", "magic"}
    if "regeneration" in before and ("barred" in tags or "rises" in tags):
        return True
    if _is_bare(piece) and "kind" in tags:
        breathed = "gas" in tags or piece.terms[0].value in ELEMENTS
        return "except" in before or (breathed and not before & {"kind", "guard"} and _breathes(last))
    if "guard" in before and "save" not in before:
        return not heads and tags[0] in _DETAILS - {"save"}
    if "guard" in tags and "save" in tags and not heads - {"guard"}:
        return True
    if "signed" in tags and "save" in tags:
        return bool(before & {"kind", "way"}) and not heads and not own_saves(words)
    if "signed" in tags and "hit" in tags and "weapon" not in tags:
        return "to be hit" not in words and any(term.value == "stench" for term in last.terms[-40:])
    if tags[0] in _DETAILS:
        return not heads - {"kind", "guard", "hit", "strength"}
    return not heads and UNKNOWN not in tags


def _names_a_spell(words: str, tags: list[str]) -> bool:
    """Tell "cone of cold (8d8) 1/day", which stands alone, from a detail such as "cone 60' long"."""
    name = re.split(r" ?[(\d]| (?:once|twice|at will)", words.strip())[0]
    return "uses" in tags and bool(fold(name)) and spell_called(name, (), ()).level > 0


def own_saves(text: str) -> bool:
    """Tell a bonus on a creature's own saves, "+2 to all saves", from one on its victim's save."""
    return "+" in text and bool(
        re.search(r"(?i)\b(?:all|tous)\b|(?:saves|throws)\b.* (?:vs|versus|against)\b", text)
    )


def _breathes(piece: _Piece) -> bool:
    return any(term.value in ("breath", "spit") for term in piece.terms[:8])


def _as_item(last: _Piece, piece: _Piece, sentence: str) -> _Piece:
    """Carry "immune to" over to the next item of its list, so that "poison" there is no attack."""
    tags = piece.tags
    unknown = UNKNOWN in tags and set(tags) <= _LISTED | {UNKNOWN} and len(tags) <= 3
    if not (_is_bare(piece) or unknown or tags == ["invisible"]) or not last.terms:
        return piece
    first = next((term for term in last.terms if term.tag in ("kind", "web", "against", "invisible")), None)
    if any(term.tag == "guard" for term in last.terms) and "save" not in last.tags:
        # "Fire does half damage" and "charges for double damage" open no list.
        if (last.tags[0] == "kind" or last.tags[-2:] == ["guard", "damage"]) and not last.lead:
            return piece
        shared = [term for term in last.terms if term.tag in ("guard", "percent")]
        first = next((term for term in last.terms if term.tag in _LISTED - {"damage"} | {UNKNOWN}), None)
    elif (
        {"signed", "save"} <= set(last.tags)
        and {"against", "versus"} & set(last.tags)
        and last.tags[0] != "kind"
    ):
        shared = [term for term in last.terms if term.tag in ("signed", "save")] + [Term("versus")]
    elif (
        first
        and UNKNOWN in last.tags
        and not unknown
        and (last.lead or _governs(sentence[last.start : first.start]))
    ):
        shared = [Term(UNKNOWN)]
    else:
        return piece
    lead = last.lead or (sentence[last.start : first.start].strip(" ,") + " " if first else "")
    return piece._replace(terms=[*shared[:4], *piece.terms], lead=lead[-60:].lstrip())


def _governs(words: str) -> bool:
    """Tell whether words that were not understood open a list, as "healed by" and "detects" do."""
    return bool(re.search(r"(?i)(?:\b(?:to|by|from|vs\.?|against|of|aux?|contre|par)|s|:) $", words))
