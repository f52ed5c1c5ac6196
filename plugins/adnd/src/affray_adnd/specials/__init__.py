"""Reads the abilities that stat blocks give in words, in English or French, as the tables of `powers`.

`labels` tells `SA` from `SD`, `terms` gives each word a meaning from `vocabulary`, and `clauses` parts a text into
abilities. The readers in `attacks`, `holds` and `defences` each take the terms that they understand. A clause is read
only if one of them takes all its terms.
"""

import re
from typing import Any

from affray import fold, message
from affray_adnd.power import as_list
from affray_adnd.specials.natures import nature_of
from affray_adnd.specials.sizes import size_of

NATURES = {"person", "monster", "animal", "undead"}
_NATURAL_WEAPON = r"claw|bite|beak|talon|sting|tentacle|hoof|hooves|gore|tusk|griffe|morsure|\bbec\b|dard"


def read_specials(keys: dict[str, Any], name: str, notes: list[str]) -> dict[str, Any]:
    """Return a sheet's keys with its wordings as `powers`, what cannot be read as `unread`, its nature and size.

    Whatever is assumed is added to `notes`.
    """
    attacks = keys.get("damage") or ()
    if (
        keys.get("special")
        or keys.get("powers")
        or any(attack.rider or (attack.name and not attack.speed) for attack in attacks)
        or any(
            isinstance(each, dict) and "rider" in each
            for each in (*as_list(keys.get("weapons")), keys.get("off_hand"))
        )
    ):
        # A plain orc does not pay for the vocabulary.
        from affray_adnd.specials.keys import read_wordings

        keys = read_wordings(keys, name, notes)
    traits = as_list(keys.get("traits"))
    if keys.get("class") or keys.get("classes"):
        return keys
    natures = NATURES.intersection(fold(str(each)) for each in traits)
    if keys.get("size") is None and "person" not in natures and (size := size_of(name)):
        notes.append(message("size {size} is assumed from the creature's name", size=size))
        keys = keys | {"size": size}
    if natures:
        return keys
    nature = nature_of(name) or (("monster",) if _looks_monstrous(keys) else ())
    return keys | {"traits": traits + [each for each in nature if each not in traits]} if nature else keys


def _looks_monstrous(keys: dict[str, Any]) -> bool:
    natural = [attack for attack in keys.get("damage") or () if not attack.speed]
    return bool(
        keys.get("fly")
        or len({attack.damage for attack in natural}) > 1
        or any(re.search(_NATURAL_WEAPON, attack.name) for attack in natural)
    )
