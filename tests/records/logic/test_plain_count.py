"""Every figure of the standings and records, against a count made straight from the deals."""

import csv
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from fractions import Fraction
from itertools import groupby
from random import Random

import pytest

from scorepad.files.formats.csv_out import write_csv
from scorepad.records.logic.career import EVENINGS_OF_FORM, RUBBERS_OF_FORM, career
from scorepad.records.logic.chart import ON_A_PHONE, chart
from scorepad.records.logic.feats import best_evening, biggest_comeback, longest_run
from scorepad.records.logic.periods import Period, Span, season_of
from scorepad.records.logic.ranking import Sort, league_tables
from scorepad.records.logic.seasons import seasons
from scorepad.records.logic.standings_csv import write_standings
from scorepad.web.words.figures import signed
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import AMERICAN, LONG, SHORT
from scorepad.whist.seats import Side
from tests.support.driver import Club
from tests.support.records import rubber
from tests.support.sweeps import swept

NAMES = ["Anna", "Bo", "Calle", "David", "Eva", "Finn"]
TODAY = date(2025, 4, 3)


@dataclass
class Fact:
    """One result that counts, by name. An evening's totals have no pairs."""

    day: date
    points: dict
    pairs: tuple = ()
    winners: frozenset = frozenset()
    details: dict = field(default_factory=dict)
    behind: tuple = (0, 0, 0)


def from_deals(played):
    deals = [entry.deal for entry in played.entries]
    moments = [score_rubber(deals[:count], played.rules) for count in range(len(deals) + 1)]
    end = moments[-1]
    pairs = {side: frozenset(p.name for p in played.seats.partners[side]) for side in Side}
    fact = Fact(played.evening, {}, tuple(pairs.values()), pairs.get(end.winner, frozenset()))
    for side, pair in pairs.items():
        won = [game for game in end.games if game.winner is side]
        for name in pair:
            fact.points[name] = (end.value or 0) * (1 if side is end.winner else -1)
            fact.details[name] = (
                len(won),
                sum(game.winner is side.other for game in end.games),
                sum(played.rules is SHORT and not game.points[side.other] for game in won),
                sum(result.trick_points(side) for result in end.results),
                sum(result.honour_points(side) for result in end.results),
            )
    if us := end.winner:
        standing = [
            (
                at.games_won[us.other] - at.games_won[us],
                at.points[us.other] - at.points[us],
                at.points[us],
            )
            for at in moments
            if not at.winner
        ]
        fact.behind = max([each for each in standing if each[:2] > (0, 0)], default=(0, 0, 0))
    return fact


def some_years(app, random):
    """A stored pad, and the facts that count in it, oldest first."""
    days = sorted({TODAY - timedelta(random.randint(-40, 900)) for _ in range(10)})
    rubbers = []
    for number in range(1, 31):
        honours = ("", "", "", "+ns3", "+ew4")
        deals = (f"{random.randint(2, 11)}{random.choice(honours)}" for _ in range(14))
        rules = random.choice([SHORT, SHORT, SHORT, LONG, AMERICAN])
        deals = [deal if rules.honours else deal.partition("+")[0] for deal in deals]
        played = rubber(
            " ".join(deals[: random.choice([0, 2, 14, 14, 14, 14])]),
            " ".join(random.sample(NAMES, 4)),
            rules=rules,
            evening=random.choice(days),
            struck=random.random() < 0.15,
        )
        rubbers.append(replace(played, id=number))
    club = pad_with(app, [each for each in rubbers if each.entries])
    facts, with_totals = [], random.random() < 0.6
    for _ in range(6):
        day, four, struck = random.choice(days), random.sample(NAMES, 4), random.random() < 0.15
        if with_totals and random.random() < 0.5:
            fact = Fact(day, {name: random.randint(-9, 9) for name in four[: random.randint(2, 4)]})
            words = " ".join(f"{name}={points}" for name, points in fact.points.items())
        else:
            value, pairs = random.randint(1, 8), (frozenset(four[:2]), frozenset(four[2:]))
            points = {name: value if name in pairs[0] else -value for name in four}
            fact, words = Fact(day, points, pairs, pairs[0]), f"{' '.join(four)} {value}"
        added = club.add_past(day, words)
        if struck:
            club.post(f"/results/{added.id}/strike")
        else:
            facts.append(fact)
    facts += [from_deals(each) for each in rubbers if each.entries and not each.struck]
    settings = {"season_month": random.randint(1, 12), "least_rubbers": random.randint(0, 7)}
    club.change_settings(**settings)
    return club, sorted(facts, key=lambda fact: fact.day)


