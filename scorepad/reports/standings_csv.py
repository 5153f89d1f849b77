"""Standings as CSV, one player a row."""

import csv
from collections.abc import Sequence
from io import StringIO

from scorepad.exchange.csv_out import SEPARATORS
from scorepad.exchange.vocabulary import guard
from scorepad.reports.figures import rounded
from scorepad.reports.ranking import LeagueTable, share_won

_HEADINGS = (
    *("place", "player", "points", "evenings", "average", "average_per"),
    *("rubbers", "won", "lost", "drawn", "percent_won", "games_won", "games_lost", "league"),
)


def write_standings(tables: Sequence[LeagueTable], separator: str = ",") -> str:
    """A figure that is unknown is left empty, as is the place of one who has played too little."""
    names = "".join(record.name for table in tables for record in table.standings.players)
    # LibreOffice splits at both separators, unless the cell is quoted.
    splits = set(SEPARATORS.values()) & set(names)
    text = StringIO()
    # Without the byte-order mark, Excel does not take the file for UTF-8.
    text.write("\ufeff" + separator.join(_HEADINGS) + "\r\n")
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL
    )

    def decimal(number: float | None, times: int = 1) -> str:
        """A spreadsheet that wants semicolons wants decimal commas, and reads 1.25 as a date."""
        written = "" if number is None else f"{rounded(number * times, 2):z}"
        return written if separator == "," else written.replace(".", ",")

    for table in tables:
        ranking = table.ranking
        for record in ranking.everyone:
            ended = (record.rubbers_won, record.rubbers_lost, record.rubbers_drawn)
            rubbers = (record.rubbers, *ended)
            games = (record.games_won, record.games_lost)
            writer.writerow(
                (
                    *(record.rank or "", guard(record.name), record.net, len(record.evenings)),
                    decimal(ranking.average(record)),
                    "evening" if ranking.per_evening else "rubber",
                    *(rubbers if record.rubbers or not record.totalled else [""] * len(rubbers)),
                    decimal(share_won(record), 100),
                    *(games if any(games) else [""] * len(games)),
                    table.league,
                )
            )
    return text.getvalue()
