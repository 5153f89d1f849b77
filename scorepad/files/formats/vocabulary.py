"""The columns and words of a CSV: as Scorepad writes them, and as people do."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import product
from typing import TypeVar

from scorepad.whist.cards import Suit
from scorepad.whist.deal import Kind
from scorepad.whist.rules import (
    AMERICAN,
    LONG,
    MINNESOTA,
    NORWEGIAN,
    SHORT,
    SHORT_NO_HONOURS,
    SWEDISH,
    Penalty,
)
from scorepad.whist.seats import Seat, Side

T = TypeVar("T")


class Column(StrEnum):
    """The columns of a CSV, in the order in which an export writes them."""

    RUBBER = auto()
    DATE = auto()
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()
    WEST = auto()
    DEALER = auto()
    TRUMP = auto()
    NS_TRICKS = auto()
    EW_TRICKS = auto()
    NS_HONOUR_CARDS = auto()
    EW_HONOUR_CARDS = auto()
    NS_REVOKES = auto()
    EW_REVOKES = auto()
    RULES = auto()
    DEAL_KIND = auto()
    OPENING_SCORE = auto()
    RUBBER_NOTE = auto()


class OtherColumn(StrEnum):
    """The columns that not every export of deals has. Most are for results without deals."""

    CONTRACT = auto()
    BIDDER = auto()
    YEAR = auto()
    WINNER_1 = auto()
    WINNER_2 = auto()
    WINNERS = auto()
    LOSER_1 = auto()
    LOSER_2 = auto()
    LOSERS = auto()
    POINTS = auto()
    PLAYER = auto()
    """One player's points, under that player's name."""
    NAME = auto()
    """The one player whose points a row gives."""


Meaning = Column | OtherColumn
NORDIC_COLUMNS = (OtherColumn.CONTRACT, OtherColumn.BIDDER)
RESULTS_EXPORT = ["date", "winner_1", "winner_2", "loser_1", "loser_2", "points", "rules", "note"]


_LONGEST_HEADING = 60
_NORDIC = str.maketrans({"ø": "o", "æ": "ae"})


def fold(text: str) -> str:
    """Drop case, accents, spaces and punctuation, so that "N–S Honnører" becomes "nshonnorer"."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_NORDIC)
    return "".join(char for char in plain if char.isalnum() or unicodedata.category(char) == "So")


def _spellings(words: Mapping[T, str]) -> dict[str, T]:
    return {fold(word): meaning for meaning, spelt in words.items() for word in spelt.split()}


def meaning_of(heading: str, known: Mapping[str, Meaning]) -> Meaning | None:
    return known.get(fold(heading)) if len(heading) <= _LONGEST_HEADING else None


def says_totals(row: Sequence[str], note: str | None = None) -> bool:
    """A word such as "Position" could begin any remark, so it counts only as the row's label."""
    filled = [cell for cell in row if cell]
    labels = [*filter(TOTAL.fullmatch, filled), *filter(SUMMARY.fullmatch, filled[:1])]
    return any(label != note for label in labels)


def _of_side(sides: str, things: str) -> str:
    """Spell a heading in every way: each word for the side, before and after each for the thing."""
    pairs = product(sides.split(), things.split())
    return " ".join(f"{side}{thing} {thing}{side}" for side, thing in pairs)


_NS = "ns north-south nord-sør nord-syd"
_EW = "ew east-west øv øst-vest"
_TRICKS = "tricks trick tricks-won tricks-taken stikk antall-stikk"
_HONOUR_CARDS = "honour-cards honor-cards honnørkort"
_HONOURS = f"{_HONOUR_CARDS} honours honors honour honor honnører honnør"
_REVOKES = "revokes revoke revoker"
_SEATS = {
    Seat.NORTH: "north nord n",
    Seat.EAST: "east øst e ø",
    Seat.SOUTH: "south sør syd s",
    Seat.WEST: "west vest w v",
}

CARD_HEADINGS = {fold(heading) for heading in _of_side(f"{_NS} {_EW}", _HONOUR_CARDS).split()}
"""The headings that say that honours are given as cards held, and not as points."""

