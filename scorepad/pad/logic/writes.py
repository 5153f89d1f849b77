"""Whether a write is new, repeated or stale. Every operation and form is decided here.

A write has an id, which the page gave it, and says what its sender saw. One whose id is known
changes nothing. One that was made on an old page is carried out only as far as it still means what
its sender meant.
"""

import hashlib
import secrets
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.records import Rubber
from scorepad.whist.deal import Deal, mirrored
from scorepad.whist.rules import Rules
from scorepad.whist.seats import BySeat, Seat

A_DEAL_TAKES = timedelta(minutes=2)
"""Two phones that tap within this time may mean the same thing."""


def new_id() -> str:
    return secrets.token_urlsafe(12)


def digest(*values: object) -> str:
    """A short name for these values, which changes when any of them does.

    It is made from their `repr`, and is stored in the log of writes. So a class or a field that
    goes into one must keep its name.
    """
    return hashlib.sha256(repr(values).encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Screen:
    """What the table screen showed when it was tapped. What it does not say is taken as stored."""

    seats: BySeat[int] | None = None
    dealer: Seat | None = None
    rules: Rules | None = None
    evening: date | None = None
    last_event: str = ""
    """The id of the newest event that the phone had been sent."""
    time: datetime | None = None
    """When it was tapped, by the server's clock as the phone last knew it.

    That is the clock of the deals on the screen, even if the server's has jumped since.
    """

    def is_mirrored_in(self, rubber: Rubber) -> bool:
        """Do the sender's North–South sit East–West in this rubber?"""
        return bool(self.seats and self.seats.has_changed_sides_in(rubber.seat_ids))

    def has_pairs_of(self, rubber: Rubber) -> bool:
        return not self.seats or self.seats.has_pairs_of(rubber.seat_ids)

    def shows(self, rubber: Rubber) -> bool:
        """Has this rubber the pairs and the rules that were on the screen?"""
        return self.has_pairs_of(rubber) and self.rules in (None, rubber.rules)

    def deal_in(self, rubber: Rubber, deal: Deal) -> Deal:
        """A deal that was tapped on this screen, as it reads with that rubber's seats."""
        return mirrored(deal) if self.is_mirrored_in(rubber) else deal

    def seat_in(self, rubber: Rubber, seat: Seat) -> Seat:
        """Where the player who had this seat on the screen sits in that rubber."""
        return (self.seats and rubber.seat_ids.seat_of(self.seats[seat])) or seat


@dataclass(frozen=True, slots=True)
class Write:
    """Who sends an operation, and what they were looking at."""

    id: str = field(default_factory=new_id)
    phone: str = ""
    rubber_id: int | None = None
    last_entry_id: str = ""
    """The id of the last entry on the sender's screen."""
    at: datetime | None = None
    """When the finger tapped, if that was before the write arrived."""
    matched: Collection[str] = ()
    """Entries that the sender has already said are earlier deals of its own."""
    displayed: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Other values on the sender's page, each as `as_text` gives it."""
    start_write_id: str = ""
    """The write that started the sender's rubber, if the sender has yet to learn its id."""
    screen: Screen = Screen()

    def came_alongside(self, moment: datetime, now: datetime) -> bool:
        """Was this tapped too near that moment for a deal to lie between, by either clock?"""
        times = (self.at or now, self.screen.time or self.at or now)
        return any(abs(time - moment) < A_DEAL_TAKES for time in times)

    def came_before(self, moment: datetime | None, now: datetime) -> bool:
        """By the clocks alone, was this tapped before that moment?

        A tap that has not waited comes after all that is stored. A moment that is yet to come
        was read from a clock that has been put back since, and tells nothing.
        """
        return bool(self.at and moment and self.at < moment <= now)


def unless_repeated(
    write: Write, fingerprint: str, fingerprint_of: Callable[[str], str | None]
) -> Write | None:
    """The write to carry out, or None if it has been carried out before.

    `fingerprint_of` looks up what an id was used for. A page that is used twice, as after Back,
    sends one id for two things, and the second gets an id of its own.
    """
    known = fingerprint_of(write.id)
    # A tap's fingerprint ends in ";" and its answer. Sent again without that, it is the same tap.
    if (
        known
        and known != fingerprint
        and not (fingerprint.endswith(";") and known.startswith(fingerprint))
    ):
        write = replace(write, id=digest(write.id, fingerprint))
        known = fingerprint_of(write.id)
    return write if known is None else None


def as_text(value: object) -> str:
    """A value as a page remembers it, so that it can be compared with what is stored later."""
    match value:
        case None:
            return ""
        case BySeat():
            return " ".join(map(as_text, value))
        case set():
            return " ".join(sorted(map(as_text, value)))
        case Decimal() if "." in str(value):
            return f"{value:.2f}"
    return str(value)


def has_seen(write: Write, name: str, stored: object) -> bool:
    """Whether the sender saw this value. One who does not say is taken to have seen it."""
    return write.displayed.get(name) in (None, as_text(stored))


def require_seen(write: Write, stored: Mapping[str, object]) -> None:
    """Raise `Stale` if the sender saw other values than these."""
    if changed := [name for name, value in stored.items() if not has_seen(write, name, value)]:
        raise Stale({name: stored[name] for name in changed})


def require_last_deal_seen(write: Write, rubber: Rubber) -> None:
    """Raise `Stale` if the sender was looking at another rubber, or another last deal."""
    seen = (write.rubber_id or rubber.id, write.last_entry_id)
    if seen != (rubber.id, rubber.last_entry_id):
        raise Stale({})


def merge_edits(write: Write, stored: Mapping[str, Any], sent: Mapping[str, Any]) -> dict[str, Any]:
    """The stored values, with those that the sender changed in place of theirs.

    A field that was sent as it was shown keeps what is stored. If someone else has changed a
    field to something else meanwhile, this raises `Stale`, so that the sender is shown that first.
    """
    edits = {
        name: value
        for name, value in sent.items()
        if as_text(value) not in (write.displayed.get(name), as_text(stored[name]))
    }
    require_seen(write, {name: stored[name] for name in edits})
    return {**stored, **edits}


def merge_ticks(write: Write, name: str, stored: set[int], sent: set[int]) -> set[int]:
    """As `merge_edits`, for a list of boxes: only those that the sender ticked or unticked."""
    shown = ticks_seen(write, name) if name in write.displayed else stored
    return stored - (shown - sent) | (sent - shown)


def ticks_seen(write: Write, name: str) -> set[int]:
    words = write.displayed.get(name, "").split()
    return {int(word) for word in words if word.isdecimal() and len(word) < 10}
