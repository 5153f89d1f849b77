"""Keeping keys out of logs. A key is in every path, and an error logs its path."""

import logging
import re
import traceback
from contextlib import suppress
from typing import Any

from scorepad.pad.keys import KEY_PATTERN

# The first form also finds a key that is cut short, or run together with other letters. The last is
# what a phone brings to the computer's name, which holds its links.
_KEY = re.compile(rf"[a-z0-9]{{20,}}|\b{KEY_PATTERN}\b|(?<=brought=)[\w.-]+")


def _redact(text: str) -> str:
    return _KEY.sub("[key]", text)


class _RedactedRecord(logging.LogRecord):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # If a message does not fit its arguments, logging would print those as they are.
        with suppress(TypeError, ValueError, KeyError):
            self.msg = self.getMessage()
        self.msg, self.args = _redact(str(self.msg)), None
        if self.exc_info and self.exc_info[1]:
            self.exc_text = _redact("".join(traceback.format_exception(self.exc_info[1]))).rstrip()


def redact_keys() -> None:
    """Filter every record as it is made, whichever server or library logs it."""
    logging.setLogRecordFactory(_RedactedRecord)
