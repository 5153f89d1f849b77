"""What the import asks about a file, on a phone with JavaScript off."""

from datetime import date
from pathlib import Path

import pytest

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


def chosen(page):
    return page.values("option[selected]")


def test_the_groups_own_headings_are_asked_about_with_the_answers_filled_in(send, imported):
    page = send(OUR_OWN)
    assert page.status == 200
    assert page.words(".example").startswith("Year Round Us 1 Us 2 Tricks_Won Them 1 Them 2 2019 1")
    assert imported(page.press("Show a preview")) == (
        date(2019, 1, 1),
        "Eva Gro Finn Hal",
        [13, 12],
    )


def test_the_columns_are_kept_through_every_later_question(send, imported):
    page = send("Når;Vi;Vert\n03/04/62;9;Paweł".encode("cp1250", "replace")).press("Paweł")
    page = page.press("Show a preview", columns=["0 date", "1 ew_tricks", "2 north"])
    page = page.press("3 April").press("1962")
    page = page.press("Choose which column is which", east="Bo", south="Eva")
    assert chosen(page) == ["0 date", "1 ew_tricks", "2 north"]
    page = page.press("Show a preview").press("Show a preview", west="Gro")
    assert imported(page) == (date(1962, 4, 3), "Paweł Bo Eva Gro", [4])


def test_a_fault_names_the_own_heading_and_a_corrected_file_keeps_the_answers(send, imported):
    answers = ["0 year", "2 south", "3 north", "4 ns_tricks", "5 west", "6 east"]
    page = send(OUR_OWN.replace("12", "21")).press("Show a preview", columns=answers)
    assert (page.status, chosen(page)) == (400, answers)
    assert page.words("[role=alert]").startswith("Line 3: Tricks_Won is “21”")
    page = page.press("Show a preview", file=upload(OUR_OWN))
    assert imported(page) == (date(2019, 1, 1), "Finn Hal Eva Gro", [13, 12])


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (["0 year", "9 ns_tricks", "4 points", "junk"], "Choose the column that holds the tricks."),
        (["1 ns_tricks", "4 ns_tricks"], "Two columns are headed Round and Tricks_Won"),
    ],
)
def test_answers_that_cannot_be_used_are_shown_again_with_the_reason(send, answers, message):
    page = send(OUR_OWN).press("Show a preview", columns=answers)
    assert (page.status, message in page.words("[role=alert]")) == (400, True)
    assert answers[0] in chosen(page)


def test_choosing_another_shape_guesses_again(send):
    page = send(OUR_OWN).press("One rubber")
    assert page.words("[aria-pressed=true]") == "One rubber"
    assert chosen(page)[1:] == ["2 winner_1", "3 winner_2", "4 points", "5 loser_1", "6 loser_2"]


def test_a_table_that_was_misunderstood_can_have_its_columns_chosen(send):
    page = send("date,ns_tricks\n2019,9")
    assert "cannot be read as a date" in page.words("[role=alert]")
    assert chosen(page.press("Choose which column is which")) == ["0 year", "1 ns_tricks"]


def test_a_workbook_asks_for_its_sheet(send, imported):
    page = send(CLUB.read_bytes())
    assert page.values("button[name=sheet]") == ["*", "Deals", "Rubbers", "Evenings", "Broken"]
    assert imported(page.press("Deals")) == (date(2025, 4, 3), "Åse Bo Łucja Jørgen", [13, 13])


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


def test_a_score_for_each_pair_is_not_guessed_to_be_tricks(send):
    page = send("Date,Pair 1,Pair 2,Score 1,Score 2\n2024-03-06,Eva & Finn,Gro & Hal,5,3")
    assert chosen(page) == ["0 date"]
    assert "Scorepad reads four kinds of row" in page.words(".notice")


def test_no_link_to_another_language_can_lose_the_file(app):
    form = Phone(app).open("/import")
    assert form.html.select("[hreflang]")
    question = form.press("Show a preview", file=upload(OUR_OWN))
    assert not question.html.select("[hreflang]")
    assert not question.press("Show a preview").html.select("[hreflang]")
