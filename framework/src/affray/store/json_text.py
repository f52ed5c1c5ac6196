"""JSON as the store and its exports write it. A message is an object, so that it is still one when it is read."""

import json
from typing import Any

from affray.messages import Message

_KEY = "affray.message"
_PLAIN = frozenset([str, int, float, bool, type(None)])


def storable(value: Any) -> Any:
    """Return a value with each of its messages as an object."""
    if type(value) is Message:
        parts = [value.domain, value.template, value.values and storable(value.values), value.context]
        return {_KEY: parts[: 4 if value.context else 2 if value.values is None else 3]}
    if isinstance(value, dict):
        return {key: each if type(each) in _PLAIN else storable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [each if type(each) in _PLAIN else storable(each) for each in value]
    return value


def dumps(value: Any) -> str:
    """Write a value."""
    return json.dumps(storable(value), separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    """Read a value."""
    return json.loads(text, object_hook=_revived)


def _revived(data: dict[str, Any]) -> Any:
    if _KEY not in data:
        return data
    try:
        domain, template, *rest = data[_KEY]
        values = rest[0] and {name: _in_tuples(each) for name, each in rest[0].items()} if rest else None
        return Message(str(domain), "" + template, values, *map(str, rest[1:]))
    except (AttributeError, TypeError, ValueError) as error:
        raise json.JSONDecodeError(str(error), "", 0) from None


def _in_tuples(value: Any) -> Any:
    return tuple(map(_in_tuples, value)) if isinstance(value, list) else value
