"""What the import asks about a file, on a phone with JavaScript off."""

from datetime import date
from pathlib import Path

import pytest

from benchmarks.workbook import workbook
from tests.support.files import read, upload
from tests.support.phone import Phone

CLUB = Path(__file__).parents[1] / "formats" / "samples" / "club.xlsx"
OUR_OWN = """\
Year,Round,Us 1,Us 2,Tricks_Won,Them 1,Them 2
2019,1,Eva,Finn,13,Gro,Hal
2019,2,Eva,Finn,12,Gro,Hal
"""


@pytest.fixture
def send(app, scoring):
    phone = Phone(app)
    post = phone.client.post
    phone.client.post = lambda *to, **sent: post(*to, content_type="multipart/form-data", **sent)
    return lambda text: phone.open(f"{scoring}/files").press("Show a preview", file=upload(text))


@pytest.fixture
def imported(club):
    def confirm(preview):
        preview.press("confirm=new")
        [rubber] = club.rubbers()
        names = " ".join(player.name for player in rubber.seats)
        return rubber.evening, names, [entry.deal.tricks.ns for entry in rubber.entries]

    return confirm


MEANINGS = ["year", "", "north", "south", "ns_tricks", "east", "west"]


def chosen(page):
    return page.values("option[selected]")


def with_columns(page, meanings, **fields):
    names = [each["name"] for each in page.html.select("select")]
    return page.press("Show a preview", **dict(zip(names, meanings, strict=True)), **fields)


def answering(page, *answers):
    """Fill in the page's fields, in their order."""
    names = dict.fromkeys(
        each["name"] for each in page.html.select("form input:not([type=hidden])")
    )
    return page.press("Show a preview", **dict(zip(names, answers, strict=True)))


def test_the_groups_own_headings_are_asked_about_and_nothing_is_guessed(send, imported):
    page = send(OUR_OWN)
    assert (page.status, chosen(page)) == (200, ["year", *[""] * 6])
    assert "Tricks_Won 13 · 12" in page.text
    page = with_columns(page, MEANINGS)
    assert "Under “Round”: 1 · 2" in page.words(".left-out")
    assert imported(page) == (date(2019, 1, 1), "Eva Gro Finn Hal", [13, 12])


@pytest.mark.parametrize("heading", ["Played", ""])
def test_so_is_a_column_that_could_hold_the_dates(send, club, heading):
    page = send(f"{heading},Winners,Losers,Points\n7.3.19,A & B,C & D,7")
    assert chosen(page) == ["", "winners", "losers", "points"]
    with_columns(page, ["date", *chosen(page)[1:]]).press("confirm=new")
    assert club.past_results()[0].evening == date(2019, 3, 7)


def test_the_answers_are_kept_through_every_later_question_and_can_be_changed(send, imported):
    page = send("Når;Vi;Vert\n03/04/62;9;Ayşe".encode("cp1254"))
    page = with_columns(page, ["date", "ew_tricks", "north"])
    assert "Line 2: Which day is 03/04/62?" in page.text
    page = answering(page, "month-first", "1900", "Bo", "Eva", "Gro")
    page = page.press("Change how the file is read")
    assert chosen(page) == ["date", "ew_tricks", "north"]
    [turkish] = (each for each in page.html.select(".choice") if "Ayşe" in each.text)
    page = page.press("Show a preview", encoding=turkish.input["value"], dates="day-first")
    assert imported(page) == (date(1962, 4, 3), "Ayşe Bo Eva Gro", [4])


def test_a_fault_names_the_own_heading_and_a_corrected_file_keeps_the_answers(send, imported):
    page = with_columns(send(OUR_OWN.replace("12", "21")), MEANINGS)
    assert (page.status, chosen(page)) == (400, MEANINGS)
    assert page.words("[role=alert]").startswith("Line 3: Tricks_Won is “21”")
    page = page.press("Show a preview", file=upload(OUR_OWN))
    assert imported(page) == (date(2019, 1, 1), "Eva Gro Finn Hal", [13, 12])


def test_an_answer_is_not_used_for_other_headings(send):
    page = with_columns(send("Us,Them\n9,5"), ["ns_tricks", "ew_tricks"])
    assert chosen(page.press("Show a preview", file=upload("Them,Us\n4,9"))) == ["", ""]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (["year", "", "", "", "points", "", ""], "These columns do not give a result."),
        (["", "ns_tricks", "", "", "ns_tricks", "", ""], "Two columns are headed Round and Tricks"),
    ],
)
def test_answers_that_cannot_be_used_are_shown_again_with_the_reason(send, answers, message):
    page = with_columns(send(OUR_OWN), answers)
    assert (page.status, chosen(page)) == (400, answers)
    assert message in page.words("[role=alert]")


def test_a_table_that_was_misunderstood_can_have_its_columns_chosen(send, club):
    page = send("Date,Anna,Bo,Weather\n7.3.19,5,-5,Rain")
    assert "Weather has “Rain”" in page.words("[role=alert]")
    with_columns(page, ["date", "player", "player", "rubber_note"]).press("confirm=new")
    assert club.past_results()[0].note == "Rain"


