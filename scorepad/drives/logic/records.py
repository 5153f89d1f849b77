"""What a drive holds, as frozen values. Scores are in half tricks, and derived from these."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

from scorepad.drives.rules.adding_up import AVERAGE
from scorepad.drives.rules.movement import NOBODY, Finished, Movement, Movers, Seating
from scorepad.drives.rules.ranking import Cut, Direction, Prizes
from scorepad.drives.rules.rota import Attendance, Field
from scorepad.drives.rules.rounds import Round
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.whist.cards import Suit
from scorepad.whist.deal import TRICKS
from scorepad.whist.house import trumps_in_order
from scorepad.whist.seats import BySide, Side

CREDITS = (AVERAGE - 1, AVERAGE, AVERAGE + 1)


class Scoring(StrEnum):
    """Where the tricks are kept during play."""

    CARDS = auto()
    TABLES = auto()


class Count(StrEnum):
    """The two times at which the cards are added up."""

    BREAK = auto()
    END = auto()


@dataclass(frozen=True, slots=True)
class Setup:
    """What the organiser chooses."""

    evening: date
    name: str = ""
    hands: int = 24
    break_after: int = 12
    """0 for no break."""
    trumps: str = "hcds"
    """A letter for each hand, as in house rules. The order then repeats."""
    movement: Movement = Movement.WINNERS
    scoring: Scoring = Scoring.CARDS
    credit: int = AVERAGE
    """What a hand that is sat out is worth."""
    prizes: Prizes = field(default_factory=Prizes)

    def trump_in(self, hand: int) -> Suit | None:
        order = trumps_in_order(self.trumps)
        return order[(hand - 1) % len(order)]


@dataclass(frozen=True, slots=True)
class Entrant(Attendance):
    player_id: int = 0
    """0 for a card that has no name yet."""
    direction: Direction = Direction.UP
    gone: frozenset[int] = frozenset()
    """Hands that could no longer be seated afresh when the player left. They do not score."""
    credited: bool = False
    """The hands before the player came are worth as much as those sat out."""
    at_break: int | None = None
    at_end: int | None = None
    """The totals on the paper card, as typed."""

    def misses(self, hand: int) -> bool:
        return hand in self.away or hand in self.gone

    def typed(self, count: Count) -> int | None:
        return self.at_break if count is Count.BREAK else self.at_end


class Moved(NamedTuple):
    """A player whose place in a hand was changed off plan. The hall is told of it."""

    hand: int
    card: int
    from_table: int


@dataclass(frozen=True)
class Drive:
    id: int
    token: str
    """Stays the same in every copy, so that an import knows the drive again."""
    setup: Setup
    entrants: tuple[Entrant, ...]
    """In the order of their cards."""
    listed: int
    """So many of them were on the list at the start."""
    rounds: tuple[Round, ...] = ()
    called: int = 1
    """The step that the organiser has called: see `calling.py`."""
    ended_after: int = 0
    """The last hand that counts, if the drive was ended early."""
    cuts: tuple[Cut, ...] = ()
    accepted: tuple[str, ...] = ()
    """A digest of each set of typed totals that was accepted, though it does not add up."""
    struck: bool = False
    moved: tuple[Moved, ...] = ()
    backdated: bool = False
    """It was given a date that had passed, which play then leaves as it is."""

    @property
    def last_hand(self) -> int:
        return self.ended_after or self.setup.hands

    @property
    def has_break(self) -> bool:
        return 0 < self.setup.break_after < self.last_hand

    @property
    def field(self) -> Field:
        return Field(self.entrants, self.listed, self.setup.movement.keeps_partners)

    @property
    def player_ids(self) -> set[int]:
        return {each.player_id for each in self.entrants}

    @cached_property
    def staying(self) -> frozenset[int]:
        return frozenset(each.card for each in self.entrants if each.stays)

    @cached_property
    def ever_away(self) -> list[Entrant]:
        """The latecomers and the leavers."""
        return [each for each in self.entrants if each.away or each.gone]

    @cached_property
    def most_tables(self) -> int:
        return max(each.tables for each in self.rounds)

    def tables_in(self, hand: int) -> int:
        return self.rounds[hand - 1].tables if 0 < hand <= len(self.rounds) else 0

    def require_hand(self, hand: int) -> None:
        if not 0 < hand <= self.last_hand:
            raise Refused(WhyRefused.HAND_NOT_IN_DRIVE, hand=hand)

    def entrant(self, card: int) -> Entrant:
        if not 0 < card <= len(self.entrants):
            raise Refused(WhyRefused.NO_SUCH_CARD, card=card)
        return self.entrants[card - 1]

    def left_seat(self, card: int, hand: int) -> bool:
        """Whether a leaver was still due at a table in that hand."""
        return hand in self.entrant(card).gone and card not in self.rounds[hand - 1].sitting_out

    def is_typed(self, count: Count) -> bool:
        return any(each.typed(count) is not None for each in self.entrants)

    def first_hand_of(self, entrant: Entrant) -> int:
        """The first hand for which the player is there, or 0 for one who never takes part."""
        return next((hand for hand in range(1, self.last_hand + 1) if not entrant.misses(hand)), 0)

    def with_entrant(self, card: int, **fields: Any) -> "Drive":
        before, after = self.entrants[: card - 1], self.entrants[card:]
        return replace(self, entrants=(*before, replace(self.entrant(card), **fields), *after))


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a hand ended at a table."""

    ns_tricks: int | None
    """None if it was not played out. The four then get the credit, and North–South count as won."""

    @property
    def tricks(self) -> BySide[int] | None:
        return None if self.ns_tricks is None else BySide(self.ns_tricks, TRICKS - self.ns_tricks)

    @property
    def winners(self) -> Side:
        return Side.EW if self.tricks and self.tricks.ew > self.tricks.ns else Side.NS

    def __str__(self) -> str:
        return "none" if self.ns_tricks is None else str(self.ns_tricks)


NOT_PLAYED = Outcome(None)


@dataclass(frozen=True, slots=True)
class Sitting:
    """One hand at one table."""

    hand: int
    table: int
    seating: Seating = NOBODY
    """All four, or nobody. A result may come before those that say who sat there."""
    outcome: Outcome | None = None
    movers: Movers | None = None
    """Who left the table. It can outlast a correction, since those two have moved on."""
    at: datetime | None = None
    """When a result was entered, even if it has been corrected or undone since."""
    phone: str = ""
    """The phone that entered it at the table. Empty if the organiser did."""

    @property
    def is_blank(self) -> bool:
        return not (self.seating.is_whole or self.outcome or self.at)

    @property
    def mark(self) -> str:
        """What a page remembers of a result, so that it cannot take back one entered since."""
        return f"{self.outcome}@{self.at:%H%M%S%f}" if self.outcome and self.at else ""

    @property
    def finished(self) -> Finished | None:
        return Finished(self.seating, self.movers) if self.movers else None
