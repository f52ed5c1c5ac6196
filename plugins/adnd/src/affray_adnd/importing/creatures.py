"""From a block's printed fields to a sheet that can fight. Whatever is assumed or left out becomes a doubt."""

import re
from typing import Any

from affray import AffrayError, Creature, Setting, checked, message, translated
from affray_adnd import notation
from affray_adnd.damage_notation import NOTHING, ROLLED, read_attacks
from affray_adnd.importing import characters
from affray_adnd.importing.blocks import FIELDS, Block, squeezed
from affray_adnd.importing.spreadsheets import refuse_dates
from affray_adnd.labels import label
from affray_adnd.sheet import AdndSheet
from affray_adnd.specials import read_specials
from affray_adnd.stat_block import MAX_LENGTH, read_figures

MAX_FIGURE = 300
UNARMOURED = 10
ANY_WEAPON = "1d6"

_VITAL = ("ac", "hd", "hp", "attacks", "damage")
_OPTIONAL = ("thac0", "move", "size", "morale", "saves", "magic_resistance")
_WORDS = ("alignment", "intelligence", "xp")


def creature(block: Block) -> Creature:
    """Read a block, or raise `ValueError` with the reason why it cannot be read."""
    special = [squeezed(each) for each in block.fields.pop("special", "").split("\n¶")]
    block.fields = {key: squeezed(text.replace("\n¶", "; ")) for key, text in block.fields.items()}
    block.fields["special"] = "\n¶".join(special)
    block.remarks = [squeezed(each)[:MAX_FIGURE] for each in block.remarks]
    refuse_dates(block)
    if long := next(
        (key for key in (*_VITAL, *_OPTIONAL) if len(block.fields.get(key, "")) > MAX_FIGURE), None
    ):
        raise ValueError(
            message("{field} runs to more than {most} characters", field=FIELDS[long], most=MAX_FIGURE)
        )

    keys = characters.class_and_level(block)
    keys |= {key: block.fields[key] for key in _VITAL if key in block.fields}
    keys = {
        key: each for key, each in keys.items() if key in ("attacks", "damage") or not NOTHING.fullmatch(each)
    }
    _settle_stamina(block, keys)
    _settle_attacks(block, keys)
    ac = notation.read_ac(keys["ac"], []) if "ac" in keys else None
    if ac is None:
        block.doubts.append(
            message(
                'AC "{text}" gives no figure: {ac} is assumed'
                if "ac" in keys
                else "no AC is given: {ac} is assumed",
                text=keys.get("ac"),
                ac=UNARMOURED,
            )
        )
        keys["ac"] = UNARMOURED
    _add_optional(block, keys, special)
    if scores := characters.abilities(block):
        keys["abilities"] = scores
    keys |= {key: block.fields[key][:MAX_FIGURE] for key in _WORDS if key in block.fields}
    # A card's weapons are played, so they must not be among the wordings that are reported as unread.
    cards = [each for each in block.remarks if "weapons" in keys and characters.card_weapon(each)]
    remarks = [each for each in block.remarks if not characters.only_class(each) and each not in cards]
    if notes := "; ".join(dict.fromkeys(filter(None, [*special, *remarks]))):
        keys["special"] = notes[:MAX_LENGTH]
        block.doubts += [message("the notes are cut at {most:,} characters", most=MAX_LENGTH)] * (
            len(notes) > MAX_LENGTH
        )

    # The sheet finds its own doubts again as a fight opens. What has been assumed it must be told.
    if assumed := [doubt for doubt in block.doubts if " is assumed" in doubt] + cards:
        keys["notes"] = "; ".join(map(translated, assumed))
    of_abilities: list[str] = []
    read = read_specials(read_figures(keys, block.doubts), block.name, of_abilities)
    sheet = _sheet(keys, block.name)
    count = _count(block, keys, sheet.hp or ())
    block.doubts += of_abilities
    block.doubts += [message('"{text}" is not played', text=each) for each in read.get("unread", ())]
    figures = {
        "ac": ac,
        "hd": str(sheet.hit_dice),
        "hp": list(notation.read_hit_points(keys["hp"]) if "hp" in keys else sheet.hp or ()),
        "attacks": _dice(sheet),
        "powers": [each.get("name") or each["spell"] for each in read.get("powers", ())],
    }
    keys = {
        key: int(each) if re.fullmatch(r"-?(0|[1-9]\d{0,5})", str(each)) else each
        for key, each in keys.items()
    }
    return Creature(block.name, count, keys, figures, tuple(dict.fromkeys(block.doubts)))


