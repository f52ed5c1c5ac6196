"""An item as a sheet holds it."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from affray import Supply
from affray_adnd.formulas import Formula
from affray_adnd.gear import Weapon
from affray_adnd.power import Power, Words
from affray_adnd.spell_list import Spell

DEVICES = ("wand", "staff", "rod")
USED_UP = ("potion", "ointment", "scroll", "flask", "bead", *DEVICES)
"""The sorts of item of which a use spends something."""

# fmt: off
LEAST_LEVEL = {
    # At which a class casts spells of level 1, 2, 3...
    "cleric":      (1, 3, 5, 7, 9,  11, 16),
    "druid":       (1, 2, 3, 6, 9,  11, 12),
    "illusionist": (1, 3, 5, 8, 10, 12, 14),
    "magic-user":  (1, 3, 5, 7, 9,  12, 14, 16, 18),
}
# fmt: on


def least_level(spell: Spell) -> int:
    """Return the level that it takes to cast a spell from memory."""
    levels = LEAST_LEVEL.get(spell.caster, LEAST_LEVEL["magic-user"])
    return levels[min(max(spell.level, 1), len(levels)) - 1]


class ItemPower(Spell):
    """One thing that an item does when it is used."""

    spell: Words = ""
    """The spell that it copies."""
    level: Annotated[int, Field(ge=0, le=9)] = 0
    cast_at: Annotated[int, Field(ge=1, le=50)] = 12
    cost: Annotated[int, Field(ge=0, le=100)] = 1
    """In charges, or in doses."""
    needs: Words = ""
    """A condition that its user must have."""
    splash: Formula = ""
    """What a flask deals when it misses."""
    burns: Formula = ""
    """What a flask deals in the round after it hits."""

    @property
    def title(self) -> str:
        return self.spell or self.name.removeprefix("scroll of ")


class Item(NamedTuple):
    """One entry of `items`, with all its like."""

    supply: Supply
    sort: str
    written: tuple[str, ...] = ()
    """The names under which the sheet has it."""
    counted: bool = True
    """False for ammunition of which the sheet gives no number."""
    users: tuple[str, ...] = ()
    """The classes that can use it, unless all can."""
    functions: tuple[ItemPower, ...] = ()
    passive: tuple[Power, ...] = ()
    """What it does by being worn."""
    gives: tuple[tuple[str, Any], ...] = ()
    """The figures of the sheet that it changes: see `wearing.py`."""
    weapon: Weapon | None = None
    """The weapon that it is, or the plus and the material of ammunition."""
    fits: tuple[str, ...] = ()
    """Of ammunition, the last words of the names of the weapons that use it."""
    remarks: tuple[str, ...] = ()
    """What no rule plays."""
    note: str = ""
    """What its owner wrote in brackets. It is in the name too, which is all that a gift keeps."""
    put_on: bool = False
    """It is armour or a shield that takes the place of the sheet's own."""

    @property
    def name(self) -> str:
        """What it is called, as a message."""
        return self.supply.name

    @property
    def special(self) -> bool:
        """Whether it is ammunition that is magical, or made of something out of the ordinary."""
        return bool(self.fits and self.weapon and (self.weapon.plus or self.weapon.kinds))

    def serves(self, classes: tuple[str, ...]) -> bool:
        """Tell whether somebody of some classes can use it. One who has no class can use anything."""
        return not (self.users and classes) or not set(self.users).isdisjoint(classes)
