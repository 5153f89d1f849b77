"""Pads, players, rubbers, changes and writes."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SEATS = ("north", "east", "south", "west")


def _pad_id() -> sa.Column[int]:
    return sa.Column("pad_id", sa.BigInteger, sa.ForeignKey("pads.id"), primary_key=True)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "pads",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("scoring_key", sa.Text, nullable=False, unique=True),
        sa.Column("viewing_key", sa.Text, nullable=False, unique=True),
        *_texts("name"),
        sa.Column("time_zone", sa.Text),
        sa.Column("stake", sa.Text),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("current_rubber_id", sa.Integer, nullable=False),
        sa.Column("evening", sa.Date, nullable=False),
        sa.Column("played_at", sa.DateTime, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
    )
    op.create_table(
        "players",
        _pad_id(),
        _number("id"),
        *_texts("name"),
        sa.Column("waiting", sa.Boolean, nullable=False),
    )
    op.create_table(
        "rubbers",
        _pad_id(),
        _number("id"),
        *(sa.Column(seat, sa.Integer, nullable=False) for seat in SEATS),
        *_texts("first_dealer", "rules", "note", "dealer"),
        sa.Column("evening", sa.Date, nullable=False),
        sa.Column("struck", sa.Boolean, nullable=False),
        sa.Column("trump", sa.Text),
        sa.Column("honours", sa.Text),
        *(sa.ForeignKeyConstraint(["pad_id", s], ["players.pad_id", "players.id"]) for s in SEATS),
    )
    op.create_index("rubbers_by_evening", "rubbers", ["pad_id", "evening", "id"])
    op.create_table(
        "changes",
        _pad_id(),
        _number("rubber_id"),
        _number("number"),
        *_texts("write_id", "action", "phone", "entry_id", "dealer", "facts"),
        sa.Column("at", sa.DateTime),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("place", sa.Double, nullable=False),
        sa.Column("trump", sa.Text),
        sa.ForeignKeyConstraint(["pad_id", "rubber_id"], ["rubbers.pad_id", "rubbers.id"]),
    )
    op.create_table(
        "writes",
        _pad_id(),
        sa.Column("id", sa.Text, primary_key=True),
        *_texts("content", "seen"),
        sa.Column("rubber_id", sa.Integer),
        sa.Column("at", sa.DateTime, nullable=False),
    )
    op.create_table("pad_starts", *_texts("address"), sa.Column("at", sa.DateTime, nullable=False))
    op.create_index("pad_starts_by_address", "pad_starts", ["address"])
    op.create_index("pad_starts_by_time", "pad_starts", ["at"])
    server_values = op.create_table(
        "server_values", sa.Column("name", sa.Text, primary_key=True), *_texts("value")
    )
    op.bulk_insert(server_values, [{"name": "secret_key", "value": secrets.token_hex(32)}])
