"""A tap keeps its meaning, however late it arrives.

`away` is a phone that has lost its connection. `phone` stays in touch, and has no script.
"""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from scorepad.hosting.queries.backup import back_up
from scorepad.hosting.queries.restore import IfNewer, restore_pads
from tests.browser.table import (
    expect_score,
    expect_stored,
    open_more,
    press,
    tap_honours,
    tap_tricks,
)
from tests.browser.timers import let_pass, once_quiet, reconnect, set_time
from tests.support.exported import rubbers_in

PAIRS, SWAPPED = "Anna & Calle, Bo & David", "Bo & David, Anna & Calle"
OTHER_SIDES = {"north": "2", "east": "1", "south": "4", "west": "3"}


@pytest.fixture
def link(clock, phone):
    """A new pad, started at seven on Thursday 3 April in Oslo."""
    names = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}
    return phone.open("/").press("Start scoring", time_zone="Europe/Oslo", **names).path


@pytest.fixture
def go_away(site, link, new_phone):
    def go_away():
        page = new_phone(site + link)
        page.context.set_offline(True)
        return page

    return go_away


@pytest.fixture
def wait(clock):
    def wait(away, **time):
        clock.advance(**time)
        set_time(away, clock.time)

    return wait


def score(phone, link, *tricks):
    for count in tricks:
        phone.open(link).press(f"tricks={count}")


def come_back(away, *answers):
    reconnect(away)
    for answer in answers:
        press(away, answer)
    expect_stored(away)


def add_eve(phone, link):
    phone.open(f"{link}/rubbers/1/seats").press("Add the guest", guest="Eve")


def remove_eve(phone, link):
    assert "Eve" not in phone.open(f"{link}/players/5").press("Remove").words(".roster")


def test_deals_stay_with_their_pair_when_the_sides_are_swapped(phone, link, go_away, wait):
    away = go_away()
    tap_tricks(away, "Anna", 9)
    tap_honours(away, "Bo", "Three")
    tap_tricks(away, "Anna", 10)
    phone.open(f"{link}/rubbers/1/seats").press("Save", **OTHER_SIDES)
    wait(away, minutes=10)
    come_back(away)
    assert rubbers_in(phone, link) == [f"2025-04-03 {SWAPPED}: 4+ns3 3"]
    expect(away.locator(".board")).to_contain_text("Game 1 to Anna & Calle")


def test_a_bid_stays_with_its_player_when_the_sides_are_swapped(phone, link, go_away, wait):
    phone.open(f"{link}/rubbers/1/seats").press("Save", rules="swedish")
    away = go_away()
    press(away, "Anna")
    tap_tricks(away, "Anna", 9)
    press(away, "David")
    phone.open(f"{link}/rubbers/1/seats").press("Save", **OTHER_SIDES)
    wait(away, minutes=10)
    come_back(away)
    assert rubbers_in(phone, link) == [f"2025-04-03 {SWAPPED}: 4+ew"]
    expect(away.locator(".in-force")).to_contain_text("David bids")


def test_the_same_rubber_on_other_sides_keeps_each_pairs_tricks(phone, link, go_away, wait):
    score(phone, link, 13, 13)
    away = go_away()
    wait(away, minutes=5)
    phone.open(f"{link}/next").press("Start the rubber", **OTHER_SIDES)
    press(away, "Same partners")
    score(phone, link, 7)
    wait(away, minutes=5)
    tap_tricks(away, "Anna", 11)
    wait(away, minutes=1)
    reconnect(away)
    press(away, "The same rubber")
    expect(away.get_by_role("dialog")).to_contain_text("You entered Anna & Calle took 11 tricks.")
    press(away, "Another deal")
    expect_stored(away)
    assert rubbers_in(phone, link)[1:] == [f"2025-04-03 {SWAPPED}: 7 2"]


