"""From the rows of a table of deals to rubbers.

What describes a rubber (its number, date, names and rules) need only be written once. A rubber
that leaves one of them empty has it from the rubber above.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from scorepad.files.formats import cells as read
from scorepad.files.formats import dating, limits, vocabulary
from scorepad.files.formats.answers import Question, Topic
from scorepad.files.formats.dates import hour_in
from scorepad.files.formats.notes import excerpt
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.roster import NOBODY, check_seats
from scorepad.files.formats.rows import Reading, Row
from scorepad.files.formats.vocabulary import (
    CARD_HEADINGS,
    NORDIC_COLUMNS,
    SEAT_COLUMNS,
    Column,
    fold,
)
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import Action, Change, Entry, Player, Rubber
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.web.words.csv_text import unguard
from scorepad.web.words.refusals import why_refused
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Impossible, check_deal, next_dealer
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat

_LATEST_HOUR = 6
"""Play before this hour of the morning belongs to the evening before."""
_of_rubber = itemgetter(Column.RUBBER, Column.RUBBER_NOTE, *SEAT_COLUMNS)
_of_deal = itemgetter(Column.TRUMP, *read.OF_A_DEAL)
_SEAT_NAMES = {seat.value: seat for seat in Seat}


class _Row(NamedTuple):
    line: int
    date: str
    label: int | str | None
    players: tuple[Player | None, ...]
    note: str
    rules: Rules
    dealer: str
    trump: Suit | None
    deal: Deal


_Dated = tuple[_Row, date | None]


def read_deals(reading: Reading) -> list[Rubber]:
    rows = _rows(reading)
    days = dating.evenings_of(reading, [(row.line, row.date) for row in rows])
    dated = list(zip(rows, days, strict=True))
    is_newest_first = dating.steps_back(days) > 0
    if is_newest_first and _may_have_been_sorted(rows):
        # Deals in the wrong order seldom end where their rubber is won.
        up, down = _outcomes(dated[::-1]), _outcomes(dated)
        is_same = up[::-1] == down and rows[0].label is None and dating.steps_back(days) > 1
        is_likely = 2 * up.count(None) < down.count(None) or is_same
        dated = dated[::-1] if dating.is_read_upwards(reading, is_likely) else dated
    splitter = _Splitter(dated)
    parts = list(splitter.rubbers())
    for sentence, line in splitter.remarks:
        reading.remark(sentence, line)
    reading.file_weight.add(limits.RUBBER * len(parts))
    rubbers = _rubbers(reading, parts)
    if is_newest_first and all(isinstance(its[0][0].label, int) for its in parts):
        numbered = zip(rubbers, (its[0][0].label for its in parts), strict=True)
        rubbers = [each for each, _n in sorted(numbered, key=lambda n: (n[0].evening, n[1]))]
    if not any(rubber.rules.contracts for rubber in rubbers):
        # Only Nordic whist has bids, so those columns are listed as left out.
        reading.columns[:] = [None if c in NORDIC_COLUMNS else c for c in reading.columns]
    return rubbers


def _may_have_been_sorted(rows: Iterable[_Row]) -> bool:
    """A sort moves whole rows, so rows that lean on those above them have not been sorted."""
    return len({(not row.date, row.label is None, *map(bool, row.players)) for row in rows}) == 1


def _rows(reading: Reading) -> list[_Row]:
    """The same few cells come again and again, so each set of them is read once."""
    rows, honours = [], dict[tuple[int | None, ...], int]()
    heads: dict[object, tuple[int | str | None, tuple[Player | None, ...], str]] = {}
    deals: dict[object, tuple[Suit | None, Deal]] = {}
    for line, cells, _texts, day, rules, is_totals in reading.rows(limits.DEAL, _has_deal):
        if is_totals:
            continue
        with reading.on(line):
            if (head := _of_rubber(cells)) not in heads:
                names = (read.text(cells, column) for column in SEAT_COLUMNS)
                players = tuple(reading.roster.player(name) if name else None for name in names)
                heads[head] = read.label(cells), players, read.note(cells)
            if (deal := (_of_deal(cells), bool(rules.contracts))) not in deals:
                deals[deal] = read.trump(cells), read.deal(cells, needs_contract=deal[1])
                counts = (read.whole_number(cells[column]) for column in read.HONOUR_COLUMNS)
                honours.setdefault(tuple(counts), line)
            rows.append(_Row(line, day, *heads[head], rules, cells[Column.DEALER], *deals[deal]))
    reading.stop_at_faults()
    if any(row.label is not None for row in rows) and rows[0].label is None:
        raise BadFile(WhyBadFile.FIRST_RUBBER_UNNUMBERED, rows[0].line)
    # Whoever chose the columns was told that honours are cards.
    is_chosen = any(field.startswith(Topic.COLUMN) for field in reading.answers.given)
    if not (is_chosen or any(fold(heading) in CARD_HEADINGS for heading in reading.table.headings)):
        _check_honours_are_cards(honours)
    return rows


def _has_deal(row: Row) -> bool:
    """A row that names its rubber or its players needs a deal, unless it says there was no play."""
    cells = row.cells
    if cells[Column.NS_TRICKS].isdigit():
        return True
    said = filter(None, (cells[column] for column in read.OF_A_DEAL))
    is_cancelled = vocabulary.CANCELLED.search
    if any(map(is_cancelled, row.texts)) and all(map(is_cancelled, said)):
        return False
    filled = {cells[column] for column in (Column.RUBBER, *SEAT_COLUMNS, *read.OF_A_DEAL)} - {""}
    is_merged = len(filled) == 1 and row.texts.count(min(filled)) > 2 and not min(filled).isdigit()
    return bool(filled) and not is_merged


def _outcomes(rows: Sequence[_Dated]) -> list[object]:
    """How each rubber comes out. None is one that is unfinished, or goes on after it is won."""
    with suppress(BadFile):
        parts = [[row for row, _day in its] for its in _Splitter(rows).rubbers()]
        scores = ((its, score_rubber((row.deal for row in its), its[0].rules)) for its in parts)
        return [
            (score.winner, score.value)
            if score.is_over and len(score.results) == len(its)
            else None
            for its, score in scores
        ]
    return [None] * len(rows)


def _check_honours_are_cards(first_lines: Mapping[tuple[int | None, ...], int]) -> None:
    """Refuse a column headed only "Honours" if it might hold points rather than cards.

    A 0 or a 2 for one side alone could be either. A 1, a 3 or two each shows that they are cards.
    """
    if any(counts == (2, 2) or {1, 3} & set(counts) for counts in first_lines):
        return
    for counts, line in first_lines.items():
        if set(counts) in ({0, None}, {2, None}):
            raise BadFile(WhyBadFile.HONOURS_MAY_BE_POINTS, line)


class _Splitter:
    """Finds where each rubber ends.

    With numbers, that is where the next number begins. Without, it is where the rubber is won or
    the players change. A new evening ends it too, unless its number says that it was resumed.
    """

    def __init__(self, rows: Sequence[_Dated]) -> None:
        self._rows, self.remarks = rows, list[tuple[str, int]]()
        # The latest that any row has given, since these need not be written again.
        self._day: date | None = None
        self._players: tuple[Player | None, ...] = (None,) * len(Seat)

    @cached_property
    def _numbers_run_on(self) -> bool:
        """They run on through the file if some evening does not begin with the first one again."""
        numbered = [(row.label, day) for row, day in self._rows if day and row.label is not None]
        return any(
            day - day_before > timedelta(days=1) and label != numbered[0][0]
            for (_label, day_before), (label, day) in pairwise(numbered)
        )

    def rubbers(self) -> Iterator[Sequence[_Dated]]:
        start = 0
        while start < len(self._rows):
            first, deals = self._rows[start][0], self._checked_deals(start)
            # `score_rubber` stops at the winning deal, so later rows are not checked yet.
            its = score_rubber(deals, first.rules).results if first.label is None else list(deals)
            yield self._rows[start : start + len(its)]
            start += len(its)

    def _checked_deals(self, start: int) -> Iterator[Deal]:
        rules, most = self._rows[start][0].rules, pad_limits.DEALS_PER_RUBBER
        for index in range(start, len(self._rows)):
            row, day = self._rows[index]
            if index > start and self._begins_another(start, index):
                return
            if index - start == most:
                raise BadFile(WhyBadFile.RUBBER_TOO_LONG, row.line, most=most)
            if row.rules is not rules:
                raise BadFile(WhyBadFile.CHANGES_IN_RUBBER, row.line, column=Column.RULES)
            try:
                check_deal(row.deal, rules, first=index == start)
            except Impossible as impossible:
                raise BadFile(impossible, row.line) from impossible
            self._day, self._players = day or self._day, self._seated_with(row)
            yield row.deal

    def _seated_with(self, row: _Row) -> tuple[Player | None, ...]:
        if all(row.players):
            return row.players
        return tuple(new or old for new, old in zip(row.players, self._players, strict=True))

    def _begins_another(self, start: int, index: int) -> bool:
        first, (row, day) = self._rows[start][0], self._rows[index]
        if row.label not in (None, first.label):
            return True
        others_play = row.players != self._players and any(
            new and old and new is not old
            for new, old in zip(row.players, self._players, strict=True)
        )
        if day and self._day and day != self._day:
            if score_rubber(
                (its.deal for its, _day in self._rows[start:index]), first.rules
            ).is_over:
                return True
            begins = others_play or not self._goes_on(row, first.label, day - self._day)
            self.remarks.append((_on_a_new_date(begins), row.line))
            return begins
        if others_play and first.label is None:
            sentence = _("The players change in mid-rubber, so a new rubber begins there.")
            self.remarks.append((sentence, row.line))
            return True
        return False

    def _goes_on(self, row: _Row, label: int | str | None, later: timedelta) -> bool:
        """Whether an unfinished rubber runs past midnight, or is resumed under its own number."""
        if later == timedelta(days=1) and (hour_in(row.date) or 0) < _LATEST_HOUR:
            return True
        counts_afresh = row.label == self._rows[0][0].label and not self._numbers_run_on
        return label is not None and not counts_afresh


def _on_a_new_date(begins: bool) -> str:
    if begins:
        return _("The date changes in mid-rubber, so a new rubber begins there.")
    return _("The rubber goes on into another day. It is kept whole, under its first date.")


def _rubbers(reading: Reading, parts: Sequence[Sequence[_Dated]]) -> list[Rubber]:
    rubbers: list[Rubber] = []
    seats, dealer, evening = [NOBODY] * len(Seat), Seat.NORTH, None
    for number, its in enumerate(parts, 1):
        rows, changes = [row for row, _day in its], []
        naming = [next(run) for _players, run in groupby(rows, attrgetter("players"))]
        seats = [_seated(naming, index) or player for index, player in enumerate(seats)]
        if number == 1:
            seats = [
                _asked(reading, at) if p is NOBODY else p for at, p in zip(Seat, seats, strict=True)
            ]
        # A rubber that runs past midnight belongs to the evening on which it began.
        evening = next((day for _row, day in its if day), evening) or dating.asked_evening(reading)
        note = " ".join(dict.fromkeys(row.note for row in rows if row.note))
        with reading.on(rows[0].line):
            check_seats(BySeat(*seats))
            read.note({Column.RUBBER_NOTE: note})
        reading.stop_at_faults()
        for place, row in enumerate(rows, 1):
            dealer = _dealer(row, seats) if row.dealer else dealer
            entry = Entry(str(place), place, dealer, row.trump, row.deal)
            changes.append(Change(entry.id, Action.RECORD, entry))
            dealer = next_dealer(dealer, row.deal)
        begun = (number, BySeat(*seats), changes[0].entry.dealer, rows[0].rules, evening)
        rubbers.append(Rubber(*begun, dealer, note=note, changes=tuple(changes)))
    return rubbers


def _asked(reading: Reading, seat: Seat) -> Player:
    """For a seat that the table's first rubber gives no name for."""
    section = _("Who played? North and South are partners.")
    question = Question(Topic(seat), words.seat_name(seat), section=section)
    try:
        return reading.roster.player(reading.answers.ask(question))
    except Refused as refused:
        reading.answers.reject(question, why_refused(refused))
        return NOBODY


def _seated(rows: Sequence[_Row], index: int) -> Player | None:
    """The one player whom a rubber's rows name for a seat."""
    seated = None
    for row in rows:
        named = row.players[index]
        if seated and named and named is not seated:
            raise BadFile(WhyBadFile.CHANGES_IN_RUBBER, row.line, column=SEAT_COLUMNS[index])
        seated = seated or named
    return seated


def _dealer(row: _Row, seats: Sequence[Player]) -> Seat:
    """Read the dealer as an exported seat name, else a player's name, else any word for a seat."""
    if row.dealer in _SEAT_NAMES:
        return _SEAT_NAMES[row.dealer]
    key = name_key(unguard(row.dealer))
    by_name = (
        seat
        for seat, player in zip(Seat, seats, strict=True)
        if key and name_key(player.name) == key
    )
    seat = next(by_name, None) or vocabulary.SEATS.get(fold(row.dealer))
    if seat is None:
        raise BadFile(WhyBadFile.UNKNOWN_DEALER, row.line, value=excerpt(row.dealer))
    return seat
