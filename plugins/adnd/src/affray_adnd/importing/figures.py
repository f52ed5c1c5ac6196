"""A block's single figures, as the keys of a sheet. A doubt is raised where the text could mean another."""

import re
from functools import lru_cache
from typing import Any

from affray import message, translated
from affray_adnd import notation
from affray_adnd.damage_notation import NOTHING
from affray_adnd.importing.blocks import FIELDS, Block, shortened
from affray_adnd.importing.games import Scales
from affray_adnd.stat_block import read_figures

UNARMOURED = 10

_RATE = r"\d+(?:\.\d+)? ?(?:\"|'|ft\.?|feet|m)?"
# The forms that have one meaning, although the sheet says how it has read them.
_CERTAIN = {
    "ac": r"-?\d+(?: ?\[[-+]?\d+\])?\*?(?: ?\([^\d()]*(?:\+\d[^\d()]*)*\))?",
    "thac0": r"-?\d+ ?[(\[][-+]?\d+[)\]]",
    "move": rf"(?i)(?:(?:base|walk|land|ground) )?{_RATE}(?![\d.]| ?(?:-|to|or)\b).*"
    rf"|(?:fly|fl|swim|sw|vol|nage)\W* {_RATE}.*",
    "saves": r"\d+.*",
    "size": r".*",
    "morale": r"\d+ on 2d6|[^\d]+\(\d+ ?- ?\d+\)|\d+%? ?\(.*\)",
}
_BASIC_SAVES = re.compile(r"(?i)(?:[FCTEDH]|MU?|fighter|guerrier)\W{0,2}\d|NM|normal man")
_BASIC_ORDERS = ("DWPBS", "DRHBS", "MBPSS")
"""The first letters of the Basic game's five saves, in English and in French."""
_SAVE_WORDS = {
    "death": "death",
    "wand": "wand",
    "petri": "petrification",
    "breath": "breath",
    "spell": "spell",
}
_SAVES_AS = {
    "dwarf": "F",
    "elf": "F",
    "halfling": "F",
    "d": "F",
    "e": "F",
    "h": "F",
    "guerrier": "F",
    "clerc": "C",
    "magicien": "MU",
    "voleur": "T",
}


@lru_cache(maxsize=8192)
def _read(key: str, text: str, french: bool = False) -> tuple[Any, tuple[str, ...]]:
    """Return a figure as the sheet reads it and the doubts about it, or None if it cannot be read."""
    doubts: list[str] = []
    try:
        value = read_figures({key: text}, doubts, french=french)[key]
    except ValueError:
        return None, ()
    return value, () if re.fullmatch(_CERTAIN.get(key, ""), text) else tuple(doubts)


def take_unlabelled(block: Block) -> None:
    """Move to the fields the figures that come before their word, as in `7 hp`, or that follow another's."""
    for place, remark in enumerate(block.remarks):
        # With only spaces between the figures, the dice run on into the saves.
        if "saves" not in block.fields and (run := re.fullmatch(r"(\d*d\d.*) ([FCTMEDH]U?\d\d?|NM)", remark)):
            block.remarks[place], block.fields["saves"] = run.groups()
    for remark in [each for each in block.remarks if each[:1].isdigit()]:
        found = re.fullmatch(r"(?i)([\d+/-]+) ?(hp|pv|hit points|hd|dv)(?: each)?\.?", remark)
        if found and (key := "hd" if found[2].lower() in ("hd", "dv") else "hp") not in block.fields:
            block.fields[key] = found[1]
            block.remarks.remove(remark)


