"""The organiser's pages, with JavaScript off."""

import pytest

from scorepad.drives.logic import entrants
from scorepad.drives.logic.records import Scoring
from tests.support.drives import StoredDrive, names


def start(phone, players=8, **fields):
    listed = "\n".join(names(players)) if isinstance(players, int) else players
    return phone.open("/").follow("Run a whist drive").press("Start the", players=listed, **fields)


def seats(phone, page):
    told = phone.client.get(f"{page.path}/drive.json").json
    return [list(table["seats"].values()) for table in told["hands"][0]["tables"]]


def test_a_program_needs_only_the_four_fixed_fields(phone):
    token = phone.open("/drive").html.select_one("[name=csrf_token]")["value"]
    fields = {"players": "\n".join(names(200)), "hands": 3, "movement": "pairs", "entry": "tables"}
    answer = phone.client.post("/drive", data=fields | {"csrf_token": token})
    assert "Players: 200. Tables: 50." in phone.open(answer.location).text


def test_a_draw_keeps_fixed_partners_together(phone):
    drawn = seats(phone, start(phone, 40, draw="y", movement="pairs"))
    listed = [names(40)[at : at + 4] for at in range(0, 40, 4)]

    def pairs(tables):
        return {(table[seat], table[seat + 2]) for table in tables for seat in (0, 1)}

    assert drawn != listed
    assert pairs(drawn) == pairs(listed)


@pytest.mark.parametrize(
    ("players", "fields", "cause"),
    [
        (3, {}, "at least four"),
        (201, {}, "at most 200"),
        (9, {"movement": "compass"}, "even number of players, not 9"),
        ("Anna\nBo\nCalle\nanna", {}, "already a player called anna"),
        ("Anna\nBo\nCalle\n" + "Da" * 16, {}, "DaDa…: A name can have at most 30"),
        (8, {"hands": "0"}, "from 1 to 60"),
        (8, {"break_after": "24"}, "before the last hand"),
        (8, {"own_trumps": "hxs"}, "S for spades"),
    ],
)
def test_a_start_that_is_refused_says_why_and_keeps_the_list(phone, players, fields, cause):
    page = start(phone, players, **fields)
    assert (page.status, cause in page.text) == (400, True)
    assert "Calle" in page.html.textarea.text


def test_the_clubs_regulars_are_ticked_and_its_last_settings_offered(phone, scoring):
    form = phone.open(f"{scoring}/drives/new")
    form.press("Start the", regular=["1", "3"], players="Eva\nFinn\nanna", hands="12")
    assert seats(phone, phone.open(scoring)) == [["Calle", "Eva", "Finn", "Anna"]]
    assert phone.open("/drive").follow("Thursday whist").values("[name=hands]") == ["12"]


def test_a_pad_opens_on_its_drive_until_a_rubber_is_played(phone, club, scoring, viewing):
    drive = StoredDrive(club)
    assert (phone.open(scoring).path, phone.open(viewing).path) == (drive.scoring, drive.viewing)
    club.play("8")
    assert phone.open(scoring).path == scoring
    page = phone.open(drive.scoring).press("Open this pad’s links")
    assert page.press("Keep score at one table").path == scoring


def test_a_pad_with_no_drive_never_mentions_one(phone, scoring):
    for path in ("", "/history", "/standings", "/players/1", "/files", "/share"):
        assert "drive" not in phone.open(scoring + path).response.text.lower(), path


def test_the_big_screen_calls_each_hand_the_break_and_the_end(phone):
    page = start(phone, 5, hands="2", own_trumps="N, s").follow("Open the big screen")
    assert page.words(".called").startswith("Hand 1 of 2 No trumps The break comes")
    page = page.press("Call the break")
    assert "Sitting out: David. Eli takes the place of David." in page.words(".called")
    page = page.press("Call hand 2").press("Call the end").press("One step back")
    assert "Hand 2 of 2 ♠︎ Spades" in page.words(".called")


def test_the_big_screens_ranking_comes_round_page_by_page(phone, club):
    drive = StoredDrive(club, 24).play_through(until=1)
    pages = [phone.open(f"{drive.viewing}/screen?page={turn}") for turn in range(4)]
    shown = [[name.text for name in page.html.select(".listed b")] for page in pages]
    assert [name for page in shown[:3] for name in page] == list(drive.totals())
    assert shown[3] == shown[0]
    assert "page=1" in pages[0].html.select_one("noscript meta")["content"]


@pytest.fixture
def totals(phone, club):
    drive = StoredDrive(club, ["Anna Berg", "Anne", "Bo", ""], scoring=Scoring.CARDS)
    return phone.open(f"{drive.scoring}/totals/end")


