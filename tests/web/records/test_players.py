import pytest

from scorepad.storage.players import players_by_name
from tests.support.play import play, play_rubber


@pytest.fixture
def choose(database, pad):
    return lambda name: next(str(p.id) for p in players_by_name(database, pad) if p.name == name)


def test_a_player_added_by_mistake_can_be_removed(phone, scoring):
    page = phone.open(f"{scoring}/players").press("Add the player", name="Ana")
    assert page.words(".roster") == "Ana Anna Bo Calle David"
    assert page.follow("Ana").press("Remove Ana").words(".roster") == "Anna Bo Calle David"


def test_one_who_cannot_be_removed_is_told_why(database, pad, phone, scoring):
    assert "a table needs four" in phone.open(f"{scoring}/players").follow("Bo").text
    play(database, pad, "9")
    page = phone.open(f"{scoring}/players").follow("Bo")
    assert "Bo has a seat in a rubber" in page.text
    assert "Remove Bo" not in page.text


def test_removing_one_who_waits_for_a_first_deal_says_who_gets_the_seat(
    database, pad, phone, scoring
):
    play_rubber(database, pad, "", "Anna Bo Calle Ana")
    page = phone.open(f"{scoring}/players").follow("Ana").press("Remove Ana")
    assert "David now has the free seat" in page.text


def test_a_new_name_shows_in_past_rubbers_as_text(database, pad, phone, scoring):
    play(database, pad, "13 13")
    phone.open(f"{scoring}/players").follow("Anna").press("Save the name", name="<i>Åse</i> 100%")
    assert "<i>Åse</i> 100% & Calle beat" in phone.open(f"{scoring}/history").text
    assert "<i>Åse</i> 100% +8" in phone.open(f"{scoring}/standings").text


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "Write the player’s name"), ("x" * 31, "at most 30"), ("anna", "already a player")],
)
def test_a_bad_name_is_kept_with_the_reason(phone, scoring, name, message):
    players = phone.open(f"{scoring}/players")
    added = players.press("Add the player", name=name)
    renamed = players.follow("Bo").press("Save the name", name=name)
    for page in (added, renamed):
        assert (page.status, page.html.select_one("#name")["value"]) == (400, name)
        assert message in page.text


def test_a_merge_asks_first_and_joins_the_records(database, pad, phone, scoring, choose):
    play_rubber(database, pad, "13 13", "Kari Bo Calle David")
    play_rubber(database, pad, "0 0", "Bo Karri Calle David")
    karri = phone.open(f"{scoring}/players").follow("Karri")
    question = karri.press("Merge the two", into=choose("Kari"))
    assert "Is Karri the same person as Kari?" in question.text
    assert "Karri" in phone.open(f"{scoring}/players").text
    question.press("Yes, merge into Kari")
    assert "Karri" not in question.press("Yes, merge into Kari").words(".roster")
    assert "Kari +16 2–0" in phone.open(f"{scoring}/standings").text


def test_two_who_sat_in_one_rubber_are_not_merged(database, pad, phone, scoring, choose):
    play(database, pad, "9")
    page = phone.open(f"{scoring}/players").follow("Bo").press("Merge the two", into=choose("Anna"))
    assert page.status == 400
    assert "Bo and Anna sat in the same rubber" in page.text


def test_a_merge_needs_a_second_player(phone, scoring):
    page = phone.open(f"{scoring}/players").follow("Bo").press("Merge the two")
    assert "Choose the player to merge with" in page.text


def test_a_stale_merge_does_not_take_the_player_who_got_that_number(phone, scoring):
    page = phone.open(scoring + "/players").press("Add", name="Eva")
    question = phone.open(scoring + "/players/5/merge?into=1")
    page.follow("Eva").press("Remove").press("Add", name="Finn")
    assert question.press("Yes, merge").status == 404
    assert "Finn" in phone.open(scoring + "/players").text
