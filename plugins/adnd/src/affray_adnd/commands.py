"""Look-ups: `affray adnd to-hit`, `saves`, `weapons`, `spells` and `read`."""

import re
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from affray import AffrayError, Setting, fold, json_or_text
from affray_adnd.game import plugin
from affray_adnd.gear import WEAPONS
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_list import standard_spells
from affray_adnd.tables import needed

app = typer.Typer(help="Look up first-edition AD&D's tables.", no_args_is_help=True)

Class = Annotated[str | None, typer.Option("--class", help='A class, or several: "fighter/thief".')]
Level = Annotated[str | None, typer.Option(help='A level, or one for each class: "4/5".')]
Hd = Annotated[str | None, typer.Option(help='A monster\'s hit dice: "4+1".')]


def _sheet(keys: dict[str, Any], name: str = "") -> AdndSheet:
    try:
        return AdndSheet.model_validate(
            {key: value for key, value in keys.items() if value is not None},
            context=Setting(frozenset(), (), name),
        )
    except ValidationError as error:
        raise AffrayError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _somebody(name: str | None, level: str | None, hd: str | None) -> AdndSheet:
    sheet = _sheet({"class": name, "level": level, "hd": hd})
    if not sheet.hit_dice or (name and hd):
        raise AffrayError("Give either --class and --level, or --hd.")
    return sheet


def _in_columns(rows: list[list[Any]]) -> str:
    cells = [["-" if cell in (None, "") else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


@app.command("to-hit")
@json_or_text
def to_hit(name: Class = None, level: Level = None, hd: Hd = None) -> tuple[dict[str, Any], str]:
    """Show the roll that hits each armour class."""
    base = _somebody(name, level, hd).attack_base
    assert base is not None
    needs = {ac: needed(base, ac) for ac in range(10, -11, -1)}
    return {"base": base, "needs": needs}, _in_columns([["AC", *needs], ["d20", *needs.values()]])


@app.command()
@json_or_text
def saves(name: Class = None, level: Level = None, hd: Hd = None) -> tuple[dict[str, Any], str]:
    """Show the five saving throws."""
    numbers = _somebody(name, level, hd).saving_throws
    assert numbers is not None
    return numbers._asdict(), _in_columns([[*pair] for pair in numbers._asdict().items()])


@app.command()
@json_or_text
def weapons() -> tuple[dict[str, Any], str]:
    """List the weapons that a sheet can name."""
    keys = ("name", "damage", "large", "speed", "length", "hands", "shots", "ranges")
    listed = [{key: getattr(weapon, key) for key in keys} for weapon in WEAPONS.values()]
    rows = [[*(each | {"ranges": "/".join(map(str, each["ranges"]))}).values()] for each in listed]
    return {"weapons": listed}, _in_columns([[*keys], *([cell or None for cell in row] for row in rows)])


@app.command()
@json_or_text
def spells() -> tuple[dict[str, Any], str]:
    """List the spells that a sheet can name."""
    keys = ("name", "caster", "level", "segments", "range", "targets", "save", "rounds")
    rows = [
        [*(getattr(each, key) for key in keys), ", ".join(effect.describe() for effect in each.all_effects)]
        for each in standard_spells()
    ]
    return (
        {"spells": [each.model_dump(mode="json") for each in standard_spells()]},
        _in_columns([[*keys, "does"], *rows]),
    )


@app.command()
@json_or_text
def read(block: Annotated[str, typer.Argument(help="An inline stat block.")]) -> tuple[dict[str, Any], str]:
    """Show how a stat block is read."""
    sheet = _sheet({"stats": block}, block.partition(":")[0] if re.match(r"[^\d;]+:", block) else "")
    conditions = frozenset(fold(track.name) for track in plugin.tracks.values() if track.condition)
    document = {
        "ac": sheet.ac,
        "hd": sheet.hd and str(sheet.hd),
        "hp": list(sheet.hp or ()),
        "thac0": sheet.attack_base,
        "attacks": [attack.damage for attack in sheet.routine if attack.damage],
        "move": sheet.move,
        "size": sheet.size,
        "abilities": list(sheet.reading),
        "spells": [spell.name for spell in sheet.spells],
        "not_played": sheet.not_played(Setting(frozenset(), (), conditions=conditions)),
        "notes": sheet.notes,
    }
    rows = [
        [
            key.replace("_", " "),
            ("; " if key in ("abilities", "not_played") else ", ").join(map(str, value))
            if isinstance(value, list)
            else value,
        ]
        for key, value in document.items()
    ]
    return document, _in_columns(rows)
