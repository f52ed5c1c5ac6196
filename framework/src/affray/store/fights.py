"""The fights in a store, and which of them is the current one."""

import os
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, Self

from sqlalchemy import Connection, func, select

from affray.engine.plugin import Plugin
from affray.errors import AffrayError
from affray.store.database import Database
from affray.store.history import StoredHistory, row_of
from affray.store.schema import commands, fights
from affray.table.fight import Fight
from affray.table.status import status_of


class Store:
    """A path or a SQLAlchemy URL; by default `AFFRAY_DB`, or a file in the user's data folder."""

    def __init__(self, place: str | os.PathLike[str] | None = None) -> None:
        self._database = Database(place)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._database.close()

    def keep(self, fight: Fight) -> Fight:
        """Store a copy of a fight as the current one, and return that copy. No other fight is touched."""
        with fight.history.reading():
            links, head, snapshot = list(fight.history.links()), fight.history.head, fight.history.snapshot()
        with self._database.transaction(writing=True) as connection:
            number = connection.execute(
                fights.insert().returning(fights.c.id),
                {
                    "name": snapshot["encounter"]["name"],
                    "started": datetime.now(UTC).replace(tzinfo=None),
                    "taken_up": _latest(connection) + 1,
                    "head": head,
                    "snapshot": snapshot,
                },
            ).scalar_one()
            connection.execute(commands.insert(), [row_of(number, link) for link in links])
        return Fight(StoredHistory(self._database, number), fight.plugins)

    def fight(self, number: int | None = None, *, plugins: Mapping[str, Plugin] | None = None) -> Fight:
        """Return the current fight, or another by its number."""
        return Fight(StoredHistory(self._database, self._find(number)), plugins)

    def resume(self, number: int) -> Fight:
        """Make a stored fight the current one."""
        fight = self.fight(number)
        with self._database.transaction(writing=True) as connection:
            connection.execute(
                fights.update().where(fights.c.id == number), {"taken_up": _latest(connection) + 1}
            )
        return fight

    def fights(self) -> list[dict[str, Any]]:
        """List the fights, oldest first."""
        if not self._database.exists:
            return []
        with self._database.transaction(writing=False) as connection:
            latest = _latest(connection)
            return [
                {"number": row.id, "name": row.name, "started": row.started.replace(tzinfo=UTC).isoformat()}
                | {
                    key: value
                    for key, value in status_of(row.snapshot).items()
                    if key in ("round", "over", "winner")
                }
                | {"current": row.taken_up == latest}
                for row in connection.execute(select(fights).order_by(fights.c.id))
            ]

    def _find(self, number: int | None) -> int:
        found: int | None = None
        if self._database.exists and 0 <= (number or 0) < 2**31:
            query = select(fights.c.id).order_by(fights.c.taken_up.desc(), fights.c.id.desc()).limit(1)
            with self._database.transaction(writing=False) as connection:
                found = connection.scalar(query if number is None else query.where(fights.c.id == number))
        if found is not None:
            return found
        if number is None:
            raise AffrayError(
                f'There is no fight in {self._database.name} yet. Open one with "affray start FILE".'
            )
        raise AffrayError(f'There is no fight {number} in {self._database.name}. "affray fights" lists them.')


def _latest(connection: Connection) -> int:
    return connection.scalar(select(func.max(fights.c.taken_up))) or 0