def _sheet(keys: dict[str, Any], name: str) -> AdndSheet:
    try:
        return checked(AdndSheet, keys, "", Setting(frozenset(), (), name=name))
    except AffrayError as error:
        raise ValueError(str(error)) from None


def _settle_stamina(block: Block, keys: dict[str, Any]) -> None:
    """See that there are hit dice or a level to fight by."""
    for remark in block.remarks:
        if "hp" not in keys and (found := re.fullmatch(r"(\d+) hp(?: each)?", remark)):
            keys["hp"] = found[1]
            block.remarks.remove(remark)
    if "hp" in keys:
        printed = keys.pop("hp")
        points = re.match(r"\d[\d, x]*(?:(?:and|et) \d+|\(x ?\d+\))?(?: ?each)?", printed)
        if points and not re.match(r" ?[-d.+]\d", printed[points.end() :]):
            keys["hp"] = points[0].strip(" ,x")
        if not re.fullmatch(
            r"(?i) ?(?:hp|pv)? ?\(?(?:each|ea|chacun)?\)?", printed.removeprefix(keys.get("hp", ""))
        ):
            block.doubts.append(
                message(
                    'hp "{text}" is read as {hp}'
                    if "hp" in keys
                    else 'hp "{text}" is read as hit points to be rolled',
                    text=printed,
                    hp=keys.get("hp"),
                )
            )
    level = block.fields.get("level", "")
    if "hd" not in keys and "class" not in keys and level.isdecimal():
        keys["hd"] = level
        block.doubts += [message("level {level} with no class is read as {level} HD", level=level)] * (
            level != "0"
        )
    if re.fullmatch(r"1d[2-6](?:[+-]\d)?", keys.get("hd", "")):
        keys["hd"] += " hp"
    if "hd" in keys and notation.read_hit_dice(keys["hd"], [])[0] is None:
        block.doubts.append(message('HD "{text}" gives no figure', text=keys.pop("hd")))
    if "hd" not in keys and "class" not in keys:
        if "hp" not in keys:
            raise ValueError(message("it gives no hit dice, level or hit points"))
        as_hit_dice = f"{notation.read_hit_points(keys['hp'])[0]} hp"  # not shown
        keys["hd"] = str(notation.read_hit_dice(as_hit_dice, [])[0])
        block.doubts.append(
            message("no hit dice are given: {hd} is assumed from the hit points", hd=keys["hd"])
        )


def _settle_attacks(block: Block, keys: dict[str, Any]) -> None:
    """See that there is damage to do, wherever the block has put it."""
    attacks, damage = keys.pop("attacks", ""), keys.pop("damage", "")
    printed = damage if attacks.isdecimal() and damage else f"{attacks} {damage}".strip()
    if not damage and re.match(r"\d*d\d+(?![\d]| [a-z]+s\b)|\d+-\d+(?:\+\d+)?/", attacks):
        attacks, damage = "", attacks
    attacks = re.sub(r"^(\d+) \(([a-z]+)\) \(", r"\1 \2 (", re.sub(r"weapon/| \(\+\d\)(?= \()", "", attacks))
    attacks = re.sub(rf"([a-z]{{3}}):? ({ROLLED})(?=,|$| and | or )(?![^(]*\))", r"\1 (\2)", attacks)
    if attacks and not NOTHING.fullmatch(attacks) and not re.search(r"[\d(]", attacks):
        block.doubts.append(message('#AT "{text}" gives no number', text=attacks))
        attacks = ""
    if attacks:
        keys["attacks"] = attacks
    stated = read_attacks(attacks, []) if attacks else None
    per = re.search(r"\b(?:per|par) (?:head|tail|tentacle|tête)", printed)
    if per and not (stated and stated.number > 1):
        block.doubts.append(
            message(
                '"{text}" is counted once, not {per_head}: set attacks to the number',
                text=printed,
                per_head=per[0],
            )
        )
    armed = characters.weapons(block)
    if armed:
        keys["weapons"] = armed
    elif "weapons" in block.fields:
        block.remarks.append(block.fields["weapons"])
    if stated and not stated.number:
        if re.search(ROLLED, damage):
            block.doubts.append(message('damage "{text}" is left out, since it has no attacks', text=damage))
        return
    by_weapon = re.match(r"(?i)(?:or |1 \(?)?(?:by |as |par |selon )?(?:l')?(?:weapon|arme)", damage)
    if damage and (re.search(ROLLED, damage) or not (by_weapon or characters.weapon_in(damage))):
        keys["damage"] = damage
    elif stated and stated.damage:
        if re.search(r"(?i)\bweapon", stated.damage):
            keys["damage"] = re.sub(r"(?i)(?:by )?weapon", ANY_WEAPON, stated.damage)
            block.doubts.append(
                message('"{text}" names no weapon: {dice} is assumed', text=printed, dice=ANY_WEAPON)
            )
    elif armed:
        block.doubts.append(
            message("any strength and magic bonus is added to the printed THAC0 and the weapon's dice")
        )
    else:
        _assume_damage(block, keys, printed)


