"""From the wordings among a sheet's keys to the keys that play them. A key that the user gave has the last word."""

import re
from typing import Any

from affray import joined, message
from affray_adnd.gear import weapon_called
from affray_adnd.labels import label
from affray_adnd.power import as_list
from affray_adnd.specials import lists
from affray_adnd.specials.clauses import texts
from affray_adnd.specials.creature import Creature, Table
from affray_adnd.specials.names import of_kind
from affray_adnd.specials.natures import words_of
from affray_adnd.specials.reading import MAX_ABILITIES, Ability, Findings, lists_of_kinds
from affray_adnd.spell_data import name_of
from affray_adnd.stat_block import MAX_LENGTH, plain
from affray_adnd.written_weapons import weapon_written

MAX_LISTED = 100


def read_wordings(keys: dict[str, Any], name: str, notes: list[str]) -> dict[str, Any]:
    """Return the keys with `special`, the riders and the wordings among `powers` read."""
    routine = tuple(keys.get("damage") or ())
    carried = [each if isinstance(each, dict) else {"name": each} for each in as_list(keys.get("weapons"))]
    weapons = tuple(filter(None, map(_weapon_name, carried[:MAX_LISTED])))
    sheet = Findings(Creature(words_of(name), routine, weapons=weapons))
    for rider in dict.fromkeys(filter(None, (attack.rider for attack in routine))):
        sheet.read_rider(_closed(rider), tuple(n for n, each in enumerate(routine, 1) if each.rider == rider))
    for called in dict.fromkeys(attack.name for attack in routine if attack.name and not attack.speed):
        sheet.read_attack_name(called, tuple(n for n, each in enumerate(routine, 1) if each.name == called))
    for given in (*as_list(keys.get("weapons")), keys.get("off_hand")):
        if isinstance(given, dict) and given.get("rider"):
            sheet.read_rider(_text(given["rider"]), (_weapon_name(given),))
    own = as_list(keys.get("powers"))
    sheet.read_text(_text(keys.get("special") or ""), _text(keys.get("stats") or ""))
    for wording in (each for each in own[:MAX_LISTED] if isinstance(each, str)):
        sheet.read_text(_text(wording))
    sheet.hint_at_breath()
    tables = [each for place, each in enumerate(own) if not isinstance(each, str) or place >= MAX_LISTED]
    read = _keys(sheet, keys, tables)
    notes += dict.fromkeys(sheet.notes)
    return read


def _text(value: object) -> str:
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return " ".join(plain(text[: 2 * MAX_LENGTH]).split())


def _closed(rider: str) -> str:
    """Put back the bracket that a rider has lost at its end."""
    return rider + ")" * (rider.count("(") > rider.count(")"))


def _keys(sheet: Findings, given: dict[str, Any], tables: list[Any]) -> dict[str, Any]:
    """Add what has been read to the keys. A key that the user gave has the last word."""
    keys = dict(given)
    sheet.unread += texts(sheet.pending)
    for key, names in (("spells", sheet.spells), ("items", sheet.items)):
        kept = [name for name in names if len(name) <= lists.MAX_NAME][:MAX_LISTED]
        sheet.unread += [name for name in names if name not in kept]
        if kept and key in given:
            sheet.notes.append(message("the key {key} is used, and not the block's list", key=key))
        elif kept:
            keys[key] = kept
    barred = {kind for each in sheet.abilities for kind in _barred_by(each)}
    for ability in sheet.abilities:
        sheet.unread += [
            message("{name}: {what}", name=label(ability.name) or ability.clause.text, what=words)
            for words in ability.unplayed
        ]
        sheet.notes += _notes(ability, barred)
        for key, value in ability.reading.keys:
            _set(key, value, ability.clause.text, sheet, keys)
    own = {_spell_name(each.get("name") or each.get("spell")) for each in tables if isinstance(each, dict)}
    spell_like: dict[str, Table] = {}
    for each in sheet.spell_like:
        called = _spell_name(each["spell"])
        if called in own or len(spell_like) >= MAX_ABILITIES or spell_like.setdefault(called, each) != each:
            sheet.unread.append(each["spell"])
    memorised = {
        _spell_name(each.get("name") if isinstance(each, dict) else each)
        for each in as_list(keys.get("spells"))[:MAX_LISTED]
    }
    powers = [*tables, *_powers(sheet, own | memorised | set(spell_like), barred), *spell_like.values()]
    if powers or "powers" in keys:
        keys["powers"] = powers
    if unread := list(dict.fromkeys(filter(None, sheet.unread))):
        keys["unread"] = [*as_list(given.get("unread")), *unread]
    return keys


