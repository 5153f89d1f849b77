"""Workbooks in .xlsx, .xls and .ods: their sheets as text, and which of them is meant."""

import json
import logging
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from scorepad.files.formats import limits, workbook_process
from scorepad.files.formats.answers import ALL_SHEETS, Answers
from scorepad.files.formats.csv_table import Table, find_any_table
from scorepad.files.formats.guesses import known_layout
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.tables_in import read_tables
from scorepad.files.logic.contents import Contents
from scorepad.web.language import _

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How a workbook begins: a zip file for .xlsx and .ods, and an older container for .xls."""
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")
_PYTHON_FAILED = 1
_log = logging.getLogger(__name__)
_CAUSES = {
    workbook_process.LOCKED: WhyBadFile.WORKBOOK_LOCKED,
    workbook_process.DAMAGED: WhyBadFile.WORKBOOK_DAMAGED,
    workbook_process.NO_LIBRARY: WhyBadFile.NO_WORKBOOK_READER,
    _PYTHON_FAILED: WhyBadFile.WORKBOOK_DAMAGED,
}


def read_workbook(data: bytes, answers: Answers) -> Contents:
    sheets = _sheets(data)
    if not sheets:
        raise BadFile(WhyBadFile.EMPTY)
    chosen = _chosen(sheets, answers)
    contents = read_tables({name: sheets[name] for name in chosen}, answers)
    if others := [excerpt(name) for name in sheets if name not in chosen]:
        remark = _("Sheets that are not read: %(names)s.", names=", ".join(others))
        return replace(contents, remarks=[*contents.remarks, remark])
    return contents


def _chosen(sheets: Mapping[str, str], answers: Answers) -> list[str]:
    if answers.sheet and answers.sheet in sheets:
        return [answers.sheet]
    tables: dict[str, Table] = {}
    for name, text in sheets.items():
        with suppress(BadFile):
            tables[name] = find_any_table(text)
    known = [name for name, table in tables.items() if known_layout(table)]
    # Sheets with the group's own headings can be read only by asking about them.
    possible = (list(tables) if answers.can_ask else known) or list(tables) or list(sheets)[:1]
    together = known if len(known) > 1 else _most_with_the_same_headings(tables)
    if answers.sheet == ALL_SHEETS and len(together) > 1:
        return together
    if len(possible) == 1 and (answers.can_ask or answers.sheet in (None, ALL_SHEETS)):
        return possible
    raise BadFile(
        WhyBadFile.NO_SUCH_SHEET if answers.sheet else WhyBadFile.WHICH_SHEET,
        value=excerpt(answers.sheet or ""),
        sheets=possible,
        together=together if len(together) > 1 else [],
    )


def _most_with_the_same_headings(tables: Mapping[str, Table]) -> list[str]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, table in tables.items():
        groups.setdefault(tuple(table.headings), []).append(name)
    return max(groups.values(), key=len, default=[])


def _sheets(data: bytes) -> dict[str, str]:
    suffix = _kind_of_zip(data) if data.startswith(b"PK") else ".xls"
    if suffix == ".xls" and _LOCKED_XLSX in data:
        raise BadFile(WhyBadFile.WORKBOOK_LOCKED)
    most = (limits.WORKBOOK_CELLS, limits.TABLE_SIZE, limits.WORKBOOK_MEMORY)
    try:
        with TemporaryDirectory() as folder:
            arguments = [workbook_process.__file__, Path(folder, f"workbook{suffix}"), *most]
            done = subprocess.run(
                [sys.executable, "-P", *map(str, arguments)],
                input=data,
                capture_output=True,
                timeout=limits.WORKBOOK_SECONDS,
            )
    except subprocess.TimeoutExpired as error:
        raise BadFile(WhyBadFile.WORKBOOK_TOO_LARGE) from error
    except OSError as error:
        _log.error("Workbooks cannot be read: %s", error)
        raise BadFile(WhyBadFile.NO_WORKBOOK_READER) from error
    if done.returncode == workbook_process.NO_LIBRARY:
        _log.error("Workbooks cannot be read: %s", done.stderr.decode(errors="replace").strip())
    if done.returncode in _CAUSES:
        raise BadFile(_CAUSES[done.returncode])
    if done.returncode:
        # A process that is refused memory ends with a status of the system's choosing.
        raise BadFile(WhyBadFile.WORKBOOK_TOO_LARGE)
    return dict(json.loads(done.stdout.decode()))


def _kind_of_zip(data: bytes) -> str:
    """The suffix that this workbook should have, or `BadFile` if it is none that can be read."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as packed:
            # `zipfile` never unpacks more of a part than the size that is stated here.
            sizes = {part.filename: part.file_size for part in packed.infolist()}
            is_xlsx = "xl/workbook.xml" in sizes
            if not (is_xlsx or b"opendocument.spreadsheet" in _start_of(packed, "mimetype")):
                raise BadFile(WhyBadFile.NOT_A_WORKBOOK)
            if sum(sizes.values()) > limits.WORKBOOK_UNPACKED:
                raise BadFile(WhyBadFile.WORKBOOK_TOO_LARGE)
            if b"encryption-data" in _start_of(packed, "META-INF/manifest.xml"):
                raise BadFile(WhyBadFile.WORKBOOK_LOCKED)
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError, OSError) as error:
        raise BadFile(WhyBadFile.WORKBOOK_DAMAGED) from error
    return ".xlsx" if is_xlsx else ".ods"


def _start_of(packed: zipfile.ZipFile, name: str) -> bytes:
    if name not in packed.namelist():
        return b""
    with packed.open(name) as part:
        return part.read(limits.MEGABYTE)
