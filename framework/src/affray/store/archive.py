"""Exports a whole campaign as one JSON file, and restores it. The file is data: restoring it runs nothing."""

import json
from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, NaiveDatetime, ValidationError, WrapValidator
from sqlalchemy import select

from affray.engine.model.encounter import checked_name
from affray.errors import AffrayError
from affray.messages import Message, message
from affray.store import campaigns, json_text, schema
from affray.store.fights import Store
from affray.store.history import FightRow, insert_fight, link_of, row_of
from affray.table.campaign.roster import RosterEntry, enrolled
from affray.table.fight import Fight
from affray.table.history.command_history import InMemoryHistory, Link, moved
from affray.table.history.stored import Snapshot
from affray.table.reply import Reply
from affray.table.views.narration import explain
from affray.table.views.players import PlayersView
from affray.validation_errors import complaint

FORMAT = 3
"""The earlier ones are read too. Format 2 has no saved encounters, and format 1 no messages either."""
MAX_ARCHIVE = 500_000_000


def export(store: Store) -> str:
    """Write out the campaign: its roster, its saved encounters, and each fight's history, undone lines too."""
    if not store.campaigns():
        raise AffrayError(message("There is no campaign in {store} yet.", store=store.database.name))
    with store.within(writing=False) as (connection, number):
        name = connection.scalar(select(schema.campaigns.c.name).where(schema.campaigns.c.id == number))
        rows = connection.execute(
            select(schema.fights).where(schema.fights.c.campaign == number).order_by(schema.fights.c.id)
        ).all()
        turns = sorted(row.taken_up for row in rows)
        fights = []
        for row in rows:
            query = (
                select(schema.commands)
                .where(schema.commands.c.fight == row.id)
                .order_by(schema.commands.c.number)
            )
            fight = {"name": row.name} | {key: getattr(row, key) for key in FightRow.__annotations__}
            fight |= {"started": row.started.isoformat(), "taken_up": turns.index(row.taken_up)}
            fights.append(
                fight | {"commands": [row_of(link_of(each._mapping)) for each in connection.execute(query)]}
            )
        roster = [entry._asdict() for entry in campaigns.roster_of(connection, number).values()]
        encounters = list(campaigns.encounters_of(connection, number).values())
    parts = {"roster": roster, "encounters": encounters, "fights": fights}
    content = {"campaign": name} | {key: json_text.storable(part) for key, part in parts.items()}
    return _laid_out({"affray": FORMAT, "checksum": _checksum(content)} | content, 0) + "\n"


def _laid_out(value: object, depth: int) -> str:
    """Give each sheet, each key of a fight's state and each command a line of its own."""
    if not isinstance(value, dict | list) or not value or depth > 3:
        return json.dumps(value, ensure_ascii=False)
    indent = "\n" + "  " * (depth + 1)
    if isinstance(value, list):
        return f"[{','.join(indent + _laid_out(each, depth + 1) for each in value)}{indent[:-2]}]"
    pairs = (
        f"{indent}{json.dumps(key, ensure_ascii=False)}: {_laid_out(each, depth + 1)}"
        for key, each in value.items()
    )
    return f"{{{','.join(pairs)}{indent[:-2]}}}"


def _checksum(content: object) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


