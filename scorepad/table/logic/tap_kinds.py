"""What can be tapped at the table."""

from dataclasses import dataclass
from enum import StrEnum

from scorepad.pad.logic.facts import encode
from scorepad.pad.logic.writes import Write, as_text
from scorepad.table.logic.last_entry import TakeBack
from scorepad.table.logic.questions import Answer, Reply
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Honours
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import BySeat, Seat


@dataclass(frozen=True, slots=True)
class HonoursHeld:
    honours: Honours | None
    """None is the answer "No honours"."""
    had: Honours | None = None
    """The honours that the sender's screen showed for that deal."""


@dataclass(frozen=True, slots=True)
class TrumpTurned:
    suit: Suit | None


@dataclass(frozen=True, slots=True)
class DealerChosen:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Reversal:
    """Undo or Redo, with the event that it takes back."""

    event_id: str


@dataclass(frozen=True, slots=True)
class RubberStarted:
    """The next rubber. What is not given stays as it was in the last."""

    seats: BySeat[int] | None = None
    dealer: Seat | None = None
    present: tuple[int, ...] | None = None
    """The ids of all who are at the table. Those without a seat wait."""


class Choice(StrEnum):
    """The buttons that carry no value. Each is its own text in the log of writes."""

    FINISH = "finish evening"
    PLAY_ON = "play on"
    WITHOUT_HONOURS = "without honours"


Tapped = (
    Deal
    | HonoursHeld
    | Bid
    | TrumpTurned
    | DealerChosen
    | Reversal
    | TakeBack
    | RubberStarted
    | Choice
)


@dataclass(frozen=True, slots=True)
class Tap:
    write: Write
    what: Tapped
    reply: Reply | None = None

    @property
    def id(self) -> str:
        return self.write.id

    @property
    def deal(self) -> Deal | None:
        return self.what if isinstance(self.what, Deal) else None

    @property
    def answer(self) -> Answer | None:
        return self.reply.answer if self.reply else None

    @property
    def fingerprint(self) -> str:
        """What the tap does, as the log of writes has it. Stored taps are known by this text."""
        match self.what:
            case HonoursHeld(honours):
                return f"honours {honours};{self.answer or ''}"
            case TrumpTurned(suit):
                return f"trump {suit}"
            case Bid():
                return f"bid {self.what}"
            case DealerChosen(seat):
                return f"dealer {seat}"
            case Reversal(event_id):
                return f"revert {event_id}"
            case RubberStarted(seats, dealer, present):
                here = f" with {as_text(set(present))}" if present else ""
                return f"next {as_text(seats)} {as_text(dealer)}{here};{self.answer or ''}"
            case Choice():
                return self.what.value
            case TakeBack():
                return f"undo {self.what}"
        return f"{encode(self.what)};{self.answer or ''}"
