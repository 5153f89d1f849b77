"""Reading a workbook, a CSV or a JSON file, for both the `score` command and imports."""

import re
from dataclasses import replace

from scorepad.files.formats import json_in, limits, waiting_in
from scorepad.files.formats.answers import Answers
from scorepad.files.formats.decoding import CODE_PAGES, encodings, in_utf8
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.tables_in import read_tables
from scorepad.files.formats.waiting_in import WaitingFile
from scorepad.files.formats.workbooks import WORKBOOKS, read_workbook
from scorepad.files.logic.contents import Contents
from scorepad.web.language import _

# How JSON begins. A bracket alone is not enough, since a spreadsheet's title may begin with one.
_JSON = re.compile(rb'\s*(//.*\n\s*)?(\{\s*("|\'|\}|/|$)|\[\s*[\[\]{"])')
# A Markdown code fence, which may surround text that was copied from a chat or a manual.
_CODE_FENCE = re.compile(rb"^```\w*$", re.MULTILINE)


def read_file(data: bytes, answers: Answers) -> Contents:
    """What a file holds, or `BadFile`. Its content tells what kind it is, not its name."""
    found = read_any(data, answers)
    return found if isinstance(found, Contents) else found.contents()


def read_any(data: bytes, answers: Answers) -> Contents | WaitingFile:
    """As `read_file`, but a phone's waiting taps stay taps, which their own pad can be sent."""
    if len(data) > limits.FILE_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE)
    if data.startswith(WORKBOOKS):
        return read_workbook(data, answers)
    possible = encodings(data)
    likeliest = next(iter(possible))
    if answers.encoding and likeliest in CODE_PAGES:
        return _read_text(in_utf8(data, answers.encoding), answers)
    if len(possible) > 1 and answers.can_ask:
        raise BadFile(WhyBadFile.AMBIGUOUS_LETTERS, readings=possible)
    found = _read_text(in_utf8(data, likeliest), answers)
    if len(possible) > 1 and isinstance(found, Contents):
        remark = _(
            "The file does not say which alphabet it is in. It was read as %(encoding)s, which "
            "gives: %(words)s.",
            encoding=likeliest,
            words=possible[likeliest],
        )
        return replace(found, remarks=[*found.remarks, remark])
    return found


def _read_text(text: bytes, answers: Answers) -> Contents | WaitingFile:
    if text.startswith(b"```"):
        text = _CODE_FENCE.sub(b"", text, count=2)
    if _JSON.match(text):
        outline = json_in.read_outline(text)
        if json_in.has_format(outline, waiting_in.FORMAT):
            return waiting_in.read_waiting(text)
        return json_in.read_pad(text, outline)
    if len(text) > limits.TABLE_SIZE:
        raise BadFile(WhyBadFile.TOO_MUCH)
    if not (table := text.decode()) or table.isspace():
        raise BadFile(WhyBadFile.EMPTY)
    return read_tables({None: table}, answers)
