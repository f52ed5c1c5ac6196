"""JSON as the store and its exports write it. A message is an object, so that it is still one when it is read."""

import json
from typing import Any

from affray.messages import MAX_TEXT, Message, Value, message, parsed

MAX_DEPTH = 100
"""Messages and lists within one message of an export."""
MAX_GROWTH = 20
"""An export's messages may together come to this many times its own length."""

_KEY = "affray.message"
_PLAIN = frozenset([str, int, float, bool, type(None)])


class BadMessageError(json.JSONDecodeError):
    """An object stands for a message, and cannot be made into one."""

    def __init__(self, fault: str) -> None:
        super().__init__(fault, "", 0)


def storable(value: object) -> object:
    """Return a value with each of its messages as an object."""
    if type(value) is Message:
        parts = [value.domain, value.template, value.values and storable(value.values), value.context]
        return {_KEY: parts[: 4 if value.context else 2 if value.values is None else 3]}
    if isinstance(value, dict):
        return {key: each if type(each) in _PLAIN else storable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [each if type(each) in _PLAIN else storable(each) for each in value]
    return value


def dumps(value: object) -> str:
    """Write a value."""
    return json.dumps(storable(value), separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    """Read a value that `dumps` wrote. A message that a crowd repeats is made once, since filling it is slow."""
    made: dict[object, object] = {}

    def once(data: dict[str, object]) -> object:
        if _KEY not in data:
            return data
        if (key := _identity(data[_KEY])) not in made:
            made[key] = _as_message(data)
        return made[key]

    return json.loads(text, object_hook=once)


def _identity(stored: object) -> object:
    """Return a key that tells apart what compares equal: 1 and 1.0, or two messages with the same English."""
    if isinstance(stored, list):
        return tuple(map(_identity, stored))
    if isinstance(stored, dict):
        return dict, *stored, *map(_identity, stored.values())
    return id(stored) if type(stored) is Message else repr(stored)


def loads_foreign(text: str) -> Any:
    """Read a value from anybody's file, and refuse messages that would take too long to show.

    A template can repeat a value, which can be a message that does the same. So each message's size is worked
    out before the message is made.
    """
    room = MAX_GROWTH * len(text) + MAX_TEXT
    measured: dict[int, tuple[int, int, Message]] = {}

    def measure(value: Value) -> tuple[int, int]:
        """Return a value's size when it is shown, and its depth."""
        if type(value) is Message:
            return measured[id(value)][:2]
        if isinstance(value, tuple):
            items = [*map(measure, value), (0, 0)]
            return sum(size + 1 for size, _ in items), max(depth for _, depth in items) + 1
        return len(str(value)), 0

    def checked(data: dict[str, object]) -> object:
        nonlocal room
        if _KEY not in data:
            return data
        _, template, values, _ = _parts(data)
        inside = {name: measure(each) for name, each in (values or {}).items()}
        size = (
            len(template) + sum(inside[name][0] for name in _fields(template) if name in inside)
            if values
            else len(template)
        )
        depth = max((depth for _, depth in inside.values()), default=0) + 1
        if depth > MAX_DEPTH:
            raise BadMessageError(message("a text in it is nested more than {most} deep", most=MAX_DEPTH))
        made = _as_message(data) if size <= MAX_TEXT else None
        if not isinstance(made, Message) or (room := room - max(size, len(made))) < 0:
            raise BadMessageError(message("its texts are too long"))
        # The message is held here too, so that no other object gets its id.
        measured[id(made)] = (size, depth, made)
        return made

    return json.loads(text, object_hook=checked)


def _as_message(data: dict[str, object]) -> object:
    if _KEY not in data:
        return data
    try:
        return Message(*_parts(data))
    except (OverflowError, ValueError):
        raise _malformed() from None


def _fields(template: str) -> list[str]:
    try:
        return [name for _, name, _, _ in parsed(template) if name is not None]
    except ValueError:
        raise _malformed() from None


def _parts(data: dict[str, object]) -> tuple[str, str, dict[str, Value] | None, str]:
    """Return the domain, the template, the values and the context of a stored message."""
    stored = data[_KEY]
    match [*stored, *(None, "")[len(stored) - 2 :]] if isinstance(stored, list) else None:
        case [str(domain), str(template), dict() | None as values, str(context)]:
            values = values and {name: _value(each) for name, each in values.items()}
            return domain[:], template[:], values, context[:]
    raise _malformed()


def _value(stored: object) -> Value:
    if stored is None or isinstance(stored, str | int | float):
        return stored
    if isinstance(stored, list):
        return tuple(map(_value, stored))
    raise _malformed()


def _malformed() -> BadMessageError:
    return BadMessageError(message("a text in it is malformed"))
