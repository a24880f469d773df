"""The read-only links to finished games' reports."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "report_links",
        sa.Column("game_id", sa.String(16), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("code", sa.String(64), nullable=False, index=True, unique=True),
        sa.Column("rev", sa.Integer),
    )
