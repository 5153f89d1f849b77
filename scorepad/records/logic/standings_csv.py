"""Standings as CSV, one player a row."""

import csv
from collections.abc import Sequence
from io import StringIO

from scorepad.records.logic.ranking import LeagueTable, share_won
from scorepad.web.words.csv_text import MARK, SEPARATORS, guard
from scorepad.web.words.figures import in_csv, rounded

_HEADINGS = (
    *("place", "player", "points", "evenings", "average", "average_per"),
    *("rubbers", "won", "lost", "drawn", "percent_won", "games_won", "games_lost", "league"),
)


def write_standings(tables: Sequence[LeagueTable], separator: str = ",") -> str:
    """The tables as CSV. An unknown figure is empty, and so is an unplaced player's place."""
    names = "".join(record.name for table in tables for record in table.standings.players)
    # LibreOffice splits at both separators, unless the cell is quoted.
    splits = set(SEPARATORS.values()) & set(names)
    text = StringIO()
    text.write(MARK + separator.join(_HEADINGS) + "\r\n")
    writer = csv.writer(
        text, delimiter=separator, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL
    )

    def decimal(number: float | None, times: int = 1) -> str:
        return "" if number is None else in_csv(f"{rounded(number * times, 2):z}", separator)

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
