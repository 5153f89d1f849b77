from datetime import date

import pytest

from scorepad.whist.rules import LONG
from tests.support.walk import stored

pytestmark = pytest.mark.usefixtures("clock")
DAY = date(2019, 3, 7)


def rubber(words, evening=DAY):
    fields = ("winner_1", "winner_2", "loser_1", "loser_2", "points")
    return dict(zip(fields, words.split(" "), strict=True)) | {"evening": str(evening)}


def totals(*points):
    return {f"points-{number}": str(won) for number, won in enumerate(points, 1)}


@pytest.fixture
def kept(club):
    """Each stored result, as "Anna=7 Bo=-7"."""
    return lambda: [
        " ".join(f"{player.name}={points}" for player, points in result.scores)
        for result in club.past_results(struck=True)
    ]


@pytest.fixture
def rubber_form(phone, scoring):
    return phone.open(f"{scoring}/history").follow("Add a past result")


@pytest.fixture
def totals_form(phone, scoring):
    return phone.open(f"{scoring}/results/new?evening={DAY}").follow("An evening’s totals")


@pytest.fixture
def both(phone, other_phone, scoring):
    return lambda: (phone.open(f"{scoring}/results/1"), other_phone.open(f"{scoring}/results/1"))


def test_a_list_of_rubbers_keeps_its_date_and_game(club, rubber_form, kept):
    page = rubber_form.press("Add", **rubber("anna Bo Calle Eva 7"), rules="long", note="Cake")
    assert "Added: Anna & Bo beat Calle & Eva, 7 rubber points. Eva is new" in page.text
    assert page.values("#players option") == ["Anna", "Bo", "Calle", "David", "Eva"]
    second = rubber("Eva Bo Anna David 0")
    del second["evening"]
    assert len(page.press("Add", **second).html.select("a.result")) == 2
    assert kept() == ["Anna=7 Bo=7 Calle=-7 Eva=-7", "Eva=0 Bo=0 Anna=0 David=0"]
    results = club.past_results()
    assert [(r.evening, r.rules, r.note) for r in results] == [(DAY, LONG, "Cake"), (DAY, LONG, "")]


def test_the_game_on_the_table_is_offered_first(club, phone, scoring):
    club.play_rubber("7", rules=LONG)
    assert phone.open(f"{scoring}/results/new").values("#rules [selected]") == ["long"]


def test_totals_leave_out_the_empty_boxes_and_take_new_names(totals_form, kept):
    typed = totals("+5", "−3", 0, "") | {"guest": ["Eva", ""], "guest_points": ["-2", ""]}
    page = totals_form.press("More lines", **typed)
    assert (page.values("[name=guest]"), kept()) == (["Eva", "", "", ""], [])
    assert "Each player’s points" in page.press("Add the result").text
    assert kept() == ["Anna=5 Bo=-3 Calle=0 Eva=-2"]


def test_totals_that_do_not_balance_are_stored_after_a_remark(totals_form, kept, both):
    page = totals_form.press("Add", **totals(5, 3))
    assert ("add up to +8" in page.text, kept()) == (True, [])
    page = page.press("Save it as it is", **totals(5, 4))
    assert ("add up to +9" in page.text, kept()) == (True, [])
    page.press("Save it as it is")
    assert kept() == ["Anna=5 Bo=4"]
    assert "Saved." in both()[0].press("Save", evening="2019-03-08").text


def test_a_new_name_that_is_close_to_a_players_is_asked_about(rubber_form, kept):
    page = rubber_form.press("Add", **rubber("Ana Bo Calle David 7"))
    assert ("Ana would be a new player. If you mean Anna" in page.text, kept()) == (True, [])
    page = page.press("Save it as it is", **rubber("Ana Bo Calle Davud 7"))
    assert ("If you mean David" in page.text, kept()) == (True, [])
    assert "Ana is new" in page.press("Save it as it is").text


@pytest.mark.parametrize(
    ("kind", "typed", "said"),
    [
        ("rubber", rubber("Anna Calle Bo David 8"), "the very same result"),
        ("totals", totals(1, -1), "counted on top. Save it only"),
    ],
)
def test_a_result_that_may_be_there_with_deals_is_asked_about(
    request, club, kept, kind, typed, said
):
    club.play_rubber("13 13", evening=DAY)
    page = request.getfixturevalue(f"{kind}_form").press("Add", **typed)
    assert (said in page.text, kept()) == (True, [])


def test_second_totals_for_an_evening_are_asked_about(totals_form, kept):
    page = totals_form.press("Add", **totals(5, -5)).press("Add", **totals(4, -4))
    assert ("counted on top. Save it only" in page.text, len(kept())) == (True, 1)


def test_a_close_name_in_the_same_result_is_someone_else(rubber_form):
    assert "Anne is new" in rubber_form.press("Add", **rubber("Anna Anne Calle David 7")).text