def _assume_damage(block: Block, keys: dict[str, Any], printed: str) -> None:
    if re.search(r"\d ?d\d", printed):
        raise ValueError(message('cannot tell which attack of "{text}" the dice belong to', text=printed))
    if weapon := characters.weapon_in(printed):
        keys["weapons"] = [weapon]
        block.doubts.append(
            message(
                '"{text}" gives no dice: those of a {weapon} are used', text=printed, weapon=label(weapon)
            )
        )
    elif re.search(r"(?i)weapon|arme", printed) or not re.search(r"\(\D|^\D", printed):
        bonus = re.search(r"(?i)weapon(?: type)? ?\(?(\+ ?\d+)(?! to hit|\d)", printed)
        keys["damage"] = ANY_WEAPON + (bonus[1].replace(" ", "") if bonus else "")
        block.doubts.append(
            message(
                '"{text}" gives no damage: {dice} is assumed'
                if printed
                else "no attack is given: {dice} is assumed",
                text=printed,
                dice=keys["damage"],
            )
        )
    else:
        keys["damage"] = squeezed(re.sub(r"[\W\d]+", " ", printed)).lower() or "special"


def _add_optional(block: Block, keys: dict[str, Any], special: list[str]) -> None:
    """Add the figures that a fight can do without. One that cannot be read is kept as a note."""
    fields = block.fields
    if re.match(r"[^\W\d]+ ?\(\d\d?(?: ?- ?\d\d?)?\)", fields.get("morale", "")):
        keys["edition"] = 2
    both = re.match(r"(-?\d+) ?\[(\d+)\]", fields.get("ac", ""))
    if both and int(both[1]) + int(both[2]) not in (19, 20):
        block.doubts.append(
            message('the two figures of AC "{text}" disagree: {ac} is taken', text=both[0], ac=both[1])
        )
    for key in (key for key in _OPTIONAL if key in fields):
        text = fields[key]
        if key == "thac0" and (by_dice := re.match(r"[\d+-]+ HD: ?(\d+)", text)):
            block.doubts.append(message('THAC0 "{text}" is read as {number}', text=text, number=by_dice[1]))
            text = by_dice[1]
        try:
            if key == "morale" and notation.is_basic(fields.get("ac"), fields.get("saves")):
                doubts: list[str] = []
                morale = notation.read_morale(text, doubts, basic=True)
                if morale.dice == "2d6":
                    block.doubts += doubts
                    text = f"{morale.score} on 2d6"  # not shown
            read = read_figures({key: text}, block.doubts if key == "size" else [], french=block.french)[key]
            # A size is written out, since G and T mean other sizes in French.
            keys[key] = read if key == "size" else text
        except ValueError:
            block.doubts.append(
                message(
                    '{field} "{text}" cannot be read, and is kept as a note', field=FIELDS[key], text=text
                )
            )
            special.append(f"{FIELDS[key].capitalize()}: {text}")


def _count(block: Block, keys: dict[str, Any], points: tuple[int, ...]) -> int:
    """Return the count, and make any list of hit points agree with it."""
    count = block.count or len(points) or 1
    if len(points) > 1 and block.count is None:
        block.doubts.append(message("the count is taken from the {count} hit point totals", count=count))
    elif len(points) > 1 and len(points) != count:
        keys["hp"] = ", ".join(str(points[place % len(points)]) for place in range(min(count, 300)))
        if count > 300:
            keys["hp"] = str(points[0])
        block.doubts.append(
            message(
                "hp lists {totals} totals for {count}: the list is repeated"
                if count > len(points)
                else "hp lists {totals} totals for {count}: the list is cut short",
                totals=len(points),
                count=count,
            )
        )
    return count


def _dice(sheet: AdndSheet) -> list[str]:
    """Return the dice of each attack of a round."""
    if sheet.attacks == 0:
        return []
    if sheet.damage is not None:
        return [each.damage for each in sheet.damage]
    weapon = next((each for each in sheet.weapons if each.melee), (*sheet.weapons, *sheet.routine)[0])
    return [weapon.damage] * max(int(sheet.attacks or 1), 1)
