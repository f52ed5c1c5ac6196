"""Reads the key `items`: the game's items by name, scrolls, weapons, ordinary gear, and a sheet's own tables."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from affray import Keyword, Model, Supply, fold, kind_called, look_up, message, spellings
from affray_adnd import gear
from affray_adnd.gear import Weapon
from affray_adnd.items.item import DEVICES, LEAST_LEVEL, USED_UP, Item, ItemPower, least_level
from affray_adnd.items.phrases import Phrase, note_apart, phrase_of, scroll_parts, split
from affray_adnd.items.table import coin_named, entries, is_mundane, name_of, nearest, sort_named, words_of
from affray_adnd.labels import declare_labels, label, remark
from affray_adnd.power import Name, Power, Words, as_list
from affray_adnd.sheet_keys import Abilities, Arm, armour_written, shield_written
from affray_adnd.spell_data import name_of as spell_named
from affray_adnd.spell_list import Spell
from affray_adnd.tables import CLASSES
from affray_adnd.written_weapons import weapon_written

MAX_COUNT = 10_000
MAX_ITEMS = 100

# fmt: off
FULL_CHARGES = {"wand": 100, "staff": 25, "rod": 50}
CAST_AT      = {"wand": 6,   "staff": 8}
"""The level at which an item works. Any other works at 12."""
# fmt: on
_GROUPS = {"fighters": ("fighter", "paladin", "ranger"), "casters": tuple(LEAST_LEVEL)}
_PLUS = "plus"
_WORN = Keyword("worn (after armour that takes the place of the sheet's)")
_BEAD = "fireball bead"
_NECKLACE = Keyword("necklace of missiles|necklace of fireballs")
# fmt: off
NECKLACES = {
    # The dice of each bead, by the type of necklace.
    "i":   (5, 3, 3),
    "ii":  (6, 4, 4, 2, 2),
    "iii": (7, 5, 5, 3, 3, 3, 3),
    "iv":  (8, 6, 6, 4, 4, 2, 2, 2, 2),
    "v":   (9, 7, 7, 5, 5, 3, 3),
    "vi":  (10, 8, 8, 6, 6, 4, 4, 4, 4),
    "vii": (10, 9, 9, 7, 7, 5, 5, 3, 3),
}
# fmt: on
declare_labels([_BEAD])

FindSpell = Callable[[str], Spell]
Points = Annotated[int, Field(ge=-10, le=10)]
Score = Literal["strength", "intelligence", "wisdom", "dexterity", "constitution"]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]


def _classes(given: Any) -> list[str]:
    known = _GROUPS | {name: (name,) for name in CLASSES}
    return [name for each in as_list(given) for name in look_up(str(each), known, message("class"))]


class Worn(Model):
    """The figures of a sheet that an item may change."""

    protection: Points = 0
    armour: Points = 0
    """It stands in for armour of 10 less this."""
    strength: Annotated[str, BeforeValidator(lambda given: str(given))] = ""
    scores: dict[Score, Points] = Field(default_factory=dict)
    magic_resistance: Annotated[int, Field(ge=0, le=100)] = 0
    move: Annotated[float, Field(ge=0, le=1000)] = 0
    move_times: Annotated[float, Field(ge=0, le=10)] = 0
    fly: Annotated[float, Field(ge=0, le=1000)] = 0


class ItemKeys(Worn):
    """An item as a table: one of `items.toml`, or a sheet's own."""

    name: Name
    sort: Literal[
        "potion",
        "ointment",
        "scroll",
        "flask",
        "wand",
        "staff",
        "rod",
        "ring",
        "worn",
        "ammunition",
        "gear",
        "bead",
    ] = "worn"
    also: Annotated[tuple[Name, ...], BeforeValidator(as_list)] = ()
    count: Count | None = None
    charges: Count | None = None
    doses: Annotated[int, Field(ge=1, le=100)] = 1
    level: Annotated[int, Field(ge=1, le=50)] | None = None
    users: Annotated[tuple[str, ...], BeforeValidator(_classes)] = ()
    powers: Annotated[tuple[dict[str, Any], ...], BeforeValidator(as_list), Field(max_length=20)] = ()
    weapon: Arm | None = None
    fits: Annotated[tuple[Name, ...], BeforeValidator(as_list)] = ()
    not_played: Words = ""

    def item(self, find: FindSpell) -> Item:
        """Return it as a sheet holds it."""
        if self.strength:
            Abilities.model_validate({"str": self.strength})
        tables = [ItemPower.spelt(each) for each in self.powers]
        used = [each for each in tables if str(each.get("trigger", "action")).lower() == "action"]
        functions = tuple(self._function(each, find, alone=len(used) == 1) for each in used)
        if len({each.name for each in functions}) < len(functions):
            raise ValueError(
                message('powers: two are called "{name}"; give each a name of its own', name=self.name)
            )
        passive = (Power.model_validate(each | {"name": self.name}) for each in tables if each not in used)
        gives = self.model_dump(include=set(Worn.model_fields), exclude_defaults=True)
        unplayed = self.not_played and message(
            "{name}: {what}", name=label(self.name), what=remark(self.not_played)
        )
        return Item(
            self._supply(),
            self.sort,
            self.also,
            self.sort != "ammunition" or self.count is not None,
            self.users,
            functions,
            tuple(passive),
            tuple((key, tuple(each.items()) if key == "scores" else each) for key, each in gives.items()),
            self.weapon,
            self.fits,
            (unplayed,) * bool(unplayed),
        )

    def _supply(self) -> Supply:
        name, count = label(self.name), 1 if self.count is None else self.count
        if self.doses > 1:
            return Supply(name, count * self.doses if self.charges is None else self.charges, "doses")
        if self.sort in DEVICES or self.charges is not None:
            charges = FULL_CHARGES[self.sort] if self.charges is None else self.charges
            return Supply(
                name, count * charges, "doses" if self.sort in ("potion", "ointment") else "charges"
            )
        return Supply(name, count, worn=self.sort in ("ring", "worn"))

    def _function(self, table: dict[str, Any], find: FindSpell, *, alone: bool) -> ItemPower:
        keys: dict[str, Any] = {
            "cast_at": self.level or CAST_AT.get(self.sort, 12),
            "magical": self.sort != "flask",
        }
        keys["cost"] = int(self.sort in USED_UP or self.charges is not None)
        if "spell" in table:
            spell = find(str(table["spell"]))
            keys |= {key: getattr(spell, key) for key in spell.__class__.model_fields}
            table = table | {"spell": spell.name}
            if self.sort == "scroll":
                keys["cast_at"] = self.level or max(least_level(spell) + 1, 6)
        if self.sort in DEVICES and keys.get("against", "spell") == "spell":
            keys["against"] = "wand"
        if self.sort in ("potion", "ointment"):
            keys |= {"targets": "ally", "range": "0", "count": "1"}
        part = "" if alone else table.get("name", table.get("spell", ""))
        return ItemPower.model_validate(
            keys | table | {"name": f"{self.name}: {part}"[:60] if part else self.name}
        )


