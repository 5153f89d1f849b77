"""Reading a CSV or JSON file, for both the `score` command and imports."""

import re
from typing import TYPE_CHECKING

from scorepad.exchange import limits
from scorepad.exchange.csv_in import Answers, read_csv
from scorepad.exchange.decoding import decode
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.pad.contents import Contents

if TYPE_CHECKING:
    from scorepad.exchange.waiting_in import WaitingFile

# How JSON begins. A bracket alone is not enough, since a spreadsheet's title may begin with one.
_JSON = re.compile(r'\s*(//.*\n\s*)?(\{\s*("|\'|\}|/|$)|\[\s*[\[\]{"])')
# A Markdown code fence, which may surround text that was copied from a chat or a manual.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_file(data: bytes, answers: Answers) -> Contents:
    """What a CSV or JSON file holds, or `BadFile`. Its content tells which it is, not its name."""
    found = read_any(data, answers)
    return found if isinstance(found, Contents) else found.contents()


def read_any(data: bytes, answers: Answers) -> "Contents | WaitingFile":
    """As `read_file`, but a phone's waiting taps stay taps, which their own pad can be sent."""
    if len(data) > limits.FILE_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE)
    text = decode(data)
    if text.startswith("```"):
        text = _CODE_FENCE.sub("", text)
    if not text or text.isspace():
        raise BadFile(WhyBadFile.EMPTY)
    if _JSON.match(text):
        # Imported here since they load the database library, which scoring a CSV does not need.
        from scorepad.exchange import json_in, json_values, waiting_in

        file = json_values.parse(text)
        is_waiting = type(file.raw) is dict and file["format"].raw == waiting_in.FORMAT
        return waiting_in.read_waiting(file) if is_waiting else json_in.read_pad(file)
    return read_csv(text, answers)
