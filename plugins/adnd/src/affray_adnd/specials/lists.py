"""Lists of names, which the sheet looks up: spells, spell-like powers and items."""

import re
from typing import NamedTuple

from affray import fold
from affray_adnd.specials.clauses import parts
from affray_adnd.specials.creature import Table, playable
from affray_adnd.specials.natures import lowered
from affray_adnd.specials.terms import Terms, scan
from affray_adnd.spell_data import name_of
from affray_adnd.spell_list import spell_called

MAX_NAME = 60
MAX_REPEATS = 20

_LEVEL = (
    r"(?:(?:\d(?:st|nd|rd|th|d|er|e|eme)?|first|second|third|fourth|fifth|sixth|seventh)(?:[ -](?:level|lvl|niveau))?"
    r"|(?:level|lvl|niveau|niv\.?|l) ?\d)"
)
_HEADING = re.compile(
    rf"(?:{_LEVEL}(?: spells?)? ?(?:\(\d\) ?)?(?::|\)|-(?!level))|\({_LEVEL}\)|\d(?:st|nd|rd|th) (?:level )?) ?"
)
_SPELLS = re.compile(
    r"(?:(?:cleric|druid|magic-user|mage|wizard|priest|illusionist)(?:al)? )?(?:spells?|sorts?)"
    r"(?: (?:memori[sz]ed|prepared|known|memorises))? ?(?:\([^()]{0,40}\) ?)?: ?"
)
_ITEMS = re.compile(
    r"(?:(?:magic(?:al)? )?items?|equipment|gear|possessions|objets(?: magiques)?|equipement) ?: ?|carries "
)
_INNATE = re.compile(
    r"(?:spell-like|innate)(?: (?:abilit(?:y|ies)|powers?|spells?))? ?:? ?|(?:can |may )?(?:casts?|uses?) |lance "
)
_REPEATED = re.compile(
    r"(?i)^(\d\d?) ?x ?| ?[(\[]?(?:(?<![a-z])x ?(\d\d?)|(?<=[(\[])(\d\d?) ?x?(?=[)\]]))[)\]]?$"
)
_SPELL_NAME = re.compile(r"[a-z][a-z' /-]{2,40}(?:,? ?\(?\d\d?(?:'| ?ft\.?) ?r(?:adius|\.)?\)?)?")
_RADIUS = r"(?! ?\d\d?(?:'| ?ft))"

# Spells that are known for such with nothing said of how often. The first few would else be read as other abilities.
# fmt: off
ALSO_ABILITIES = frozenset({"fear", "web", "invisibility", "fly", "sleep", "slow", "charm", "invisible"})
COMMON_SPELLS = frozenset({
    "charm", "charm person", "charm monster", "cloudkill", "cone of cold", "invisibility", "darkness", "dispel magic",
    "entangle", "fireball", "flame strike", "haste", "hold monster", "hold person", "ice storm", "lightning bolt",
    "magic missile", "mirror image", "sleep", "slow", "stinking cloud", "burning hands", "call lightning", "cause fear",
})
# fmt: on
_SPELL_FOR = {"charm": "charm person", "invisible": "invisibility"}
_TURNS_INVISIBLE = r"^(?:can |may |peut )?(?:turns?|becomes?|devenir|devient|se rendre) (?=invisible)"


class SpellLike(NamedTuple):
    """A spell that a clause names."""

    name: str
    uses: int | None
    """0 for at will, and None if the clause does not say."""
    figures: Table
    """The keys that differ from the spell's own."""

    @property
    def table(self) -> Table:
        """Its table among `powers`."""
        uses = {"uses": self.uses or 1} if self.uses != 0 else {}
        return {"spell": _SPELL_FOR.get(self.name, self.name)} | uses | self.figures


def spell_list(sentence: str, *, continued: bool) -> list[str] | None:
    """Return the names after `Spells:`, or those of a further level of that list. It is None for any other sentence."""
    low = lowered(sentence)
    if listed := re.fullmatch(r"(?:spells|spell use|sorts) \(([a-z][a-z' ,]+,[a-z' ]+)\)", low):
        return parts(sentence[listed.start(1) : listed.end(1)], ",")
    label = _SPELLS.match(low)
    if not label and not (continued and _HEADING.match(low)):
        return None
    names = []
    for name in parts(
        sentence[label.end() if label else 0 :], rf",{_RADIUS}| and | et |(?<=[a-z)]) (?=\d\w\w ?:)"
    ):
        if heading := _HEADING.match(lowered(name)):
            name = name[heading.end() :]
        repeated = _REPEATED.search(name)
        times = int(next(filter(None, repeated.groups()))) if repeated else 1
        if repeated and 1 <= times <= MAX_REPEATS:
            names += [_REPEATED.sub("", name, count=1).strip()] * times
        else:
            names.append(name)
    return [name for name in names if fold(name)]


