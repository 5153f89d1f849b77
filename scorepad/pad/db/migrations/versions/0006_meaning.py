"""The ids that a restore has spent, and who has gone home from a rubber that they sat in.

From here on, an event in a journal also says how many earlier events its sender had seen.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("pads", sa.Column("id_floor", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "players", sa.Column("leaving", sa.Boolean, nullable=False, server_default=sa.false())
    )