HEADINGS: dict[str, Meaning] = _spellings(
    {
        Column.RUBBER: "rubber rubber-no rubber-nr rubber-number robber robber-nr robbernummer",
        Column.DATE: "date dato",
        **{Column(seat): words for seat, words in _SEATS.items()},
        Column.DEALER: "dealer giver",
        Column.TRUMP: "trump trumps trump-suit trumf trumffarge",
        Column.NS_TRICKS: _of_side(_NS, _TRICKS),
        Column.EW_TRICKS: _of_side(_EW, _TRICKS),
        Column.NS_HONOUR_CARDS: _of_side(_NS, _HONOURS),
        Column.EW_HONOUR_CARDS: _of_side(_EW, _HONOURS),
        Column.NS_REVOKES: _of_side(_NS, _REVOKES),
        Column.EW_REVOKES: _of_side(_EW, _REVOKES),
        Column.RULES: "rules regler",
        Column.DEAL_KIND: "deal-kind givtype",
        Column.OPENING_SCORE: "opening-score startstilling",
        Column.RUBBER_NOTE: "rubber-note robbernotat",
        OtherColumn.CONTRACT: "contract kontrakt melding",
        OtherColumn.BIDDER: "bidder bidders melder meldere meldt-av",
    }
)
RESULT_HEADINGS: dict[str, Meaning] = _spellings(
    {
        Column.DATE: "date dato evening kveld spillekveld",
        OtherColumn.WINNER_1: "winner-1 vinner-1",
        OtherColumn.WINNER_2: "winner-2 vinner-2",
        OtherColumn.WINNERS: "winners vinnere vinnerpar",
        OtherColumn.LOSER_1: "loser-1 taper-1",
        OtherColumn.LOSER_2: "loser-2 taper-2",
        OtherColumn.LOSERS: "losers tapere taperpar",
        OtherColumn.NAME: "player name player-name spiller navn",
        OtherColumn.POINTS: "points rubber-points poeng robberpoeng",
        Column.RULES: "rules regler",
        Column.RUBBER_NOTE: "note notes rubber-note comment comments remark remarks "
        "notat notater robbernotat merknad merknader kommentar kommentarer",
    }
)
"""The headings of results without deals."""
TOTAL = re.compile(
    r"(?:(?:grand|season|year|sub)[ -]?)?"
    r"(?:totals?|totalt|(?:total|del|års)?sum|i ?alt|til ?sammen|sammenlagt|"
    r"average|(?:gjennom)?snitt|Σ)"
    r"(?: (?:points|tricks|poeng|stikk|totalt|so far|hittil|(?:for )?\d[\d/–-]*))?[:.=]?",
    re.IGNORECASE,
)
"""The label of a row or a column of totals."""
SUMMARY = re.compile(
    r"(?:position|pos|place|placing|rank|ranking|average|avg|mean|"
    r"plass|plassering|(?:gjennom)?snitt)\b.*",
    re.IGNORECASE,
)
"""The label of a row whose figures are worked out from the results."""
FORWARD = re.compile(
    r"\b(?:forward|fwd|carried|[bc]/f|balance|previous|last (?:year|season)|"
    r"overført|saldo|forrige|i fjor)\b",
    re.IGNORECASE,
)
"""In the label of a row with points from before."""
CANCELLED = re.compile(
    r"\b(?:cancell?ed|called off|postponed|no (?:play|game|whist)|avlyst|utsatt|ikke spilt)\b",
    re.IGNORECASE,
)
AWAY = re.compile(
    r"(?:[x\u00d7✗*./–—-]+|a|abs|absent|away|ill|sick|holiday|dnp|n/?a|"
    r"borte|frav(?:ær(?:ende)?)?|forfall|syk|ferie|bortreist|ikke (?:med|møtt))\.?",
    re.IGNORECASE,
)
"""What stands instead of points for a player who did not come."""
BETWEEN_PARTNERS = re.compile(r"\s*[&+/,;]\s*|\s+(?:and|og|[-–])\s+", re.IGNORECASE)
SEATS = _spellings(_SEATS)
SUITS = _spellings(
    {
        Suit.SPADES: "spades spade spar s ♠ ♤",
        Suit.HEARTS: "hearts heart hjerter h ♥ ♡ ❤",
        Suit.DIAMONDS: "diamonds diamond ruter d r ♦ ♢",
        Suit.CLUBS: "clubs club kløver c k ♣ ♧",
    }
)
PENALTIES = _spellings(
    {
        Penalty.TAKE: "take ta tatt",
        Penalty.DEDUCT: "deduct trekk trekke trukket fratrekk",
        Penalty.ADD: "add legg legge lagt legg-til tillegg gi",
    }
)
PENALTY_FILLERS = frozenset(
    _spellings(
        {
            "English": "and of their them our to from score tricks points",
            "Norwegian": "og av deres dem oss til fra hos stikk stikkene poeng",
        }
    )
)
"""Words that stand beside a penalty's own, as in "legg til 3 poeng"."""
KINDS = _spellings(
    {
        Kind.PLAYED: "played spilt",
        Kind.MISDEAL: "misdeal feil-giv",
        Kind.REDEAL: "redeal omgiv",
        Kind.CALL: "call melding",
        Kind.OPENING: "opening startstilling",
    }
)
RULES = _spellings(
    {
        SHORT: "short short-whist kort kort-whist",
        SHORT_NO_HONOURS: "short-no-honours short-no-honors short-whist-without-honours "
        "kort-uten-honnører kort-whist-uten-honnører",
        LONG: "long long-whist lang lang-whist",
        AMERICAN: "american american-whist amerikansk amerikansk-whist",
        NORWEGIAN: "norwegian norwegian-whist norsk norsk-whist",
        SWEDISH: "swedish swedish-whist svensk svensk-whist",
        MINNESOTA: "minnesota minnesota-whist",
    }
)
IS_HIGH = _spellings({True: "high grand spel høy", False: "low nullo nolo pass lav"})
SIDES = _spellings({Side.NS: f"{_NS} we us vi", Side.EW: f"{_EW} they them de"})
NO_TRUMPS = frozenset(_spellings({None: "n nt no-trumps no-trump none ut uten-trumf ingen grand"}))
