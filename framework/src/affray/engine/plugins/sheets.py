"""Sheets: what no rule changes."""

import sys
from collections.abc import Callable, Mapping, Sequence, Sized
from enum import Enum
from functools import cache
from inspect import get_annotations
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationInfo,
    model_validator,
)

from affray.dice.notation import parse
from affray.languages import other_languages
from affray.messages import domain_of, message
from affray.spelling import fold, suggest
from affray.vocabulary import by_spelling, typed_word

if TYPE_CHECKING:
    from affray.engine.model.supplies import Supply

M = TypeVar("M", bound="Model")

Table: TypeAlias = dict[str, Any]
"""Keys and values as a user wrote them, such as one `[[combatant]]`, before a model has checked them."""


class Hint(NamedTuple):
    """How a form asks for one key of a `Model`."""

    label: str
    example: str = ""
    words: Sequence[str] = ()
    """What to suggest: its values, the items of its list, or the keys of its table."""
    section: str = ""
    """The heading that it goes under."""
    one_field: bool = False
    """It is typed in one field, although it holds a list."""


class Model(BaseModel):
    """Checked, frozen data from an encounter file: a plugin's options, or a part of a sheet.

    Keys, and the words of a `Literal`, match in any case, with or without accents, and in any language that the
    package has a catalogue for. An unknown key is an error with a suggestion.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    other_names: ClassVar[dict[str, str]] = {}
    """Further spellings of keys: `{"armor": "armour"}`."""

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        spelt = cls.spelt(data)
        for key, words in literal_words(cls).items():
            if isinstance(given := spelt.get(key), str) and given not in words:
                spelt[key] = (by_spelling(words).get(fold(given)) or given)[:]
        return spelt

    @classmethod
    def key_called(cls, written: str) -> str | None:
        """Return the key that a word names, in any case and any language."""
        return _english_keys(cls).get(fold(written)) or _translated_keys(cls, other_languages()).get(
            fold(written)
        )

    @classmethod
    def hints(cls) -> Mapping[str, Hint]:
        """Return the keys that a form shows first, in order. It folds the others away, under their own names."""
        return {}

    @classmethod
    def typed_words(cls) -> list[str]:
        """Return its keys, and the words that some of them must choose from, as messages."""
        return [*keys_of(cls), *(word for words in literal_words(cls).values() for word in words)]

    @classmethod
    def spelt(cls, data: Table) -> Table:
        """Return the data under the model's own spelling of each key."""
        spelt: Table = {}
        for written, value in data.items():
            key = cls.key_called(str(written))
            if key is None and cls.model_config["extra"] == "forbid":
                raise ValueError(
                    message('unknown key "{written}".', written=written)
                    + suggest(str(written), [*keys_of(cls), *cls.other_names])
                )
            key = key or written
            if key in spelt:
                raise ValueError(
                    message(
                        '"{key}" is given twice, the second time as "{written}"', key=key, written=written
                    )
                )
            spelt[key] = value
        return spelt


def _domain(model: type[Model], field: str) -> str:
    """Return the catalogue of the class that declares a field."""
    owner = next((each for each in model.__mro__ if field in get_annotations(each)), model)
    module = sys.modules.get(owner.__module__)
    return domain_of(vars(module)) if module else ""


@cache
def keys_of(model: type[Model]) -> list[str]:
    """Return a model's keys, as messages."""
    return [
        typed_word(field.alias or name, _domain(model, name)) for name, field in model.model_fields.items()
    ]


@cache
def _english_keys(model: type[Model]) -> dict[str, str]:
    keys = {fold(field.alias or name): field.alias or name for name, field in model.model_fields.items()}
    return keys | {fold(name): key for name, key in model.other_names.items()}


@cache
def _translated_keys(model: type[Model], languages: object) -> dict[str, str]:
    return {spelling: key[:] for spelling, key in by_spelling(keys_of(model)).items()}


@cache
def literal_words(model: type[Model]) -> dict[str, list[str]]:
    """Return the words of each key whose type is a `Literal` or an `Enum`, alone or in a union."""

    def words(kind: Any) -> list[str]:
        if isinstance(kind, type) and issubclass(kind, Enum):
            return [each.value for each in kind if isinstance(each.value, str)]
        if get_origin(kind) is Literal:
            return [each for each in get_args(kind) if type(each) is str]
        inner = get_args(kind) if get_origin(kind) in (Union, UnionType, Annotated) else ()
        return [word for each in inner for word in words(each)]

    return {
        field.alias or name: [typed_word(word, _domain(model, name)) for word in found]
        for name, field in model.model_fields.items()
        if (found := words(field.annotation))
    }


