"""The campaigns in a store, with their rosters and their saved encounters."""

from collections.abc import Iterable
from typing import TypedDict

from sqlalchemy import Connection, Table, func, select

from affray.engine.plugins.sheets import Table as Keys
from affray.messages import message
from affray.spelling import fold
from affray.store.schema import campaigns, encounters, fights, roster
from affray.table.campaign.roster import RosterEntry

FIRST = message("My campaign")


class ListedCampaign(TypedDict):
    """One campaign, with the numbers of its fights and of its roster's entries."""

    name: str
    fights: int
    roster: int
    current: bool


def next_taken_up(connection: Connection, table: Table) -> int:
    """Return the `taken_up` that makes a row the current one."""
    return (connection.scalar(select(func.max(table.c.taken_up))) or 0) + 1


def find(connection: Connection, name: str | None) -> int | None:
    """Return the key of the campaign with a name. With no name, return that of the current one."""
    query = select(campaigns.c.id).order_by(campaigns.c.taken_up.desc(), campaigns.c.id).limit(1)
    number: int | None = connection.scalar(query.where(campaigns.c.key == fold(name)) if name else query)
    return number


def create(connection: Connection, name: str, *, current: bool) -> int:
    """Add a campaign."""
    row = {
        "name": name,
        "key": fold(name),
        "taken_up": next_taken_up(connection, campaigns) if current else 0,
    }
    number: int = connection.execute(campaigns.insert().returning(campaigns.c.id), row).scalar_one()
    return number


def listing(connection: Connection, current: int | None) -> list[ListedCampaign]:
    """List the campaigns, oldest first."""
    sizes = {
        table: dict(
            connection.execute(select(table.c.campaign, func.count()).group_by(table.c.campaign)).all()
        )
        for table in (fights, roster)
    }
    return [
        ListedCampaign(
            name=row.name,
            fights=sizes[fights].get(row.id, 0),
            roster=sizes[roster].get(row.id, 0),
            current=row.id == current,
        )
        for row in connection.execute(select(campaigns).order_by(campaigns.c.id))
    ]


def roster_of(connection: Connection, campaign: int | None) -> dict[str, RosterEntry]:
    """Return a roster, by folded name."""
    rows = connection.execute(select(roster).where(roster.c.campaign == campaign)).all()
    return {
        row.key: RosterEntry(row.name, row.sheet, row.character)
        for row in sorted(rows, key=lambda row: row.key)
    }


def enrol(connection: Connection, campaign: int, entries: Iterable[RosterEntry]) -> None:
    """Add entries to a roster. Each replaces any entry of the same name."""
    for entry in entries:
        strike_off(connection, campaign, entry.name)
        row = {
            "campaign": campaign,
            "key": fold(entry.name),
            "name": entry.name,
            "character": entry.character,
        }
        connection.execute(roster.insert(), row | {"sheet": entry.keys})


def strike_off(connection: Connection, campaign: int, name: str) -> None:
    """Remove an entry from a roster."""
    connection.execute(roster.delete().where(roster.c.campaign == campaign, roster.c.key == fold(name)))


def encounters_of(connection: Connection, campaign: int) -> dict[str, Keys]:
    """Return the saved encounters, by folded name and in its order."""
    query = select(encounters.c.key, encounters.c.content).where(encounters.c.campaign == campaign)
    return dict(sorted(((row.key, row.content) for row in connection.execute(query)), key=lambda row: row[0]))


def save_encounter(connection: Connection, campaign: int, content: Keys) -> None:
    """Keep an encounter, in the place of any of the same name."""
    delete_encounter(connection, campaign, content["name"])
    connection.execute(
        encounters.insert(), {"campaign": campaign, "key": fold(content["name"]), "content": content}
    )


def delete_encounter(connection: Connection, campaign: int, name: str) -> None:
    """Remove a saved encounter."""
    connection.execute(
        encounters.delete().where(encounters.c.campaign == campaign, encounters.c.key == fold(name))
    )
