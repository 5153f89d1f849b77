"""A journal for each rubber, and a mark that keeps a removed player's id from being used again."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("rubbers", sa.Column("journal", sa.Text))
    op.add_column(
        "pads", sa.Column("last_removed_player_id", sa.Integer, nullable=False, server_default="0")
    )
