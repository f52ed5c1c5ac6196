"""Who plays each of a campaign's characters, and who has asked to. An export holds none of it."""

from typing import NamedTuple

from sqlalchemy import select

from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold
from affray.store.fights import Store
from affray.store.schema import seats

MAX_REQUESTS = 20
"""That wait for the game master. One more takes the place of the oldest."""


class Claim(NamedTuple):
    """One browser's claim to one character."""

    device: str
    """A hash of the browser's secret, which is itself kept nowhere else."""
    name: str
    granted: bool

    @property
    def code(self) -> str:
        """Four figures, by which the game master tells who is asking."""
        return f"{int(self.device[:8], 16) % 10_000:04}"


def claims(store: Store) -> list[Claim]:
    """Return the campaign's, the oldest first."""
    if not store.database.exists:
        return []
    with store.within(writing=False) as (connection, campaign):
        rows = connection.execute(select(seats).where(seats.c.campaign == campaign).order_by(seats.c.id))
        return [Claim(row.device, row.name, row.granted) for row in rows]


def request(store: Store, device: str, name: str) -> None:
    """Ask for a character, unless that has been done."""
    with store.within(writing=True) as (connection, campaign):
        row = {"campaign": campaign, "device": device, "key": fold(name)}
        if connection.scalar(select(seats.c.id).filter_by(**row)) is None:
            connection.execute(seats.insert(), row | {"name": name, "granted": False})
        waiting = select(seats.c.id).filter_by(campaign=campaign, granted=False).order_by(seats.c.id.desc())
        oldest = connection.scalars(waiting.offset(MAX_REQUESTS)).all()
        connection.execute(seats.delete().where(seats.c.id.in_(oldest)))


def grant(store: Store, device: str, name: str) -> None:
    """Give a character to one who has asked. Whoever else had it, or wanted it, no longer does."""
    with store.within(writing=True) as (connection, campaign):
        character = (seats.c.campaign == campaign) & (seats.c.key == fold(name))
        asked = seats.update().where(character, seats.c.device == device)
        if not connection.execute(asked, {"granted": True}).rowcount:
            raise AffrayError(message("That request has been withdrawn."))
        connection.execute(seats.delete().where(character, seats.c.device != device))


def release(store: Store, device: str, name: str) -> None:
    """End a claim, whether or not it was granted."""
    with store.within(writing=True) as (connection, campaign):
        connection.execute(seats.delete().filter_by(campaign=campaign, device=device, key=fold(name)))


def release_all(store: Store) -> None:
    """End every claim, in every campaign."""
    if store.database.exists:
        with store.database.transaction(writing=True, exclusive=True) as connection:
            connection.execute(seats.delete())
