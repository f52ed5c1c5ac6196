"""One stored fight's history."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, Row, func, select

from affray.engine.tweaks import Tweak
from affray.store.database import Database
from affray.store.schema import commands, fights
from affray.table.hands import Drawn
from affray.table.history import Command, History, Link
from affray.table.snapshot import Snapshot


class StoredHistory(History):
    """Each line costs the same however long the history is: the present state is kept beside it."""

    _connection: Connection

    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self._database = database
        self._mine = commands.c.fight == number
        self._snapshot = {}

    def reading(self) -> AbstractContextManager[object]:
        return self._holding(writing=False)

    def writing(self) -> AbstractContextManager[object]:
        return self._holding(writing=True)

    @contextmanager
    def _holding(self, *, writing: bool) -> Iterator[None]:
        with self._database.transaction(writing=writing) as self._connection:
            row = select(fights.c.head, fights.c.snapshot).where(fights.c.id == self.number)
            self.head, self._snapshot = self._connection.execute(
                row.with_for_update() if writing else row
            ).one()
            yield

    def links(self) -> Iterator[Link]:
        return map(
            _link, self._connection.execute(select(commands).where(self._mine).order_by(commands.c.number))
        )

    def last(self) -> int:
        return self._connection.scalar(select(func.max(commands.c.number)).where(self._mine)) or 0

    def _add(self, link: Link) -> None:
        self._connection.execute(commands.insert(), row_of(self.number, link))

    def _links_back(self, number: int) -> Iterator[Link]:
        page = 1
        while number:
            rows = (
                select(commands)
                .where(self._mine, commands.c.number <= number)
                .order_by(commands.c.number.desc())
            )
            for row in self._connection.execute(rows.limit(page)).all():
                if row.number == number:
                    yield _link(row)
                    number = row.previous
            # Most callers want only the last few, and the log wants them all.
            page = min(page * 8, 4096)

    def _last_child(self, number: int) -> int:
        children = select(commands.c.number).where(self._mine, commands.c.parent == number)
        return max(self._connection.scalars(children), default=0)

    def _move(self, head: int, snapshot: Snapshot) -> None:
        super()._move(head, snapshot)
        self._connection.execute(
            fights.update().where(fights.c.id == self.number), {"head": head, "snapshot": snapshot}
        )


def row_of(fight: int, link: Link) -> dict[str, Any]:
    """Return a command as a row of its table."""
    place = {"fight": fight, "number": link.number, "parent": link.parent, "previous": link.previous}
    return link.command._asdict() | place | {"corrects": link.corrects}


def _link(row: Row[Any]) -> Link:
    dice, tweaks = [Drawn(*die) for die in row.dice], [Tweak(*tweak) for tweak in row.tweaks]
    return Link(
        row.number,
        row.parent,
        row.previous,
        row.corrects,
        Command(row.line, row.effects, row.events, dice, tweaks),
    )