def pad_with(app, rubbers):
    """A spreadsheet cannot hold a rubber that is struck out, so its note says which to strike."""
    noted = (replace(each, struck=False, note="struck" * each.struck) for each in rubbers)
    club = Club.start_from(app, "".join(write_csv(noted)))
    for each in club.rubbers():
        if each.note:
            club.strike(each)
    return club


def of(name, facts):
    return [fact for fact in facts if name in fact.points]


def net(name, facts):
    return sum(fact.points.get(name, 0) for fact in facts)


def finished(name, facts):
    return [fact for fact in of(name, facts) if fact.winners]


def count(name, facts):
    """Points, rubbers won and lost, and the longest run."""
    letters = "".join("W" if name in fact.winners else "L" for fact in finished(name, facts))
    run = max(map(len, letters.split("L")))
    return net(name, facts), letters.count("W"), letters.count("L"), run


def told(record):
    return record.net, record.rubbers_won, record.rubbers_lost, record.longest_run


def by_evening(name, facts):
    return {day: net(name, list(same)) for day, same in groupby(of(name, facts), lambda f: f.day)}


def by_season(pad, facts):
    found = {}
    for fact in facts:
        year = fact.day.year if fact.day.month >= pad.season_month else fact.day.year - 1
        found.setdefault(year, []).append(fact)
    return found


def figure(name, facts, sort):
    points, won, lost, _run = count(name, facts)
    if sort is Sort.POINTS:
        return points
    if sort is Sort.AVERAGE and not all(fact.pairs for fact in facts):
        return Fraction(points, len(by_evening(name, facts)))
    return Fraction(won if sort is Sort.SHARE else points, won + lost) if won + lost else -1000


def places(facts, least, sort=Sort.POINTS):
    """Each player's place, or 0."""
    played = {
        name: len(finished(name, facts)) + 4 * len({f.day for f in of(name, facts) if not f.pairs})
        for name in NAMES
        if of(name, facts)
    }
    placed = [name for name in played if played[name] >= least] or list(played)
    figures = {name: figure(name, facts, sort) for name in placed}
    return {
        name: 1 + sum(other > figures[name] for other in figures.values()) if name in placed else 0
        for name in played
    }


def periods(pad, facts):
    """All time, each season and one evening, with their facts."""
    yield Period(Span.ALL, TODAY), facts
    for year, within in by_season(pad, facts).items():
        yield season_of(pad, date(year, pad.season_month, 1)), within
    yield Period(Span.EVENING, facts[0].day), [f for f in facts if f.day == facts[0].day]


def check_standings(table, facts):
    for record in table.players:
        name = record.name
        assert told(record) == count(name, facts)
        assert record.evenings == set(by_evening(name, facts))
        details = [fact.details.get(name, (0,) * 5) for fact in facts]
        assert list(map(sum, zip(*details, strict=True))) == [
            *(record.games_won, record.games_lost, record.trebles),
            *(record.trick_points, record.honour_points),
        ]
    assert {frozenset(p.name for p in r.players): told(r) for r in table.partnerships} == {
        pair: count(min(pair), [each for each in facts if pair in each.pairs])
        for fact in facts
        for pair in fact.pairs
    }
    assert table.unfinished == sum(bool(fact.pairs and not fact.winners) for fact in facts)


def check_chart(table, facts):
    scored = [fact for fact in facts if fact.winners or not fact.pairs]
    days, drawn = sorted({fact.day for fact in scored}), chart(table, table.players, ON_A_PHONE)
    stops = [[fact for fact in scored if fact.day <= day] for day in days]
    if len(days) == 1:
        stops = []
    assert [totals for _label, totals in (drawn.rows if drawn else [])] == [
        [signed(net(record.name, stop)) for record in table.players] for stop in stops
    ]


def check_csv(table, facts, expected_places):
    rows = list(csv.DictReader(write_standings([table]).lstrip("\ufeff").splitlines()))
    assert {row["player"]: int(row["place"] or 0) for row in rows} == expected_places
    for row in rows:
        name = row["player"]
        assert (int(row["points"]), int(row["won"] or 0), int(row["lost"] or 0)) == (
            count(name, facts)[:3]
        )
        assert int(row["evenings"]) == len(by_evening(name, facts))
        for column, sort, times in (("average", Sort.AVERAGE, 1), ("percent_won", Sort.SHARE, 100)):
            written = float(row[column]) / times if row[column] else -1000
            assert written == pytest.approx(figure(name, facts, sort), abs=0.0051)


