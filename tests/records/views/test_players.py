from datetime import date

import pytest


def listed(page, selector="main > .roster strong"):
    return " ".join(found.get_text() for found in page.html.select(selector))


@pytest.fixture
def choose(club):
    return lambda name: next(str(p.id) for p in club.players().values() if p.name == name)


def test_a_player_added_by_mistake_can_be_removed(phone, scoring):
    page = phone.open(f"{scoring}/players").press("Add the player", name="Ana")
    assert listed(page) == "Ana Anna Bo Calle David"
    assert listed(page.follow("Ana").press("Remove Ana")) == "Anna Bo Calle David"


def test_one_who_cannot_be_removed_is_told_why(club, phone, scoring):
    assert "a table needs four" in phone.open(f"{scoring}/players").follow("Bo").text
    club.play("9")
    page = phone.open(f"{scoring}/players").follow("Bo")
    assert "Bo has a seat in a rubber" in page.text
    assert "Remove Bo" not in page.text


def test_removing_one_who_waits_for_a_first_deal_says_who_gets_the_seat(club, phone, scoring):
    club.play_rubber("", "Anna Bo Calle Ana")
    page = phone.open(f"{scoring}/players").follow("Ana").press("Remove Ana")
    assert "David now has the free seat" in page.text


def test_a_new_name_shows_in_past_rubbers_as_text(club, phone, scoring):
    club.play("13 13")
    phone.open(f"{scoring}/players").follow("Anna").press("Save the name", name="<i>Åse</i> 100%")
    assert "<i>Åse</i> 100% and Calle lead" in phone.open(f"{scoring}/history").text
    assert "<i>Åse</i> 100% +8" in phone.open(f"{scoring}/standings").text


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "Write the player’s name"), ("x" * 31, "at most 30"), ("anna", "already a player")],
)
def test_a_bad_name_is_kept_with_the_reason(phone, scoring, name, message):
    players = phone.open(f"{scoring}/players")
    added = players.press("Add the player", name=name)
    renamed = players.follow("Bo").press("Save the name", name=name)
    for page in (added, renamed):
        assert (page.status, page.html.select_one("#name")["value"]) == (400, name)
        assert message in page.text


def test_a_merge_asks_first_and_joins_the_records(club, phone, scoring, choose):
    club.play_rubber("13 13", "Kari Bo Calle David")
    club.play_rubber("0 0", "Bo Karri Calle David")
    karri = phone.open(f"{scoring}/players").follow("Karri")
    question = karri.press("Merge the two", into=choose("Kari"))
    assert "Is Karri the same person as Kari?" in question.text
    assert "Karri" in phone.open(f"{scoring}/players").text
    question.press("Yes, merge into Kari")
    assert "Karri" not in question.press("Yes, merge into Kari").words(".roster")
    assert "Kari +16 2–0" in phone.open(f"{scoring}/standings").text


def test_two_who_sat_in_one_rubber_are_not_merged(club, phone, scoring, choose):
    club.play("9")
    page = phone.open(f"{scoring}/players").follow("Bo").press("Merge the two", into=choose("Anna"))
    assert page.status == 400
    assert "Bo and Anna sat in the same rubber" in page.text
    assert page.follow("Open it").path == f"{scoring}/rubbers/1"


def test_a_struck_rubber_with_a_merged_player_is_restored_once_it_has_four(club, phone, scoring):
    club.play_rubber("9", "Anna Bo Calle Eva")
    club.play_rubber("8", "Anna Bo Calle David")
    club.strike(1)
    club.merge_players(5, 2)
    page = phone.open(f"{scoring}/rubbers/1")
    assert "The same player has two seats" in page.press("Restore this rubber").text
    page = page.follow("Change the seats").press("Save", west="4")
    page.press("Confirm")
    club.restore(1)
    assert [player.name for player in club.rubber(1).seats] == ["Anna", "Bo", "Calle", "David"]


def test_a_merge_needs_a_second_player(phone, scoring):
    page = phone.open(f"{scoring}/players").follow("Bo").press("Merge the two")
    assert "Choose the player to merge with" in page.text


