import pytest
from playwright.sync_api import expect

from scorepad.whist.rules import LONG, SHORT, SHORT_NO_HONOURS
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
from tests.browser.timers import once_quiet, set_animation_speed, tap
from tests.support.chromium import assert_usable, double_text_size, scrolls_sideways
from tests.support.play import deals
from tests.support.sweeps import swept

pytestmark = pytest.mark.usefixtures("clock")
LONG_NAMES = [
    "Anne-Margrethe Holten",
    "Anne-Margrethe Holmen",
    "Christopher Wiik",
    "Hans-Christian",
]
LONGEST = " ".join("W" * 29 + letter for letter in "ABCD")


@pytest.mark.parametrize("script", [True, False])
def test_a_whole_rubber_from_the_home_page(site, new_phone, script):
    page = new_phone(site, java_script_enabled=script, timezone_id="America/New_York")
    for seat, name in {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}.items():
        page.locator(f"#{seat}").fill(name)
    press(page, "Start scoring")
    tap_tricks(page, "Anna", 9)
    tap_honours(page, "Anna", "Three")
    expect(page.locator(".ledger")).to_contain_text("Game 1 to Anna & Calle")
    expect_score(page, 5, 0)
    tap_tricks(page, "Anna", 10)
    expect_score(page, 4, 0)
    tap_tricks(page, "Bo", 7)
    expect_score(page, 4, 1)
    tap_honours(page, "Anna", "Four")
    expect(page.locator(".told")).to_contain_text("do not count: Anna & Calle began at 4")
    tap_tricks(page, "Anna", 7)
    expect(page.locator(".won")).to_contain_text("+7")
    expect(page.locator(".sum")).to_contain_text("Anna & Calle win, 2–0 in games")
    press(page, "Same partners")
    expect_score(page, 0, 0)
    expect(page.locator(".tonight")).to_have_text("Tonight Anna +7 · Calle +7 · Bo −7 · David −7")


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.parametrize(("rules", "played"), [(SHORT, "7+ew3"), (SHORT_NO_HONOURS, "7")])
def test_a_double_tap_is_one_tap(club, site, scoring, new_phone, rules, played, script):
    club.play_rubber("", rules=rules)
    page = new_phone(site + scoring, java_script_enabled=script)
    set_animation_speed(page, 0)
    for value in played.split("+"):
        button = page.locator(f"main button[value='{value}']")
        box = button.bounding_box()
        page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        tap(button)
        # The screen answers before the finger comes down again.
        once_quiet(page)
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect_stored(page)
    page.reload()
    assert club.standing() == deals(played)


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
@pytest.mark.parametrize(
    ("width", "height"), [(360, 548), *swept((640, 320), (768, 1024), (1024, 700))]
)
def test_all_that_a_deal_needs_is_in_view(club, site, scoring, new_phone, locale, width, height):
    viewport = {"width": width, "height": height}
    page = new_phone(site + scoring, locale=locale, viewport=viewport)
    for words in ("", "7", "10 3 6+ns4", "10 7+ew4", "10 6+ns4 13 5+ew3 0 13+ew3"):
        club.play_rubber(words, LONG_NAMES)
        page.reload()
        assert (out_of_view(page), clipped(page), scrolls_sideways(page)) == ([], [], False), words
    club.play_rubber("10 6+ns4 6")
    page.reload()
    tap(page.locator("[name=undo]"))
    expect_stored(page)
    assert out_of_view(page) == []


def test_the_longest_names_at_double_text_leave_the_score_whole(club, site, scoring, new_phone):
    club.play_rubber("10 6+ns4", LONGEST)
    page = new_phone(site + scoring)
    double_text_size(page)
    assert clipped(page) == []
    assert len(set(page.locator(".names bdi").all_inner_texts())) == 4
    assert_usable(page)


def test_undo_keeps_its_place_and_a_taller_phone_shows_the_ledger(site, scoring, new_phone):
    page, places = new_phone(site + scoring, viewport={"width": 390, "height": 750}), set()
    for button in ("8", "ns3", "5", "none", "13", "12"):
        tap(page.locator(f"main button[value='{button}']"))
        places.add(tuple(page.locator("[name=undo]").bounding_box().values()))
    expect(page.locator(".won")).to_be_visible()
    assert len(places) == 1
    expect(page.get_by_role("link", name="Correct 1")).to_be_in_viewport()


