from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import Error, expect

from tests.browser.table import (
    expect_score,
    expect_stored,
    open_more,
    press,
    tap_honours,
    tap_tricks,
)
from tests.browser.timers import let_pass, reconnect, set_time, tap
from tests.support.chromium import HOME_NETWORK, assert_usable
from tests.support.play import deals
from tests.support.remote import Server


def test_taps_wait_while_the_server_is_gone_and_outlive_the_tab(location, club, scoring, new_phone):
    server = Server(location.parent)
    url = f"http://{HOME_NETWORK}:{server.port}{scoring}"
    with server:
        page = new_phone(url)
        tap_tricks(page, "Anna", 8)
        expect_stored(page)
    press(page, "Undo")
    tap_tricks(page, "Anna", 10)
    tap_tricks(page, "Bo", 7)
    tap_honours(page, "Anna", "Four")
    expect_score(page, 4, 1)
    expect(page.locator(".told")).to_contain_text(
        "4 honours do not count: Anna & Calle began at 4."
    )
    press(page, "Undo")
    press(page, "Redo")
    expect(page.get_by_role("status")).to_contain_text(
        "No connection. 2 deals are waiting on this phone."
    )
    assert_usable(page)
    open_more(page)
    for label in ("History", "Settings", "Revoke"):
        expect(link := page.get_by_role("link", name=label)).to_be_disabled()
        expect(link).to_have_css("opacity", "0.45")
    link.click(force=True)
    expect(page.get_by_role("status")).to_contain_text("That needs a connection. 2 deals")
    context = page.context
    page.close()
    with server:
        page = context.new_page()
        page.goto(url)
        expect_stored(page)
        expect_score(page, 4, 1)
    assert club.standing() == deals("10 6+ns4")


def test_a_weekend_with_no_server_arrives_once_and_in_order(clock, club, site, scoring, new_phone):
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    for evening, partner in enumerate(["Bo", "David"]):
        for choice in (f"Other partners,{partner} against", "Same partners", "Finish for tonight"):
            open_more(page, "Misdeal")
            press(page, "The same player deals again")
            tap_tricks(page, "Anna", 9)
            tap_honours(page, "Anna", "Three")
            tap_tricks(page, "Anna", 7)
            press(page, "Undo")
            tap_tricks(page, "Anna", 11)
            expect(page.locator(".value")).to_have_text("+8")
            for label in choice.split(","):
                press(page, label)
        expect(page.locator(".won")).to_contain_text("Anna wins the evening+24")
        if not evening:
            clock.advance(hours=25)
            set_time(page, clock.time)
            let_pass(page, 5)
            expect(page.get_by_role("status")).to_contain_text("9 deals are waiting")
            press(page, "Bo against")
    reconnect(page)
    expect_stored(page)
    rubbers = club.rubbers()
    assert [[e.deal for e in r.entries] for r in rubbers] == [deals("again 9+ns3 11")] * 6
    assert [(r.evening.day, r.seats.south.name) for r in rubbers] == [
        *((3, name) for name in ("Calle", "Bo", "Bo")),
        *((4, name) for name in ("Bo", "David", "David")),
    ]


def test_a_won_rubber_can_be_undone_and_played_on_offline(club, site, scoring, new_phone):
    club.play("13 5+ew:add 8")
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    press(page, "Undo")
    expect_score(page, 3, 2)
    tap_tricks(page, "Anna", 7)
    tap_honours(page, "Bo", "Three")
    expect_score(page, 4, 4)


