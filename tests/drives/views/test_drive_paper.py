"""What a drive's sheets say. How they come out on paper is tested in the browser."""

import re
from io import BytesIO

import pytest
from PIL import Image
from werkzeug.http import parse_options_header

from scorepad.drives.logic import entrants, organising, swapping
from scorepad.drives.logic.records import Scoring
from scorepad.drives.paper.common import named_players
from scorepad.drives.paper.picture import result_sketch
from scorepad.drives.paper.result import result_of, result_pages
from scorepad.drives.paper.score_cards import card_pages
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.ranking import Among, Contest, Prizes
from scorepad.paper.logic.sheet import Paper
from tests.support.codes import drawing_of, drawings_in
from tests.support.drives import DriveInMemory, StoredDrive, names
from tests.support.phone import words_in
from tests.support.printed import Printed, has_code
from tests.support.sketches import assert_tidy, empty_page, said_in, speaking, texts_in

PART = ".leaves > svg > g:not([aria-hidden])"
"""A score card, or the front of a table's sign."""
HALL = "http://192.168.1.5:8000"


@pytest.fixture
def start(club):
    return lambda *players, **settings: StoredDrive(club, *players, **settings)


def each(page, selector):
    return [words_in(found).replace("\ufe0e", "") for found in page.html.select(selector)]


def test_a_card_has_its_seat_the_trumps_and_the_hands_sat_out(start, phone):
    drive = start(["Anna", "", "Calle", "David", "Eli"], trumps="hn", name="Harvest", credit=14)
    cards = each(phone.open(f"{drive.viewing}/score-cards"), PART)
    assert cards[3].startswith(
        "4 David Harvest Thursday 3 April 2025 Start at table 1, West ↓ You move down "
        "Hand and trumps Tricks Total 1 ♥ Hearts 2 No trumps 7 Total at the break "
        "3 ♥ Hearts 4 No trumps Total at the end There is one table."
    )
    assert "Sit out where 7 is printed" in cards[3]
    assert "Sit out" not in cards[0]
    assert cards[1].startswith("2 Name Harvest")
    assert "East ↑ You move up" in cards[1]
    assert "Sits out hand 1 Hand and trumps" in cards[4]


@pytest.mark.parametrize("movement", [Movement.PAIRS, Movement.COMPASS])
def test_fixed_partners_have_no_direction(start, phone, movement):
    page = phone.open(f"{start(10, movement=movement).scoring}/score-cards")
    assert "You move" not in page.text
    assert "the next pair out" in page.text


def test_a_card_follows_a_swap_and_a_player_who_stays(start, phone):
    drive = start(8)
    drive.do(swapping.swap, 1, 1, 8, lasting=True)
    drive.do(entrants.stay_at, 2, 1)
    cards = each(phone.open(f"{drive.scoring}/score-cards"), PART)
    assert "Start at table 2, West ↓ You move down" in cards[0]
    assert "Start at table 1, East You keep your table" in cards[1]


def test_missed_hands_add_nothing_and_one_who_never_came_has_no_card(start, phone):
    drive = start(9)
    drive.do(entrants.leave, 3, 1)
    drive.do(entrants.add_latecomer, "Late", 3, credited=True)
    page = phone.open(f"{drive.scoring}/score-cards")
    assert each(page, ".leaves [role=heading]") == ["1", "2", "4", "5", "6", "7", "8", "9", "10"]
    late = each(page, PART)[-1]
    assert "Joins at hand 3" in late
    assert "1 ♥ Hearts – 2 ♣ Clubs – Total at the break 3 ♦ Diamonds 6½" in late
    assert "Calle" not in phone.open(f"{drive.scoring}/door").text
    assert phone.open(f"{drive.scoring}/score-cards?card=3").status == 400


