"""What a pad holds, as frozen values. Scores are derived from them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import StrEnum, auto
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Honours, deals_in, honours_in, is_from_paper
from scorepad.whist.game import Game
from scorepad.whist.nordic import Bid
from scorepad.whist.reasons import DealResult
from scorepad.whist.rubber import RubberScore, score_rubber
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat

EVENING_ENDS_AFTER = timedelta(hours=6)


def known_zone(name: str | None) -> str | None:
    """The time zone's name, if there is such a zone."""
    try:
        return ZoneInfo(name).key if name else None
    except (KeyError, ValueError, OSError):
        return None


def local_time(moment: datetime, time_zone: str | None) -> datetime:
    """A pad whose phone named no zone follows the server's."""
    return moment.astimezone(ZoneInfo(time_zone) if time_zone else None)


@dataclass(frozen=True, slots=True)
class Pad:
    id: int
    scoring_key: str
    viewing_key: str
    name: str
    """Empty if the group gave none."""
    time_zone: str | None
    stake: Decimal | None
    revision: int
    current_rubber_id: int
    evening: date
    """The date of the latest evening at the table."""
    played_at: datetime
    finished: bool
    """The group has said that it is done for tonight."""
    last_removed_player_id: int = 0
    """New players get higher ids than this, so that an old page cannot act on someone else."""
    earlier_stakes: tuple[tuple[date, Decimal | None], ...] = ()
    """Each stake that has been replaced, with the last day on which it held. Oldest first."""
    season_month: int = 1
    """The month in which a season starts."""
    least_rubbers: int = 0
    """How many rubbers a player needs in a season to be given a place."""
    last_removed_rubber_id: int = 0
    last_removed_result_id: int = 0
    """As `last_removed_player_id`, for what has gone with an import that was taken back."""
    our_rules: str = ""
    """The house rules that the group chose last, as text."""
    last_drive_id: int = 0
    """0 for a pad that has never had a drive, which then reads nothing about drives."""
    open_drive_id: int = 0
    """The drive on which the pad's links open, until a rubber is played."""
    id_floor: int = 0
    """Set by a restore. Pages that are still open may name any id up to this one."""

    def next_id(self, *taken: int) -> int:
        """The id for a new player, rubber, result, drive or import. None is ever given twice."""
        return max((self.id_floor, *taken)) + 1

    def stake_on(self, evening: date) -> Decimal | None:
        return next((stake for last, stake in self.earlier_stakes if evening <= last), self.stake)

    def is_idle(self, now: datetime) -> bool:
        return now - self.played_at > EVENING_ENDS_AFTER

    def evening_at(self, now: datetime) -> date:
        """The evening that play at this moment belongs to: midnight alone does not end one."""
        is_near = abs(now - self.played_at) <= EVENING_ENDS_AFTER
        goes_on = is_near and self.evening <= self.last_day(now)
        return self.evening if goes_on else local_time(now, self.time_zone).date()

    def last_day(self, now: datetime) -> date:
        """The latest date that has come. A new time zone can leave tonight's a day ahead of it."""
        today = local_time(now, self.time_zone).date()
        is_a_day_ahead = self.evening == today + timedelta(days=1) and self.played_at <= now
        return self.evening if is_a_day_ahead else today


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    waiting: bool = False
    """At tonight's table, but sitting out."""
    retired: bool = False
    """Has left the group, and so is not offered a seat. The history stays."""
    spellings: tuple[str, ...] = field(default=(), compare=False)
    """Other names by which a file may call this player, such as that of a merged double."""
    leaving: bool = False
    """Has a seat in the rubber on the table, but will not play the next."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a rubber."""

    id: str
    place: float
    """Orders the entries. A forgotten deal goes halfway between its neighbours."""
    dealer: Seat
    trump: Suit | None
    deal: Deal


class Action(StrEnum):
    """Why a change was made."""

    RECORD = auto()
    HONOURS = auto()
    UNDO = auto()
    REVERT = auto()
    """Takes back another change: an Undo or a correction."""
    CORRECT = auto()
    INSERT = auto()
    REMOVE = auto()
    MOVE = auto()
    """Moves a deal that did not count out to a new rubber."""