def read_items(given: Iterable[Any], find: FindSpell) -> tuple[Item, ...]:
    """Read some texts and tables. Items of one name are added up."""
    found: dict[str, Item] = {}
    for item in (item for each in given for item in _read(each, find)):
        if old := found.get(item.name):
            count = old.supply.count * old.counted + item.supply.count * item.counted
            counted = old.counted or item.counted
            item = old._replace(supply=old.supply._replace(count=count if counted else 1), counted=counted)
        if item.supply.count > MAX_COUNT and not coin_named(item.name):
            raise _too_many()
        found[item.name] = item
    if len(found) > MAX_ITEMS:
        raise ValueError(message("a list holds at most {most} entries", most=MAX_ITEMS))
    return tuple(found.values())


def _too_many() -> ValueError:
    return ValueError(message("Nobody carries more than {most:,} of one thing.", most=MAX_COUNT))


def _read(given: Any, find: FindSpell) -> Iterator[Item]:
    if isinstance(given, dict):
        keys = ItemKeys.spelt(given)
        if keys.keys() <= {"name", "count", "charges"} and isinstance(keys.get("name"), str):
            numbers = ItemKeys.model_validate(keys | {"name": "x"})
            yield from _written(keys["name"], find, numbers.count, numbers.charges)
        else:
            yield ItemKeys.model_validate(
                {"sort": sort_named(str(keys.get("name")), among=True) or "worn"} | keys
            ).item(find)
        return
    if not isinstance(given, str):
        raise ValueError(message('write each item as a text, such as "2 potions of healing", or as a table'))
    for text in split(given[:4000]):
        yield from _written(" ".join(text.split()), find)