def test_one_card_is_printed_again_and_spare_cards_have_no_number(start, phone):
    page = phone.open(f"{start(8).scoring}/score-cards")
    again = page.press("Show these cards", card="6", spare="2")
    assert [card.split(" Whist")[0] for card in each(again, PART)] == ["6 Finn", "Name", "Name"]
    pdf = Printed(phone.client.get(again.html.find("a", string="Download PDF")["href"]).data)
    assert (pdf.text.count("Total at the end"), pdf.text.count("Name")) == (3, 2)
    spare = page.press("Show these cards", card="spare")
    assert [card.split()[0] for card in each(spare, PART)] == ["Name"] * 4


def test_every_length_of_drive_has_all_its_lines_and_no_block_opens_with_a_total():
    for hands in (*range(1, 28), 59, 60):
        for break_after in {0, hands // 2, min(hands // 2 + 1, hands), hands - 1}:
            view = DriveInMemory(4, hands=hands, break_after=break_after).view
            [page] = card_pages(view, [1], 0, empty_page())
            expected = [*map(str, range(1, hands + 1)), "Total at the end"]
            if 0 < break_after < hands:
                expected.insert(break_after, "Total at the break")
            lines = said_in(page).partition("Hand and trumps")[2]
            assert re.findall(r"\d+|Total at the \w+", lines) == expected
            assert "Tricks Total Total at" not in lines


@pytest.mark.parametrize(("hands", "least_mm"), [(6, 7), (14, 7), (24, 6.3), (60, 6)])
@pytest.mark.parametrize("spoken", ["en", "nb"])
def test_the_fullest_card_has_room_to_write(hands, least_mm, spoken):
    listed = [f"Wilhelmina Montgomery-Wood {number:03}" for number in range(11)]
    title = "St Mary’s Village Hall Christmas Whist Drive and Raffle 2025"
    view = DriveInMemory(listed, hands=hands, name=title, trumps="dn").view
    with speaking(spoken):
        [page] = card_pages(view, [8], 0, empty_page(Paper.LETTER))
    one, two = (m for m in texts_in(page) if m.text in ("1", "2"))
    assert two.baseline - one.baseline > least_mm * 72 / 25.4
    assert_tidy(page)


@pytest.mark.parametrize("ending", ["", ".pdf"])
@pytest.mark.parametrize(
    ("sheet", "query", "message"),
    [
        ("score-cards", "card=9", "Nobody plays on that card"),
        ("score-cards", "card=%C2%B2", "Nobody plays on that card"),
        ("score-cards", "spare=25", "from 0 to 24 spare cards"),
        ("score-cards", "card=spare&spare=-1", "from 0 to 24 spare cards"),
        ("tables", "table=3", "no such table"),
        ("door", "paper=a3", "A4 or Letter"),
        ("result", "paper=a3", "A4 or Letter"),
    ],
)
def test_a_bad_choice_is_named(start, phone, sheet, ending, query, message):
    page = phone.open(f"{start(8).scoring}/{sheet}{ending}?{query}")
    assert page.status == 400
    assert message in page.words("[role=alert]")


@pytest.mark.parametrize("scoring", list(Scoring))
@pytest.mark.parametrize("query", ["", "table=2"])
def test_the_page_links_to_each_table_once_and_in_order(start, phone, scoring, query):
    drive = start(44, scoring=scoring)
    keys = drive.club.table_keys(drive.id)
    page = phone.open(f"{drive.scoring}/tables?{query}")
    links = [a["href"] for a in page.html.select("a[href*='/t/']")]
    assert links == [f"/t/{keys[table]}" for table in range(1, 12)]
    assert bool(page.html.select(".leaves .qr")) == (scoring is Scoring.TABLES)
    assert len(page.html.select(".leaves > svg")) == (1 if query else 11)


def test_a_sign_has_the_code_of_its_own_table_only(start, phone):
    drive = start(12)
    urls = [f"{HALL}/t/{k}" for k in drive.club.table_keys(drive.id).values()]
    leaves = phone.open(f"{drive.scoring}/tables", base_url=HALL).html.select(".leaves > svg")
    pdf = Printed(phone.client.get(f"{drive.scoring}/tables.pdf", base_url=HALL).data)
    for url, leaf, pdf_page in zip(urls, leaves, pdf.reader.pages, strict=True):
        assert drawings_in(leaf) == [drawing_of(url)] * 2
        assert has_code(pdf_page, url)


def test_the_organiser_is_warned_of_codes_that_no_phone_can_open(start, phone, monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", list)
    assert "not on a network" in phone.open(f"{start().scoring}/tables").text
    assert "not on a network" not in phone.open(f"{start().scoring}/tables", base_url=HALL).text
    assert "not on a network" in phone.open(f"{start().scoring}/door?qr=1").text
    on_cards = start(scoring=Scoring.CARDS)
    assert "not on a network" not in phone.open(f"{on_cards.scoring}/tables").text


@pytest.mark.parametrize("sheet", ["tables", "tables.pdf"])
def test_the_viewing_link_gets_no_table_numbers(start, phone, sheet):
    assert phone.client.get(f"{start().viewing}/{sheet}").status_code == 403


@pytest.mark.parametrize(
    ("players", "movement", "ways", "said"),
    [
        (12, "winners", "↑2 ↓3 ↑3 ↓1 ↑1 ↓2", "Of the losers, the up player keeps the seat"),
        (8, "losers", "↑2 ↓2 ↑1 ↓1", "Of the winners, the up player keeps the seat"),
        (12, "pairs", "↑2 ↑3 ↑1", "The winners go a table up."),
        (8, "compass", "↑2 ↑1", "East and West go a table up."),
        (5, "winners", "", "There is one table. Change partners"),
        (4, "compass", "", "partners stay together and keep their seats"),
    ],
)
def test_the_signs_show_the_ring(start, phone, players, movement, ways, said):
    page = phone.open(f"{start(players, movement=Movement(movement)).scoring}/tables?flat=1")
    assert " ".join(map("".join, re.findall(r"([↑↓]) \w+ to table (\d)", page.text))) == ways
    assert all(said in sign for sign in each(page, PART))


def test_the_signs_say_when_a_new_table_changes_the_ring(start, phone):
    drive = start(15)
    drive.do(entrants.add_latecomer, "Late", 3)
    first, second, third, fourth = each(phone.open(f"{drive.scoring}/tables?flat=1"), PART)
    assert "↑ Up to table 2 ↓ Down to table 3 The winners" in first
    assert "From hand 3: ↑ Up to table 2 · ↓ Down to table 4." in first
    assert "From hand" not in second + fourth
    assert "From hand 3: ↑ Up to table 4" in third
    assert "↑ Up to table 1 ↓ Down to table 3" in fourth


def test_the_door_lists_the_players_by_name_and_then_the_rota(start, phone):
    drive = start(["Ola", "", "bea", "Anna", "Eli"], hands=2)
    assert (
        phone.open(f"{drive.viewing}/door")
        .words(".leaves")
        .endswith(
            "Who starts where Card 4 Anna Table 1, West 3 bea Table 1, South 5 Eli Sits out hand 1 "
            "Card 1 Ola Table 1, North 2 Card 2 Table 1, East "
            "Who sits out A hand sat out counts as 6½ tricks. Hand 1 Eli Hand 2 Anna"
        )
    )


def test_the_door_has_a_code_only_if_asked_and_it_is_the_viewing_link(start, phone):
    drive = start()

    def pdf_page(query):
        sent = phone.client.get(f"{drive.scoring}/door.pdf?{query}", base_url=HALL)
        return Printed(sent.data).reader.pages[0]

    assert not phone.open(f"{drive.scoring}/door").html.select(".leaves .qr")
    assert not pdf_page("").images
    page = phone.open(f"{drive.scoring}/door?qr=1", base_url=HALL)
    assert drawings_in(page.html.select_one(".leaves")) == [drawing_of(HALL + drive.viewing)]
    assert has_code(pdf_page("qr=1"), HALL + drive.viewing)


def test_the_result_has_the_prizes_with_ties_and_cuts_and_then_the_ranking(start, phone):
    drive = start(8, hands=1, scoring=Scoring.CARDS).type_totals([9, 4, 9, 4, 7, 6, 7, 6])
    drive.do(organising.record_cut, Contest.HIGHEST, 3)
    page = phone.open(f"{drive.viewing}/result")
    assert (
        "8 players · 1 hand Prizes First prize Calle 9 tricks, won the cut "
        "Second prize Anna 9 tricks Third prize Eli and Gro 7 tricks, a tie "
        "Lowest total Bo and David 4 tricks, a tie Ranking Tricks 1 Anna 9 1 Calle 9 3 Eli 7"
    ) in page.words(".leaves")
    assert "Highest total Calle 9 tricks Prizes First prize" in said_in(result_sketch(drive.view))


def test_the_result_says_everywhere_why_it_is_not_final(start, phone):
    drive = start(8)

    def everywhere(said):
        pdf = Printed(phone.client.get(f"{drive.viewing}/result.pdf").data)
        page = phone.open(f"{drive.viewing}/result")
        return all(
            said in text for text in (page.text, pdf.text, said_in(result_sketch(drive.view)))
        )

    assert everywhere("There is no result yet.")
    drive.play(1, 8, None)
    assert everywhere("Provisional: waiting for table 2.")
    assert everywhere("Prizes, as things stand")
    drive.play(1, None, 9).do(organising.end_after, 1)
    assert everywhere("Ended early, after hand 1 of 4.")
    assert "Provisional" not in phone.open(f"{drive.viewing}/result").text
    drive.do(organising.set_struck, True)
    assert everywhere("This drive is struck out")


def test_a_tie_of_half_the_hall_is_counted():
    view = DriveInMemory(200, hands=1).play(1, *[7] * 50).view
    first = result_of(view).awards[0]
    *named, others = first.winners.replace(" and ", ", ").split(", ")
    assert others == f"{100 - len(named)} others"
    assert result_sketch(view).height < 600


@pytest.mark.parametrize("paper", list(Paper))
@pytest.mark.parametrize("players", [4, 14, 15, 50, 51, 111, 112, 200])
def test_nothing_falls_off_the_result(players, paper):
    prizes = Prizes(Among.EACH_KIND, 10, Among.EACH_KIND, Among.EACH_KIND)
    listed = ["李小龍", *(f"Wilhelmina Montgomery {name}" for name in names(players - 1))]
    view = DriveInMemory(listed, hands=2, prizes=prizes).play_through().view
    for empty in (empty_page(paper), empty_page(paper, named_players(view))):
        assert_tidy(*result_pages(view, empty), smallest=4)


def test_the_picture_holds_only_pixels(start, phone):
    sent = phone.client.get(f"{start(9).play_through().viewing}/result.png")
    image = Image.open(BytesIO(sent.data))
    assert (image.format, image.width, image.info) == ("PNG", 1080, {})
    named = parse_options_header(sent.headers["Content-Disposition"])
    assert named == ("inline", {"filename": "whist-result-2025-04-03.png"})


@pytest.mark.parametrize("sheet", ["score-cards", "tables", "door", "result"])
def test_a_sheet_keeps_text_as_text_speaks_norwegian_and_leads_back(start, phone, sheet):
    drive = start(["<b>O'Neil&amp;", *names(4)], name="<i>%(x)s").play_through()
    norwegian = {"Accept-Language": "nb"}
    page = phone.open(f"{drive.scoring}/{sheet}", headers=norwegian)
    pdf = Printed(phone.client.get(f"{drive.scoring}/{sheet}.pdf", headers=norwegian).data)
    for text in (page.words(".leaves"), pdf.text):
        assert "<i>%(x)s torsdag 3. april 2025" in text
        assert ("<b>O'Neil&amp;" in text) == (sheet != "tables")
    assert page.html.select_one(".go-back")["href"] == drive.scoring