@dataclass(frozen=True, slots=True)
class Change:
    """An entry as it stood after someone made, altered or removed it."""

    write_id: str
    action: Action
    entry: Entry
    removed: bool = False
    at: datetime | None = None
    """Unknown for a deal that came from a spreadsheet."""
    phone: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    """A change, with its entry before and after. None means not in the rubber."""

    change: Change
    before: Entry | None
    after: Entry | None

    @property
    def is_correction(self) -> bool:
        """Is it anything but the ordinary taps, which are the tricks and then the honours?"""
        if self.change.action is Action.HONOURS and self.before:
            return honours_in(self.before.deal) is not None
        return self.change.action is not Action.RECORD and self.before != self.after


class EventKind(StrEnum):
    """What was done to a rubber. The values are stored in journals."""

    DEAL = auto()
    HONOURS = auto()
    NOTED_HONOURS = auto()
    TRUMP = auto()
    BID = auto()
    DEALER = auto()
    CORRECTION = auto()
    SEATS = auto()
    RULES = auto()
    NOTE_OR_DATE = auto()
    START = auto()
    PLAY_ON = auto()
    FINISH = auto()
    STRIKE = auto()
    RESTORE = auto()
    MOVE = auto()
    UNDO = auto()
    REDO = auto()
    SAME_DEAL = auto()
    """A phone said that its tap was for a deal that was recorded already."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that was done to a rubber, with all that is needed to take it back."""

    id: str
    """The id of the write that did it."""
    kind: EventKind
    changes: range
    """Which of the rubber's changes it made."""
    at: datetime | None
    phone: str
    about: str = ""
    """The event that an Undo or a Redo took back, or the entry that a tap was matched with."""
    altered: Mapping[str, tuple[str, str]] | None = field(default=None, hash=False)
    """Whatever else it altered, before and after, as `pad.undo_values` names it.

    None if that is unknown, since the event was worked out from a change alone.
    """
    follows: int = 0
    """How many of the rubber's events are known to have been tapped before this one."""

    def alters(self, name: str) -> bool:
        return name in (self.altered or ())


class Line(NamedTuple):
    """An entry with what it scored: what every screen, sheet and export shows."""

    number: int
    """The deal's number in the rubber; 0 for an opening score.

    A misdeal uses up no number. It has that of the deal which is then dealt again.
    """
    entry: Entry
    result: DealResult | None
    """None if the rubber was already won, so that the deal is not counted."""
    games: tuple[Game, ...]
    """The games that this line ended."""
    trump: Suit | None
    """As the rules' order has it, or else as it was noted."""
    no_trumps: bool
    """The order gave this deal no trumps."""

    @property
    def next_number(self) -> int:
        return (self.number or 1) + deals_in(self.entry.deal)

    @property
    def is_misdeal(self) -> bool:
        return self.number == self.next_number


