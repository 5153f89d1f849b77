"""A game without rubbers never speaks of them, and its points stay apart from rubber points."""

import re
from datetime import date
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup

from scorepad.whist.house import read_rules
from tests.support.phone import words_in
from tests.support.printed import Printed
from tests.support.sweeps import swept
from tests.support.walk import Request, crawl, put_back, stored

# Where another game is offered, or a spreadsheet's headings are shown.
ABOUT_OTHER_THINGS = "[data-rules-box], .other-rules, .example"


def rubbers_in(response):
    if response.mimetype == "application/pdf":
        text = Printed(response.data).text
    elif response.mimetype == "text/html" and not response.location:
        html = BeautifulSoup(response.text, "html.parser")
        for part in html.select(ABOUT_OTHER_THINGS):
            part.extract()
        text = words_in(html)
    else:
        return []
    return re.findall(r".{0,30}r[ou]bber.{0,20}", text.replace("\xad", ""), re.IGNORECASE)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "played", "code", "every_record"),
    [
        ("american", ["13", "9 misdeal"], "en", False),
        *swept(
            ("american", ["13", "9 misdeal"], "en", True),
            ("norwegian deals=2", ["9+ns 3+ew+ns:take", "9+low"], "nb", True),
        ),
    ],
)
def test_no_page_of_the_pad_says_rubber(
    database, club, phone, scoring, name, played, code, every_record
):
    rules = read_rules(name)
    club.change_settings(name="", time_zone=club.pad.time_zone, stake=Decimal(1))
    for words in played:
        club.play_rubber(words, rules=rules)
    club.add_past(date(2019, 3, 7), "Anna Calle Bo David 7", rules=rules)
    phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"], before = code, stored(database)

    def start_afresh():
        put_back(database, before)
        phone.client.delete_cookie("lang")

    starts = [Request.to("GET", scoring)]
    said = {
        request.path.removeprefix(scoring): found
        for request, response in crawl(
            phone.client, starts, start_afresh, every_record=every_record
        )
        if request.path.startswith(scoring) and dict(request.query).get("rules", name) == name
        if (found := rubbers_in(response))
    }
    assert said == {}


def test_each_league_of_an_evening_has_its_own_words_and_payments(club, phone, scoring):
    club.change_settings(name="", time_zone=club.pad.time_zone, stake=Decimal(1))
    for name, words in (("short", "13 13"), ("short deals=1", "4"), ("swedish deals=1", "5+ns")):
        club.play_rubber(words, rules=read_rules(name))
    sheet = phone.open(f"{scoring}/sheet").text
    assert sheet.count("are winning the evening") == 3
    assert {"Rubber 1", "Game 2", "Game 3"} <= set(re.findall(r"\w+ \d", sheet))
    for text in (sheet, phone.open(f"{scoring}/evenings/{club.pad.evening}").text):
        assert set(re.findall(r"pays \w+ (\d+)", text)) == set("348")
    assert "Tonight Swedish whist: Bo +4" in phone.open(scoring).text
