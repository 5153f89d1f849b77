"""A drive of three tables each way, and its taps through a lost connection."""

import re

import pytest
from playwright.sync_api import expect

from scorepad.drives.logic import calling
from scorepad.drives.logic.records import Scoring
from tests.browser.timers import (
    let_pass,
    once_quiet,
    reconnect,
    set_animation_speed,
    set_hidden,
    tap,
)
from tests.support.chromium import assert_usable, double_text_size, scrolls_sideways
from tests.support.drives import StoredDrive, names
from tests.support.sweeps import crossed

TV = {"width": 1280, "height": 720}


def start(organiser, where):
    organiser.get_by_role("link", name="Run a whist drive").click()
    organiser.get_by_label("The players").fill("\n".join(names(12)))
    organiser.get_by_label(where).check()
    organiser.get_by_label("Number of hands").fill("2")
    organiser.get_by_role("button", name="Start the drive").click()
    expect(organiser.get_by_text("Players: 12. Tables: 3.")).to_be_visible()
    assert_usable(organiser)
    return organiser.url


def tap_tricks(table, side, tricks):
    keys = table.get_by_role("group", name=re.compile(side))
    tap(keys.get_by_role("button", name=str(tricks), exact=True))
    once_quiet(table)


def test_three_tables_on_cards(site, new_phone):
    organiser = new_phone(site)
    screen = new_phone(start(organiser, "On paper cards") + "/screen", viewport=TV)
    expect(screen.get_by_role("heading", name="Hand 1 of 2")).to_be_visible()
    at_the_break, at_the_end = [8, 5] * 6, [16, 10, 12, 14, 13, 13, 15, 11, 13, 13, 13, 13]
    for call, totals in (("Call the break", at_the_break), ("Call the end", at_the_end)):
        if totals is at_the_end:
            let_pass(screen)
            screen.get_by_role("button", name="Call hand 2").click()
            let_pass(organiser)
            expect(organiser.get_by_text("Clubs")).to_be_visible()
        let_pass(screen)
        screen.get_by_role("button", name=call).click()
        let_pass(organiser)
        organiser.get_by_role("link", name="Type the cards’ totals").click()
        expect(organiser.get_by_label("Total", exact=True)).to_be_focused()
        assert_usable(organiser)
        # As fast as the keys can go: no total waits for the one before it.
        organiser.keyboard.type("".join(f"{total}\n" for total in totals))
        expect(organiser.get_by_text("The cards add up")).to_be_visible()
        organiser.get_by_role("link", name=re.compile("Show the")).click()
    expect(organiser.locator(".prizes div").first).to_have_text(
        re.compile(r"First prize\s+Anna 16")
    )
    let_pass(screen)
    expect(screen.locator(".listed dd").first).to_have_text("Anna 16")
    assert_usable(organiser)


def test_three_tables_with_phones(site, new_phone):
    organiser = new_phone(site)
    drive = start(organiser, "On phones at the tables")
    screen = new_phone(f"{drive}/screen", viewport=TV)
    links = new_phone(f"{drive}/tables").locator("a[href*='/t/']").all()
    one, two, _no_phone = (
        new_phone(site + re.search(r"/t/\w+", link.get_attribute("href"))[0]) for link in links
    )
    tap_tricks(one, "Anna & Calle", 10)
    expect(one.get_by_text("Anna goes to table 2.", exact=True)).to_be_in_viewport()
    assert_usable(one)
    tap_tricks(two, "Finn & Hans", 8)
    let_pass(screen)
    expect(screen.get_by_text("Provisional: waiting for table 3.")).to_be_visible()
    let_pass(organiser)
    organiser.get_by_role("link", name="Table 3 Owes hand 1").click()
    tap_tricks(organiser, "Ida & Kari", 7)
    let_pass(one)
    tap_tricks(one, "David & Ida", 7)
    let_pass(two)
    tap_tricks(two, "Anna & Gro", 9)
    let_pass(organiser)
    organiser.get_by_role("link", name="Table 3 Owes hand 2").click()
    tap_tricks(organiser, "Jon & Calle", 7)
    let_pass(one)
    expect(one.get_by_text("This table has played its last hand.")).to_be_visible()
    let_pass(screen)
    expect(screen.locator(".listed dd").first).to_have_text("Anna 19")


@pytest.fixture
def drive(club):
    return StoredDrive(club)


def results_at(drive, table):
    played = (each for each in drive.state.every() if each.table == table and each.outcome)
    return [each.outcome.ns_tricks for each in played]


