"""JSON whose every value is checked as it is taken, and knows where it stands in the file."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, date, datetime
from enum import StrEnum
from itertools import chain
from typing import Any, TypeVar

from scorepad.exchange import limits
from scorepad.exchange.problems import BadFile, WhyBadFile, excerpt
from scorepad.pad.errors import Refused
from scorepad.pad.names import tidy
from scorepad.whist.deal import Impossible
from scorepad.whist.house import BadRules, read_rules
from scorepad.whist.rules import Rules

T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)
_as_json = json.JSONEncoder(ensure_ascii=False, default=lambda _unparsed: "…").encode


def by_value(kind: type[Word]) -> dict[str, Word]:
    return {word.value: word for word in kind}


def written_moment(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def parse(text: str) -> "Value":
    check_number_of_values(sum(map(text.count, ",[{")))
    return Value(parsed(text))


def check_number_of_values(commas_and_brackets: int) -> None:
    if commas_and_brackets > limits.JSON_VALUES:
        raise BadFile(WhyBadFile.TOO_MUCH)


def parsed(text: str, depth: int = 0) -> Any:
    """The plain value in a text, which stands inside so many lists and objects."""
    with naming_faults():
        document = json.loads(text, object_pairs_hook=_without_repeats)
    _check_depth(document, limits.JSON_DEPTH - depth)
    return document


@contextmanager
def naming_faults() -> Iterator[None]:
    """Turn the parser's errors into `BadFile`."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise BadFile(WhyBadFile.BAD_JSON, error.lineno) from error
    except RecursionError as error:
        raise BadFile(WhyBadFile.TOO_DEEP) from error
    except ValueError as error:
        # Python refuses to read a number with thousands of digits.
        raise BadFile(WhyBadFile.BAD_JSON) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadFile(WhyBadFile.KEY_TWICE, value=excerpt(key))
    return members


def _check_depth(document: Any, most: int) -> None:
    level: Iterable[Any] = [document]
    for _ in range(most + 1):
        if not (boxes := [value for value in level if type(value) in (dict, list)]):
            return
        level = chain.from_iterable(box.values() if type(box) is dict else box for box in boxes)
    raise BadFile(WhyBadFile.TOO_DEEP)


class Value:
    """A value in a JSON file, with the path to it. A missing value and `null` are the same."""

    __slots__ = ("key", "parent", "raw")

    def __init__(self, raw: Any, parent: "Value | None" = None, key: str | int = "") -> None:
        self.raw, self.parent, self.key = raw, parent, key

    @property
    def given(self) -> bool:
        return self.raw is not None

    @property
    def path(self) -> str:
        """Where the value is in the file, such as "rubbers[2].changes[0].ns_tricks"."""
        step = f"[{self.key}]" if isinstance(self.key, int) else f".{self.key}"
        return (self.parent.path + step).removeprefix(".") if self.parent else ""

    def fault(self, cause: WhyBadFile = WhyBadFile.BAD_VALUE, **details: object) -> BadFile:
        if not self.given:
            return BadFile(WhyBadFile.MISSING_VALUE, self.path)
        # Where the message puts the value in quotation marks, it needs none of its own.
        is_quoted = cause in (WhyBadFile.UNKNOWN_WORD, WhyBadFile.BAD_DATE)
        shown = self.raw if is_quoted else _as_json(self.raw)
        return BadFile(cause, self.path, value=excerpt(shown), **details)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turn an error of the pad or the rules into a `BadFile` that points at this value."""
        try:
            yield
        except (Refused, Impossible, BadRules) as error:
            raise BadFile(error, self.path) from error

    def _typed(self, kind: type[T]) -> T:
        if type(self.raw) is not kind:
            raise self.fault()
        return self.raw

    def __getitem__(self, key: str) -> "Value":
        return Value(self._typed(dict).get(key), self, key)

    def items(self, most: int = limits.DEALS) -> list["Value"]:
        if len(self._typed(list)) > most:
            raise self.fault()
        return [Value(item, self, index) for index, item in enumerate(self.raw)]

    def items_if_any(self, most: int = limits.DEALS) -> list["Value"]:
        return self.items(most) if self.given else []

    def each(self, most: int = limits.DEALS) -> Iterator["Value"]:
        """As `items`, for a long list. An item of `json_pieces` is parsed only now."""
        if len(self._typed(list)) > most:
            raise self.fault()
        for index, item in enumerate(self.raw):
            yield Value(item() if callable(item) else item, self, index)

    def each_if_any(self, most: int = limits.DEALS) -> Iterable["Value"]:
        return self.each(most) if self.given else ()

    def flag(self) -> bool:
        return self.given and self._typed(bool)

    def number(self, least: int, most: int) -> float:
        if type(self.raw) not in (int, float) or not least <= self.raw <= most:
            raise self.fault(WhyBadFile.NOT_A_NUMBER, least=least, most=most)
        return float(self.raw)

    def whole(self, least: int, most: int) -> int:
        if self.number(least, most) % 1:
            raise self.fault()
        return int(self.raw)

    def string(self) -> str:
        return self._typed(str)

    def text(self, most: int) -> str:
        """Read free text, such as a note, and tidy it. A missing value gives an empty text."""
        text = tidy(self.string()) if self.given else ""
        if len(text) > most:
            raise self.fault()
        return text

    def word(self, meanings: Mapping[str, T]) -> T:
        if self.string() not in meanings:
            column = self.parent.key if self.parent and isinstance(self.key, int) else self.key
            raise self.fault(WhyBadFile.UNKNOWN_WORD, column=column, choices=", ".join(meanings))
        return meanings[self.raw]

    def word_if_any(self, meanings: Mapping[str, T]) -> T | None:
        return self.word(meanings) if self.given else None

    def rules(self) -> Rules:
        with self.blamed():
            return read_rules(self.string())

    def date(self) -> date:
        try:
            day = date.fromisoformat(self.string())
        except ValueError as error:
            raise self.fault(WhyBadFile.BAD_DATE) from error
        if day.year not in limits.YEARS:
            raise self.fault()
        return day

    def moment(self) -> datetime:
        try:
            moment = datetime.fromisoformat(self.string())
        except ValueError as error:
            raise self.fault() from error
        if moment.tzinfo is None or moment.year not in limits.YEARS:
            raise self.fault()
        return moment.astimezone(UTC)
