"""A plugin's ready-made combatants, read from its files only as far as a name needs."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from affray.engine.plugins.creature_sources import Listing
from affray.engine.plugins.sheets import Table
from affray.errors import PluginError
from affray.messages import message, placed
from affray.spelling import name_key
from affray.table.files.text import read_tables, read_text

_NAMES = re.compile(
    r"""\b(?:name\s*=\s*("[^"\n]*"|'[^'\n]*')|other_names\s*=\s*(\[[^]]*\]|\S.*))""", re.IGNORECASE
)
_QUOTED = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")


class Bestiary:
    """Sheets that an encounter can take by name. Give it to a `Plugin`.

    Each of the `places` is a TOML file of `[[combatant]]` tables with no side, a folder of such files, or a function
    that returns tables. Besides its sheet, a table may have these keys:

    | Key | Meaning |
    |---|---|
    | `other_names` | Further names to find it by. Plurals and the order of words need none. |
    | `from` | Another of this bestiary, whose keys it changes. |
    | `listed` | False for one of many variants, which is found by its name but left out of lists. |

    `credit` says whose the figures are.
    """

    def __init__(
        self, *places: str | os.PathLike[str] | Callable[[], Iterable[Table]], credit: str = ""
    ) -> None:
        self.credit = credit
        self._places = places
        self._read: dict[Path, list[Listing]] = {}

    def find(self, name: str) -> Listing | None:
        """Return the one of that name or, failing that, the first with that among its other names."""
        key = name_key(name)
        # Parsing every file would take ten times as long as looking through their text for names.
        found = [each for file, keys in self._keys.items() if key in keys for each in self._listings(file)]
        found = [
            each for each in (*found, *self._made) if key in map(name_key, (each.name, *each.other_names))
        ]
        return min(found, key=lambda each: name_key(each.name) != key, default=None)

    def __iter__(self) -> Iterator[Listing]:
        yield from (each for file in self._files for each in self._listings(file))
        yield from self._made

    @cached_property
    def _files(self) -> list[Path]:
        paths = [Path(place) for place in self._places if not callable(place)]
        return [file for path in paths for file in (sorted(path.glob("*.toml")) if path.is_dir() else [path])]

    @cached_property
    def _keys(self) -> dict[Path, set[str]]:
        def names(text: str) -> Iterator[str]:
            for found in _NAMES.finditer(text):
                yield from map("".join, _QUOTED.findall(found[1] or found[2]))

        return {file: set(map(name_key, names(read_text(file)))) for file in self._files}

    @cached_property
    def _made(self) -> list[Listing]:
        return [self._listing(table, "") for place in self._places if callable(place) for table in place()]

    def _listings(self, file: Path) -> list[Listing]:
        if file not in self._read:
            tables = read_tables(read_text(file), str(file))
            if tables.keys() - {"combatant", "rules"} or not isinstance(tables.get("combatant"), list):
                raise PluginError(
                    placed(str(file), message("a bestiary holds [[combatant]] tables, and nothing else."))
                )
            self._read[file] = [self._listing(table, str(file)) for table in tables["combatant"]]
        return self._read[file]

    def _listing(self, table: Table, place: str) -> Listing:
        keys = dict(table) if isinstance(table, dict) else {}
        name, others = keys.pop("name", None), keys.pop("other_names", ())
        if not isinstance(name, str):
            raise PluginError(placed(place, message("each [[combatant]] of a bestiary needs a name.")))
        others = (others,) if isinstance(others, str) else tuple(map(str, others))
        return Listing(name, others, bool(keys.pop("listed", True)), keys)
