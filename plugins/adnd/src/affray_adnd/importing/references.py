"""Creatures that take figures from another: one further up the file, the heading over its kinds, or the bestiary's."""

import re
from collections.abc import Container
from functools import cache, lru_cache
from typing import Any, NamedTuple

from affray import Listing, Setting, checked, fold, message, name_key
from affray_adnd.bestiary import BESTIARY
from affray_adnd.importing.blocks import FIELDS, Block
from affray_adnd.importing.characters import REFERENCE
from affray_adnd.importing.names import COUNT, without_place
from affray_adnd.power import Power
from affray_adnd.sheet import AdndSheet
from affray_adnd.specials.natures import creature_of

_SO_MANY = rf"(?i:(?!an? |une? |one |\d+ ?[-d] ?\d){COUNT})"
_LISTED = re.compile(rf"{_SO_MANY} ?x? ([^\W\d][^\n:;.]{{2,80}}?)(,? \d{{1,4}} hp(?: each)?)?\.?")
_BETWEEN = re.compile(rf"(?:,|,? and|,? et| &| \+) (?={_SO_MANY} ?x? (?!hp)[^\W\d])")
_OWN = ("name", "count", "appearing", "hp")


class Known(NamedTuple):
    """A creature of the bestiary."""

    name: str
    keys: dict[str, Any]
    sheet: AdndSheet


@cache
def _index() -> dict[str, Listing]:
    """Looking a name up in the bestiary's files is quick once, and slow a thousand times."""
    listings = list(BESTIARY)
    others = {name_key(name): each for each in listings[::-1] for name in each.other_names}
    return others | {name_key(each.name): each for each in listings}


@lru_cache(maxsize=1024)
def listing(name: str, *, french: bool = False) -> Listing | None:
    """Return the bestiary's entry for a name."""
    if french and creature_of(name):
        return BESTIARY.find(name)
    return _index().get(name_key(name))


@cache
def known(name: str) -> Known:
    """Return the creature that the bestiary has under its own name."""
    keys = dict(_index()[name_key(name)].keys)
    if source := keys.pop("from", None):
        keys = AdndSheet.overridden(known(source).keys, keys)
    keys = {key: value for key, value in keys.items() if key != "system"} | {"listed_as": name}
    return Known(name, keys, checked(AdndSheet, keys, "", Setting(frozenset(), (), name=name)))


def listed(text: str, above: Container[str] = ()) -> list[str]:
    """Part a line that only says how many there are: `Room 2: 6 goblins and 2 Ogres 21 hp each`.

    `above` has the `name_key` of the blocks so far.
    """
    if len(text) > 300 or not _LISTED.match(text := without_place(text)):
        return []
    parts = _BETWEEN.split(text)
    found = [each for each in map(_LISTED.fullmatch, parts) if each]
    known = any(each[2] or name_key(each[1]) in above or listing(each[1], french=True) for each in found)
    return parts if known and len(found) == len(parts) else []


def offer(sheet: AdndSheet, model: Known) -> tuple[list[str], list[str]]:
    """Return the names of the bestiary's abilities that a sheet lacks, and of those that it has."""
    theirs = model.sheet.powers
    lacking = [each.name for each in theirs if not any(_alike(each, own) for own in sheet.powers)]
    return lacking, [each.name for each in theirs if each.name not in lacking]


def _alike(first: Power, second: Power) -> bool:
    ours, theirs = (
        {(each.effect, getattr(each, "name", "")) for each in one.all_effects} for one in (first, second)
    )
    lists_kinds = any(effect == "resistance" for effect, _ in ours)
    return first.name == second.name or (
        first.trigger == second.trigger and bool(ours & theirs) and not lists_kinds
    )


class Earlier:
    """The blocks met so far, for those that refer back to one."""

    def __init__(self) -> None:
        self._known: dict[str, Block] = {}
        self.family: Block | None = None
        """The last block, if it has no hit dice of its own: those of its kinds follow it."""

    def fill_in(self, block: Block) -> str:
        """Give a block what it takes from another. Return the name of the bestiary's creature, if it is that."""
        fields = block.fields
        said = (REFERENCE.search(each) for each in (*block.remarks, fields.get("special", "")[:300]))
        found = next(filter(None, said), None)
        bare = not {"hd", "class", "level", "damage", "attacks"} & {*fields} and not block.remarks
        if found and "ac" in fields and {"hd", "class"} & {*fields} and {"attacks", "damage"} & {*fields}:
            found = None
        like = found[1].strip() if found else block.name if bare else ""
        model = self._known.get(_kind(like)) if like else None
        lacks_ac = not {"ac", "aac"} & {*fields}
        if not found and lacks_ac and self.family:
            model = self.family
        elif not lacks_ac:
            self.family = None
        if found:
            block.remarks = [each for each in block.remarks if each is not found.string]
        source = ""
        if model:
            self._inherit(block, model)
        elif like and (entry := listing(re.sub(r" ?\(.*", "", like), french=True)):
            source = entry.name
            if found or "(" in like:
                doubt = message(
                    "its other figures are those of the bestiary's {name}", name=BESTIARY.label(source)
                )
                block.doubts.append(doubt)
        elif found or (like and "ac" not in fields and block.count):
            raise ValueError(
                message('it needs the figures of "{name}", and no block above has that name', name=like)
            )
        if not source:
            self._known[_kind(block.name)] = Block(block.line, fields=dict(block.fields), name=block.name)
        return source

    def _inherit(self, block: Block, model: Block) -> None:
        taken = {key: text for key, text in model.fields.items() if key not in _OWN}
        if model is self.family:
            block.doubts += model.doubts
            block.prose += model.prose
            block.unplayed += model.unplayed
            taken = {key: re.sub(r" ?\((?:all|any|tou)[a-z ]*\)", "", text) for key, text in taken.items()}
        if special := "\n¶".join(each["special"] for each in (taken, block.fields) if "special" in each):
            block.fields["special"] = special
        figures = [
            FIELDS[key]
            for key in ("ac", "hd", "attacks", "damage")
            if key in taken and key not in block.fields
        ]
        block.fields = taken | block.fields
        if figures and fold(_kind(model.name)) != fold(_kind(block.name)):
            block.doubts.append(message("{fields:, } taken from {name}", fields=figures, name=model.name))


def _kind(name: str) -> str:
    return name_key(name.partition("(")[0])
