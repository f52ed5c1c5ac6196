"""Campaigns, their rosters, their fights and those fights' commands."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "affray_campaigns",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("taken_up", sa.Integer, nullable=False),
    )
    op.create_table(
        "affray_roster",
        sa.Column("campaign", sa.Integer, sa.ForeignKey("affray_campaigns.id"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("character", sa.Boolean, nullable=False),
        sa.Column("sheet", sa.JSON, nullable=False),
    )
    op.create_table(
        "affray_fights",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("campaign", sa.Integer, sa.ForeignKey("affray_campaigns.id"), nullable=False),
        sa.Column("rehearsal", sa.Boolean, nullable=False),
        sa.Column("reported", sa.Integer, nullable=False),
        sa.Column("started", sa.DateTime, nullable=False),
        sa.Column("taken_up", sa.Integer, nullable=False),
        sa.Column("head", sa.Integer, nullable=False),
        sa.Column("snapshot", sa.JSON, nullable=False),
    )
    op.create_table(
        "affray_commands",
        sa.Column("fight", sa.Integer, sa.ForeignKey("affray_fights.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("parent", sa.Integer, nullable=False),
        sa.Column("previous", sa.Integer, nullable=False),
        sa.Column("corrects", sa.Boolean, nullable=False),
        sa.Column("line", sa.Text, nullable=False),
        sa.Column("effects", sa.JSON, nullable=False),
        sa.Column("events", sa.JSON, nullable=False),
        sa.Column("dice", sa.JSON, nullable=False),
        sa.Column("tweaks", sa.JSON, nullable=False),
    )
    op.create_index("affray_commands_by_parent", "affray_commands", ["fight", "parent"])
