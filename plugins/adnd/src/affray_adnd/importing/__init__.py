"""The reader behind `affray import`. Each layout yields blocks of printed fields, and each block a creature."""

from collections.abc import Iterator

from affray import Creature, Unread
from affray_adnd.importing import json_records, running_text, spreadsheets
from affray_adnd.importing.blocks import Block, evened
from affray_adnd.importing.columns import variants
from affray_adnd.importing.creatures import creature
from affray_adnd.importing.headings import Bestiary


def read(text: str) -> Iterator[Creature | Unread]:
    """Yield the creatures of a text in order, and whatever looks like one and cannot be read."""
    bestiary = Bestiary()
    for block in _blocks(evened(text)):
        if isinstance(block, Unread):
            yield block
            continue
        try:
            bestiary.introduce(block)
            yield creature(block)
        except ValueError as error:
            yield block.unread(str(error))


def _blocks(text: str) -> list[Block | Unread]:
    if (records := json_records.blocks(text)) is not None:
        return records
    rows, rest = spreadsheets.blocks(text)
    found = [*rows, *(each for block in running_text.blocks(rest) for each in variants(block))]
    return sorted(found, key=lambda each: each.line) or spreadsheets.headerless(text)
