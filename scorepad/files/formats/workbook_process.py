"""The program that turns a workbook's sheets into text. `workbooks` runs it as its own process.

The library lays a sheet out as a full rectangle, so one stray cell far from the table can make a
tiny file ask for gigabytes. It then ends the whole process, which must not be the server's.
This file imports nothing from Scorepad, so that it starts quickly.
"""

import csv
import io
import json
import math
import re
import struct
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

TOO_LARGE, LOCKED, DAMAGED, NO_LIBRARY = 3, 4, 5, 6
"""The exit statuses."""

_ERROR_MARK = "#ERROR!"
# The library gives an error cell as an empty one, which would make a player absent. So each
# is rewritten as something that it does pass on.
_ERRORS_SHOWN = {
    ".xlsx": [
        (rb'(<(?:\w+:)?c\b[^<>]*\bt=")e"', rb'\1str"'),
        # A formula that was saved without its result. Only a text may be empty.
        (
            rb'(<(?:\w+:)?c\b(?![^<>]* t="str")[^<>]*><(?:\w+:)?f\b[^<]*(?:</[\w:]+>)?)'
            rb"<(?:\w+:)?v ?(?:/>|></[\w:]+>)",
            rb"\1",
        ),
        (
            rb'<((?:\w+:)?)c\b(?=[^<>]*>\s*<\1f\b)(?:[^<>]*?( r="\w+"))?[^<>]*>\s*'
            rb"<\1f\b[^<>]*?(?:/>|>[^<]*</\1f>)\s*</\1c>",
            rb'<\1c\2 t="str"><\1v>#FORMULA?</\1v></\1c>',
        ),
    ],
    # With no value of its own, a cell gives the text that it shows.
    ".ods": [
        (
            rb'<table:table-cell\b(?=[^<>]*(?:value-type="error"|>\s*<text:p>(?:#[A-Z]|Err:\d)))'
            rb'(?:[^<>]*?( table:number-columns-repeated="\d+"))?[^<>/]*(?:/[^<>]+)?>',
            rb'<table:table-cell\1 office:value-type="string">',
        ),
        (
            rb"<table:table-cell\b(?![^<>]*value-type=)(?=[^<>]* table:formula=)[^<>]*/>",
            rb'<table:table-cell office:value-type="string" office:string-value="#FORMULA?"/>',
        ),
    ],
    ".xls": [
        # A formula's record, with an error as its result, gets "not a number" instead.
        (
            rb"(?s)(\x06\x00.[\x00-\x20].{6})\x02\x00[\x00\x07\x0f\x17\x1d\x24\x2a]\x00{3}\xff\xff",
            rb"\1" + struct.pack("<d", math.nan),
        ),
        # An error that was typed or pasted becomes a truth value, which no column takes.
        (rb"(?s)(\x05\x02\x08\x00.{6})[\x00\x07\x0f\x17\x1d\x24\x2a]\x01", b"\\1\x00\x00"),
    ],
}

_COUNTS_FROM_1904 = {
    ".xlsx": rb'date1904="(?:1|true)"',
    ".ods": rb'null-date [^<>]*date-value="1904',
    ".xls": rb"\x22\x00\x02\x00\x01\x00\x0e\x00\x02\x00",
}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

_Range = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of a merged cell's first and last corner."""


class _TooLarge(Exception):
    pass


def main(path: Path, most_cells: int, most_text: int, most_memory: int) -> int:
    """Read a workbook from standard input, and print its sheets. `path` is a file to work in."""
    try:
        from python_calamine import CalamineError, PasswordError
    except ImportError as error:
        print(error, file=sys.stderr)
        return NO_LIBRARY

    _limit_memory(most_memory)
    try:
        is_1904 = _write_with_errors_shown(sys.stdin.buffer.read(), path)
        sheets = [(*each, is_1904) for each in _sheets(path, most_cells, most_text)]
        sys.stdout.buffer.write(json.dumps(sheets, ensure_ascii=False).encode(errors="replace"))
    except (_TooLarge, MemoryError):
        return TOO_LARGE
    except PasswordError:
        return LOCKED
    except CalamineError as error:
        return TOO_LARGE if "limit" in str(error).lower() else DAMAGED
    return 0


