"""Encounters that are saved for later."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "affray_encounters",
        sa.Column("campaign", sa.Integer, sa.ForeignKey("affray_campaigns.id"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("content", sa.JSON, nullable=False),
    )
