"""A weapon as a player writes it: "long sword +1, flame tongue", "+2 dagger of venom", "silver dagger"."""

import re

from affray import fold, kind_called, message
from affray_adnd.gear import MAX_PLUS, WEAPONS, Weapon, named, weapon_called

_FLAME_TONGUE = message("the greater pluses of a flame tongue against some foes")

# fmt: off
PROPERTIES = {
    # as written      kind    what is left to the game master
    "flame tongue":  ("fire", _FLAME_TONGUE),
    "langue de feu": ("fire", _FLAME_TONGUE),
    "flaming":       ("fire", ""),
    "enflammée":     ("fire", ""),
    "en argent":     ("silver", ""),
    "d'argent":      ("silver", ""),
    "en fer froid":  ("iron", ""),
}
# fmt: on
_KNOWN = {fold(written): meaning for written, meaning in PROPERTIES.items()}
_PLUS = r"(?<![\w+-])([+-]\d{1,3})(?!\w| (?:vs|versus|against|contre)\b)|(?<=[^\W\d])([+-]\d{1,3})\b"


def weapon_written(text: str) -> Weapon:
    """Read a weapon of the table, with its plus and its properties. One that is not known is kept as a remark."""
    text = " ".join(text.replace("−", "-").split())
    head, *properties = (part.strip(" )") for part in re.split(r"[,;(]", text))
    if (
        properties
        and not _table_weapon(re.sub(_PLUS, "", head))
        and (found := re.match(r"[^\W\d]+", properties[0]))
    ):
        # A table's own order: "sword, long +1".
        head, properties[0] = f"{found[0]} {head}{properties[0][found.end() :]}", ""
    plus = re.search(_PLUS, head)
    before, after = (head[: plus.start()], head[plus.end() :]) if plus else (head, "")
    if not before.strip():
        before, after = after, ""
    found_weapon = _table_weapon(before)
    if not found_weapon or any(map(str.isdigit, "".join(found_weapon[1]))):
        named(head, WEAPONS, message("weapon"))
        raise ValueError(message('cannot read the weapon "{text}"', text=text))
    if plus and abs(int(plus[0])) > MAX_PLUS:
        raise ValueError(message('"{text}": magic goes from -{most} to +{most}', text=text, most=MAX_PLUS))
    weapon = found_weapon[0]._replace(plus=int(plus[0]) if plus else 0)
    for written in filter(fold, (*found_weapon[1], after.strip(), *properties)):
        weapon = _with(weapon, written)
    return weapon


def _table_weapon(text: str) -> tuple[Weapon, tuple[str, str]] | None:
    """Find the longest run of words that names a weapon, and return it with the words on either side."""
    words = text.split()[:12]
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            if weapon := weapon_called(" ".join(words[start : start + length])):
                return weapon, (" ".join(words[:start]), " ".join(text.split()[start + length :]))
    return None


def _with(weapon: Weapon, written: str) -> Weapon:
    if re.fullmatch(r"[+-]\d", written) and not weapon.plus:
        return weapon._replace(plus=int(written))
    kind, remark = _KNOWN.get(fold(written), (kind_called(written), ""))
    if kind is None:
        return weapon._replace(remarks=(*weapon.remarks, written))
    # A silver dagger is carried beside a plain one, so it has a name of its own.
    name = f"{kind} {weapon.name}" if kind in ("silver", "iron") else weapon.name
    remarks = (*weapon.remarks, *[remark] * bool(remark))
    return weapon._replace(name=name, kinds=weapon.kinds | {kind}, remarks=remarks)
