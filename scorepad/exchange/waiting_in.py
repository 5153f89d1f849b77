"""Reading the file in which a phone saves its waiting taps. `static/queue.js` writes it."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorepad.exchange import limits
from scorepad.exchange.json_values import Value
from scorepad.exchange.problems import BadFile, WhyBadFile, excerpt
from scorepad.exchange.waiting_state import as_shown, moment
from scorepad.pad.contents import Contents
from scorepad.pad.names import stored_name
from scorepad.pad.tap_fields import (
    FIRST_TAP,
    SAW_NAME,
    VERDICT,
    BadField,
    read_reply,
    read_tapped,
    read_write,
)
from scorepad.pad.tap_kinds import Choice, RubberStarted, Tap
from scorepad.pad.writes import digest
from scorepad.storage.at_table import LARGEST_ID
from scorepad.whist.cards import Suit

FORMAT = "scorepad-waiting"
FORMAT_VERSION = 1
# Apart from the players' names, a tap holds only ids, numbers and fixed words.
_PLAIN = re.compile(r"[ -~]{0,2000}")
_TRUMPS = dict.fromkeys([*Suit, ""])
_MOST_AT_ONCE = 150


@dataclass(frozen=True)
class WaitingFile:
    pad_id: str
    taps: Sequence[Tap]
    shown: Contents | None
    """The rubbers as the phone showed them, if the file tells what the taps were made on."""
    document: Mapping[str, Any]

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
            for tap in self.document["taps"]
        ]
        return json.dumps({**self.document, "taps": taps}).encode()


def _is_between_rubbers(tap: Tap) -> bool:
    return isinstance(tap.what, RubberStarted) or tap.what in (Choice.FINISH, Choice.PLAY_ON)


def read_waiting(file: Value) -> WaitingFile:
    if (version := file["format_version"].whole(1, LARGEST_ID)) > FORMAT_VERSION:
        raise BadFile(WhyBadFile.NEWER_FORMAT, version=version)
    pad_id, state = file["pad"].string(), file["state"]
    if isinstance(file["taps"].raw, list) and len(file["taps"].raw) > limits.TAPS:
        raise BadFile(WhyBadFile.TOO_MANY_TAPS)
    values = file["taps"].items()
    if not values:
        raise BadFile(WhyBadFile.NO_DEALS)
    # Files from two phones must count as two phones, or their deals would not be compared.
    phone = "file-" + digest(values[0]["write"].string())[:6]
    taps: dict[str, Tap] = {}
    for value in values:
        tap = _tap(value, phone)
        if taps.setdefault(tap.id, tap) is not tap:
            raise value["write"].fault()
    sizes = Counter(tap.write.began or tap.write.rubber_id for tap in taps.values())
    if max(sizes.values()) > limits.TAPS_PER_RUBBER:
        raise BadFile(WhyBadFile.TOO_MANY_TAPS)
    # The first release kept another kind of state, which has `sides` and too few facts.
    has_state = state.given and not state["sides"].given
    shown = as_shown(state, list(zip(taps.values(), values, strict=True))) if has_state else None
    document = {key: file[key].raw for key in ("format", "format_version", "pad", "state", "taps")}
    return WaitingFile(pad_id, list(taps.values()), shown, document)


def _tap(value: Value, phone: str) -> Tap:
    # A time in seconds would otherwise be read as a day in 1970.
    at = moment(value["at"], FIRST_TAP)
    if not value["write"].string():
        raise value["write"].fault()
    value["trump"].word_if_any(_TRUMPS)
    fields = {name: _field(value, name) for name in value.raw if name != "at"}
    try:
        with value.blamed():
            what = read_tapped(fields)
        return Tap(read_write(fields, phone, at, for_rubber=True), what, read_reply(fields))
    except BadField as bad:
        raise value[bad.name].fault() from bad


def _field(tap: Value, name: str) -> str:
    if not _PLAIN.fullmatch(name):
        raise BadFile(WhyBadFile.BAD_VALUE, tap.path, value=excerpt(json.dumps(name)))
    value = tap[name]
    if name.startswith(SAW_NAME):
        with value.blamed():
            return stored_name(value.string())
    text = value.raw if isinstance(value.raw, str) else str(value.whole(0, 2**63))
    if not _PLAIN.fullmatch(text):
        raise value.fault()
    return text