def test_the_same_rubber_with_my_seats_says_whose_score_moves(phone, link, go_away, wait):
    add_eve(phone, link)
    score(phone, link, 13, 13)
    away = go_away()
    wait(away, minutes=5)
    phone.open(f"{link}/next").press("Start the rubber", **OTHER_SIDES | {"north": "5"})
    press(away, "Same partners")
    score(phone, link, 9)
    tap_tricks(away, "Bo", 9)
    reconnect(away)
    press(away, "The score of Eve & David goes to David & Bo.")
    press(away, "The same deal")
    expect_stored(away)
    assert rubbers_in(phone, link)[1:] == ["2025-04-03 David & Bo, Anna & Calle: 9"]


def test_a_seated_player_who_was_removed_comes_back_with_the_deals(phone, link, go_away, wait):
    add_eve(phone, link)
    phone.open(f"{link}/rubbers/1/seats").press("Save", north="5")
    away = go_away()
    press(away, "David")
    tap_tricks(away, "Eve", 13)
    tap_tricks(away, "Eve", 12)
    remove_eve(phone, link)
    wait(away, minutes=10)
    come_back(away)
    assert rubbers_in(phone, link) == ["2025-04-03 Eve & Calle, Bo & David: 13 12"]
    expect(away.locator(".won")).to_contain_text("Eve & Calle win the rubber")
    expect(away.locator(".ledger tbody th").first).to_contain_text("David")
    expect(away.locator(".problem")).to_be_hidden()


def test_a_waiting_player_who_was_removed_comes_back_with_the_rubber(phone, link, go_away, wait):
    add_eve(phone, link)
    score(phone, link, 13, 13)
    away = go_away()
    press(away, "Sitting out")
    pairs = ", ".join(" & ".join(e.split()) for e in away.locator(".names").all_inner_texts())
    away.clock.run_for(2000)
    away.locator("[name=tricks][value='9']").click()
    remove_eve(phone, link)
    wait(away, minutes=10)
    come_back(away)
    assert "Eve" in pairs
    assert rubbers_in(phone, link)[1:] == [f"2025-04-03 {pairs}: 9"]


def test_a_player_who_was_merged_is_the_one_who_was_kept(phone, link, go_away, wait):
    add_eve(phone, link)
    away = go_away()
    tap_tricks(away, "Anna", 9)
    phone.open(f"{link}/players/1").press("Merge", into="5").press("Yes, merge")
    wait(away, minutes=10)
    come_back(away)
    assert rubbers_in(phone, link) == ["2025-04-03 Eve & Calle, Bo & David: 9"]


def test_deals_for_other_pairs_do_not_join_the_rubber_on_the_table(phone, link, go_away, wait):
    away = go_away()
    tap_tricks(away, "Anna", 9)
    wait(away, minutes=10)
    phone.open(f"{link}/rubbers/1/seats").press("Save", east="3", south="2")
    score(phone, link, 5)
    reconnect(away)
    expect(away.get_by_role("dialog")).to_contain_text("its own: Anna & Calle against Bo & David")
    press(away, "Another deal")
    expect_stored(away)
    expect_score(away, 0, 2)
    assert rubbers_in(phone, link) == [
        "2025-04-03 Anna & Bo, Calle & David: 5",
        f"2025-04-03 {PAIRS}: 9",
    ]


def test_deals_of_another_game_are_kept(phone, link, go_away, wait):
    away = go_away()
    tap_tricks(away, "Anna", 9)
    wait(away, minutes=10)
    phone.open(f"{link}/rubbers/1/seats").press("Save", rules="swedish")
    phone.open(link).press("bid=low").press("tricks=5")
    reconnect(away)
    press(away, "Another deal")
    expect(away.locator(".dealing")).to_contain_text("Deal 2: who bids")
    assert rubbers_in(phone, link) == [f"2025-04-03 {PAIRS}: 5", f"2025-04-03 {PAIRS}: 9"]


