"""Storing what a group chooses for its pad."""

from decimal import Decimal

from scorepad.pad import history
from scorepad.pad.records import Pad
from scorepad.pad.writes import Write, digest
from scorepad.storage.db.database import Database
from scorepad.storage.writing import carry_out


def change_settings(
    database: Database,
    pad: Pad,
    *,
    name: str,
    time_zone: str | None,
    stake: Decimal | None,
    write: Write | None = None,
) -> None:
    """Rubbers keep the dates they have: a new time zone dates only later evenings."""
    content = f"change settings {digest(name, time_zone, stake)}"
    carry_out(database, pad, write, content, history.change_settings, name, time_zone, stake)
