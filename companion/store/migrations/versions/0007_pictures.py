"""The pictures on notes and briefings."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "pictures",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("file", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "game_pictures",
        sa.Column("game_id", sa.String(16), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("picture_id", sa.String(32), sa.ForeignKey("pictures.id"), primary_key=True, index=True),
    )
