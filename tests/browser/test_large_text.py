"""The pages beside the table, at 200% text and 200% zoom, upright and turned."""

from itertools import islice

import pytest

from scorepad.whist.rules import LONG
from tests.support.chromium import set_text_size
from tests.support.files import CLEAN
from tests.support.sweeps import swept

NAMES = ["Ingebjørg", "Anne Grethe", "Hans Kristian", "Bo"]
# Width, height and the browser's text size. A zoomed screen is half as wide and high.
SCREENS = [
    (360, 548, 16),
    (360, 548, 32),
    (180, 274, 16),
    (640, 280, 16),
    (640, 280, 32),
    (320, 140, 16),
]

# Words and scores on two lines, names that their fields cut short, and sideways scrolling.
# It gives no list until the page has taken the size.
BROKEN = """([names, width, text]) => {
    const root = document.documentElement;
    if (innerWidth !== width || getComputedStyle(root).fontSize !== `${text}px`) return null;
    // The example of a spreadsheet is a picture, and keeps its shape.
    const faults = [root, ...document.querySelectorAll(".scrolls")]
        .filter((box) => !box.matches(".scrolls:has(.example)"))
        .filter((box) => box.scrollWidth > box.clientWidth)
        .map((box) => `${box.localName} scrolls sideways`);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest(".address, .unseen, svg")) continue;
        for (const word of text.data.matchAll(/\\d+–\\d+|[\\p{L}\\u00ad]+/gu)) {
            if (word[0].includes("\\u00ad")) continue;
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const parts = [...range.getClientRects()].filter(({ width }) => width > 0);
            const width = parts.reduce((sum, part) => sum + part.width, 0);
            const wouldFit = width < 0.8 * innerWidth;
            if (parts.length > 1 && parts[0].top !== parts[1].top && wouldFit) faults.push(word[0]);
        }
    }
    const ruler = document.createElement("canvas").getContext("2d");
    for (const field of document.querySelectorAll("input:not([type=hidden]), select")) {
        const name = field.selectedOptions?.[0].text ?? field.value;
        if (!names.includes(name)) continue;
        const style = getComputedStyle(field);
        ruler.font = `${style.fontSize} ${style.fontFamily}`;
        const taken = 2 * parseFloat(style.paddingLeft) + (field.options ? 20 : 0);
        if (ruler.measureText(name).width > field.clientWidth - taken) faults.push(name);
    }
    return [...new Set(faults)];
}"""


@pytest.fixture
def rubber(club, phone, scoring):
    for number, name in enumerate(NAMES, 1):
        phone.open(f"{scoring}/players/{number}").press("Save the name", name=name)
    phone.open(f"{scoring}/players").press("Add the player", name="Hans Christian")
    phone.open(f"{scoring}/settings").press("Save", stake="0.50")
    won = club.play_rubber("9+ns3 0 2 misdeal 13 7+ew:add 13 13", rules=LONG)
    club.play_rubber("13 13 9 0")
    return won


def visit_every_page(page, site, scoring, rubber):
    """Open each page in turn, and yield its name."""
    yield "start"
    deal = f"/rubbers/1/deals/{rubber.entries[5].id}"
    for path in (
        *(
            "/history",
            "/rubbers/1",
            f"/evenings/{rubber.evening}",
            "/standings",
            "/sheet",
            "/season",
            "/records",
            "/share",
            "/share/scoring",
            "/delete",
        ),
        *("/players", "/players/3", "/players/5/merge?into=3", "/settings", "/next"),
        *("/rubbers/2/seats", "/rubbers/2/paper", "/rubbers/2/rules", deal),
        "/revoke?check=1&tricks=13&ew_revokes=1",
        "/files",
    ):
        page.goto(site + scoring + path)
        yield path
    for name, text in (("questions", "ns_tricks\n9"), ("preview", CLEAN)):
        page.goto(f"{site}/import")
        file = {"name": "old.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.locator("[type=file]").set_input_files(file)
        with page.expect_navigation():
            page.locator("button.primary").click()
        yield name
    page.goto(site + scoring)
    for path in ("/", "/blank-sheet"):
        page.goto(site + path)
        yield path


@pytest.mark.parametrize(
    ("locale", "most_pages"), [("nb-NO", 6), *swept(("en-GB", None), ("nb-NO", None))]
)
def test_words_names_and_scores_stay_whole(site, scoring, rubber, new_phone, locale, most_pages):
    page, faults = new_phone(site, locale=locale), []
    session = page.context.new_cdp_session(page)
    for field, name in zip(page.locator(".pair input").all(), NAMES, strict=True):
        field.fill(name)
    for path in islice(visit_every_page(page, site, scoring, rubber), most_pages):
        page.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")
        for width, height, text in SCREENS:
            # Playwright's own resizing waits for a picture, which takes far longer.
            size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            session.send("Emulation.setDeviceMetricsOverride", size)
            set_text_size(page, text)
            if found := page.wait_for_function(BROKEN, arg=[NAMES, width, text]).json_value():
                faults.append(f"{path} at {width}×{height}, {text} px: {', '.join(found)}")
    assert not faults, "\n".join(faults)
