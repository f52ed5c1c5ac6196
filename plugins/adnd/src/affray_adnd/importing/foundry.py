"""The actors of Foundry VTT, as "Export Data" writes them or a pack lists them.

Each system's paths are those of its published `template.json`. Up to Foundry 9, `system` was called `data`.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from affray import Unread, message
from affray_adnd.gear import weapon_called
from affray_adnd.importing.blocks import Block
from affray_adnd.importing.fields import runs
from affray_adnd.importing.json_values import cells_of, text_of
from affray_adnd.importing.records import fill

Data = dict[str, Any]


class System(NamedTuple):
    """Where one game system keeps an actor's figures."""

    marks: tuple[str, ...]
    """Paths that no other system has together."""
    fields: dict[str, str]
    """A text for each field, with the paths of its values in braces."""
    scores: str
    damage: str
    """The path of a weapon's dice."""
    bonus: str
    """The path of a weapon's bonus to hit."""
    character_ac: Callable[[Data, list[Data]], int] | None = None
    """For a system that works it out as it runs, and stores a stale one."""
    feet: int = 1
    """What turns its move into feet in a turn of exploring, of which 120 are 12"."""
    hides_are_items: bool = False
    """A monster's AC is worked out as a character's is."""


# The bonus of a score in the Basic game, from each score up.
_BASIC_BONUS = {3: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3}


def _ose_ac(data: Data, armour: list[Data]) -> int:
    worn = [each for each in armour if each.get("equipped")]
    suit = next((_number(each, "ac.value") for each in worn if each.get("type") != "shield"), 9)
    shield = next((_number(each, "ac.value") for each in worn if each.get("type") == "shield"), 0)
    dexterity = _number(data, "scores.dex.value") or 10
    return (
        suit
        - shield
        - _number(data, "ac.mod")
        - [b for s, b in _BASIC_BONUS.items() if s <= max(dexterity, 3)][-1]
    )


def _swords_and_wizardry_ac(data: Data, armour: list[Data]) -> int:
    return 9 - sum(abs(_number(each, "effectOnAC")) for each in armour) - _number(data, "modifiers.ac.value")


def _fantastic_depths_ac(data: Data, armour: list[Data]) -> int:
    worn = [each for each in armour if each.get("equipped")]
    suit = next((_number(each, "ac") for each in worn if not each.get("isShield")), _number(data, "ac.naked"))
    return suit - sum(_number(each, "ac") for each in worn if each.get("isShield"))


def _saves(*names: str) -> str:
    return " ".join(f"{letter}{{saves.{name}.value}}" for letter, name in zip("DWPBS", names, strict=True))


