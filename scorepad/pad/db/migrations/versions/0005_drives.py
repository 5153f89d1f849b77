"""Whist drives, their hands, and their tables' links."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _keys(*names: str) -> list[sa.Column[int]]:
    pad = sa.Column("pad_id", sa.BigInteger, sa.ForeignKey("pads.id"), primary_key=True)
    return [pad, *(sa.Column(n, sa.Integer, primary_key=True, autoincrement=False) for n in names)]


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def _of_drive() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["pad_id", "drive_id"], ["drives.pad_id", "drives.id"])


def upgrade() -> None:
    for name in ("last_drive_id", "open_drive_id"):
        op.add_column("pads", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "drives",
        *_keys("id"),
        *_texts("facts", "name", "finals"),
        sa.Column("evening", sa.Date, nullable=False),
        sa.Column("struck", sa.Boolean, nullable=False),
    )
    op.create_table(
        "drive_sittings",
        *_keys("drive_id", "hand", "table_number"),
        *_texts("seating", "movers", "phone"),
        sa.Column("outcome", sa.Text),
        sa.Column("at", sa.BigInteger),
        _of_drive(),
    )
    op.create_table(
        "drive_tables",
        *_keys("drive_id", "number"),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        _of_drive(),
    )
