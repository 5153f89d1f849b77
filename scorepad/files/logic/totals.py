"""What each player has won in some records."""

from collections import defaultdict
from collections.abc import Iterable

from scorepad.pad.logic import tallies
from scorepad.pad.logic.records import AnyRecord, Player, Rubber
from scorepad.whist.rules import League


def totals_of(records: Iterable[AnyRecord]) -> dict[League, dict[str, int]]:
    """Each player's points by name, for each league."""
    leagues: dict[League, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for record in (record for record in records if not record.struck):
        for player, won in _scores(record):
            leagues[record.rules.league][player.name] += won
    return leagues


def _scores(record: AnyRecord) -> Iterable[tuple[Player, int]]:
    """A rubber's whole tally would take as long again as reading it."""
    if not isinstance(record, Rubber):
        return record.scores
    ns, ew = record.seats.partners
    tally = tallies.Tally(len(record.entries), record.score.winner, record.score.value)
    return zip((*ns, *ew), tallies.points_of(tally), strict=True)
