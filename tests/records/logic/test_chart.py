from datetime import timedelta
from itertools import pairwise

from scorepad.records.logic.chart import LABEL_HEIGHT, MOST_LINES, MOST_POINTS, season_chart
from scorepad.records.logic.chart import ON_A_PHONE as FRAME
from scorepad.records.logic.standings import standings
from tests.support.records import THURSDAY, rubber

NEXT_WEEK = THURSDAY + timedelta(weeks=1)


def chart_of(rubbers):
    table = standings(rubbers)
    return season_chart(table, table.players)


def points_of(trace):
    return [tuple(map(int, point.split(","))) for point in trace.points.split()]


def test_there_is_no_chart_until_two_evenings_have_a_won_rubber():
    assert chart_of([rubber("13 13"), rubber("13", evening=NEXT_WEEK)]) is None


def test_lines_lie_on_the_grid():
    chart = chart_of([rubber("13 13"), rubber("0 0", "Anna Calle Bo David", evening=NEXT_WEEK)])
    assert [trace.name for trace in chart.traces] == ["Calle", "Anna", "David", "Bo"]
    assert chart.rows == [
        ("3 Apr 2025", ["+8", "+8", "−8", "−8"]),
        ("10 Apr 2025", ["+16", "0", "0", "−16"]),
    ]
    height_of = {figure: y for y, figure in chart.grid}
    start, middle, end = points_of(chart.traces[1])
    assert (start, end) == ((FRAME.left, height_of["0"]), (FRAME.right, height_of["0"]))
    assert height_of["+10"] < middle[1] < height_of["0"]


def test_partners_who_end_level_have_their_names_apart():
    chart = chart_of([rubber("13 13"), rubber("13 13", evening=NEXT_WEEK)])
    heights = [trace.label_y for trace in chart.traces]
    assert all(lower - upper >= LABEL_HEIGHT for upper, lower in pairwise(heights))
    assert FRAME.top <= heights[0] < heights[-1] <= FRAME.bottom


def test_some_weeks_go_by_evening():
    played = [rubber("13 13"), rubber("13 13"), rubber("0 0", evening=NEXT_WEEK)]
    chart = chart_of(played)
    assert [(day, totals[0]) for day, totals in chart.rows] == [
        ("3 Apr 2025", "+16"),
        ("10 Apr 2025", "+8"),
    ]


def test_years_of_play_make_a_small_chart_that_ends_on_the_totals():
    played = (rubber("13 13", evening=THURSDAY + timedelta(days=n)) for n in range(2001))
    chart = chart_of(played)
    assert [year for year, _ in chart.rows] == ["2025", "2026", "2027", "2028", "2029", "2030"]
    assert chart.rows[-1][1][0] == "+16008"
    for trace in chart.traces:
        assert len(points_of(trace)) == MOST_POINTS + 1
        assert all(FRAME.top <= y <= FRAME.bottom for _, y in points_of(trace))


def test_a_long_season_has_a_row_for_the_last_evening_of_each_month():
    weeks = (rubber("13 13", evening=THURSDAY + timedelta(weeks=n)) for n in range(17))
    chart = chart_of(weeks)
    assert [(day, totals[0]) for day, totals in chart.rows] == [
        ("24 Apr 2025", "+32"),
        ("29 May 2025", "+72"),
        ("26 Jun 2025", "+104"),
        ("24 Jul 2025", "+136"),
    ]


def test_the_rarest_guests_of_a_large_group_get_no_line():
    guests = [rubber("13 13", f"A{n} B{n} C{n} D{n}") for n in range(4)]
    regulars = [rubber("0 0", evening=THURSDAY + timedelta(weeks=n)) for n in range(2)]
    table = standings(guests + regulars)
    names = [trace.name for trace in season_chart(table, table.players).traces]
    assert (len(names), names[:2], names[-2:]) == (MOST_LINES, ["Bo", "David"], ["Anna", "Calle"])
