"""CSV that a spreadsheet opens as it was written."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from typing import Final

SEPARATORS = {"comma": ",", "semicolon": ";"}
# Without the byte-order mark, Excel does not take the file for UTF-8.
MARK = "\ufeff"


def csv_lines(rows: Sequence[Sequence[object]], separator: str) -> str:
    # LibreOffice splits at both separators, unless the cell is quoted.
    words = "".join(cell for row in rows for cell in row if isinstance(cell, str))
    splits = any(each in words for each in SEPARATORS.values())
    text = StringIO()
    quoting: Final = csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    return text.getvalue()


# A spreadsheet runs a cell that looks like a formula, and one that expects another separator
# begins a cell in mid-text. It also rewrites a cell that looks like a number, error or truth value.
# An apostrophe there keeps it text. Text that has apostrophes there already gets one more.
_FORMULA = r"(?:^|(?<=[,;])){0}(?='*[=+\-@\uff1d\uff0b\uff0d\uff20])"
_VALUE = r"^{0}(?='*(?:#|[.,(£$€]?\d|(?:true|false|u?sann)$))"
_UNGUARDED = re.compile(f"{_FORMULA}|{_VALUE}".format(""), re.IGNORECASE)
_GUARDED = re.compile(f"{_FORMULA}|{_VALUE}".format("'"), re.IGNORECASE)


def guard(text: str) -> str:
    return _UNGUARDED.sub("'", text)


def unguard(cell: str) -> str:
    return _GUARDED.sub("", cell) if "'" in cell else cell
