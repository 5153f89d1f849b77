"""What the table screen says of the evening: its results, and the group's choice of partners."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import Player, Rubber
from scorepad.pad.logic.tallies import Result
from scorepad.table.logic import honours
from scorepad.whist.rotation import times_partnered
from scorepad.whist.rules import League
from scorepad.whist.seats import BySeat

Seated = tuple[date, BySeat[int]]


@dataclass(frozen=True)
class Tonight:
    """All that the screen needs besides the rubber on the table."""

    players: Mapping[int, Player]
    results: Sequence[Result]
    """All the others that count on the pad's evening, with or without deals."""
    recent: Sequence[Seated]
    """The dates and seats of other rubbers that count, newest first.

    They are all those of the pad's evening and of that rubber's, and the latest from any evening.
    """
    number: int
    """Which of its evening's rubbers the one on the table is."""

    def in_league(self, league: League) -> list[Result]:
        return [result for result in self.results if result.rules.league is league]


def awaits_honours(rubber: Rubber) -> bool:
    """Could the last deal's honours, which nobody has answered for, still change the score?

    Until they are answered, neither the rubber nor the evening is shown as over.
    """
    last = rubber.lines[-1] if rubber.lines else None
    if not (last and honours.could_count(rubber, last)):
        return False
    return last.entry.id in honours.unanswered(Journal(rubber))


def kept_partners(newest_first: Iterable[Seated]) -> bool:
    """Did the partners stay the same, the last time that one rubber followed another?"""
    for (evening, seats), (earlier_evening, earlier_seats) in pairwise(newest_first):
        if evening == earlier_evening:
            return times_partnered(seats, [earlier_seats]) == 2
    return False
