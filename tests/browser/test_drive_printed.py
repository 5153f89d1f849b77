"""A drive's sheets on paper, both as PDFs and as Chromium prints them, and on a phone."""

import pytest
from playwright.sync_api import expect

from scorepad.drives.rules.ranking import Among, Prizes
from tests.browser.timers import let_pass
from tests.support import chromium
from tests.support.drives import StoredDrive
from tests.support.printed import A4, LETTER, Printed
from tests.support.sweeps import crossed, swept

SIZES = {"a4": A4, "letter": LETTER}
LONGEST_TITLE = "St Mary’s Village Hall Christmas Whist Drive and Raffle 2025"


def long_names(count):
    return [f"Wilhelmina Montgomery-Wood {number:03}" for number in range(count)]


@pytest.fixture(params=["PDF", "browser"])
def on_paper(request, club):
    """Each sheet has the paper that was asked for, and neither of the pad's links."""

    def printed(path, paper, query=""):
        query = f"paper={paper}&{query}"
        if request.param == "PDF":
            data = request.getfixturevalue("phone").client.get(f"{path}.pdf?{query}").data
        else:
            site, new_phone = map(request.getfixturevalue, ("site", "new_phone"))
            page = new_phone(f"{site}{path}?{query}", java_script_enabled=False)
            data = page.pdf(prefer_css_page_size=True, display_header_footer=True)
        sheet = Printed(data)
        assert sheet.millimetres == SIZES[paper]
        assert not any(map(sheet.holds, (club.pad.scoring_key, club.pad.viewing_key, "Download")))
        return sheet

    return printed


@pytest.mark.parametrize(
    ("hands", "paper", "on_each_page"),
    [
        (12, "letter", [4, 4, 1]),
        (24, "a4", [3, 3, 3]),
        *swept((1, "a4", [4, 4, 1]), (24, "letter", [3, 3, 3]), (60, "letter", [2, 2, 2, 2, 1])),
    ],
)
def test_cards_share_pages_and_none_is_split(club, on_paper, hands, paper, on_each_page):
    drive = StoredDrive(club, long_names(9), hands=hands, name=LONGEST_TITLE)
    printed = on_paper(f"{drive.scoring}/score-cards", paper)
    for said in ("Wilhelmina", "Total at the end", "The winners part"):
        assert [page.count(said) for page in printed.pages] == on_each_page
    assert printed.text.count("Hearts") == 9 * len(range(0, hands, 4))


def test_the_browser_prints_at_true_size_and_keeps_text_in_its_place(club, site, new_phone):
    listed = ["Anne-Margrethe", "王芳", "ليلى حداد", "﷽" * 9]
    page = new_phone(f"{site}{StoredDrive(club, listed).scoring}/door?paper=a4")
    assert all(name in page.locator(".leaves").aria_snapshot() for name in listed[:3])
    page.set_viewport_size({"width": 900, "height": 1200})
    page.emulate_media(media="print")
    leaf = page.get_by_role("group", name="Page 1")
    assert round(leaf.bounding_box()["width"] / 96 * 25.4) == 180
    name = page.get_by_text(listed[0])
    width = name.bounding_box()["width"]
    leaf.evaluate("leaf => leaf.style.fontFamily = 'monospace'")
    assert name.bounding_box()["width"] == pytest.approx(width, abs=2)
    fence = page.get_by_text("﷽").first.locator("..")
    expect(fence).to_have_css("overflow", "hidden")


@pytest.mark.parametrize(("paper", "query", "pages"), [("a4", "", 3), ("letter", "flat=1", 2)])
def test_table_numbers_stand_or_lie(club, on_paper, paper, query, pages):
    drive = StoredDrive(club, 12, name=LONGEST_TITLE)
    printed = on_paper(f"{drive.scoring}/tables", paper, query)
    assert len(printed.pages) == pages
    assert printed.text.count("Scan this") == (3 if query else 6)
    assert "Up to table 1" in printed.pages[-1]
    assert not any(map(printed.holds, club.table_keys(drive.id).values()))


@pytest.mark.parametrize(("players", "most_pages"), [(33, 1), *swept((9, 1), (199, 5))])
def test_the_door_has_everyone(club, on_paper, players, most_pages):
    drive = StoredDrive(club, long_names(players), hands=24)
    printed = on_paper(f"{drive.scoring}/door", "letter", "qr=1")
    assert len(printed.pages) <= most_pages
    starts, rota = printed.text.replace(" ", "").split("Whositsout", 1)
    assert all(name.replace(" ", "") in starts for name in long_names(players))
    assert rota.count("Wilhelmina") == 24 * (players % 4)


@pytest.mark.parametrize(("players", "paper"), [(32, "letter"), *swept((4, "a4"), (200, "letter"))])
def test_the_result_is_one_page_however_many_play(club, on_paper, players, paper):
    prizes = Prizes(Among.EACH_KIND, 10, Among.EACH_KIND, Among.EACH_KIND)
    drive = StoredDrive(club, long_names(players), hands=2, prizes=prizes).play_through()
    [page] = on_paper(f"{drive.scoring}/result", paper).pages
    awards, ranking = page.replace(" ", "").split("Ranking")
    assert "Firstprize" in awards
    assert all(name.replace(" ", "") in ranking for name in long_names(players))


@crossed(sheet=["score-cards", "tables", "door?qr=1", "result"], locale=["en-GB", "nb-NO"])
def test_the_sheets_are_usable_on_a_phone(club, site, new_phone, sheet, locale):
    scheme = "light" if locale == "en-GB" else "dark"
    listed = [*long_names(3), "W" * 30, ""]
    drive = StoredDrive(club, listed, name=LONGEST_TITLE).play_through(until=3)
    page = new_phone(f"{site}{drive.scoring}/{sheet}", locale=locale, color_scheme=scheme)
    page.locator("#choices summary").click()
    chromium.assert_usable(page)
    chromium.double_text_size(page)
    assert not chromium.scrolls_sideways(page)


def test_the_result_follows_play(club, site, new_phone):
    drive = StoredDrive(club, 4)
    page = new_phone(f"{site}{drive.viewing}/result")
    expect(page.get_by_text("There is no result yet.")).to_be_visible()
    drive.play(1, 9)
    let_pass(page)
    expect(page.get_by_text("Anna and Calle")).to_be_visible()
