import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOME_NETWORK, PHONE, assert_usable, double_text_size
from tests.support.sweeps import swept


@pytest.mark.parametrize("scheme", ["light", *swept("dark")])
def test_the_home_page_is_usable_with_its_messages_and_at_double_text(site, new_phone, scheme):
    page = new_phone(site, color_scheme=scheme)
    assert_usable(page)
    page.get_by_role("button", name="Start scoring").click()
    page.get_by_role("alert").first.wait_for()
    assert_usable(page)
    double_text_size(page)
    assert page.evaluate("() => getComputedStyle(document.documentElement).fontSize") == "32px"
    assert_usable(page)


@pytest.mark.parametrize("locale", ["en-GB", "nb-NO"])
def test_a_new_group_sees_everything_down_to_start(site, new_phone, locale):
    start = new_phone(site, locale=locale).locator("button.primary").bounding_box()
    assert start["y"] + start["height"] <= PHONE["height"]


@pytest.mark.parametrize("script", [True, False])
def test_a_returning_phone_can_start_another_game(site, scoring, new_phone, script):
    page = new_phone(site + scoring, java_script_enabled=script)
    page.goto(site)
    expect(page.get_by_role("link", name="Continue")).to_contain_text("Thursday whist")
    page.get_by_text("Start a new pad").click()
    for seat in ("north", "east", "south", "west"):
        page.locator(f"#{seat}").fill(f"Mrs {seat}")
    page.get_by_text("Other games").click()
    page.get_by_role("radio", name="Long whist").check()
    page.get_by_role("button", name="Start scoring").click()
    page.wait_for_url("**/p/*")
    page.goto(f"{page.url}/next")
    expect(page.locator("[name=rules]:checked")).to_have_value("long")


@pytest.mark.parametrize("script", [True, False])
def test_the_rules_box_names_what_is_chosen(club, site, scoring, new_phone, script):
    page = new_phone(f"{site}{scoring}/next", java_script_enabled=script)
    heading = page.locator("summary", has_text="Rules")
    expect(heading).to_have_text("Rules Short whist")
    heading.click()
    page.get_by_role("radio", name="Long whist").check()
    if not script:
        page.get_by_role("button", name="Done").click()
    expect(heading).to_have_text("Rules Long whist")
    with page.expect_navigation():
        page.get_by_role("button", name="Start the rubber: Bo").click()
    assert (club.rubber().rules.name, club.rubber().seats.south.name) == ("long", "Bo")


@pytest.mark.parametrize("script", [True, False])
def test_back_from_the_preview_keeps_the_house_rules(site, scoring, new_phone, script):
    page = new_phone(f"{site}{scoring}/rubbers/1/rules", java_script_enabled=script)
    show, game = page.get_by_role("button", name="Show the effect"), page.locator("#house-game")
    page.get_by_role("checkbox", name="House rules").check()
    if not script:
        show.click()
    game.fill("7")
    for go_back in (page.go_back, page.get_by_role("link", name="Go back and change").click):
        show.click()
        expect(page.locator(".effect")).to_contain_text("Game at 7.")
        go_back()
        expect(game).to_have_value("7")


@pytest.mark.parametrize("host", ["localhost", HOME_NETWORK])
def test_forgetting_warns_of_waiting_taps_and_leaves_nothing(
    club, site, scoring, viewing, new_phone, host
):
    site = site.replace(HOME_NETWORK, host)
    page = new_phone(site)
    page.context.add_cookies([{"name": "pad-0", "value": scoring[1:], "url": site}])
    page.reload()
    kinds = ("taps", "screen")
    keys = [f"scorepad-{kind}-{club.pad.id}{end}" for kind in kinds for end in ("", "-viewing")]
    page.evaluate(
        """async ([keys, pages]) => {
            for (const key of keys) localStorage[key] = '[{"tricks": "7"}]';
            const cache = await globalThis.caches?.open("scorepad");
            for (const page of pages) await cache?.put(page, new Response(""));
        }""",
        [[*keys, "scorepad-taps-1"], ["/", scoring, viewing, "/p/another"]],
    )
    page.get_by_text("Forget on this phone").click()
    expect(page.get_by_role("alert")).to_contain_text("not sent yet")
    assert_usable(page)
    page.get_by_role("button", name="Yes, forget it").click()
    expect(page.get_by_role("status").first).to_have_text("This phone has forgotten the pad.")
    assert page.evaluate("Object.keys(localStorage)") == ["scorepad-taps-1"]
    assert [cookie["name"] for cookie in page.context.cookies()] == ["scorepad"]
    if host == "localhost":
        kept = """async () => (await (await caches.open("scorepad")).keys()).map((r) => r.url)"""
        assert page.evaluate(kept) == [f"{site}/p/another"]
