"""Reading the cells of one row: its numbers, deal, trump, rules, names and note."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from scorepad.files.formats import limits as file_limits
from scorepad.files.formats import vocabulary
from scorepad.files.formats.notes import excerpt
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.vocabulary import Column, fold
from scorepad.files.words.file_words import cell_word
from scorepad.pad.logic import limits
from scorepad.pad.logic.names import name_key
from scorepad.web.words.csv_text import unguard
from scorepad.whist import house
from scorepad.whist.cards import Suit
from scorepad.whist.deal import (
    HONOUR_CARDS,
    TRICKS,
    Call,
    Deal,
    Honours,
    Kind,
    Misdeal,
    Opening,
    Played,
)
from scorepad.whist.rules import GAMES, Contract, Penalty, Rules
from scorepad.whist.seats import BySide, Side

T = TypeVar("T")
Cells = Mapping[Column | None, str]
"""A row's cells. One that the table lacks is empty."""

TRICK_COLUMNS = BySide(Column.NS_TRICKS, Column.EW_TRICKS)
HONOUR_COLUMNS = BySide(Column.NS_HONOUR_CARDS, Column.EW_HONOUR_CARDS)
REVOKE_COLUMNS = BySide(Column.NS_REVOKES, Column.EW_REVOKES)

_OF_SOME_KINDS = (*TRICK_COLUMNS, *HONOUR_COLUMNS, *REVOKE_COLUMNS, Column.OPENING_SCORE)
OF_A_DEAL = (*_OF_SOME_KINDS, Column.DEAL_KIND, *vocabulary.NORDIC_COLUMNS)
"""The columns that `deal` reads."""
_COLUMNS_OF = {
    Kind.PLAYED: {*TRICK_COLUMNS, *HONOUR_COLUMNS, *REVOKE_COLUMNS},
    Kind.CALL: {*HONOUR_COLUMNS},
    Kind.OPENING: {Column.OPENING_SCORE},
}
_MINUS = "[-‐‑‒–—−]"  # noqa: RUF001
_NEGATIVE = re.compile(rf"'?{_MINUS} ?([\d.,eE+]+)|([\d.,]+) ?{_MINUS}|\( ?([\d.,]+) ?\)")
_NUMBER = re.compile(r"'?\+?(\d{1,20}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?)")
_ERROR = re.compile(r"#[A-ZÆØÅ/0]{2,10}[!?]|#N/A|#I/T|(?:Err|Feil):\d{3}")
_THOUSANDS = re.compile(r"(?<!\d)[1-9]\d{0,2}[.,]\d{3}(?![\deE])")
_SPACE_IN_NUMBER = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_NO_NUMBER = re.compile(r"n/a|nan|[+-]?inf(inity)?", re.IGNORECASE)
_PAIR = r"(-?\d{1,5}) ?[-–:] ?(-?\d{1,5})"
_OPENING = re.compile(
    rf"(?:from |fra )?(?P<scores>{_PAIR}(?:[ ,;]+{_PAIR}){{0,5}})"
    r"(?: (?:after|etter) (?P<deals>\d{1,3})(?: deals?| giv)?)?",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def whole_number(cell: str) -> int | None:
    """Read a whole number, even if it is written as 9.0, 9,00 or 9.00E+00. Else return None."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))
    number = Decimal(found[1].replace(",", ".")) if found else None
    return int(number) if number is not None and number == int(number) else None


@lru_cache(maxsize=1024)
def signed_number(cell: str) -> int | None:
    """As `whole_number`, but also below zero: -3, −3, –3, 3- or (3). Spaces may group thousands."""
    cell = _SPACE_IN_NUMBER.sub("", unicodedata.normalize("NFKC", cell))
    negative = _NEGATIVE.fullmatch(cell)
    if not negative:
        return whole_number(cell)
    size = whole_number("".join(filter(None, negative.groups())))
    return None if size is None else -size


def points(cell: str, heading: str) -> int:
    """What a player won or lost."""
    _check_is_sure(cell, heading)
    won = signed_number(cell)
    if won is None or abs(won) > limits.PAST_POINTS:
        most = limits.PAST_POINTS
        raise BadFile(WhyBadFile.NOT_POINTS, column=heading, value=excerpt(cell), most=most)
    return won


def _check_is_sure(cell: str, column: str) -> None:
    if _ERROR.fullmatch(cell):
        raise BadFile(WhyBadFile.ERROR_CELL, column=column, value=cell)
    if _THOUSANDS.search(cell):
        raise BadFile(WhyBadFile.MAY_BE_THOUSANDS, column=column, value=excerpt(cell))


def year(cell: str) -> str:
    if whole_number(cell) not in file_limits.YEARS:
        raise BadFile(WhyBadFile.NOT_A_YEAR, column=Column.YEAR, value=excerpt(cell))
    return str(whole_number(cell))


def text(cells: Cells, column: Column) -> str:
    """A name or a note. Only a spreadsheet's error mark, such as #REF!, is refused."""
    if _ERROR.fullmatch(cell := cells[column]):
        raise BadFile(WhyBadFile.ERROR_CELL, column=column, value=cell)
    return unguard(cell)


def note(cells: Cells) -> str:
    if len(said := text(cells, Column.RUBBER_NOTE)) > limits.NOTE_LENGTH:
        raise BadFile(WhyBadFile.NOTE_TOO_LONG, most=limits.NOTE_LENGTH)
    return said


def label(cells: Cells) -> int | str | None:
    """The `rubber` cell, usually a number. A new value there starts a new rubber."""
    if _NO_NUMBER.fullmatch(cell := text(cells, Column.RUBBER)):
        raise BadFile(WhyBadFile.ERROR_CELL, column=Column.RUBBER, value=cell)
    number = whole_number(cell)
    return name_key(cell) or None if number is None else number


def trump(cells: Cells) -> Suit | None:
    cell = cells[Column.TRUMP]
    if not cell or fold(cell) in vocabulary.NO_TRUMPS:
        return None
    # A cell may name its suit twice, as in "♠ Spades".
    meant = {vocabulary.SUITS.get(fold(each)) for each in cell.split()}
    if len(meant) > 1 or None in meant:
        return word(cell, Column.TRUMP, vocabulary.SUITS, Suit)
    return meant.pop()


@lru_cache(maxsize=64)
def rules(cell: str) -> Rules:
    """A game in either language, and then any settings."""
    words = cell.split()
    name, settings = ([w for w in words if ("=" in w) is each] for each in (False, True))
    game = word(" ".join(name) or cell, Column.RULES, vocabulary.RULES, GAMES)
    try:
        return house.read_rules(" ".join([game.name, *settings]))
    except house.BadRules as bad:
        raise BadFile(bad) from bad


def deal(cells: Cells, *, needs_contract: bool = False) -> Deal:
    kind = _kind(cells)
    for column in _OF_SOME_KINDS:
        if column not in _COLUMNS_OF.get(kind, ()) and cells[column]:
            raise BadFile(WhyBadFile.NOT_FOR_THIS_KIND, column=column, kind=cell_word(kind))
    match kind:
        case Kind.PLAYED:
            tricks = _ns_share(cells, TRICK_COLUMNS, TRICKS, WhyBadFile.TRICKS_SUM)
            if tricks is None:
                raise BadFile(
                    WhyBadFile.EMPTY_CELL, column=Column.NS_TRICKS, instead=Column.EW_TRICKS
                )
            revokes = REVOKE_COLUMNS.map(lambda column: _revokes(cells, column))
            return Played(tricks, _honours(cells), revokes, _contract_if_any(cells, needs_contract))
        case Kind.CALL:
            if honours := _honours(cells):
                return Call(honours)
            raise BadFile(WhyBadFile.CALL_WITHOUT_HONOURS)
        case Kind.OPENING:
            return _opening(cells[Column.OPENING_SCORE])
        case Kind.MISDEAL | Kind.REDEAL:
            return Misdeal(dealt_again=kind is Kind.REDEAL)


def _kind(cells: Cells) -> Kind:
    if cell := cells[Column.DEAL_KIND]:
        return word(cell, Column.DEAL_KIND, vocabulary.KINDS, Kind)
    return Kind.OPENING if cells[Column.OPENING_SCORE] else Kind.PLAYED


def _contract_if_any(cells: Cells, is_needed: bool) -> Contract | None:
    """In another game a column of that name may hold anything, since "melding" is also a message.

    A true contract is still read, so that a Nordic file under the wrong rules is refused.
    """
    try:
        return _contract(cells)
    except BadFile:
        if is_needed:
            raise
        return None


def _contract(cells: Cells) -> Contract | None:
    """A bidder alone says that the deal was high."""
    contract, bidder = cells[Column.CONTRACT], cells[Column.BIDDER]
    if not (contract or bidder):
        return None
    is_high = word(contract or "high", Column.CONTRACT, vocabulary.IS_HIGH, ("high", "low"))
    if is_high != bool(bidder):
        raise BadFile(WhyBadFile.WRONG_BIDDER)
    if not is_high:
        return Contract.LOW
    seat = vocabulary.SEATS.get(fold(bidder))
    return Contract(seat.side if seat else word(bidder, Column.BIDDER, vocabulary.SIDES, Side))


def word(cell: str, column: Column, known: Mapping[str, T], choices: Iterable[str]) -> T:
    if fold(cell) not in known:
        listed = ", ".join(map(cell_word, choices))
        raise BadFile(WhyBadFile.UNKNOWN_WORD, column=column, value=excerpt(cell), choices=listed)
    return known[fold(cell)]


def count(cells: Cells, column: Column, most: int) -> int | None:
    if not (cell := cells[column]):
        return None
    if most > TRICKS:
        _check_is_sure(cell, column)
    number = signed_number(cell)
    if number is None or not 0 <= number <= most:
        raise BadFile(WhyBadFile.NOT_A_COUNT, column=column, value=excerpt(cell), most=most)
    return number


def _ns_share(
    cells: Cells, columns: BySide[Column], total: int, wrong_sum: WhyBadFile
) -> int | None:
    """North–South's part of the tricks or honours, from either side's column."""
    ns, ew = count(cells, columns.ns, total), count(cells, columns.ew, total)
    if ew is None:
        return ns
    if ns is not None and ns + ew != total:
        raise BadFile(wrong_sum, ns=ns, ew=ew, sum=ns + ew)
    return total - ew


def _honours(cells: Cells) -> Honours | None:
    cards = _ns_share(cells, HONOUR_COLUMNS, HONOUR_CARDS, WhyBadFile.HONOURS_SUM)
    return None if cards is None else Honours.from_ns_cards(cards)


def _revokes(cells: Cells, column: Column) -> tuple[Penalty, ...]:
    cell = cells[column]
    if not cell or whole_number(cell) == 0 or fold(cell) in ("none", "ingen"):
        return ()
    words = re.findall(r"[^ ,;/+&]+", cell)
    # A number beside a penalty is its size. A number alone says nothing, and is refused below.
    meant = (each for each in words if fold(each) not in vocabulary.PENALTY_FILLERS)
    words = [each for each in meant if not each.isdigit() or each == words[0]] or words
    if len(words) > limits.REVOKES_PER_SIDE:
        raise BadFile(WhyBadFile.TOO_MANY_REVOKES, column=column, most=limits.REVOKES_PER_SIDE)
    return tuple(word(each, column, vocabulary.PENALTIES, Penalty) for each in words)


def _opening(cell: str) -> Opening:
    """Read an opening score such as "from 5-2 3-1": the finished games, then the game in play."""
    found = _OPENING.fullmatch(cell.replace("−", "-"))
    if not found:
        raise BadFile(WhyBadFile.BAD_OPENING, column=Column.OPENING_SCORE, value=excerpt(cell))
    *games, points = (BySide(int(ns), int(ew)) for ns, ew in re.findall(_PAIR, found["scores"]))
    return Opening(tuple(games), points, int(found["deals"] or 0))