def _written(text: str, find: FindSpell, count: int | None = None, charges: int | None = None) -> list[Item]:
    phrase = phrase_of(text)
    phrase = Phrase(
        phrase.text, phrase.number if count is None else count, phrase.charges if charges is None else charges
    )
    if several := _coins(text, count) or _beads(text, find) or _scrolls(text, count, find):
        return several
    if (phrase.charges or 0) > MAX_COUNT or (
        (phrase.number or 0) > MAX_COUNT and not is_mundane(phrase.text)
    ):
        raise _too_many()
    if item := _of_the_game(phrase, find) or _arm(phrase):
        return [item]
    if len(halves := re.split(r"(?i) (?:and|et|&) (?![^()]*\))", text, maxsplit=1)) == 2:
        first = _written(halves[0], find)
        if first[0].note or not first[0].remarks:
            return first + _written(halves[1], find)
    bare, note = note_apart(text)
    if note and bare:
        plain = _written(bare, find, count, charges)
        if all(each.sort not in ("gear", "weapon") and _is_played(each) for each in plain):
            return [_noted(each, note) for each in plain]
    return [_other(phrase, text)]


def _is_played(item: Item) -> bool:
    return bool(item.functions or item.passive or item.gives or item.fits)


def _noted(item: Item, note: str) -> Item:
    """Return an item with words that no rule plays. Its name holds them, so that it is not added to its like."""
    name = f"{item.name} ({note})"
    functions = (
        each.model_copy(update={"name": each.name.replace(item.name, name, 1)}) for each in item.functions
    )
    return item._replace(
        supply=item.supply._replace(name=label(name)),
        written=(*item.written, item.name[:]),
        functions=tuple(functions),
        remarks=(*item.remarks, message("{name}: {what}", name=item.name, what=note)),
        note=note,
    )


def _with_plus(value: Any, plus: int) -> Any:
    if isinstance(value, dict):
        return {key: _with_plus(each, plus) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_plus(each, plus) for each in value]
    return plus if value == _PLUS else value


def _of_the_game(phrase: Phrase, find: FindSpell) -> Item | None:
    words = re.findall(r"[^\W\d_]+", phrase.bare)
    made_of = [
        word for word in words if kind_called(word) in ("silver", "iron") or words_of(word) == {"silver"}
    ]
    if not (name := name_of(" ".join(word for word in words if word not in made_of))):
        return None
    keys, plus = entries()[name] | {"name": name, "also": [phrase.text[:60]]}, phrase.plus
    sort, takes_a_plus = keys.get("sort"), _with_plus(keys, 0) != keys
    if sort == "ammunition":
        return _ammunition(phrase, keys, words, made_of, find)
    if plus is not None and (not takes_a_plus or abs(plus) > gear.MAX_PLUS):
        return None
    if takes_a_plus:
        keys = _with_plus(keys, plus := 1 if plus is None else plus) | {"name": f"{name} {plus:+}"}
    count, charges = phrase.number, phrase.charges
    if sort in DEVICES and charges is None and (count or 0) > 2:
        # Nobody means twelve wands by "wand of fire (12)".
        count, charges = None, count
    if sort not in (*DEVICES, "potion", "ointment", "flask"):
        charges = None
    elif sort not in DEVICES and "doses" not in keys and charges is not None:
        count, charges = (count or 1) * charges, None
    return ItemKeys.model_validate(keys | {"count": count, "charges": charges}).item(find)


