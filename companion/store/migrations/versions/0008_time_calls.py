"""The desk's calls of the last turn and of time at each table, and the day of a slot that has no times."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("event_slots", sa.Column("day", sa.String(10)))
    for name in ("last_turn_called_at", "time_called_at", "time_calls_at"):
        op.add_column("event_tables", sa.Column(name, sa.DateTime))
    waits = sa.Column("time_calls_wait", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("event_tables", waits)