def item_list(sentence: str) -> list[str] | None:
    """Return the texts after `Items:` or `Equipment:`. The comma of "sword +1, +2 vs. giants" parts nothing."""
    label = _ITEMS.match(lowered(sentence))
    return parts(sentence[label.end() :], r",(?! ?\+\d)| and (?!arrows)| et ") if label else None


class Innate(NamedTuple):
    """A list of spell-like powers with one frequency."""

    before: str
    """The other abilities that its sentence opens with."""
    items: list[tuple[str, Table | None]]
    """Each item's words, and its table if it is a name."""


def spell_like_list(sentence: str) -> Innate | None:
    """Read "3/day: fireball, web" or "fly and darkness, each 1/day"."""
    if label := _INNATE.match(lowered(sentence)):
        sentence = sentence[label.end() :]
    often = [term for term in scan(sentence) if term.tag == "uses"]
    if len(often) != 1:
        return None
    before, after = sentence[: often[0].start], sentence[often[0].end :]
    others = ""
    if re.search(r"^[ (]*$|, $", before) and (mark := re.match(r"(?: each)?\)? ?[:-]", after)):
        others, listed = before.strip(" (,"), after[mark.end() :]
    elif (each := re.search(r"\b(?:each|all|chacun) $", before)) and not after.strip(" )"):
        listed = before[: each.start()].rstrip(" (")
    elif re.fullmatch(r" (?:each|chacun)\)?", after) or (label and not after.strip(" )")):
        listed = before.rstrip(" (")
    else:
        return None
    names = parts(listed, rf",{_RADIUS}| and | et ")
    # In "poison bite, darkness, fly, each 1/day", the list begins after the bite.
    if not others and not label and listed in before:
        start = max((n for n, name in enumerate(names, 1) if _is_ability(name)), default=0)
        others, names = ", ".join(names[:start]), names[start:]
        if not names:
            return None
    frequency = sentence[often[0].start : often[0].end]
    spells = [_named(name, often[0].value) for name in names]
    tables = [each.table if each else None for each in spells]
    return Innate(others, [(f"{name} {frequency}", table) for name, table in zip(names, tables, strict=True)])


def spell_like(clause: str) -> SpellLike | None:
    """Read "fireball 3/day", "lightning bolt (6d6)" or a bare name."""
    if label := _INNATE.match(lowered(clause)):
        clause = clause[label.end() :]
    often = next((term for term in scan(clause) if term.tag == "uses"), None)
    if often:
        clause = f"{clause[: often.start].rstrip(' (,')} {clause[often.end :].lstrip(' ):')}"
    return _named(clause.strip(), often.value if often else None)


def _named(text: str, uses: int | None) -> SpellLike | None:
    text = re.sub(_TURNS_INVISIBLE, "", text.lower())
    text = re.sub(r" spells?$| \(?as (?:the )?spell\)?$", "", text)
    if (parted := re.fullmatch(r"([^\d(]{3,40}?),? (?:for )?\(?(\d.{0,40})", text)) and (
        figures := _figures(parted[1], parted[2])
    ):
        return SpellLike(parted[1], uses, figures)
    return SpellLike(text, uses, {}) if _is_name(text) else None


def _figures(name: str, text: str) -> Table | None:
    """Read a spell's own dice, missiles or radius, if it is a spell that has such."""
    if not name_of(name):
        return None
    spell, terms = spell_called(name, (), ()), Terms(scan(text))
    amount = terms.take("amount") or ""
    figures: Table = {}
    if amount.isdecimal() and spell.shots and terms.take("kind", "missiles"):
        figures["shots"] = amount
    elif (
        amount.isdecimal() and spell.damage.startswith("Ld") and 0 < int(amount) < 100 and terms.take("dice")
    ):
        figures["damage"] = spell.damage.replace("L", amount)
    elif "d" in amount and spell.damage and not spell.shots:
        figures["damage"] = amount
        terms.take("damage")
    elif amount:
        return None
    if spell.targets == "area" and terms.has("length") and terms.take("radius"):
        figures["radius"] = terms.take("length")
    if spell.save == "halves" and terms.has("save") and terms.take("guard", "half"):
        terms.take_all("save", "damage")
    return figures if not terms.left and playable({"name": spell.name} | figures) else None


def is_attack(name: str) -> bool:
    """Tell whether a spell is aimed at foes. Darkness is, but it serves to hide in."""
    spell = spell_called(name, (), ())
    return (spell.hostile and spell.name != "darkness") or name.startswith("cause ")


def _is_ability(text: str) -> bool:
    """Tell whether some words are of an attack or a defence, and name no spell."""
    tags = {term.tag for term in scan(text)}
    known = bool(fold(text)) and spell_called(text, (), ()).level > 0
    return not known and bool(
        tags & {"limb", "way", "hold", "save", "guard", "regeneration", "weapon", "surprise"}
    )


def _is_name(text: str) -> bool:
    restricted = any(
        term.tag in ("except", "if", "only", "never", "or", "save") for term in scan(text[:MAX_NAME])
    )
    return bool(_SPELL_NAME.fullmatch(lowered(text))) and len(text.split()) <= 5 and not restricted