def test_totals_are_typed_in_turn_and_lead_to_the_prizes(totals):
    page = totals
    for name, total in (("Anna Berg", "30"), ("Anne", "22"), ("Bo", "30")):
        assert page.words(".whose") == name
        page = page.press("Next", total=total)
    page = page.press("Next", total="22", name="Dag")
    assert "The cards add up: 104 tricks" in page.text
    page = page.follow("Show the prizes")
    assert page.words(".prizes div").startswith("First prize Anna Berg and Bo 30 Shared")
    assert page.press("card=3").words(".prizes div").startswith("First prize Bo 30 Won the cut")
    assert "Dag" in page.words(".ranking")


@pytest.mark.parametrize("typed", ["24.5", "24,5", "24½", " 24 1/2 ", "24.50"])
def test_a_half_trick_is_typed_in_any_way(totals, typed):
    assert "Saved: Anna Berg, 24½." in totals.press("Next", total=typed).text


@pytest.mark.parametrize(
    ("card", "total", "said"),
    [
        ("berg", "0", "Saved: Anna Berg, 0."),
        ("ANNE", "9", "Saved: Anne, 9."),
        ("03", "9", "Saved: Bo, 9."),
        ("ann", "9", "That could be Anna Berg and Anne."),
        ("5", "9", "No card has the number or the name “5”."),
        ("1", "9.3", "Write the total as a number"),
    ],
)
def test_a_card_is_found_by_its_number_or_its_name(totals, card, total, said):
    page = totals.press("Next", card=card, total=total)
    assert said in page.text
    assert page.status == 200 or page.values("#card, #total") == [card, total]


def test_a_slip_in_the_card_number_does_not_overwrite_a_total(totals):
    page = totals.press("Next", total="30").press("Next", card="1", total="22")
    assert (page.status, "Anna Berg already has 30" in page.text) == (409, True)
    assert "Saved: Anna Berg, 22." in page.press("Next").text


def test_totals_that_do_not_add_up_are_pointed_at_and_can_be_accepted(totals):
    page = totals
    for total in ("31", "21", "13", "21"):
        page = page.press("Next", total=total)
    assert "18 too few. Look at this card again: 3 · Bo: 13 . Two digits" in page.text
    assert "First prize Anna Berg 31" in page.press("Accept the totals").text


def test_the_organiser_sees_who_is_behind_and_enters_that_table(phone, club):
    drive = StoredDrive(club).play(1, 8, None, 8)
    page = phone.open(drive.scoring)
    assert "Behind: table 2." in page.text
    page = page.follow("Table 2").press("tricks=4")
    assert "Table 2, hand 1: Finn & Hans took 9. Finn goes to table 3." in page.text
    assert "Behind" not in page.text


def test_a_correction_asks_about_the_next_seats_and_an_old_page_is_told(phone, club):
    drive = StoredDrive(club, 8).play(1, 8, 8)
    form = phone.open(f"{drive.scoring}/hands/1/tables/1")
    form.press("tricks=5").press("move them")
    assert drive.seats(2, 1) == "Anna Eli Gro Calle"
    assert form.press("tricks=9").status == 409


def test_two_phones_change_different_settings_and_both_hold(phone, other_phone, club):
    drive = StoredDrive(club)
    one, other = (each.open(f"{drive.scoring}/settings") for each in (phone, other_phone))
    one.press("Save", name="Spring drive")
    other.press("Save", credit="12")
    assert (drive.view.setup.name, drive.view.setup.credit) == ("Spring drive", 12)
    assert other.press("Save", name="Autumn drive").status == 409


def test_a_player_sees_their_own_card_hand_by_hand(phone, club):
    drive = StoredDrive(club, 5).play(1, 8).play(2, 9)
    page = phone.open(drive.viewing).follow("Eli")
    assert page.words(".own-card tbody") == "1 Sat out 6½ 6½ 2 Table 1, with Anna 9 15½"


def test_a_slip_in_a_total_leaves_the_pile_in_its_order(totals):
    page = totals.press("Next", total="3o").press("Next", total="30")
    assert page.words(".whose") == "Anne"


@pytest.mark.parametrize(("played", "break_after"), [(0, 3), (4, 4)])
def test_a_break_halfway_follows_the_hands_only_until_play_begins(phone, club, played, break_after):
    drive = StoredDrive(club, 4, hands=8)
    for hand in range(1, played + 1):
        drive.play(hand, 8)
    phone.open(f"{drive.scoring}/settings").press("Save", hands="6")
    assert drive.state.drive.setup.break_after == break_after


def test_after_a_switch_to_cards_a_latecomer_copies_the_total_without_the_credit(phone, club):
    drive = StoredDrive(club, 4, hands=8).play(1, 8)
    drive.do(entrants.add_latecomer, "Eva", 2, replaces=1, credited=True)
    total = drive.play(2, 9).totals()["Eva"]
    page = phone.open(f"{drive.scoring}/settings").press("Save", entry="cards")
    assert page.text.count("on the card. Scorepad adds") == 1
    assert f"Write {total - 6.5:g} on the card." in page.text
