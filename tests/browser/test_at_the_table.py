"""What the script adds at the table: a slip replaced, the rule at four, partners, and printing."""

import re

import pytest
from playwright.sync_api import expect

from scorepad.whist.house import read_rules
from scorepad.whist.rules import LONG
from tests.browser.table import (
    broken_words,
    clipped,
    expect_score,
    expect_stored,
    open_more,
    out_of_view,
    press,
    tap_honours,
    tap_tricks,
)
from tests.browser.timers import let_pass, reconnect, set_time, tap
from tests.support.chromium import assert_usable
from tests.support.play import deals
from tests.support.printed import Printed

pytestmark = pytest.mark.usefixtures("clock")
ONLINE_AND_OFF = pytest.mark.parametrize("is_offline", [False, True])


def key(page, ns_tricks):
    return page.locator(f"[name=tricks][value='{ns_tricks}']")


def wait(clock, page, **how_long):
    clock.advance(**how_long)
    set_time(page, clock.time)
    let_pass(page, 5)


def go_offline(page):
    page.context.set_offline(True)
    let_pass(page)


def seated(club):
    return [player.name for player in club.rubber().seats]


def waiting(club):
    return [player.name for player in club.players().values() if player.waiting]


@ONLINE_AND_OFF
def test_another_key_replaces_a_deal_for_ten_seconds_and_then_points_to_the_question(
    clock, club, site, scoring, new_phone, is_offline
):
    # The pad was started some days before, so this deal also begins an evening.
    clock.advance(days=3)
    page = new_phone(site + scoring)
    expect(page.locator(".dealing")).to_have_text("Tap the tricks of the pair that took most.")
    tap(key(page, 9))
    expect_stored(page)
    page.context.set_offline(is_offline)
    wait(clock, page, seconds=9)
    expect(page.locator(".dealing")).to_have_text("Deal 1: 9 tricks, +3 Wrong? Tap another.")
    tap(key(page, 8))
    expect_score(page, 2, 0)
    wait(clock, page, seconds=10)
    tap(key(page, 5))
    expect(page.locator(".dealing")).to_have_text("Deal 1: 8 tricks, +2")
    expect(page.locator(".ask h2")).to_have_text("First: any honours in deal 1?")
    assert_usable(page)
    tap_honours(page, "Bo", "Three")
    expect(page.locator(".dealing")).to_have_text("Deal 2: how many tricks? Bo deals")
    reconnect(page)
    expect_stored(page)
    assert (club.standing(), club.rubber().evening.day) == (deals("8+ew3"), 6)


def test_another_phones_key_replaces_nothing(clock, club, site, scoring, new_phone):
    club.play("9")
    page = new_phone(site + scoring)
    tap(key(page, 8))
    expect(page.locator(".ask h2")).to_have_text("First: any honours in deal 1?")
    assert club.standing() == deals("9")
    wait(clock, page, minutes=6)
    page.reload()
    expect(page.locator(".ask h2")).to_have_text("Any honours in deal 1, 6 minutes ago?")


def test_a_slip_whose_honours_another_phone_has_given_is_not_added_unasked(
    clock, club, site, scoring, new_phone
):
    page = new_phone(site + scoring)
    tap(key(page, 8))
    expect_stored(page)
    go_offline(page)
    club.tap(honours="ew3", named=1)
    wait(clock, page, seconds=3)
    tap(key(page, 7))
    reconnect(page)
    expect(page.get_by_role("dialog")).to_contain_text("You entered Anna & Calle took 7 tricks.")
    assert club.standing() == deals("8+ew3")


