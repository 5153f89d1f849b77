"""Finding drives by date and by player, on both databases."""

from datetime import date

from scorepad.pad import players
from scorepad.pad.drive import organising
from scorepad.storage.at_table import find_pad
from scorepad.storage.drive_lists import read_drive_dates
from scorepad.storage.evenings import read_latest_evenings, read_year_ends
from scorepad.storage.pads import start_pad
from scorepad.storage.players import has_played, players_by_name, read_last_played
from scorepad.storage.reading import Selection
from scorepad.storage.writing import drafting
from tests.support.drives import StoredDrive, names
from tests.support.play import NAMES, play_rubber
from tests.support.seasons import add_drive

MARCH, APRIL, MAY = date(2024, 3, 7), date(2025, 4, 3), date(2025, 5, 1)


def fresh(database, pad):
    return find_pad(database, pad.scoring_key, scoring=True)


def test_a_player_is_found_by_a_card_and_not_by_a_longer_id_or_a_name(database, pad):
    StoredDrive(database, pad, names(12), evening=APRIL)
    StoredDrive(database, pad, names(12)[8:], evening=MARCH, name='"player_id":1,')
    StoredDrive(database, start_pad(database, NAMES), 4)
    pad = fresh(database, pad)
    assert list(read_drive_dates(database, pad, Selection()).items()) == [(2, MARCH), (1, APRIL)]
    assert read_drive_dates(database, pad, Selection(player_id=1)) == {1: APRIL}
    assert read_drive_dates(database, pad, Selection(last=MARCH, player_id=12)) == {2: MARCH}


def test_a_drive_counts_as_having_played_unless_it_is_struck_out_or_to_come(database, pad):
    play_rubber(database, pad, "13 13", evening=APRIL)
    add_drive(database, pad, MARCH, "Anna=16 Eli=12 Finn=12 =12")
    add_drive(database, pad, APRIL, "Finn=16 Gro=12 =12 =12").do(organising.set_struck, True)
    StoredDrive(database, pad, ["Eli", "Hans", "", ""], evening=APRIL)
    StoredDrive(database, pad, ["Anna", "Ida", "", ""], evening=MAY)
    pad = fresh(database, pad)
    everyone, last = players_by_name(database, pad), read_last_played(database, pad, APRIL)
    assert {player.name: last.pop(player.id, None) for player in everyone} == {
        **dict.fromkeys(("Anna", "Bo", "Calle", "David", "Eli", "Hans"), APRIL),
        **{"Finn": MARCH, "Gro": None, "Ida": None},
    }
    assert last == {}
    assert all(has_played(database, pad, player) for player in everyone)


def test_the_evenings_and_years_of_the_history_take_in_drives(database, pad):
    play_rubber(database, pad, "13 13", evening=APRIL)
    for day in (MARCH, APRIL, MAY):
        StoredDrive(database, pad, 4, evening=day)
    pad = fresh(database, pad)
    assert read_year_ends(database, pad) == [MAY, MARCH]
    assert read_latest_evenings(database, pad, Selection(), 2) == [MAY, APRIL]


def test_removing_or_merging_a_player_opens_only_that_players_drives(database, pad):
    for four in (["Eli", "Finn", "", ""], ["Gro", "Hans", "", ""], ["Eli", "Gro", "", ""]):
        StoredDrive(database, pad, four)
    ids = {player.name: player.id for player in players_by_name(database, pad)}
    with drafting(database, pad) as draft:
        [ida] = draft.players_named(["Ida"])
        players.remove(draft, ida.id)
        assert draft.opened_halls == {}
        players.merge(draft, ids["Hans"], ids["Finn"])
        assert list(draft.opened_halls) == [2]
    finns = Selection(player_id=ids["Finn"])
    assert list(read_drive_dates(database, fresh(database, pad), finns)) == [1, 2]
