"""Rubbers as CSV, one deal a row."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from scorepad.exchange.csv_cells import HONOUR_COLUMNS, REVOKE_COLUMNS, TRICK_COLUMNS
from scorepad.exchange.vocabulary import Column, Kind, guard
from scorepad.pad.names import tidy
from scorepad.pad.records import Rubber
from scorepad.whist.deal import Call, Deal, Honours, Misdeal, Opening, Played

SEPARATORS = {"comma": ",", "semicolon": ";"}
_COLUMNS = tuple(Column)


def write_csv(rubbers: Iterable[Rubber], separator: str = ",") -> Iterator[str]:
    """Yield the CSV in pieces: the headings, and then one rubber at a time."""
    # Without the byte-order mark, Excel does not take the file for UTF-8.
    yield "\ufeff" + separator.join(Column) + "\r\n"
    for number, rubber in enumerate(rubbers, 1):
        names = {Column(seat): guard(player.name) for seat, player in rubber.seats.items()}
        head = {
            Column.RUBBER: number,
            Column.DATE: rubber.evening.isoformat(),
            Column.RULES: rubber.rules.name,
            **names,
        }
        note = guard(tidy(rubber.note))
        # LibreOffice splits at both separators, unless the cell is quoted.
        splits = set(SEPARATORS.values()) & set("".join([note, *names.values()]))
        text = StringIO()
        writer = csv.writer(
            text, delimiter=separator, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL
        )
        for entry in rubber.entries:
            row = head | _cells(entry.deal)
            row |= {
                Column.DEALER: entry.dealer,
                Column.TRUMP: entry.trump,
                Column.RUBBER_NOTE: note,
            }
            writer.writerow(map(row.get, _COLUMNS))
            note = ""
        yield text.getvalue()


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
