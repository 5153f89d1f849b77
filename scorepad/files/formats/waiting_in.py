"""Reading the file in which a phone saves its waiting taps."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import msgspec

from scorepad.files.formats import limits, waiting_1
from scorepad.files.formats import waiting_format as shape
from scorepad.files.formats.json_faults import (
    NULL,
    checked_rules,
    checked_text,
    checked_word,
    decode,
    inside,
    wrong,
)
from scorepad.files.formats.json_in import check_version
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.roster import Roster, check_seats
from scorepad.files.logic.contents import Contents, Offline
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.entries import checked
from scorepad.pad.logic.names import stored_name
from scorepad.pad.logic.records import Action, Change, Entry, Rubber
from scorepad.pad.logic.write_fields import BadField, moment_at, read_write
from scorepad.pad.logic.writes import digest
from scorepad.table.logic.tap_fields import MISDEALS, SAW_NAME, VERDICT, read_reply, read_tapped
from scorepad.table.logic.tap_kinds import Choice, RubberStarted, Tap
from scorepad.table.logic.taps import taken_back_among
from scorepad.web.language import ngettext
from scorepad.whist.deal import Deal, Played
from scorepad.whist.seats import BySeat

FORMAT = "scorepad-waiting"
FORMAT_VERSION = 2
# Apart from the players' names, a tap holds only ids, numbers and fixed words.
_PLAIN = re.compile(r"[ -~]{0,2000}")
_WHOLE = re.compile(r"([0-9]{1,19})(\.0)?")
_MOST_AT_ONCE = 150


@dataclass(frozen=True)
class WaitingFile:
    pad_id: str
    taps: Sequence[Tap]
    document: shape.WaitingJson

    @property
    def standing(self) -> list[Tap]:
        """The taps that no later one takes back."""
        taken_back = taken_back_among(self.taps)
        return [tap for tap in self.taps if tap.id not in taken_back]

    def contents(self) -> Contents:
        """The rubbers as the phone showed them, for any other place than its own pad."""
        file, standing = self.document, self.standing
        with inside("state" if file.shown == NULL else "shown"):
            if file.shown != NULL:
                return _contents(decode(file.shown, shape.ShownJson), standing, self.taps)
            if shown := waiting_1.as_shown(file.state, standing):
                return _contents(shown, standing, self.taps)
        raise BadFile(WhyBadFile.ONLY_FOR_ITS_PAD)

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
    return WaitingFile(file.pad, taps, file)


def _contents(shown: shape.ShownJson, standing: Sequence[Tap], taps: Sequence[Tap]) -> Contents:
    roster, rules, rubbers = Roster(), checked_rules("rules", shown.rules), []
    for number, told in enumerate(shown.rubbers, 1):
        with inside(f"rubbers[{number - 1}]"):
            seats = BySeat(*map(roster.player, told.names))
            check_seats(seats)
            changes = tuple(_recorded(line, place) for place, line in enumerate(told.lines, 1))
            first, day = (
                told.lines[0].dealer if changes else told.dealer,
                date.fromordinal(told.day),
            )
            rubber = Rubber(number, seats, first, rules, day, told.dealer, changes=changes)
            rubbers += [checked(rubber)] if changes or number == len(shown.rubbers) else []
    in_rubbers = {line.id for told in shown.rubbers for line in told.lines}
    hidden = sum(bool(tap.deal) and tap.id not in in_rubbers for tap in standing)
    left_out = ngettext(
        "%(num)s waiting deal is left out, since it does not follow the score in the file.",
        "%(num)s waiting deals are left out, since they do not follow the score in the file.",
        hidden,
    )
    # The phone has the times only to the millisecond.
    heard, times = moment_at(shown.heard + 1), [tap.write.at for tap in taps if tap.write.at]
    since = moment_at(shown.since - 1) if shown.since else heard
    return Contents(
        rubbers,
        roster.players,
        name=checked_text("name", shown.name, pad_limits.PAD_NAME_LENGTH),
        offline=Offline(since, heard, max(heard, *times)),
        left_out=[left_out] if hidden else [],
    )


def _recorded(line: shape.LineJson, place: int) -> Change:
    entry = Entry(str(place), place, line.dealer, line.trump, _deal(line))
    return Change("", Action.RECORD, entry, at=None if line.at is None else moment_at(line.at))


def _deal(line: shape.LineJson) -> Deal:
    if line.odd:
        return line.odd.facts.to_deal()
    if line.misdeal is not None:
        return checked_word("misdeal", line.misdeal, MISDEALS)
    if line.tricks is None:
        raise wrong("tricks", None)
    return Played(line.tricks, line.honours, contract=line.contract)


def _taps(file: shape.WaitingJson, heads: Sequence[shape.TapJson]) -> list[Tap]:
    # Files from two phones must count as two phones, or their deals would not be compared.
    phone = "file-" + digest(heads[0].write)[:6]
    taps: dict[str, Tap] = {}
    for index, (told, head) in enumerate(zip(file.taps, heads, strict=True)):
        with inside(f"taps[{index}]"):
            tap = _tap(told, phone, moment_at(head.at))
            if taps.setdefault(tap.id, tap) is not tap:
                raise wrong("write", tap.id)
    return list(taps.values())


def _tap(told: Mapping[str, Any], phone: str, at: datetime) -> Tap:
    fields = {name: _field(name, value) for name, value in told.items() if name != "at"}
    checked_word("trump", fields.get("trump", ""), waiting_1.SUITS)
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
