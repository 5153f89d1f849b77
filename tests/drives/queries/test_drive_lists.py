"""Finding drives by date and by player, on both databases."""

from datetime import date

import pytest

from scorepad.drives.logic import organising
from tests.support.drives import StoredDrive, names
from tests.support.phone import words_in
from tests.support.seasons import add_drive

MARCH, APRIL, MAY = date(2024, 3, 7), date(2025, 4, 3), date(2025, 5, 1)

pytestmark = pytest.mark.usefixtures("clock")


def drives_listed(phone, club, query=""):
    """The ids of those on the history's evenings, newest first."""
    evenings = phone.open(f"{club.viewing}/history?{query}").html.select("a.evening")
    links = [a for each in evenings for a in phone.open(each["href"]).html.select(".drive")[::-1]]
    return [int(a["href"].rpartition("/")[2]) for a in links]


def test_a_player_is_found_by_a_card_and_not_by_a_longer_id_or_a_name(club, phone):
    StoredDrive(club, names(12), evening=APRIL)
    StoredDrive(club, names(12)[8:], evening=MARCH, name='"player_id":1,')
    StoredDrive(club.another(), 4)
    assert drives_listed(phone, club) == [1, 2]
    assert drives_listed(phone, club, "player=1") == [1]
    assert drives_listed(phone, club, f"player=12&to={MARCH}") == [2]


def test_a_drive_counts_as_having_played_unless_it_is_struck_out_or_to_come(club, phone):
    club.play_rubber("13 13", evening=APRIL)
    add_drive(club, MARCH, "Anna=16 Eli=12 Finn=12 =12")
    add_drive(club, APRIL, "Finn=16 Gro=12 =12 =12").do(organising.set_struck, True)
    StoredDrive(club, ["Eli", "Hans", "", ""], evening=APRIL)
    StoredDrive(club, ["Anna", "Ida", "", ""], evening=MAY)
    listed = phone.open(f"{club.scoring}/players").html.select(".roster a")
    assert {words_in(each.strong): words_in(each.small) for each in listed} == {
        **dict.fromkeys(("Anna", "Bo", "Calle", "David", "Eli", "Hans"), "Last played 3 Apr 2025"),
        "Finn": "Last played 7 Mar 2024",
        **dict.fromkeys(("Gro", "Ida"), "Has not played yet"),
    }
    assert all("Form and records" in phone.open(each["href"]).text for each in listed)


def test_the_evenings_and_years_of_the_history_take_in_drives(clock, club, phone):
    clock.advance(weeks=5)
    club.play_rubber("13 13", evening=APRIL)
    for day in (MARCH, APRIL, MAY):
        StoredDrive(club, 4, evening=day)
    page = phone.open(f"{club.viewing}/history").html
    assert [words_in(link) for link in page.select(".years a")] == ["2025", "2024"]
    days = [date.fromisoformat(each["datetime"]) for each in page.select(".evening time")]
    assert days == [MAY, APRIL, MARCH]


def test_a_merged_player_is_found_in_the_drives_of_both(club, phone):
    fours = (["Eli", "Finn", "", ""], ["Gro", "Hans", "", ""], ["Eli", "Gro", "", ""])
    for four, day in zip(fours, (MARCH, APRIL, date(2025, 1, 2)), strict=True):
        StoredDrive(club, four, evening=day)
    ids = {player.name: player.id for player in club.players().values()}
    club.remove_player(club.add_player("Ida"))
    club.merge_players(ids["Hans"], ids["Finn"])
    assert sorted(drives_listed(phone, club, f"player={ids['Finn']}")) == [1, 2]
