"""From the rows of a CSV to rubbers.

What describes a rubber (its number, date, names and rules) need only be written once. A rubber
that leaves one of them empty has it from the rubber above.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from scorepad.exchange import csv_cells, limits, vocabulary
from scorepad.exchange.csv_table import Cells, find_table
from scorepad.exchange.dates import DateOrder, read_dates
from scorepad.exchange.problems import BadFile, WhyBadFile, excerpt
from scorepad.exchange.roster import NOBODY, Roster, check_seats
from scorepad.exchange.vocabulary import CARD_HEADINGS, Column, fold, unguard
from scorepad.pad import limits as pad_limits
from scorepad.pad.contents import Contents
from scorepad.pad.errors import Refused
from scorepad.pad.names import name_key
from scorepad.pad.records import Action, Change, Entry, Player, Rubber
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Impossible, check_deal, next_dealer
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT, Rules
from scorepad.whist.seats import BySeat, Seat

UNDATED = date.min
"""The evening of a rubber for which a spreadsheet gives no date."""
_NAME_COLUMNS = tuple(Column(seat) for seat in Seat)
_SEAT_NAMES = {seat.value: seat for seat in Seat}


@dataclass(frozen=True, slots=True)
class Answers:
    """The user's values for what a spreadsheet leaves out. A value in the file overrides them."""

    rules: Rules = SHORT
    date_order: DateOrder | None = None
    evening: date = UNDATED
    names: Mapping[Seat, str] = field(default_factory=dict)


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


def read_csv(text: str, answers: Answers) -> Contents:
    table = find_table(text)
    roster = Roster(exported=table.headings == list(Column))
    rows: list[_Row] = []
    date_lines: dict[str, int] = {}
    honour_counts: dict[tuple[int | None, ...], int] = {}
    for line, cells in table.rows():
        honour_counts.setdefault(csv_cells.honour_counts(cells), line)
        rows.append(_read_row(line, cells, roster))
        if rows[-1].date:
            date_lines.setdefault(rows[-1].date, line)
        if len(rows) > limits.DEALS:
            raise BadFile(WhyBadFile.TOO_MUCH)
    if any(row.label is not None for row in rows) and rows[0].label is None:
        raise BadFile(WhyBadFile.FIRST_RUBBER_UNNUMBERED, rows[0].line)
    if not any(fold(heading) in CARD_HEADINGS for heading in table.headings):
        _check_honours_are_cards(honour_counts)
    dates = read_dates(date_lines, answers.date_order)
    given = (answers.names.get(seat) for seat in Seat)
    seats = BySeat(*(roster.player(name) if name else NOBODY for name in given))
    above = Rubber(0, seats, Seat.NORTH, answers.rules, answers.evening, Seat.NORTH)
    rubbers = []
    for its_rows, rules in _split_into_rubbers(rows, answers.rules):
        above = _rubber(its_rows, rules, above, dates)
        rubbers.append(above)
    return Contents(rubbers, roster.players, columns_left_out=table.left_out)


def _check_honours_are_cards(first_lines: Mapping[tuple[int | None, ...], int]) -> None:
    """Refuse a column headed only "Honours" if it might hold points rather than cards.

    A 0 or a 2 for one side alone could be either. A 1, a 3 or two each shows that they are cards.
    """
    if any(counts == (2, 2) or {1, 3} & set(counts) for counts in first_lines):
        return
    for counts, line in first_lines.items():
        if set(counts) in ({0, None}, {2, None}):
            raise BadFile(WhyBadFile.HONOURS_MAY_BE_POINTS, line)


def _read_row(line: int, cells: Cells, roster: Roster) -> _Row:
    try:
        return _Row(
            line,
            label=csv_cells.read_label(cells),
            date=csv_cells.said(cells, Column.DATE),
            players=tuple(
                roster.player(csv_cells.free_text(cells, column)) if column in cells else None
                for column in _NAME_COLUMNS
            ),
            rules=csv_cells.read_rules(cells),
            note=csv_cells.free_text(cells, Column.RUBBER_NOTE),
            dealer=csv_cells.said(cells, Column.DEALER),
            trump=csv_cells.read_trump(cells),
            deal=csv_cells.read_deal(cells),
        )
    except BadFile as problem:
        problem.at = line
        raise
    except Refused as refused:
        raise BadFile(refused, line) from refused


def _split_into_rubbers(rows: Sequence[_Row], rules: Rules) -> Iterator[tuple[list[_Row], Rules]]:
    """A rubber ends where the next number begins. With no numbers, it ends when it is won."""
    start = 0
    while start < len(rows):
        rules = rows[start].rules or rules
        checked = _checked_rows(rows, start, rules)
        if rows[start].label is None:
            # `score_rubber` stops at the winning deal, so later rows are not checked yet.
            length = len(score_rubber((row.deal for row in checked), rules).results)
        else:
            length = len(list(checked))
        yield list(rows[start : start + length]), rules
        start += length


def _checked_rows(rows: Sequence[_Row], start: int, rules: Rules) -> Iterator[_Row]:
    for index in range(start, len(rows)):
        row = rows[index]
        if row.label not in (None, rows[start].label):
            return
        if index - start == pad_limits.DEALS_PER_RUBBER:
            raise BadFile(WhyBadFile.RUBBER_TOO_LONG, row.line)
        if row.rules and row.rules is not rules:
            raise BadFile(WhyBadFile.CHANGES_IN_RUBBER, row.line, column=Column.RULES)
        try:
            check_deal(row.deal, rules, first=index == start)
        except Impossible as impossible:
            raise BadFile(impossible, row.line) from impossible
        yield row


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
