"""The lines that change who is in a fight, and on which side."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from affray.engine.encounter import Entrant, checked, checked_name
from affray.engine.host import HOST
from affray.engine.roster import NOBODY, Side
from affray.engine.rounds import joining, place
from affray.engine.tracks import DECLARED, ENGAGES, FATE, LEFT_AS, ORDER, POSITION, QUARRY, Fate
from affray.errors import AffrayError
from affray.spelling import ambiguous, fold, matches, suggest
from affray.table.names import Names
from affray.table.roster import without_unlisted
from affray.table.sitting import Sitting

JOINS = HOST.wording("joins", "Joining {side}: {who}.", aside="{remark}")
LEAVES = HOST.wording("leaves", "Out of the fight: {who}.")
DEFECTS = HOST.wording("changes_side", "Now with {side}: {who}.", aside="{remark}")

_ADD = re.compile(r"(?:hidden )?(?:([0-9]{1,6}) )?(hidden )?(.+?) to (.+?)(?: as (\S+))?", re.IGNORECASE)


def add(sitting: Sitting, words: Sequence[str]) -> None:
    """Bring in newcomers, without moving the turn. They act from the next round."""
    head, _, text = " ".join(words).partition(":")
    found = _ADD.fullmatch(head.strip())
    if not found:
        raise AffrayError('Say who joins which side, and perhaps their sheet: "add 3 Wolf to raiders: ...".')
    count, name, scene, state = int(found[1] or 1), found[3], sitting.scene, sitting.state
    sitting.recast = True
    side, remark = _side(sitting, found[4])
    keys: dict[str, Any] = {"name": name, "count": count}
    if text.strip():
        keys |= _sheet(sitting, text.strip(), found[5])
    else:
        known = _known(sitting, name)
        near = suggest(name, sitting.on_roster())
        keys |= known
        remark = (
            remark
            if known
            else f"{remark and remark + '; '}no sheet yet.{near if near.endswith('?') else ''}"
        )
    hidden = bool(found[2]) or head.lower().startswith("hidden ") or sitting.ctx.secretly
    keys |= {"side": side.name, "hidden": hidden} | ({"system": found[5]} if found[5] else {})
    if not count:
        raise AffrayError("Add at least one.")
    newcomers = scene.admit(checked(Entrant, keys, f'combatant "{name}"'), count=count)

    beside = state.standing[side] or state.members[side]
    position = state.read(beside[0], POSITION) if beside else scene.opening_position(side)
    reserves = scene.admit_reserves(newcomers)
    for who in (*newcomers, *reserves):
        state.enlist(who)
        place(state, who, position)
    sitting.say(JOINS, side=side, who=newcomers, remark=remark)
    sitting.at_once(joining(state, [*newcomers, *reserves]))


def _known(sitting: Sitting, name: str) -> dict[str, Any]:
    """Return the keys of one who has that name already, in the fight or on the roster, or none for a bare name."""
    key, origins = fold(name), sitting.scene.origins
    spellings = [key, key.removesuffix("s"), f"{key}s", re.sub("ves$", "f", key)]
    if any(fold(who.name) == key != fold(origin.entrant.name) for who, origin in origins.items()):
        raise AffrayError(
            f'{name} has been in this fight, and nobody is numbered twice. "undo" or "drop" brings them back.'
        )
    for spelling in spellings:
        for entrant, _ in origins.values():
            if fold(entrant.name) == spelling and entrant.model_extra:
                return entrant.model_dump(exclude_defaults=True) | {
                    "count": entrant.count,
                    "carried": None,
                    "position": None,
                }
        if found := sitting.from_roster(spelling):
            return without_unlisted(found, sitting.scene.rulebook.plugins, sitting.installed)
    bare = (entrant for entrant, _ in origins.values() if fold(entrant.name) in spellings)
    return next(({"name": entrant.name, "system": entrant.system} for entrant in bare), {})


def _sheet(sitting: Sitting, text: str, system: str | None) -> dict[str, Any]:
    """Read keys as a file gives them, or else the game's own way of writing a creature on one line."""
    try:
        keys: dict[str, Any] = tomllib.loads(f"keys = {text if text.startswith('{') else f'{{ {text} }}'}")[
            "keys"
        ]
    except (ValueError, RecursionError):
        book = sitting.scene.rulebook
        for name in book.systems:
            sheet = book.plugins[name].sheet
            if sheet and sheet.one_line_key and fold(system or name) == fold(name):
                return {sheet.one_line_key: text, "system": name}
        raise AffrayError(
            f'Give the sheet as keys and values, such as "level = 3, armour = 2", and not "{text}".'
        ) from None
    return keys


def _side(sitting: Sitting, typed: str) -> tuple[Side, str]:
    """Find a side, or make it and say so: a misspelt name would otherwise fight everybody."""
    sides = {side.name: side for side in sitting.scene.sides}
    found = matches(typed, sides) or matches(typed.removeprefix("the "), sides)
    if len(found) > 1:
        raise ambiguous(typed, found)
    if found:
        return sides[found[0]], ""
    return sitting.scene.side(checked_name(typed, "side")), "a new side, the foe of all others" * bool(sides)


def remove(sitting: Sitting, words: Sequence[str]) -> None:
    """Take somebody out, without moving the turn."""
    targets, state = Names(sitting.state).only(words), sitting.state
    for who in targets:
        state.write(who, LEFT_AS, state.write(who, FATE, Fate.REMOVED))
    state.agenda = [entry for entry in state.agenda if entry.actor not in targets]
    state.agenda = [entry for entry in state.agenda if entry.target not in targets or entry.call.step.always]
    sitting.say(LEAVES, who=targets)
    sitting.forget_the_fallen(len(state.stack))


def side(sitting: Sitting, words: Sequence[str]) -> None:
    """Move somebody to another side."""
    targets, rest = Names(sitting.state).leading(words)
    if not rest:
        raise AffrayError(f'Say which side: "side {targets[0].name} {sitting.scene.sides[0].name}".')
    sitting.recast = True
    new, remark = _side(sitting, " ".join(rest).removeprefix("to ").removeprefix("with "))
    state = sitting.state
    for who in targets:
        state.move(who, new)
        for track in (ORDER, DECLARED, ENGAGES, QUARRY):
            state.write(who, track, track.default)
    # Their new friends leave off attacking them.
    for friend in state.members[new]:
        if (order := state.read(friend, ORDER)) and order.target in targets:
            state.write(friend, ORDER, None)
        if state.read(friend, ENGAGES) in targets:
            state.write(friend, ENGAGES, NOBODY)
    sitting.say(DEFECTS, side=new, who=targets, remark=remark)
