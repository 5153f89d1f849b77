"""Which column is which: known from the headings, or guessed for the user to confirm."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from scorepad.files.formats import csv_cells, layouts, limits, sums, vocabulary
from scorepad.files.formats.csv_table import Table
from scorepad.files.formats.dates import is_date
from scorepad.files.formats.layouts import Layout, Shape
from scorepad.files.formats.vocabulary import TOTAL, Column, Meaning, OtherColumn, fold
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.names import tidy
from scorepad.web.words.csv_text import unguard
from scorepad.whist.deal import HONOUR_CARDS, TRICKS

_ROWS_LOOKED_AT = 200
_EVENINGS_EXPORT = (Column.DATE, Column.RULES, Column.RUBBER_NOTE)
_WORD = re.compile(r"[^\W\d_]+")


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split()))


_US = _words("us we our ours vi oss våre ns home hjemme")
_THEM = _words("them they their theirs de dem deres ew øv away borte opponent opponents motstander")
_WINNING = _words("winner winners won vinner vinnere vant")
_LOSING = _words("loser losers lost taper tapere tapte")
_TRICKS = _words("trick tricks stikk")
_HONOURS = _words("honour honours honor honors honnør honnører honnørkort")
_POINTS = _words("point points pts score value result margin poeng resultat verdi")
_ROUND = _words("round rubber match runde robber kamp")
_NOT_NAMES = frozenset[str]().union(
    *(_US, _THEM, _WINNING, _LOSING, _TRICKS, _HONOURS, _POINTS, _ROUND),
    _words(
        "no nr number nummer id year år season sesong week uke month måned time tid table bord "
        "game games utgang deal deals giv hand hands rounds rubbers robbere runder team lag pair "
        "par side player players spiller spillere present attendance oppmøte antall count stake "
        "innsats kitty pot pott kasse kr average snitt check kontroll diff total sum column "
        "kolonne east south øst sør"
    ),
)


@dataclass(frozen=True, slots=True)
class _Sample:
    """A column's heading, and those of its first cells that are not empty."""

    heading: str
    cells: list[str]

    def says(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(map(fold, _WORD.findall(self.heading)))

    def mostly(self, holds: Callable[[str], object]) -> bool:
        """A slip in one cell does not change what the column is. It is reported later."""
        return bool(self.cells) and 2 * sum(map(bool, map(holds, self.cells))) >= len(self.cells)

    def counts_to(self, most: int) -> bool:
        return self.mostly(lambda cell: csv_cells.whole_number(cell) in range(most + 1))

    @property
    def has_years(self) -> bool:
        return self.mostly(lambda cell: csv_cells.whole_number(cell) in limits.YEARS)

    @property
    def has_numbers(self) -> bool:
        return self.mostly(csv_cells.looks_like_number)

    @property
    def has_names(self) -> bool:
        return self.mostly(lambda cell: cell[0].isalpha()) and not self.mostly(is_date)

    @property
    def is_a_players(self) -> bool:
        """Points under something that could be a name."""
        # A word in the middle says little, as in "Jan de Vries".
        words = [fold(word) for word in _WORD.findall(self.heading)]
        is_name = bool(words) and len(unguard(self.heading)) <= pad_limits.NAME_LENGTH
        is_name &= _NOT_NAMES.isdisjoint(words[:1] + words[-1:]) and not TOTAL.fullmatch(
            self.heading
        )
        came = replace(self, cells=[c for c in self.cells if not vocabulary.AWAY.fullmatch(c)])
        is_points = came.has_numbers and not came.has_years and not came.mostly(is_date)
        return is_name and (is_points or not came.cells)


def known_layout(table: Table) -> Layout | None:
    """The layout, if the headings leave no doubt about it."""
    deals = Layout(Shape.DEALS, _by_heading(table, Shape.DEALS))
    if deals.is_complete:
        return deals
    if is_evenings_export(table):
        others = table.headings[len(_EVENINGS_EXPORT) :]
        players = (OtherColumn.PLAYER if h and not TOTAL.fullmatch(h) else None for h in others)
        return Layout(Shape.EVENINGS, (*_EVENINGS_EXPORT, *players))
    rubbers = Layout(Shape.RUBBERS, _by_heading(table, Shape.RUBBERS))
    if rubbers.is_complete:
        # The cells may show more, such as dates under another heading. The user is then asked.
        guessed = _guess(table, Shape.RUBBERS, rubbers.meanings).meanings
        has_date = Column.DATE in guessed
        same = tuple(None if m is OtherColumn.YEAR and has_date else m for m in guessed)
        return rubbers if same == rubbers.meanings else None
    return _known_players(table) or _known_evenings(table)


def is_evenings_export(table: Table) -> bool:
    return table.headings[: len(_EVENINGS_EXPORT)] == ["date", "rules", "note"]


def _known_players(table: Table) -> Layout | None:
    layout = Layout(Shape.PLAYERS, _by_heading(table, Shape.PLAYERS))
    if not layout.is_complete or layout.doubled:
        return None
    # Names in another column could be partners, who won the same points.
    columns = list(zip(layout.meanings, _samples(table), strict=True))
    others = (s for m, s in columns if not m and not _result_meaning(s.heading))
    has_years = any(meaning is Column.DATE and s.has_years for meaning, s in columns)
    has_pairs = any(meaning is OtherColumn.NAME and _has_pairs(s) for meaning, s in columns)
    return None if has_years or has_pairs or any(s.has_names for s in others) else layout


def _known_evenings(table: Table) -> Layout | None:
    """Beside the date, every heading must be a name over points, a total, the rules or a note."""
    samples, meanings = _samples(table), list(_by_heading(table, Shape.EVENINGS))
    players = []
    for index, sample in enumerate(samples):
        if meanings[index] is Column.DATE and sample.has_years:
            return None
        is_note = _result_meaning(sample.heading) is Column.RUBBER_NOTE
        if meanings[index] or is_note or not sample.heading or TOTAL.fullmatch(sample.heading):
            continue
        if not sample.is_a_players:
            return None
        meanings[index] = OtherColumn.PLAYER
        players.append(sample)
    layout = Layout(Shape.EVENINGS, tuple(meanings))
    is_sure = layout.is_complete and not layout.doubled and len(players) > 1
    if not is_sure or (len(players) == 2 and _share_tricks(*players)):
        return None
    return _less_what_is_no_player(table, layout)


def _less_what_is_no_player(table: Table, layout: Layout) -> Layout:
    players = [i for i, meaning in enumerate(layout.meanings) if meaning is OtherColumn.PLAYER]
    read = ({i: csv_cells.signed_number(row[i]) for i in players if row[i]} for row in _rows(table))
    rows = [{index: won for index, won in row.items() if won is not None} for row in read]
    others = sums.not_players([row for row in rows if row])
    meanings = tuple(None if i in others else meaning for i, meaning in enumerate(layout.meanings))
    return replace(layout, meanings=meanings, not_players=others)


def _share_tricks(one: _Sample, other: _Sample) -> bool:
    """Whether two columns make 13 in every row, as the tricks of two sides do."""
    rows = [
        list(map(csv_cells.whole_number, row)) for row in zip(one.cells, other.cells, strict=False)
    ]
    return bool(rows) and all(None not in row and sum(filter(None, row)) == TRICKS for row in rows)


def guess_layout(table: Table, shape: Shape | None = None) -> Layout:
    """The likeliest meaning of each column, for this shape or for the likeliest one."""
    known = known_layout(table)
    if known and shape in (None, known.shape):
        return _guess(table, known.shape, known.meanings)
    shape = shape or _likeliest_shape(_samples(table))
    return _guess(table, shape, _by_heading(table, shape))


def _guess(table: Table, shape: Shape, known: Iterable[Meaning | None]) -> Layout:
    guess = _Guess(_samples(table), list(known))
    guess.dates()
    match shape:
        case Shape.DEALS:
            guess.deals()
        case Shape.RUBBERS:
            guess.rubbers()
        case Shape.EVENINGS:
            guess.evenings()
        case Shape.PLAYERS:
            guess.players()
    layout = Layout(shape, tuple(guess.meanings), layouts.fingerprint(table.headings))
    return layout if is_evenings_export(table) else _less_what_is_no_player(table, layout)


def _likeliest_shape(samples: list[_Sample]) -> Shape:
    numbers = [sample for sample in samples if sample.has_numbers]
    names = [sample for sample in samples if sample.has_names]
    if any(s.says(_TRICKS) for s in numbers) or any(_trick_pairs(numbers)):
        return Shape.DEALS
    if any(s.says(_WINNING | _LOSING) for s in names) and len(names) > 1:
        return Shape.RUBBERS
    if len(names) >= 4:
        return Shape.RUBBERS if any(s.says(_POINTS) for s in numbers) else Shape.DEALS
    if sum(s.is_a_players for s in numbers) > 1:
        return Shape.EVENINGS
    is_one_each = len(names) == 1 and not _has_pairs(names[0])
    has_points = sum(s.says(_POINTS) for s in numbers) == 1
    return Shape.PLAYERS if is_one_each and has_points else Shape.DEALS


def _trick_pairs(samples: list[_Sample]) -> Iterator[tuple[_Sample, _Sample]]:
    return (pair for pair in pairwise(samples) if _share_tricks(*pair))


@dataclass(slots=True)
class _Guess:
    """Gives meanings to the columns that have none, the surest signs first."""

    samples: list[_Sample]
    meanings: list[Meaning | None]

    def give(self, wanted: Iterable[Meaning], fits: Callable[[_Sample], object]) -> None:
        for meaning in wanted:
            free = (i for i, has in enumerate(self.meanings) if not has and fits(self.samples[i]))
            if meaning not in self.meanings and (index := next(free, None)) is not None:
                self.meanings[index] = meaning

    def dates(self) -> None:
        for index, meaning in enumerate(self.meanings):
            is_repeated = meaning is not OtherColumn.PLAYER and meaning in self.meanings[:index]
            if is_repeated or (meaning is Column.DATE and self.samples[index].has_years):
                self.meanings[index] = None
        self.give([Column.DATE], lambda s: s.mostly(is_date))
        self.give([OtherColumn.YEAR], lambda s: s.has_years)
        if OtherColumn.YEAR in self.meanings:
            self.give([Column.DATE], lambda s: s.mostly(lambda cell: is_date(f"{cell} 2000")))

    def deals(self) -> None:
        ours, theirs = (Column.NORTH, Column.SOUTH), (Column.EAST, Column.WEST)
        self.give([Column.RUBBER_NOTE], lambda s: _result_meaning(s.heading) is Column.RUBBER_NOTE)
        self.give([Column.TRUMP], lambda s: s.mostly(_is_suit))
        self._sides(
            csv_cells.HONOUR_COLUMNS, lambda s: s.says(_HONOURS) and s.counts_to(HONOUR_CARDS)
        )
        self._sides(csv_cells.TRICK_COLUMNS, lambda s: s.says(_TRICKS) and s.counts_to(TRICKS))
        pair = next(_trick_pairs(self.samples), ())
        self._sides(csv_cells.TRICK_COLUMNS, lambda s: s in pair)
        # A round that is different in every row is a deal's number, and not a rubber's.
        self.give([Column.RUBBER], lambda s: s.says(_ROUND) and _has_runs(s.cells))
        if layouts.TRICKS.isdisjoint(self.meanings):
            self.give(
                [Column.NS_TRICKS], lambda s: s.counts_to(TRICKS) and not s.says(_ROUND | _POINTS)
            )
        self.give(ours, lambda s: s.has_names and s.says(_US))
        self.give(theirs, lambda s: s.has_names and s.says(_THEM))
        if sum(sample.has_names for sample in self.samples) >= 4:
            self.give((*ours, *theirs), lambda s: s.has_names)

    def _sides(self, columns: Iterable[Column], fits: Callable[[_Sample], bool]) -> None:
        ours, theirs = columns
        self.give([theirs], lambda s: fits(s) and s.says(_THEM))
        self.give([ours, theirs], fits)

    def rubbers(self) -> None:
        self._pair(layouts.WINNERS, lambda s: s.says(_WINNING))
        self._pair(layouts.LOSERS, lambda s: s.says(_LOSING))
        self._pair(layouts.WINNERS, lambda _sample: True)
        self._pair(layouts.LOSERS, lambda _sample: True)
        # With a score for each side, neither is what the winners won.
        scores = [s for s in self.samples if s.has_numbers and s.says(_POINTS)]
        if len(scores) != 2 or any(s.says(_WINNING) for s in self.samples):
            self._points()

    def players(self) -> None:
        self.give([OtherColumn.NAME], lambda s: s.has_names)
        self._points()

    def _points(self) -> None:
        self.give([OtherColumn.POINTS], lambda s: s.has_numbers and s.says(_POINTS))
        self.give([OtherColumn.POINTS], lambda s: s.has_numbers and not s.says(_ROUND))

    def _pair(self, columns: Iterable[OtherColumn], fits: Callable[[_Sample], bool]) -> None:
        *each, both = columns
        # The heading "Winners" may stand over two columns, with one name in each.
        for index, sample in enumerate(self.samples):
            if self.meanings[index] is both and sample.cells and not _has_pairs(sample):
                self.meanings[index] = each[0]
        if set(each).isdisjoint(self.meanings):
            self.give([both], lambda s: fits(s) and _has_pairs(s))
        if both not in self.meanings:
            self.give(each, lambda s: fits(s) and s.has_names)

    def evenings(self) -> None:
        for index, sample in enumerate(self.samples):
            if not self.meanings[index] and sample.is_a_players:
                self.meanings[index] = OtherColumn.PLAYER


def _has_pairs(sample: _Sample) -> bool:
    return sample.has_names and sample.mostly(vocabulary.BETWEEN_PARTNERS.search)


def _is_suit(cell: str) -> bool:
    """A lone letter could as well be a player's initial."""
    return fold(cell) in vocabulary.SUITS and not (len(cell) == 1 and cell.isalpha())


def _has_runs(cells: list[str]) -> bool:
    return any(cell == following for cell, following in pairwise(cells))


def _result_meaning(heading: str) -> Meaning | None:
    return vocabulary.meaning_of(heading, vocabulary.RESULT_HEADINGS)


def _by_heading(table: Table, shape: Shape) -> tuple[Meaning | None, ...]:
    known = vocabulary.HEADINGS if shape is Shape.DEALS else vocabulary.RESULT_HEADINGS
    meanings: list[Meaning | None] = []
    for heading in table.headings:
        meaning = vocabulary.meaning_of(heading, known)
        # Many words can head a note. Of "Note" and "Remarks", the first is read.
        is_second_note = meaning is Column.RUBBER_NOTE and meaning in meanings
        is_read = meaning in layouts.MEANINGS[shape] and not is_second_note
        meanings.append(meaning if is_read else None)
    return tuple(meanings)


def _rows(table: Table) -> Iterator[list[str]]:
    return (row for row in table.first_rows() if not vocabulary.says_totals(row))


def _samples(table: Table) -> list[_Sample]:
    rows = list(islice(_rows(table), _ROWS_LOOKED_AT))
    # A row of words alone, such as "Cancelled", does not show what the columns hold.
    kept = [row for row in rows if any(map(csv_cells.looks_like_number, row))] or rows
    return [
        _Sample(tidy(heading), [row[index] for row in kept if row[index] not in csv_cells.BLANKS])
        for index, heading in enumerate(table.headings)
    ]
