"""Where one rubber ends and the next begins, in a table of deals."""

import pytest

from tests.support.files import read

NEW_DATE = "The date changes in mid-rubber, so a new rubber begins there."
KEPT_WHOLE = "The rubber goes on into another day. It is kept whole, under its first date."


def split(headings, rows):
    """Each rubber's day of the month and North–South's tricks, and then the remarks."""
    contents = read("\n".join([headings, *rows.split(" | ")]))
    rubbers = [(r.evening.day, [e.deal.tricks.ns for e in r.entries]) for r in contents.rubbers]
    return rubbers, [remark.partition(": ")[2] for remark in contents.remarks]


@pytest.mark.parametrize(
    ("rows", "rubbers", "remarks"),
    [
        ("6.3.25,8 | 13.3.25,9 | 13.3.25,7", [(6, [8]), (13, [9, 7])], [NEW_DATE]),
        ("6.3.25,13 | ,13 | ,8 | 13.3.25,9", [(6, [13, 13]), (6, [8]), (13, [9])], [NEW_DATE]),
        ("6.3.25,13 | ,13 | 13.3.25,9", [(6, [13, 13]), (13, [9])], []),
        ("6.3.25,8 | 7.3.25,9 | 7.3.25,7", [(6, [8, 9, 7])], [KEPT_WHOLE]),
        ("6.3.25 23:50,8 | 7.3.25 12:10 AM,9", [(6, [8, 9])], [KEPT_WHOLE]),
        ("6.3.25 23:50,8 | 7.3.25 19:00,9", [(6, [8]), (7, [9])], [NEW_DATE]),
    ],
)
def test_without_numbers_a_new_evening_begins_a_new_rubber(rows, rubbers, remarks):
    assert split("date,ns_tricks", rows) == (rubbers, remarks)


@pytest.mark.parametrize(
    ("rows", "rubbers", "remarks"),
    [
        ("1,6.3.25,13 | 1,6.3.25,13 | 1,13.3.25,9", [(6, [13, 13]), (13, [9])], []),
        ("1,6.3.25,13 | ,,13 | 1,7.3.25,9", [(6, [13, 13]), (7, [9])], []),
        ("1,6.3.25,8 | 1,13.3.25,9 | 2,13.3.25,7", [(6, [8]), (13, [9]), (13, [7])], [NEW_DATE]),
        ("1,6.3.25,8 | 1,7.3.25,9", [(6, [8, 9])], [KEPT_WHOLE]),
        ("1,6.3.25,8 | 1,13.3.25,9 | 2,20.3.25,7", [(6, [8, 9]), (20, [7])], [KEPT_WHOLE]),
        ("1,6.3.25,7 | 2,6.3.25,8 | 2,13.3.25,9", [(6, [7]), (6, [8, 9])], [KEPT_WHOLE]),
    ],
)
def test_numbers_may_start_from_one_each_evening_or_run_on(rows, rubbers, remarks):
    assert split("rubber,date,ns_tricks", rows) == (rubbers, remarks)


def test_without_numbers_other_players_begin_a_new_rubber():
    assert split("date,north,ns_tricks", "6.3.25,Anna,8 | ,,7 | ,Bo,9 | 7.3.25,Eli,6") == (
        [(6, [8, 7]), (6, [9]), (7, [6])],
        ["The players change in mid-rubber, so a new rubber begins there.", NEW_DATE],
    )
