"""House rules and Nordic whist. From here on, rules may have settings and deals a contract."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("pads", sa.Column("our_rules", sa.Text, nullable=False, server_default=""))
    op.add_column("rubbers", sa.Column("bid", sa.Text))
