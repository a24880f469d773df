"""Events, with their slots, tables and organisers."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _event(primary_key: bool, index: bool) -> sa.Column[str]:
    key = sa.ForeignKey("events.id", ondelete="CASCADE")
    return sa.Column("event_id", sa.String(16), key, nullable=False, primary_key=primary_key, index=index)


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("token", sa.String(64), nullable=False, index=True, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("zone", sa.Text, nullable=False),
        sa.Column("dice", sa.String(8), nullable=False),
        sa.Column("notice", sa.Text, nullable=False),
        sa.Column("notice_at", sa.DateTime),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("deleted_at", sa.DateTime),
    )
    op.create_table(
        "event_slots",
        _event(primary_key=True, index=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("starts", sa.String(32)),
        sa.Column("ends", sa.String(32)),
        sa.Column("fate", sa.Text, nullable=False),
        sa.Column("removed_at", sa.DateTime),
    )
    op.create_table(
        "event_tables",
        sa.Column("game_id", sa.String(16), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        _event(primary_key=False, index=True),
        sa.Column("slot", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("players", sa.Text, nullable=False),
        sa.Column("called_at", sa.DateTime),
        sa.Column("call", sa.Text, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "organisers",
        sa.Column("browser", sa.String(64), primary_key=True),
        _event(primary_key=True, index=True),
    )
