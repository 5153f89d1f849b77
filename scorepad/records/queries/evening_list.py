"""The history as a list of evenings, each with its winners and a line for each result and drive."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby, islice

from scorepad.pad import hooks
from scorepad.pad.db.database import Database
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.pad.logic.tallies import Result
from scorepad.pad.queries.results import read_results
from scorepad.pad.queries.rubbers import Selection, read_rubbers
from scorepad.records.logic.ranking import named_leagues
from scorepad.records.logic.standings import (
    Record,
    counted,
    in_the_lead,
    order_of_merit,
    player_records,
)
from scorepad.records.queries.evenings import read_latest_evenings, read_notes, read_year_ends
from scorepad.web.language import _, alphabetical
from scorepad.web.words import words
from scorepad.web.words.figures import signed
from scorepad.whist.seats import Side

EVENINGS_AT_FIRST = 8
"""The first page is opened every week, so it is kept short."""
EVENINGS_PER_PAGE = 130
RESULTS_PER_EVENING = 30
"""A file without dates puts years of rubbers into one evening. Its own page lists them all."""

_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Listed:
    result: Result
    note: str
    score: str
    """The games of a rubber, or each player's points for an evening's totals."""


@dataclass(frozen=True, slots=True)
class EveningRanking:
    league: str
    """Empty unless the evening had more than one."""
    players: list[Record]
    """The best is first."""

    @property
    def winners(self) -> list[Record]:
        return in_the_lead(self.players)

    @property
    def names(self) -> str:
        names = [record.name for record in self.winners]
        return (" & " if len(names) == 2 else ", ").join(names) or _("All level")


@dataclass(frozen=True, slots=True)
class Evening:
    day: date
    rankings: list[EveningRanking]
    """One for each league in which a rubber was finished."""
    listed: list[Listed]
    """Newest first."""
    drives: Sequence[object] = ()
    """Newest first."""

    @property
    def label(self) -> str:
        """Such as "Thu 3", under the heading of its month."""
        return words.format_date(self.day, _("EEE d"))

    @property
    def is_struck(self) -> bool:
        return all(each.result.struck for each in self.listed)


@dataclass(frozen=True, slots=True)
class EveningsPage:
    evenings: Sequence[Evening] = ()
    ahead: Sequence[Evening] = ()
    """Those whose date has not come yet."""
    continues_before: date | None = None
    """The page's last evening, if there are older ones."""
    years: Sequence[int] = ()
    """All years of the whole history."""


def evenings_page(
    database: Database,
    pad: Pad,
    selection: Selection,
    today: date,
    most: int,
    after: Rubber | None = None,
) -> EveningsPage:
    """Read a page of at most `most` evenings, newest first.

    With `after`, it goes on from that rubber. The cost does not grow with the pad's age.
    """
    if after:
        selection = replace(selection, last=min(selection.last or date.max, after.evening))
    ends = read_year_ends(database, pad)
    have_come = replace(selection, last=min(selection.last or today, today))
    days, ahead = read_latest_evenings(database, pad, have_come, most + 1), []
    if ends and ends[0] > today:
        to_come = replace(selection, first=max(selection.first or today, today + _DAY))
        ahead = read_latest_evenings(database, pad, to_come, most)
    found = _evenings(database, pad, [*ahead, *days[:most]], selection.player_id, today, after)
    return EveningsPage(
        [evening for evening in found if evening.day <= today],
        [evening for evening in found if evening.day > today],
        days[most - 1] if days[most:] else None,
        [day.year for day in ends],
    )


def one_evening(database: Database, pad: Pad, day: date) -> Evening:
    return next(iter(_evenings(database, pad, [day], None, day)), Evening(day, [], []))


def _evenings(
    database: Database,
    pad: Pad,
    days: list[date],
    player_id: int | None,
    today: date,
    after: Rubber | None = None,
) -> list[Evening]:
    """These days with their results. The winners count all, even those not listed."""

    def is_listed(result: Result) -> bool:
        is_newer = after and (result.evening, result.id) >= (after.evening, after.id)
        if is_newer and not result.is_past:
            return False
        return player_id is None or any(player.id == player_id for player in result.players)

    results: dict[date, list[Result]] = defaultdict(list)
    for result in read_results(database, pad, Selection(struck=True, evenings=tuple(days))):
        results[result.evening].append(result)
    latest = next((day for day in days if day <= today), today)
    games, notes = _game_scores(database, pad, latest), read_notes(database, pad, days)
    chosen = Selection(player_id=player_id, struck=True, evenings=tuple(days))
    drives, evenings = hooks.drives.by_day(database, pad, chosen), []

    def line_for(result: Result) -> Listed:
        key = result.is_past, result.id
        return Listed(result, notes.get(key, ""), games.get(key) or _score(result))

    for day in days:
        listed = [line_for(result) for result in reversed(results[day]) if is_listed(result)]
        if listed or day in drives:
            ranked = rankings(results[day]) if listed else []
            evenings.append(Evening(day, ranked, listed, drives.get(day, ())))
    return evenings


def _game_scores(database: Database, pad: Pad, day: date) -> dict[tuple[bool, int], str]:
    """The games of that day's rubbers. They need the deals, so only one evening gets them."""
    rubbers = read_rubbers(
        database,
        pad,
        Selection(day, day, struck=True),
        newest_first=True,
        batch=RESULTS_PER_EVENING + 1,
    )
    return {(False, r.id): words.game_scores(r.score) for r in islice(rubbers, RESULTS_PER_EVENING)}


def _score(result: Result) -> str:
    tally = result.tally
    if tally is None:
        return totals(result)
    if sum(tally.games) < 2:
        return ""
    first = tally.winner or Side.NS
    return _("Games %(counts)s", counts=words.pair((tally.games[first], tally.games[first.other])))


def totals(result: Result) -> str:
    """Such as "Anna +5, Bo −5", the best first."""
    scores = zip(result.players, result.points, strict=True)
    best_first = sorted(scores, key=lambda score: (-score[1], alphabetical(score[0].name)))
    return ", ".join(f"{player.name}\u00a0{signed(points)}" for player, points in best_first)


def rankings(results: Iterable[Result]) -> list[EveningRanking]:
    return [
        EveningRanking(name, sorted(player_records(finished), key=order_of_merit))
        for _league, name, played in named_leagues(counted(results))
        if (finished := [each for each in played if not each.tally or each.tally.value is not None])
    ]


def by_month(evenings: Iterable[Evening]) -> Iterator[tuple[str, list[Evening]]]:
    for month, its_own in groupby(evenings, lambda evening: evening.day.replace(day=1)):
        yield words.format_date(month, _("LLLL y")).capitalize(), list(its_own)
