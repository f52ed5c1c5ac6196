"""`Store`: the fights and the roster of one campaign at a time."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple, Self, TypedDict

from sqlalchemy import Connection, select

from affray.engine.model.encounter import Encounter, checked_name
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import message, translated
from affray.spelling import fold, match, suggest
from affray.store import campaigns, schema
from affray.store.campaigns import ListedCampaign
from affray.store.database import Database
from affray.store.history import FightRow, StoredHistory, insert_fight, past_fights
from affray.store.schema import fights
from affray.table.campaign import characters
from affray.table.campaign.roster import RosterEntry, enrolled, suffixes
from affray.table.fight import Fight
from affray.table.files.plugins import installed
from affray.table.views.documents import CombatantStatus, Progress
from affray.table.views.numbering import stem_and_number
from affray.table.views.status import status_of


class ListedFight(Progress):
    """One of a campaign's fights."""

    number: int
    started: str
    current: bool
    foes: list[str]
    """The kinds of combatant who are not on the players' side."""


class ListedEntry(TypedDict):
    """One character or monster on a roster."""

    name: str
    character: bool
    table: dict[str, object]
    status: CombatantStatus | None
    """A character's, as their last fight left it."""


class ChangeMarker(NamedTuple):
    """The current fight's key in the store, and its last command. One or the other changes with every line."""

    fight: int
    head: int


