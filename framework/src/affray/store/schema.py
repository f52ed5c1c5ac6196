"""The tables. A change here needs a migration, and `REVISION` moved on to it."""

from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Index, Integer, MetaData, Table, Text

REVISION = "0001"
VERSION_TABLE = "affray_version"

metadata = MetaData()

fights = Table(
    "affray_fights",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("started", DateTime, nullable=False),
    # The fight taken up last, which has the highest number here, is the current one.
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