def _notes(ability: Ability, barred: set[str]) -> list[str]:
    """Say what an ability's reading has that its words did not."""
    words = ability.clause.text.replace(";", ",")
    if _only_bars_healing(ability, barred):
        return [message('"{text}" is read as wounds that do not regenerate', text=words)]
    implied, assumed = dict.fromkeys(ability.implied), dict.fromkeys(ability.assumed)
    said = [message("(from the creature's name: {details:, })", details=implied)] * bool(implied)
    said += [message("(assumed: {details:, })", details=assumed)] * bool(assumed)
    return [joined([f'"{words}"', *said], " ")] if said else []


def _only_bars_healing(ability: Ability, barred: set[str]) -> bool:
    """A troll that is "vulnerable to fire" cannot regenerate it, and takes no more of it."""
    doubled = [kind for each in lists_of_kinds(ability) for kind in each.get("double", ())]
    return bool(doubled and ability.assumed) and set(doubled) <= barred


def _weapon_name(given: Table) -> str:
    """Return the name that a weapon's table goes by in a fight. The sheet reports a table that is wrong."""
    name = str(given.get("name", ""))
    try:
        known = weapon_called(name) if given.get("damage") else weapon_written(name)
    except ValueError:
        known = None
    return known.name if known else name.lower()


def _spell_name(written: object) -> str:
    """Return the name that a spell goes by on a sheet, which no other ability may have."""
    name = re.sub(r" \(?[x×] ?\d\)?$", "", str(written).strip().lower())
    return name_of(name) or " ".join(name.split())[:60]


def _set(key: str, value: Any, text: str, sheet: Findings, keys: dict[str, Any]) -> None:
    if key == "traits":
        keys[key] = (traits := as_list(keys.get(key))) + [each for each in value if each not in traits]
    elif key == "harmed_by":
        sheet.unread += [text] * all(each.name != "weapon immunity" for each in sheet.abilities)
    elif key == "fights_as":
        second = keys.get("edition") == 2
        _set("thac0", value.second_edition_thac0 if second else value.attack_base, text, sheet, keys)
    elif key == "caster_level" and not (keys.get("spells") or sheet.spell_like):
        sheet.unread.append(text)
    elif key == "fly" and value is None and not keys.get(key):
        keys[key] = keys.get("move") or 12
        sheet.notes.append(message('it is assumed to fly at {move:g}"', move=keys[key]))
    elif value is not None and keys.setdefault(key, value) != value:
        sheet.unread.append(text)


def _powers(sheet: Findings, taken: set[str], barred: set[str]) -> list[Table]:
    """Return the abilities' tables, with like lists of kinds as one, and no name twice."""
    powers: list[Table] = []
    for ability in sheet.abilities:
        for power in ability.reading.powers:
            first = power["effects"][0]
            if _only_bars_healing(ability, barred):
                continue
            like = next((each["effects"][0] for each in powers if _alike(each, power)), None)
            if like and first in lists_of_kinds(ability):
                for key in (key for key, value in first.items() if isinstance(value, list)):
                    like[key] = list(dict.fromkeys(like[key] + first[key]))
            else:
                powers.append(power)
    _let_metals_harm(sheet, [each["effects"][0] for each in powers if each["trigger"] == "always"])
    breaths = [each for each in powers if "breath" in each["name"]]
    for each in breaths if len(breaths) > 1 else ():
        kind = each.get("kinds", [""])[0] if each["name"] == "breath" else ""
        each |= {"name": of_kind(kind, each["name"]), "pool": "breath"}
    for power in powers:
        names = (power["name"], *(f"{power['name']} {number}" for number in range(2, len(taken) + 3)))
        power["name"] = next(name for name in names if name not in taken)
        taken.add(power["name"])
        if power.get("attacks") == list(range(1, len(sheet.creature.routine) + 1)):
            del power["attacks"]
    return powers


def _let_metals_harm(sheet: Findings, effects: list[Table]) -> None:
    """A metal that does half, full or double damage harms the creature, whatever plus other weapons need."""
    felt = [kind for each in effects for key in ("half", "double") for kind in each.get(key, ())]
    felt += [kind for each in sheet.abilities for kind in dict(each.reading.keys).get("harmed_by", ())]
    for each in effects:
        metals = [kind for kind in felt if kind in ("silver", "iron")]
        if each["effect"] == "needs weapon" and metals:
            each["materials"] = list(dict.fromkeys([*each.get("materials", ()), *metals]))


def _barred_by(ability: Ability) -> list[str]:
    return (
        ability.reading.powers[0]["effects"][0].get("barred_by", []) if ability.name == "regeneration" else []
    )


def _alike(first: Table, second: Table) -> bool:
    """Tell whether two lasting abilities differ only in the kinds that they list."""
    if first["name"] != second["name"] or first["trigger"] != "always":
        return False
    ours, theirs = (
        {key: isinstance(value, list) or value for key, value in each["effects"][0].items()}
        for each in (first, second)
    )
    return ours == theirs
