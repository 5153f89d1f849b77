"""House rules and Nordic whist at the table, with JavaScript off."""

import pytest

from scorepad.whist.house import read_rules
from tests.support.driver import Club
from tests.support.play import deals

FOUR = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}


@pytest.fixture
def table(club, phone, scoring):
    def under(rules, played=""):
        club.play_rubber(played, rules=read_rules(rules))
        return phone.open(scoring)

    return under


def shown(page):
    return [each.get_text() for each in page.html.select(".points")]


def started(app, page):
    club = Club(app, page.path)
    return club.pad.our_rules, club.rubber().rules.name


def test_the_start_form_takes_rules_as_text(app, phone):
    page = phone.open("/").press("Start scoring", rules="short honours=half game=7", **FOUR)
    assert started(app, page) == ("short game=7 honours=half",) * 2


def test_ticking_house_rules_brings_the_games_fields_and_keeps_the_names(app, phone):
    form = phone.open("/").press("Start scoring", rules="long", house="1", **FOUR)
    assert (form.values("[name=house-game]"), form.values("[name=north]")) == (["10"], ["Anna"])
    fields = {"house-length": "deals", "house-trumps": "order", "house-order-4": ""}
    page = form.press("Start scoring", **fields)
    assert started(app, page)[1] == "long deals=12 trumps=hcds"


def test_another_game_is_shown_before_it_starts_and_keeps_what_was_changed(phone):
    form = phone.open("/").press("Start scoring", house="1", **FOUR)
    form = form.press("Start scoring", rules="swedish", **{"house-game": "21", "house-games": "1"})
    assert "Game at 21. A trick over six in spel scores 1" in form.words("[data-comes-to]")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"house-game": "two"}, "“Points for game” (game) cannot be “two”. Give a whole number"),
        ({"house-games": "1", "house-bonus": "3"}, "no rubber, and so no bonus"),
        ({"rules": "short deals=12 game=7"}, "(game) does not go with a number of deals"),
    ],
)
def test_an_impossible_mix_is_named_and_nothing_typed_is_lost(phone, fields, message):
    form = (
        phone.open("/").press("Start scoring", house="1", **FOUR).press("Start scoring", **fields)
    )
    assert form.status == 400
    assert message in form.text
    assert form.values("[name=west]") == ["David"]


def test_our_rules_are_remembered_after_another_game(club, phone, scoring):
    form = phone.open(f"{scoring}/rubbers/1/rules").press("Show the effect", house="1")
    form.press("Show the effect", **{"house-game": "7"}).press("Confirm")
    phone.open(f"{scoring}/next").press("Start the", rules="swedish")
    form = phone.open(f"{scoring}/next")
    assert "Our rules Game at 7." in form.text
    form.press("Start the", rules="short game=7")
    assert club.rubber().rules.name == club.pad.our_rules == "short game=7"


def test_a_nordic_deal_takes_two_taps_and_undo_takes_them_back_in_turn(club, table):
    page = table("norwegian")
    assert len(page.values("[name=tricks]")) == 14
    page = page.press("bid=south")
    assert "Anna & Calle bid grand." in page.text
    page = page.press("tricks=4")
    assert "bid grand, but Bo & David got 9 tricks: 24 points (3 over six × 8)." in page.text
    assert club.standing() == deals("4+ns")
    page = page.press("Undo")
    assert "Anna & Calle bid grand." in page.text
    assert "who bids grand?" in page.press("Undo").text


def test_tricks_without_a_contract_are_refused_with_the_reason(club, table):
    page = table("swedish").press("tricks=9")
    assert (page.status, club.standing()) == (400, [])
    assert "needs its contract" in page.text


def test_an_old_page_takes_the_contract_that_another_phone_noted(club, table, other_phone, scoring):
    old = table("swedish")
    other_phone.open(scoring).press("bid=low")
    old.press("tricks=9")
    assert club.standing() == deals("9+low")


