"""Choosing house rules, and playing the other games, in a real browser."""

import pytest
from playwright.sync_api import expect

from scorepad.whist.house import read_rules
from tests.browser.table import clipped, expect_score, expect_stored, out_of_view, press, tap_tricks
from tests.browser.timers import reconnect, set_time
from tests.support.chromium import assert_usable
from tests.support.play import deals


def test_the_fields_follow_the_game_and_a_sentence_follows_the_fields(site, new_phone):
    page = new_phone(site)
    for seat, name in zip(("north", "east", "south", "west"), "ABCD", strict=True):
        page.locator(f"#{seat}").fill(name)
    page.get_by_text("Other games").click()
    page.get_by_label("House rules").check()
    expect(page.get_by_label("Points for game")).to_have_value("5")
    page.get_by_label("Norwegian whist").check()
    expect(page.get_by_label("Points for game")).to_have_value("50")
    page.get_by_label("Points for game").fill("1")
    expect(page.locator("[data-comes-to]")).to_contain_text("from 3 to 100")
    page.get_by_label("How long do you play?").select_option("deals")
    expect(page.get_by_label("Points for game")).to_be_hidden()
    expect(page.locator("[data-comes-to]")).to_contain_text("Play 12 deals.")
    assert_usable(page)
    press(page, "Start scoring")
    expect(page.locator(".board")).to_contain_text("Deals left: 12")


def test_nordic_whist_goes_on_without_a_connection(club, site, scoring, new_phone):
    club.play_rubber("", rules=read_rules("minnesota"))
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    press(page, "Nobody bids")
    tap_tricks(page, "Anna", 9)
    expect_score(page, "−3", 0)
    press(page, "David high")
    expect(page.locator(".in-force")).to_have_text("David bids high. Calle leads.")
    tap_tricks(page, "Bo", 8)
    reconnect(page)
    expect_stored(page)
    assert club.standing() == deals("9+low 5+ew")


@pytest.mark.parametrize(
    ("rules", "played"),
    [("norwegian game=100", "0+ns 13+ns"), ("short deals=open trumps=hn", "13+ns4 " * 11)],
)
def test_the_screen_fits_a_small_phone(club, site, scoring, new_phone, rules, played):
    club.play_rubber(played, rules=read_rules(rules))
    page = new_phone(site + scoring, viewport={"width": 360, "height": 548})
    assert (out_of_view(page), clipped(page)) == ([], [])
    assert_usable(page)


def a_minute_later(clock, page):
    clock.advance(minutes=1)
    set_time(page, clock.time)


def test_a_waiting_deal_keeps_the_bid_that_its_screen_showed(
    clock, club, site, scoring, phone, new_phone
):
    club.play_rubber("", rules=read_rules("norwegian"))
    other = phone.open(scoring).press("bid=north")
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    a_minute_later(clock, page)
    other.press("Undo").press("bid=east")
    a_minute_later(clock, page)
    tap_tricks(page, "Anna", 9)
    a_minute_later(clock, page)
    reconnect(page)
    expect_stored(page)
    assert club.standing() == deals("9+ns")


@pytest.mark.parametrize("played_meanwhile", ["", "4"])
def test_waiting_deals_meet_another_game(clock, club, site, scoring, new_phone, played_meanwhile):
    club.play_rubber("", rules=read_rules("norwegian"))
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    for side, tricks in (("Anna", 9), ("Bo", 8)):
        press(page, "Nobody bids")
        tap_tricks(page, side, tricks)
    a_minute_later(clock, page)
    club.play_rubber("", rules=read_rules("short"))
    club.play(played_meanwhile)
    a_minute_later(clock, page)
    reconnect(page)
    if played_meanwhile:
        press(page, "Add them")
        expect(page.locator(".board")).to_contain_text("Rubber 1")
    expect_stored(page)
    assert club.standing() == deals(played_meanwhile or "9+low 5+low")
    stored = [[entry.deal for entry in rubber.entries] for rubber in club.rubbers()]
    assert deals("9+low 5+low") in stored
