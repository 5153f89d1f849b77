"""Reading the cells of one CSV row: its deal, trump, rules, names and note."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TypeVar

from scorepad.files.formats import limits as file_limits
from scorepad.files.formats import vocabulary
from scorepad.files.formats.csv_table import Cells
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.vocabulary import Column, Meaning, OtherColumn, fold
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

TRICK_COLUMNS = BySide(Column.NS_TRICKS, Column.EW_TRICKS)
HONOUR_COLUMNS = BySide(Column.NS_HONOUR_CARDS, Column.EW_HONOUR_CARDS)
REVOKE_COLUMNS = BySide(Column.NS_REVOKES, Column.EW_REVOKES)

_DEAL_COLUMNS = (*TRICK_COLUMNS, *HONOUR_COLUMNS, *REVOKE_COLUMNS, Column.OPENING_SCORE)
_COLUMNS_OF = {
    Kind.PLAYED: {*TRICK_COLUMNS, *HONOUR_COLUMNS, *REVOKE_COLUMNS},
    Kind.CALL: {*HONOUR_COLUMNS},
    Kind.OPENING: {Column.OPENING_SCORE},
}
BLANKS = ("", "-", "–", "—", "−")
"""A lone dash counts as an empty cell."""
_MINUS = "[-‐‑‒–—−]"  # noqa: RUF001
_NEGATIVE = re.compile(rf"'?{_MINUS} ?([\d.,eE+]+)|([\d.,]+) ?{_MINUS}|\( ?([\d.,]+) ?\)")
_NUMBER = re.compile(r"'?\+?(\d{1,20}(?:[.,]\d{0,20})?(?:[eE][+-]?\d{1,2})?)")
_ERROR = re.compile(r"#[A-ZÆØÅ/0]{2,10}[!?]|#N/A|#I/T")
_NO_NUMBER = re.compile(r"n/a|nan|[+-]?inf(inity)?", re.IGNORECASE)
_PAIR = r"(-?\d{1,5}) ?[-–:] ?(-?\d{1,5})"
_OPENING = re.compile(
    rf"(?:from |fra )?(?P<scores>{_PAIR}(?:[ ,;]+{_PAIR}){{0,5}})"
    r"(?: (?:after|etter) (?P<deals>\d{1,3})(?: deals?| giv)?)?",
    re.IGNORECASE,
)


def whole_number(cell: str) -> int | None:
    """Read a whole number, even if it is written as 9.0, 9,00 or 9.00E+00. Else return None."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))
    number = Decimal(found[1].replace(",", ".")) if found else None
    return int(number) if number is not None and number == int(number) else None


def signed_number(cell: str) -> int | None:
    """As `whole_number`, but also below zero: -3, −3, –3, 3- or (3)."""
    negative = _NEGATIVE.fullmatch(unicodedata.normalize("NFKC", cell))
    if not negative:
        return whole_number(cell)
    size = whole_number("".join(filter(None, negative.groups())))
    return None if size is None else -size


def looks_like_number(cell: str) -> bool:
    """Whether a cell was meant as a number, though it may be a fraction or an error mark."""
    return any(pattern.fullmatch(cell) for pattern in (_NUMBER, _NEGATIVE, _ERROR))


def read_points(cell: str, heading: str) -> int | None:
    """Read what a player won or lost, or None if the cell is empty."""
    if cell in BLANKS:
        return None
    if _ERROR.fullmatch(cell):
        raise BadFile(WhyBadFile.ERROR_CELL, column=heading, value=cell)
    points = signed_number(cell)
    if points is None or abs(points) > limits.PAST_POINTS:
        raise BadFile(WhyBadFile.NOT_POINTS, column=heading, value=excerpt(cell))
    return points


def read_year(cells: Cells) -> str:
    cell = said(cells, OtherColumn.YEAR)
    if cell and whole_number(cell) not in file_limits.YEARS:
        raise BadFile(WhyBadFile.NOT_A_YEAR, column=OtherColumn.YEAR, value=excerpt(cell))
    return str(whole_number(cell) or "")


def said(cells: Cells, column: Meaning) -> str:
    """Return a cell's text. A lone dash counts as an empty cell."""
    cell = cells.get(column, "")
    return "" if cell in BLANKS else cell


def free_text(cells: Cells, column: Meaning) -> str:
    """Read a name or a note. Only a spreadsheet's error mark, such as #REF!, is refused."""
    cell = cells.get(column, "")
    if _ERROR.fullmatch(cell):
        raise BadFile(WhyBadFile.ERROR_CELL, column=column, value=cell)
    return unguard(cell)


def read_label(cells: Cells) -> int | str | None:
    """Read the `rubber` cell, usually a number. A new value there starts a new rubber."""
    label = free_text(cells, Column.RUBBER)
    if label in BLANKS:
        return None
    if _NO_NUMBER.fullmatch(label):
        raise BadFile(WhyBadFile.ERROR_CELL, column=Column.RUBBER, value=label)
    number = whole_number(label)
    return name_key(label) if number is None else number


def read_trump(cells: Cells) -> Suit | None:
    cell = said(cells, Column.TRUMP)
    if not cell or fold(cell) in vocabulary.NO_TRUMPS:
        return None
    # A cell may name its suit twice, as in "♠ Spades".
    meant = {vocabulary.SUITS.get(fold(word)) for word in cell.split()}
    if len(meant) > 1 or None in meant:
        return _word(cell, Column.TRUMP, vocabulary.SUITS, Suit)
    return meant.pop()