@pytest.mark.parametrize("phone_is_ahead", [timedelta(0), timedelta(days=40)])
def test_an_evening_that_passes_midnight_stays_one(
    clock, phone, site, link, new_phone, phone_is_ahead
):
    def wait(**time):
        clock.advance(**time)
        set_time(away, clock.time + phone_is_ahead)

    away = new_phone(f"{site}/rules")
    wait(hours=3, minutes=50)
    away.goto(site + link)
    once_quiet(away)
    away.context.set_offline(True)
    for tricks in (13, 13):
        tap_tricks(away, "Anna", tricks)
    wait(minutes=70)
    press(away, "Same partners")
    for tricks in (13, 12):
        tap_tricks(away, "Bo", tricks)
    wait(days=6)
    phone.open(f"{link}/next").press("Start the rubber")
    come_back(away)
    assert rubbers_in(phone, link) == [f"2025-04-03 {PAIRS}: 13 13", f"2025-04-03 {PAIRS}: 0 1"]
    score(phone, link, 8)
    assert rubbers_in(phone, link)[2:] == [f"2025-04-10 {PAIRS}: 8"]


@pytest.mark.parametrize("phone_is_put_back", [False, True])
def test_last_weeks_rubbers_leave_tonights_alone(
    clock, phone, link, go_away, wait, phone_is_put_back
):
    away = go_away()
    for tricks in (13, 9, 11):
        tap_tricks(away, "Anna", tricks)
    press(away, "Same partners")
    for tricks in (13, 12):
        tap_tricks(away, "Bo", tricks)
    clock.advance(days=6)
    if not phone_is_put_back:
        set_time(away, clock.time)
    score(phone, link, 9, 5, 7)
    reconnect(away)
    expect(away.get_by_role("dialog")).to_contain_text("on Thursday 3 April 2025")
    if not phone_is_put_back:
        expect(away.locator("dialog td small")).to_have_text(
            ["3 Apr 2025 at 19:00"] * 3 + ["9 Apr 2025 at 19:00"] * 3
        )
    press(away, "Add them")
    expect_stored(away)
    assert rubbers_in(phone, link) == [
        f"2025-04-03 {PAIRS}: 13 9 11",
        f"2025-04-03 {PAIRS}: 0 1",
        f"2025-04-09 {PAIRS}: 9 5 7",
    ]
    expect_score(away, 4, 2)


@pytest.mark.parametrize("tonight", [PAIRS, "Anna & Bo, Calle & David"])
def test_a_rubber_that_was_played_on_twice_becomes_two(phone, link, go_away, wait, tonight):
    phone.open(link).press("tricks=13")
    away = go_away()
    for side, tricks in (("Anna", 7), ("Bo", 8), ("Anna", 10)):
        wait(away, minutes=5)
        tap_tricks(away, side, tricks)
    wait(away, days=6)
    if tonight != PAIRS:
        phone.open(f"{link}/rubbers/1/seats").press("Save", east="3", south="2").press("Confirm")
    phone.open(link).press("Play on").press("tricks=5")
    reconnect(away)
    expect(away.get_by_role("dialog")).to_contain_text("goes on from the score that your phone")
    press(away, "Add them")
    expect_stored(away)
    assert rubbers_in(phone, link) == [
        f"2025-04-03 {PAIRS}: 13 7 5 10",
        f"2025-04-09 {tonight}: 13 5",
    ]


@pytest.mark.parametrize("last_week", [8, 9])
def test_a_rubber_that_both_phones_play_on_stays_one(phone, link, go_away, wait, last_week):
    phone.open(f"{link}/rubbers/1/seats").press("Save", rules="short-no-honours")
    score(phone, link, 13)
    away = go_away()
    wait(away, minutes=5)
    tap_tricks(away, "Anna", last_week)
    wait(away, days=6)
    phone.open(link).press("Play on").press("tricks=9")
    let_pass(away, 11)
    press(away, "Play on")
    tap_tricks(away, "Anna", 9)
    come_back(away, "The same deals")
    assert rubbers_in(phone, link) == [f"2025-04-09 {PAIRS}: 13 {last_week} 9"]


