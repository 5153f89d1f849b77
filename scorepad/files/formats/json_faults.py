"""Decoding JSON into structs, with each fault as a `BadFile` that names its place and its value."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, date, datetime
from typing import TypeVar

import msgspec
from msgspec import Raw

from scorepad.files.formats import limits
from scorepad.files.formats.notes import excerpt
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.names import tidy
from scorepad.whist.deal import Impossible
from scorepad.whist.house import BadRules, read_rules
from scorepad.whist.rules import Rules

T = TypeVar("T")

NULL = Raw(b"null")
_BYTES_SHOWN = 200
# msgspec tells where a fault is only in the text of its error.
_PATH = re.compile(r".* - at `\$([\w.\[\]]*?)(?:\[\.\.\.\].*)?`$")
_FIELD = re.compile(r"[\w ,]* field `(\w+)`")
_BYTE = re.compile(r"\(byte (\d+)\)$")


def decode(data: bytes | Raw, kind: type[T]) -> T:
    """It is not strict, since another program may have saved 9 as 9.0."""
    try:
        return msgspec.json.decode(data, type=kind, strict=False)
    except msgspec.ValidationError as error:
        # The rest has not been seen, and a fault in the JSON itself is named first.
        raise _wrong_value(decode(data, Raw), str(error)) from error
    except msgspec.DecodeError as error:
        byte = _BYTE.search(str(error))
        line = bytes(data).count(b"\n", 0, int(byte[1]) if byte else None) + 1
        raise BadFile(WhyBadFile.BAD_JSON, line) from error
    except RecursionError as error:
        raise BadFile(WhyBadFile.TOO_DEEP) from error


def _wrong_value(value: Raw, message: str) -> BadFile:
    """Follow the error's path through the file, to quote the value."""
    place, field = _PATH.match(message), _FIELD.match(message)
    path = ((place[1] if place else "") + (f".{field[1]}" if field else "")).removeprefix(".")
    for step in re.findall(r"\w+", path):
        value = _value_at(value, step)
    shown = excerpt(bytes(value)[:_BYTES_SHOWN].decode(errors="ignore"))
    return BadFile(
        WhyBadFile.MISSING_VALUE if value == NULL else WhyBadFile.BAD_VALUE, path, value=shown
    )


def _value_at(box: Raw, step: str) -> Raw:
    """Nothing else in the box is parsed, since it may be very large."""
    one_key = msgspec.defstruct("OneKey", [("value", Raw, NULL)], rename={"value": step})
    try:
        if step.isdigit():
            return msgspec.json.decode(box, type=list[Raw])[int(step)]
        return Raw(*msgspec.structs.astuple(msgspec.json.decode(box, type=one_key)))
    except (msgspec.ValidationError, IndexError):  # A key was given twice, and this is the other.
        return box


@contextmanager
def inside(place: str) -> Iterator[None]:
    """Say that whatever goes wrong is at this place, such as "rubbers[2]", or further inside."""
    try:
        yield
    except (Refused, Impossible, BadRules) as error:
        raise BadFile(error, place) from error
    except BadFile as problem:
        problem.at = (
            f"{place}.{problem.at}" if isinstance(problem.at, str) and problem.at else place
        )
        raise


def wrong(place: str, value: object) -> BadFile:
    """The refusal of a value that has the right type, but cannot be."""
    if value is None:
        return BadFile(WhyBadFile.MISSING_VALUE, place)
    return BadFile(WhyBadFile.BAD_VALUE, place, value=excerpt(msgspec.json.encode(value).decode()))


def checked_text(place: str, text: str | None, most: int) -> str:
    """Free text, such as a note, once it is tidied."""
    if len(tidied := tidy(text or "")) > most:
        raise wrong(place, text)
    return tidied


def checked_word(key: str, word: str | None, meanings: Mapping[str, T]) -> T:
    """For words that are not those of one enum. A missing word is an empty one."""
    if (word := word or "") not in meanings:
        choices = ", ".join(filter(None, meanings))
        raise BadFile(
            WhyBadFile.UNKNOWN_WORD, key, column=key, value=excerpt(word), choices=choices
        )
    return meanings[word]


def checked_rules(place: str, text: str) -> Rules:
    with inside(place):
        return read_rules(text)


def checked_day(place: str, day: date | None) -> date:
    if day is None or day.year not in limits.YEARS:
        raise wrong(place, day)
    return day


def checked_moment(place: str, text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise wrong(place, text) from error
    if moment.tzinfo is None or moment.year not in limits.YEARS:
        raise wrong(place, text)
    return moment.astimezone(UTC)
