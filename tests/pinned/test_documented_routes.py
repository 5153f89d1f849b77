"""The routes and fields that the manual shows, on which users' scripts rely."""

import re
from io import BytesIO

import pytest

from tests.support.phone import Page, fields_of

HTML, CSV, JSON, PDF = "text/html", "text/csv", "application/json", "application/pdf"
DAY = "2025-04-03"
STANDINGS = (
    *("", "?period=tonight", "?period=all", "?period=2025", f"?evening={DAY}"),
    *(f"?sort={sort}" for sort in ("points", "average", "share")),
    *(f"?league={each}" for each in ("rubber", "deals", "norwegian", "swedish", "minnesota")),
)
SHEETS = ("", "?rubber=1", f"?evening={DAY}", f"?from={DAY}&to=", "?paper=letter&qr=1", "?paper=a4")
EXPORTS = ("/deals", "/results", "/evenings", "/standings", "/drives", "/drives/1/drive")
WITH_NO_LINK = {
    HTML: ["/", "/rules", "/rules?rules=long", "/blank-sheet", "/import", "/drive", "/?lang=nb"],
    PDF: ["/blank-sheet.pdf", "/blank-sheet.pdf?rules=long&paper=letter"],
    "text/plain": ["/healthz"],
}
UNDER_EITHER_LINK = {
    HTML: [
        *("", "/history", f"/history?player=1&from={DAY}&to={DAY}", f"/history?before={DAY}"),
        *("/history?after=1", f"/evenings/{DAY}", "/results/1", "/rubbers/1", "/records"),
        *("/players/1/record", "/season", "/season?period=all&paper=letter"),
        *("/rules", "/share", "/files"),
        *(f"/standings{query}" for query in STANDINGS),
        *(f"/sheet{query}" for query in SHEETS),
    ],
    PDF: [*(f"/sheet.pdf{query}" for query in SHEETS), "/season.pdf", "/season.pdf?paper=letter"],
    CSV: [
        *(f"{name}.csv{query}" for name in EXPORTS for query in ("", "?separator=semicolon")),
        *(f"/standings.csv{query}" for query in (*STANDINGS, "?separator=comma")),
        *("/drives/season.csv", "/drives/season.csv?period=all&number=1&separator=semicolon"),
    ],
    JSON: ["/pad.json", "/drives/1/drive.json"],
    "image/png": ["/result.png", "/result.png?period=all"],
    "text/plain": ["/revision"],
}
UNDER_THE_SCORING_LINK = [
    *("/results/new", f"/results/new?kind=totals&evening={DAY}", "/imports", "/imports/1"),
    "/drives/1/tables",
]
FOUR = {"north": "Anna", "east": "Bo", "south": "Calle", "west": "David"}
RESULTS = b"date,winner_1,winner_2,loser_1,loser_2,points\n2019-03-07,Anna,Bo,Calle,David,7\n"

pytestmark = pytest.mark.usefixtures("clock")


def send(page, field, **fields):
    """Post the form that has this field, with all its hidden fields, as a script does."""
    element = page.html.select_one(f"[name={field}]")
    form = (
        page.html.find(id=element["form"]) if element.get("form") else element.find_parent("form")
    )
    data = fields_of(form).to_dict() | fields
    return page.client.post(form.get("action") or page.path, data=data)


def preview(phone, path):
    return Page(phone.client, send(phone.open(path), "file", file=(BytesIO(RESULTS), "old.csv")))


@pytest.fixture
def scoring(phone):
    started = send(phone.open("/"), "north", **FOUR, name="Club", dealer="east", rules="short")
    assert started.status_code == 303
    assert re.fullmatch(r"/p/\w{26}", started.location)
    return started.location


@pytest.fixture
def viewing(phone, scoring):
    """The viewing link, once the pad has a won rubber, an imported result and a drive."""
    phone.open(scoring).press("tricks=13").press("tricks=13")
    preview(phone, f"{scoring}/files").press("confirm=new")
    drive = phone.open(f"{scoring}/drives/new").press("Start the", unnamed="4", entry="tables")
    drive.press("Keep score at one table")
    return re.search(r"/v/\w{26}", phone.open(f"{scoring}/share").response.text)[0]


