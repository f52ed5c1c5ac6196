"""The fields of a form, worked out from any `Model` and the values that a user has given it so far.

A value of a shape that the model does not lead one to expect is shown as text, so that none is lost.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from urllib.parse import quote

from affray.engine.plugins.sheets import Hint, Model, Table, keys_of, literal_words
from affray.messages import constant, message, translated
from affray.table.files.writing import as_value
from affray.vocabulary import by_spelling, fold

Path = tuple[str | int, ...]
MAX_DEPTH = 3
"""Deeper models are typed as an encounter file gives them."""
SHOWN_WITHOUT_HINTS = 8


@dataclass
class FormField:
    """One field, or one group of them."""

    path: Path
    label: str
    kind: Literal["text", "value", "numbers", "choice", "set", "list", "table", "group"]
    """A `value` is read as a number or a list if it looks like one, and `text` never is."""
    value: Any = ""
    example: str = ""
    words: Sequence[str] = ()
    choices: list[tuple[Any, str]] = field(default_factory=list)
    children: list["FormField"] = field(default_factory=list)
    section: str | None = ""
    """None if it is folded away."""
    detailed: bool = False
    """It, or an item of it, may be a group of fields."""

    @property
    def id(self) -> str:
        """Its element's."""
        return "f/" + "/".join(quote(str(part), safe="") for part in self.path)

    @property
    def filled(self) -> bool:
        """Whether anything is given in it."""
        return self.value not in ("", None, []) or any(child.filled for child in self.children)


def fields_of(
    model: type[Model], given: Table, path: Path, *, only: Collection[str] = (), depth: int = 0
) -> list[FormField]:
    """Return a field for each of a model's keys, or `only` for some. Those with a hint come first."""
    hints, written = model.hints(), {model.key_called(str(key)): key for key in given}
    fields = {}
    for place, (key, info) in enumerate(zip(keys_of(model), model.model_fields.values(), strict=True)):
        if info.exclude or (only and key not in only):
            continue
        own = written.get(key, key[:])
        hint = hints.get(key, Hint(key))
        if hint.example:
            hint = hint._replace(example=message("e.g. {example}", example=hint.example))
        elif type(info.default) in (int, float) and info.default:
            hint = hint._replace(example=str(info.default))
        domain = getattr(key, "domain", "")
        words = literal_words(model).get(key) or [constant(domain, each) for each in _words(info.annotation)]
        fields[key] = made = _field(info.annotation, given.get(own), (*path, own), hint, words, depth)
        shown = key in hints if hints else bool(only) or info.is_required() or place < SHOWN_WITHOUT_HINTS
        made.section = hint.section if shown else None
    return [fields.pop(key) for key in (*only, *hints) if key in fields] + list(fields.values())


def stray_fields(
    given: Table, path: Path, known: Sequence[FormField], others: Collection[str]
) -> list[FormField]:
    """Return a field for each key that is given and that no model declares, so that it can be seen and cleared."""
    taken = {each.path[-1] for each in known} | set(others)
    return [_text(given[key], (*path, key), Hint(key), "text") for key in given if key not in taken]


def _bare(kind: Any) -> Any:
    """Return a type without its annotations and its None."""
    if get_origin(kind) is Annotated:
        return _bare(get_args(kind)[0])
    kinds = [each for each in get_args(kind) if each is not NoneType]
    return _bare(kinds[0]) if get_origin(kind) in (Union, UnionType) and len(kinds) == 1 else kind


def _item(kind: Any) -> Any:
    """Return the type of the items of a list, or None for any other type."""
    listed = get_origin(kind := _bare(kind)) in (tuple, list, set, frozenset)
    return _bare(get_args(kind)[0]) if listed else None


def _words(kind: Any) -> list[str]:
    return (
        [each for each in get_args(item) if isinstance(each, str)]
        if get_origin(item := _item(kind)) is Literal
        else []
    )


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Model)


def _field(kind: Any, value: Any, path: Path, hint: Hint, words: Sequence[str], depth: int) -> FormField:
    kind, item, label = _bare(kind), _item(kind), hint.label
    if hint.one_field:
        return _text(value, path, hint, "numbers" if item in (int, float) else "value")
    if item in (int, float):
        return _text(value, path, hint, "numbers")
    if item is not None and isinstance(value, list | None):
        return _list(item, value or [], path, hint, words, depth)
    if kind is bool or words or get_origin(kind) is Literal:
        return _choice(kind, value, path, hint, words)
    if (
        _is_model(kind)
        and depth < MAX_DEPTH
        and (isinstance(value, dict) or (value is None and not hint.words))
    ):
        children = fields_of(kind, value or {}, path, depth=depth + 1)
        children += stray_fields(value or {}, path, children, ())
        return FormField(path, label, "group", children=children)
    if get_origin(kind) in (dict, Mapping) and isinstance(value, dict | None):
        rows = [
            _text(each, (*path, key), Hint(key, hint.example), "value") for key, each in (value or {}).items()
        ]
        return FormField(path, label, "table", example=hint.example, words=hint.words, children=rows)
    made = _text(value, path, hint, "text" if kind is str else "value")
    made.detailed = _is_model(kind) and value is None and depth < MAX_DEPTH
    return made


def _list(
    item: Any, values: list[Any], path: Path, hint: Hint, words: Sequence[str], depth: int
) -> FormField:
    if words and all(each in words for each in values):
        return FormField(path, hint.label, "set", values, choices=[(word[:], word) for word in words])
    rows = [
        _field(item, each, (*path, place), hint._replace(example=""), (), depth)
        for place, each in enumerate(values)
    ]
    detailed = _is_model(item) and depth < MAX_DEPTH
    return FormField(path, hint.label, "list", words=hint.words or words, children=rows, detailed=detailed)


def _choice(kind: Any, value: Any, path: Path, hint: Hint, words: Sequence[str]) -> FormField:
    if kind is bool:
        choices: list[tuple[Any, str]] = [(True, message("yes")), (False, message("no"))]
    else:
        choices = [(word[:], word) for word in words] or [(each, str(each)) for each in get_args(kind)]
    if isinstance(value, str):
        value = by_spelling(words).get(fold(value), value)[:]
    if value is not None and value not in (each for each, _ in choices):
        choices.append((value, str(value)))
    return FormField(path, hint.label, "choice", value, choices=choices)


def _text(value: Any, path: Path, hint: Hint, kind: Literal["text", "value", "numbers"]) -> FormField:
    if kind == "numbers" and isinstance(value, list) and all(type(each) in (int, float) for each in value):
        value = ", ".join(map(str, value))
    elif not isinstance(value, str | None):
        value, kind = as_value(value), "value" if kind == "text" else kind
    elif value and hint.words:
        value = translated(next((word for word in hint.words if word == value), value))
    return FormField(path, hint.label, kind, value or "", hint.example, hint.words)
