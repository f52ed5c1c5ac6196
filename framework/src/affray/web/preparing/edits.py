"""Changes to a draft, which is a sheet or an encounter as a file would give it. Each touches only its own key."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import message
from affray.table.commands.set_values import read_value
from affray.table.files.text import MAX_NESTING


class Edit(BaseModel):
    """One change."""

    path: Annotated[list[str | int], Field(min_length=1, max_length=MAX_NESTING)]
    how: Literal["text", "value", "numbers", "put", "remove", "append", "key", "tick", "untick"]
    """The first three are kinds of field, and read the text that was typed. `key` adds a row to a table."""
    value: Any = None
    keep: bool = False
    """A blank leaves the row in its place."""


def apply(draft: Table, edit: Edit) -> None:
    """Make a change."""
    try:
        _apply(draft, edit.path, edit)
    except (LookupError, TypeError, AttributeError):
        raise AffrayError(message("That field is no longer in the form.")) from None


def _apply(holder: Any, path: list[Any], edit: Edit) -> None:
    key, *rest = path
    if rest:
        inner = holder[key] if isinstance(holder, list) else holder.setdefault(key, {})
        _apply(inner, rest, edit)
        if not inner and isinstance(holder, dict):
            del holder[key]
        return
    value = _changed(holder[key] if isinstance(holder, list) else holder.get(key), edit)
    if edit.how != "remove" and (edit.keep or value not in (None, "", [])):
        holder[key] = value
    elif isinstance(holder, list) or key in holder:
        del holder[key]


def _changed(old: Any, edit: Edit) -> Any:
    new = edit.value
    match edit.how:
        case "value" | "numbers":
            return _read(new, as_numbers=edit.how == "numbers")
        case "append":
            return [*(old or ()), _read(new) if isinstance(new, str) else new]
        case "key":
            return (old or {}) | {new.strip(): (old or {}).get(new.strip(), "")}
        case "tick" | "untick":
            return [each for each in old or () if each != new] + [new] * (edit.how == "tick")
    return new


def _read(text: str, *, as_numbers: bool = False) -> Any:
    """Read "12" as a number, and "2d6" or "18/76" as text. With `as_numbers`, "4, 20, 40" is a list."""
    if as_numbers and re.fullmatch(r"\s*[\d.]+(?:[\s,;/]+[\d.]+)+[\s,;]*", text):
        return [_read(each) for each in re.findall(r"[\d.]+", text)]
    value = read_value(re.sub(r"^(-?\d+),(\d\d?)$", r"\1.\2", text.strip()))
    # TOML also has dates, "nan" and the like, which are only text here.
    with suppress(TypeError, ValueError):
        json.dumps(value, allow_nan=False)
        return value
    return text


def without_blank_rows(value: Any) -> Any:
    """Return a draft without the rows of its lists that were left blank."""
    if isinstance(value, dict):
        return {key: without_blank_rows(each) for key, each in value.items()}
    return [without_blank_rows(each) for each in value if each != ""] if isinstance(value, list) else value