def _ammunition(
    phrase: Phrase, keys: dict[str, Any], words: list[str], made_of: list[str], find: FindSpell
) -> Item | None:
    name = keys["name"]
    plus = int("magic" in words_of(phrase.text)) if phrase.plus is None else phrase.plus
    kinds = [kind_called(word) or "silver" for word in made_of[:1]]
    thrown = gear.weapon_called(keys["fits"]) if name == f"{keys['fits']}s" else None
    if abs(plus) > gear.MAX_PLUS or (thrown and (plus or kinds or (phrase.number is None and thrown.melee))):
        return None
    # "An arrow +2" is one arrow, and "arrows +2" are as many as are wanted.
    one = (plus or kinds) and not any(word.lower().endswith(("s", "x")) for word in words)
    count = 1 if phrase.number is None and one else phrase.number
    called = " ".join([*kinds, name, *[f"{plus:+}"] * bool(plus)])
    item = ItemKeys.model_validate(keys | {"name": called, "count": count}).item(find)
    return item._replace(weapon=thrown or Weapon("", "", "", plus=plus, kinds=frozenset(kinds)))


def _coins(text: str, count: int | None) -> list[Item]:
    """Read "1,500 gp", "1 500 po" or "gold pieces x10", which are all one thing."""
    before, *number = re.split(r"(?:\b[xX])?(\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,9})", text)
    if len(number) > 2 or re.search(r"[+-]", text) or not (name := coin_named(before + "".join(number[1:]))):
        return []
    if count is None:
        count = int(re.sub(r"\D", "", number[0])) if number else 1
    return [Item(Supply(label(name), count), "gear")]


def _beads(text: str, find: FindSpell) -> list[Item]:
    """Return the beads of "necklace of missiles, type II", of "... (6d6, 4d6)", or of "fireball bead 6 x2"."""
    dice: Sequence[int] = ()
    if found := re.fullmatch(rf"(?i)(?:{'|'.join(spellings(_BEAD))}) (\d\d?)(?: x(\d\d?))?", text):
        dice = [int(found[1])] * int(found[2] or 1)
    elif found := re.fullmatch(
        rf"(?i){_NECKLACE}[ ,:(]+(?:(?:de )?type )?([ivx]+|[1-7]|(?:\d\d?d6[ ,/]*)+)\)?", text
    ):
        said = [*NECKLACES][int(found[1]) - 1] if found[1].isdigit() else found[1].lower()
        dice = NECKLACES.get(said) or [int(each) for each in re.findall(r"(\d+)d6", said)]
    return [
        ItemKeys.model_validate(
            {
                "name": f"{_BEAD} {each}",
                "sort": "bead",
                "count": count,
                "level": each,
                "powers": {"spell": "fireball", "range": 7},
            }
        ).item(find)
        for each, count in Counter(each for each in dice if 0 < each <= 50).items()
    ]


