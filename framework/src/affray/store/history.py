"""One stored fight's history."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from sqlalchemy import Connection, func, select

from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.plugins.plugin import Plugin
from affray.spelling import fold
from affray.store.campaigns import next_turn, roster_of
from affray.store.database import Database
from affray.store.schema import commands, fights
from affray.table.campaign.characters import PastFight, carried
from affray.table.dice_source import RolledDie
from affray.table.history.log import Command, History, Link
from affray.table.history.stored import Snapshot


class StoredHistory(History):
    """Each line costs the same however long the history is: the present state is kept beside it."""

    _connection: Connection

    def __init__(self, database: Database, number: int) -> None:
        self.number = number
        self._database = database
        self._mine = commands.c.fight == number
        self._snapshot = {}
        self._held = False

    def reading(self) -> AbstractContextManager[object]:
        return self._holding(writing=False)

    def writing(self) -> AbstractContextManager[object]:
        return self._holding(writing=True)

    @contextmanager
    def _holding(self, *, writing: bool) -> Iterator[None]:
        if self._held and not writing:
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
            self._held, self.rehearsal = True, row.rehearsal
            try:
                yield
            finally:
                self._held = False

    def mark_reported(self, head: int) -> None:
        super().mark_reported(head)
        self._connection.execute(
            fights.update().where(fights.c.id == self.number), {"reported": self.reported}
        )

    def from_roster(self, name: str, plugins: Mapping[str, Plugin]) -> dict[str, Any]:
        entry = roster_of(self._connection, self._campaign).get(fold(name))
        if entry and entry.character:
            return carried(
                entry.keys,
                snapshots(self._database, self._connection, self._campaign, but=self.number),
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
        page = 1
        while number:
            rows = (
                select(commands)
                .where(self._mine, commands.c.number <= number)
                .order_by(commands.c.number.desc())
            )
            for row in self._connection.execute(rows.limit(page)).all():
                if row.number == number:
                    yield link_of(row._mapping)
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


def row_of(link: Link) -> dict[str, Any]:
    """Return a command as a row of its table, less its fight."""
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


def insert_fight(connection: Connection, campaign: int, row: dict[str, Any], links: Iterable[Link]) -> int:
    """Add a whole fight: by default, as the current one."""
    ours = {
        "campaign": campaign,
        "name": row["snapshot"]["encounter"]["name"],
        "taken_up": next_turn(connection, fights),
    }
    number: int = connection.execute(fights.insert().returning(fights.c.id), ours | row).scalar_one()
    connection.execute(commands.insert(), [row_of(link) | {"fight": number} for link in links])
    return number


def snapshots(database: Database, connection: Connection, campaign: int, but: int = 0) -> list[PastFight]:
    """Return the fights that count in a campaign, in the order that they were begun."""

    def values_of(number: int, head: int, key: str) -> list[Any]:
        history = StoredHistory(database, number)
        history._connection = connection
        changes = [
            link.command.effects[key][1] for link in history.story(head) if key in link.command.effects
        ]
        # A value that is left out is the track's default, which for a gauge is 0.
        return [after[0] if after else 0 for after in reversed(changes)]

    counted = select(fights.c.id, fights.c.snapshot, fights.c.head).where(
        fights.c.campaign == campaign, fights.c.id != but, ~fights.c.rehearsal
    )
    return [
        PastFight(row.snapshot, row.head > 1, partial(values_of, row.id, row.head))
        for row in connection.execute(counted.order_by(fights.c.id)).all()
    ]
