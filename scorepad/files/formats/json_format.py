"""The shape of a pad's JSON, for both reading and writing. `docs/formats.md` describes it.

A key is left out where it has its default, unless that default is marked as `always_written`.
"""

from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, field

from scorepad.drives.logic.facts import RoundFacts
from scorepad.drives.logic.records import CREDITS, Count, Scoring
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Among, Contest, Direction
from scorepad.pad.logic import limits
from scorepad.pad.logic.facts import DealFacts
from scorepad.pad.logic.limits import LARGEST_ID
from scorepad.pad.logic.records import Action
from scorepad.whist.cards import Suit
from scorepad.whist.deal import MOST_POINTS, TRICKS, Honours
from scorepad.whist.nordic import Bid
from scorepad.whist.rules import Penalty
from scorepad.whist.seats import BySeat, Seat, Side

FORMAT = "scorepad"
FORMAT_VERSION = 2
"""It is the one that is written, and the newest that is read."""

# A total is stored as it was typed, even if no card could come to it.
_MOST_TRICKS = 99_999

Id = Annotated[int, Meta(ge=1, le=LARGEST_ID)]
Tricks = Annotated[int, Meta(ge=0, le=TRICKS)]
_Points = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
_Revokes = Annotated[tuple[Penalty, ...], Meta(max_length=limits.REVOKES_PER_SIDE)]
_Stake = Annotated[str, Meta(pattern=r"\A[0-9]{1,7}(\.[0-9]{1,2})?\Z")]
_Moment = str
"""As a `datetime`, any number would be taken for a time."""
_Token = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
_Card = Annotated[int, Meta(ge=1, le=limits.DRIVE_CARDS)]
_Hand = Annotated[int, Meta(ge=1, le=limits.DRIVE_HANDS)]
_HandOrZero = Annotated[int, Meta(ge=0, le=limits.DRIVE_HANDS)]
_Runs = Annotated[tuple[tuple[_Hand, _Hand], ...], Meta(max_length=limits.DRIVE_HANDS)]
_Total = Annotated[float, Meta(ge=0, le=_MOST_TRICKS, multiple_of=0.5)]


def always_written(default: object) -> Any:
    """The default of a key that a file may lack. msgspec leaves out none that a function makes."""
    return field(default_factory=lambda: default)


class _Json(Struct, omit_defaults=True):
    pass


class Outline(_Json):
    """What kind of file it is. The long lists are left unparsed, to be read an item at a time."""

    format: Raw = Raw()
    rubbers: list[Raw] | None = None
    other_rubbers: list[Raw] | None = None
    past_results: list[Raw] | None = None
    drives: list[Raw] | None = None
    hands: Raw = Raw()
    ranking: Raw = Raw()
    """Only the file of how one drive stands has these last two."""


class Version(_Json):
    format_version: Id


# The pad itself


class PlayerJson(_Json):
    name: str
    waiting: bool = always_written(False)
    retired: bool = False
    spellings: Annotated[tuple[str, ...], Meta(max_length=limits.SPELLINGS_PER_PLAYER)] = ()


class EarlierStakeJson(_Json):
    until: date
    stake: _Stake | None = always_written(None)


class TableJson(_Json):
    rubber: Id
    evening: date
    played_at: _Moment
    finished: bool = always_written(False)


class PadJson(_Json, kw_only=True):
    """All but the long lists."""

    format: str
    format_version: Id
    name: str | None = always_written("")
    time_zone: str | None = always_written(None)
    stake: _Stake | None = always_written(None)
    earlier_stakes: tuple[EarlierStakeJson, ...] = ()
    season_month: Annotated[int, Meta(ge=1, le=12)] = 1
    least_rubbers: Annotated[int, Meta(ge=0, le=limits.LEAST_RUBBERS)] = 0
    our_rules: str | None = None
    players: Annotated[list[PlayerJson], Meta(max_length=limits.PLAYERS)]
    table: TableJson


# Rubbers


class DealJson(DealFacts, kw_only=True):
    """A deal as it is stored, with the limits that a file must keep to."""

    ns_tricks: Tricks | None = None
    ns_revokes: _Revokes = ()
    ew_revokes: _Revokes = ()
    games: tuple[tuple[_Points, _Points], ...] | None = None
    points: tuple[_Points, _Points] | None = None
    deals: Annotated[int, Meta(ge=0, le=limits.DEALS_PER_RUBBER)] = 0


class EntryJson(DealJson, kw_only=True):
    dealer: Seat
    trump: Suit | None = None
    score: tuple[int, ...] | None = None


