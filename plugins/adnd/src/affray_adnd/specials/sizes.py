"""The creatures that are larger than a man, for a stat block that gives no size."""

from affray_adnd.specials.natures import creature_of, words_of

# As OSRIC has them. A dragon's size goes by its age, and most are at least large.
# fmt: off
_SIZES = {
    "H": """achaiyerai behir dracolisk dragon-turtle elephant leviathan mammoth mastodon purple-worm remorhaz roc
        sea-serpent titan titanothere whale wyvern""",
    "L": """aerial-servant androsphinx anhkheg ankheg annis axe-beak babbler balor bison buffalo bugbear bulette bull
        camel carcass-creeper carrion-crawler catoblepas centaur chimera crabman criosphinx crocodile cyclops
        dinosaur djinn djinni dracolich dragon dragonne efreet efreeti elemental ettin giant glabrezu gnoll golem
        gorgimera gorgon griffin griffon gynosphinx hezrou hieracosphinx hippocampus hippogriff hippopotamus horse
        hydra lamia lammasu lion lioness lurker manticore marilith minotaur nalfeshnee nightmare ogre owl-bear owlbear
        pegasus phase-cat phase-spider rhinoceros sea-lion shambling-mound shedu smilodon spectral-troll sphinx
        tiger trapper treant triceratops troll umber-hulk unicorn vrock walrus warg warhorse winter-wolf worg wyrm
        yeti""",
}
_SORTS = {
    "H": "storm giant",
    "L": """brown bear, cave bear, polar bear, grizzly bear, carnivorous ape, giant ape, giant crab, giant crayfish,
        giant lizard, giant slug, giant snake, giant spider, bone devil, horned devil, ice devil, pit fiend""",
}
# fmt: on
_LESSER = frozenset(
    ["baby", "hatchling", "wyrmling", "whelp", "cub", "small", "tiny", "pseudo", "faerie", "half", "mountain"]
)
"""With one of these, the name is not of the full-grown creature."""


def size_of(name: str) -> str | None:
    """Return "L" or "H" if a name is that of a creature of such a size."""
    creature, words = creature_of(name), words_of(name)
    if creature in ("skeleton", "zombie"):
        # These keep the size of what they were.
        creature = creature_of(" ".join(sorted(words - {"skeleton", "zombie", "giant"})))
    if words & _LESSER and creature != "giant":
        return None
    for size, sorts in _SORTS.items():
        if any(words.issuperset(sort) and creature == sort[-1] for sort in map(str.split, sorts.split(","))):
            return size
    return next((size for size, creatures in _SIZES.items() if creature in creatures.split()), None)
