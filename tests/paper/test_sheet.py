from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from werkzeug.http import parse_options_header

from scorepad.paper.logic.sheet import score_sheet
from scorepad.whist.deal import Opening
from scorepad.whist.rules import LONG, League
from scorepad.whist.seats import BySide
from tests.support.codes import drawing_of, drawings_in
from tests.support.driver import Club
from tests.support.phone import Phone
from tests.support.play import deals
from tests.support.printed import A4, LETTER, Printed, has_code

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def says(phone, viewing):
    """Whether the sheet says this. The page and the PDF must agree."""

    def both_say(sentence, query=""):
        on_page = sentence in phone.open(f"{viewing}/sheet?{query}").words(".score-sheet")
        in_pdf = sentence in Printed(phone.client.get(f"{viewing}/sheet.pdf?{query}").data).text
        assert on_page == in_pdf
        return on_page

    return both_say


@pytest.fixture
def three_evenings(club):
    """The oldest is entered last, as if from paper."""
    club.play_rubber("13 13", evening=date(2025, 3, 27))
    club.play_rubber("0 0")
    club.play_rubber("13 0 13", "Anna Calle Bo Eva")
    club.play_rubber("13 13", evening=date(2025, 3, 20))


def titles(page):
    """Each rubber with its evening, whose date is in the head if there is only one."""
    found, day = [], ""
    for heading in page.html.select(".dates, .score-sheet section h2, thead th:first-child"):
        if heading.name == "th":
            found.append(f"{heading.text}, {day}")
        else:
            day = heading.text.removeprefix("Thursday ")
    return found


def correct(club, rubber, index, **typed):
    form = Phone(club.app).open(f"{club.scoring}/rubbers/1/deals/{rubber.entries[index].id}")
    page = form.press("Show the effect", **typed)
    assert page.press("Confirm").status == 200


MARCH_20, MARCH_27 = "Rubber 1, 20 March 2025", "Rubber 1, 27 March 2025"
TONIGHT = ["Rubber 1, 3 April 2025", "Rubber 2, 3 April 2025"]


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("", TONIGHT),
        ("rubber=3", TONIGHT[1:]),
        ("evening=2025-03-27", [MARCH_27]),
        ("from=2025-03-20&to=2025-03-27", [MARCH_20, MARCH_27]),
        ("from=2025-03-21", [MARCH_27, *TONIGHT]),
        ("from=&to=2025-03-26", [MARCH_20]),
        ("from=&to=", [MARCH_20, MARCH_27, *TONIGHT]),
        ("evening=2025-03-21", []),
    ],
)
def test_the_address_chooses_the_rubbers(three_evenings, phone, viewing, query, shown):
    page = phone.open(f"{viewing}/sheet?{query}")
    assert titles(page) == shown
    printed = Printed(phone.client.get(page.html.find("a", string="Download PDF")["href"]).data)
    assert printed.text.count("Rubber ") == len(shown)


def test_choices_are_made_on_the_page_and_keep_one_another(three_evenings, phone, scoring):
    page = phone.open(f"{scoring}/sheet").follow("Letter").follow("With QR code")
    assert titles(phone.open(f"{scoring}/sheet?rubber=3").follow("3 Apr 2025")) == TONIGHT
    assert titles(page.follow("27 Mar 2025")) == [MARCH_27]
    page = page.press("Show these dates", **{"from": "2025-03-01", "to": "2025-03-31"})
    assert "20 Mar 2025 to 27 Mar 2025" in page.words(".masthead")
    answer = phone.client.get(page.html.find("a", string="Download PDF")["href"])
    assert answer.headers["Content-Disposition"].endswith("=whist-2025-03-01-2025-03-31.pdf")
    assert Printed(answer.data).millimetres == LETTER
    assert "Scan to see the score" in Printed(answer.data).text
    assert not page.follow("No QR code").html.select(".score-sheet svg")


def test_totals_follow_players_across_seats(three_evenings, says):
    assert says("Bo +13 David +8 Anna −3 Eva −5 Calle −13")


def test_a_sheet_with_nothing_on_it_says_so(says):
    assert says("No deals yet.")
    assert says("No deals were played on those dates.", "from=0001-01-01&to=2020-01-01")


def test_an_evening_whose_new_rubber_has_no_deal_shows_the_last_play(club, phone, viewing):
    club.play_rubber("13 13", evening=date(2025, 3, 27))
    club.play_rubber("")
    assert titles(phone.open(f"{viewing}/sheet")) == [MARCH_27]


@pytest.mark.parametrize(
    ("played", "sentence"),
    [
        ("10 6+ns4", "2 Bo 4 honours at 4 4 7 tricks +1 1"),
        ("5+ew:add", "1 Anna Penalty +3 3 Revoke 8 tricks +2 2"),
        ("5+ew:take", "1 Anna 8 after the revoke +2 2 8 tricks Revoke −3 tricks 0"),
        ("again 7", "Misdeal: dealt again."),
        ("0", "1 Anna 0 13 tricks +7 5 Game 1 to Bo & David a treble, 3 Unfinished"),
    ],
)
def test_what_is_unusual_is_explained(club, says, played, sentence):
    club.play(played)
    assert says(sentence)