class Sheet(Model):
    """A system's character sheet, or the part of one that a module adds."""

    one_line_key: ClassVar[str] = ""
    """The key that takes a whole creature as the game writes it on one line, for the table line `add`."""
    source_key: ClassVar[str] = ""
    """The key that takes the name of the monster that a sheet is `from`, so that Old Meg is known for a ghoul."""

    @classmethod
    def stands_alone(cls, keys: Table, base: Sized = ()) -> bool:
        """Tell whether some keys are a sheet of their own, and not changes to the `base` sheet of that name.

        Changes have fewer than half as many keys as the base.
        """
        return bool(keys) and 2 * len(keys) >= len(base)

    @classmethod
    def overridden(cls, base: Table, keys: Table) -> Table:
        """Return a bestiary's sheet with some keys in place of its own. A table, such as its skills, is added to."""
        base, keys = cls.spelt(base), cls.spelt(keys)
        tables = [key for key in keys if isinstance(keys[key], dict) and isinstance(base.get(key), dict)]
        for key in tables:
            given = {cls.inner_key(key, name) for name in keys[key]}
            kept = {name: each for name, each in base[key].items() if cls.inner_key(key, name) not in given}
            keys[key] = kept | keys[key]
        return base | keys

    @classmethod
    def inner_key(cls, key: str, written: str) -> str:
        """Return what all the spellings share of a key within one of its tables, such as a skill in any language."""
        kinds = [field.annotation for name, field in cls.model_fields.items() if key in (name, field.alias)]
        for kind in (each for outer in kinds for each in (outer, *get_args(outer))):
            if isinstance(kind, type) and issubclass(kind, Model) and (found := kind.key_called(written)):
                return fold(found)
        return fold(written)

    @property
    def rating(self) -> float | None:
        """The level, or whatever number the game ranks creatures by, for a search of the bestiary."""
        return None

    def stat_block(self) -> Sequence[str]:
        """Return the lines that `affray bestiary` shows, and searches."""
        return [self.summary()]

    def copies(self, count: int) -> Sequence[Self]:
        """Return the sheets of `count` numbered copies. Override it where they may differ."""
        return [self] * count

    def summary(self) -> str:
        """Return the few figures that a game master wants beside the name."""
        return ""

    def not_played(self, setting: "Setting") -> Sequence[str]:
        """Return, each in a few words, whatever it holds that bears on a fight and that no rule plays."""
        return ()

    def supplies(self) -> Sequence["Supply"]:
        """Return what it carries. The host shows what is left, and keeps the counts through a campaign."""
        return ()

    def supplies_in(self, text: str) -> Sequence["Supply"]:
        """Read what follows the name in the lines `give` and `take`, or raise `ValueError`."""
        raise ValueError(message("this game's sheets carry no items"))

    def with_supplies(self, keys: Table, changes: Sequence["Supply"]) -> Table:
        """Return its own keys with some supplies added, and those whose count is 0 struck off."""
        return keys

    def reserves(self) -> Sequence[Table]:
        """Return those whom it can call in, each as a `[[combatant]]` table with a `name` and a `count`.

        With `kin = True`, a table's keys go over this sheet's own. One `from` a creature of no bestiary is passed over.
        """
        return ()


class Setting(NamedTuple):
    """What a sheet's validators may know of the fight around it. Get it with `Setting.of(info)`."""

    rules: frozenset[str]
    """The names of the active rules."""
    models: tuple[Model, ...]
    name: str = ""
    """The name of the combatant whose sheet it is."""
    conditions: frozenset[str] = frozenset()
    """The names, folded, of the conditions that some rule reads on that combatant's system."""
    foes: frozenset[str] = frozenset()
    """For `Sheet.not_played`: the systems of that combatant's foes."""
    foe_conditions: tuple[frozenset[str], ...] = ()
    """For `Sheet.not_played`: for each of those systems, the folded names of the conditions that it declares."""
    in_bestiary: Callable[[str], bool] = lambda name: False
    """Tells whether a bestiary of that combatant's system has a creature."""

    @staticmethod
    def of(info: ValidationInfo) -> "Setting":
        """Return the setting in which a validator runs."""
        return info.context if isinstance(info.context, Setting) else Setting(frozenset(), ())

    def get(self, model: type[M]) -> M:
        """Return a plugin's options or, to a module's part, the system's sheet."""
        return next((known for known in self.models if isinstance(known, model)), None) or model()


def _rollable(text: str) -> str:
    parse(text)
    return text.strip()


Dice = Annotated[
    str, BeforeValidator(lambda value: str(value) if type(value) is int else value), AfterValidator(_rollable)
]
"""The type of a field that holds dice notation."""
