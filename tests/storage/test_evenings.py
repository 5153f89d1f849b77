from datetime import date

from scorepad.reports.history import RUBBERS_PER_PAGE, history_page
from scorepad.storage.evenings import read_latest_evenings, read_year_ends
from scorepad.storage.reading import Selection
from tests.support.past import add_past
from tests.support.play import play_rubber


def test_evenings_and_years_are_those_of_rubbers_and_past_results_together(database, pad):
    assert read_year_ends(database, pad) == []
    rubbers = [date(999, 5, 1), date(2019, 1, 1), date(2020, 1, 1), date(2020, 1, 1)]
    past = [date(2015, 6, 1), date(2019, 12, 31), date(2020, 1, 1)]
    for day in rubbers:
        play_rubber(database, pad, "7", evening=day)
    for day in past:
        add_past(database, pad, day, "Anna=1 Bo=-1")
    play_rubber(database, pad, "")
    assert read_year_ends(database, pad) == [past[2], past[1], past[0], rubbers[0]]
    assert read_latest_evenings(database, pad, Selection(), 3) == [past[2], past[1], rubbers[1]]


def test_a_program_can_page_through_whole_rubbers(database, pad):
    played = [play_rubber(database, pad, "7") for _ in range(RUBBERS_PER_PAGE + 1)]
    first = history_page(database, pad, Selection())
    second = history_page(database, pad, Selection(), first.continues_after)
    assert first.evenings == [(pad.evening, played[:0:-1])]
    assert (second.evenings, second.continues_after) == ([(pad.evening, played[:1])], None)