def _limit_memory(most: int) -> None:
    """Windows has no such limits, and macOS may refuse them."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _write_with_errors_shown(data: bytes, path: Path) -> bool:
    """Returns whether the workbook counts its days from 1904, which the library does not tell."""
    is_1904 = False

    def shown(part: bytes) -> bytes:
        nonlocal is_1904
        is_1904 |= bool(re.search(_COUNTS_FROM_1904[path.suffix], part))
        for error, instead in _ERRORS_SHOWN[path.suffix]:
            part = re.sub(error, instead, part)
        return part

    if path.suffix == ".xls":
        path.write_bytes(shown(data))
        return is_1904
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(path, "w") as copy:
        for name in set(packed.namelist()):
            if name.endswith((".xml", ".rels", "mimetype")):
                copy.writestr(name, shown(packed.read(name)))
    return is_1904


def _sheets(path: Path, cells_left: int, text_left: int) -> Iterator[tuple[str, str, bool]]:
    """Each sheet's text, with tabs between the cells, its name, and whether it is hidden."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    merged = _merged_in_ods(path) if path.suffix == ".ods" else {}
    with CalamineWorkbook.from_path(path) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            cells_left -= (sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0
            if cells_left < 0:
                raise _TooLarge
            rows = sheet.to_python(skip_empty_area=False) if sheet.end else []
            _fill_merged(rows, sheet.merged_cell_ranges or merged.get(about.name, []))
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            for row in rows:
                cells = list(map(_text, row))
                text_left -= writer.writerow(cells if any(cells) else [])
                if text_left < 0:
                    raise _TooLarge
            if text.getvalue().strip():
                yield text.getvalue(), about.name, about.visible != SheetVisibleEnum.Visible


def _fill_merged(rows: list[list[Any]], ranges: Iterable[_Range]) -> None:
    """A merged cell holds for all that it covers, but a title stays a title and a gap a gap."""
    filled = [len(row) - row.count("") for row in rows]
    for (top, left), (bottom, right) in ranges:
        if top < len(rows) and left < len(rows[top]) and rows[top][left] != "":
            for index in range(top, min(bottom + 1, len(rows))):
                if filled[index] > (1 if index == top else 0):
                    width = len(rows[index][left : right + 1])
                    rows[index][left : right + 1] = [rows[top][left]] * width


def _merged_in_ods(path: Path) -> dict[str, list[_Range]]:
    """The library gives merged cells only for Excel's formats."""
    found: dict[str, list[_Range]] = {}
    ranges: list[_Range] = []
    with zipfile.ZipFile(path) as packed:
        if b"-spanned=" not in packed.read("content.xml"):
            return found
        row = column = 0
        for _event, node in ElementTree.iterparse(packed.open("content.xml")):
            tag = node.tag.removeprefix(_TABLE)
            if tag.endswith("table-cell"):
                down, across = (_number(node, f"{way}-spanned") for way in ("rows", "columns"))
                ranges += [((row, column), (row + down - 1, column + across - 1))] * (
                    down * across > 1
                )
                column += _number(node, "columns-repeated")
            elif tag == "table-row":
                row, column = row + _number(node, "rows-repeated"), 0
                node.clear()
            elif tag == "table":
                found[node.get(f"{_TABLE}name", "")], ranges, row = ranges, [], 0
    return found


def _number(node: ElementTree.Element, of: str) -> int:
    return int(node.get(f"{_TABLE}number-{of}", 1))


def _text(cell: object) -> str:
    """A cell as a CSV would have it. It holds no line break, so that each row is one line."""
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            # Twelve digits hide the noise that sums of fractions leave.
            return f"{cell:.12g}" if math.isfinite(cell) else _ERROR_MARK
        case datetime():
            return cell.isoformat(" ", "minutes")
    return " ".join(str(cell).split())


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *map(int, sys.argv[2:])))