def test_the_same_result_from_two_phones_is_asked_about(other_phone, scoring, rubber_form, kept):
    other_phone.open(f"{scoring}/results/new").press("Add", **rubber("Anna Bo Calle David 7"))
    page = rubber_form.press("Add", **rubber("Bo Anna David Calle 7"))
    assert ("the very same result" in page.text, len(kept())) == (True, 1)
    page.press("Save it as it is")
    assert len(kept()) == 2


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("evening", "", "Give the date on which"),
        ("evening", "2025-04-04", "has not come yet"),
        ("evening", "7 March", "year-month-day"),
        ("winner_2", "\u3164", "Write the player’s name"),
        ("winner_2", "x" * 31, "at most 30"),
        ("loser_1", "EVA", "Eva is named twice"),
        ("points", "", "whole number from 0 to 9999"),
        ("points", "-1", "whole number"),
        ("points", "2.5", "whole number"),
        ("points", "10000", "whole number"),
    ],
)
def test_a_bad_rubber_is_kept_but_not_stored(database, rubber_form, field, typed, message):
    before, sent = stored(database), rubber("Eva Bo Calle David 7") | {field: typed}
    page = rubber_form.press("Add", **sent)
    assert (page.status, stored(database)) == (400, before)
    assert message in page.text
    assert {name: page.values(f"[name={name}]")[0] for name in sent} == sent


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({}, "at least one player"),
        (totals("five"), "whole number from -9999 to 9999"),
        ({"guest": "Eva"}, "whole number"),
        ({"guest_points": "3"}, "Write the player’s name"),
        (totals(3) | {"guest": "anna", "guest_points": "-3"}, "Anna is named twice"),
    ],
)
def test_bad_totals_are_kept_but_not_stored(database, totals_form, typed, message):
    before = stored(database)
    page = totals_form.press("Add", **typed)
    assert (page.status, stored(database)) == (400, before)
    assert message in page.text
    assert {name: page.values(f"[name={name}]")[0] for name in typed} == typed


def test_a_merged_spelling_is_the_player_who_was_kept(club, phone, scoring, kept):
    phone.open(f"{scoring}/players").press("Add the player", name="Ana")
    phone.open(f"{scoring}/players/5/merge?into=1").press("Yes, merge")
    phone.open(f"{scoring}/results/new").press("Add", **rubber("Ana Bo Calle David 1"))
    assert kept() == ["Anna=1 Bo=1 Calle=-1 David=-1"]


def test_points_for_one_who_was_removed_meanwhile_need_a_name(phone, scoring, kept):
    phone.open(f"{scoring}/players").press("Add the player", name="Eva")
    form = phone.open(f"{scoring}/results/new?kind=totals&evening={DAY}")
    phone.open(f"{scoring}/players/5").press("Remove Eva")
    page = form.press("Add", **totals(2, "", "", "", -2))
    assert "no longer in this pad" in page.text
    page.press("Add", guest=["Eva", "", ""])
    assert kept() == ["Anna=2 Eva=-2"]


def test_two_phones_corrections_of_a_rubber_both_hold(club, phone, scoring, both, kept):
    club.add_past(DAY, "Anna Bo Calle David 7")
    first, second = both()
    first.press("Save", points="5", evening="2019-03-14")
    phone.open(f"{scoring}/rubbers/1/seats").press("Save", **{"name-1": "Anne"})
    assert "14 March 2019" in second.press("Save", loser_2="Eva").text
    assert kept() == ["Anne=5 Bo=5 Calle=-5 Eva=-5"]
    assert len(club.players()) == 5


def test_two_phones_corrections_of_totals_both_hold(club, both, kept):
    club.add_past(DAY, "Anna=5 Bo=-2 Calle=-3")
    first, second = both()
    first.press("Save", guest="Eva", guest_points="-3", **{"points-3": ""})
    second.press("Save", **totals(4, -1))
    assert kept() == ["Anna=4 Bo=-1 Eva=-3"]


@pytest.mark.parametrize(
    ("words", "field"), [("Anna Bo Calle David 7", "points"), ("Anna=7 Bo=-7", "points-1")]
)
def test_the_second_to_change_one_field_is_shown_the_first(club, both, kept, words, field):
    club.add_past(DAY, words)
    first, second = both()
    first.press("Save", **{field: "0", "points-2": "0"})
    told = second.press("Save", **{field: "3", "points-3": "-3"})
    assert (told.status, kept()[0][:6]) == (409, "Anna=0")
    assert "changed this to “0”" in told.text
    told.press("Save")
    assert kept()[0][:6] == "Anna=3"


def test_a_struck_result_shows_but_does_not_count_until_restored(club, phone, scoring):
    club.add_past(DAY, "Anna Bo Calle David 7")
    struck = phone.open(f"{scoring}/results/1").press("Strike out this result")
    assert "Struck out" in phone.open(f"{scoring}/evenings/{DAY}").words("a.struck")
    assert club.past_results() == []
    assert "counts again" in struck.press("Restore this result").text
    assert len(club.past_results()) == 1


def test_an_old_page_does_not_strike_out_what_was_corrected_meanwhile(club, both):
    club.add_past(DAY, "Anna Bo Calle David 70")
    first, second = both()
    first.press("Save", points="7")
    told = second.press("Strike out this result")
    assert (told.status, told.values("#points")) == (409, ["7"])
    assert "is struck out" in told.press("Strike out this result").text


@pytest.mark.parametrize("number", ["1", "9" * 30])
def test_a_result_that_is_not_there_is_not_found(phone, viewing, number):
    assert phone.open(f"{viewing}/results/{number}").status == 404
