"""Workbooks in .xlsx, .xls and .ods: their sheets as text, and which of them are meant."""

import json
import logging
import subprocess
import sys
import zipfile
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from scorepad.files.formats import limits, workbook_process
from scorepad.files.formats.answers import Answers, Question, Topic
from scorepad.files.formats.columns import by_headings
from scorepad.files.formats.notes import Notes, Place, excerpt, placed, quoted
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.tables import Sheet, find_table
from scorepad.files.formats.vocabulary import Column
from scorepad.web.language import _

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How a workbook begins: a zip file for .xlsx and .ods, and an older container for .xls."""
_ALL_SHEETS = "*"
"""No spreadsheet program allows this as a sheet's name."""
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")
_PYTHON_FAILED = 1
_log = logging.getLogger(__name__)
_CAUSES = {
    workbook_process.LOCKED: WhyBadFile.WORKBOOK_LOCKED,
    workbook_process.DAMAGED: WhyBadFile.WORKBOOK_DAMAGED,
    workbook_process.NO_LIBRARY: WhyBadFile.NO_WORKBOOK_READER,
    _PYTHON_FAILED: WhyBadFile.WORKBOOK_DAMAGED,
}


def chosen_sheets(data: bytes, answers: Answers, notes: Notes) -> list[Sheet]:
    """Those with known headings are ticked to begin with. The others are named as left out."""
    sheets = {sheet.name or "": sheet for sheet in _sheets(data)}
    if not sheets:
        raise BadFile(WhyBadFile.EMPTY)
    is_known, is_dated = dict[str, bool](), dict[str, bool]()
    for name in (name for name, sheet in sheets.items() if not sheet.is_hidden):
        with suppress(BadFile):
            columns, is_known[name] = by_headings(find_table(sheets[name]))
            is_dated[name] = Column.DATE in columns
    known = [name for name in is_known if is_known[name]]
    # Beside sheets with dates, one without is likely to be their standings.
    ticked = [name for name in known if is_dated[name]] or known or [*is_known, *sheets][:1]
    options = {name: _described(sheet) for name, sheet in sheets.items()}
    names = ", ".join(map(excerpt, is_known or sheets))
    for name in () if answers.can_ask else answers.given.get(Topic.SHEET, ()):
        if name not in (*sheets, _ALL_SHEETS):
            raise BadFile(WhyBadFile.NO_SUCH_SHEET, value=excerpt(name), sheets=names)
    question = Question(Topic.SHEET, _("Which sheets should be read?"), options, ticked)
    question.is_open = len(is_known if answers.can_ask else ticked) > 1
    if len(sheets) > 1:
        answers.ask(question, BadFile(WhyBadFile.WHICH_SHEET, sheets=names))
        answers.stop_if_open()
    chosen = {*question.answer, *(ticked if _ALL_SHEETS in question.answer else ())}
    notes.left_out += [placed(options[n], [], Place(n)) for n in sheets if n not in chosen]
    return [sheet for name, sheet in sheets.items() if name in chosen]


def _described(sheet: Sheet) -> str:
    begins = excerpt(quoted(sheet.text.lstrip()[:1000].replace("\n", "\t").split("\t")), 60)
    return _("It is hidden. %(text)s", text=begins) if sheet.is_hidden else begins


def _sheets(data: bytes) -> list[Sheet]:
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
    return [Sheet(*each) for each in json.loads(done.stdout.decode())]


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
