"""One stored fight's history."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, Row, func, select

from affray.store.database import Database
from affray.store.schema import commands, fights
from affray.table.history import Command, History, moved
from affray.table.snapshot import Snapshot


class StoredHistory(History):
    """Each line costs the same however long the history is: the present state is kept beside it."""

    _connection: Connection

    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self._database = database
        self._mine = select(commands).where(commands.c.fight == number)
        self._head = 0
        self._snapshot: Snapshot = {}

    def reading(self) -> AbstractContextManager[object]:
        return self._holding(writing=False)

    def writing(self) -> AbstractContextManager[object]:
        return self._holding(writing=True)

    @contextmanager
    def _holding(self, *, writing: bool) -> Iterator[None]:
        with self._database.transaction(writing=writing) as self._connection:
            row = select(fights.c.head, fights.c.snapshot).where(fights.c.id == self.number)
            self._head, self._snapshot = self._connection.execute(
                row.with_for_update() if writing else row
            ).one()
            yield

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def append(self, command: Command, snapshot: Snapshot) -> None:
        last = self._connection.scalar(
            select(func.max(commands.c.number)).where(commands.c.fight == self.number)
        )
        number = (last or 0) + 1
        row = command._asdict() | {"fight": self.number, "number": number, "parent": self._head}
        self._connection.execute(commands.insert(), row)
        self._move(number, snapshot)

    def undo(self) -> Command | None:
        row = self._connection.execute(self._mine.where(commands.c.number == self._head)).one()
        if not row.parent:
            return None
        self._move(row.parent, moved(self._snapshot, _command(row), forward=False))
        return _command(row)

    def redo(self) -> Command | None:
        children = self._mine.where(commands.c.parent == self._head)
        row = max(self._connection.execute(children), key=lambda row: row.number, default=None)
        if row is None:
            return None
        self._move(row.number, moved(self._snapshot, _command(row), forward=True))
        return _command(row)

    def _move(self, head: int, snapshot: Snapshot) -> None:
        self._head, self._snapshot = head, snapshot
        self._connection.execute(
            fights.update().where(fights.c.id == self.number), {"head": head, "snapshot": snapshot}
        )

    def backwards(self) -> Iterator[Command]:
        wanted, page = self._head, 1
        while wanted:
            rows = (
                self._mine.where(commands.c.number <= wanted).order_by(commands.c.number.desc()).limit(page)
            )
            for row in self._connection.execute(rows).all():
                if row.number == wanted:
                    yield _command(row)
                    wanted = row.parent
            # Most callers want only the last few, and the log wants them all.
            page = min(page * 8, 4096)


def _command(row: Row[Any]) -> Command:
    return Command(row.line, row.effects, row.events, [tuple(die) for die in row.dice])
