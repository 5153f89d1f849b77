"""Storing what a group chooses for its pad."""

from decimal import Decimal

from scorepad.pad import settings
from scorepad.pad.records import Pad
from scorepad.pad.settings import Reach, Settings
from scorepad.pad.writes import Write, digest
from scorepad.storage.db.database import Database
from scorepad.storage.working_copy import carry_out_on_copy


def change_settings(
    database: Database,
    pad: Pad,
    *,
    name: str,
    time_zone: str | None,
    stake: Decimal | None,
    write: Write | None = None,
    season_month: int | None = None,
    least_rubbers: int | None = None,
    reach: Reach = Reach.UNSETTLED,
) -> None:
    """Rubbers keep their dates, and evenings outside the stake's `reach` keep their stake."""
    chosen = Settings(name, time_zone, stake, season_month, least_rubbers, reach)
    further = (
        () if chosen == Settings(name, time_zone, stake) else (season_month, least_rubbers, reach)
    )
    content = f"change settings {digest(name, time_zone, stake, *further)}"
    # A new stake depends on the latest evening, which may be that of any past result.
    carry_out_on_copy(database, pad, write, content, settings.change, chosen)