def test_taps_and_an_undo_wait_out_a_lost_connection(site, new_phone, drive):
    table = new_phone(site + drive.table(1))
    table.context.set_offline(True)
    tap_tricks(table, "Bo & David", 9)
    expect(table.get_by_text("Bo goes to table 2.", exact=True)).to_be_visible()
    tap_tricks(table, "Anna & partner", 13)
    expect(table.get_by_text("Hand 2: Anna & partner took 13.", exact=True)).to_be_visible()
    tap(table.get_by_role("button", name="Undo"))
    tap_tricks(table, "Anna & partner", 7)
    expect(table.get_by_text("Your tap waits here")).to_be_visible()
    assert results_at(drive, 1) == []
    reconnect(table)
    expect(table.get_by_role("link", name="Anna")).to_be_visible()
    assert results_at(drive, 1) == [4, 7]


def test_a_tap_that_waits_goes_from_the_next_table_that_the_phone_opens(site, new_phone, drive):
    table = new_phone(site + drive.table(1))
    table.route("**/t/*", lambda route: route.abort())
    tap_tricks(table, "Anna & Calle", 8)
    expect(table.get_by_text("Your tap waits here")).to_be_visible()
    table.goto("about:blank")
    table.unroute("**/t/*")
    with table.expect_response(lambda answer: answer.request.method == "POST"):
        table.goto(site + drive.table(2))
    assert (results_at(drive, 1), results_at(drive, 2)) == ([8], [])


def test_a_tap_that_an_earlier_release_stored_is_sent_once_its_tab_is_in_view(
    site, new_phone, drive
):
    table = new_phone(site + drive.table(1))
    set_hidden(table, True)
    stored = {"hand": "1", "tricks": "8", "number": "1", "link": drive.table(1), "write": "old"}
    stored["table"] = table.locator("main").get_attribute("data-table")
    table.evaluate(
        "(tap) => (localStorage['scorepad-hands'] = JSON.stringify([{ ...tap, at: Date.now() }]))",
        stored,
    )
    let_pass(table)
    assert results_at(drive, 1) == []
    set_hidden(table, False)
    let_pass(table)
    assert results_at(drive, 1) == [8]
    assert table.evaluate("localStorage['scorepad-hands']") == "[]"


def test_a_tap_outlives_the_replacing_of_its_link(site, new_phone, drive, phone):
    table = new_phone(site + drive.table(1))
    table.context.set_offline(True)
    tap_tricks(table, "Anna & Calle", 8)
    phone.open(f"{drive.scoring}/tables/1").press("Replace the table’s link")
    reconnect(table)
    expect(table.get_by_text("This table’s link no longer works")).to_be_visible()
    table.goto(site + drive.table(1))
    expect(table.get_by_role("link", name="Anna")).to_be_visible()
    expect(table.get_by_text("Hand 1: Anna & Calle took 8.", exact=True)).to_be_visible()
    assert results_at(drive, 1) == [8]


def test_a_tap_for_a_replaced_link_waits_while_the_phone_is_at_another_table(
    site, new_phone, drive, phone
):
    table = new_phone(site + drive.table(1))
    table.route("**/t/*", lambda route: route.abort())
    tap_tricks(table, "Anna & Calle", 8)
    table.goto("about:blank")
    table.unroute("**/t/*")
    phone.open(f"{drive.scoring}/tables/1").press("Replace the table’s link")
    table.goto(site + drive.table(2))
    expect(table.get_by_role("status")).to_contain_text("A tap for table 1 waits")
    with table.expect_response(lambda answer: answer.request.method == "POST"):
        tap_tricks(table, "Eli & Gro", 9)
    with table.expect_response(lambda answer: answer.request.method == "POST"):
        table.goto(site + drive.table(1))
    assert (results_at(drive, 1), results_at(drive, 2)) == ([8], [9])


def test_a_stalled_check_after_a_refusal_does_not_hold_the_queue(site, new_phone, drive):
    table = new_phone(site + drive.table(1))
    once_quiet(table)
    refusal = {"status": 409, "headers": {"Scorepad-Answer": "message"}, "body": "Refused."}
    table.route("**/t/*", lambda route: route.fulfill(**refusal), times=1)
    stalled = []
    table.route("**/revision", lambda route: stalled.append(route), times=1)
    with table.expect_request("**/revision"):
        table.locator("[name=tricks][value='8']").click()
    with table.expect_event("requestfailed", lambda request: request == stalled[0].request):
        table.clock.run_for(4000)
    let_pass(table, 2)
    assert results_at(drive, 1) == [8]


