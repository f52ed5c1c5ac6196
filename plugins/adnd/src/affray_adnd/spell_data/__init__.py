"""The spells that come with the game, as data: their figures, their other names, and what they do.

Each file is read when it is first needed, and only the spells that are asked for are parsed.
"""

import re
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from affray import fold, in_english
from affray_adnd.power import as_list

_FORMULA = re.compile(r"[\dL+/dx]+")
ANY_RANGE = "1000"
LONGEST = 1000
"""In segments: a casting time that is put in words outlasts any fight."""


class Figures(NamedTuple):
    """One spell of one class, as its heading in the book has it."""

    name: str
    caster: str
    level: str
    casting_time: str
    range: str
    duration: str
    save: str
    area: str
    no_bearing: str = ""


def is_formula(figure: str) -> bool:
    """Tell a figure that can be worked out from one that is put in words."""
    return bool(_FORMULA.fullmatch(figure))


def _text(file: str) -> str:
    return (files(__name__) / file).read_text(encoding="utf-8")


def _rows(file: str) -> list[list[str]]:
    return [[cell.strip() for cell in line.split("|")] for line in _text(file).splitlines() if line[0] != "#"]


@cache
def versions() -> dict[str, list[Figures]]:
    """Return each spell's figures, for each class that has it."""
    found: dict[str, list[Figures]] = {}
    for row in _rows("figures.txt"):
        found.setdefault(row[0], []).append(Figures(*row))
    for form, (spell, casters) in forms().items():
        found[form] = [each._replace(name=form) for each in found[spell] if each.caster in casters]
    return found


@cache
def forms() -> dict[str, tuple[str, list[str]]]:
    """Return the forms that some spells can take, each with its spell and the classes that have it."""
    return {form: (spell, casters) for form, spell, *casters in _rows("forms.txt")}


@cache
def other_names() -> dict[str, list[str]]:
    """Return the other names of the spells that have any."""
    return {name: others for name, *others in _rows("names.txt")}


@cache
def _by_any_name() -> dict[str, str]:
    others = {fold(other): name for name, each in other_names().items() for other in each}
    return others | {fold(name): name for name in versions()}


def name_of(written: str) -> str:
    """Return our name for a spell, or "" if there is no such spell."""
    if written in versions():
        return written
    # "Silence, 15 ft. radius" and "silence 15' radius" are one name.
    # French names have whole metres, so that 15 feet are 5 of them.
    written = re.sub(r"(?i)\b4[,.]50?(?= ?m)", "5", written)
    written = re.sub(r"(?i)(?<=\d) ?m\b\.?", " mètres", written)
    spellings = (
        written,
        short := re.sub(r"(?i)(?<=\d)[ -]?(ft|feet|foot)", "", written),
        re.sub(r"(?i)\b(r|rad)\b\.?", "radius", short),
        re.sub(r"(?i)^prot(?:ection|\.)? (?:from|vs\.?|versus|against) ", "protection from ", short),
        re.sub(r"\([^)]*\)$", "", written),
    )
    found = next(filter(None, (_by_any_name().get(fold(each)) for each in spellings)), "")
    found = found or in_english(written, versions()) or in_english(spellings[-1], versions()) or ""
    if reverse := re.fullmatch(
        r"(?i)(?:reversed? (?:of )?(.+)|(.+?),? \(?(?:reversed?|rev\.?|invers[ée]e?)\)?)", written
    ):
        return reverses().get(name_of(reverse[1] or reverse[2]), "") or (found if reverse[1] else "")
    return found


@cache
def reverses() -> dict[str, str]:
    """Return the reverse of each spell that has one, and the other way about."""
    pairs = _rows("reverses.txt")
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


@cache
def _play() -> dict[str, str]:
    """Return the text of each spell's table, with its tables for single classes."""
    _, *parts = re.split(r'(?m)^(?=\["([^"]+)"\])', _text("play.toml"))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _does(name: str, spell: Figures) -> dict[str, Any]:
    import tomllib

    text = _play()[name].replace('"duration"', f'"{spell.duration}"')
    table: dict[str, Any] = tomllib.loads(text)[name]
    classes = {each.caster: table.pop(each.caster, {}) for each in versions()[name]}
    table |= classes.get(spell.caster, {})
    return _does(table.pop("like"), spell) | table if "like" in table else table


def keys_of(spell: Figures) -> dict[str, Any]:
    """Return a spell as the table that a sheet could hold."""
    near = spell.range in ("0", "touch")
    keys: dict[str, Any] = {
        "name": spell.name,
        "caster": spell.caster,
        "level": int(spell.level),
        "segments": int(spell.casting_time) if spell.casting_time.isdecimal() else LONGEST,
        "range": "0" if near else spell.range if is_formula(spell.range) else ANY_RANGE,
        "rounds": spell.duration if is_formula(spell.duration) else "",
    }
    if spell.no_bearing:
        return keys | {"targets": "ally", "range": ANY_RANGE, "effects": ["nothing"]}
    if spell.name not in _play():
        return keys | {"targets": "ally", "range": ANY_RANGE}
    keys |= _does(spell.name, spell)
    if texts := keys.pop("not_played", ()):
        announced = ({"effect": "announce", "text": text} for text in as_list(texts))
        keys["effects"] = [*keys.get("effects", ()), *announced]
    return keys
