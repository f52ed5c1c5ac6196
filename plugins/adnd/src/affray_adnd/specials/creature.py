"""What the readers know of the creature, what they hand back, and the details that a creature's name supplies."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from affray import message
from affray_adnd.gear import Weapon
from affray_adnd.labels import label
from affray_adnd.power import Power
from affray_adnd.specials.terms import Term, Terms, scan

Table = dict[str, Any]
Bearers = tuple[int | str, ...]
"""Attacks by their place in the routine, from 1, or weapons by their name."""


class Reading(NamedTuple):
    """What a clause comes to."""

    powers: tuple[Table, ...] = ()
    keys: tuple[tuple[str, Any], ...] = ()
    """Other keys of the sheet, such as `surprises_on`."""


class Creature(NamedTuple):
    """The bearer of an ability."""

    words: frozenset[str]
    """Those of its name, in English."""
    routine: tuple[Weapon, ...]
    attacks: Bearers = ()
    """Those that bear the clause as a rider."""
    element: str = ""
    """The one element that it is immune to, which is likely what it breathes."""
    label: str = ""
    """Whether the clause stands under `SA` or `SD`, if that is known."""
    weapons: tuple[str, ...] = ()
    """The names of those that it carries."""

    def is_a(self, names: str) -> bool:
        """Tell whether its name has all the words of one of "hill giant, ettin"."""
        return _is_a(self.words, names)

    def attacks_with(self, limb: str | None, terms: Terms) -> list[int | str]:
        """Return the attacks that a limb makes. With no names, a claw is one of a pair and a bite is the odd one."""
        places = range(1, len(self.routine) + 1)
        if self.attacks or not limb or len(places) < 2:
            return list(self.attacks)
        named = [n for n in places if any(term.value == limb for term in scan(self.routine[n - 1].name))]
        dice = [attack.damage for attack in self.routine]
        paired = [n for n in places if dice.count(dice[n - 1]) > 1]
        single = [n for n in places if n not in paired]
        if named or not single:
            return [*named]
        guess = (
            (paired or single[:1])
            if limb in ("claw", "tentacle")
            else single[:1]
            if limb == "bite"
            else single[-1:]
        )
        terms.assumed.append(message("attack {places}", places=guess))
        return [*guess]


def power(name: str, trigger: str, *effects: Table | str, **keys: Any) -> Table:
    """Return an ability's table, without the keys that have no value."""
    if "range" in keys:
        keys["range"] = max(round(keys["range"]), 1)
    return {"name": name, "trigger": trigger, **given(keys), "effects": list(effects)}


def playable(table: Table) -> bool:
    """Tell whether an ability's figures are within the limits. A wording must never make a sheet invalid."""
    try:
        Power.model_validate(table)
    except ValueError:
        return False
    return True


def effect(kind: str, /, **keys: Any) -> Table:
    """Return an effect's table, without the keys that have no value."""
    return {"effect": kind, **given(keys)}


def given(keys: Table) -> Table:
    """Leave out what is None, false or empty. A range of 0 stays."""
    return {key: value for key, value in keys.items() if value is not False and value not in (None, "", [])}