def test_two_phones_and_a_double_tap_store_one_result(site, new_phone, drive):
    one, other = (new_phone(site + drive.table(1)) for _ in range(2))
    one.locator("[name=tricks][value='8']").dblclick()
    once_quiet(one)
    let_pass(other)
    tap_tricks(other, "David & partner", 8)
    tap(other.get_by_role("button", name="No, it is the same hand"))
    expect(other.get_by_role("link", name="Anna")).to_be_visible()
    assert results_at(drive, 1) == [8]


def test_the_key_just_tapped_takes_no_second_try_for_some_seconds(site, new_phone, drive):
    table = new_phone(site + drive.table(1))
    tap_tricks(table, "Anna & Calle", 8)
    expect(table.get_by_role("link", name="Anna")).to_be_visible()
    let_pass(table, 3)
    expect(table.locator("[name=tricks][value='9']")).to_be_enabled()
    expect(table.locator("[name=tricks][value='8']")).to_be_disabled()
    let_pass(table, 3)
    expect(table.locator("[name=tricks][value='8']")).to_be_enabled()


def test_a_waiting_tap_that_another_phone_has_overtaken_is_named(site, new_phone, drive):
    table = new_phone(site + drive.table(1))
    table.context.set_offline(True)
    tap_tricks(table, "Anna & Calle", 9)
    drive.play(1, 8)
    reconnect(table)
    expect(table.get_by_role("status")).to_contain_text("took 9. Hand 1 was already entered")
    expect(table.locator("[data-result]")).to_have_text("Hand 1: Anna & Calle took 8.")


def test_a_total_that_cannot_be_sent_stays_in_the_form(site, new_phone, club):
    drive = StoredDrive(club, scoring=Scoring.CARDS)
    page = new_phone(f"{site}{drive.scoring}/totals/end")
    page.context.set_offline(True)
    page.get_by_label("Total", exact=True).fill("26")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("alert")).to_contain_text("no connection")
    reconnect(page)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("Saved: Anna, 26.")).to_be_visible()


def typed_ahead(page, *bursts):
    """Type while the first total is on its way, pausing after each burst, and then let it go."""
    held = []
    page.route("**/totals/end", lambda route: held.append(route), times=1)
    with page.expect_request("**/totals/end"):
        for keys in bursts:
            page.keyboard.type(keys)
            page.clock.run_for(600)
    page.evaluate("0")
    held[0].continue_()


def test_totals_typed_behind_a_slip_are_named_and_not_sent(site, new_phone, club):
    drive = StoredDrive(club, scoring=Scoring.CARDS)
    page = new_phone(f"{site}{drive.scoring}/totals/end")
    expect(page.get_by_label("Total", exact=True)).to_be_focused()
    typed_ahead(page, "2..6\n27\n28")
    expect(page.get_by_role("alert")).to_contain_text("and not saved: 27; 28.")
    page.keyboard.type("29\n30\n")
    expect(page.get_by_label("Total", exact=True)).to_have_value("2..6")
    page.get_by_label("Total", exact=True).click()
    page.keyboard.press("Control+a")
    page.keyboard.type("26\n27\n")
    expect(page.get_by_text("Saved: Bo, 27.")).to_be_visible()
    assert drive.totals() == {"Anna": 26, "Bo": 27}


def test_totals_typed_past_a_card_that_is_in_already_are_not_sent(site, new_phone, club):
    drive = StoredDrive(club, scoring=Scoring.CARDS).type_totals([None, 27])
    page = new_phone(f"{site}{drive.scoring}/totals/end")
    expect(page.get_by_label("Total", exact=True)).to_be_focused()
    typed_ahead(page, "26\n27\n28\n")
    expect(page.get_by_role("alert")).to_contain_text("and not saved: 27; 28.")
    expect(page.locator(".whose")).to_have_text("Calle")
    assert drive.totals() == {"Anna": 26, "Bo": 27}


def test_a_card_can_be_skipped_while_the_last_is_on_its_way(site, new_phone, club):
    drive = StoredDrive(club, scoring=Scoring.CARDS)
    page = new_phone(f"{site}{drive.scoring}/totals/end")
    expect(page.get_by_label("Total", exact=True)).to_be_focused()
    typed_ahead(page, "6\n", "\n8\n")
    expect(page.get_by_text("Saved: Calle, 8.")).to_be_visible()