def test_a_score_from_paper_and_a_call(club, says):
    opening = Opening((BySide(10, 3),), BySide(8, 2))
    club.play_rubber([opening, *deals("call+ns3")], rules=LONG)
    assert says("Long whist. Game at 10.")
    assert says("From paper: 10–3, 8–2.")
    assert says("Called 3 honours +2 10")


def test_a_correction_leaves_no_trace_of_the_old_score(club, says):
    correct(club, club.play("9+ns3 8"), 0, tricks="7", honours="")
    assert says("1 Anna 7 tricks +1 1 0 2 Bo 8 tricks +2 3 0 Unfinished")


def test_deals_after_the_win_are_shown_as_not_counted(club, says):
    correct(club, club.play("13 7 8"), 1, tricks="13")
    assert says("Anna & Calle took 8 tricks. Not counted: the rubber was already won.")


def test_a_struck_rubber_prints_only_by_itself_and_is_marked(three_evenings, club, says):
    club.strike(3)
    assert not says("Eva")
    assert says("Struck out", "rubber=3")
    assert not says("Totals", "rubber=3")


def test_new_years_eve_in_new_york_is_not_filed_under_tomorrow(clock, phone, app):
    clock.time = datetime(2026, 1, 1, 0, 30, tzinfo=UTC)
    club = Club.start(app, time_zone="America/New_York")
    club.play("7")
    head = phone.open(f"{club.viewing}/sheet").words(".masthead")
    assert head.startswith("Whist score sheet Wednesday 31 December 2025")


@pytest.mark.parametrize(
    ("languages", "size"),
    [
        ("en-US,en;q=0.9", LETTER),
        ("fr-CA", LETTER),
        ("en-GB,en-US;q=0.8", A4),
        ("ca", A4),
        ("", A4),
    ],
)
def test_the_paper_follows_the_browsers_region(phone, viewing, languages, size):
    answer = phone.client.get(f"{viewing}/sheet.pdf", headers={"Accept-Language": languages})
    assert Printed(answer.data).millimetres == size


def test_the_phone_remembers_its_paper_for_every_sheet(phone, other_phone, viewing):
    def size(path, on=phone):
        return Printed(on.client.get(path).data).millimetres

    phone.open(f"{viewing}/sheet").follow("Letter")
    assert phone.open(f"{viewing}/sheet?paper=a3").status == 400
    assert phone.open(f"{viewing}/sheet").html.select("body.paper-letter")
    for path in (f"{viewing}/sheet.pdf", f"{viewing}/season.pdf", "/blank-sheet.pdf"):
        assert (size(path), size(path, other_phone)) == (LETTER, A4)
    assert size(f"{viewing}/sheet.pdf?paper=a4") == size("/blank-sheet.pdf") == A4


@pytest.mark.parametrize("path", ["sheet", "sheet.pdf"])
@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("evening=2025-02-30", 400, "Give the date as year-month-day"),
        ("from=yesterday", 400, "Give the date as year-month-day"),
        ("from=2025-04-03&to=2025-04-01", 400, "The last date is before the first."),
        ("paper=a3", 400, "The paper can be A4 or Letter."),
        ("rubber=2", 404, "no such rubber"),
        ("rubber=one", 404, "no such rubber"),
        ("rubber=" + "9" * 30, 404, "no such rubber"),
    ],
)
def test_a_bad_address_is_told_its_cause(phone, viewing, path, query, status, message):
    page = phone.open(f"{viewing}/{path}?{query}")
    assert page.status == status
    assert message in page.words("[role=alert]")


def test_dates_in_the_wrong_order_are_kept(phone, viewing):
    page = phone.open(f"{viewing}/sheet?from=2025-04-03&to=2025-04-01")
    typed = [field["value"] for field in page.html.select("details[open] input[type=date]")]
    assert typed == ["2025-04-03", "2025-04-01"]


@pytest.mark.parametrize("door", ["scoring", "viewing"])
def test_the_qr_code_is_off_until_asked_for_and_opens_the_viewing_link(
    request, phone, viewing, door
):
    site = "http://whist.example"
    address = f"{site}{request.getfixturevalue(door)}/sheet"
    assert not phone.open(address).html.select(".score-sheet svg")
    assert not Printed(phone.client.get(f"{address}.pdf").data).reader.pages[0].images

    on_page = phone.open(f"{address}?qr=1").html.select_one(".score-sheet")
    assert drawings_in(on_page) == [drawing_of(site + viewing)]
    printed = Printed(phone.client.get(f"{address}.pdf?qr=1").data)
    assert has_code(printed.reader.pages[0], site + viewing)


def test_the_viewing_page_never_holds_the_scoring_key(three_evenings, club, phone, viewing):
    assert club.pad.scoring_key not in str(phone.open(f"{viewing}/sheet?qr=1").html)