def armour_class(block: Block, scales: Scales) -> dict[str, Any]:
    """Return the key `ac`, counting down from 10, if the block gives a figure for it."""
    text, rising = block.fields.get("ac", ""), block.fields.get("aac", "")
    if not re.search(r"\d", text) and (found := re.match(r"\d\d?", rising)):
        return {"ac": 20 - int(found[0])}
    if text[:1].isalpha() and not re.search(r"(?<![+\d])\d", text):
        return {}
    ac, doubts = _read("ac", text) if text else (None, ())
    if ac is None:
        return {}
    both = re.match(r"(-?\d+) ?(?:\[(\d+)\]|[(/] ?(\d+)\)?$)", text)
    other = int(both[2] or both[3]) if both else None
    if other is not None and ac + other in (19, 20) and both and (both[2] or max(ac, other) > 10):
        block.doubts += doubts if text[both.end() :].strip("* ") else ()
        return {"ac": text if (both[2] and ac <= other) or ac == 10 else min(ac, other)}
    if both and both[2]:
        block.doubts.append(
            message('the two figures of AC "{text}" disagree: {ac} is taken', text=both[0], ac=ac)
        )
    if not (scales.from_zero or scales.ascending or ac > UNARMOURED):
        block.doubts += doubts
        return {"ac": text}
    bare = 9 if scales.from_zero else 20
    block.doubts.append(
        message("AC is read as ascending: the sheet has {number} less the printed figure", number=bare)
    )
    if not re.fullmatch(_CERTAIN["ac"], text):
        block.doubts.append(
            message('{field} "{text}" is read as {number}', field=FIELDS["ac"], text=text, number=bare - ac)
        )
    return {"ac": bare - ac}


def unarmoured(block: Block) -> dict[str, Any]:
    """Return the key `ac` for a block that gives none, and say so."""
    text = block.fields.get("ac")
    block.doubts.append(
        message(
            'AC "{text}" gives no figure: {ac} is assumed' if text else "no AC is given: {ac} is assumed",
            text=text,
            ac=UNARMOURED,
        )
    )
    return {"ac": UNARMOURED}


def has_hit_dice(block: Block) -> bool:
    """Tell whether a block has any figure to fight by."""
    return any(re.search(r"\d", block.fields.get(key, "")) for key in ("hd", "hp", "class", "level")) or bool(
        block.remarks
    )


def stamina(block: Block, *, has_level: bool) -> dict[str, Any]:
    """Return the keys `hd` and `hp`. One with no level needs either."""
    fields, keys = block.fields, dict[str, Any]()
    printed = fields.get("hp", "")
    if re.fullmatch(r"\d*d\d+(?: ?[+-] ?\d+)?", printed):
        fields.setdefault("hd", printed)
    elif printed and not NOTHING.fullmatch(printed):
        keys |= _hit_points(printed, block)
    level = fields.get("level", "")
    if "hd" not in fields and not has_level and level.isdecimal():
        fields["hd"] = level
        block.doubts += [message("a level with no class is read as so many hit dice")] * (level != "0")
    if (text := fields.get("hd", "")) and not NOTHING.fullmatch(text):
        plain, doubts = _hit_dice(text)
        keys = ({"hd": plain} if plain else {}) | keys
        block.doubts += doubts
    if "hd" not in keys and not has_level:
        if "hp" not in keys:
            raise ValueError(
                message('its hit dice, "{text}", give no figure', text=text)
                if text
                else message("it gives no hit dice, level or hit points")
            )
        as_hit_dice = f"{notation.read_hit_points(keys['hp'])[0]} hp"  # not shown
        keys["hd"] = str(notation.read_hit_dice(as_hit_dice, [])[0])
        block.doubts.append(
            message("no hit dice are given: {hd} is assumed from the hit points", hd=keys["hd"])
        )
    return keys


def _hit_points(printed: str, block: Block) -> dict[str, str]:
    if (now := re.fullmatch(r"(\d+) ?/ ?(\d+)", printed)) and now[1] == now[2]:
        printed = now[1]
    # Two totals with a stroke are one creature's, now and at most, unless there are two creatures.
    elif re.fullmatch(r"\d+(?: ?[/;] ?\d+)+", printed) and (not now or (block.count or 1) > 1):
        printed = re.sub(r" ?[/;] ?", ", ", printed)
    points = re.match(r"\d[\d, x]*(?:(?:and|et) \d+|\(x ?\d+\))?(?: ?each)?", printed)
    hp = points[0].strip(" ,x") if points and not re.match(r" ?[-d.+]\d", printed[points.end() :]) else ""
    hp = hp if hp and _read("hp", hp)[0] else ""
    if not re.fullmatch(
        r"(?i) ?(?:hp|pv)? ?\(?(?:each|ea|chacun|\d+d\d+ ?(?:[+-] ?\d+)?)?\)?\.?", printed.removeprefix(hp)
    ):
        block.doubts.append(
            message(
                'hp "{text}" is read as {hp}' if hp else 'hp "{text}" is read as hit points to be rolled',
                text=printed,
                hp=hp,
            )
        )
    return {"hp": hp} if hp else {}


