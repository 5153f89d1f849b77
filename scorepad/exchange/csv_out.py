"""A pad as CSV: a row for each deal, for each past rubber, or for each evening's totals."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from typing import Final

from scorepad.exchange.csv_cells import HONOUR_COLUMNS, REVOKE_COLUMNS, TRICK_COLUMNS
from scorepad.exchange.vocabulary import Column, Kind, guard
from scorepad.language import alphabetical
from scorepad.pad.names import tidy
from scorepad.pad.records import PastResult, Rubber
from scorepad.whist.deal import Call, Deal, Honours, Misdeal, Opening, Played

SEPARATORS = {"comma": ",", "semicolon": ";"}
_COLUMNS = tuple(Column)
_RESULT_COLUMNS = ("date", "winner_1", "winner_2", "loser_1", "loser_2", "points", "rules", "note")
# Without the byte-order mark, Excel does not take the file for UTF-8.
_MARK = "\ufeff"


def write_csv(rubbers: Iterable[Rubber], separator: str = ",") -> Iterator[str]:
    """Yield the CSV in pieces: the headings, and then one rubber at a time."""
    yield _MARK + _lines([list(Column)], separator)
    for number, rubber in enumerate(rubbers, 1):
        names = {Column(seat): guard(player.name) for seat, player in rubber.seats.items()}
        head = {
            Column.RUBBER: number,
            Column.DATE: rubber.evening.isoformat(),
            Column.RULES: rubber.rules.name,
            **names,
        }
        note = _note(rubber)
        rows = []
        for entry in rubber.entries:
            row = head | _cells(entry.deal)
            row |= {
                Column.DEALER: entry.dealer,
                Column.TRUMP: entry.trump,
                Column.RUBBER_NOTE: note,
            }
            rows.append(list(map(row.get, _COLUMNS)))
            note = ""
        yield _lines(rows, separator)


def write_results(results: Iterable[PastResult], separator: str = ",") -> Iterator[str]:
    """Yield the past results that are rubbers, a row for each."""
    yield _MARK + _lines([_RESULT_COLUMNS], separator)
    for result in (each for each in results if each.is_rubber):
        names = (guard(player.name) for player in result.players)
        row = (result.evening, *names, result.scores[0][1], result.rules.name, _note(result))
        yield _lines([row], separator)


def write_evenings(results: Iterable[PastResult], separator: str = ",") -> Iterator[str]:
    """Yield the past results that are evenings' totals. One who was away has an empty cell."""
    evenings = [result for result in results if not result.is_rubber]
    names = {player.id: player.name for result in evenings for player in result.players}
    columns = sorted(names, key=lambda player_id: alphabetical(names[player_id]))
    headings = ("date", "rules", "note", *(guard(names[player_id]) for player_id in columns))
    yield _MARK + _lines([headings], separator)
    for result in evenings:
        points = {player.id: won for player, won in result.scores}
        row = (result.evening, result.rules.name, _note(result), *map(points.get, columns))
        yield _lines([row], separator)


def _note(played: Rubber | PastResult) -> str:
    return guard(tidy(played.note))


def _lines(rows: Sequence[Sequence[object]], separator: str) -> str:
    # LibreOffice splits at both separators, unless the cell is quoted.
    words = "".join(cell for row in rows for cell in row if isinstance(cell, str))
    splits = any(each in words for each in SEPARATORS.values())
    text = StringIO()
    quoting: Final = csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    return text.getvalue()


def _cells(deal: Deal) -> dict[Column, object]:
    match deal:
        case Played():
            tricks = dict(zip(TRICK_COLUMNS, deal.tricks, strict=True))
            revokes = dict(zip(REVOKE_COLUMNS, map(" ".join, deal.revokes), strict=True))
            return {**tricks, **revokes, **_honour_cells(deal.honours)}
        case Call():
            return {Column.DEAL_KIND: Kind.CALL, **_honour_cells(deal.honours)}
        case Misdeal():
            return {Column.DEAL_KIND: Kind.REDEAL if deal.dealt_again else Kind.MISDEAL}
        case Opening():
            # The word "from" keeps a spreadsheet from taking "3-1" for a date.
            scores = " ".join(f"{ns}-{ew}" for ns, ew in (*deal.games, deal.points))
            return {Column.DEAL_KIND: Kind.OPENING, Column.OPENING_SCORE: f"from {scores}"}


def _honour_cells(honours: Honours | None) -> dict[Column, int]:
    return dict(zip(HONOUR_COLUMNS, honours.held, strict=True)) if honours else {}
