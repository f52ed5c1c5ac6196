"""Which creature a name is of, as far as races, rangers and clerics care: "Chef orque" is an orc."""

import re

from affray_adnd.specials.natures import creature_of, lowered, words_of

# fmt: off
_HUMANOIDS = ("orc", "orog", "goblin", "hobgoblin", "kobold", "gnoll", "flind")
_PEOPLES = ("dwarf", "elf", "gnome", "halfling", "bugbear", "ogre")
_HUMANS = frozenset([
    "human", "woman", "bandit", "brigand", "berserker", "buccaneer", "pirate", "caveman", "dervish", "merchant",
    "nomad", "pilgrim", "tribesman", "peasant", "villager", "thug", "mercenary",
])
_OF_GIANTS = frozenset([
    "hill", "stone", "fire", "frost", "cloud", "storm", "fog", "mountain", "ice", "sea", "desert", "forest", "wood",
    "chief", "chieftain", "sub", "subchief", "king", "queen", "lord", "jarl", "leader", "boss", "shaman", "witch",
    "priest", "warrior", "guard", "sentry", "sergeant", "captain", "champion", "servant", "cook", "smith", "elder",
    "youth", "child", "male", "female", "wife", "chef", "roi", "reine", "garde", "guerrier", "chaman", "sorcier",
    "jeune", "vieux", "vieille",
])
"""The words that go with a true giant. Beside any other, as in "giant wombat", the word is only a size."""
# fmt: on
_RULER = re.compile(
    r"(?:the |le |la )?(?:chief|chieftain|king|queen|leader|chef|roi|reine) (?:of the|of|des) (.+)"
)


def kin_of(*names: str) -> str:
    """Return the creature that the first telling one of some names is of. A human calling tells least."""
    found = [kin for kin in map(_kin, names) if kin]
    return next((kin for kin in found if kin != "man"), "man" if found else "")


def kin_under_name(source: str, name: str) -> str:
    """Return what a creature is when it has been given a name. "Orc" may be a bandit, but "Wolf" is his nickname."""
    kin = kin_of(source, name)
    return "man" if kin_of(source) == "man" and kin not in (*_HUMANOIDS, *_PEOPLES) else kin


def _kin(name: str) -> str:
    creature, words = creature_of(name), words_of(name)
    # "Chef des orques" is an orc.
    if not creature and (ruler := _RULER.match(lowered(name))):
        return _kin(ruler[1])
    if creature in _HUMANS:
        return next((each for each in _HUMANOIDS if each in words), "man")
    if creature == "zombie" and "monster" in words:
        return "monster-zombie"
    return "" if creature == "giant" and not _is_a_giant(name) else creature


def _is_a_giant(name: str) -> bool:
    words = re.findall(r"[a-z]{2,}", lowered(name[:200]))
    place = next(at for at, word in enumerate(words) if word.startswith(("giant", "geant")))
    french = words[place].startswith("geant")
    # French puts an adjective after its noun, and so does an index: "Wombat, giant".
    noun = words[:place][-1:] if french or re.search(r"(?i), ?giant", name) else words[place + 1 :][:1]
    return (
        not noun or bool(words_of(noun[0]) & _OF_GIANTS) or noun[0] in ("of", "de", "des", "du", "le", "la")
    )