# fmt: off
SYSTEMS = {
    "fantastic-depths": System(
        ("ac.naked",),
        {"hd": "{hp.hd}", "thac0": "{thac0.value}", "move": "{movement.turn}", "morale": "{details.morale}",
         "saves": "{details.saveAs}", "alignment": "{details.alignment}", "xp": "{details.xpAward}",
         "size": "{details.size}", "class": "{details.class}", "level": "{details.level}"},
        "abilities", "damageRoll", "mod.toHit", _fantastic_depths_ac, hides_are_items=True,
    ),
    "ose": System(
        ("hp.hd", "movement"),
        {"ac": "{ac.value}", "hd": "{hp.hd}", "hp": "{hp.max}", "thac0": "{thac0.value}",
         "move": "{movement.base}", "other move": "{movement.value}", "morale": "{details.morale}",
         "saves": _saves("death", "wand", "paralysis", "breath", "spell"), "alignment": "{details.alignment}",
         "xp": "{details.xp}", "appearing": "{details.appearing.d} ({details.appearing.w})",
         "class": "{details.class}", "level": "{details.level}"},
        "scores", "damage", "bonus", _ose_ac,
    ),
    "basicfantasyrpg": System(
        ("armorClass", "hitPoints", "attackBonus"),
        {"aac": "{armorClass.value}", "hd": "{hitDice.number}{hitDice.size}+{hitDice.mod}", "hp": "{hitPoints.max}",
         "bonus": "{attackBonus.value}", "move": "{move.value}", "morale": "{morale.value}",
         "saves": _saves("death", "wands", "paralysis", "breath", "spells"), "xp": "{xp.value}",
         "appearing": "{numberAppearing.value}", "class": "{class.value}", "level": "{level.value}",
         "race": "{race.value}"},
        "abilities", "damage.value", "bonusAb.value", feet=3,
    ),
    "swords-wizardry": System(
        ("tHAC0", "moveRate"),
        {"ac": "{ac.value}", "hd": "{hd}", "hp": "{hp.max}", "thac0": "{tHAC0}", "move": "{moveRate.value}",
         "morale": "{morale}", "saves": "{save.value}", "alignment": "{alignment}", "special": "{special}",
         "xp": "{xp.value}", "appearing": "{numberEncountered}", "class": "{class}", "level": "{level.value}",
         "race": "{ancestry}"},
        "abilities", "damageFormula", "modifier", _swords_and_wizardry_ac, feet=10,
    ),
    "hyp3e": System(
        ("fa", "saves.sorcery"),
        {"ac": "{ac.value}", "hd": "{hd}", "hp": "{hp.max}", "bonus": "{fa}", "move": "{movement.base.value}",
         "other move": "{otherMv.value}", "morale": "{morale}", "size": "{size}", "alignment": "{alignment}",
         "saves": _saves("death", "device", "transformation", "avoidance", "sorcery"), "xp": "{xp}",
         "class": "{details.class}", "level": "{details.level.value}"},
        "attributes", "damage", "atkMod", feet=3,
    ),
}
# fmt: on
_NOT_CREATURES = (
    "vehicle",
    "stronghold",
    "siegeEngine",
    "container",
    "lootable",
    "merchant",
    "party",
    "group",
)
_OLD_SCHOOL = ("thac0", "thaco", "attributes.thac0", "attributes.thaco")
_KNOWN_BY_SHAPE = {"details.cr": "dnd5e", "attributes.spellcasting": "dnd5e", "attributes.perception": "pf2e"}


def is_a_document(record: Data) -> bool:
    """Tell an actor or an item of Foundry's from any other object."""
    stored = isinstance(record.get("system"), dict) or (
        isinstance(record.get("data"), dict) and bool({"items", "_id", "img", "flags"} & record.keys())
    )
    return stored and "name" in record and "type" in record


def blocks(actor: Data, block: Block) -> Iterator[Block | Unread]:
    """Read an actor into a block, or say why it is none."""
    data, kind = _data(actor), text_of(actor["type"])
    block.name = text_of(actor["name"])
    listed = actor.get("items")
    # A pack that has been unpacked lists only the items' ids, and may hold the items apart.
    parts = [each for part in (listed, actor.get("embedded")) if isinstance(part, list) for each in part]
    items = [each for each in parts if isinstance(each, dict)]
    if parts and not items:
        block.doubts.append(message("its items are not in this file, so its attacks and AC may be wrong"))
    system = next(
        (each for each in SYSTEMS.values() if all(_at(data, path) is not None for path in each.marks)), None
    )
    if kind in _NOT_CREATURES or not (
        system or listed is not None or any(_at(data, each) for each in _OLD_SCHOOL)
    ):
        yield block.unread(message('it is a "{kind}" of Foundry\'s, and not a creature', kind=kind))
        return
    if system:
        _by_schema(system, data, items, block, character=kind == "character")
    elif any(_at(data, path) is not None for path in _OLD_SCHOOL):
        fill(block, cells_of(data)[0])
        block.doubts.append(
            message("this Foundry system is not known, so its figures were found by their names")
        )
    else:
        shapes = (name for path, name in _KNOWN_BY_SHAPE.items() if _at(data, path) is not None)
        name = _at(actor, "_stats.systemId") or _at(actor, "flags.exportSource.system") or next(shapes, "")
        yield block.unread(
            message(
                'it is of the Foundry system "{system}", a game that affray does not play'
                if name
                else "it is of a Foundry system for a game that affray does not play",
                system=text_of(name),
            )
        )
        return
    _add_biography(data, block, counted=any("counter" in _data(each) for each in items))
    _add_items(system, items, block, character="class" in block.fields or kind == "character")
    yield block


