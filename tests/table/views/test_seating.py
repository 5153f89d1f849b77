import re
from datetime import UTC, date, datetime

import pytest

from scorepad.whist.rules import LONG, SHORT
from tests.support.driver import Club
from tests.support.phone import Phone, words_in
from tests.support.play import NAMES

pytestmark = pytest.mark.usefixtures("clock")
WIN = "13 13"


def seated(club):
    return [player.name for player in club.rubber().seats]


def test_the_same_partners_play_on_and_the_deal_passes(club, phone, scoring):
    club.play(WIN)
    won = phone.open(scoring)
    won.press("next=same")
    page = won.press("next=same")
    assert (club.rubber().id, seated(club)) == (2, list(NAMES))
    assert "Calle deals" in page.words(".dealing")
    assert "David deals" in page.press("dealer=west").words(".dealing")


def test_two_phones_start_one_rubber(app, club, phone, scoring):
    club.play(WIN)
    first, second, third = (Phone(app).open(scoring) for _ in range(3))
    first.press("next=same")
    assert second.press("next=same").status == 200
    assert "Another rubber has already been started." in third.press("next=new").text
    assert club.rubber().id == 2


def test_new_partners_are_the_pairing_that_has_played_least(club, phone, scoring):
    partners = []
    for _ in range(6):
        partners.append(club.play(WIN).seats.south.name)
        phone.open(scoring).press("next=new")
    assert sorted(partners[:3]) == sorted(partners[3:]) == ["Bo", "Calle", "David"]


def test_a_rubber_started_by_mistake_can_be_gone_back_from(club, phone, scoring):
    club.play(WIN)
    page = phone.open(scoring).press("next=new").press("Undo")
    assert "Anna & Calle win" in page.words(".won")


def test_a_fifth_player_comes_in_after_the_rubber(club, phone, scoring):
    page = phone.open(scoring).follow("Players and seats").press("Save", guest="Eva")
    assert "Eva has joined the table" in page.text
    sat_out = ["Eva"]
    for _ in range(4):
        club.play(WIN)
        page = phone.open(scoring)
        page.press("next=new")
        (waiting,) = [p.name for p in club.players().values() if p.waiting]
        assert f"Sitting out: {waiting}." in page.text
        sat_out.append(waiting)
    assert sorted(sat_out) == [*NAMES, "Eva"]


def test_a_table_holds_six(phone, scoring):
    page = phone.open(scoring).follow("Players and seats")
    for guest in ("Eva", "Finn", "Gro"):
        page = page.press("Add the guest", guest=guest)
    assert "A table holds six" in page.press("Save").text


def test_a_guest_is_known_again_however_the_name_is_typed(club, phone, scoring):
    phone.open(scoring).follow("Players and seats").press("Add the guest", guest="anna ")
    assert len(club.players()) == 4


def offered(page):
    return [words_in(button).partition(": ")[2] for button in page.html.select("[name=pairing]")]


def waiting(club):
    return [player.name for player in club.players().values() if player.waiting]


@pytest.mark.parametrize("partner", ["Bo", "Calle", "David"])
def test_one_tap_chooses_partners_and_the_deal_passes_on(club, phone, scoring, partner):
    club.play(WIN)
    page = phone.open(f"{scoring}/next")
    assert page.words("h1") == "Who partners Anna?"
    assert offered(page) == [
        "Bo against Calle & David",
        "Calle against Bo & David",
        "David against Calle & Bo",
    ]
    page.press(f"Start the rubber: {partner}")
    rubber = club.rubber()
    assert (rubber.id, rubber.seats.north.name, rubber.seats.south.name) == (2, "Anna", partner)
    assert rubber.seats[rubber.dealer].name == "Calle"


@pytest.mark.parametrize(("cut", "cards"), [("Cut for partners", 4), ("who sits out too", 6)])
def test_a_cut_says_that_it_is_not_saved_until_the_rubber_starts(club, phone, scoring, cut, cards):
    with_six(phone.open(scoring))
    page = phone.open(f"{scoring}/next").press(cut, rules="long")
    assert "The cut is not saved until you do." in page.text
    assert club.rubber().id == 1
    lowest_first = [row.get_text().split()[0] for row in page.html.select(".cut th")]
    page.press("Start the rubber")
    north, east, south, west = seated(club)
    assert (lowest_first[:4], len(lowest_first)) == ([north, south, east, west], cards)
    assert (club.rubber().dealer, club.rubber().rules, len(waiting(club))) == ("north", LONG, 2)


