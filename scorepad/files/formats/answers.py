"""What the user says about a file, where the file itself does not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from scorepad.files.formats.dates import DateOrder
from scorepad.files.formats.layouts import Layout
from scorepad.whist.rules import SHORT, Rules
from scorepad.whist.seats import Seat

UNDATED = date.min
"""The evening of a rubber for which a spreadsheet gives no date."""
ALL_SHEETS = "*"
"""No spreadsheet program allows this as a sheet's name."""


@dataclass(frozen=True, slots=True)
class Answers:
    """The user's values for what a spreadsheet leaves out. A value in the file overrides them."""

    rules: Rules = SHORT
    date_order: DateOrder | None = None
    evening: date = UNDATED
    names: Mapping[Seat, str] = field(default_factory=dict)
    sheet: str | None = None
    encoding: str | None = None
    """For text that is not Unicode."""
    century: int | None = None
    """1900 or 2000, for a two-digit year that would otherwise lie in the future."""
    layout: Layout | None = None
    can_ask: bool = False
    """Doubtful letters or years raise `BadFile`. Otherwise they are guessed, with a remark."""
    wants_columns: bool = False
    """The user has asked to say which column is which, even if the headings are known."""