def test_leaving_is_asked_about_while_a_total_is_on_its_way(site, new_phone, club):
    drive = StoredDrive(club, scoring=Scoring.CARDS)
    page = new_phone(f"{site}{drive.scoring}/totals/end")
    page.route("**/totals/end", lambda route: None)
    page.get_by_label("Total", exact=True).fill("26")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".whose")).to_have_text("Saving …")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.accept()
    assert asked.value.type == "beforeunload"


def test_a_table_that_corrects_itself_is_asked_before_it_moves_others(site, new_phone, drive):
    one, two = (new_phone(site + drive.play(1, None, 8, 8).table(n)) for n in (1, 2))
    tap_tricks(one, "Anna & Calle", 8)
    tap(one.get_by_role("button", name="Undo"))
    once_quiet(one)
    tap_tricks(one, "Bo & David", 8)
    expect(one.get_by_text("Bo goes to table 2, as South.")).to_be_visible()
    tap(one.get_by_role("button", name="Save it, and move them"))
    once_quiet(one)
    let_pass(two)
    expect(two.get_by_role("alert")).to_be_in_viewport()
    expect(two.get_by_role("alert")).to_contain_text("Bo goes to table 2")
    expect(two.get_by_role("group", name="Hans & Bo")).to_be_visible()


def test_a_card_number_that_is_being_typed_is_left_alone(site, new_phone, club):
    drive = StoredDrive(club, scoring=Scoring.CARDS)
    page = new_phone(f"{site}{drive.scoring}/totals/end?by=number")
    expect(page.get_by_label("Card", exact=True)).to_be_focused()
    typed_ahead(page, "5\n26\n1\n27\n1")
    expect(page.get_by_text("Saved: Anna, 27.")).to_be_visible()
    page.keyboard.type("2\n28\n")
    expect(page.get_by_text("Saved: Liv, 28.")).to_be_visible()


def test_the_big_screen_fits_a_television_and_turns_its_pages(site, new_phone, club):
    drive = StoredDrive(club, 23).play(1, 8, 9, 10)
    screen = new_phone(f"{site}{drive.scoring}/screen", viewport=TV)
    assert screen.evaluate("document.documentElement.scrollHeight") == TV["height"]
    assert screen.locator(".listed li").first.bounding_box()["height"] > TV["height"] / 16
    let_pass(screen, 8)
    expect(screen.get_by_text("2/3")).to_be_visible()


@crossed(scoring=Scoring, listed=[[f"{name} Featherstonehaugh-Lee" for name in names(7)], names(7)])
def test_the_big_screen_has_room_for_three_who_sit_out(site, new_phone, club, scoring, listed):
    drive = StoredDrive(club, listed, scoring=scoring)
    drive.play(1, 8) if scoring is Scoring.TABLES else drive.do(calling.call, 2)
    screen = new_phone(f"{site}{drive.scoring}/screen", viewport=TV)
    expect(screen.get_by_text("The break comes after this hand.")).to_be_visible()
    assert screen.evaluate("document.documentElement.scrollHeight") == TV["height"]


def test_a_second_press_of_the_space_bar_calls_no_second_hand(site, new_phone, club):
    drive = StoredDrive(club, hands=8, scoring=Scoring.CARDS)
    screen = new_phone("about:blank", viewport=TV)
    set_animation_speed(screen, 0)
    screen.goto(f"{site}{drive.scoring}/screen")
    expect(screen.get_by_role("button", name="Call hand 2")).to_be_focused()
    screen.evaluate("addEventListener('submit', () => (window.called = true))")
    screen.keyboard.press("Space")
    assert screen.evaluate("[window.called, document.querySelector('h2').textContent]") == [
        None,
        "Hand 1 of 8",
    ]
    screen.evaluate("document.getAnimations().forEach((each) => each.finish())")
    screen.keyboard.press("Space")
    expect(screen.get_by_role("heading", name="Hand 2 of 8")).to_be_visible()


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_every_page_is_usable_and_takes_large_text(site, new_phone, drive, locale):
    drive.play(1, 8, 9)
    page = new_phone(site, locale=locale)
    paths = ("", "/players", "/cards/1", "/hands/1", "/hands/1/tables/1", "/settings", "/end")
    paths += ("/totals/break", "/tables/1", "/screen")
    addresses = ["/drive", drive.table(1), *(drive.scoring + path for path in paths)]
    for large in (False, True):
        for address in addresses:
            page.goto(site + address)
            page.evaluate(
                "document.querySelectorAll('details').forEach((box) => (box.open = true))"
            )
            if large:
                assert not scrolls_sideways(page), address
            elif locale == "en-GB":
                assert_usable(page)
        double_text_size(page)