def test_nothing_that_is_chosen_for_the_next_rubber_is_lost_between_steps(club, phone, scoring):
    page = phone.open(f"{scoring}/next").press("Done", rules="long", dealer="west")
    page = page.press("Add the guest", guest="Eva").press("Start the rubber", guest="Finn")
    assert "Eva and Finn sit out." in page.text
    page = page.press("Start the rubber", out="2", stays_out="5")
    assert "Not started yet" in page.text
    assert "Bo and Eva sit out." in page.text
    page.press("Start the rubber: Finn")
    rubber = club.rubber()
    assert (seated(club), waiting(club)) == (["Anna", "Calle", "Finn", "David"], ["Bo", "Eva"])
    assert (rubber.rules, rubber.seats[rubber.dealer].name) == (LONG, "David")


def test_a_guest_takes_the_seat_of_one_who_is_unticked(phone, scoring):
    page = phone.open(f"{scoring}/next").press("Add the", guest="Eva", present=["1", "2", "3"])
    assert offered(page)[0] == "Calle against Bo & Eva"


@pytest.mark.parametrize("path", ["/next", "/rubbers/1/seats"])
def test_players_see_no_compass_points(phone, scoring, path):
    assert not re.search("North|East|South|West", phone.open(scoring + path).text)


def test_names_seats_and_dealer_are_set_right_in_mid_rubber(club, phone, scoring):
    club.play("8")
    page = phone.open(scoring).follow("Players and seats")
    assert "two seats" in page.press("Save", east="3").text
    page = page.press("Save", east="3", south="2", dealer="west", **{"name-1": "Anne"})
    page = page.press("Confirm")
    assert seated(club) == ["Anne", "Calle", "Bo", "David"]
    assert "David deals" in page.press("No honours").words(".dealing")
    assert "Anne & Bo took 8 tricks" in page.text


def test_new_rules_are_remembered_and_alter_no_earlier_rubber(club, phone, scoring):
    club.play("8")
    seats = phone.open(scoring).press("No honours").follow("Players and seats")
    form = seats.follow("Leave this rubber")
    form.press("Start the rubber", rules="long")
    club.play("13 13 13 13")
    phone.open(scoring).press("next=same").press("tricks=7")
    assert [rubber.rules for rubber in club.rubbers()] == [SHORT, LONG, LONG]


def test_an_evening_runs_past_midnight_in_the_groups_own_zone(clock, phone, app):
    clock.time = datetime(2026, 1, 1, 0, 30, tzinfo=UTC)
    club = Club.start(app, time_zone="America/New_York")
    for hours in (0, 5, 19):
        clock.advance(hours=hours)
        club.play(WIN)
        phone.open(club.scoring).press("next=same")
        club.play(WIN)
        phone.open(club.scoring).press("next=same")
    evenings = [rubber.evening for rubber in club.rubbers()]
    assert evenings == [date(2025, 12, 31)] * 4 + [date(2026, 1, 1)] * 2


def test_finishing_for_tonight_leads_to_the_result(club, phone, scoring):
    club.play("8")
    page = phone.open(scoring).press("No honours").press("next=finish")
    assert "rubber is unfinished." in page.text


def test_a_form_left_open_does_not_put_back_an_old_dealer(club, phone, scoring):
    form = phone.open(scoring).follow("Players and seats")
    club.play("7")
    assert "Bo deals" in form.press("Save", **{"name-1": "Anne"}).press("No honours").words(
        ".dealing"
    )


def test_a_refused_form_renames_nobody(club, phone, scoring):
    page = (
        phone.open(scoring).follow("Players and seats").press("Save", east="1", **{"name-1": "Zed"})
    )
    assert page.html.find(attrs={"name": "name-1"})["value"] == "Zed"
    assert seated(club) == list(NAMES)


def test_a_stale_page_does_not_leave_a_rubber_that_is_no_longer_won(app, club, phone, scoring):
    club.play(WIN)
    won = phone.open(scoring)
    Phone(app).open(scoring).press("Undo")
    assert won.press("next=same").status == 409
    assert club.rubber().id == 1