def test_only_a_short_sheet_is_live(club, phone, viewing):
    rows = (f"{number},2025-03-27,Anna,Bo,Calle,David,7" for number in range(1, 51))
    club.import_file("\n".join(["rubber,date,north,east,south,west,ns_tricks", *rows]))
    assert phone.open(f"{viewing}/sheet?from=&to=").html.select("main[data-revision]")
    club.play_rubber("13 13")
    assert phone.open(f"{viewing}/sheet").html.select("main[data-revision]")
    assert not phone.open(f"{viewing}/sheet?from=&to=").html.select("main[data-revision]")


def test_a_character_that_the_font_lacks_is_marked_and_explained(club, phone, viewing):
    rubber = club.play_rubber("7", "Anna Bo Ｋari Bo♥\ufe0f")  # noqa: RUF001
    club.file_rubber(rubber.id, rubber.evening, "Cake 🎂")
    text = Printed(phone.client.get(f"{viewing}/sheet.pdf").data).text
    assert "Anna & Kari" in text
    assert "Bo & Bo♥" in text
    assert "Note: Cake ☐" in text
    assert "☐ stands for a character that this PDF cannot show." in text


def test_an_evening_starts_with_its_winners_and_who_pays_whom(clock, club, says):
    club.play("13 13")
    assert not says(" pays ")
    club.change_settings(stake=2)
    # A stake that holds only after tonight does not count.
    clock.advance(days=7)
    club.change_settings(stake=5)
    clock.advance(days=-7)
    assert says("Anna and Calle are winning the evening")
    assert says("Anna +8 Calle +8 Bo −8 David −8 Bo pays Anna 16")
    assert says("David pays Calle 16")
    assert not says("the evening", "rubber=1")
    assert not says(" pays ", "rubber=1")


def test_past_results_count_and_get_no_deals_or_games(club, says):
    club.add_past(date(2025, 3, 20), "Anna Eva Bo David 7")
    club.add_past(date(2025, 3, 27), "Bo=2 Anna=-2")
    assert says("Thursday 27 March 2025")
    assert says("Bo wins the evening")
    assert says("Bo +2 Anna −2 Only the evening’s totals were kept.")
    everything = "from=&to="
    assert says("Totals Eva +7 Anna +5 Bo −5 David −7 Thursday 20 March 2025", everything)
    assert says("Anna & Eva beat Bo & David (7 rubber points).", everything)
    assert says("Totals: Bo +2, Anna −2.", everything)
    assert not says("Games", everything)
    assert not says("Rubber 1", everything)


def test_print_opens_tonight_and_not_a_date_in_the_future(club, phone, viewing):
    club.play_rubber("13 13", evening=date(2062, 4, 17))
    club.add_past(date(2062, 4, 24), "Anna=1 Bo=-1")
    club.play_rubber("7")
    assert titles(phone.open(f"{viewing}/sheet")) == TONIGHT[:1]


def test_two_leagues_are_not_added_together(club):
    rubber = club.play("13 13")
    other = replace(rubber, rules=replace(rubber.rules, league=League.DEALS))
    sheet = score_sheet("", enumerate([rubber, other], 1), None)
    assert [(totals.heading, totals.players[0].points) for totals in sheet.totals] == [
        ("Whist to a target", "+8"),
        ("Whist by the number of deals", "+8"),
    ]


def test_several_phones_can_download_at_once(three_evenings, app, viewing):
    def download(_):
        printed = Printed(app.test_client().get(f"{viewing}/sheet.pdf").data)
        fonts = printed.reader.pages[0]["/Resources"]["/Font"].values()
        described = (font["/FontDescriptor"] for font in fonts if "/FontDescriptor" in font)
        return printed.text, *(font["/FontFile2"].get_data() for font in described)

    with ThreadPoolExecutor(6) as phones:
        assert set(phones.map(download, range(12))) == {download(0)}


@pytest.mark.parametrize("path", ["/blank-sheet", "/blank-sheet.pdf"])
def test_a_blank_sheet_for_unknown_rules_offers_the_known(phone, path):
    page = phone.open(f"{path}?rules=bridge")
    assert page.status == 400
    assert "“bridge” is not a game" in page.words("[role=alert]")
    assert "The first side to reach 10 wins." in page.follow("Long whist").text


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("lang=en&rules=short-no-honours", "whist-blank-short-no-honours.pdf"),
        ("lang=nb&rules=long", "tomt-ark-lang-whist.pdf"),
        ("lang=nb&rules=short-no-honours", "tomt-ark-kort-whist-uten-honnører.pdf"),
    ],
)
def test_a_blank_sheet_is_named_in_the_language_of_its_reader(phone, query, name):
    header = phone.client.get(f"/blank-sheet.pdf?{query}").headers["Content-Disposition"]
    assert header.isascii()
    assert parse_options_header(header) == ("attachment", {"filename": name})