def read_rules(cells: Cells) -> Rules | None:
    """A game in either language, and then any settings."""
    cell = said(cells, Column.RULES)
    if not cell:
        return None
    words = cell.split()
    name, settings = ([word for word in words if ("=" in word) is each] for each in (False, True))
    game = _word(" ".join(name) or cell, Column.RULES, vocabulary.RULES, GAMES)
    try:
        return house.read_rules(" ".join([game.name, *settings]))
    except house.BadRules as bad:
        raise BadFile(bad) from bad


def read_deal(cells: Cells, *, needs_contract: bool = False) -> Deal:
    kind = _kind(cells)
    for column in _DEAL_COLUMNS:
        if column not in _COLUMNS_OF.get(kind, ()) and said(cells, column):
            raise BadFile(WhyBadFile.NOT_FOR_THIS_KIND, column=column, kind=kind)
    match kind:
        case Kind.PLAYED:
            tricks = _ns_share(cells, TRICK_COLUMNS, TRICKS, WhyBadFile.TRICKS_SUM)
            if tricks is None:
                raise BadFile(WhyBadFile.NO_TRICKS)
            revokes = REVOKE_COLUMNS.map(lambda column: _revokes(cells, column))
            return Played(tricks, _honours(cells), revokes, _contract_if_any(cells, needs_contract))
        case Kind.CALL:
            if honours := _honours(cells):
                return Call(honours)
            raise BadFile(WhyBadFile.CALL_WITHOUT_HONOURS)
        case Kind.OPENING:
            return _opening(said(cells, Column.OPENING_SCORE))
        case Kind.MISDEAL | Kind.REDEAL:
            return Misdeal(dealt_again=kind is Kind.REDEAL)


def _kind(cells: Cells) -> Kind:
    if cell := said(cells, Column.DEAL_KIND):
        return _word(cell, Column.DEAL_KIND, vocabulary.KINDS, Kind)
    return Kind.OPENING if said(cells, Column.OPENING_SCORE) else Kind.PLAYED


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
    contract, bidder = said(cells, OtherColumn.CONTRACT), said(cells, OtherColumn.BIDDER)
    if not (contract or bidder):
        return None
    is_high = _word(contract or "high", OtherColumn.CONTRACT, vocabulary.IS_HIGH, ("high", "low"))
    if is_high != bool(bidder):
        raise BadFile(WhyBadFile.WRONG_BIDDER)
    if not is_high:
        return Contract.LOW
    seat = vocabulary.SEATS.get(fold(bidder))
    return Contract(
        seat.side if seat else _word(bidder, OtherColumn.BIDDER, vocabulary.SIDES, Side)
    )


def _word(cell: str, column: Meaning, known: Mapping[str, T], choices: Iterable[str]) -> T:
    if fold(cell) not in known:
        listed = ", ".join(choices)
        raise BadFile(WhyBadFile.UNKNOWN_WORD, column=column, value=excerpt(cell), choices=listed)
    return known[fold(cell)]


def read_count(cells: Cells, column: Meaning, most: int) -> int | None:
    cell = said(cells, column)
    if not cell:
        return None
    count = whole_number(cell)
    if count is None or count > most:
        raise BadFile(WhyBadFile.NOT_A_COUNT, column=column, value=excerpt(cell), most=most)
    return count


def _ns_share(
    cells: Cells, columns: BySide[Column], total: int, wrong_sum: WhyBadFile
) -> int | None:
    """North–South's part of the tricks or honours, from either side's column."""
    ns, ew = read_count(cells, columns.ns, total), read_count(cells, columns.ew, total)
    if ew is None:
        return ns
    if ns is not None and ns + ew != total:
        raise BadFile(wrong_sum, ns=ns, ew=ew, sum=ns + ew)
    return total - ew


def honour_counts(cells: Cells) -> tuple[int | None, ...]:
    return tuple(whole_number(cells.get(column, "")) for column in HONOUR_COLUMNS)


def _honours(cells: Cells) -> Honours | None:
    cards = _ns_share(cells, HONOUR_COLUMNS, HONOUR_CARDS, WhyBadFile.HONOURS_SUM)
    return None if cards is None else Honours.from_ns_cards(cards)


def _revokes(cells: Cells, column: Column) -> tuple[Penalty, ...]:
    cell = said(cells, column)
    if not cell or whole_number(cell) == 0 or fold(cell) in ("none", "ingen"):
        return ()
    words = re.findall(r"[^ ,;/+&]+", cell)
    # A number beside a penalty is its size. A number alone says nothing, and is refused below.
    meant = (word for word in words if fold(word) not in vocabulary.PENALTY_FILLERS)
    words = [word for word in meant if not word.isdigit() or word == words[0]] or words
    if len(words) > limits.REVOKES_PER_SIDE:
        raise BadFile(WhyBadFile.TOO_MANY_REVOKES, column=column)
    return tuple(_word(word, column, vocabulary.PENALTIES, Penalty) for word in words)


def _opening(cell: str) -> Opening:
    """Read an opening score such as "from 5-2 3-1": the finished games, then the game in play."""
    found = _OPENING.fullmatch(cell.replace("−", "-"))
    if not found:
        raise BadFile(WhyBadFile.BAD_OPENING, column=Column.OPENING_SCORE, value=excerpt(cell))
    *games, points = (BySide(int(ns), int(ew)) for ns, ew in re.findall(_PAIR, found["scores"]))
    return Opening(tuple(games), points, int(found["deals"] or 0))
