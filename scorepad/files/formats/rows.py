"""The rows of a table, whatever its shape. Each is read, or listed as left out, or a fault."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from scorepad.files.formats import cells as read
from scorepad.files.formats import limits
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.columns import Columns
from scorepad.files.formats.dates import is_day, mentions_a_day, with_year
from scorepad.files.formats.notes import Notes, excerpt, placed, quoted
from scorepad.files.formats.problems import BadFile, FileWeight, WhyBadFile
from scorepad.files.formats.roster import Roster
from scorepad.files.formats.tables import Table
from scorepad.files.formats.vocabulary import NAME_COLUMNS, Column, says_totals
from scorepad.pad.logic.errors import Refused
from scorepad.web.language import _
from scorepad.whist.rules import Rules

_FAULTS_NAMED = 5
_EMPTY_CELLS: dict[Column | None, str] = dict.fromkeys(Column, "")
_when_and_how = itemgetter(Column.DATE, Column.RULES, Column.YEAR)


class Row(NamedTuple):
    line: int
    cells: read.Cells
    texts: list[str]
    """One for each heading."""
    date: str
    """Its own, or that of a row above that has nothing but a date. It may be empty."""
    rules: Rules
    """Its own, or the last that were given."""
    is_totals: bool = False
    """It says so itself. It has been listed as left out, and is given only for its sums."""


@dataclass
class Reading:
    """A table while it is read. The rest is shared with the file's other tables."""

    table: Table
    columns: Columns
    answers: Answers
    roster: Roster
    notes: Notes
    file_weight: FileWeight
    faults: list[BadFile] = field(default_factory=list)
    line: int = 0

    def remark(self, sentence: str, line: int | None = None) -> None:
        self.notes.remark(sentence, self.table.place, line)

    def leave_out(self, line: int, texts: list[str]) -> None:
        self.notes.left_out.append(placed(quoted(texts), [line], self.table.place))

    def on(self, line: int) -> "Reading":
        """In a `with` block, note a fault on this line and go on, until there are enough."""
        self.line = line
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        if not isinstance(error, BadFile | Refused):
            return False
        self.faults.append(error if isinstance(error, BadFile) else BadFile(error))
        self.faults[-1].at = self.faults[-1].at or self.line
        if len(self.faults) == _FAULTS_NAMED:
            self.stop_at_faults()
        return True

    def stop_at_faults(self) -> None:
        if self.faults:
            first, *others = sorted(self.faults, key=lambda fault: int(fault.at or 0))
            first.others = others
            raise first from None

    def rows(
        self, weight: int, has_result: Callable[[Row], bool], *, dates_carry: bool = True
    ) -> Iterator[Row]:
        """The rows of results and totals. With `dates_carry`, a date may have a row of its own."""
        rules, year = self.answers.rules, ""
        above: Row | None = None
        for line, texts in self.table.rows():
            self.file_weight.add(weight + len(texts) // limits.COLUMNS_PER_WEIGHT)
            cells = _EMPTY_CELLS.copy()
            cells.update(zip(self.columns, texts, strict=True))
            if _is_totals(cells, texts):
                self.leave_out(line, texts)
                yield Row(line, cells, texts, "", rules, is_totals=True)
                continue
            day, its_rules, its_year = _when_and_how(cells)
            if its_rules or its_year:
                with self.on(line):
                    rules = read.rules(its_rules) if its_rules else rules
                    year = read.year(its_year) if its_year else year
            if its_year and Column.DATE not in self.columns:
                self.remark(_("The file gives only years, so each is dated 1 January."))
                day = f"{year}-01-01"
            row = Row(line, cells, texts, with_year(day, year) if year else day, rules)
            if has_result(row):
                yield self._under(above, row) if above else row
                above = None
            elif read.whole_number(row.date) in limits.YEARS:
                self._pass_over(above)
                above, year = None, row.date
            elif dates_carry and (row.date or mentions_a_day(" ".join(texts))):
                self._pass_over(above)
                above = row
            else:
                self.leave_out(line, texts)
        self._pass_over(above)

    def _pass_over(self, row: Row | None) -> None:
        if row:
            self.leave_out(row.line, row.texts)

    def _under(self, above: Row, row: Row) -> Row:
        """A row that has no date takes the one above it, which must then be sure."""
        if row.date or sum(map(bool, set(above.texts))) > 1:
            self._pass_over(above)
        if not (row.date or is_day(above.date)):
            with self.on(above.line):
                value = excerpt(above.date or quoted(above.texts))
                raise BadFile(WhyBadFile.UNSURE_DATE_ABOVE, value=value)
        return row._replace(date=row.date or above.date)


def _is_totals(cells: read.Cells, texts: list[str]) -> bool:
    """Whether a cell says "Total" or the like, in a row that has no date and no players."""
    return (
        not is_day(cells[Column.DATE])
        and says_totals(texts, cells[Column.RUBBER_NOTE])
        and sum(bool(cells[column]) for column in NAME_COLUMNS) < 2
    )


class Sums:
    """Knows a row of totals that has no label: it has the sums of all rows, or since the last."""

    def __init__(self) -> None:
        self._all, self._latest = Counter[int](), Counter[int]()
        self.rows = 0
        """Since the last totals."""

    def add(self, points: Mapping[int, int]) -> None:
        self._all.update(points)
        self._latest.update(points)
        self.rows += 1

    def are(self, points: Mapping[int, int]) -> bool:
        return bool(points and self._all) and Counter(points) in (self._all, self._latest)

    def begin_again(self) -> None:
        self._latest, self.rows = Counter(), 0