def answers(app, link, paths):
    sent = {path: app.test_client().get(link + path, buffered=True) for path in paths}
    return {path: (answer.status_code, answer.mimetype) for path, answer in sent.items()}


def assert_all_answer(app, link, paths_by_type):
    expected = {path: (200, kind) for kind, paths in paths_by_type.items() for path in paths}
    assert answers(app, link, expected) == expected


def test_the_routes_with_no_link(app):
    assert_all_answer(app, "", WITH_NO_LINK)


def test_the_routes_under_either_link(app, scoring, viewing):
    for link in (scoring, viewing):
        assert_all_answer(app, link, UNDER_EITHER_LINK)
    unknown = [f"/standings?{name}=other" for name in ("period", "evening", "sort", "league")]
    assert answers(app, viewing, unknown) == dict.fromkeys(unknown, (404, HTML))


def test_the_routes_under_the_scoring_link_alone(app, scoring, viewing):
    assert_all_answer(app, scoring, {HTML: UNDER_THE_SCORING_LINK})
    refused = dict.fromkeys(UNDER_THE_SCORING_LINK[:-1], (403, HTML))
    assert answers(app, viewing, refused) == refused


def test_a_browser_that_chooses_a_language_is_redirected(phone):
    page = phone.open("/rules?lang=nb", headers={"Accept": "application/xhtml+xml"})
    assert (page.path, page.html.html["lang"]) == ("/rules", "nb")


def test_a_good_write_redirects_and_changes_the_revision(phone, scoring):
    revisions = [phone.open(f"{scoring}/revision").response.text]
    taps = (("tricks", "7"), ("honours", "ew3"), ("tricks", "13"), ("tricks", "13"))
    for name, value in (*taps, ("next", "same")):
        assert send(phone.open(scoring), name, **{name: value}).status_code == 303, (name, value)
        revisions.append(phone.open(f"{scoring}/revision").response.text)
    assert len(set(map(int, revisions))) == 6


@pytest.mark.parametrize("confirm", ["new", "all"])
@pytest.mark.parametrize("is_new_pad", [False, True])
def test_an_import_is_confirmed_from_its_preview(phone, scoring, is_new_pad, confirm):
    page = preview(phone, "/import" if is_new_pad else f"{scoring}/files")
    assert "new" in page.values("button[name=confirm]")
    done = send(page, "confirm", confirm=confirm)
    assert done.status_code == 303
    link = re.match(r"/p/\w{26}", done.location)[0]
    assert (link != scoring) == is_new_pad
    assert "2019-03-07,Anna,Bo,Calle,David,7" in phone.open(f"{link}/results.csv").response.text


def test_a_drive_is_started_and_played_by_its_fixed_names(phone, other_phone):
    form = phone.open("/drive")
    assert form.values("[name=entry]") == ["cards", "tables"]
    assert form.html.select("[name=movement]")
    names = ["Anna", "Bo", "Calle", "David", "Eli", "Finn", "Gro", "Hans"]
    started = send(form, "players", players="\n".join(names), hands="4", entry="tables")
    assert started.status_code == 303
    assert re.fullmatch(r"/p/\w{26}/drives/1", started.location)
    links = phone.open(f"{started.location}/tables").html.select("a[href*='/t/']")
    paths = dict.fromkeys(re.search(r"/t/\w{26}", link["href"])[0] for link in links)
    for path, four in zip(paths, (names[:4], names[4:]), strict=True):
        table = phone.open(path)
        assert all(name in table.text for name in four)
        assert sorted(map(int, table.values("button[name=tricks]"))) == list(range(14))
        assert send(table, "tricks", tricks="8").status_code == 303
    # Another phone at the same table has just entered a hand.
    asked = other_phone.open(path).press("tricks=8")
    assert asked.status == 409
    assert send(asked, "answer", answer="yes").status_code == 303