class Store:
    """A database of campaigns and their fights.

    `place` is a path or a SQLAlchemy URL; by default `AFFRAY_DB`, or a file in the user's data folder.

    `campaign` is by default `AFFRAY_CAMPAIGN`, or else the one last used.
    """

    def __init__(self, place: str | os.PathLike[str] | None = None, campaign: str | None = None) -> None:
        self.database = Database(place)
        self._campaign = campaign or os.environ.get("AFFRAY_CAMPAIGN")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.database.close()

    @contextmanager
    def within(self, *, writing: bool) -> Iterator[tuple[Connection, int]]:
        """Open a transaction, and yield its connection and the campaign's key.

        In a store with no campaign, writing creates the first one, and reading finds nothing.
        """
        with self.database.transaction(writing=writing, exclusive=writing) as connection:
            number = campaigns.find(connection, self._campaign)
            if number is None and self._campaign:
                names = [each["name"] for each in campaigns.listing(connection, None)]
                raise AffrayError(
                    message('There is no campaign "{name}".', name=self._campaign)
                    + suggest(self._campaign, names)
                    + " "
                    + message('"affray campaign new NAME" begins one.')
                )
            if number is None and writing:
                number = campaigns.create(connection, translated(campaigns.FIRST), current=True)
            yield connection, number or 0

    # Campaigns.

    def campaigns(self) -> list[ListedCampaign]:
        """List the campaigns."""
        if not self.database.exists:
            return []
        with self.within(writing=False) as (connection, current):
            return campaigns.listing(connection, current)

    def switch_campaign(self, name: str, *, new: bool = False) -> None:
        """Make a campaign the current one, beginning it if it is `new`."""
        with self.database.transaction(writing=True, exclusive=True) as connection:
            known = [each["name"] for each in campaigns.listing(connection, None)]
            if new and fold(name := checked_name(name, message("campaign"))) in map(fold, known):
                raise AffrayError(message('There is a campaign "{name}" already.', name=name))
            if new:
                campaigns.create(connection, name, current=True)
            else:
                name = match(name, known, message("campaign"))
                turn = {"taken_up": campaigns.next_taken_up(connection, schema.campaigns)}
                connection.execute(
                    schema.campaigns.update().where(schema.campaigns.c.key == fold(name)), turn
                )
        self._campaign = name

    # The roster.

    def enrol(self, tables: Sequence[tuple[dict[str, object], bool]], *, replace: bool = False) -> list[str]:
        """Put `[[combatant]]` tables on the roster, each as a character or not, and return their names.

        A table whose name is taken by a different sheet gets a letter, as in "Orc B". With `replace`, it
        takes that sheet's place instead.
        """
        with self.within(writing=True) as (connection, number):
            known = campaigns.roster_of(connection, number)
            added: dict[str, RosterEntry] = {}
            for table, character in tables:
                entry, taken = enrolled(table, character), added if replace else known | added
                for suffix in suffixes():
                    name = f"{entry.name}{suffix}"
                    renamed = entry._replace(name=name, keys=entry.keys | {"name": name})
                    if taken.get(fold(name), renamed) == renamed:
                        added[fold(name)] = renamed
                        break
            campaigns.enrol(connection, number, added.values())
        return [entry.name for entry in added.values()]

    def enrolled(self) -> dict[str, RosterEntry]:
        """Return the roster's sheets, by folded name."""
        if not self.database.exists:
            return {}
        with self.within(writing=False) as (connection, number):
            return campaigns.roster_of(connection, number)

    def strike_off(self, name: str) -> str:
        """Remove somebody from the roster, and return their name. The fights that they were in are kept."""
        with self.within(writing=True) as (connection, number):
            name = match(
                name,
                (each.name for each in campaigns.roster_of(connection, number).values()),
                message("roster entry"),
            )
            campaigns.strike_off(connection, number, name)
        return name

    def roster(self) -> list[ListedEntry]:
        """List the roster, with each character's status as their last fight left it."""
        if not self.database.exists:
            return []
        with self.within(writing=False) as (connection, number):
            listed, plugins, past = [], installed(), past_fights(connection, number)
            for entry in campaigns.roster_of(connection, number).values():
                seen = characters.last_seen(entry.name, past, plugins) if entry.character else None
                status = seen and next(
                    (who for who in status_of(seen.fight.snapshot)["combatants"] if who["id"] == seen.number),
                    None,
                )
                listed.append(
                    ListedEntry(name=entry.name, character=entry.character, table=entry.keys, status=status)
                )
            return listed

    def with_roster(self, encounter: Encounter, plugins: Mapping[str, Plugin] | None = None) -> Encounter:
        """Return an encounter with sheets from the roster, and its characters as their last fight left them."""
        if not self.database.exists:
            return characters.with_roster(encounter, {}, lambda: (), {})
        with self.within(writing=False) as (connection, number):
            roster = campaigns.roster_of(connection, number)
            plugins = installed() if plugins is None and roster else plugins or {}
            return characters.with_roster(encounter, roster, lambda: past_fights(connection, number), plugins)

    # Saved encounters.

    def encounters(self) -> dict[str, Table]:
        """Return the saved encounters, by folded name. Each is what an encounter file holds."""
        if not self.database.exists:
            return {}
        with self.within(writing=False) as (connection, number):
            return campaigns.encounters_of(connection, number)

    def save_encounter(self, content: Table, *, replacing: str = "") -> None:
        """Keep an encounter for later, under its name. It takes the place only of the one that it is `replacing`."""
        name = checked_name(str(content.get("name", "")), message("encounter"))
        with self.within(writing=True) as (connection, number):
            campaigns.delete_encounter(connection, number, replacing)
            if fold(name) in campaigns.encounters_of(connection, number):
                raise AffrayError(
                    message(
                        'There is a saved encounter "{name}" already. Give this one another name.', name=name
                    )
                )
            campaigns.save_encounter(connection, number, content | {"name": name})

    def delete_encounter(self, name: str) -> None:
        """Remove a saved encounter."""
        with self.within(writing=True) as (connection, number):
            campaigns.delete_encounter(connection, number, name)

    # Fights.

    def keep(self, fight: Fight, *, rehearsal: bool = False) -> Fight:
        """Store a copy of a fight as the current one, and return that copy. No other fight is touched.

        Characters do not carry the wounds of a `rehearsal` to their next fight.
        """
        with fight.history.reading():
            links, head, snapshot = list(fight.history.links()), fight.history.head, fight.history.snapshot()
        with self.within(writing=True) as (connection, number):
            row = FightRow(
                started=datetime.now(UTC).replace(tzinfo=None),
                rehearsal=rehearsal,
                head=head,
                reported=0,
                taken_up=campaigns.next_taken_up(connection, fights),
                snapshot=snapshot,
            )
            kept = insert_fight(connection, number, row, links)
        return Fight(StoredHistory(self.database, kept), fight.plugins)

    def fight(self, number: int | None = None, *, plugins: Mapping[str, Plugin] | None = None) -> Fight:
        """Return the campaign's current fight, or another by its number."""
        return Fight(StoredHistory(self.database, self._find(number)), plugins)

    def resume(self, number: int) -> Fight:
        """Make a stored fight the current one."""
        found = self._find(number)
        with self.within(writing=True) as (connection, _):
            connection.execute(
                fights.update().where(fights.c.id == found),
                {"taken_up": campaigns.next_taken_up(connection, fights)},
            )
        return Fight(StoredHistory(self.database, found))

    def fights(self) -> list[ListedFight]:
        """List the campaign's fights, oldest first."""
        if not self.database.exists:
            return []
        with self.within(writing=False) as (connection, number):
            rows = connection.execute(
                select(fights).where(fights.c.campaign == number).order_by(fights.c.id)
            ).all()
        latest = max((row.taken_up for row in rows), default=0)
        return [
            ListedFight(
                number=place,
                started=row.started.replace(tzinfo=UTC).isoformat(),
                rehearsal=row.rehearsal,
                name=status["name"],
                round=status["round"],
                seconds=status["seconds"],
                over=status["over"],
                winner=status["winner"],
                current=row.taken_up == latest,
                foes=list(
                    dict.fromkeys(
                        stem_and_number(who["name"])[0]
                        for who in status["combatants"]
                        if who["side"] not in status["players"]
                    )
                ),
            )
            for place, row in enumerate(rows, 1)
            for status in [status_of(row.snapshot)]
        ]

    def change_marker(self) -> ChangeMarker | None:
        """Return something that changes whenever the current fight does, at the cost of one small query."""
        if not self.database.exists:
            return None
        with self.within(writing=False) as (connection, number):
            query = select(fights.c.id, fights.c.head).where(fights.c.campaign == number)
            row = connection.execute(query.order_by(fights.c.taken_up.desc()).limit(1)).first()
        return ChangeMarker(*row) if row else None

    def _find(self, number: int | None) -> int:
        """Return the key of the campaign's fight with a number, or else of the current one."""
        turns: dict[int, int] = {}
        if self.database.exists:
            with self.within(writing=False) as (connection, mine):
                query = select(fights.c.id, fights.c.taken_up).where(fights.c.campaign == mine)
                turns = dict(connection.execute(query.order_by(fights.c.id)).all())
        if turns and number is None:
            return max(reversed(turns), key=turns.__getitem__)
        if number is not None and 1 <= number <= len(turns):
            return list(turns)[number - 1]
        if number is None:
            raise NoFightError(
                message(
                    'There is no fight in {store} yet. Open one with "affray start FILE".',
                    store=self.database.name,
                )
            )
        raise AffrayError(
            message('There is no fight {number} in this campaign. "affray fights" lists them.', number=number)
        )


class NoFightError(AffrayError):
    """The campaign has no fight yet."""