def test_an_answer_lost_after_the_commit_is_one_deal(club, site, scoring, new_phone):
    page = new_phone(site.replace(HOME_NETWORK, "127.0.0.1") + scoring)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/p/*", lose_the_answer)
    tap_tricks(page, "Anna", 8)
    expect(page.get_by_role("status")).to_contain_text("1 deal is waiting")
    assert club.standing() == deals("8")
    page.unroute_all(behavior="wait")
    page.reload()
    expect_score(page, 2, 0)
    expect_stored(page)
    assert club.standing() == deals("8")


def test_the_scorer_chooses_when_another_phone_scored_meanwhile(
    clock, club, site, scoring, new_phone
):
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    tap_tricks(page, "Anna", 7)
    tap_honours(page, "Bo", "Three")
    tap_tricks(page, "Bo", 8)
    club.play("7")
    reconnect(page)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Deal 1: Anna & Calle took 7 tricks.")
    expect(dialog).to_contain_text("Bo & David took 8 tricks.")
    press(page, "The same deal")
    expect_stored(page)
    assert club.standing() == deals("7+ew3 5")


def test_waiting_deals_go_to_the_next_rubber_if_this_one_was_won_before_them(
    club, site, scoring, new_phone
):
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    club.play("13 13")
    tap_tricks(page, "Anna", 7)
    tap_tricks(page, "Bo", 8)
    reconnect(page)
    expect(page.get_by_role("dialog")).to_contain_text("Another deal starts the next")
    press(page, "Add them")
    expect_stored(page)
    expect_score(page, 1, 2)
    assert [len(rubber.entries) for rubber in club.rubbers()] == [2, 2]


def expect_kept(page, path, is_kept=True):
    """Wait until the service worker has a copy of that page, or has none."""
    is_so = """([path, isKept]) => {
        caches.match(path, { ignoreVary: true }).then((copy) => (window[path] = Boolean(copy)));
        return window[path] === isKept;
    }"""
    page.wait_for_function(is_so, arg=[path, is_kept])


def test_on_a_secure_origin_the_home_page_and_the_table_reopen_offline(
    server, club, scoring, new_phone
):
    with server:
        page = new_phone(server.url + scoring)
        expect_kept(page, "/")
        tap_tricks(page, "Anna", 13)
        expect_stored(page)
    tap_tricks(page, "Anna", 12)
    press(page, "Same partners")
    tap_tricks(page, "Bo", 7)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(server.url)
    page.get_by_role("link", name="Continue").click()
    expect_score(page, 0, 1)
    tap_honours(page, "Bo", "Three")
    with server:
        expect_stored(page)
    assert club.standing() == deals("6+ew3")


def test_the_table_opens_when_the_browsers_cache_is_broken(server, club, scoring, new_phone):
    with server:
        page = new_phone(server.url + scoring)
        expect_kept(page, "/")
        (worker,) = page.context.service_workers
        worker.evaluate("() => { caches.open = caches.match = () => Promise.reject(Error()); }")
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
    tap_tricks(page, "Anna", 8)
    expect_score(page, 2, 0)


def test_a_deleted_pad_does_not_reopen_offline(server, club, scoring, new_phone):
    with server:
        page = new_phone(server.url + scoring)
        expect_kept(page, "/")
        club.delete()
        let_pass(page)
        expect(page.get_by_role("heading")).to_have_text(["This pad has been deleted"])
        expect_kept(page, scoring, False)
    with pytest.raises(Error):
        page.reload()


def test_what_was_undone_offline_stays_undone_beside_another_phones_deal(
    club, site, scoring, new_phone
):
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    tap_tricks(page, "Anna", 9)
    press(page, "Undo")
    tap_tricks(page, "Anna", 7)
    tap_honours(page, "Bo", "Four")
    press(page, "Undo")
    club.play("7")
    reconnect(page)
    expect(page.get_by_role("dialog")).to_contain_text("You entered Anna & Calle took 7 tricks.")
    press(page, "The same deal")
    expect_stored(page)
    assert club.standing() == deals("7")


def test_a_waiting_tap_that_is_refused_is_named(club, site, scoring, new_phone):
    club.play("7")
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    tap_honours(page, "Bo", "Four")
    open_more(page, "trumps")
    press(page, "Clubs")
    club.undo()
    reconnect(page)
    expect_stored(page)
    expect(page.get_by_role("status")).to_have_text(
        "Not saved, since the score or game had changed: Bo & David held 4 honours."
    )


def test_waiting_deals_are_shown_beside_the_recorded_ones_once(club, site, scoring, new_phone):
    page = new_phone(site + scoring)
    page.context.set_offline(True)
    for side, tricks in (("Anna", 7), ("Bo", 8), ("Anna", 9)):
        tap_tricks(page, side, tricks)
    club.play("7 9")
    reconnect(page)
    expect(page.get_by_role("dialog").locator("tbody td")).to_contain_text(
        ["Deal 1: Anna", "took 7", "", "Bo & David took 8", "Deal 2: Anna", "took 9"]
    )
    assert_usable(page)
    press(page, "The same deals")
    expect_stored(page)
    assert club.standing() == deals("7 5 9")


def test_undo_and_redo_go_step_by_step_offline_through_stored_taps_too(
    club, site, scoring, new_phone
):
    page = new_phone(site + scoring)
    open_more(page, "trumps")
    press(page, "Hearts")
    tap_tricks(page, "Anna", 7)
    tap_honours(page, "Anna", "Three")
    expect_stored(page)
    page.context.set_offline(True)
    tap_honours(page, "Bo", "Four")
    undo = page.get_by_role("button", name="Undo", exact=True)
    for what, score in (("the honours", (3, 0)), ("the honours", (1, 0)), ("deal 1", (0, 0))):
        expect(undo).to_have_accessible_description(what)
        tap(undo)
        expect_score(page, *score)
    expect(undo).to_have_accessible_description("the trump")
    expect(page.locator(".dealing")).to_contain_text("♥")
    press(page, "Redo")
    press(page, "Redo")
    expect_score(page, 3, 0)
    reconnect(page)
    expect_stored(page)
    assert club.standing() == deals("7+ns3")


def test_a_page_reopened_offline_days_later_knows_that_the_evening_is_over(
    server, club, scoring, new_phone
):
    club.play("13 13")
    with server:
        page = new_phone(server.url + scoring)
        expect_kept(page, "/")
    set_time(page, datetime.now(UTC) + timedelta(days=2))
    page.reload()
    expect(page.get_by_role("heading", name="Who partners Anna?")).to_be_visible()


@pytest.mark.parametrize(("theirs", "rubbers"), [("same", 2), ("new", 3)])
def test_a_deal_tapped_while_a_start_is_on_its_way_stays_with_its_partners(
    club, site, scoring, phone, new_phone, theirs, rubbers
):
    club.play("13 13")
    page, held = new_phone(site + scoring), []
    page.route(
        lambda url: url.endswith(scoring),
        lambda route: route.fallback() if held else held.append(route),
    )
    press(page, "Same partners")
    phone.open(scoring).press(f"next={theirs}")
    # The start is not answered yet, so nothing here may wait for the page to be quiet.
    page.clock.run_for(999)
    page.locator("[name=tricks][value='9']").click()
    held[0].continue_()
    if theirs == "same":
        # Another phone entered the winning deal only a moment ago.
        press(page, "Another deal")
    expect_stored(page)
    expect_score(page, 3, 0)
    rubber = club.rubber()
    assert (rubber.id, rubber.seats.south.name, club.standing()) == (
        rubbers,
        "Calle",
        deals("9"),
    )
