"""Merging two players who had cards in the same drive."""

from scorepad.drives.logic import organising
from scorepad.drives.logic.records import Scoring
from tests.support.drives import StoredDrive


def test_a_drive_that_is_struck_out_does_not_keep_two_players_apart(club, phone):
    drive = StoredDrive(club, ["Kari", "Karri", "Anna", "Gunnar"], scoring=Scoring.CARDS)
    drive.type_totals([30, 22, 27, 25])
    ids = {player.name: player.id for player in club.players().values()}
    question = f"{club.scoring}/players/{ids['Karri']}/merge?into={ids['Kari']}"
    assert "each had a card in the same drive" in phone.open(question).text

    drive.do(organising.set_struck, True)
    assert phone.open(question).status == 200
    club.merge_players(ids["Karri"], ids["Kari"])
    drive.do(organising.set_struck, False)
    assert drive.totals() == {"Kari": 30, "Card 2": 22, "Anna": 27, "Gunnar": 25}
    assert club.another_from(club.export()).drive(1).names([1, 2]) == "Kari and Card 2"
