"""Reading a workbook, a CSV or a JSON file, for both the `score` command and imports."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from scorepad.exchange import limits
from scorepad.exchange.code_pages import CODE_PAGES
from scorepad.exchange.csv_in import Answers, read_csv
from scorepad.exchange.decoding import PADDING, WORKBOOKS, decode, encodings, is_utf8, size_as_text
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.exchange.room import require_room
from scorepad.language import _
from scorepad.pad.contents import Contents

if TYPE_CHECKING:
    from scorepad.exchange.waiting_in import WaitingFile

# How JSON begins. A bracket alone is not enough, since a spreadsheet's title may begin with one.
_JSON = re.compile(r'\s*(//.*\n\s*)?(\{\s*("|\'|\}|/|$)|\[\s*[\[\]{"])')
_PLAIN_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')
# Changing its line ends, or unwrapping its lines, makes further copies.
_COPIES_OF_TEXT = 4
# A Markdown code fence, which may surround text that was copied from a chat or a manual.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_file(data: bytes, answers: Answers) -> Contents:
    """What a file holds, or `BadFile`. Its content tells what kind it is, not its name."""
    found = read_any(data, answers)
    return found if isinstance(found, Contents) else found.contents()


def read_any(data: bytes, answers: Answers) -> "Contents | WaitingFile":
    """As `read_file`, but a phone's waiting taps stay taps, which their own pad can be sent."""
    if len(data) > limits.FILE_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE)
    if data.startswith(WORKBOOKS):
        # Imported here since most files need none of what it loads.
        from scorepad.exchange.workbooks import read_workbook

        return read_workbook(data, answers)
    if len(data) > limits.MEGABYTE and _PLAIN_JSON.match(data) and is_utf8(data):
        # A large export is never made into one text, which could take four times its size.
        return _read_json(data.rstrip(PADDING.encode()))
    require_room(len(data) + _COPIES_OF_TEXT * size_as_text(data))
    possible = encodings(data)
    likeliest = next(iter(possible))
    if answers.encoding and likeliest in CODE_PAGES:
        return _read_text(decode(data, answers.encoding), answers)
    if len(possible) > 1 and answers.can_ask:
        raise BadFile(WhyBadFile.AMBIGUOUS_LETTERS, readings=possible)
    found = _read_text(decode(data, likeliest), answers)
    if len(possible) > 1 and isinstance(found, Contents):
        remark = _(
            "The file does not say which alphabet it is in. It was read as %(encoding)s, which "
            "gives: %(words)s.",
            encoding=likeliest,
            words=possible[likeliest],
        )
        return replace(found, remarks=[*found.remarks, remark])
    return found


def _read_text(text: str, answers: Answers) -> "Contents | WaitingFile":
    if text.startswith("```"):
        text = _CODE_FENCE.sub("", text)
    if not text or text.isspace():
        raise BadFile(WhyBadFile.EMPTY)
    return _read_json(text.encode()) if _JSON.match(text) else read_csv(text, answers)


def _read_json(data: bytes) -> "Contents | WaitingFile":
    # Imported here since they load the database library, which scoring a CSV does not need.
    from scorepad.exchange import json_in, waiting_in

    file = json_in.parse_file(data)
    is_waiting = file["format"].raw == waiting_in.FORMAT
    return waiting_in.read_waiting(file) if is_waiting else json_in.read_pad(file)
