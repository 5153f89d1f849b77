"""Past results, tallies, seasons, earlier stakes, retired players and what imports remember."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _add(table: str, name: str, kind: type[sa.Text | sa.Integer], default: str = "") -> None:
    op.add_column(table, sa.Column(name, kind, nullable=False, server_default=default))


def upgrade() -> None:
    _add("pads", "earlier_stakes", sa.Text)
    _add("pads", "season_month", sa.Integer, "1")
    _add("pads", "least_rubbers", sa.Integer, "0")
    _add("pads", "last_removed_rubber_id", sa.Integer, "0")
    _add("pads", "last_removed_result_id", sa.Integer, "0")
    op.add_column(
        "players", sa.Column("retired", sa.Boolean, nullable=False, server_default=sa.false())
    )
    _add("players", "spellings", sa.Text)
    _add("rubbers", "tally", sa.Text)
    _add("rubbers", "source", sa.Text)
    op.create_table(
        "past_results",
        sa.Column("pad_id", sa.BigInteger, sa.ForeignKey("pads.id"), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("evening", sa.Date, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("scores", "rules", "note")),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("is_rubber", "struck")),
        sa.Column("source", sa.Text, nullable=False),
    )
    op.create_index("past_results_by_evening", "past_results", ["pad_id", "evening", "id"])
    op.create_table(
        "imports",
        sa.Column("pad_id", sa.BigInteger, sa.ForeignKey("pads.id"), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("taken_back", sa.Boolean, nullable=False),
        sa.Column("receipt", sa.Text, nullable=False),
    )