def test_an_old_page_does_not_overrule_another_contract(club, table, other_phone, scoring):
    first = table("swedish")
    second = first.press("bid=north")
    other_phone.open(scoring).press("Undo").press("bid=low")
    for refused in (second.press("tricks=9"), first.press("bid=east")):
        assert refused.status == 409
        assert "Pass." in refused.text
    assert club.standing() == []


def test_two_phones_that_differ_on_the_contract_are_asked(club, table, other_phone, scoring):
    mine = table("swedish").press("bid=north")
    other_phone.open(scoring).press("Undo").press("bid=low").press("tricks=9")
    question = mine.press("tricks=9")
    assert "Pass. Anna & Calle took 9" in question.text
    question.press("answer=instead")
    assert club.standing() == deals("9+ns")


def test_a_revoke_a_correction_and_paper_in_minnesota(club, table):
    page = table("minnesota").follow("from paper")
    page = page.press("Show the effect", ns1="−4", ew1="9").press("Confirm")
    assert shown(page) == ["−4", "9"]
    form = page.press("bid=low").follow("Revoke")
    effect = form.press("Show the effect", tricks="6", ns_revokes="1")
    assert "revoked and are given 3 tricks. Low: Anna & Calle got 9 tricks" in effect.text
    page = effect.press("Confirm")
    assert shown(page) == ["−7", "9"]
    page = page.follow("Correct 1").press("Show the effect", contract="ew").press("Confirm")
    assert "Bo & David win, 13 to −4: +17" in page.text


def test_trumps_move_on_by_themselves_also_on_the_scoreboard(table, phone, viewing):
    page = table("short deals=12 trumps=hn")
    assert page.words(".dealing").endswith("Hearts")
    page = page.press("tricks=9").press("honours=none").press("misdeal=passes")
    assert page.words(".dealing") == phone.open(viewing).words(".dealing")
    assert page.words(".dealing") == "Game 1 · Deal 2 · Calle deals · No trumps"
    page = page.press("tricks=9")
    assert page.words(".dealing") == "Game 1 · Deal 3 · David deals · Hearts"


def test_the_last_of_a_fixed_number_of_deals_is_asked_for_its_honours(table):
    page = table("short deals=2").press("tricks=9").press("honours=ns3").press("tricks=4")
    assert "Did either side hold honours?" in page.text
    assert "A draw, 5–5" in page.press("honours=ew3").text


def test_a_table_that_stops_has_a_winner(club, table, phone, scoring):
    table("short deals=open", "13 9 9").press("No honours").press("Finish")
    assert "Anna and Calle won, +13" in phone.open(f"{scoring}/history").text
    phone.open(scoring).press("next=same")
    club.play("6")
    assert [rubber.score.value for rubber in club.rubbers()] == [13, 1]


def test_paper_needs_the_number_of_deals_where_they_are_counted(table):
    form = table("short deals=12 trumps=hcdsn").follow("from paper")
    assert "how many deals" in form.press("Show the effect", ns1="9").text
    page = form.press("Show the effect", ns1="9", deals="7").press("Confirm")
    assert page.words(".dealing") == "Game 1 · Deal 8 · Anna deals · Diamonds"


def test_recorded_deals_cannot_change_family(table):
    page = table("short", "9").follow("Rules").press("Show the effect", rules="swedish")
    assert "do not fit those rules. Choose them" in page.text


def test_undo_takes_our_rules_back_and_a_noted_trump_goes_with_its_game(club, table):
    def change(page, rules):
        return page.follow("Rules").press("Show the effect", rules=rules).press("Confirm")

    page = change(change(table("short"), "short game=7"), "short game=9").press("Undo")
    assert club.pad.our_rules == "short game=7"
    change(page.press("trump=hearts"), "swedish")
    assert club.rubber().trump is None


def test_a_field_that_the_game_lacks_is_passed_over(phone):
    assert phone.open("/house-rules?rules=swedish&house=1&house-order-0=h").status == 200
