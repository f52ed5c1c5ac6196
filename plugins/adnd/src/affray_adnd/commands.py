"""Look-ups: `affray adnd to-hit`, `saves`, `weapons`, `spells` and `read`."""

import re
from typing import Annotated, Any, get_args

import typer

from affray import AffrayError, Setting, checked, fold, joined, json_or_text, message, suggest, translated
from affray_adnd.bestiary import BESTIARY
from affray_adnd.descriptions import describe_power
from affray_adnd.game import plugin
from affray_adnd.gear import WEAPONS
from affray_adnd.items.table import entries
from affray_adnd.labels import declare_labels, label, labels
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_data import name_of, versions
from affray_adnd.spell_list import Spell, spell_called, standard_spells
from affray_adnd.tables import needed

app = typer.Typer(help=message("Look up first-edition AD&D's tables."), no_args_is_help=True)

Class = Annotated[str | None, typer.Option("--class", help=message('A class, or several: "fighter/thief".'))]
Level = Annotated[str | None, typer.Option(help=message('A level, or one for each class: "4/5".'))]
Hd = Annotated[str | None, typer.Option(help=message('A monster\'s hit dice: "4+1".'))]

HEADINGS = {
    "name": message("name"),
    "damage": message("damage"),
    "large": message("large"),
    "speed": message("speed"),
    "length": message("length"),
    "hands": message("hands"),
    "shots": message("shots"),
    "ranges": message("ranges"),
    "caster": message("caster"),
    "level": message("level"),
    "segments": message("segments"),
    "range": message("range"),
    "targets": message("targets"),
    "save": message("save"),
    "rounds": message("rounds"),
    "ac": message("ac"),
    "hd": message("hd"),
    "hp": message("hp"),
    "thac0": message("thac0"),
    "attacks": message("attacks"),
    "move": message("move"),
    "size": message("size"),
    "abilities": message("abilities"),
    "spells": message("spells"),
    "not_played": message("not played"),
    "notes": message("notes"),
}
"""What the text calls each key of the JSON."""
declare_labels(*(get_args(Spell.model_fields[key].annotation) for key in ("caster", "targets", "save")))


def _sheet(keys: dict[str, Any], name: str = "") -> AdndSheet:
    given = {key: value for key, value in keys.items() if value is not None}
    return checked(AdndSheet, given, "", Setting(frozenset(), (), name))


def _somebody(name: str | None, level: str | None, hd: str | None) -> AdndSheet:
    sheet = _sheet({"class": name, "level": level, "hd": hd})
    if not sheet.hit_dice or (name and hd):
        raise AffrayError(message("Give either --class and --level, or --hd."))
    return sheet