# What the books say of an ability that a block only names. Of the rows that fit, the earlier has the say.
# fmt: off
_DETAILS = (
    # creature                       ability           details
    ("red dragon",                   "breath",         "fire"),
    ("white dragon",                 "breath",         "cold"),
    ("blue dragon",                  "breath",         "lightning"),
    ("black dragon",                 "breath",         "acid"),
    ("green dragon",                 "breath",         "poison"),
    ("gold dragon",                  "breath",         "fire or poison"),
    ("silver dragon",                "breath",         "cold or paralysis"),
    ("copper dragon",                "breath",         "acid or slow"),
    ("brass dragon",                 "breath",         "sleep or fear"),
    ("bronze dragon",                "breath",         "lightning"),
    ("turtle dragon",                "breath",         "fire 60' x 40'"),
    ("chimera",                      "breath",         "fire 3d8 60'"),
    ("hell hound",                   "breath",         "fire 10' at will"),
    ("salamander",                   "fire",           "touch 1d6"),
    ("winter wolf",                  "cold",           "breath"),
    ("winter wolf",                  "breath",         "cold 6d4 10' every 10 rounds"),
    ("behir",                        "breath",         "lightning 4d6+24 20' every 10 rounds"),
    ("iron golem",                   "breath",         "poison die 10' every 7 rounds"),
    ("gorgon",                       "petrification",  "breath"),
    ("gorgon",                       "breath",         "petrification 60' x 20'"),
    ("horned devil",                 "fear",           "aura 5'"),
    ("pit fiend",                    "fear",           "aura 20'"),
    ("medusa, basilisk",             "petrification",  "gaze"),
    ("medusa, basilisk",             "gaze",           "petrification"),
    ("catoblepas",                   "gaze",           "death, no save, 60'"),
    ("vampire",                      "gaze",           "charm"),
    ("vampire",                      "charm",          "gaze -2"),
    ("harpy",                        "charm",          "song"),
    ("harpy",                        "song",           "charm"),
    ("banshee, groaning spirit",     "wail",           "die 30' 1/day"),
    ("spectre, vampire",             "drain",          "2 levels"),
    ("shadow",                       "drain",          "strength"),
    ("centipede",                    "poison",         "+4"),
    ("large spider",                 "poison",         "+2"),
    ("huge spider",                  "poison",         "+1"),
    ("phase spider",                 "poison",         "-2"),
    ("rat",                          "disease",        "5%"),
    ("mummy",                        "disease",        "no save"),
    ("hill giant",                   "rocks",          "2d8 200'"),
    ("stone giant",                  "rocks",          "3d10 300'"),
    ("fire giant, frost giant",      "rocks",          "2d10 200'"),
    ("cloud giant",                  "rocks",          "2d12 240'"),
    ("cyclops",                      "rocks",          "4d10"),
    ("manticore",                    "spikes",         "1d6"),
    ("ankheg, anhkheg",              "spit",           "acid 4d8 30'"),
    ("slug",                         "spit",           "acid 4d8 100'"),
    ("owlbear, owl bear, cave bear", "hug",            "2d8"),
    ("polar bear",                   "hug",            "3d6"),
    ("black bear",                   "hug",            "2d4"),
    ("stirge",                       "blood drain",    "1d4"),
    ("weasel",                       "blood drain",    "2d6"),
    ("worm",                         "swallow",        "on 18+"),
    ("troll, vampire",               "regeneration",   "3"),
)
# Tags that answer the same question, so that the text's answer keeps out the name's.
_SAME = {
    "die": "amount", "levels": "amount", "own hp": "amount", "area": "length", "every": "uses", "limb": "way",
    "weak": "signed", "no save": "save", "or": "kind",
}
# fmt: on


_IN_WORDS: dict[str, Callable[[Any], str]] = {
    "kind": label,
    "way": lambda way: message("by {way}", way=label(way)),
    "amount": lambda dice: message("{hp} hp", hp=dice),
    "length": lambda feet: message("a reach of {feet:g} ft", feet=feet),
    "area": lambda feet: message("{length:g} ft by {width:g}", length=feet[0], width=feet[1]),
    "every": lambda rounds: message("once in {rounds:round|rounds}", rounds=rounds),
    "uses": lambda uses: message("{uses} a day", uses=uses) if uses else message("use at will"),
    "die": lambda _: message("death"),
    "no save": lambda _: message("no save"),
    "signed": lambda bonus: message("{bonus:+} to the save", bonus=bonus),
    "levels": lambda levels: message("{levels:level|levels}", levels=levels),
    "percent": lambda chance: message("{chance} %", chance=chance),
    "strength": lambda _: message("strength"),
    "natural": lambda roll: message("a roll of {roll} or more", roll=roll),
}


@lru_cache(maxsize=1024)
def _details_of(words: frozenset[str]) -> list[tuple[str, str]]:
    return [(ability, wording) for names, ability, wording in _DETAILS if _is_a(words, names)]


def _is_a(words: frozenset[str], names: str) -> bool:
    return any(map(words.issuperset, map(str.split, names.split(","))))


def details(creature: Creature, terms: Iterable[Term]) -> list[Term]:
    """Return the terms that a creature's name adds to an ability."""
    terms = list(terms)
    added: list[Term] = []
    for ability, wording in _details_of(creature.words):
        known = [*terms, *added]
        if not any(ability in (term.tag, term.value) for term in known):
            continue
        theirs = list(scan(wording))
        # The details are those of the book's ability, and the text may give another: a vampire's charming touch.
        if any(_differ(known, theirs, tag) for tag in ("kind", "way")):
            continue
        said = {_SAME.get(term.tag, term.tag) for term in known}
        added += [
            Term(term.tag, term.value)
            for term in theirs
            if _SAME.get(term.tag, term.tag) not in said and term.tag != "and"
        ]
    return added


def in_words(term: Term) -> str:
    """Say what one of those terms means."""
    return _IN_WORDS[term.tag](term.value) if term.tag in _IN_WORDS else ""


def _differ(ours: list[Term], theirs: list[Term], tag: str) -> bool:
    first, second = ({term.value for term in terms if term.tag == tag} for terms in (ours, theirs))
    return bool(first and second and not first & second)