def test_the_fifth_player_is_not_dropped_on_the_next_evening(clock, club, phone, scoring):
    club.add_player("Eva")
    club.play(WIN)
    club.tap(next="same", present="1 2 3 4 5")
    club.play(WIN)
    clock.advance(days=7)
    page = phone.open(f"{scoring}/next")
    assert "Eva" in page.words("h1") + offered(page)[0]
    club.tap(next="same")
    assert waiting(club) == ["Eva"]


def with_six(page):
    return page.follow("Players and seats").press("Save", guest="Eva").press("Save", guest="Finn")


@pytest.mark.parametrize("button", ["Cut for partners", "Start the rubber"])
def test_a_seated_player_who_is_unticked_is_left_out(club, phone, scoring, button):
    with_six(phone.open(scoring))
    form = phone.open(f"{scoring}/next").press(button, present=["1", "3", "4", "5", "6"])
    assert not form.html.select_one("[name=present][value='2']").has_attr("checked")
    form.press("Start the rubber")
    assert sorted(seated(club)) == ["Anna", "Calle", "David", "Eva"]
    assert [p.name for p in club.players().values() if p.waiting] == ["Finn"]


def test_three_cannot_cut(phone, scoring):
    form = phone.open(f"{scoring}/next").press("Cut for partners", present=["1", "2", "3"])
    assert "Tick at least four players" in form.text


def test_going_back_to_the_last_rubber_sends_the_same_two_out(club, phone, scoring):
    with_six(phone.open(scoring))
    club.play(WIN)
    phone.open(scoring).press("next=new")
    club.play(WIN)
    won = phone.open(scoring)
    back = won.press("next=new").press("tricks=7").press("Undo").press("Undo")
    assert "Sitting out:" in won.words("[value=new]")
    assert back.words("[value=new]") == won.words("[value=new]")


def test_a_rubber_won_a_week_later_is_paid_that_night(clock, club, phone, scoring):
    phone.open(f"{scoring}/settings").press("Save", stake="1")
    club.play(WIN)
    phone.open(scoring).press("next=same").press("tricks=0")
    clock.advance(days=7)
    page = phone.open(scoring).press("Play on").press("tricks=1")
    assert "Bo pays Anna 8" in phone.open(f"{scoring}/evenings/2025-04-03").text
    assert "Anna pays Bo 8" in phone.open(f"{scoring}/evenings/2025-04-10").text
    page.press("Undo")
    assert club.rubber().evening == date(2025, 4, 3)


@pytest.mark.parametrize(
    "win",
    [
        lambda page: page.press("trump=clubs").press("Undo").press("Redo").press("tricks=13"),
        lambda page: (
            page.follow("forgotten")
            .press("Show the effect", tricks="13", before="")
            .press("Confirm")
        ),
    ],
)
def test_a_rubber_played_on_is_tonights_however_it_is_won(clock, club, phone, scoring, win):
    club.play("13")
    clock.advance(days=7)
    win(phone.open(scoring).press("Play on"))
    assert club.rubber().evening == date(2025, 4, 10)


def test_a_deal_from_an_old_page_says_which_new_pair_it_would_go_to(app, club, phone, scoring):
    old_page = Phone(app).open(scoring)
    club.play(WIN)
    phone.open(scoring).press("next=new")
    north, _east, south, _west = seated(club)
    assert (north, south) != (NAMES.north, NAMES.south)
    assert f"it reads: {north} & {south} took 8 tricks." in old_page.press("tricks=8").text


@pytest.mark.parametrize(
    ("tap", "seats", "others"),
    [
        ({"next": "same"}, "Anna Bo Calle David", ["Eva", "Finn"]),
        ({"next": "same", "present": "1 2 3 4 7"}, "Anna Bo Calle David", ["Gro"]),
        ({"next": "new", "present": "7 5 3 2 1"}, "Gro Eva Calle Bo", ["Anna"]),
        ({"next": "new", "present": "7 5 3 2"}, "Gro Eva Calle Bo", []),
        (
            {"next": "new", "present": "7 5 3 2 99", "saw-name-99": "Finn"},
            "Gro Eva Calle Bo",
            ["Finn"],
        ),
    ],
)
def test_a_tap_seats_any_four_and_says_who_else_is_here(club, tap, seats, others):
    for name in ("Eva", "Finn", "Gro"):
        club.add_player(name)
    club.play(WIN)
    club.tap(next="same", present="1 2 3 4 5 6")
    club.play(WIN)
    club.tap(north=7, east=5, south=3, west=2, dealer="east", **tap)
    assert seated(club) == seats.split()
    assert waiting(club) == others
