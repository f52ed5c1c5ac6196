"""How players write what they carry: where one item ends, and its count, its charges and its plus."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from affray import fold
from affray_adnd.items.item import DEVICES
from affray_adnd.items.table import is_container, name_of, sort_named, words_of
from affray_adnd.spell_data import name_of as spell_named
from affray_adnd.written_weapons import is_a_property

# fmt: off
_NUMBERS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
    "eleven": 11, "twelve": 12, "twenty": 20, "dozen": 12, "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "sept": 7,
    "huit": 8, "neuf": 9, "dix": 10, "douze": 12, "vingt": 20, "douzaine": 12,
}
# fmt: on
_IN_WORDS = re.compile(
    rf"(?i)(?:\ban? |\bune )?\b({'|'.join(_NUMBERS)})(?= )(?! (?:lives|handed|foot|feet)\b)"
)
_CHARGES = r"(?:charges?|chg?s?|doses?|uses?)\b\.?"
_CHARGED = re.compile(
    rf"(?i)(?:\b(?:with|avec) )?(?<![+\d])(\d+)(?: ?/ ?\d+)? ?{_CHARGES}(?: (?:left|remaining|restantes?))?"
    rf"|\b{_CHARGES} ?[:=]? ?(\d+)"
)
_EMPTY = re.compile(
    rf"(?i)\b(?:no|zero|out of|sans|aucune|plus de) {_CHARGES}(?: (?:left|remaining|restantes?))?"
    r"|(?<=[(\[])(?:empty|spent|drained|depleted|vide|[ée]puis[ée]e?|d[ée]charg[ée]e?)(?=[)\],;])"
)
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_MEASURE = (
    r" ?-? ?(?:['’′\"%]|(?:ft|feet|foot|m|metres?|meters?|mètres?|pieds?|yards?|lbs?|days?|weeks?|jours?)\b)"
)
_COUNT = re.compile(
    rf"(?i)(?:[x×*] ?)(\d+)\b|(?<![\w+/.-])(?<!\d,)(\d+)(?: ?[x×](?![^\W\d])|\b)(?![/.,]\d|{_MEASURE})"
)
_PLUS = re.compile(r"(?i)([+-]) ?(\d{1,2})\b|\b(?:AC|CA) ?(-?\d{1,2})\b")
_COMMA = re.compile(r"(?<![\w+-])(?<!AC |CA )\d+,\d\d?(?!\d)|(?<=\d),\d{3}\b|([,;\n])(?![^()]*\)|[^][]*\])")
"""Its group is a comma that parts a list, unlike those of 4,5 and 2,500 and those within brackets."""
_IN_A = re.compile(r"(?i)\b(?:of|de|with|avec|qty|quantity) $")
_SCROLL = re.compile(r"(?i)(.*?)\b(?:scrolls?|parchemins?)\b(?: (?:of|with|de|du|avec)\b| d['’])?(.*)")
_GOES_ON = re.compile(
    rf"(?i)[+-]\d+$|[+-]\d+ (?:vs|versus|against|contre)\b|(?:AC|CA) ?-?\d+$|x ?\d+$|\d+(?:{_MEASURE}| ?{_CHARGES})?$"
    r"|(?:de )?type \w+$"
)


class Phrase(NamedTuple):
    """One item, taken apart."""

    text: str
    """It without its count and its charges."""
    number: int | None
    charges: int | None

    @property
    def plus(self) -> int | None:
        """Its plus. "AC 6" is +4."""
        found = _PLUS.search(self.text)
        return found and (int(found[1] + found[2]) if found[1] else 10 - int(found[3]))

    @property
    def bare(self) -> str:
        """It without its plus too."""
        return _PLUS.sub(" ", self.text)


def _tidy(text: str) -> str:
    text = re.sub(r"[(\[][\s,;]*[)\]]", " ", text)
    return re.sub(r"[\s,]+(?=[),])|(?<=\()[\s,]+", "", " ".join(text.split())).strip(" ,;:.")


def phrase_of(written: str) -> Phrase:
    """Take the numbers out of one item: "2 quivers of 20 arrows" are 40."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", written.replace("−", "-"))
    if sort_named(text, among=True) in DEVICES:
        text = _EMPTY.sub("0 charges", text)  # not shown
    text = _IN_WORDS.sub(lambda found: str(_NUMBERS[found[1].lower()]), text)
    charges = _CHARGED.search(text)
    text, count = _CHARGED.sub(" ", text, count=1), None
    for found in reversed([*_COUNT.finditer(text)]):
        before = text[: found.start()]
        if re.search(r"(?i)(?:\b(?:AC|CA|level|niveau|worth|summoning)|[+-]) ?$", before):
            continue
        # The number of "(from room 12)" counts nothing.
        if found[2] and re.search(r"[(\[][^)\]]*[^\W\d] $", before) and not _IN_A.search(before):
            continue
        if found[0][0] in "xX" and before[-1:].isalpha():
            continue
        count = (1 if count is None else count) * int((found[1] or found[2])[:9])
        text = before + " " + text[found.end() :]
    text = re.sub(r"(?i)^(?:an?|une?|the|some|des) ", "", _tidy(text))
    return Phrase(text or _tidy(written), count, charges and int((charges[1] or charges[2])[:9]))


