"""The reader behind `affray import`. Each layout yields blocks of printed fields, and each block a creature.

| Step | Modules |
|---|---|
| A document into blocks | `markup`, `fields`, `running_text`, `spreadsheets`, `columns` |
| JSON and YAML into blocks | `json_records`, `yaml_records`, `json_values`, `foundry` |
| What a block is | `games`, `names`, `references` |
| A block into a sheet | `creatures`, with `figures`, `attacks`, `characters` and `prose` |
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from affray import Creature, Unread, message
from affray_adnd.importing import games, json_records, names, running_text
from affray_adnd.importing.blocks import Block, evened, shortened
from affray_adnd.importing.columns import variants
from affray_adnd.importing.creatures import creature
from affray_adnd.importing.figures import has_hit_dice
from affray_adnd.importing.markup import without_html
from affray_adnd.importing.records import with_variants
from affray_adnd.importing.references import Earlier
from affray_adnd.importing.spreadsheets import refuse_dates

MAX_BLOCKS = 5_000


def read(text: str) -> Iterator[Creature | Unread]:
    """Yield the creatures of a text in order, and whatever looks like one and cannot be read."""
    text = evened(text)
    found = sorted(islice(_blocks(text), MAX_BLOCKS + 1), key=lambda each: each.line)
    blocks = [each for each in found if isinstance(each, Block)]
    others = games.other_games(text)
    for game, signs in others.items():
        if 2 * signs > (sum("ac" in each.fields for each in blocks) or len(blocks) or len(found)):
            yield (
                blocks[0].unread(_not_played(game))
                if blocks
                else Unread(1, shortened(text), _not_played(game))
            )
            return
    names.doubt_moved_headings(blocks)
    if others:
        found = [_unless_foreign(each) if isinstance(each, Block) else each for each in found]
    yield from _creatures(found[:MAX_BLOCKS], games.scales_of(blocks, text))
    for each in found[MAX_BLOCKS:]:
        reason = message(
            "a file holds at most {most:,} blocks: put this one and those after it in another",
            most=MAX_BLOCKS,
        )
        yield each.unread(reason) if isinstance(each, Block) else each._replace(reason=reason)


def _not_played(game: str) -> str:
    return message("it is of {game}, a game that affray does not play", game=game)


def _unless_foreign(block: Block) -> Block | Unread:
    """Refuse a block of another game that stands among ours."""
    game = next(iter(games.other_games("; ".join([*block.fields.values(), *block.remarks]))), "")
    return block.unread(_not_played(game)) if game else block


def _blocks(text: str) -> Iterator[Block | Unread]:
    if (records := json_records.blocks(text)) is not None:
        for record in records:
            yield from variants(with_variants(record)) if isinstance(record, Block) else [record]
        return
    text, numbers = without_html(text)
    for each in running_text.blocks(text):
        if isinstance(each, Block):
            each.line = numbers[each.line - 1]
            yield from variants(each)
        else:
            yield each._replace(line=numbers[each.line - 1])


def _creatures(found: list[Block | Unread], scales: games.Scales) -> Iterator[Creature | Unread]:
    earlier, made = Earlier(), dict[str, Creature]()
    for block, following in zip(found, [*found[1:], None], strict=False):
        if isinstance(block, Unread):
            yield block
            continue
        try:
            refuse_dates(block)
            names.introduce(block)
            heads_its_kinds = isinstance(following, Block) and {"ac", "aac", "hd"} & {*following.fields} == {
                "hd"
            }
            if heads_its_kinds and "ac" in block.fields and not has_hit_dice(block):
                earlier.family = replace(block, fields=dict(block.fields))
                # One that says "HD varies" is only a heading. Any other may have lost its hit dice.
                if "hd" in block.fields:
                    continue
                raise ValueError(message("it gives no hit dice, level or hit points"))
            source = earlier.fill_in(block)
            # A module prints the same block in many rooms.
            if (said := repr((source, {**vars(block), "line": 0}))) not in made:
                made[said] = creature(block, scales, source)
            yield replace(made[said], line=block.line)
        except ValueError as error:
            yield block.unread(str(error))
