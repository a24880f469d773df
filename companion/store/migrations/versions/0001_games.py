"""Games, their history and their seats."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "scenario_copies",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("scenario", sa.String(64), sa.ForeignKey("scenario_copies.digest"), nullable=False),
        sa.Column("seed", sa.Text),
        sa.Column("rev", sa.Integer, nullable=False),
        sa.Column("played_at", sa.DateTime, nullable=False),
        sa.Column("deleted_at", sa.DateTime),
        sa.Column("head", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "history",
        sa.Column("game_id", sa.String(16), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("rev", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("about", sa.Integer),
        sa.Column("body", sa.Text, nullable=False),
        sa.UniqueConstraint("game_id", "key", name="history_key"),
    )
    reversal = sa.text("about IS NOT NULL")
    op.create_index(
        "history_reversals", "history", ["game_id", "about"], sqlite_where=reversal, postgresql_where=reversal
    )
    op.create_table(
        "seats",
        sa.Column("token", sa.String(64), primary_key=True),
        sa.Column(
            "game_id",
            sa.String(16),
            sa.ForeignKey("games.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        sa.Column("seat", sa.String(40), nullable=False),
        sa.Column("code", sa.String(16), nullable=False, index=True, unique=True),
    )
    op.create_table(
        "holdings",
        sa.Column("browser", sa.String(64), primary_key=True),
        sa.Column(
            "token",
            sa.String(64),
            sa.ForeignKey("seats.token", ondelete="CASCADE", onupdate="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("owner", sa.Boolean, nullable=False),
    )
