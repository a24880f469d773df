"""The changes to each scenario draft that can be undone."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("own_scenarios", sa.Column("undo", sa.Text, nullable=False, server_default=""))