def test_the_rule_at_four_goes_by_the_score_before_the_deal(site, scoring, new_phone):
    page = new_phone(site + scoring)
    badge, buttons = page.locator(".ns .warning"), page.locator("main .honours button")
    tap_tricks(page, "Anna", 10)
    expect(badge).to_be_empty()
    expect(buttons).to_have_text(["Three +2", "Four +4"] * 2)
    tap_tricks(page, "Bo", 7)
    expect(badge).to_have_text("At 4: no honours")
    expect(buttons).to_have_text(["Three 0 at 4", "Four 0 at 4", "Three +2", "Four +4"])
    tap_honours(page, "Anna", "Four")
    expect(page.locator(".ledger s")).to_have_text("4 honours")
    tap_tricks(page, "Anna", 7)
    expect(page.locator(".told")).to_contain_text("Won by tricks, so honours do not count.")
    expect(page.locator(".board > .spread")).to_have_text("Game 1 to Anna & Calle Next game: 0–0")


def test_redo_covers_nothing_in_long_whist(club, site, scoring, new_phone):
    club.play_rubber("12+ns3 1+ew3 7", rules=LONG)
    club.undo()
    page = new_phone(site + scoring)
    expect(page.locator(".warning")).to_have_text(["At 8: may call"] * 2)
    told, redo = (page.locator(each).bounding_box() for each in (".told", "[name=revert]"))
    assert told["y"] + told["height"] <= redo["y"]
    assert out_of_view(page) == []


def test_a_misdeal_uses_up_none_of_the_deals(club, site, scoring, new_phone):
    club.play_rubber("", rules=read_rules("short deals=2 trumps=nh"))
    page = new_phone(site + scoring)
    go_offline(page)
    tap_tricks(page, "Anna", 7)
    expect(page.locator(".told")).to_contain_text("No trumps, so no honours.")
    open_more(page, "Misdeal")
    press(page, "The next player deals")
    expect(page.locator(".dealing")).to_contain_text("Deal 2: how many tricks? Calle deals")
    expect(page.locator(".in-force")).to_contain_text("Hearts are trumps")
    expect(page.locator(".board")).to_contain_text("Deals left: 1")


def test_more_fits_the_phone_and_is_the_same_on_its_own_page(club, site, scoring, new_phone):
    club.play("7+ns3")
    page, lists = new_phone(site + scoring), []
    for _ in ("at the table", "from History"):
        open_more(page)
        expect(page.get_by_role("link", name="How to play")).to_be_in_viewport(ratio=1)
        page.locator("summary", has_text="trumps").click()
        assert_usable(page)
        lists.append(page.locator(".menu").inner_text().split())
        tap(page.get_by_role("link", name="History"))
    assert lists[0] == lists[1]


def test_the_large_button_names_the_pairs_and_repeats_the_last_choice(
    clock, club, site, scoring, new_phone
):
    club.play("13 13")
    page = new_phone(site + scoring)
    large = page.locator(".what-next .primary")
    expect(large).to_have_text(
        "Next: Anna & Bo against Calle & David Bo and Calle change seats. Calle deals."
    )
    press(page, "Same partners")
    expect_stored(page)
    club.play("13 13")
    wait(clock, page, minutes=5)
    expect(large).to_have_text("Next: Anna & Calle against Bo & David Same partners. Anna deals.")
    press(page, "Other partners")
    page.go_back()
    expect(large).to_be_visible()
    press(page, "Other partners")
    press(page, "David against")
    expect_stored(page)
    assert page.url == site + scoring
    assert seated(club) == ["Anna", "Bo", "David", "Calle"]


def test_partners_are_no_longer_asked_for_once_another_phone_has_gone_on(
    club, site, scoring, new_phone
):
    club.play("13 13")
    page = new_phone(site + scoring)
    press(page, "Other partners")
    club.play_rubber("0 0")
    let_pass(page, 2)
    expect(page.locator(".won h2")).to_have_text("Bo & David win the rubber")