@pytest.mark.parametrize("fate", ["struck", "restored"])
def test_two_phones_store_the_rest_of_a_rubber_that_is_gone_once(
    phone, link, go_away, wait, fate, database, location, tmp_path
):
    back_up(database, tmp_path / "backup")
    score(phone, link, 7)
    one, other = go_away(), go_away()
    wait(one, minutes=5)
    wait(other)
    for away in (one, other, one, other):
        tap_tricks(away, "Anna", 13)
    wait(one, days=6)
    wait(other)
    if fate == "struck":
        phone.open(f"{link}/rubbers/1").press("Strike out this")
    else:
        restore_pads(location, tmp_path / "backup", IfNewer.OVERWRITE)
    score(phone, link, 5)
    reconnect(one)
    expect(one.get_by_role("dialog")).to_contain_text("That rubber starts at 0–0")
    come_back(one, "Add them")
    come_back(other, "The same deals")
    assert rubbers_in(phone, link)[-2:] == [f"2025-04-03 {PAIRS}: 13 13", f"2025-04-09 {PAIRS}: 5"]
    assert sum("13 13" in each for each in rubbers_in(phone, link)) == 1


def test_honours_that_are_left_open_in_an_earlier_rubber_are_named(phone, link, go_away, wait):
    away = go_away()
    for tricks in (13, 9):
        tap_tricks(away, "Anna", tricks)
    wait(away, days=6)
    score(phone, link, 13)
    come_back(away, "Add them")
    expect(away.get_by_role("alert")).to_contain_text("If it had honours, add them in History.")


def test_two_who_sat_together_stay_two_though_they_were_merged(phone, link, go_away, wait):
    add_eve(phone, link)
    phone.open(f"{link}/rubbers/1/seats").press("Save", north="5")
    away = go_away()
    tap_tricks(away, "Eve", 13)
    phone.open(f"{link}/players/5").press("Merge", into="3").press("Yes, merge")
    wait(away, minutes=10)
    come_back(away)
    assert rubbers_in(phone, link) == ["2025-04-03 Eve & Calle, Bo & David: 13"]


def test_two_phones_that_kept_last_weeks_rubber_store_it_once(phone, link, go_away, wait):
    one, other = go_away(), go_away()
    for away in (one, other, one, other):
        tap_tricks(away, "Anna", 13)
    wait(one, days=6)
    wait(other)
    score(phone, link, 5)
    come_back(one, "Add them")
    come_back(other, "The same deals")
    assert rubbers_in(phone, link) == [f"2025-04-03 {PAIRS}: 13 13", f"2025-04-09 {PAIRS}: 5"]


def test_a_rubber_keeps_the_rules_that_it_was_played_by(phone, link, go_away, wait):
    away = go_away()
    for tricks in (13, 13):
        tap_tricks(away, "Anna", tricks)
    wait(away, minutes=10)
    phone.open(f"{link}/rubbers/1/seats").press("Save", rules="long")
    come_back(away)
    expect(away.locator(".won")).to_contain_text("Anna & Calle win the rubber+8")


def test_deals_for_a_rubber_whose_rules_were_corrected_are_asked_about(phone, link, go_away, wait):
    score(phone, link, 13)
    away = go_away()
    wait(away, minutes=5)
    tap_tricks(away, "Anna", 12)
    phone.open(f"{link}/rubbers/1/rules").press("Show the effect", rules="long").press("Confirm")
    reconnect(away)
    expect(away.get_by_role("dialog")).to_contain_text("what you add counts as: Long whist")
    press(away, "Add it")
    expect_stored(away)
    assert rubbers_in(phone, link) == [f"2025-04-03 {PAIRS}: 13 12"]