@lru_cache(maxsize=4096)
def _hit_dice(printed: str) -> tuple[str, tuple[str, ...]]:
    """Return hit dice as the sheet reads them, or nothing, and the doubts about them."""
    # In brackets may come a bonus to hit, or a size.
    text = re.sub(r"(?<=[\d*]) ?\((?:\+\d+|[SML])\)|\*| ?\(C[RL] [\d/-]+\)", "", printed).strip()
    text = re.sub(r"^0(?:d\d+)?\+([1-4])$", r"\1 hp", text)
    text = re.sub(r"^(1/2|1/4)(?: ?\(1d?[-d]\d[^)]*\))", r"\1", text)
    doubts: tuple[str, ...] = ()
    if rolled := re.fullmatch(r"(\d*)[dD](\d+)(?: ?([+-]) ?(\d+))?", text):
        number, plus = int(rolled[1] or 1), f"{rolled[3] or ''}{rolled[4] or ''}".replace("+0", "")
        if number == 1 and int(rolled[2]) < 6:
            return (text if rolled[1] else f"1{text}").replace(" ", "") + " hp", ()
        text = f"{number}{plus}"
        doubts = (message("hit dice that are not d8 are read as so many d8"),) * (rolled[2] != "8")
    dice, more = _read("hd", text)
    if dice is None and (first := re.search(r"\d+(?:[+/]\d+)?", text)) and (dice := _read("hd", first[0])[0]):
        return first[0], (message('HD "{text}" is read as {dice}', text=printed, dice=str(dice)),)
    if dice is None:
        return "", (message('HD "{text}" gives no figure', text=printed),)
    small = re.fullmatch(r"(?i)1(?:[-d][2-8])? ?(?:hp|hit points?|pv)", text)
    return text, doubts + (() if small else more)


def others(block: Block, scales: Scales) -> dict[str, Any]:
    """Return the figures that a fight can do without. One that cannot be read is not played."""
    fields, keys = dict(block.fields), dict[str, Any]()
    if re.match(r"[^\W\d]+ ?\(\d\d?(?: ?- ?\d\d?)?\)", fields.get("morale", "")):
        keys["edition"] = 2
    if "thac0" not in fields and (bonus := re.fullmatch(r"[+-]?\d\d?", fields.get("bonus", ""))):
        fields["thac0"] = str(20 - int(bonus[0]))
    elif "thac0" not in fields and "bonus" in fields:
        block.unplayed.append(f"{_called('bonus')}: {fields['bonus']}")
    if by_dice := re.match(r"[\d+-]+ HD: ?(\d+)", fields.get("thac0", "")):
        block.doubts.append(
            message('THAC0 "{text}" is read as {number}', text=fields["thac0"], number=by_dice[1])
        )
        fields["thac0"] = by_dice[1]
    if size := re.search(r"\(([SML])\)", fields.get("hd", "")):
        fields.setdefault("size", size[1])
    if "saves" in fields:
        saves, *rest = re.split(r"(?<=\))[,.;] (?=\(|[^\W\d])", fields["saves"], maxsplit=1)
        fields["saves"] = _saves(saves)
        block.unplayed += rest
    if "morale" in fields and "edition" not in keys:
        fields["morale"] = _morale(block, fields, scales)
    if re.match(r"[+-]\d+(?! ?%|\d)", fields.get("magic_resistance", "")):
        # A bonus to saves is no percentage.
        block.unplayed.append(f"{_called('magic_resistance')}: {fields.pop('magic_resistance')}")
    rates = [each for each in fields.get("mode", "").split("; ") if re.search(r"\d", each)]
    fields["move"] = (
        ", ".join([*filter(None, [fields.get("move", "").strip("-")]), *rates])
        if rates
        else fields.get("move", "")
    )
    if fields["move"]:
        fields["move"] = _move(fields["move"])
    if fields["move"] and scales.by_the_round:
        fields["move"] = re.sub(r"(\d{1,3}) ?(?:'|ft)", lambda feet: f"{3 * int(feet[1])}'", fields["move"])
        block.doubts.append(message('moves are read as feet in a round of fighting, so that 40 ft is 12"'))
    for key in ("thac0", "move", "size", "morale", "saves", "magic_resistance"):
        if not (text := fields.get(key)) or (key not in ("move", "morale") and NOTHING.fullmatch(text)):
            continue
        value, doubts = _read(key, text, block.french)
        if value is None:
            block.doubts.append(
                message(
                    '{field} "{text}" cannot be read, and is left out',
                    field=FIELDS[key],
                    text=shortened(text),
                )
            )
            continue
        # A size is written out, since G and T mean other sizes in French.
        keys[key] = value if key == "size" else text
        block.doubts += doubts if not (key == "morale" and text.isdecimal()) else ()
    return keys