_Text = Annotated[str, WrapValidator(lambda text, check: text if type(text) is Message else check(text))]
"""A plain `str` field would turn a message into its English."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Command(_Strict):
    number: int
    parent: int = Field(ge=0)
    previous: int = Field(ge=0)
    corrects: bool
    line: str = Field(pattern=r"^[^\x00]*[^\s\x00][^\x00]*$")
    effects: dict[str, tuple[list[object], list[object]]]
    events: list[dict[str, object]]
    dice: list[tuple[int, _Text, _Text, int, int, bool, _Text]]
    tweaks: list[tuple[_Text, _Text, int, int, _Text, bool | None]]


class _Fight(_Strict):
    name: str
    started: NaiveDatetime
    rehearsal: bool
    head: int
    reported: int = Field(ge=0, lt=2**31)
    taken_up: int = Field(ge=0, lt=2**20)
    snapshot: Snapshot
    commands: list[_Command] = Field(min_length=1)


class _Archive(_Strict):
    affray: Literal[1, 2, 3]
    checksum: str
    campaign: str
    roster: list[RosterEntry]
    encounters: list[dict[str, object]] = []
    fights: list[_Fight]


def restore(store: Store, text: str, source: str, name: str | None = None) -> str:
    """Add an exported campaign to a store as the current one, and return its name. Nothing is overwritten."""
    archive = _read(text, source)
    name = checked_name(name or archive.campaign, message("campaign"))
    try:
        histories = [_checked_links(fight) for fight in archive.fights]
        roster = [
            enrolled(each.keys | {"name": checked_name(each.name, "roster")}, each.character)
            for each in archive.roster
        ]
        encounters = [each | {"name": checked_name(str(each["name"]), "name")} for each in archive.encounters]
    except Exception as error:
        raise AffrayError(
            message("{source}: the export is damaged: its fights do not hold together.", source=source)
        ) from error
    with store.database.transaction(writing=True, exclusive=True) as connection:
        if campaigns.find(connection, name):
            raise AffrayError(
                message(
                    'There is a campaign "{name}" already. Restore it under another name, with --as NAME.',
                    name=name,
                )
            )
        number, turn = (
            campaigns.create(connection, name, current=True),
            campaigns.next_taken_up(connection, schema.fights),
        )
        campaigns.enrol(connection, number, roster)
        for encounter in encounters:
            campaigns.save_encounter(connection, number, encounter)
        for fight, links in zip(archive.fights, histories, strict=True):
            row = FightRow(
                started=fight.started,
                rehearsal=fight.rehearsal,
                head=fight.head,
                reported=fight.reported,
                taken_up=turn + fight.taken_up,
                snapshot=fight.snapshot,
            )
            insert_fight(connection, number, row, links)
    return name


def _read(text: str, source: str) -> _Archive:
    try:
        data = json_text.loads_foreign(text)
        if isinstance(data, dict) and isinstance(data.get("affray"), int) and data["affray"] > FORMAT:
            raise AffrayError(
                message(
                    "{source}: it was exported by a later affray than this one. Upgrade affray.",
                    source=source,
                )
            )
        archive = _Archive.model_validate(data)
        content = json_text.storable({key: data[key] for key in data if key not in ("affray", "checksum")})
        whole = archive.checksum == _checksum(content)
    except ValidationError as error:
        raise _not_an_export(source, complaint(error.errors()[0])) from None
    except json_text.BadMessageError as error:
        raise AffrayError(
            message("{source}: the export is damaged: {fault}.", source=source, fault=error.msg)
        ) from None
    except RecursionError:
        raise _not_an_export(source, message("it is nested too deeply.")) from None
    except ValueError as error:
        raise _not_an_export(source, f"{str(error)[:200]}.") from None
    if not whole:
        raise AffrayError(
            message("{source}: the export has been changed or damaged since it was written.", source=source)
        )
    return archive


def _not_an_export(source: str, fault: str) -> AffrayError:
    return AffrayError(
        message("{source}: this is not an export of affray's: {fault}", source=source, fault=fault)
    )


def _checked_links(fight: _Fight) -> list[Link]:
    """Return a fight's commands. Raise an error unless they lead to its state and can all be shown."""
    links = [link_of(dict(command)) for command in fight.commands]
    if any(
        link.number != place or max(link.parent, link.previous) >= place
        for place, link in enumerate(links, 1)
    ):
        raise LookupError("the commands are out of order")
    if not 1 <= fight.head <= len(links):
        raise LookupError("the head is no command")
    for end in _branch_ends(links):
        PlayersView(end).status()
    snapshot: Snapshot = {}
    played = Fight(InMemoryHistory(fight.snapshot, links, fight.head), {})
    for link in list(played.history.story())[::-1]:
        snapshot = moved(snapshot, link.command, forward=True)
    if snapshot != fight.snapshot:
        raise LookupError("the commands do not lead to the state")
    checked_name(snapshot["encounter"]["name"], "name")
    events = [event for link in links for event in link.command.events]
    heard = PlayersView(snapshot).events(events)
    tellings = [Reply(each).told(rolls=rolls) for each in (events, heard) for rolls in (True, False)]
    told = [*tellings, *explain(events)]
    json.dumps([told, [link.command.line for link in links], played.status()], ensure_ascii=False).encode()
    return links


def _branch_ends(links: list[Link]) -> Iterator[Snapshot]:
    """Follow every branch that undo and redo can take, and yield the state at the end of each."""
    children: dict[int, list[Link]] = {}
    for link in links:
        children.setdefault(link.parent, []).append(link)
    snapshot: Snapshot = {}
    ahead = [(links[0], True)]
    while ahead:
        link, forward = ahead.pop()
        for key, sides in link.command.effects.items():
            if list(sides[not forward]) != ([snapshot.pop(key)] if key in snapshot else []):
                raise LookupError("a command does not follow from the one before")
            snapshot.update((key, value) for value in sides[forward])
        if forward:
            ahead += [(link, False), *((child, True) for child in children.get(link.number, ()))]
            if link.number not in children:
                yield snapshot
