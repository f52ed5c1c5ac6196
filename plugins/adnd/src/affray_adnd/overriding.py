"""A game master's keys over those of a ready-made creature. Whatever they make stale gives way to them."""

from typing import Any, TypeAlias

from affray import fold, joined, look_up, message
from affray_adnd import notation, stat_block
from affray_adnd.damage_notation import NOTHING, read_attacks
from affray_adnd.labels import remark
from affray_adnd.power import Power, as_list
from affray_adnd.sheet_keys import SheetKeys, read_weapon, with_labels
from affray_adnd.specials import NATURES, read_specials

Table: TypeAlias = dict[str, Any]

_FROM_HIT_DICE = ("hp", "thac0", "saves", "xp")
STALE = {
    "hd": (*_FROM_HIT_DICE, "class", "level"),
    "class": (*_FROM_HIT_DICE, "hd"),
    "level": _FROM_HIT_DICE,
    "armour": ("ac",),
}
"""For a key, the creature's others that would hide it or that followed from the old one."""


def stands_alone(keys: Table) -> bool:
    """Tell whether some keys hold a stat block, a class, or both AC and hit dice; or are not AD&D's at all."""
    try:
        given = SheetKeys.spelt(with_labels(_parted(keys)[0])).keys()
    except ValueError:
        return True
    return bool(given & {"stats", "class"}) or given >= {"ac", "hd"}


def overridden(base: Table, keys: Table) -> Table:
    """Return a creature's keys with others in their place. Abilities and traits are added to its own."""
    keys, without = _parted(keys)
    own = SheetKeys.spelt(with_labels(keys))
    if isinstance(own.get("abilities"), list) and "powers" not in own:
        own["powers"] = own.pop("abilities")
    kept, given = _flat(base), _flat(own)
    figures = stat_block.read_figures(given, [])
    read = read_specials(figures | {"traits": ["person"]}, "", [])
    for key in {*given, *read} - {"traits", "powers", "special", "unread", "notes"}:
        for stale in (key, *STALE.get(key, ())):
            if stale not in ("attacks", "damage"):
                kept.pop(stale, None)
    _fit_attacks(kept, given, figures)

    if own.get("powers") == [] or any(_says_none(key, value) for key, value in keys.items()):
        for key in ("powers", "special", "unread"):
            kept.pop(key, None)
    powers = _without(as_list(kept.get("powers")), without)
    new = as_list(read.get("powers"))
    powers = [each for each in powers if not any(_same(each, other) for other in new)]
    traits = as_list(kept.get("traits"))
    if NATURES.intersection(map(fold, map(str, as_list(own.get("traits"))))):
        traits = [each for each in traits if each not in NATURES]
    notes = [kept.get("notes"), own.get("notes")]
    if "ac" in kept:
        notes += [
            message("{key} does not change a printed AC: give ac or armour too", key=key)
            for key in ("shield", "protection")
            if own.get(key)
        ]
    added = {
        "powers": powers + as_list(own.get("powers")),
        "traits": traits + as_list(own.get("traits")),
        "unread": as_list(kept.get("unread")) + as_list(own.get("unread")),
        "special": "; ".join(str(each["special"]) for each in (kept, own) if each.get("special")),
        "notes": joined(
            [remark(each) if isinstance(each, str) else str(each) for each in notes if each], "; "
        ),
    }
    return {key: value for key, value in (kept | own | added).items() if value or key not in added}


def _parted(keys: Table) -> tuple[Table, list[Any]]:
    """Take out the key `without`, which only a ready-made creature has."""
    without = [name for key in keys if fold(key) == "without" for name in as_list(keys[key])]
    return {key: value for key, value in keys.items() if fold(key) != "without"}, without


def _says_none(key: str, value: object) -> bool:
    return fold(key) == "special" and (not value or bool(NOTHING.fullmatch(str(value))))


def _flat(table: Table) -> Table:
    """Return a sheet with each figure of its `stats` under a key of its own."""
    keys = SheetKeys.spelt(with_labels(table))
    printed, french = stat_block.take_apart(str(keys.pop("stats", "")))
    if french and "size" in printed:
        printed["size"] = notation.read_size(printed["size"], [], french=True)
    both = [str(each["special"]) for each in (printed, keys) if each.get("special")]
    keys = printed | keys | ({"special": "; ".join(both)} if both else {})
    flight = notation.read_flight(str(keys.get("move", "")))
    return {"fly": flight} | keys if flight else keys


def _fit_attacks(kept: Table, given: Table, figures: Table) -> None:
    """Keep as much of the creature's attacks and damage as agrees with those that are given."""
    armed = any(_is_for_melee(each) for each in as_list(given.get("weapons")))
    if not (armed or given.keys() & {"attacks", "damage"}):
        return
    theirs: Table = {key: kept.pop(key) for key in ("attacks", "damage") if key in kept}
    routine = stat_block.read_figures(theirs, []).get("damage") or ()
    if "damage" in figures:
        if "attacks" in theirs and "attacks" not in given and len(figures["damage"] or ()) == len(routine):
            # The attacks keep their names, by which a bite's poison knows them.
            names = read_attacks(str(theirs["attacks"]), []).names
            kept["attacks"] = ", ".join(f"1 {name}".strip() for name in names) or theirs["attacks"]
    elif not armed and routine and figures.get("attacks"):
        attacks = routine[: max(int(figures["attacks"]), 1)]
        kept["damage"] = "/".join(
            " ".join([each.damage, *[f"({each.name})"] * bool(each.name), *sorted(each.kinds)[:1]])
            for each in attacks
        )


def _is_for_melee(given: Any) -> bool:
    try:
        return read_weapon(given).melee
    except ValueError:
        # The key's own check reports it.
        return True


def _name(power: Any) -> str:
    if not isinstance(power, dict):
        return str(power).lower()
    return next(
        (str(power[key]).lower() for key in power if fold(key) == "name"), str(power.get("spell", ""))
    )


def _without(powers: list[Any], names: list[Any]) -> list[Any]:
    known = {_name(each): _name(each) for each in powers}
    gone = [look_up(str(name), known, message("ability")) for name in names]
    return [each for each in powers if _name(each) not in gone]


def _same(theirs: Any, ours: Any) -> bool:
    """Tell whether an ability stands in for another: by its name, or as a second regeneration."""
    return _name(theirs) == _name(ours) or bool(_only_one(theirs) & _only_one(ours))


def _only_one(power: Any) -> set[str]:
    if not isinstance(power, dict) or "spell" in map(fold, power):
        return set()
    keys = Power.spelt(power)
    effects = {
        str(each.get("effect") if isinstance(each, dict) else each) for each in as_list(keys.get("effects"))
    }
    return effects & {"regenerate", "needs weapon"}
