"""The columns and words of a CSV: as Scorepad writes them, and as people do."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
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
    """What a column can hold. Those of deals are in the order in which an export writes them."""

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


DEALS_EXPORT = tuple(Column)[: tuple(Column).index(Column.CONTRACT)]
NORDIC_COLUMNS = (Column.CONTRACT, Column.BIDDER)
RESULTS_EXPORT = ["date", "winner_1", "winner_2", "loser_1", "loser_2", "points", "rules", "note"]
SEAT_COLUMNS = tuple(map(Column, Seat))
WINNERS = (Column.WINNER_1, Column.WINNER_2, Column.WINNERS)
LOSERS = (Column.LOSER_1, Column.LOSER_2, Column.LOSERS)
"""A pair is named in the first two of these columns, or together in the third."""
NAME_COLUMNS = (*SEAT_COLUMNS, *WINNERS, *LOSERS)


_LONGEST_HEADING = 60
_NORDIC = str.maketrans({"ø": "o", "æ": "ae"})


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """Drop case, accents, spaces and punctuation, so that "N–S Honnører" becomes "nshonnorer"."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_NORDIC)
    return "".join(char for char in plain if char.isalnum() or unicodedata.category(char) == "So")


def _words(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split()))


def _spellings(words: Mapping[T, str]) -> dict[str, T]:
    return {fold(word): meaning for meaning, spelt in words.items() for word in spelt.split()}


def meaning_of(heading: str, known: Mapping[str, Column]) -> Column | None:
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

CARD_HEADINGS = _words(_of_side(f"{_NS} {_EW}", _HONOUR_CARDS))
"""The headings that say that honours are given as cards held, and not as points."""

_OF_ANY_RUBBER = {
    Column.RUBBER: "rubber rubber-no rubber-nr rubber-number robber robber-nr robbernummer",
    Column.YEAR: "year år årstall",
    Column.RULES: "rules regler",
    **{Column(seat): words for seat, words in _SEATS.items()},
}
DEAL_HEADINGS = _spellings(
    {
        **_OF_ANY_RUBBER,
        Column.DATE: "date dato",
        Column.DEALER: "dealer giver",
        Column.TRUMP: "trump trumps trump-suit trumf trumffarge",
        Column.NS_TRICKS: _of_side(_NS, _TRICKS),
        Column.EW_TRICKS: _of_side(_EW, _TRICKS),
        Column.NS_HONOUR_CARDS: _of_side(_NS, _HONOURS),
        Column.EW_HONOUR_CARDS: _of_side(_EW, _HONOURS),
        Column.NS_REVOKES: _of_side(_NS, _REVOKES),
        Column.EW_REVOKES: _of_side(_EW, _REVOKES),
        Column.DEAL_KIND: "deal-kind givtype",
        Column.OPENING_SCORE: "opening-score startstilling",
        Column.RUBBER_NOTE: "rubber-note robbernotat",
        Column.CONTRACT: "contract kontrakt melding",
        Column.BIDDER: "bidder bidders melder meldere meldt-av",
    }
)
RESULT_HEADINGS = _spellings(
    {
        **_OF_ANY_RUBBER,
        Column.DATE: "date dato evening kveld spillekveld",
        Column.WINNER_1: "winner-1 vinner-1",
        Column.WINNER_2: "winner-2 vinner-2",
        Column.WINNERS: "winners winner won-by vinnere vinner vinnerpar",
        Column.LOSER_1: "loser-1 taper-1",
        Column.LOSER_2: "loser-2 taper-2",
        Column.LOSERS: "losers loser tapere taper taperpar",
        Column.NAME: "player name player-name spiller navn",
        Column.POINTS: "points rubber-points poeng robberpoeng",
        Column.RUBBER_NOTE: "note notes rubber-note comment comments remark remarks "
        "notat notater robbernotat merknad merknader kommentar kommentarer",
    }
)
"""The headings of results without deals."""
NOT_NAMES = _words(
    "us we our ours them they their theirs ns ew home away opponent opponents team pair side east "
    "south winner winners won loser losers lost trick tricks honour honours honor honors point "
    "points pts score value result margin average total sum diff check no nr number id count "
    "round rounds rubber rubbers match game games deal deals hand hands table column player "
    "players present attendance when night played year season week month time host venue stake "
    "kitty pot raffle "
    "vi oss våre de dem deres øv hjemme borte motstander lag par øst sør vinner vinnere vant "
    "taper tapere tapte stikk honnør honnører honnørkort poeng resultat verdi snitt kontroll "
    "nummer antall runde runder robber robbere kamp utgang giv bord kolonne spiller spillere "
    "oppmøte når spilt år sesong uke måned tid vert sted innsats pott kasse kr lotteri "
    "lotto loddsalg bingo"
)
"""A heading that begins or ends with one of these is asked about, and not taken for a player's."""
TITLES = _words("mr mrs ms miss dr rev sir lady lord herr hr fru frk frøken")
TOTAL = re.compile(
    r"(?:(?:grand|season|year|evening|sub)[ -]?)?"
    r"(?:totals?|totalt|(?:total|del|års|kvelds)?sum|i ?alt|til ?sammen|sammenlagt|"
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
PENALTY_FILLERS = _words(
    "and of their them our to from score tricks points "
    "og av deres dem oss til fra hos stikk stikkene poeng"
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
NO_TRUMPS = _words("n nt no-trumps no-trump none ut uten-trumf ingen grand")
