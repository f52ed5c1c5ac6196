"""Creatures as objects of JSON or YAML, at any depth. Variants take what they lack from the object above."""

import json
import re
from collections.abc import Iterator
from typing import Any

from affray import Unread, fold, message
from affray_adnd.importing import foundry, yaml_records
from affray_adnd.importing.blocks import FIELDS, FIGURES, Block
from affray_adnd.importing.fields import runs, states_a_figure
from affray_adnd.importing.json_values import MAX_NESTING, Record, cells_of, has_parted_attacks, text_of
from affray_adnd.importing.records import column_key, fill

_NEXT = re.compile(r"[^\s,;]")
_ASSIGNED = re.compile(
    r"(?m)^(?:export default |(?:(?:export )?(?:const|let|var) \w+|module\.exports) ?= ?)(?=[\[{])"
)
"""What a JavaScript file has before its data."""


def blocks(text: str) -> Iterator[Block | Unread] | None:
    """Return the creatures of one or more documents of JSON or YAML. It is None if the text is neither."""
    if _ASSIGNED.search(text[:5000]):
        text = re.sub(r"(?ms)^ {0,40}/\*.*?(?:\*/|\Z)", lambda found: "\n" * found[0].count("\n"), text)
        text = _ASSIGNED.sub("", text)
    elif not re.match(r'(?:\s|```\w*|//.*)*+(?:\[\s*){0,20}\{\s*"', text):
        return of_yaml(text, 1) if yaml_records.is_a_whole_file(text) else None
    return _documents(
        re.sub(r"(?m)^ {0,40}(?:```|//).*", "", text) if "```" in text or "//" in text else text
    )


def of_yaml(text: str, line: int) -> Iterator[Block | Unread] | None:
    """Return the creatures of a text that begins at a line. It is None if that is no YAML, or holds none."""
    documents = yaml_records.documents(text, line) or ()
    found = [each for document in documents for each in _walk(document, Block(line), "", 0)]
    return iter(found) if any(isinstance(each, Block) for each in found) else None


def _documents(text: str) -> Iterator[Block | Unread]:
    decoder, place, line = json.JSONDecoder(strict=False), 0, 1
    while start := _NEXT.search(text, place):
        line += text.count("\n", place, start.start())
        try:
            document, place = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            problem = message("it is not valid: {problem}", problem=error)
            yield from of_yaml(_as_yaml(text[start.start() :]), line) or [
                Unread(getattr(error, "lineno", line), "JSON", problem)
            ]
            return
        yield from _walk(document, Block(line), "", 0)
        line += text.count("\n", start.start(), place)


def _as_yaml(text: str) -> str:
    """Write JavaScript's objects as YAML, which also allows bare keys, single quotes and a last comma."""
    text = re.sub(r"(?m)(?:(?<=[{,])|^)([ \t]*\w+):(?=\S)", r"\1: ", text)
    return re.sub(r"(?m)(?:(?<=[]}]);|(?<=^[]}]))[ \t]*$\n?", "\n--- ", text)


def _is_a_block(text: str) -> bool:
    return len({each.key for run in runs(text.partition("\n")[0]) for each in run.fields} & {*FIGURES}) > 1


def _walk(value: Any, above: Block, called: str, depth: int) -> Iterator[Block | Unread]:
    if depth > MAX_NESTING:
        yield above.unread(message("it is nested more than {most} deep", most=MAX_NESTING))
    elif isinstance(value, list):
        for each in value:
            yield from _walk(each, above, "", depth + 1)
    elif isinstance(value, dict):
        block = Block(value.line if isinstance(value, Record) else above.line)
        try:
            if foundry.is_a_document(value):
                yield from foundry.blocks(value, block)
            else:
                yield from _record(value, block, above, called, depth)
        except ValueError as error:
            yield block.unread(str(error))


def _record(
    record: dict[str, Any], block: Block, above: Block, called: str, depth: int
) -> Iterator[Block | Unread]:
    cells, below = cells_of(record)
    keys = {column_key(label) for label, _ in cells}
    if keys.isdisjoint((*FIGURES, "stats")):
        # A whole stat block may be one text, under any heading.
        printed = [each for each in cells if states_a_figure(each[1]) and _is_a_block(each[1])]
        if len(printed) == 1 and "name" in keys:
            cells = [("stats", each[1]) if each in printed else each for each in cells]
        else:
            below |= {label: {"stats": text} for label, text in printed}
    if not any(column_key(label) == "name" for label, _ in cells):
        others = ("title", "titre", *(("type", "variant", "kind") if above.heading else ()))
        cells = [("name" if fold(label) in others else label, text) for label, text in cells]
    fill(block, cells)
    if has_parted_attacks(record):
        block.doubts.append(
            message("the file does not say which attacks are made together: claws and bites are")
        )
    own = [key for key in (*FIGURES, "class") if key in block.fields]
    named = "name" in block.fields
    name, kind = (
        block.fields.pop("name", "" if column_key(called) or called == "data" else called),
        above.heading,
    )
    block.heading = f"{kind}, {name}" if kind and name and fold(kind) not in fold(name) else name or kind
    # A level stands in place of hit dice.
    apart = ("count", "appearing", "hp", *["hd", "thac0"] * ({"class", "level"} <= {*block.fields}))
    if own and (taken := [key for key in FIGURES if key in above.fields and key not in (*own, *apart)]):
        block.doubts.append(
            message(
                "{fields:, } taken from {name}" if kind else "{fields:, } taken from the entry above",
                fields=[FIELDS[key] for key in taken],
                name=kind,
            )
        )
    family = bool(own) or any(fold(key) in ("variants", "leaders", "subtypes") for key in below)
    block.fields = {key: text for key, text in above.fields.items() if key not in apart} | block.fields
    parent = block if family else Block(block.line, kind, above.fields)
    children = (
        each
        for key, part in below.items()
        for each in _walk(part, parent, re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", text_of(key)), depth + 1)
    )
    first = next(children, None)
    if own and (not first or {"hd", "hp", "class"} & {*block.fields}):
        yield Block(**{**vars(block), "fields": dict(block.fields)})
    elif not first and name and (named or "level" in block.fields) and {*block.fields} - {"special"}:
        yield block.unread(message("it has no armour class, hit dice or attacks"))
    if first:
        yield first
        yield from children
