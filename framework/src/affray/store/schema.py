"""The tables. A change here needs a migration, and `REVISION` moved on to it."""

from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Index, Integer, MetaData, Table, Text

REVISION = "0002"
VERSION_TABLE = "affray_version"

metadata = MetaData()

campaigns = Table(
    "affray_campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("key", Text, nullable=False, unique=True),
    Column("taken_up", Integer, nullable=False),
)

roster = Table(
    "affray_roster",
    metadata,
    Column("campaign", Integer, ForeignKey("affray_campaigns.id"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("character", Boolean, nullable=False),
    Column("sheet", JSON, nullable=False),
)

# Prepared for later. Each is what an encounter file holds, and may be unfinished.
encounters = Table(
    "affray_encounters",
    metadata,
    Column("campaign", Integer, ForeignKey("affray_campaigns.id"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("content", JSON, nullable=False),
)

# Which browser plays a character, or has asked to. A device is a hash of the browser's secret.
seats = Table(
    "affray_seats",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign", Integer, ForeignKey("affray_campaigns.id"), nullable=False),
    Column("device", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("granted", Boolean, nullable=False),
)

fights = Table(
    "affray_fights",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("campaign", Integer, ForeignKey("affray_campaigns.id"), nullable=False),
    Column("rehearsal", Boolean, nullable=False),
    Column("reported", Integer, nullable=False),
    Column("started", DateTime, nullable=False),
    # The fight started or resumed last, which has the highest number here, is the current one.
    Column("taken_up", Integer, nullable=False),
    # The number of the last command that stands, and the state that it led to.
    Column("head", Integer, nullable=False),
    Column("snapshot", JSON, nullable=False),
)

# Rows are only ever added. A line typed after an undo starts a new branch from its parent.
commands = Table(
    "affray_commands",
    metadata,
    Column("fight", Integer, ForeignKey("affray_fights.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("parent", Integer, nullable=False),
    Column("previous", Integer, nullable=False),
    Column("corrects", Boolean, nullable=False),
    Column("line", Text, nullable=False),
    Column("effects", JSON, nullable=False),
    Column("events", JSON, nullable=False),
    Column("dice", JSON, nullable=False),
    Column("tweaks", JSON, nullable=False),
    Index("affray_commands_by_parent", "fight", "parent"),
)