@pytest.mark.parametrize("locale", ["nb-NO", *swept("en-GB")])
@pytest.mark.parametrize(
    ("width", "height", "is_doubled"),
    [
        (360, 548, True),
        (640, 280, False),
        *swept((360, 548, False), (640, 280, True), (180, 274, False)),
    ],
)
def test_large_text_and_zoom(club, site, scoring, new_phone, locale, width, height, is_doubled):
    club.play_rubber("", ["Ingebjørg", "Anne Grethe", "Bo", "Hans Kristian"])
    page = new_phone("about:blank", locale=locale, viewport={"width": width, "height": height})
    if is_doubled:
        double_text_size(page)
    page.goto(site + scoring)
    expect(page.locator(".names").last).to_have_text("Anne Grethe Hans Kristian")
    for button, in_view in (("3", ".ask h2"), ("ew3", ".keys"), ("1", ".value")):
        assert (broken_words(page), clipped(page), scrolls_sideways(page)) == ([], [], False)
        tap(page.locator(f"main button[value='{button}']"))
        expect(page.locator(in_view).first).to_be_in_viewport()
    for _ in ("closed", "open"):
        assert (broken_words(page), clipped(page), scrolls_sideways(page)) == ([], [], False)
        open_more(page)


@pytest.mark.parametrize("locale", ["en-GB", *swept("nb-NO")])
@pytest.mark.parametrize(("width", "height", "is_doubled"), [(360, 548, True), (180, 274, False)])
def test_at_double_size_a_rubber_needs_no_scrolling(
    site, scoring, new_phone, locale, width, height, is_doubled
):
    page = new_phone("about:blank", locale=locale, viewport={"width": width, "height": height})
    if is_doubled:
        double_text_size(page)
    page.goto(site + scoring)
    tap(page.locator("main button[value='8']"))
    for value in ("none", "2", "1"):
        once_quiet(page)
        expect(page.locator(f"main button[value='{value}']")).to_be_in_viewport(ratio=0.9)
        if value != "1":
            tap(page.locator(f"main button[value='{value}']"))


@pytest.mark.parametrize("scheme", ["light", *swept("dark")])
def test_every_scoring_screen_is_usable(clock, club, site, scoring, new_phone, scheme):
    page = new_phone(site + scoring, color_scheme=scheme)
    assert_usable(page)
    rubber = club.play("13 10 6+ns4")
    correct = f"/rubbers/1/deals/{rubber.last_entry_id}"
    for path in (
        "",
        "/next",
        "/revoke",
        "/revoke?check=1&tricks=7&ew_revokes=1",
        "/rubbers/1/seats",
        "/rubbers/1/paper",
        "/more",
        correct,
        correct + "?check=1&tricks=9",
        "/no-such-page",
    ):
        page.goto(site + scoring + path)
        assert_usable(page)
    page.goto(site + scoring)
    open_more(page)
    assert_usable(page)
    page.go_back()
    tap_tricks(page, "Anna", 7)
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_usable(page)
    press(page, "Another deal")
    expect(page.locator(".won")).to_contain_text("win the rubber")
    assert_usable(page)
    club.play_rubber("13 7", rules=LONG)
    for hours in (0, 7):
        clock.advance(hours=hours)
        page.reload()
        assert_usable(page)


def test_turning_the_phone_loses_nothing(site, scoring, new_phone):
    page = new_phone(site + scoring)
    tap_tricks(page, "Anna", 8)
    page.set_viewport_size({"width": 640, "height": 320})
    tap_honours(page, "Bo", "Three")
    expect_stored(page)
    tap(page.get_by_role("link", name="Correct 1"))
    page.set_viewport_size({"width": 360, "height": 548})
    tap(page.get_by_role("group", name="Tricks for Anna").get_by_role("button", name="9"))
    press(page, "Confirm")
    expect_score(page, 3, 2)


def test_a_name_is_saved_with_the_keyboard_still_open(site, scoring, new_phone):
    page = new_phone(f"{site}{scoring}/rubbers/1/seats")
    page.get_by_text("Partners and dealer").tap()
    page.get_by_role("combobox", name="Next on the left").select_option("Calle")
    page.get_by_text("Is a name spelt wrong?").tap()
    page.get_by_label("New name for Anna").press_sequentially("Liv ")
    page.get_by_role("button", name="Save").first.tap()
    expect(page.locator(".names")).to_have_text(["Liv Anna Bo", "Calle David"])


def test_the_viewing_link_fills_a_television(club, site, viewing, new_phone):
    club.play("10 6")
    page = new_phone(site + viewing, viewport={"width": 1920, "height": 1080})
    left, right = (side.bounding_box() for side in page.locator(".side").all())
    assert left["y"] == right["y"]
    assert left["width"] + right["width"] > 1700
    assert page.locator(".points").first.bounding_box()["height"] > 400
    assert out_of_view(page) == []
    assert_usable(page)


def test_a_slow_double_tap_is_one_tap_and_a_later_one_another(club, site, scoring, new_phone):
    club.play_rubber("", rules=SHORT_NO_HONOURS)
    page = new_phone(site + scoring)
    for pause in (800, 200, 0):
        page.locator("[name=tricks][value='7']").dispatch_event("click")
        page.clock.run_for(pause)
    expect_stored(page)
    assert club.standing() == deals("7 7")
