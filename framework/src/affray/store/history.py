"""One stored fight's history."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from functools import partial
from typing import Any, TypedDict

from sqlalchemy import Connection, func, select

from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.plugins.plugin import Plugin
from affray.spelling import fold
from affray.store.campaigns import roster_of
from affray.store.database import Database
from affray.store.schema import commands, fights
from affray.table.campaign.characters import PastFight, carried
from affray.table.dice_source import RolledDie
from affray.table.history.command_history import Command, History, Link
from affray.table.history.stored import Snapshot


class StoredHistory(History):
    """A fight's history in the database. The present state is stored too, so a line need not replay the rest."""

    _connection: Connection

    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self._database = database
        self._mine = commands.c.fight == number
        self._snapshot = {}
        self._in_transaction = False

    def reading(self) -> AbstractContextManager[object]:
        return self._transaction(writing=False)

    def writing(self) -> AbstractContextManager[object]:
        return self._transaction(writing=True)

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[None]:
        if self._in_transaction and not writing:
            yield
            return
        with self._database.transaction(writing=writing) as self._connection:
            query = select(fights).where(fights.c.id == self.number)
            row = self._connection.execute(query.with_for_update() if writing else query).one()
            self.head, self.reported, self._snapshot, self._campaign = (
                row.head,
                row.reported,
                row.snapshot,
                row.campaign,
            )
            self._in_transaction, self.rehearsal = True, row.rehearsal
            try:
                yield
            finally:
                self._in_transaction = False

    def mark_reported(self, head: int) -> None:
        super().mark_reported(head)
        self._connection.execute(
            fights.update().where(fights.c.id == self.number), {"reported": self.reported}
        )

    def from_roster(self, name: str, plugins: Mapping[str, Plugin]) -> dict[str, object]:
        entry = roster_of(self._connection, self._campaign).get(fold(name))
        if entry and entry.character:
            return carried(
                entry.keys,
                past_fights(self._connection, self._campaign, but=self.number),
                plugins,
            )
        return entry.keys if entry else {}

    def on_roster(self) -> list[str]:
        return [entry.name for entry in roster_of(self._connection, self._campaign).values()]

    def characters(self) -> list[str]:
        return [each.name for each in roster_of(self._connection, self._campaign).values() if each.character]

    def links(self) -> Iterator[Link]:
        rows = self._connection.execute(select(commands).where(self._mine).order_by(commands.c.number))
        return map(link_of, rows.mappings())

    def last(self) -> int:
        return self._connection.scalar(select(func.max(commands.c.number)).where(self._mine)) or 0

    def _add(self, link: Link) -> None:
        self._connection.execute(commands.insert(), row_of(link) | {"fight": self.number})

    def _links_back(self, number: int) -> Iterator[Link]:
        return _links_back(self._connection, self.number, number)

    def _last_child(self, number: int) -> int:
        children = select(commands.c.number).where(self._mine, commands.c.parent == number)
        return max(self._connection.scalars(children), default=0)

    def _move(self, head: int, snapshot: Snapshot) -> None:
        super()._move(head, snapshot)
        self._connection.execute(
            fights.update().where(fights.c.id == self.number), {"head": head, "snapshot": snapshot}
        )


def _links_back(connection: Connection, fight: int, number: int) -> Iterator[Link]:
    """Yield a command, and each one before it in its fight's story."""
    page = 1
    while number:
        rows = (
            select(commands)
            .where(commands.c.fight == fight, commands.c.number <= number)
            .order_by(commands.c.number.desc())
        )
        for row in connection.execute(rows.limit(page)).all():
            if row.number == number:
                yield link_of(row._mapping)
                number = row.previous
        # Most callers want only the last few, and the log wants them all.
        page = min(page * 8, 4096)


def row_of(link: Link) -> dict[str, object]:
    """Return a command as a row of its table, without the column `fight`."""
    place = {
        "number": link.number,
        "line": link.command.line,
        "parent": link.parent,
        "previous": link.previous,
    }
    columns = link.command._asdict()
    columns["tweaks"] = columns.pop("overrides")
    return place | {"corrects": link.corrects} | columns


def link_of(row: Mapping[Any, Any]) -> Link:
    """Return the command in a row."""
    dice, overrides = (
        [RolledDie(*die) for die in row["dice"]],
        [RollOverride(*override) for override in row["tweaks"]],
    )
    command = Command(row["line"], row["effects"], row["events"], dice, overrides)
    return Link(row["number"], row["parent"], row["previous"], row["corrects"], command)


class FightRow(TypedDict):
    """The columns of a fight that are not worked out when it is inserted."""

    started: datetime
    rehearsal: bool
    head: int
    reported: int
    taken_up: int
    snapshot: Snapshot


def insert_fight(connection: Connection, campaign: int, row: FightRow, links: Iterable[Link]) -> int:
    """Add a whole fight, and return its key."""
    ours = {"campaign": campaign, "name": row["snapshot"]["encounter"]["name"]}
    number: int = connection.execute(fights.insert().returning(fights.c.id), {**ours, **row}).scalar_one()
    connection.execute(commands.insert(), [row_of(link) | {"fight": number} for link in links])
    return number


def past_fights(connection: Connection, campaign: int, but: int = 0) -> list[PastFight]:
    """Return a campaign's fights, other than rehearsals, in the order that they were begun."""

    def values_of(number: int, head: int, key: str) -> list[int]:
        story = (link.command for link in _links_back(connection, number, head) if not link.corrects)
        changes = [command.effects[key][1] for command in story if key in command.effects]
        # A value that is left out is the track's default, which for a gauge is 0.
        return [after[0] if after else 0 for after in reversed(changes)]

    counted = select(fights.c.id, fights.c.snapshot, fights.c.head).where(
        fights.c.campaign == campaign, fights.c.id != but, ~fights.c.rehearsal
    )
    return [
        PastFight(row.snapshot, row.head > 1, partial(values_of, row.id, row.head))
        for row in connection.execute(counted.order_by(fights.c.id)).all()
    ]