def note_apart(text: str) -> tuple[str, str]:
    """Return an item with only figures in its brackets, and the words that were there: "wand (3 charges, cursed)"."""
    notes: list[str] = []

    def figures_only(found: re.Match[str]) -> str:
        inside = re.sub(r"(?i)\b(cursed|maudite?s?) (?=-\d)", r"\1, ", found[1])
        parts = [part.strip() for part in re.split(r"(?<!\d),|,(?!\d)|;", inside)]
        figures = [part for part in parts if _is_a_figure(text[: found.start()], part)]
        notes.extend(part for part in parts if part not in figures)
        return f" ({', '.join(figures)})" * bool(figures)

    return _BRACKETS.sub(figures_only, text).strip(), ", ".join(notes)


def _is_a_figure(item: str, part: str) -> bool:
    """Tell whether some words in an item's brackets give only its count, its charges or its plus."""
    with_it, without = phrase_of(f"{item} ({part})"), phrase_of(item)
    return is_container(with_it.bare.removeprefix(without.bare.strip()))


def scroll_parts(text: str) -> tuple[str, list[str]] | None:
    """Return what stands before the word "scroll", and the spells that are on it."""
    if not (found := _SCROLL.fullmatch(text)):
        return None
    before, after = found[1], re.sub(r"(?i)^\s*(?:\d+ )?(?:spells?|sorts?)\b", "", found[2]).strip(" :-")
    if after.startswith("(") and after.endswith(")"):
        after = after[1:-1]
    if not fold(phrase_of(after).text).strip("x0123456789"):
        return after, [before]
    return before, _joined(_parted(after), lambda one, other: bool(re.match(r"\d+ ?(?:'|ft)", other)))


def _parted(text: str) -> list[str]:
    cuts = [found.start() for found in _COMMA.finditer(text) if found[1]]
    return [text[start + 1 : end].strip() for start, end in pairwise([-1, *cuts, len(text)])]


def _joined(parts: list[str], goes_on: Callable[[str, str], bool]) -> list[str]:
    whole: list[str] = []
    for part in filter(fold, parts):
        if whole and goes_on(whole[-1], part):
            whole[-1] += ", " + part
        else:
            whole.append(part)
    return whole


def _goes_on(one: str, other: str) -> bool:
    """Tell whether a comma is within an item: "scroll: sleep, web", "sword +1, flame tongue", "rations, iron"."""
    if _GOES_ON.match(other) or (_PLUS.search(one) and is_a_property(other)):
        return True
    if _SCROLL.fullmatch(one) and not one.endswith(")"):
        # After "scroll of sleep", a shield is a shield.
        named = spell_named(phrase_of(other).text) or re.match(r"\d+ ?(?:'|ft)\.? r", other)
        return bool(named) and (":" in one or fold(other) != "shield")
    inverted = sort_named(phrase_of(one).text) or is_container(other)
    return not words_of(other) - words_of("iron standard silver wooden") or bool(
        inverted and name_of(f"{one} {other}")
    )


def split(text: str) -> list[str]:
    """Part a list at its commas, other than those that are within brackets or within an item."""
    return _joined([re.sub(r"(?i)^(?:and|et) ", "", part) for part in _parted(text)], _goes_on)
