"""Reading the file in which a phone saves its waiting taps."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import msgspec

from scorepad.files.formats import limits
from scorepad.files.formats import waiting_format as shape
from scorepad.files.formats.json_faults import NULL, checked_word, decode, inside, wrong
from scorepad.files.formats.json_in import check_version
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.waiting_state import SUITS, as_shown, moment
from scorepad.files.logic.contents import Contents
from scorepad.pad.logic.names import stored_name
from scorepad.pad.logic.write_fields import BadField, read_write
from scorepad.pad.logic.writes import digest
from scorepad.table.logic.tap_fields import SAW_NAME, VERDICT, read_reply, read_tapped
from scorepad.table.logic.tap_kinds import Choice, RubberStarted, Tap

FORMAT = "scorepad-waiting"
FORMAT_VERSION = 1
# Apart from the players' names, a tap holds only ids, numbers and fixed words.
_PLAIN = re.compile(r"[ -~]{0,2000}")
_WHOLE = re.compile(r"([0-9]{1,19})(\.0)?")
_MOST_AT_ONCE = 150


@dataclass(frozen=True)
class WaitingFile:
    pad_id: str
    taps: Sequence[Tap]
    shown: Contents | None
    """The rubbers as the phone showed them, if the file tells what the taps were made on."""
    document: shape.WaitingJson

    def contents(self) -> Contents:
        if self.shown is None:
            raise BadFile(WhyBadFile.ONLY_FOR_ITS_PAD)
        return self.shown

    def batches(self) -> Iterator[Sequence[Tap]]:
        """The taps as a phone sends them: so many at once, with each rubber's kept together."""
        rest = self.taps
        while len(rest) > _MOST_AT_ONCE:
            between = (n for n in range(1, _MOST_AT_ONCE) if _is_between_rubbers(rest[n]))
            cut = max(between, default=_MOST_AT_ONCE)
            yield rest[:cut]
            rest = rest[cut:]
        yield rest

    def with_answer(self, write_id: str, answer: Mapping[str, str]) -> bytes:
        """The file again, with an answer's fields in the tap that was asked about."""
        taps = [
            {name: tap[name] for name in tap if not name.startswith(VERDICT)} | dict(answer)
            if tap["write"] == write_id
            else tap
            for tap in self.document.taps
        ]
        return msgspec.json.encode(msgspec.structs.replace(self.document, taps=taps))


def _is_between_rubbers(tap: Tap) -> bool:
    return isinstance(tap.what, RubberStarted) or tap.what in (Choice.FINISH, Choice.PLAY_ON)


def read_waiting(data: bytes) -> WaitingFile:
    check_version(data, FORMAT_VERSION)
    if len(data) > limits.JSON_PIECE:
        raise BadFile(WhyBadFile.TOO_MANY_TAPS)
    file = decode(data, shape.WaitingJson)
    if len(file.taps) > limits.TAPS:
        raise BadFile(WhyBadFile.TOO_MANY_TAPS)
    if not file.taps:
        raise BadFile(WhyBadFile.NO_DEALS)
    taps = _taps(file, decode(data, shape.Taps).taps)
    sizes = Counter(tap.write.start_write_id or tap.write.rubber_id for tap in taps)
    if max(sizes.values()) > limits.TAPS_PER_RUBBER:
        raise BadFile(WhyBadFile.TOO_MANY_TAPS)
    state = _state(file)
    return WaitingFile(file.pad, taps, as_shown(state, taps) if state else None, file)


def _state(file: shape.WaitingJson) -> shape.StateJson | None:
    with inside("state"):
        if file.state == NULL or decode(file.state, shape.AnyState).sides is not None:
            return None
        return decode(file.state, shape.StateJson)


def _taps(file: shape.WaitingJson, heads: Sequence[shape.TapJson]) -> list[Tap]:
    # Files from two phones must count as two phones, or their deals would not be compared.
    phone = "file-" + digest(heads[0].write)[:6]
    taps: dict[str, Tap] = {}
    for index, (told, head) in enumerate(zip(file.taps, heads, strict=True)):
        with inside(f"taps[{index}]"):
            tap = _tap(told, phone, moment(head.at))
            if taps.setdefault(tap.id, tap) is not tap:
                raise wrong("write", tap.id)
    return list(taps.values())


def _tap(told: Mapping[str, Any], phone: str, at: datetime) -> Tap:
    fields = {name: _field(name, value) for name, value in told.items() if name != "at"}
    checked_word("trump", fields.get("trump", ""), SUITS)
    try:
        what = read_tapped(fields)
        return Tap(read_write(fields, phone, at, for_rubber=True), what, read_reply(fields))
    except BadField as bad:
        raise wrong(bad.name, told.get(bad.name)) from bad


def _field(name: str, value: object) -> str:
    """A value as a form would have it."""
    if not _PLAIN.fullmatch(name):
        raise wrong("", name)
    if name.startswith(SAW_NAME) and isinstance(value, str):
        with inside(name):
            return stored_name(value)
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    is_number = isinstance(value, int | float) and not name.startswith(SAW_NAME)
    if is_number and (whole := _WHOLE.fullmatch(str(value))):
        return whole[1]
    raise wrong(name, value)
