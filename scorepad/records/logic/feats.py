"""The records in one league's results: the longest run, the best evening, the biggest comeback."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter

from scorepad.pad.logic.records import Player
from scorepad.pad.logic.tallies import Behind, Result, totals
from scorepad.records.logic.standings import in_order
from scorepad.web.language import _, ngettext
from scorepad.web.words import words


@dataclass(frozen=True, slots=True)
class Holder:
    """Those who set a record together."""

    players: tuple[Player, ...]
    first: date
    last: date
    """The same as `first`, except for a run that went on over several evenings."""
    result: Result | None = None
    """The rubber of a comeback, or the last of a run."""

    @property
    def when(self) -> str:
        return " – ".join(map(words.short_date, sorted({self.first, self.last})))


@dataclass(frozen=True, slots=True)
class Feat:
    title: str
    figure: str
    """Such as "7 rubbers in a row"."""
    holders: list[Holder]
    """All who share the record, oldest first."""


def feats(results: Sequence[Result]) -> list[Feat]:
    """The records that have been set in these results, which count and are oldest first."""
    found = (longest_run(results), best_evening(results), biggest_comeback(results))
    return [feat for feat in found if feat]


def longest_run(results: Sequence[Result]) -> Feat | None:
    """The most rubbers won in a row, if that is two or more."""
    runs: dict[int, tuple[int, date]] = {}
    longest = 2
    reached: dict[tuple[date, Result], list[Player]] = {}
    for result in results:
        if not result.tally or result.tally.value is None:
            continue
        winner = result.tally.winner
        for player in result.pair(winner.other) if winner else result.players:
            runs.pop(player.id, None)
        for player in result.pair(winner) if winner else ():
            length, since = runs.get(player.id) or (0, result.evening)
            runs[player.id] = (length := length + 1), since
            if length > longest:
                longest, reached = length, {}
            if length == longest:
                reached.setdefault((since, result), []).append(player)
    holders = [
        Holder(in_order(players), since, last.evening, last)
        for (since, last), players in reached.items()
    ]
    figure = ngettext("%(num)s rubber in a row", "%(num)s rubbers in a row", longest)
    return Feat(_("Longest run"), figure, holders) if holders else None


def best_evening(results: Sequence[Result]) -> Feat | None:
    """The most points that a player has won in one evening."""
    best = 1
    holders: list[Holder] = []
    players = {player.id: player for result in results for player in result.players}
    for evening, played in groupby(results, attrgetter("evening")):
        points = totals(played)
        if (most := max(points.values(), default=0)) > best:
            best, holders = most, []
        if most == best:
            winners = (players[player_id] for player_id in points if points[player_id] == best)
            holders.append(Holder(in_order(winners), evening, evening))
    return Feat(_("Best evening"), words.rubber_points(best), holders) if holders else None


def biggest_comeback(results: Sequence[Result]) -> Feat | None:
    """The rubber that was won from furthest behind: most games down, and then most points."""
    worst = max((result.tally.behind for result in results if result.tally), default=Behind())
    if worst == Behind():
        return None
    holders = [
        Holder(in_order(result.pair(tally.winner)), result.evening, result.evening, result)
        for result in results
        if (tally := result.tally) and tally.winner and tally.behind == worst
    ]
    return Feat(_("Biggest comeback"), _won_from(worst), holders)


def _won_from(behind: Behind) -> str:
    score = words.pair((behind.own, behind.own + behind.points))
    if not behind.games:
        return _("Won from %(score)s", score=score)
    if not any((behind.own, behind.points)):
        return ngettext("Won from %(num)s game down", "Won from %(num)s games down", behind.games)
    return ngettext(
        "Won from %(num)s game down and %(score)s",
        "Won from %(num)s games down and %(score)s",
        behind.games,
        score=score,
    )
