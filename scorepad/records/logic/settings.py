"""What a group chooses for its pad, and which evenings a new stake holds for."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from itertools import islice, pairwise

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.records import Pad
from scorepad.pad.logic.writes import merge_edits, require_seen

_DAY = timedelta(days=1)
EarlierStakes = tuple[tuple[date, Decimal | None], ...]


class Reach(StrEnum):
    """The evenings that a stake is meant for."""

    UNSETTLED = auto()
    LATEST = auto()
    """Those, and the latest evening that has play."""
    ALL = auto()


@dataclass(frozen=True, slots=True)
class Settings:
    name: str
    time_zone: str | None
    stake: Decimal | None
    season_month: int | None = None
    least_rubbers: int | None = None
    """None, here and for the month, keeps what is stored."""
    reach: Reach = Reach.UNSETTLED


def settings_of(pad: Pad) -> dict[str, object]:
    names = ("name", "time_zone", "stake", "season_month", "least_rubbers")
    return {name: getattr(pad, name) for name in names}


def has_had_stake(pad: Pad) -> bool:
    return bool(pad.stake or pad.earlier_stakes)


def settled_until(pad: Pad, now: datetime, latest: date) -> date:
    """The last day whose money is settled, given the latest evening that has play."""
    today = pad.last_day(now)
    if pad.finished or pad.is_idle(now):
        return max(latest, today - _DAY)
    return min(pad.evening, today) - _DAY


def change(draft: Draft, chosen: Settings) -> None:
    """Store the settings that the sender changed. A new time zone dates only later evenings."""
    pad, stored = draft.pad, settings_of(draft.pad)
    season = {"season_month": chosen.season_month, "least_rubbers": chosen.least_rubbers}
    sent: dict[str, object] = {key: value for key, value in season.items() if value is not None}
    sent |= {"name": chosen.name, "time_zone": chosen.time_zone, "stake": chosen.stake or None}
    edited = merge_edits(draft.write, stored, sent)
    if chosen.reach is not Reach.UNSETTLED and edited["stake"] != sent["stake"]:
        require_seen(draft.write, {"stake": pad.stake})
    if chosen.reach is not Reach.UNSETTLED or edited["stake"] != pad.stake:
        edited["earlier_stakes"] = _earlier_stakes(draft, edited["stake"], chosen.reach)
    draft.update_pad(**edited)


def _earlier_stakes(draft: Draft, stake: Decimal | None, reach: Reach) -> EarlierStakes:
    """The pad's `earlier_stakes` once it has this stake for the evenings in `reach`.

    A first stake holds for all evenings, since none of them was settled in money.
    """
    pad = draft.pad
    latest = _latest_evening(draft, pad.last_day(draft.now))
    if reach is Reach.ALL or not has_had_stake(pad) or latest is None:
        return ()
    last = settled_until(pad, draft.now, latest)
    if reach is Reach.LATEST:
        require_seen(draft.write, {"latest": latest})
        last = min(last, latest - _DAY)
    if _latest_evening(draft, last) is None:
        return ()
    held = [each for each in pad.earlier_stakes if each[0] < last]
    held += [(last, pad.stake_on(last)), (date.max, stake)]
    return tuple(each for each, following in pairwise(held) if each[1] != following[1])


def _latest_evening(draft: Draft, until: date) -> date | None:
    rubbers = map(draft.rubber, draft.stored.rubber_ids())
    played = (r.evening for r in rubbers if r.entries and not r.struck and r.evening <= until)
    past = (r.evening for r in draft.past_results().values() if not r.struck and r.evening <= until)
    return max([*islice(played, 1), *past], default=None)