@ONLINE_AND_OFF
def test_a_new_evening_asks_who_is_here_who_partners_whom_and_who_deals(
    clock, club, site, scoring, new_phone, is_offline
):
    for name in ("Eva", "Finn"):
        club.add_player(name)
    club.play("13 13")
    page = new_phone(site + scoring)
    page.context.set_offline(is_offline)
    wait(clock, page, days=7)
    expect(page.locator(".banner")).to_contain_text("10 AprilWho partners Anna?")
    expect(page.locator(".last-time")).to_have_text("Last time, 3 April Anna and Calle won, +8")
    assert out_of_view(page) == []
    press(page, "Other players tonight")
    for name in ("Anna", "Eva", "Finn"):
        press(page, name)
    assert_usable(page)
    press(page, "Continue")
    press(page, "Bo")
    press(page, "David against")
    expect(page.locator(".panel")).to_contain_text("Who deals first?")
    expect(page.locator(".panel")).to_contain_text("Sitting out: Bo.")
    tap(page.locator("main .dealers").get_by_text("Finn"))
    tap_tricks(page, "Eva", 13)
    reconnect(page)
    expect_stored(page)
    rubber = club.rubber()
    assert (seated(club), waiting(club)) == (["Eva", "Finn", "David", "Calle"], ["Bo"])
    assert (rubber.evening.day, rubber.entries[0].dealer) == (10, "east")
    tap_tricks(page, "Eva", 13)
    expect_stored(page)
    wait(clock, page, days=7)
    expect(page.locator(".partners")).to_contain_text(re.compile("Sitting out: (?!Bo)"))
    expect(page.locator(".now")).to_contain_text("Bo")


def test_a_finished_evening_says_who_pays_though_its_last_rubber_is_unfinished(
    club, site, scoring, phone, new_phone
):
    phone.open(f"{scoring}/settings").press("Save", stake="0.50")
    club.play("13 13")
    club.play_rubber("13")
    page = new_phone(site + scoring)
    open_more(page)
    press(page, "Finish for tonight")
    expect(page.locator(".payments")).to_have_text("Bo pays Anna 4.00 David pays Calle 4.00")
    expect(page.get_by_role("button", name="Play on")).to_be_visible()
    assert_usable(page)
    tap(page.get_by_role("link", name="Print the sheet"))
    expect(page.locator(".ledger")).to_have_count(2)


def test_away_from_the_server_the_screen_prints_as_the_sheet(club, site, scoring, new_phone):
    club.play("13 13")
    club.play_rubber("13")
    page = new_phone(site + scoring)
    go_offline(page)
    tap_tricks(page, "Bo", 9)
    page.evaluate("window.print = () => (window.hasPrinted = true); 0")
    tap(page.get_by_role("link", name="Print"))
    assert page.evaluate("window.hasPrinted")
    printed = Printed(page.pdf())
    for words in ("Thursday whist", "3 April 2025", "Anna +8", "Rubber 2", "9 tricks +3"):
        assert words in printed.text
    assert "Undo" not in printed.text
    assert not printed.holds(club.pad.scoring_key)


def test_the_notice_counts_what_waits_and_can_be_dismissed_once_it_is_saved(
    site, scoring, new_phone
):
    page = new_phone(site + scoring)
    go_offline(page)
    notice = page.get_by_role("status")
    for tricks in (13, 7):
        tap_tricks(page, "Anna", tricks)
    press(page, "Undo")
    expect(notice).to_have_text("No connection. 1 deal is waiting on this phone.Save a copy")
    expect(notice).to_be_in_viewport(ratio=1)
    with page.expect_download():
        press(page, "Save a copy")
    press(page, "Dismiss")
    expect(notice).to_have_count(0)
    press(page, "Redo")
    expect(notice).to_contain_text("2 deals are waiting")


def test_long_names_are_whole_on_every_screen(club, site, scoring, new_phone):
    names = ["Anne-Margrethe", "Ingebjørg Mowinckel", "Hans-Christian", "Anne-Marie"]
    club.play_rubber("", names)
    page = new_phone(site + scoring)
    for button in ("13", "12", "finish", ""):
        assert (broken_words(page), clipped(page), out_of_view(page)) == ([], [], [])
        assert all(name in page.locator("main").inner_text() for name in names)
        if button:
            tap(page.locator(f"main button[value='{button}']"))
