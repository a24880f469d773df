"""Each slot's waiting list and no-shows."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("event_slots", sa.Column("unseated", sa.Text, nullable=False, server_default="[]"))
