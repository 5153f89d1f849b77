import re
from itertools import islice

import pytest
from babel.messages.pofile import read_po, write_po
from bs4 import BeautifulSoup

from scorepad.web import language
from tests.support.phone import Phone
from tests.support.printed import Printed
from tests.support.screens import every_answer
from tests.support.sweeps import swept

SHOWN_ATTRIBUTES = ("aria-label", "placeholder", "title", "alt", "data-done")
SAME_IN_ANY_LANGUAGE = "Scorepad A4 Letter ns_tricks ½"
TYPED_BY_PLAYERS = "Thursday whist csv Cake lots too much Sæther Jørgen Us Them Whist"


def spoken(page):
    return page.html.html["lang"], page.words("h1")


ENGLISH, NORWEGIAN = ("en", "Keep score at whist"), ("nb", "Regnskap for whist")


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("nb", NORWEGIAN),
        ("nn", NORWEGIAN),
        ("no", NORWEGIAN),
        ("NB-no", NORWEGIAN),
        ("nn-NO,en;q=0.9", NORWEGIAN),
        ("en;q=0.5,no;q=0.8", NORWEGIAN),
        ("sv,nb;q=0.7,en;q=0.3", NORWEGIAN),
        ("nb;q=0.5,en-GB", ENGLISH),
        ("en-US,nb", ENGLISH),
        ("nb;q=0", ENGLISH),
        ("nl,de;q=0.9", ENGLISH),
        ("*", ENGLISH),
        ("", ENGLISH),
    ],
)
def test_a_phone_gets_the_language_that_its_browser_prefers(phone, accepted, expected):
    assert spoken(phone.open("/", headers={"Accept-Language": accepted})) == expected


def test_the_switch_sticks_on_that_phone_only(app, phone, scoring):
    assert spoken(phone.open("/").follow("Norsk")) == NORWEGIAN
    assert "Giv 1 · Anna gir" in phone.open(scoring).text
    assert "Deal 1 · Anna deals" in Phone(app).open(scoring).text
    assert spoken(phone.open("/?lang=xx")) == NORWEGIAN
    phone.open("/").follow("English")
    assert spoken(phone.open("/", headers={"Accept-Language": "nb"})) == ENGLISH


BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


@pytest.mark.parametrize("path", ["/", "/rules/deal?tricks=7&ns_revokes=add&ns_revokes=take"])
def test_a_browser_is_sent_on_to_the_address_without_the_language(phone, path):
    for code in ("nb", "en"):
        page = phone.open(f"{path}{'&' if '?' in path else '?'}lang={code}", headers=BROWSER)
        assert (page.path, page.html.html["lang"]) == (path, code)


@pytest.mark.parametrize("path", ["/%5Cnowhere", "/%09/nowhere", "/no%3Fwhere%23%25", "/bl%C3%A5"])
def test_an_odd_address_is_sent_on_as_it_came(phone, path):
    phone.open("/?lang=en")
    assert phone.client.get(f"{path}?lang=nb", headers=BROWSER).location == path


def test_a_browser_that_keeps_no_cookies_still_reads_the_page_in_either_language(app):
    phone = Phone(app, use_cookies=False)
    page = phone.open("/?lang=nb", headers=BROWSER)
    assert spoken(page) == NORWEGIAN
    switch = page.html.select_one("[hreflang]")["href"]
    assert spoken(phone.open(f"/{switch}", headers=BROWSER)) == ENGLISH


@pytest.mark.parametrize("accepted", ["", "*/*", "text/html, image/gif, */*; q=.2"])
def test_a_program_gets_its_language_from_one_request(app, club, viewing, accepted):
    club.play("9")
    program = app.test_client(use_cookies=False)
    for path in ("/sheet", "/sheet.pdf"):
        answer = program.get(f"{viewing}{path}?lang=nb", headers={"Accept": accepted})
        assert answer.status_code == 200
        assert "9 stikk" in shown(answer)
        assert any(each.startswith("lang=nb") for each in answer.headers.getlist("Set-Cookie"))


def test_a_rubber_is_told_in_norwegian_on_the_table_and_on_paper(clock, phone, club, scoring):
    club.play("9+ns3 8 5 13")
    table = phone.open(f"{scoring}?lang=nb")
    assert table.words(".won") == "Anna & Calle vinner, 2–0 i utganger: +7"
    assert "Utgang 2 til Anna & Calle dobbel, 2" in table.words(".ledger")
    pdf = Printed(phone.client.get(f"{scoring}/sheet.pdf").data)
    for sheet in (phone.open(f"{scoring}/sheet").text, pdf.text):
        assert "3 + 2, og 2 for robberen +7" in sheet
        assert "torsdag 3. april 2025" in sheet


@pytest.fixture
def masked(tmp_path, monkeypatch):
    """A language that is the Norwegian catalogue with ø for every letter."""

    def mask(text):
        return re.sub(r"(%\(\w+\)s)|[^\W\d]", lambda found: found[1] or "ø", text)

    with (language.CATALOGUES / "nb.po").open("rb") as source:
        catalogue = read_po(source)
    for message in filter(lambda message: message.id, catalogue):
        text = message.string
        message.string = tuple(map(mask, text)) if message.pluralizable else mask(text)
    with (tmp_path / "da.po").open("wb") as target:
        write_po(target, catalogue)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    monkeypatch.setitem(language.LANGUAGES, "da", "ø")
    return "da"


def shown(response):
    if response.mimetype == "application/pdf":
        return Printed(response.data).text
    if response.mimetype != "text/html" or response.location:
        return ""
    html = BeautifulSoup(response.text, "html.parser")
    for name_or_code in html.select(
        "script, code.to-copy, [hreflang], [name=time_zone] option:not([value=''])"
    ):
        name_or_code.extract()
    labels = [tag.get(name, "") for tag in html.find_all() for name in SHOWN_ATTRIBUTES]
    return " ".join([*html.find_all(string=True)[1:], *labels])


def words_in(text):
    return set(re.findall(r"[^\W\d_]+", re.sub(r"http\S+", "", text)))


@pytest.mark.slow
@pytest.mark.parametrize("most", [150, *swept(None)])
def test_no_word_on_any_page_or_pdf_bypasses_the_catalogue(
    clock, app, database, club, masked, most
):
    answers = list(islice(every_answer(app, database, club.pad, masked), most))
    names = " ".join(player.name for player in club.players().values())
    known = words_in(f"{SAME_IN_ANY_LANGUAGE} {TYPED_BY_PLAYERS} {names}")
    bypassing = {
        word: response.request.full_path
        for _template, response in answers
        for word in words_in(shown(response)) - known
        if word.strip("øØ")
    }
    assert bypassing == {}
    if most:
        return

    sources = {
        name: app.jinja_loader.get_source(app.jinja_env, name)[0]
        for name in app.jinja_env.list_templates()
    }
    extended = re.findall(r'extends "(.+?)"', "".join(sources.values()))
    pages = {name for name, source in sources.items() if "{% extends" in source} - set(extended)
    assert pages - {template for template, _response in answers} == set()
    assert {400, 403, 404, 409} <= {response.status_code for _template, response in answers}
    assert "application/pdf" in {response.mimetype for _template, response in answers}