def test_points_under_names_with_no_dates_ask_when_they_were_played(send, club):
    page = send("Ingrid,Tom,Maud,Peter\n5,-5,3,-3\n1,2,-1,-2")
    assert "When was it played?" in page.text
    answering(page, "2025-04-17").press("confirm=new")
    assert [each.evening for each in club.past_results()] == [date(2025, 4, 17)] * 2


def test_dates_without_a_year_ask_for_it_with_the_sheets_name_filled_in(send, club):
    sheets = {"2017": "Date,A,B\n5.1.,1,-1", "Later": "Date,A,B\n5.1.,2,-2"}
    page = send(workbook(sheets)).press("Show a preview")
    assert page.values("input[inputmode]") == ["2017", ""]
    page = answering(page, "2017", "18")
    assert (page.status, page.values("input[inputmode]")) == (400, ["18"])
    answering(page, "2018").press("confirm=new")
    assert [each.evening for each in club.past_results()] == [date(2017, 1, 5), date(2018, 1, 5)]


def test_a_workbooks_sheets_are_ticked_one_by_one(send, imported):
    page = send(CLUB.read_bytes())
    assert page.values("[name=sheet]") == ["Read me", "Deals", "Rubbers", "Evenings", "Broken"]
    assert page.values("[name=sheet]:checked") == ["Deals", "Rubbers", "Evenings", "Broken"]
    page = page.press("Show a preview")
    assert page.words("[role=alert]").startswith("Sheet “Broken”, row 2: Bo is “#")
    page = page.press("Show a preview", sheet=["Deals", "Evenings"])
    assert "Sheet “Rubbers”:" in page.words(".left-out")
    assert imported(page) == (date(2025, 4, 3), "Åse Bo Łucja Jørgen", [13, 13])


@pytest.mark.parametrize(("keep", "won"), [("pad", [7]), ("file", [6]), ("both", [6, 7])])
def test_sheets_that_disagree_about_an_evening_are_shown_side_by_side(send, club, keep, won):
    sheets = {
        "Summary": "Date,A,B,C,D\n7.3.19,6,6,-6,-6",
        "2019": "Date,Winners,Losers,Points\n7.3.19,A & B,C & D,7",
    }
    page = send(workbook(sheets)).press("Show a preview")
    assert "A +7 B +7" in page.words(".totals").replace(" new to this pad", "")
    [choice] = page.html.select(".versions :checked")
    assert choice.parent.text == "Keep the other sheets’"
    page.press("confirm=new", **{choice["name"]: keep})
    assert [each.scores[0][1] for each in club.past_results()] == won


@pytest.mark.parametrize(
    ("rows", "won"),
    [
        ("31.3.19,9,9,-9,-9\n30.4.19,1,1,-1,-1", 10),
        ("1.3.19,9,9,-9,-9\n1.4.19,1,1,-1,-1", 10),
        ("31.3.19,9,9,-9,-9", 10),
        ("31.12.19,10,10,-10,-9", 10),
        ("28.2.19,4,4,-4,-4\n31.3.19,9,9,-9,-9", 14),
        ("31.3.19,4,4,-4,-4", 14),
    ],
)
def test_a_sheet_that_adds_up_months_counts_only_for_what_it_adds(send, club, rows, won):
    rubbers = "".join(f"\n{row},A & B,C & D" for row in ("7.3.19,7", "14.3.19,2", "4.4.19,1"))
    sheets = {"Sums": f"Date,A,B,C,D\n{rows}", "2019": "Date,Points,Winners,Losers" + rubbers}
    send(workbook(sheets)).press("Show a preview").press("confirm=new")
    assert sum(each.scores[0][1] for each in club.past_results()) == won


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
def test_past_results_are_offered_as_downloads_that_read_back(app, club, viewing, separator):
    assert not Phone(app).open(f"{viewing}/files").html.select("section.card")
    club.add_past(date(2019, 3, 7), "Anna -Bo 007 Sum 7")
    club.add_past(date(2019, 3, 14), "Us=5 -Bo=-2 007=0")
    page, back = Phone(app).open(f"{viewing}/files"), []
    for link in page.html.select("section.card a"):
        if ("semicolon" in link["href"]) == (separator == "semicolon"):
            back += read(page.client.get(link["href"]).data).past_results

    def told(results):
        return [(r.evening, [(player.name, won) for player, won in r.scores]) for r in results]

    assert [(day, sorted(scores)) for day, scores in told(back)] == [
        (day, sorted(scores)) for day, scores in told(club.past_results())
    ]


def test_no_link_to_another_language_can_lose_the_file(app):
    form = Phone(app).open("/import")
    assert form.html.select("[hreflang]")
    assert not form.press("Show a preview", file=upload(OUR_OWN)).html.select("[hreflang]")
