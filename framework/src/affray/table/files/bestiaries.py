"""A plugin's ready-made combatants, read from its files only as far as a name needs."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path

from affray.engine.plugins.creature_sources import Listing
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError, PluginError, described
from affray.grammar import Noun
from affray.languages import Language, current_language, other_languages
from affray.messages import constant, domain_of, message, placed
from affray.spelling import fold, may_hold, name_key
from affray.table.files.text import read_tables, read_text

CREATURE = "creature"
"""The context, in a catalogue, of a creature's name. A translation may end with its gender: "Goule|Lacédon|f."."""
_GENDERS = ("m.", "f.")

_NAMES = re.compile(
    r"""\b(?:name\s*=\s*("[^"\n]*"|'[^'\n]*')|other_names\s*=\s*(\[[^]]*\]|\S.*))""", re.IGNORECASE
)
_QUOTED = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")


@lru_cache(maxsize=256)
def _keys_in(text: str) -> frozenset[str]:
    """Return the keys of all the names in a file's text."""
    quoted = (each for found in _NAMES.finditer(text) for each in _QUOTED.findall(found[1] or found[2]))
    return frozenset(name_key("".join(each)) for each in quoted)


def _existing(place: object, folder: Path) -> Path:
    if not isinstance(place, str | os.PathLike):
        fault = message(
            "A Bestiary takes files, folders, or functions that return a list of tables, and not {given}.",
            given=repr(place)[:40],
        )
        raise PluginError(fault)
    if not (path := folder / place).exists():
        raise PluginError(message("The bestiary {path} does not exist.", path=path))
    return path


@contextmanager
def _as_the_plugins_fault(place: str) -> Iterator[None]:
    """Keep an error in a bestiary from being blamed on whichever combatant was being looked up."""
    try:
        yield
    except AffrayError as error:
        raise PluginError(str(error)) from error
    except Exception as error:
        raise PluginError(placed(place, described(error))) from error


class Bestiary:
    """Sheets that an encounter can take by name. Give it to a `Plugin`.

    Each of the `places` is a TOML file of `[[combatant]]` tables with no side, a folder of such files, or a function
    that returns tables. A relative path starts from the folder of the file that declares it. Besides its sheet, a
    table may have these keys:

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
        declared_in = sys._getframe(1).f_globals
        folder = Path(declared_in.get("__file__") or "").parent
        self._places = [place if callable(place) else _existing(place, folder) for place in places]
        self._read: dict[Path, list[Listing]] = {}
        self._domain = domain_of(declared_in)
        self._translated: dict[Language, dict[str, tuple[str, str, str]]] = {}

    def find(self, name: str) -> Listing | None:
        """Return the one of that name or, failing that, the first with that among its other names.

        Two names of one creature may be given together, as in "Horned devil (malebranche)".
        """
        if (found := self._called(name)) or "(" not in name:
            return found
        first, second = map(self._called, name.split("(", 1))
        return first if first is second else None

    def _called(self, name: str) -> Listing | None:
        if found := self._in_english(name):
            return found
        for language in other_languages():
            english, spelling, _ = self._names_in(language).get(name_key(name), ("", "", ""))
            if english and (found := self._in_english(english)):
                return found._replace(other_names=(spelling, *found.other_names))
        return None

    def noun(self, name: str) -> Noun | None:
        """Return how a creature's name agrees in the reader's language, if it is a common noun there."""
        language = current_language()
        _, spelling, gender = self._names_in(language).get(name_key(name), ("", "", ""))
        plural = fold(name) != fold(spelling) and name.partition(" ")[0].lower().endswith(("s", "x"))
        noun = Noun(gender == "f.", 2 if plural else 1)
        return noun._replace(article=language.grammar.article(noun)) if gender else None

    def label(self, name: str) -> str:
        """Return an entry's name as a message."""
        return constant(self._domain, name, CREATURE)

    def _names_in(self, language: Language) -> dict[str, tuple[str, str, str]]:
        """Return the English name, the spelling and the gender for the key of each translated name."""
        if language not in self._translated:
            found = []
            for english, text in language.entries(self._domain, CREATURE).items():
                gender = ""
                # A gender holds for the names before it, back to the last gender.
                for rank, each in list(enumerate(text.split("|")))[::-1]:
                    gender = each if each in _GENDERS else gender
                    found += [] if each in _GENDERS else [(rank, english, each, gender)]
            self._translated[language] = {name_key(each[2]): each[1:] for each in sorted(found, reverse=True)}
        return self._translated[language]

    def _in_english(self, name: str) -> Listing | None:
        key = name_key(name)
        # Parsing every file would take far longer than looking through their text.
        files = [file for file, text in self._texts.items() if may_hold(text, name) and key in _keys_in(text)]
        found = [each for file in files for each in self._listings(file)]
        found += self._made if may_hold(self._made_names, name) else []
        found = [each for each in found if key in map(name_key, (each.name, *each.other_names))]
        return min(found, key=lambda each: name_key(each.name) != key, default=None)

    def __iter__(self) -> Iterator[Listing]:
        yield from (each for file in self._files for each in self._listings(file))
        yield from self._made

    @cached_property
    def _files(self) -> list[Path]:
        paths = [place for place in self._places if isinstance(place, Path)]
        return [file for path in paths for file in (sorted(path.glob("*.toml")) if path.is_dir() else [path])]

    @cached_property
    def _texts(self) -> dict[Path, str]:
        with _as_the_plugins_fault(""):
            return {file: read_text(file) for file in self._files}

    @cached_property
    def _made_names(self) -> str:
        return "\n".join(name for each in self._made for name in (each.name, *each.other_names))

    @cached_property
    def _made(self) -> list[Listing]:
        made = []
        for function in (place for place in self._places if not isinstance(place, Path)):
            place = message("the bestiary from {function}()", function=getattr(function, "__name__", ""))
            with _as_the_plugins_fault(place):
                made += [self._listing(table, place) for table in function()]
        return made

    def _listings(self, file: Path) -> list[Listing]:
        if file not in self._read:
            with _as_the_plugins_fault(str(file)):
                tables = read_tables(self._texts[file], str(file))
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
