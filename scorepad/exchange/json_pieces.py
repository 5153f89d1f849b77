"""Parsing a JSON file a rubber at a time.

Parsed whole, a large file takes ten times its size in memory, and no other thread runs meanwhile.
So each item of its long lists is only located at first, and parsed when its turn comes.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from scorepad.exchange import limits
from scorepad.exchange.json_values import Value, check_number_of_values, naming_faults, parsed
from scorepad.exchange.problems import BadFile, WhyBadFile, excerpt

_SPACE = re.compile(rb"[ \t\r\n]*")
_STEP = limits.MEGABYTE // 4
_DECODER = json.JSONDecoder()


def parse_in_pieces(data: bytes, lists: Collection[str]) -> Value:
    """Parse an object in UTF-8. The items of these `lists` must be read with `Value.each`."""
    check_number_of_values(sum(map(data.count, b",[{")))
    file, members, outside_lists = _Scanner(data), dict[str, Any](), 0
    if not file.takes(b"{"):
        file.piece(depth=0)()  # A fault in the JSON itself is named first.
        raise BadFile(WhyBadFile.NOT_A_PAD)
    for _member in file.until(b"}"):
        start, key = file.at, file.piece(depth=1)()
        if type(key) is not str or not file.takes(b":"):
            raise file.bad_json()
        if key in members:
            raise BadFile(WhyBadFile.KEY_TWICE, value=excerpt(key))
        if key in lists and file.takes(b"["):
            members[key] = [file.piece(depth=2) for _item in file.until(b"]")]
        else:
            members[key] = file.piece(depth=1)()
            outside_lists += file.at - start
        if outside_lists > limits.JSON_PIECE or len(members) > limits.JSON_KEYS:
            raise BadFile(WhyBadFile.PIECE_TOO_LARGE)
    if file.at < len(data):
        raise file.bad_json()
    return Value(members)


class _Scanner:
    """Steps through the file, and always stands past any white space."""

    def __init__(self, data: bytes) -> None:
        self._data, self._pieces = data, 0
        self._window, self._window_at = "", -_STEP
        self._go_to(len(BOM_UTF8) if data.startswith(BOM_UTF8) else 0)

    def _go_to(self, place: int) -> None:
        space = _SPACE.match(self._data, place)
        self.at: int = space.end() if space else place

    def takes(self, sign: bytes) -> bool:
        if is_next := self._data.startswith(sign, self.at):
            self._go_to(self.at + 1)
        return is_next

    def until(self, closing: bytes) -> Iterator[int]:
        """Stop before each item of a list or an object, for the caller to take it."""
        if self.takes(closing):
            return
        for number in range(len(self._data)):
            yield number
            if self.takes(closing):
                return
            if not self.takes(b","):
                raise self.bad_json()

    def piece(self, depth: int) -> Callable[[], Any]:
        """Step over one value, and return the function that parses it."""
        start, self._pieces = self.at, self._pieces + 1
        if self._pieces > limits.JSON_PIECES:
            raise BadFile(WhyBadFile.TOO_MUCH)
        end = self._end_of_value()
        if end - start > limits.JSON_PIECE:
            raise BadFile(WhyBadFile.PIECE_TOO_LARGE)
        self._go_to(end)
        return partial(_parse, self._data, start, end, depth)

    def _end_of_value(self) -> int:
        """If it runs on past the longest that is allowed, this is some place beyond that."""
        if self.at - self._window_at >= _STEP:
            # In Latin-1 each byte is one letter, so a place in the text is a place in the file.
            ahead = memoryview(self._data)[self.at : self.at + limits.JSON_PIECE + 2 * _STEP]
            self._window, self._window_at = str(ahead, "latin-1"), self.at
        window_end = self._window_at + len(self._window)
        with naming_faults():
            try:
                end = _DECODER.raw_decode(self._window, self.at - self._window_at)[1]
            except json.JSONDecodeError as error:
                end = len(self._window) if error.msg.startswith("Unterminated") else error.pos
                is_cut_off = window_end < len(self._data) and len(self._window) - end < _STEP
                if not is_cut_off:
                    raise self.bad_json(self._window_at + error.pos) from error
        return self._window_at + end

    def bad_json(self, place: int | None = None) -> BadFile:
        return BadFile(WhyBadFile.BAD_JSON, self._data.count(b"\n", 0, place or self.at) + 1)


def _parse(data: bytes, start: int, end: int, depth: int) -> Any:
    return parsed(data[start:end].decode(), depth)