def _data(document: Data) -> Data:
    return next(
        (each for each in (document.get("system"), document.get("data")) if isinstance(each, dict)), {}
    )


def _at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _number(data: Data, path: str) -> int:
    found = re.fullmatch(r"[+-]?\d{1,4}", text_of(_at(data, path)))
    return int(found[0]) if found else 0


def _by_schema(system: System, data: Data, items: list[Data], block: Block, *, character: bool) -> None:
    fields = block.fields
    for key, template in system.fields.items():
        parts = re.split(r"\{(.*?)\}", template)
        parts[1::2] = values = [text_of(_at(data, path)) for path in parts[1::2]]
        # A figure that was never filled in is 0.
        if all(values) and (any(each != "0" for each in values) or key in ("ac", "move", "bonus")):
            fields[key] = re.sub(r"\+0$|\+(?=[+-])", "", "".join(parts))
    # A rate in brackets is Basic Fantasy's for turning round.
    move = re.sub(r" ?\(\d+'?\)", "", fields.pop("move", "")) if system.feet == 3 else fields.pop("move", "")
    rates = ", ".join(filter(None, [move, fields.pop("other move", "")]))
    fields["move"] = re.sub(r"(\d{1,4})(?:'| ?ft)?", lambda rate: f"{int(rate[1]) * system.feet}'", rates)
    if fields.get("morale", "").isdecimal() and int(fields["morale"]) <= 12:
        fields["morale"] += " on 2d6"  # not shown
    if system.character_ac and (character or system.hides_are_items):
        armour = [_data(each) for each in items if each.get("type") == "armor"]
        fields["ac"] = str(system.character_ac(data, armour))
    if not character:
        return
    fields.pop("xp", None)
    for score in ("str", "int", "wis", "dex", "con", "cha"):
        if value := _number(data, f"{system.scores}.{score}.value"):
            fields["intelligence" if score == "int" else score] = str(value)
    # A character's is the die of its class, and not a number of them.
    fields.pop("hd", None)


def _add_biography(data: Data, block: Block, *, counted: bool) -> None:
    """Take a biography's prose. Where the weapons do not say how many attacks they make, its fields may."""
    said = text_of(data.get("biography") or _at(data, "details.biography") or data.get("description"))
    for line in said.split("\n") if "class" not in block.fields else ():
        found = runs(line)[:1]
        if not (found and not found[0].lead):
            block.prose += [line] * (not line.startswith("|"))
        elif not counted and (first := found[0].fields[0]).key in ("attacks", "damage"):
            block.fields.setdefault(first.key, first.value)