def _scrolls(text: str, count: int | None, find: FindSpell) -> list[Item]:
    """Return a scroll for each spell that a text names."""
    if not (parts := scroll_parts(text)):
        return []
    head, named = phrase_of(parts[0]), [phrase_of(each) for each in parts[1]]
    if len(named) == 1 and not spell_named(named[0].text):
        named = [phrase_of(each) for each in re.split(r"(?i) (?:and|et|&) ", parts[1][0])]
    spells = [find(each.text) if fold(each.text) else None for each in named]
    if not any(spell and spell.level for spell in spells):
        return []
    items = []
    for each, spell in zip(named, spells, strict=True):
        if spell:
            copies = (
                (head.number or 1) * (1 if each.number is None else each.number) if count is None else count
            )
            keys = {"name": "scroll", "sort": "scroll", "count": copies, "powers": {"spell": spell.name}}
            name, written = f"scroll of {spell.name}"[:60], f"scroll of {each.text}"  # not shown
            called = {"name": name, "also": (written,)}
            item = ItemKeys.model_validate(keys).model_copy(update=called).item(find)
            item = item._replace(users=(spell.caster,) * bool(spell.level))
            # A spell's name is found whatever is in brackets after it.
            bare, note = note_apart(each.text)
            items.append(_noted(item, note) if note and spell_named(bare) == spell.name else item)
    return items


def _arm(phrase: Phrase) -> Item | None:
    """Read a weapon, a suit of armour or a shield."""
    supply = Supply(phrase.text, 1 if phrase.number is None else phrase.number, worn=True)
    readers = {"suit": armour_written, "shield": shield_written}
    bare, put_on = re.subn(rf"(?i),? \(?{_WORN}\)?$", "", phrase.text)
    for key, read in readers.items():
        with suppress(ValueError):
            if key == "suit" or re.search("(?i)shield|buckler|bouclier", bare):
                return Item(supply, "worn", gives=((key, read(bare)),), put_on=bool(put_on))
    with suppress(ValueError):
        weapon = weapon_written(phrase.text)
        # "Staff of the python" and "lock pick" only hold a weapon's name.
        if not weapon.remarks or (weapon.plus and not sort_named(phrase.text, among=True)):
            return Item(supply, "weapon", weapon=weapon)
    return None


def _other(phrase: Phrase, text: str) -> Item:
    """Return ordinary gear, or else something that is counted and not played."""
    count = 1 if phrase.number is None else phrase.number
    if is_mundane(phrase.text) and phrase.plus is None and phrase.charges is None:
        # A number that is no count, such as a gem's worth, stays in the name.
        counts = (
            count <= MAX_COUNT and re.fullmatch(r"\D*\d+\D*", text) and not re.search(r"\D \(?\d+ ?\w", text)
        )
        return Item(Supply(phrase.text[:80], count) if counts else Supply(text[:80], 1), "gear")
    name, sort = phrase.text[:80], sort_named(phrase.text, among=True)
    if not sort and entries().get(name_of(name.partition(" ")[0]), {}).get("sort") == "ammunition":
        # An arrow of slaying is gone once it is used, whatever it does.
        sort = "ammunition"
    if phrase.charges is not None:
        supply, sort = Supply(name, phrase.charges, "charges"), sort or "wand"
    else:
        supply = Supply(name, count, worn=sort not in (*USED_UP, "ammunition"))
    meant = nearest(phrase.bare)
    said = message('{spell} (Did you mean "{meant}"?)', spell=name, meant=meant[:]) if meant else name
    return Item(supply, sort or "worn", remarks=(said,))


def written_out(supply: Supply) -> str:
    """Return a text that is read as so many of an item."""
    if supply.unit:
        return f"{supply.name} ({supply.count} {supply.unit})"  # not shown
    if supply.worn and "," in supply.name:
        # After "sword +1, flame tongue", a count would be the flame tongue's.
        return f"{supply.count} {supply.name}"
    return f"{supply.name} x{supply.count}"  # not shown


def without(given: Iterable[Any], name: str, find: FindSpell) -> list[Any]:
    """Return some texts and tables, less those that give one item."""
    parts = (part for each in given for part in (split(each) if isinstance(each, str) else [each]))
    kept: list[Any] = []
    for part in parts:
        items = read_items([part], find)
        others = [written_out(each.supply) for each in items if each.name != name]
        kept += [part] if len(others) == len(items) else others
    return kept