def check_feats(results, facts):
    def holders(feat, key):
        return {(p.name, *key(h)) for h in feat.holders for p in h.players} if feat else set()

    runs = {}
    for name in NAMES:
        for won, same in groupby(finished(name, facts), lambda fact, n=name: n in fact.winners):
            if won and len(run := list(same)) > 1:
                runs.setdefault(len(run), set()).add((name, run[0].day, run[-1].day))
    evenings = {}
    for name in NAMES:
        for day, points in by_evening(name, facts).items():
            if points > 0:
                evenings.setdefault(points, set()).add((name, day, day))
    comebacks = {}
    for fact in facts:
        if any(fact.behind):
            both = {(name, fact.day, fact.day) for name in fact.winners}
            comebacks.setdefault(fact.behind, set()).update(both)
    for find, sizes in (
        (longest_run, runs),
        (best_evening, evenings),
        (biggest_comeback, comebacks),
    ):
        feat, best = find(results), max(sizes, default=None)
        assert find is biggest_comeback or (feat and int(feat.figure.split()[0])) == best
        assert holders(feat, lambda held: (held.first, held.last)) == sizes.get(best, set())


def check_career(pad, found, name, facts):
    assert told(found.record) == count(name, facts)
    evenings = by_evening(name, facts)
    assert found.record.evenings == set(evenings)
    assert found.best_evenings == [e for e in evenings.items() if e[1] == max(evenings.values())]
    come = [fact for fact in facts if fact.day <= TODAY]
    assert found.last_evenings == list(by_evening(name, come).items())[-EVENINGS_OF_FORM:]
    assert [(result.evening, points) for result, points in found.last_rubbers] == [
        (fact.day, fact.points[name]) for fact in finished(name, come)
    ][-RUBBERS_OF_FORM:]
    partners, opponents = {}, {}
    for other in set(NAMES) - {name}:
        for fact in finished(other, of(name, facts)):
            met = partners if {name, other} in fact.pairs else opponents
            met.setdefault(other, []).append(fact)
    for records, met in ((found.partners, partners), (found.opponents, opponents)):
        assert {r.name: told(r)[:3] for r in records} == {
            other: count(name, together)[:3] for other, together in met.items()
        }
    most = max(net(name, together) for together in partners.values())
    assert {r.name for r in found.best_partners} == {
        other for other, together in partners.items() if net(name, together) == most
    }
    assert {season.period.year: (own.rank, own.net) for season, own in found.places} == {
        year: (places(within, pad.least_rubbers)[name], net(name, within))
        for year, within in by_season(pad, facts).items()
        if of(name, within) and date(year, pad.season_month, 1) <= TODAY
    }


def check_champions(pad, found, facts):
    expected = {}
    for year, within in by_season(pad, facts).items():
        ranks = places(within, pad.least_rubbers)
        is_level = len({net(name, within) for name in ranks}) == 1
        if date(year, pad.season_month, 1) <= TODAY:
            first = {name for name in ranks if ranks[name] == 1 and not is_level}
            expected[year] = first, date(year + 1, pad.season_month, 1) <= TODAY
    assert expected == {
        season.period.year: ({r.name for r in season.ranking.leaders}, season.is_over)
        for season in found
    }


@pytest.mark.parametrize("seed", [*range(4), *swept(*range(4, 20))])
def test_every_figure_is_that_of_a_plain_count(clock, app, seed):
    club, facts = some_years(app, Random(seed))
    pad = club.pad
    for period, within in periods(pad, facts):
        results = club.results(first=period.first, last=period.last)
        least = 0 if period.span is Span.EVENING else pad.least_rubbers
        for sort in Sort:
            [table] = league_tables(pad, period, results, sort)
            expected = places(within, least, sort)
            assert {record.name: record.rank for record in table.ranking.everyone} == expected
            ranks = [record.rank for record in table.ranking.placed]
            assert ranks == sorted(ranks)
            check_csv(table, within, expected)
        check_standings(table.standings, within)
        check_chart(table.standings, within)
        check_feats(results, within)
    results = club.results()
    check_champions(pad, seasons(pad, results, TODAY), facts)
    for player in club.players().values():
        check_career(pad, career(pad, player, results, TODAY), player.name, facts)