def test_twenty_guests_from_years_ago_retire_at_once_and_keep_their_history(club, phone, scoring):
    club.add_past(date(2015, 3, 5), " ".join(f"Guest{n}={n - 10}" for n in range(20)))
    club.add_past(club.pad.evening, "Eva=1 Anna=-1")
    page = phone.open(f"{scoring}/players").follow("Retire players")
    assert "Guest0 Last played 5 Mar 2015" in page.text
    page = page.follow("away for a year").press("Retire those")
    assert "20 players are retired" in page.text
    assert listed(page) == "Anna Bo Calle David Eva"
    assert len(page.html.select("#retired a")) == 20
    assert (
        listed(phone.open(f"{scoring}/next"), "[name=present] + span") == "Anna Bo Calle David Eva"
    )
    assert "Guest19 won, +9" in phone.open(f"{scoring}/history").text
    page = page.follow("bring back").press("Bring back those", player=["5", "6"])
    assert listed(page) == "Anna Bo Calle David Eva Guest0 Guest1"


def test_one_who_waits_can_retire_but_one_who_has_a_seat_cannot(club, phone, scoring):
    seats = phone.open(f"{scoring}/rubbers/1/seats").press("Add the guest", guest="Eva")
    old = phone.open(f"{scoring}/players/5")
    seats.press("Save", north="5")
    assert "Eva has a seat at the table" in old.press("Retire Eva").text
    phone.open(f"{scoring}/players/1").press("Retire Anna")
    flags = [(p.name, p.waiting) for p in club.players().values() if p.retired]
    assert flags == [("Anna", False)]


def test_retiring_needs_a_tick(phone, scoring):
    page = phone.open(f"{scoring}/players").press("Add the player", name="Eva")
    assert "Tick at least one" in page.follow("Retire players").press("Retire those").text


@pytest.mark.parametrize(
    ("path", "button", "typed", "retired"),
    [
        ("/rubbers/2/seats", "Add the guest", {"guest": "eva"}, ""),
        ("/rubbers/2/seats", "Save", {"north": "5"}, ""),
        ("/next", "Start the rubber", {"north": "5"}, ""),
        ("/rubbers/1/deals", "Play on", {}, ""),
        ("/rubbers/1/seats", "Save", {"east": "3", "south": "2"}, "Eva"),
    ],
)
def test_a_retired_player_who_comes_to_the_table_is_back(
    club, phone, scoring, path, button, typed, retired
):
    club.play_rubber("7", "Eva Bo Calle David")
    club.play_rubber("13", "Anna Bo Calle David")
    phone.open(f"{scoring}/players/5").press("Retire Eva")
    page = phone.open(scoring + path).press(button, **typed)
    assert (page.press("Confirm") if button == "Save" else page).status == 200
    assert listed(phone.open(f"{scoring}/players"), "#retired strong") == retired


def test_an_old_name_is_kept_as_a_spelling_until_it_is_forgotten(club, phone, scoring):
    for name in ("Anne", "Annie", "ANNIE"):
        phone.open(f"{scoring}/players/1").press("Save the name", name=name)
    assert club.players()[1].spellings == ("Anna", "Anne")
    phone.open(f"{scoring}/players/1").press("Forget “Anna”")
    assert club.players()[1].spellings == ("Anne",)


def test_every_list_of_names_follows_the_norwegian_alphabet(club, phone, scoring):
    for number, name in enumerate(("Åse", "Ørjan", "Ærle", "Émile"), 1):
        phone.open(f"{scoring}/players/{number}").press("Save the name", name=name)
    club.add_past(club.pad.evening, "Frida=0 Zara=0 bea=0")
    lists = {
        "players": ".roster strong",
        "next": "[name=present] + span",
        "rubbers/1/seats": "[name=present] + span",
        "history": "#player option:not([value=''])",
        "results/new?kind=totals": ".total label",
    }
    phone.open(f"{scoring}?lang=nb")
    for path, selector in lists.items():
        page = phone.open(f"{scoring}/{path}")
        assert listed(page, selector) == "bea Émile Frida Zara Ærle Ørjan Åse", path
