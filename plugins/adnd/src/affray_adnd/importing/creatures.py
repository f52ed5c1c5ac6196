"""From a block's printed fields to a sheet that can fight. A reading that could be wrong becomes a doubt."""

import re
from functools import cache
from typing import Any

from affray import AffrayError, Creature, Message, Offer, Setting, checked, fold, message, translated
from affray_adnd import notation
from affray_adnd.damage_notation import ROLLED
from affray_adnd.game import plugin
from affray_adnd.importing import attacks, characters, figures, names, prose, references
from affray_adnd.importing.blocks import FIELDS, FIGURES, Block, shortened, squeezed
from affray_adnd.importing.games import Scales
from affray_adnd.labels import label
from affray_adnd.sheet import AdndSheet
from affray_adnd.stat_block import MAX_LENGTH

MAX_FIGURE = 300

_WORDS = ("alignment", "intelligence", "xp")
_AN_ATTACK = re.compile(
    rf"(?:\d ?x? ?)?(?:[^\W\d]+[ :]){{0,2}}[^\W\d]+:? ?\(?{ROLLED}(?: ?\+ ?\w+)?(?:\)[+/].*|\))?"
    rf"|(?:\dx)?{ROLLED}(?:/{ROLLED})*(?: (?:\+|or|and) .*)?|\[?\d ?x ?[a-z]+ ?\(.*|[a-z]+\(\d[^()]*\)(?:[+/].*)?"
)
_NO_ATTACK = re.compile(
    r"(?i)breath|surprise|[A-CE-Z]\d|hug|regen|appear|drain|poison|souffle|fire|acid|spit|gold|heal"
)


def creature(block: Block, scales: Scales, source: str) -> Creature:
    """Read a block, or raise `ValueError` with the reason. `source` names the bestiary's creature that it changes."""
    special = [squeezed(each) for each in block.fields.pop("special", "").split("\n¶")]
    block.fields = {key: squeezed(text.replace("\n¶", "; ")) for key, text in block.fields.items()}
    block.remarks = [squeezed(each) for each in block.remarks]
    if long := next((key for key in FIGURES if len(block.fields.get(key, "")) > MAX_FIGURE), None):
        raise ValueError(
            message("{field} runs to more than {most} characters", field=FIELDS[long], most=MAX_FIGURE)
        )

    figures.take_unlabelled(block)
    keys = characters.class_and_level(block)
    keys |= figures.stamina(block, has_level="class" in keys or bool(source))
    _take_attacks(block, classed="class" in keys)
    gear = characters.gear(block)
    ac = figures.armour_class(block, scales)
    equipped = "class" in keys and ("shield" in gear or any(each.startswith("Items:") for each in special))
    # What it carries is no answer to an AC such as "varies".
    equipped = equipped and "ac" not in block.fields
    keys |= ac or ({} if source or "armour" in gear or equipped else figures.unarmoured(block))
    keys |= _attacks(block, gear, special, armed=bool(source) or "weapons" in gear, classed="class" in keys)
    keys |= gear | figures.others(block, scales)
    if scores := characters.abilities(block):
        keys["abilities"] = scores
    keys |= {key: block.fields[key][:MAX_FIGURE] for key in _WORDS if key in block.fields}
    keys |= _abilities(block, special)
    count = _count(block, keys)
    keys = {key: int(each) if _is_number(each) else each for key, each in keys.items()}

    french = block.french or bool(source)
    entry = None if "class" in keys else references.listing(block.name, french=french)
    name = names.singular(block.name, french=block.french) if count > 1 else block.name
    if count > 1 and entry and len(fold(spelt := entry.spelling_of(block.name))) - len(fold(name)) in (-1, 1):
        name = spelt
    sheet = _sheet(AdndSheet.overridden(references.known(source).keys, keys) if source else keys, name)
    # The sheet finds its own doubts again as a fight opens. What has been assumed it must be told.
    if assumed := [doubt for doubt in block.doubts if " is assumed" in doubt]:
        keys["notes"] = "; ".join(map(translated, assumed))
    block.doubts += _of_abilities(sheet)
    return Creature(
        name,
        count,
        {"from": source} | keys if source else keys,
        _figures(sheet, has_ac=bool(ac) or "ac" not in keys),
        tuple(dict.fromkeys(block.doubts)),
        not_played=tuple(sheet.not_played(_setting())),
        offer=_offer(sheet, references.known(entry.name)) if entry and not source else None,
        checked=True,
    )


def _is_number(value: object) -> bool:
    return isinstance(value, str) and len(value) < 7 and bool(re.fullmatch(r"-?(?:0|[1-9][0-9]*)", value))


@cache
def _setting() -> Setting:
    conditions = frozenset(fold(track.name) for track in plugin.tracks.values() if track.condition)
    return Setting(
        frozenset(), (), conditions=conditions, in_bestiary=lambda name: bool(references.listing(name))
    )