class ChangeJson(EntryJson, kw_only=True):
    action: Action
    entry: Annotated[int, Meta(ge=1, le=limits.CHANGES_WITH_UNDO)]
    place: Annotated[float, Meta(ge=-LARGEST_ID, le=LARGEST_ID)]
    at: _Moment | None = always_written(None)
    removed: bool = False


class GameJson(_Json, kw_only=True):
    winner: Side | None = always_written(None)
    value: int | None = always_written(None)
    deals: list[EntryJson]


class ScoredRubberJson(_Json, kw_only=True):
    """The date and the names are null where a CSV gave none."""

    evening: date | None = field(name="date")
    seats: BySeat[str | None]
    rules: str
    winner: Side | None = always_written(None)
    value: int | None = always_written(None)
    games: list[GameJson]
    not_counted: tuple[EntryJson, ...] = always_written(())


class InHandJson(_Json):
    dealer: Seat
    trump: Suit | None = always_written(None)
    honours: Honours | None = always_written(None)
    bid: Bid | None = None


class RubberJson(ScoredRubberJson, kw_only=True):
    id: Id
    first_dealer: Seat
    in_hand: InHandJson
    note: str | None = always_written("")
    struck: bool = always_written(False)
    changes: Annotated[list[ChangeJson], Meta(max_length=limits.CHANGES_WITH_UNDO)]
    source: str | None = None


# Past results


class TotalJson(_Json):
    name: str
    points: Annotated[int, Meta(ge=-limits.PAST_POINTS, le=limits.PAST_POINTS)]


_Totals = Annotated[list[TotalJson], Meta(min_length=1, max_length=limits.PLAYERS_PER_EVENING)]


class ScoredResultJson(_Json, kw_only=True):
    """An evening has `totals`, and a rubber the three keys before that."""

    evening: date | None = field(name="date")
    rules: str
    winners: tuple[str, str] | None = None
    losers: tuple[str, str] | None = None
    points: Annotated[int, Meta(ge=0, le=limits.PAST_POINTS)] | None = None
    totals: _Totals | None = None


class ResultJson(ScoredResultJson, kw_only=True):
    id: Id
    note: str | None = always_written("")
    struck: bool = always_written(False)
    source: str | None = None


# Drives. They have names for the players' ids, and tricks for half tricks.


class PrizesJson(_Json):
    highest: Among
    places: Annotated[int, Meta(ge=1, le=limits.PRIZE_PLACES)]
    halves: Among
    lowest: Among


class SetupJson(_Json):
    evening: date
    hands: _Hand
    break_after: _HandOrZero
    trumps: str
    movement: Movement
    scoring: Scoring
    credit: Annotated[float, Meta(ge=min(CREDITS) // 2, le=max(CREDITS) // 2, multiple_of=0.5)]
    prizes: PrizesJson
    name: str | None = always_written("")


class EntrantJson(_Json):
    card: _Card
    direction: Direction
    name: str | None = always_written(None)
    stays: bool = False
    replaces: Annotated[int, Meta(ge=0, le=limits.DRIVE_CARDS)] = 0
    credited: bool = False
    away: _Runs = ()
    gone: _Runs = ()
    at_break: _Total | None = None
    at_end: _Total | None = None


class CutJson(_Json):
    contest: Contest
    card: _Card
    score: Annotated[float, Meta(ge=-2 * _MOST_TRICKS, le=2 * _MOST_TRICKS, multiple_of=0.5)]


class MovedJson(_Json):
    up: Seat
    down: Seat


class SittingJson(_Json):
    hand: _Hand
    table: _Card
    seats: BySeat[_Card] | None = None
    ns_tricks: Tricks | None = None
    not_played: bool = False
    moved: MovedJson | None = None
    at: _Moment | None = None


_Cuts = Annotated[tuple[CutJson, ...], Meta(max_length=len(Contest) * limits.DRIVE_CARDS)]


class DriveJson(_Json):
    token: _Token
    setup: SetupJson
    entrants: Annotated[list[EntrantJson], Meta(max_length=limits.DRIVE_CARDS)]
    listed: Annotated[int, Meta(ge=len(Seat), le=limits.DRIVE_PLAYERS)]
    rounds: list[RoundFacts]
    called: Annotated[int, Meta(ge=1, le=limits.DRIVE_HANDS + len(Count))]
    ended_after: _HandOrZero
    cuts: _Cuts = always_written(())
    accepted: Annotated[tuple[_Token, ...], Meta(max_length=len(Count))] = always_written(())
    struck: bool = always_written(False)
    sittings: tuple[SittingJson, ...] = always_written(())
    open: bool = False