def _in_columns(rows: list[list[Any]]) -> str:
    cells = [["-" if cell in (None, "") else translated(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


@app.command("to-hit")
@json_or_text
def to_hit(name: Class = None, level: Level = None, hd: Hd = None) -> tuple[dict[str, Any], str]:
    """Show the roll that hits each armour class."""
    base = _somebody(name, level, hd).attack_base
    assert base is not None
    needs = {ac: needed(base, ac) for ac in range(10, -11, -1)}
    return {"base": base, "needs": needs}, _in_columns([[message("AC"), *needs], ["d20", *needs.values()]])


@app.command()
@json_or_text
def saves(name: Class = None, level: Level = None, hd: Hd = None) -> tuple[dict[str, Any], str]:
    """Show the five saving throws."""
    numbers = _somebody(name, level, hd).saving_throws
    assert numbers is not None
    return numbers._asdict(), _in_columns(
        [[label(name), number] for name, number in numbers._asdict().items()]
    )


@app.command()
@json_or_text
def weapons() -> tuple[dict[str, Any], str]:
    """List the weapons that a sheet can name."""
    keys = ("name", "damage", "large", "speed", "length", "hands", "shots", "ranges")
    listed = [{key: getattr(weapon, key) for key in keys} for weapon in WEAPONS.values()]
    shown = [
        each | {"name": label(each["name"]), "ranges": "/".join(map(str, each["ranges"]))} for each in listed
    ]
    rows = [[cell or None for cell in each.values()] for each in shown]
    return {"weapons": listed}, _in_columns([[HEADINGS[key] for key in keys], *rows])


@app.command()
@json_or_text
def spells(
    name: Annotated[list[str] | None, typer.Argument(help=message("A spell to show in full."))] = None,
) -> tuple[dict[str, Any], str]:
    """List the spells that a sheet can name, or show one."""
    if name:
        return _one_spell(" ".join(name))
    keys = ("name", "caster", "level", "segments", "range", "targets", "save", "rounds")
    rows = [
        [
            *(label(cell) if isinstance(cell := getattr(each, key), str) else cell for key in keys),
            joined(effect.describe() for effect in each.all_effects),
        ]
        for each in standard_spells()
    ]
    return (
        {"spells": [each.model_dump() for each in standard_spells()]},
        _in_columns([[*(HEADINGS[key] for key in keys), message("does")], *rows]),
    )


def _as_played(spell: Spell) -> str:
    acts = any(each.effect != "announce" for each in spell.all_effects)
    return (
        describe_power(spell)
        if acts
        else message("{name}: {what}", name=label(spell.name), what=HEADINGS["not_played"])
    )


def _one_spell(written: str) -> tuple[dict[str, Any], str]:
    if not (name := name_of(written)):
        raise AffrayError(message('There is no spell "{name}".', name=written) + suggest(written, versions()))
    rows = versions()[name]
    played = [spell_called(name, (each.caster,)) for each in rows]
    lines = [
        message(
            "{name}, {caster} {level}: casting time {segments}; range {range}; duration {rounds}; "
            "area {area}; save {save}",
            name=label(name),
            caster=label(row.caster),
            level=row.level,
            segments=label(row.casting_time),
            range=label(row.range),
            rounds=label(row.duration),
            area=label(row.area),
            save=label(row.save),
        )
        for row in rows
    ]
    told = [each for line, spell in zip(lines, played, strict=True) for each in (line, _as_played(spell))]
    return {"spells": [each.model_dump() for each in played]}, joined(told, "\n")


@app.command()
@json_or_text
def items() -> tuple[dict[str, Any], str]:
    """List the items that are played, with their functions and what is left to the game master."""
    played = (name for name, keys in entries().items() if keys.get("sort") != "gear")
    headings = {
        "users": message("users"),
        "functions": message("functions"),
        "not_played": HEADINGS["not_played"],
    }
    found, lines = [], []
    for item in (item for name in played for item in _sheet({"items": [{"name": name, "count": 1}]}).items):
        parts = (each.name.partition(": ")[2] for each in item.functions)
        row = {
            "users": labels(item.users),
            "functions": labels(filter(None, parts)),
            "not_played": [*item.remarks],
        }
        found.append({"name": item.name, **row})
        said = (message("{name}: {what:, }", name=headings[key], what=row[key]) for key in row if row[key])
        lines.append(joined([item.name, *said], "; "))
    return {"items": found}, joined(lines, "\n")


@app.command()
@json_or_text
def read(
    block: Annotated[str, typer.Argument(help=message("An inline stat block."))],
) -> tuple[dict[str, Any], str]:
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
        "spells": labels(spell.name for spell in sheet.spells),
        "not_played": sheet.not_played(
            Setting(
                frozenset(), (), conditions=conditions, in_bestiary=lambda name: bool(BESTIARY.find(name))
            )
        ),
        "notes": sheet.notes,
    }
    rows = [
        [
            HEADINGS[key],
            joined(value, "; " if key in ("abilities", "not_played") else ", ")
            if isinstance(value, list)
            else value,
        ]
        for key, value in document.items()
    ]
    return document, _in_columns(rows)
