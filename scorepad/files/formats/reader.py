"""Reading a workbook, a CSV or a JSON file, for both the `score` command and imports."""

import re

from scorepad.files.formats import json_in, limits, waiting_in
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.decoding import in_utf8
from scorepad.files.formats.notes import Notes
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.tables import Sheet
from scorepad.files.formats.tables_in import read_tables
from scorepad.files.formats.waiting_in import WaitingFile
from scorepad.files.formats.workbooks import WORKBOOKS, chosen_sheets
from scorepad.files.logic.contents import Contents

# How JSON begins. A bracket alone is not enough, since a spreadsheet's title may begin with one.
_JSON = re.compile(rb'\s*(//.*\n\s*)?(\{\s*("|\'|\}|/|$)|\[\s*[\[\]{"])')
# What may surround a table and is no part of it: a Markdown code fence, and Excel's "sep=;".
_FRAME = re.compile(rb'\A(```\w*|"?sep=.?"?[,;\t]*)$|^```\s*\Z', re.MULTILINE)


def read_file(data: bytes, answers: Answers) -> Contents:
    """What a file holds, or `BadFile` or `Unanswered`. Its content tells its kind, not its name."""
    found = read_any(data, answers)
    return found if isinstance(found, Contents) else found.contents()


def read_any(data: bytes, answers: Answers) -> Contents | WaitingFile:
    """As `read_file`, but a phone's waiting taps stay taps, which their own pad can be sent."""
    if len(data) > limits.FILE_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE)
    notes = Notes()
    if data.startswith(WORKBOOKS):
        return read_tables(chosen_sheets(data, answers, notes), answers, notes)
    text = in_utf8(data, answers, notes)
    if _FRAME.match(text):
        text = _FRAME.sub(b"", text)
    if _JSON.match(text):
        outline = json_in.read_outline(text)
        if json_in.has_format(outline, waiting_in.FORMAT):
            return waiting_in.read_waiting(text)
        return json_in.read_pad(text, outline)
    if len(text) > limits.TABLE_SIZE:
        raise BadFile(WhyBadFile.TOO_MUCH)
    if not (table := text.decode()) or table.isspace():
        raise BadFile(WhyBadFile.EMPTY)
    return read_tables([Sheet(table)], answers, notes)
