"""From the rows of a table of deals to rubbers.

What describes a rubber (its number, date, names and rules) need only be written once. A rubber
that leaves one of them empty has it from the rubber above.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from scorepad.files.formats import csv_cells, vocabulary, weight
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.csv_table import Cells, Table
from scorepad.files.formats.dates import hour_in
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.remarks import Remarks
from scorepad.files.formats.roster import NOBODY, Roster, check_seats
from scorepad.files.formats.table_rows import Dates, Faults, rows_to_read, skip_empty
from scorepad.files.formats.vocabulary import CARD_HEADINGS, NORDIC_COLUMNS, Column, fold
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import Action, Change, Entry, Player, Rubber
from scorepad.web.language import _
from scorepad.web.words.csv_text import unguard
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Impossible, check_deal, next_dealer
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat

_LATEST_HOUR = 6
"""Play before this hour of the morning belongs to the evening before."""
_NAME_COLUMNS = tuple(Column(seat) for seat in Seat)
_SEAT_NAMES = {seat.value: seat for seat in Seat}


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    label: int | str | None
    date: str
    players: tuple[Player | None, ...]
    rules: Rules | None
    note: str
    dealer: str
    trump: Suit | None
    deal: Deal


def read_deals(
    table: Table, answers: Answers, roster: Roster, remarks: Remarks, scales: weight.Scales
) -> list[Rubber]:
    rows: list[_Row] = []
    noted, rules = Dates(table, answers, remarks), answers.rules
    honour_counts: dict[tuple[int | None, ...], int] = {}
    with Faults() as faults:
        for line, cells, row in rows_to_read(table, remarks):
            if _is_cancelled(cells, row):
                skip_empty(line, remarks)
                continue
            honour_counts.setdefault(csv_cells.honour_counts(cells), line)
            with faults.on(line):
                rules = csv_cells.read_rules(cells) or rules
                rows.append(_read_row(line, cells, noted, roster, rules))
    if any(row.label is not None for row in rows) and rows[0].label is None:
        raise BadFile(WhyBadFile.FIRST_RUBBER_UNNUMBERED, rows[0].line)
    # Whoever chose the columns was told that honours are cards.
    is_chosen = table.layout and table.layout.fingerprint
    if not (is_chosen or any(fold(heading) in CARD_HEADINGS for heading in table.headings)):
        _check_honours_are_cards(honour_counts)
    dates = noted.read()
    given = (answers.names.get(seat) for seat in Seat)
    seats = BySeat(*(roster.player(name) if name else NOBODY for name in given))
    above = Rubber(0, seats, Seat.NORTH, answers.rules, answers.evening, Seat.NORTH)
    rubbers = []
    for its_rows, rules in _Splitter(rows, dates, remarks).rubbers(answers.rules):
        scales.add(weight.RUBBER)
        above = _rubber(its_rows, rules, above, dates)
        rubbers.append(above)
    if not any(rubber.rules.contracts for rubber in rubbers):
        for column in filter(table.columns.__contains__, NORDIC_COLUMNS):
            heading = table.name_of(table.columns.index(column))
            remarks.add(
                _("%(column)s is not read, since only Nordic whist has bids.", column=heading),
                table.line,
            )
    return rubbers


def _is_cancelled(cells: Cells, row: list[str]) -> bool:
    """Whether a row says that there was no play, and holds nothing of a deal."""
    of_deal = (*csv_cells.TRICK_COLUMNS, Column.DEAL_KIND, Column.OPENING_SCORE)
    said = filter(None, (csv_cells.said(cells, column) for column in of_deal))
    return all(map(vocabulary.CANCELLED.search, said)) and any(
        map(vocabulary.CANCELLED.search, row)
    )


def _check_honours_are_cards(first_lines: Mapping[tuple[int | None, ...], int]) -> None:
    """Refuse a column headed only "Honours" if it might hold points rather than cards.

    A 0 or a 2 for one side alone could be either. A 1, a 3 or two each shows that they are cards.
    """
    if any(counts == (2, 2) or {1, 3} & set(counts) for counts in first_lines):
        return
    for counts, line in first_lines.items():
        if set(counts) in ({0, None}, {2, None}):
            raise BadFile(WhyBadFile.HONOURS_MAY_BE_POINTS, line)


def _read_row(line: int, cells: Cells, dates: Dates, roster: Roster, above: Rules) -> _Row:
    rules = csv_cells.read_rules(cells)
    return _Row(
        line,
        label=csv_cells.read_label(cells),
        date=dates.note(cells, line),
        players=tuple(
            roster.player(csv_cells.free_text(cells, column)) if column in cells else None
            for column in _NAME_COLUMNS
        ),
        rules=rules,
        note=csv_cells.free_text(cells, Column.RUBBER_NOTE),
        dealer=csv_cells.said(cells, Column.DEALER),
        trump=csv_cells.read_trump(cells),
        deal=csv_cells.read_deal(cells, needs_contract=bool((rules or above).contracts)),
    )


class _Splitter:
    """Finds where each rubber ends.

    With numbers, that is where the next number begins. Without, it is where the rubber is won or
    the players change. A new evening ends it too, unless its number says that it was resumed.
    """

    def __init__(self, rows: Sequence[_Row], dates: Mapping[str, date], remarks: Remarks) -> None:
        self._rows, self._dates, self._remarks = rows, dates, remarks
        # The latest that any row has given, since these need not be written again.
        self._day: date | None = None
        self._players: Sequence[Player | None] = (None,) * len(Seat)
        dated = [(row.label, dates[row.date]) for row in rows if row.date and row.label is not None]
        # Numbers run on through the file if some evening does not begin with the first one again.
        self._numbers_run_on = any(
            day - day_before > timedelta(days=1) and label != rows[0].label
            for (_label, day_before), (label, day) in pairwise(dated)
        )

    def rubbers(self, rules: Rules) -> Iterator[tuple[Sequence[_Row], Rules]]:
        start = 0
        while start < len(self._rows):
            rules = self._rows[start].rules or rules
            checked = self._checked_rows(start, rules)
            if self._rows[start].label is None:
                # `score_rubber` stops at the winning deal, so later rows are not checked yet.
                length = len(score_rubber((row.deal for row in checked), rules).results)
            else:
                length = len(list(checked))
            yield self._rows[start : start + length], rules
            start += length

    def _checked_rows(self, start: int, rules: Rules) -> Iterator[_Row]:
        for index in range(start, len(self._rows)):
            row = self._rows[index]
            if index > start and self._begins_another(row, range(start, index), rules):
                return
            if index - start == pad_limits.DEALS_PER_RUBBER:
                raise BadFile(WhyBadFile.RUBBER_TOO_LONG, row.line)
            if row.rules and row.rules is not rules:
                raise BadFile(WhyBadFile.CHANGES_IN_RUBBER, row.line, column=Column.RULES)
            try:
                check_deal(row.deal, rules, first=index == start)
            except Impossible as impossible:
                raise BadFile(impossible, row.line) from impossible
            self._day = self._dates.get(row.date, self._day)
            self._players = [
                new or old for new, old in zip(row.players, self._players, strict=True)
            ]
            yield row

    def _begins_another(self, row: _Row, so_far: range, rules: Rules) -> bool:
        label = self._rows[so_far.start].label
        if row.label not in (None, label):
            return True
        pairs = zip(row.players, self._players, strict=True)
        others_play = any(new and old and new is not old for new, old in pairs)
        day = self._dates.get(row.date)
        if day and self._day and day != self._day:
            if score_rubber((self._rows[index].deal for index in so_far), rules).is_over:
                return True
            begins = others_play or not self._goes_on(row, label, day - self._day)
            self._remarks.add(_on_a_new_date(begins), row.line)
            return begins
        if others_play and label is None:
            sentence = _("The players change in mid-rubber, so a new rubber begins there.")
            self._remarks.add(sentence, row.line)
            return True
        return False

    def _goes_on(self, row: _Row, label: int | str | None, later: timedelta) -> bool:
        """Whether an unfinished rubber runs past midnight, or is resumed under its own number."""
        if later == timedelta(days=1) and (hour_in(row.date) or 0) < _LATEST_HOUR:
            return True
        counts_afresh = row.label == self._rows[0].label and not self._numbers_run_on
        return label is not None and not counts_afresh


def _on_a_new_date(begins: bool) -> str:
    if begins:
        return _("The date changes in mid-rubber, so a new rubber begins there.")
    return _("The rubber goes on into another day. It is kept whole, under its first date.")


def _rubber(rows: Sequence[_Row], rules: Rules, above: Rubber, dates: Mapping[str, date]) -> Rubber:
    seats = BySeat(*(_seated(rows, index) or player for index, player in enumerate(above.seats)))
    try:
        check_seats(seats)
    except Refused as refused:
        raise BadFile(refused, rows[0].line) from refused
    dealer, changes = above.dealer, []
    for place, row in enumerate(rows, 1):
        dealer = _dealer(row, seats) if row.dealer else dealer
        entry = Entry(str(place), place, dealer, row.trump, row.deal)
        changes.append(Change(entry.id, Action.RECORD, entry))
        dealer = next_dealer(dealer, row.deal)
    note = " ".join(dict.fromkeys(row.note for row in rows if row.note))
    if len(note) > pad_limits.NOTE_LENGTH:
        raise BadFile(WhyBadFile.NOTE_TOO_LONG, rows[0].line)
    return Rubber(
        id=above.id + 1,
        seats=seats,
        first_dealer=changes[0].entry.dealer,
        rules=rules,
        # A rubber that runs past midnight belongs to the evening on which it began.
        evening=next((dates[row.date] for row in rows if row.date), above.evening),
        dealer=dealer,
        note=note,
        changes=tuple(changes),
    )


def _seated(rows: Sequence[_Row], index: int) -> Player | None:
    """The one player whom a rubber's rows name for a seat."""
    seated = None
    for row in rows:
        named = row.players[index]
        if seated and named and named is not seated:
            raise BadFile(WhyBadFile.CHANGES_IN_RUBBER, row.line, column=_NAME_COLUMNS[index])
        seated = seated or named
    return seated


def _dealer(row: _Row, seats: BySeat[Player]) -> Seat:
    """Read the dealer as an exported seat name, else a player's name, else any word for a seat."""
    if row.dealer in _SEAT_NAMES:
        return _SEAT_NAMES[row.dealer]
    key = name_key(unguard(row.dealer))
    by_name = (seat for seat, player in seats.items() if key and name_key(player.name) == key)
    seat = next(by_name, None) or vocabulary.SEATS.get(fold(row.dealer))
    if seat is None:
        raise BadFile(WhyBadFile.UNKNOWN_DEALER, row.line, value=excerpt(row.dealer))
    return seat
