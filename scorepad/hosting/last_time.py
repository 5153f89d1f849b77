"""What the laptop keeps from one start to the next, so that next week is like this one.

It belongs to this computer and not to a pad, so it is a file in the data folder, and no backup
holds it. If the file cannot be read or written, Scorepad starts as it did the first time.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated

import msgspec

from scorepad.pad import clock
from scorepad.pad.db.disk import replace_text
from scorepad.pad.logic.records import Pad, Rubber

# A group that plays weekly hears of a change that was noticed on another day.
_TOLD_FOR = timedelta(days=7)


class AddressChange(msgspec.Struct, frozen=True):
    old: str
    new: str
    at: datetime


class _Kept(msgspec.Struct, frozen=True):
    port: Annotated[int, msgspec.Meta(gt=0, le=65535)] | None = None
    pad_id: int | None = None
    address: str = ""
    change: AddressChange | None = None


class LastTime:
    def __init__(self, folder: Path) -> None:
        self._file, self._kept = folder / "last-time.json", _Kept()
        with suppress(OSError, UnicodeError, msgspec.DecodeError):
            self._kept = msgspec.json.decode(self._file.read_bytes(), type=_Kept)

    def _keep(self, **values: object) -> None:
        before, self._kept = self._kept, msgspec.structs.replace(self._kept, **values)
        if self._kept != before:
            with suppress(OSError):
                replace_text(self._file, msgspec.json.encode(self._kept).decode())

    @property
    def port(self) -> int | None:
        return self._kept.port

    def keep_port(self, port: int) -> None:
        self._keep(port=port)

    def choose(self, pad_id: int | None) -> None:
        self._keep(pad_id=pad_id)

    def chosen(self, pads: Sequence[tuple[Pad, Rubber]]) -> tuple[Pad, Rubber] | None:
        """The pad that the QR code opens. The laptop's first pad is chosen without asking."""
        if self._kept.pad_id is None and len(pads) == 1:
            self.choose(pads[0][0].id)
        return next((each for each in pads if each[0].id == self._kept.pad_id), None)

    def note_address(self, address: str | None) -> AddressChange | None:
        """Returns the latest change, if it is recent. Being off the network is no change."""
        if address and (old := self._kept.address) != address:
            change = AddressChange(old, address, clock.now()) if old else None
            self._keep(address=address, change=change)
        change = self._kept.change
        return change if change and clock.now() - change.at < _TOLD_FOR else None
