"""Reading a CSV or JSON file, for both the `score` command and imports."""

import re

from scorepad.exchange import limits
from scorepad.exchange.csv_in import Answers, read_csv
from scorepad.exchange.decoding import decode
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.pad.contents import Contents

# How JSON begins. A bracket alone is not enough, since a spreadsheet's title may begin with one.
_JSON = re.compile(r'\s*(//.*\n\s*)?(\{\s*("|\'|\}|/|$)|\[\s*[\[\]{"])')
# A Markdown code fence, which may surround text that was copied from a chat or a manual.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_file(data: bytes, answers: Answers) -> Contents:
    """What a CSV or JSON file holds, or `BadFile`. Its content tells which it is, not its name."""
    if len(data) > limits.FILE_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE)
    text = decode(data)
    if text.startswith("```"):
        text = _CODE_FENCE.sub("", text)
    if not text or text.isspace():
        raise BadFile(WhyBadFile.EMPTY)
    if _JSON.match(text):
        # Imported here since it loads the database library, which scoring a CSV does not need.
        from scorepad.exchange.json_in import read_json

        return read_json(text)
    return read_csv(text, answers)
