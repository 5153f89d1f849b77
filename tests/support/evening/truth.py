"""What is really played."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime

from scorepad.table.logic.seating import Seating
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Honours, Misdeal, Played, honours_in, next_dealer
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import GAMES
from scorepad.whist.seats import BySeat, BySide, Seat, Side
from tests.support.evening.sides import retold, turned


@dataclass(eq=False)
class TrueRubber:
    seating: Seating
    id: int
    """Its id on the pad."""
    evening: date
    deals: list = field(default_factory=list)
    may_be_turned: bool = False
    """Someone may swap the sides on the pad, while it has no deal there."""

    def as_played(self, value, seats):
        """A value that is told with these seats, as the table tells it."""
        return retold(value, seats, self.seating.seats)

    def as_seated(self, value, seats):
        return retold(value, self.seating.seats, seats)

    @property
    def dealer(self):
        last = self.deals[-1] if self.deals else None
        return next_dealer(last.dealer, last.deal) if last else self.seating.dealer

    @property
    def is_won(self):
        return score_rubber([each.deal for each in self.deals], self.seating.rules).winner


@dataclass(eq=False)
class TrueDeal:
    number: int
    """It counts through the whole evening."""
    rubber: TrueRubber
    previous: "TrueDeal | None"
    """The deal before it in its rubber."""
    dealer: Seat
    trump: Suit
    deal: Deal
    ends_at: datetime
    tapped: set = field(default_factory=set)
    """The parts of it that someone has tapped, rightly or not, and the names of those who did."""
    trump_is_promised: bool = False
    """When it ended, the pad was up to date and had its trump."""

    def __getitem__(self, part):
        return part_of(self, part)


def part_of(entry, part):
    """The "tricks", "honours" or "trump" of a true or a stored deal. Tricks are all the rest."""
    if entry is None or part == "trump":
        return entry and entry.trump
    if part == "honours":
        return honours_in(entry.deal)
    return replace(entry.deal, honours=None) if isinstance(entry.deal, Played) else entry.deal


def deal_cards(chance, rubber, number, ends_at, plain=False):
    """A `plain` deal has no revoke, which needs a connection."""
    previous, rules = rubber.deals[-1] if rubber.deals else None, rubber.seating.rules
    trump = chance.choice(list(Suit)) if rules.turns_trumps else None
    deal = _outcome(chance, rules, plain)
    rubber.deals.append(TrueDeal(number, rubber, previous, rubber.dealer, trump, deal, ends_at))
    return rubber.deals[-1]


def _outcome(chance, rules, plain):
    """Few different results, so that neighbouring deals often look alike."""
    if chance.random() < 0.08:
        return Misdeal(dealt_again=chance.random() < 0.5)
    honours = chance.choice(list(Honours)) if rules.honours and chance.random() < 0.6 else None
    contract = chance.choice(rules.contracts) if rules.contracts else None
    played = Played(chance.choice((0, 4, 4, 7, 9, 9, 11)), honours, contract=contract)
    if not plain and chance.random() < 0.06:
        claim = (chance.choice(rules.penalties),)
        return replace(played, revokes=BySide.of(chance.choice(list(Side)), claim, ()))
    return played


def any_rules(chance):
    return chance.choice(list(GAMES.values()))


def next_seating(chance, rubber):
    if chance.random() < 0.5:
        return replace(rubber.seating, dealer=rubber.dealer)
    seats = BySeat(*chance.sample(list(rubber.seating.seats), len(Seat)))
    seats = chance.choice((seats, seats, turned(rubber.seating.seats)))
    return Seating(seats, chance.choice(list(Seat)), any_rules(chance))
