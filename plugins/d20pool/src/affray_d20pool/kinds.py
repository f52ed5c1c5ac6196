"""The kinds of a weapon's or a spell's blows."""

import re
from typing import Annotated

from pydantic import Field, StrictInt

from affray import Blow, Keyword, fold, weapon_blow

# fmt: off
WEAPON_NAMES = {
    # kind       source     words in the name
    ("blunt",    "body"):   Keyword("fist|punch|kick|hoof|hooves|tail"),
    ("edged",    "body"):   Keyword("claw|talon"),
    ("piercing", "body"):   Keyword("bite|fang|teeth|horn|sting"),
    ("blunt",    "weapon"): Keyword("club|cudgel|mace|hammer|warhammer|staff|quarterstaff|flail|sling|stone"),
    ("piercing", "weapon"): Keyword("spear|lance|pike|dagger|rapier|trident"),
}
# fmt: on


Plus = Annotated[StrictInt, Field(ge=0, le=10)]


def blow_by_name(name: str, given: tuple[str, ...], plus: int, *, shot: bool) -> Blow:
    """Describe a weapon's blows. Where the sheet does not say how it wounds, its name does."""
    words = {fold(word).removesuffix("s") for word in re.split(r"\W+", name)}
    usual, source = next(
        (
            row
            for row, names in WEAPON_NAMES.items()
            if words & {fold(each).removesuffix("s") for each in names}
        ),
        ("piercing" if shot else "edged", "weapon"),
    )
    return weapon_blow(given, plus, usual=usual, source=source)
