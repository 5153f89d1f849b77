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
from contextlib import suppress
from datetime import datetime
from pathlib import Path

TOO_LARGE, LOCKED, DAMAGED, NO_LIBRARY = 3, 4, 5, 6
"""The exit statuses."""

_ERROR_MARK = "#ERROR!"
# The library gives an error cell as an empty one, which would make a player absent. So each
# is rewritten as something that it does pass on.
_ERRORS_SHOWN = {
    ".xlsx": [
        (rb'(<(?:\w+:)?c\b[^<>]*\bt=")e"', rb'\1str"'),
        # A formula that was saved without its result.
        (
            rb'(<c r="\w+"(?: s="\d+")?)(><f>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>',
            rb'\1 t="str"\2<v>#FORMULA?</v></c>',
        ),
    ],
    ".ods": [(rb' office:string-value="" calcext:value-type="error"', b"")],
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
        _write_with_errors_shown(sys.stdin.buffer.read(), path)
        sheets = json.dumps(_sheets(path, most_cells, most_text), ensure_ascii=False)
        sys.stdout.buffer.write(sheets.encode(errors="replace"))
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


def _write_with_errors_shown(data: bytes, path: Path) -> None:
    def shown(part: bytes) -> bytes:
        for error, instead in _ERRORS_SHOWN[path.suffix]:
            part = re.sub(error, instead, part)
        return part

    if path.suffix == ".xls":
        path.write_bytes(shown(data))
        return
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(path, "w") as copy:
        for name in set(packed.namelist()):
            if name.endswith((".xml", ".rels", "mimetype")):
                copy.writestr(name, shown(packed.read(name)))


def _sheets(path: Path, cells_left: int, text_left: int) -> dict[str, str]:
    """Each sheet that is not hidden or empty, as lines with tabs between the cells."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    texts = {}
    with CalamineWorkbook.from_path(path) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            if sheet.end is None:
                continue
            cells_left -= (sheet.end[0] + 1) * (sheet.end[1] + 1)
            if cells_left < 0:
                raise _TooLarge
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            for row in sheet.to_python(skip_empty_area=False):
                cells = list(map(_text, row))
                text_left -= writer.writerow(cells if any(cells) else [])
                if text_left < 0:
                    raise _TooLarge
            texts[about.name] = text.getvalue()
    return texts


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
