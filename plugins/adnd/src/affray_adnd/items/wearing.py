"""What items do by being carried: the keys of the sheet that they change."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from affray import message
from affray_adnd.items.item import Item
from affray_adnd.items.reading import read_items
from affray_adnd.items.table import properties
from affray_adnd.power import Power
from affray_adnd.sheet_keys import Abilities

if TYPE_CHECKING:
    from affray_adnd.sheet import AdndSheet

UNARMOURED = 10
USUAL_MOVE = 12


def equipped(sheet: "AdndSheet") -> dict[str, Any]:
    """Return the keys of a sheet as its items and its special weapons leave them."""
    keys = dict(sheet)
    # A count among the items is the later word, since `give` writes them out.
    written = read_items((text for each in sheet.weapons for text in each.ammunition), sheet.spell_called)
    listed = {item.name for item in sheet.items if item.counted}
    counted = {item.name: item for item in written if item.name not in listed}
    keys["items"] = (*(item for item in sheet.items if item.name not in counted), *counted.values())
    for item in keys["items"]:
        if not item.serves(sheet.classes):
            continue
        if item.supply.count or not item.supply.worn:
            _arm(keys, item)
            for key, value in item.gives:
                _give(keys, item, key, value)
            keys["powers"] += item.passive
    keys["powers"] += (*_bracers(sheet, keys), *_of_weapons(keys))
    if sheet.ac is not None:
        keys["powers"] = (*sheet.powers, *map(_less_its_ac, keys["powers"][len(sheet.powers) :]))
    return keys


def _arm(keys: dict[str, Any], item: Item) -> None:
    weapon, printed = item.weapon, keys["damage"]
    if not (weapon and weapon.name):
        return
    if like := next((each for each in keys["weapons"] if each.name == weapon.name), None):
        if weapon.plus > like.plus:
            keys["weapons"] = tuple(weapon if each is like else each for each in keys["weapons"])
        return
    # A stat block's first melee weapon is taken for its printed attack, which a monster's treasure is not.
    wielded = not (printed and weapon.melee) or any(each.melee for each in keys["weapons"])
    if wielded or printed[0].damage.startswith(weapon.damage):
        keys["weapons"] += (weapon,)


def _give(keys: dict[str, Any], item: Item, key: str, value: Any) -> None:
    scores: Abilities = keys["abilities"]
    if key in ("suit", "shield"):
        key = "armour" if key == "suit" else key
        hand_taken = key == "shield" and (keys["off_hand"] or keys["hands"] == 2)
        if (item.put_on or not keys[key]) and not hand_taken:
            keys[key] = value
        elif value and value.plus and value != keys[key] and keys["ac"] is None:
            keys["unread"] += (
                message('{name}: it is carried, and not worn; to wear it, add "(worn)"', name=item.name),
            )
    elif key == "strength":
        given = Abilities.model_validate({"str": value})
        score = max((each.strength, each.exceptional) for each in (given, scores))
        keys["abilities"] = scores.model_copy(update={"strength": score[0], "exceptional": score[1]})
    elif key == "scores":
        raised = {name: max(min(getattr(scores, name) + more, 25), 1) for name, more in value}
        keys["abilities"] = scores.model_copy(update=raised)
    elif key == "move_times":
        keys["move"] = (keys["move"] or USUAL_MOVE) * value
    elif key != "armour":
        keys[key] = max(keys[key], value) if keys[key] else value


def _bracers(sheet: "AdndSheet", keys: dict[str, Any]) -> Iterator[Power]:
    """Yield what the best thing that stands in for armour gives to one who has neither armour nor a shield."""
    worn = (each for each in sheet.items if each.serves(sheet.classes) and each.supply.count)
    plus, name = max(((dict(each.gives).get("armour", 0), each.name) for each in worn), default=(0, ""))
    suit = keys["armour"]
    own = None if keys["shield"] or (suit and suit.name != "none") else sheet.worn_ac
    if plus and own is not None and (better := own - UNARMOURED + plus) > 0:
        effect = {"effect": "modifier", "ac": better}
        yield Power.model_validate({"name": name, "trigger": "always", "effects": [effect]})


def _of_weapons(keys: dict[str, Any]) -> Iterator[Power]:
    named = set()
    for weapon in filter(None, (*keys["weapons"], keys["off_hand"])):
        for name in weapon.properties:
            for table in properties()[name].get("powers", ()) if name not in named else ():
                bearer = {"attacks": weapon.name} if table["trigger"] == "hit" else {}
                yield Power.model_validate({"name": name} | bearer | table)
            named.add(name)


def _less_its_ac(power: Power) -> Power:
    """A given armour class has all that is worn in it already."""
    effects = (
        each.model_copy(update={"ac": 0}) if each.effect == "modifier" else each for each in power.effects
    )
    return power.model_copy(update={"effects": tuple(effects)})
