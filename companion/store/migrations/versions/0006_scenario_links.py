"""The links to scenario drafts, and which drafts several browsers edit together."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "shares",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("play_code", sa.String(16), index=True, unique=True),
        sa.Column("edit_code", sa.String(16), index=True, unique=True),
        sa.Column("bases", sa.Text, nullable=False),
    )
    op.add_column("own_scenarios", sa.Column("share", sa.String(16)))
    op.add_column("own_scenarios", sa.Column("parted_at_edition", sa.String(16)))
    op.create_index("ix_own_scenarios_share", "own_scenarios", ["share"])
