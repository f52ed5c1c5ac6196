"""Writing `[[combatant]]` tables, alone or into an encounter file whose comments and layout are kept."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array

from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold
from affray.table.files.text import with_keys_quoted


def as_toml(tables: Sequence[Table]) -> str:
    """Write tables that can follow anything, even a line with no end."""
    return "".join("\n[[combatant]]\n" + _lines(table) for table in tables)


def _lines(table: Table) -> str:
    return "".join(
        (_plain_line if type(value) in (str, int) else _line)(key, value) for key, value in table.items()
    )


def _line(key: str, value: Any) -> str:
    return f"{tomlkit.key(key).as_string()} = {as_value(value)}\n"


# A bestiary says `side = "monsters"` thousands of times.
_plain_line = lru_cache(maxsize=4096)(_line)


def as_value(value: Any) -> str:
    """Write one value, on one line."""
    return str(_inline(value).as_string())


def _inline(value: Any) -> Any:
    """Keep a value on one line, since a sub-table's heading would not be the combatant's."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items
    return tomlkit.item(value)


def with_tables(text: str, tables: Sequence[Table], system: str) -> str:
    """Return an encounter file's text with more combatants, and with their system among its rules."""
    document = tomlkit.parse(with_keys_quoted(text))
    spelt = {fold(key).removesuffix("s"): key for key in document}
    key = spelt.get("rule", "rules")
    rules = document.get(key, [])
    listed = [rules] if isinstance(rules, str) else rules
    if not isinstance(listed, list):
        raise AffrayError(message("rules: should be a list."))
    if fold(system) not in (fold(str(name)) for name in listed):
        # First, so that the game which orders the round still does.
        document[key] = [system, *listed]
    combatants = document.get(key := spelt.get("combatant", "combatant"))
    if isinstance(combatants, Array):
        combatants.extend(map(_inline, tables))
        combatants.multiline(True)
        return document.as_string()
    if not isinstance(combatants, AoT | None):
        raise AffrayError(message("{key}: should be a list of tables, each under [[{key}]].", key=key))
    return (
        document.as_string().rstrip("\n") + "\n" + as_toml(tables).replace("\n[[combatant]]", f"\n[[{key}]]")
    )


def encounter_as_toml(encounter: Table) -> str:
    """Write a whole encounter file."""
    keys = {key: value for key, value in encounter.items() if key != "combatant"}
    return _lines(keys) + as_toml(encounter.get("combatant", ()))
