"""Creatures as JSON objects, at any depth. Variants and leaders take what they lack from the object above."""

import json
import re
from collections.abc import Iterator
from typing import Any

from affray import Unread, fold, message
from affray_adnd.importing import running_text
from affray_adnd.importing.blocks import FIELDS, FIGURES, Block, evened, key_of
from affray_adnd.stat_block import plain

_MAX_DEPTH = 20
_OWN_FIGURES = ("stats", "statblock", "statistics", "abilities", "attributes", "combat")


def blocks(text: str) -> list[Block | Unread] | None:
    """Return the creatures of a JSON document, or of several in a row. It is None if the text is no JSON."""
    text = re.sub(r"(?m)^ {0,40}(?:```|//).*", "", text)
    if not re.match(r'\s*(?:\[\s*){0,20}\{\s*"', text):
        return None
    found: list[Block | Unread] = []
    decoder, place, line = json.JSONDecoder(), 0, 1
    while start := re.compile(r"[^\s,]").search(text, place):
        line += text.count("\n", place, start.start())
        try:
            document, place = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            reason = message("it is not valid: {problem}", problem=error)
            return [*found, Unread(getattr(error, "lineno", line), "JSON", reason)]
        found += _walk(document, Block(line), "", 0)
        line += text.count("\n", start.start(), place)
    return found


def _walk(value: Any, above: Block, called: str, depth: int) -> Iterator[Block | Unread]:
    if depth > _MAX_DEPTH:
        yield above.unread(message("it is nested more than {most} deep", most=_MAX_DEPTH))
    elif isinstance(value, list):
        for each in value:
            yield from _walk(each, above, "", depth + 1)
    elif isinstance(value, dict):
        block, below = Block(above.line), dict[str, Any]()
        _gather(value, block, below)
        own = [key for key in FIGURES if key in block.fields]
        name, kind = block.fields.pop("name", called), above.heading
        block.heading = f"{kind}, {name}" if kind and name and fold(kind) not in fold(name) else name or kind
        if own and (taken := [key for key in FIGURES if key in above.fields and key not in (*own, "hp")]):
            block.doubts.append(
                message(
                    "{fields:, } taken from {name}" if kind else "{fields:, } taken from the entry above",
                    fields=[FIELDS[key] for key in taken],
                    name=kind,
                )
            )
        shared = {key: text for key, text in above.fields.items() if key not in ("count", "appearing", "hp")}
        block.fields = shared | block.fields
        if not block.fields and not any(fold(key) in ("variants", "leaders") for key in below):
            block.heading = kind
        children = [each for key, part in below.items() for each in _walk(part, block, _text(key), depth + 1)]
        if own and ("hd" in block.fields or "hp" in block.fields or not children):
            yield block
        elif not children and block.fields and name:
            yield block.unread(message("it has no armour class, hit dice or attacks"))
        yield from children


def _gather(record: dict[str, Any], block: Block, below: dict[str, Any]) -> None:
    """Sort an object's members into fields, and what may hold further creatures."""
    members = list(record.items())
    for label, value in record.items():
        if fold(label) in _OWN_FIGURES and isinstance(value, dict):
            members += value.items()
    for label, value in members:
        key, nested = key_of(label), isinstance(value, dict | list)
        if fold(label) in _OWN_FIGURES and isinstance(value, dict):
            continue
        if key == "stats" and not nested:
            for inline in running_text.blocks(_text(value)):
                block.fields = inline.fields | block.fields
        elif key and not (nested and key in ("name", "stats")):
            block.add(key, label, _text(value, "/" if key == "damage" else ", "))
        elif nested:
            below[label] = value


def _text(value: Any, between: str = ", ", depth: int = 0) -> str:
    """Write a value as a book would print it."""
    if value is None or depth > 3:
        return ""
    if isinstance(value, list):
        return between.join(filter(None, (_text(each, between, depth + 1) for each in value)))
    if isinstance(value, dict):
        parts = {key_of(label) or label: _text(each, "/", depth + 1) for label, each in value.items()}
        if descending := parts.get("descending") or parts.get("dac"):
            return descending
        if "damage" in parts:
            return (
                f"{parts.get('count') or 1} {parts.get('name') or parts.get('type', '')} ({parts['damage']})"
            )
        return ", ".join(evened(f"{label} {text}") for label, text in parts.items() if text)
    return plain(evened(f"{value:g}" if isinstance(value, float) else str(value))).strip()