def _morale(block: Block, fields: dict[str, str], scales: Scales) -> str:
    """Return a block's morale, with its dice if they are the Basic game's."""
    text = fields["morale"]
    if scales.from_zero and re.fullmatch(r"[+-]?\d", text):
        return f"{min(8 + int(text), 12)} on 2d6"  # not shown
    found = re.match(r"(\d|1[0-2])\b(?! ?%| on \d?d)", text)
    if not found:
        return text
    if rest := text[found.end() :].strip(" ,;"):
        block.unplayed += [f"{_called('morale')}: {text}"] * bool(rest)
    basic = notation.is_basic(fields.get("ac"), fields.get("saves")) or scales.ascending
    if (
        basic
        or _BASIC_SAVES.match(fields.get("saves", ""))
        or re.match(r"(?:\d+' ?)?\(\d+'\)", fields.get("move", ""))
    ):
        return f"{found[1]} on 2d6"  # not shown
    block.doubts.append(
        message('a morale with no dice is read as on 2d10: for the Basic game\'s, write "8 on 2d6"')
    )
    return found[1]


def _saves(text: str) -> str:
    """Return saves without the notes on them, and with the classes of the Basic game as those of AD&D."""
    if re.match(r"(?i)normal (?:man|human)|NH$|0.level|homme normal", text):
        return "NM"
    if listed := re.fullmatch(r"\[?" + r"(\d\d?), ?" * 5 + r"\(\w+\)\]?", text):
        # The level in brackets shows that they are in the order of Old-School Essentials.
        return " ".join(map("".join, zip("DWPBS", listed.groups(), strict=True)))
    five = re.findall(r"([^\W\d]+)\W{0,2}(\d\d?)", text.partition("(")[0])
    if "".join(name[0] for name, _ in five).upper() in _BASIC_ORDERS and five[0][0] != "D" and len(text) < 99:
        return " ".join(letter + number for letter, (_, number) in zip("DWPBS", five, strict=True))
    named = {
        next((each for each in _SAVE_WORDS if each in name.lower()), ""): number for name, number in five
    }
    if {*named} == {*_SAVE_WORDS}:
        return ", ".join(f"{_SAVE_WORDS[word]} {number}" for word, number in named.items())
    found = re.fullmatch(
        r"(?i)([^\W\d][\w-]*?)\W{0,2}(?:level |niv(?:eau)?\W{0,2})?(\d\d?)(?: ?\(.*\))?", text
    )
    return f"{_SAVES_AS[found[1].lower()]}{found[2]}" if found and found[1].lower() in _SAVES_AS else text


def _move(text: str) -> str:
    """Return a move with a unit, where the number can only be feet."""
    text = re.sub(r"(?<=\d),(?=\d\d? ?m\b)|^(\d+),(?=5$)", lambda found: f"{found[1] or ''}.", text)
    # The Basic game's brackets hold the move in a round, which is a third.
    text = re.sub(r"^\((\d{1,3})('| ?m)\)", lambda found: f"{3 * int(found[1])}{found[2]} {found[0]}", text)
    text = re.sub(r"(?<=\d)-(?=ft|f[eo]{2}t)", " ", text)
    in_feet = re.match(r"\D*(?:[4-9]\d|\d{3})(?:$| ?[(/,])", text)
    return re.sub(r"(\d+)(?=$| ?[()/,])", r"\1'", text) if in_feet else text


def _called(key: str) -> str:
    return translated(FIELDS[key]).capitalize()