@dataclass(frozen=True)
class Rubber:
    """Four seats, the rules, and every change to its entries. Its score is worked out from them."""

    id: int
    seats: BySeat[Player]
    first_dealer: Seat
    rules: Rules
    evening: date
    dealer: Seat
    """Who holds the cards now."""
    trump: Suit | None = None
    """Noted for the deal in hand."""
    honours: Honours | None = None
    """Noted for the deal in hand, ahead of its tricks."""
    note: str = ""
    struck: bool = False
    changes: tuple[Change, ...] = ()
    journal: tuple[Event, ...] = field(default=(), compare=False, repr=False)
    """What was done to it, for Undo. No score depends on it. Read it through `journal.py`."""
    source: str = field(default="", compare=False, repr=False)
    """How a file had this rubber, if it was imported. By it the same file is known again."""
    bid: Bid | None = None
    """Noted for the deal in hand, in a game that has contracts."""

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """The entries as they now stand, in the order of play."""
        latest = {change.entry.id: change for change in self.changes}
        standing = (change.entry for change in latest.values() if not change.removed)
        return tuple(sorted(standing, key=lambda entry: entry.place))

    @cached_property
    def score(self) -> RubberScore:
        return score_rubber((entry.deal for entry in self.entries), self.rules)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        score, rules = self.score, self.rules
        ended: dict[int, tuple[Game, ...]] = {}
        for game in score.games:
            if game.value is not None and not score.is_open:
                ended[game.deals[-1]] = (*ended.get(game.deals[-1], ()), game)
        lines, dealt, turns_trumps = [], 0, rules.turns_trumps
        for index, (entry, result) in enumerate(zip_longest(self.entries, score.results)):
            number, dealt_now = 0 if is_from_paper(entry.deal) else dealt + 1, deals_in(entry.deal)
            trump, no_trumps = entry.trump if turns_trumps else None, False
            if rules.trumps and result and number and dealt_now:
                trump, no_trumps = rules.trump_of(dealt), rules.is_without_trumps(dealt)
            lines.append(Line(number, entry, result, ended.get(index, ()), trump, no_trumps))
            dealt += dealt_now
        return tuple(lines)

    @property
    def trump_in_hand(self) -> Suit | None:
        return self.trump if self.rules.turns_trumps else self.rules.trump_of(self.score.dealt)

    @property
    def uncounted(self) -> tuple[Line, ...]:
        """The deals that a correction has left after the end of the rubber."""
        return self.lines[len(self.score.results) :]

    @property
    def version(self) -> int:
        return len(self.changes)

    @property
    def last_entry_id(self) -> str:
        return self.entries[-1].id if self.entries else ""

    @property
    def next_number(self) -> int:
        return self.lines[-1].next_number if self.lines else 1

    @property
    def next_place(self) -> float:
        return max((change.entry.place for change in self.changes), default=0) + 1

    def line(self, entry_id: str) -> Line | None:
        return next((line for line in self.lines if line.entry.id == entry_id), None)

    def origin(self, entry_id: str) -> Change | None:
        """The change that made an entry, which tells when and from which phone."""
        return next((change for change in self.changes if change.entry.id == entry_id), None)

    def tapped_at(self, entry_id: str) -> datetime | None:
        """When a deal was tapped at the table. Unknown for one that was added afterwards."""
        made = self.origin(entry_id)
        return made.at if made and made.action is Action.RECORD else None

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(self.seats)

    @property
    def seat_ids(self) -> BySeat[int]:
        return self.seats.map(lambda player: player.id)

    def steps(self) -> Iterator[Step]:
        """Each change in the order made, with what it replaced."""
        standing: dict[str, Entry | None] = {}
        for change in self.changes:
            after = None if change.removed else change.entry
            yield Step(change, standing.get(change.entry.id), after)
            standing[change.entry.id] = after


@dataclass(frozen=True, slots=True)
class PastResult:
    """A result that was kept without its deals: one rubber's, or a whole evening's totals."""

    id: int
    evening: date
    scores: tuple[tuple[Player, int], ...]
    """What each player won or lost. A rubber has its two winners first, and then its losers."""
    is_rubber: bool
    rules: Rules
    note: str = ""
    struck: bool = False
    source: str = field(default="", compare=False, repr=False)
    """As a rubber's `source`."""

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(player for player, _points in self.scores)


AnyRecord = Rubber | PastResult


def has_a_player_twice(record: AnyRecord) -> bool:
    """Only one that is struck out may, after two of its players were merged."""
    return len({player.id for player in record.players}) < len(record.players)


def check_no_player_twice(record: AnyRecord) -> None:
    if not record.struck and has_a_player_twice(record):
        raise Refused(WhyRefused.SEATED_TWICE)


def rubber_scores(
    winners: Iterable[Player], losers: Iterable[Player], points: int
) -> tuple[tuple[Player, int], ...]:
    """The `scores` of a past rubber."""
    return (*((each, points) for each in winners), *((each, -points) for each in losers))


class OnTable(NamedTuple):
    """A pad and the rubber on its table, at one revision."""

    pad: Pad
    rubber: Rubber
