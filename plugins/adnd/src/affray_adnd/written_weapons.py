"""A weapon as a player writes it: "long sword +1, flame tongue", "+2 dagger of venom", "silver dagger"."""

import re

from affray import Keyword, fold, in_english, kind_called, message
from affray_adnd.gear import MAX_PLUS, WEAPONS, Bane, Weapon, named, weapon_called
from affray_adnd.items.table import foe_named, properties

_MADE_OF = Keyword("of (a material)")
_BANE = re.compile(r"(?i)\+ ?(\d) ?(?:vs\.?|versus|against|contre) (.+)")
_PLUS = r"(?<![\w+-])([+-]\d{1,3})(?!\w| (?:vs|versus|against|contre)\b)|(?<=[^\W\d])([+-]\d{1,3})\b"
_COUNTED = re.compile(r"(?i)(\d{1,4}) ?[x×]? (.+)|(.+?)(?:,? [x×] ?| ?\([x×]?)(\d{1,4})\)?")
_PARTS = re.compile(r"(?i)[,;(]|(?<=\d)[ /]+(?=\+\d ?(?:vs|ver|aga|con))| (?:with|and|avec|et|&) (?=\d)")
_PLURAL = re.compile(r"(?i)\b(dagger|javelin|spear|axe|sword|hammer|mace|club)s\b")
_AMMUNITION = re.compile(r"(?i)\b(?:arrow|bolt|quarrel|bullet|stone|fl[eè]che|carreau|bille|pierre)[sx]\b")
_THROWN_AND_COUNTED = ("dagger", "dart", "javelin")


def weapon_written(text: str) -> Weapon:
    """Read a weapon of the table, with its plus and its properties. One that is not known is kept as a remark."""
    text = re.sub(r"(?i)\b2[ -]?h(?:anded)?\b", "two-handed", " ".join(text.replace("−", "-").split()))
    if not (counted := _COUNTED.fullmatch(text)):
        return _one_weapon(text)
    weapon, count = _one_weapon(counted[2] or counted[3]), counted[1] or counted[4]
    if weapon.name in _THROWN_AND_COUNTED and not weapon.plus:
        return weapon._replace(ammunition=(f"{count} {weapon.name}s",))  # not shown
    return weapon._replace(remarks=(*weapon.remarks, f"×{count}"))


def weapons_apart(text: str) -> list[str]:
    """Part "long bow, 20 arrows, sword +1, flame tongue" where a new weapon begins."""
    first, *rest = re.split(r"(?i)((?:[,;] ?(?:and |et )?| (?:and|et|&) )(?![^()]*\)))", text)
    apart = [first]
    for link, part, after in zip(rest[::2], rest[1::2], [*rest[3::2], ""], strict=False):
        bare = _PLURAL.sub(r"\1", re.sub(r"[+-]\d+|\(.*\)", " ", part))
        # "Crossbow, light" and a bare "sword" are weapons. "20 sling bullets" and "fléau des trolls" are none.
        begins = table_weapon(bare) or weapon_called(f"{re.sub(_PLUS, '', after)} {bare}")
        goes_on = _AMMUNITION.search(part) or _property(part) or weapon_called(apart[-1] + link + part)
        if (begins or fold(bare) == "sword") and not goes_on:
            apart.append(part)
        else:
            apart[-1] += link + part
    return apart


def _one_weapon(text: str) -> Weapon:
    head, *others = (part.strip(" )") for part in _PARTS.split(_PLURAL.sub(r"\1", text)))
    if not table_weapon(bare := re.sub(_PLUS, "", head)):
        found = others and re.match(r"[^\W\d]+", others[0])
        if found and table_weapon(f"{found[0]} {bare}"):
            # A table's own order: "sword, long +1".
            head, others[0] = f"{found[0]} {head}{others[0][found.end() :]}", ""
        elif re.match(r"(?i)\s*sword\b", bare):
            # The treasure tables' "sword +1".
            head = re.sub(r"(?i)\bsword\b", "long sword", head, count=1)
    plus = re.search(_PLUS, head)
    before, after = (head[: plus.start()], head[plus.end() :]) if plus else (head, "")
    if not before.strip():
        before, after = after, ""
    found_weapon = table_weapon(before)
    if not found_weapon or any(map(str.isdigit, "".join(found_weapon[1]))):
        named(head, WEAPONS, message("weapon"))
        raise ValueError(message('cannot read the weapon "{text}"', text=text))
    if plus and abs(int(plus[0])) > MAX_PLUS:
        raise ValueError(message('"{text}": magic goes from -{most} to +{most}', text=text, most=MAX_PLUS))
    weapon = found_weapon[0]._replace(plus=int(plus[0]) if plus else 0)
    for written in filter(fold, (*found_weapon[1], after.strip(), *others)):
        weapon = _with(weapon, written)
    return weapon


def table_weapon(text: str) -> tuple[Weapon, tuple[str, str]] | None:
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
    if weapon.launched and re.match(r"\d+ [^\W\d]", written):
        return weapon._replace(ammunition=(*weapon.ammunition, written))
    if bane := _BANE.fullmatch(written):
        return _with_banes(weapon, int(bane[1]), bane[2], written)
    if name := _property(written):
        return _with_property(weapon, name)
    # A dagger of silver is made of it, but a javelin of lightning is an item of its own.
    material = kind_called(_MADE_OF.removed(written))
    if (kind := material if material in ("silver", "iron") else kind_called(written)) is None:
        return weapon._replace(remarks=(*weapon.remarks, written))
    # A silver dagger is carried beside a plain one, so it has a name of its own.
    name = f"{kind} {weapon.name}" if kind in ("silver", "iron") else weapon.name
    return weapon._replace(name=name, kinds=weapon.kinds | {kind})


def _property(written: str) -> str:
    if kind_called(written) in ("silver", "iron"):
        return ""
    spellings = ((name, (name, *keys.get("also", ()))) for name, keys in properties().items())
    found = next((name for name, each in spellings if fold(written) in map(fold, each)), "")
    return found or in_english(written, properties()) or ""


def is_a_property(written: str) -> bool:
    """Tell whether a text says only what is special in a weapon."""
    return bool(_property(written))


def _with_property(weapon: Weapon, name: str) -> Weapon:
    keys = properties()[name]
    banes = (
        Bane(sort, *(plus if isinstance(plus, list) else [plus]))
        for sort, plus in keys.get("banes", {}).items()
    )
    return weapon._replace(
        plus=weapon.plus or keys.get("plus", 0),
        kinds=weapon.kinds.union([keys["kind"]] if "kind" in keys else []),
        remarks=(*weapon.remarks, *([message(keys["not_played"])] if "not_played" in keys else [])),
        properties=(*weapon.properties, name),
        banes=(*weapon.banes, *banes),
    )


def _with_banes(weapon: Weapon, plus: int, foes: str, written: str) -> Weapon:
    sorts = [foe_named(each) for each in re.split(r"(?i)/|&| (?:and|or|et|ou) ", foes)]
    if not all(sorts):
        return weapon._replace(remarks=(*weapon.remarks, written))
    return weapon._replace(banes=(*weapon.banes, *(Bane(sort, plus) for sort in sorts)))