def _sheet(keys: dict[str, Any], name: str) -> AdndSheet:
    try:
        return checked(AdndSheet, keys, "", _setting()._replace(name=name))
    except AffrayError as error:
        raise ValueError(str(error)) from None


def _take_attacks(block: Block, *, classed: bool) -> None:
    """Take a clause such as `bite 1d3` for the attacks, if no label gives their damage."""
    fields = block.fields
    if "damage" in fields or re.search(ROLLED, fields.get("attacks", "")):
        return
    found = [
        each
        for each in block.remarks
        if _AN_ATTACK.fullmatch(each)
        and not _NO_ATTACK.match(each)
        and not (characters.card_weapon(each) and (classed or "/" in each))
    ]
    if any(each.count("(") for each in found):
        found = [each for each in found if not re.match(ROLLED, each)]
    if found:
        block.remarks = [each for each in block.remarks if each not in found]
        fields["damage" if "attacks" in fields else "attacks"] = ", ".join(found)


def _attacks(
    block: Block, gear: dict[str, Any], special: list[str], *, armed: bool, classed: bool
) -> dict[str, Any]:
    printed = block.fields.get("attacks", ""), block.fields.get("damage", "")
    if classed and not any(printed) and any(each.startswith("Items:") for each in special):
        return {}
    reading = attacks.read(*printed, armed=armed)
    block.doubts += reading.doubts
    # What an attack brings is no defence, whatever label came last.
    special[:0] = reading.specials
    keys = dict(reading.keys)
    if "weapons" in gear and "damage" not in keys and "thac0" in block.fields and classed:
        block.doubts.append(
            message("any strength and magic bonus is added to the printed THAC0 and the weapon's dice")
        )
    if "weapons" in keys:
        gear.setdefault("weapons", keys.pop("weapons"))
    return keys


def _abilities(block: Block, special: list[str]) -> dict[str, Any]:
    """Return the keys `special` and `not_played`."""
    told = prose.read(block)
    last = next((each for each in special[::-1] if each.startswith(("Defences: ", "Special: "))), "")
    more = [*block.remarks, *told.wordings]
    if more and (
        last.startswith("Defences") or any(each.startswith(("Spells:", "Items:")) for each in special)
    ):
        more[0] = f"Special: {more[0]}"  # not shown
    wordings, unplayed, length = [], [*block.unplayed, *told.unplayed], 0
    for each in dict.fromkeys(filter(None, [*special, *more])):
        length += len(each) + 2
        if length <= MAX_LENGTH:
            wordings.append(each)
        else:
            unplayed.append(shortened(each, MAX_LENGTH))
    keys = {"special": "; ".join(wordings), "not_played": unplayed}
    return {key: value for key, value in keys.items() if value}


def _of_abilities(sheet: AdndSheet) -> list[str]:
    """Return what a sheet has assumed about its abilities. Its notes about figures are judged apart."""
    notes: Any = (
        sheet.notes.values["items"] if isinstance(sheet.notes, Message) and sheet.notes.values else ()
    )
    return [each for each in notes if each.startswith(('"', "it is assumed"))]


def _count(block: Block, keys: dict[str, Any]) -> int:
    """Return the count, and make any list of hit points agree with it."""
    points = notation.read_hit_points(keys["hp"]) if "hp" in keys else ()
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


def _figures(sheet: AdndSheet, *, has_ac: bool) -> dict[str, Any]:
    ac = sheet.ac
    if ac is None and sheet.worn_ac is not None:
        ac = sheet.worn_ac + sheet.dex_ac - (1 + sheet.shield.plus if sheet.shield else 0)
    return {
        "ac": ac if has_ac else None,
        "hd": str(sheet.hit_dice),
        "hp": list(sheet.hp or ()),
        "attacks": _dice(sheet),
        "move": sheet.move,
        "magic_resistance": sheet.magic_resistance,
        "powers": [each.name for each in sheet.powers],
        "spells": [each.name for each in sheet.spells],
    }


def _dice(sheet: AdndSheet) -> list[str]:
    """Return the dice of each attack of a round."""
    if sheet.attacks == 0:
        return []
    if sheet.damage is not None:
        return [each.damage for each in sheet.damage]
    weapon = next((each for each in sheet.weapons if each.melee), (*sheet.weapons, *sheet.routine)[0])
    return [weapon.damage + f"{weapon.plus:+}" * bool(weapon.plus)] * max(int(sheet.attacks or 1), 1)


def _offer(sheet: AdndSheet, model: references.Known) -> Offer | None:
    lacking, shared = references.offer(sheet, model)
    keys = {"from": model.name} | ({"without": shared} if shared else {})
    return Offer(tuple(map(label, lacking)), keys) if lacking else None