def _add_items(system: System | None, items: list[Data], block: Block, *, character: bool) -> None:
    weapons, spells, carried = [], [], []
    for item in items:
        name, kind, data = text_of(item.get("name")), item.get("type"), _data(item)
        said = " ".join(text_of(data.get("description")).split())
        if kind == "weapon":
            weapons.append((name, data))
            block.prose += [f"{name}: {said}"] * bool(said and not character)
        elif kind == "spell":
            ready = max(_number(data, path) for path in ("memorized", "prepared.value", "quantity.value"))
            spells.append((name, min(ready, 9)))
        elif kind in ("ability", "feature", "feat"):
            block.prose.append(f"{name}: {said}")
        elif kind == "class" and "class" not in block.fields:
            levels = data.get("advancement")
            block.remarks.append(
                f"{name} {len(levels) if isinstance(levels, list) else _number(data, 'level') or 1}"
            )
        elif kind != "armor" and re.search(r"(?i)potion|scroll|wand|ring|staff|rod|oil|holy|\+\d", name):
            carried.append(name)
    if any(times for _, times in spells):
        spells = [(name, 1) for name, times in spells for _ in range(times)]
    block.add("noted", "Spells", ", ".join(name for name, _ in spells))
    block.add("noted", "Items", ", ".join(carried))
    if character:
        weapons.sort(key=lambda each: not each[1].get("equipped"))
        block.keys["weapons"] = list(
            {each["name"]: each for each in (_weapon(system, *one) for one in weapons)}.values()
        )
    elif "damage" in block.fields:
        return
    elif weapons and re.search(r"[^\W\d]", block.fields.get("attacks", "")):
        block.fields["damage"] = ", ".join(f"{_dice(system, data)} {name}" for name, data in weapons)
    elif weapons:
        block.fields["attacks"] = _attacks(system, weapons, block)
    elif system:
        block.fields["attacks"] = "0"
        block.doubts.append(message("it has no weapon among its items, and so no attack"))


def _dice(system: System | None, data: Data) -> str:
    return text_of(_at(data, system.damage) if system else _at(data, "damage.normal") or data.get("damage"))


def _weapon(system: System | None, name: str, data: Data) -> Data:
    plus = re.search(r"[+-]\d\b", name)
    bare = re.sub(r" ?[+-]\d\b| ?\(.*", "", name).strip() or name
    known = weapon_called(bare) or weapon_called(" ".join(bare.split(", ")[::-1]))
    dice = re.match(r"(\d{0,2}d\d{1,2})(?: ?([+-]) ?(\d))?", _dice(system, data))
    magic = int(plus[0]) if plus else _number(data, system.bonus) if system and dice and dice[2] else 0
    more = int(dice[2] + dice[3]) - magic if dice and dice[2] else 0
    damage = dice and dice[1] + (f"{more:+}" if more else "")
    table = {
        "name": known.name if known else bare.lower()[:60],
        "damage": damage or (not known and "0"),
        "plus": magic,
    }
    if known and damage == known.damage:
        del table["damage"]
    return {key: value for key, value in table.items() if value}


def _attacks(system: System | None, weapons: list[tuple[str, Data]], block: Block) -> str:
    """Write a monster's weapons as a routine, and the other routines as choices."""
    routines: dict[str, list[str]] = {}
    for name, data in sorted(
        weapons, key=lambda each: bool(each[1].get("missile") and not each[1].get("melee"))
    ):
        times = re.search(r"^(\d\d?) ?x? | ?\(?\bx ?(\d\d?)\)?| \((\d\d?)x?\)", name)
        count = _number(data, "counter.max") or (int(next(filter(None, times.groups()))) if times else 0)
        count = count or (data.get("natural") and _number(data, "quantity")) or 1
        name = " ".join(
            re.findall(
                r"[^\W\d]+",
                re.sub(r"\(.*|\b(?:or|and)\b.*", "", name.replace(times[0], "") if times else name),
            )
        )
        dice = _dice(system, data)
        # Old-School Essentials gives the attacks of one routine one colour. Elsewhere, arms are choices.
        held = (
            weapon_called(name)
            or re.search(
                r"(?i)weapon|sword|axe|club|bow|rock|breath|spit|bolt|swallow|hug|hold|trample|unarmed", name
            )
            or data.get("missile")
            or data.get("natural") is False
        )
        routine = text_of(data.get("pattern")).replace("transparent", "") or (name if held else "")
        routines.setdefault(routine, []).append(f"{count} {name} ({dice if dice.strip('0') else name})")
    if len(weapons) > 1 and not any("counter" in data for _, data in weapons):
        block.doubts.append(
            message("the file does not say which attacks are made together: all but weapons are")
        )
    return " or ".join(", ".join(each) for each in routines.values())