@pytest.mark.parametrize(
    ("answer", "stored"), [("The same deals", "7 8 5 7"), ("Different deals", "7 7 8 5 7")]
)
def test_the_score_stays_if_the_connection_drops_at_the_answer(
    phone, link, go_away, wait, answer, stored
):
    away = go_away()
    score(phone, link, 7)
    for side, tricks in (("Anna", 7), ("Anna", 8), ("Bo", 8)):
        wait(away, minutes=1)
        tap_tricks(away, side, tricks)
    reconnect(away)
    expect(away.get_by_role("dialog")).to_be_visible()
    away.context.set_offline(True)
    press(away, answer)
    let_pass(away, 6)
    expect_score(away, 3, 2)
    tap_tricks(away, "Anna", 7)
    expect(away.locator(".dealing")).to_contain_text("Deal 4")
    come_back(away, answer)
    assert rubbers_in(phone, link) == [f"2025-04-03 {PAIRS}: {stored}"]


def test_the_score_stays_if_the_page_is_loaded_again_while_deals_wait(phone, link, go_away, wait):
    away = go_away()
    tap_tricks(away, "Anna", 9)
    wait(away, minutes=5)
    score(phone, link, 5)
    away.route(
        "**/p/*", lambda route: route.abort() if route.request.post_data else route.fallback()
    )
    away.context.set_offline(False)
    away.reload()
    expect_score(away, 3, 0)


def test_a_long_wait_with_long_names_fits_the_limit_on_a_request(phone, link, go_away, wait):
    names = {f"name-{n}": letter * 30 for n, letter in enumerate("日本語字", 1)}
    phone.open(f"{link}/rubbers/1/seats").press("Save", **names)
    away = go_away()
    open_more(away, "Misdeal")
    press(away, "The same player deals again")
    away.evaluate("""() => {
        const name = Object.keys(localStorage).find((each) => each.includes("-taps-"));
        const [tap] = JSON.parse(localStorage[name]);
        const id = (n) => `${tap.write}-${n}`;
        const later = (_, n) => ({ ...tap, write: id(n), seen: n ? id(n - 1) : "" });
        localStorage[name] = JSON.stringify(Array.from({ length: 120 }, later));
    }""")
    wait(away, minutes=10)
    come_back(away)
    assert rubbers_in(phone, link)[0].count("misdeal") == 120


def test_the_file_of_waiting_deals_keeps_their_pairs(phone, link, go_away, wait):
    phone.open(f"{link}/rubbers/1/seats").press("Save", **{"name-1": "Åse"})
    away = go_away()
    tap_tricks(away, "Åse", 9)
    let_pass(away, 3)
    with away.expect_download() as saved:
        press(away, "Save a copy")
    phone.open(f"{link}/rubbers/1/seats").press("Save", **OTHER_SIDES)
    wait(away, minutes=10)
    with saved.value.path().open("rb") as file:
        preview = phone.open(f"{link}/files").press("Show", file=(file, "waiting.json"))
    assert "Åse & Calle against Bo & David Unfinished. 9–4" in preview.text
    preview.press("confirm=new")
    assert rubbers_in(phone, link) == ["2025-04-03 Bo & David, Åse & Calle: 4"]


def test_a_tap_keeps_tonights_date_while_the_servers_clock_is_a_year_ahead(
    clock, phone, site, link, new_phone
):
    page = new_phone(site + link)
    clock.advance(days=365)
    tap_tricks(page, "Anna", 9)
    expect_stored(page)
    clock.advance(days=-365)
    assert rubbers_in(phone, link) == [f"2025-04-03 {PAIRS}: 9"]


def test_a_waiting_deal_follows_what_its_phone_saw_though_the_clock_went_back(
    clock, phone, link, go_away
):
    phone.open(link).press("tricks=7").press("No honours").press("trump=clubs")
    clock.advance(minutes=3)
    away = go_away()
    clock.advance(minutes=-5)
    tap_tricks(away, "Anna", 11)
    set_time(away, clock.time + timedelta(minutes=15))
    clock.advance(minutes=10)
    come_back(away)
    expect(away.locator(".ledger")).to_contain_text("Bo ♣")
    press(away, "Undo")
    expect_stored(away)
    assert rubbers_in(phone, link) == [f"2025-04-03 {PAIRS}: 7"]
