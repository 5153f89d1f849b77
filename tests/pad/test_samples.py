"""Databases as releases wrote them. Every later release must open each: never change one."""

import shutil
from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import pytest

from scorepad.hosting.queries.restore import restore_pads
from scorepad.pad.db import schema
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import Action
from scorepad.pad.logic.tallies import result_of
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Honours, Opening
from scorepad.whist.seats import BySide, Seat
from tests.support.driver import Club
from tests.support.files import read
from tests.support.play import deal, deals

SAMPLES = Path(__file__).with_name("samples")
SCORING_KEY, VIEWING_KEY = "samplescoringkey0000000000", "sampleviewingkey0000000000"
THURSDAY, NEXT_THURSDAY = date(2025, 4, 3), date(2025, 4, 10)


@pytest.fixture(params=schema.VERSIONS)
def sample(request):
    return SAMPLES / f"{request.param}.sqlite3"


@pytest.fixture
def location(location, sample):
    """SQLite opens the sample as its own file, and PostgreSQL takes it as a backup."""
    if isinstance(location, Path):
        location.parent.mkdir()
        shutil.copyfile(sample, location)
    else:
        restore_pads(location, sample)
    return location


@pytest.fixture
def club(app):
    return Club(app, f"/p/{SCORING_KEY}")


def test_every_version_has_a_sample():
    assert sorted(path.stem for path in SAMPLES.iterdir()) == list(schema.VERSIONS)


def check_the_pad_and_its_players(club, phone):
    pad = club.pad
    assert club.viewing == f"/v/{VIEWING_KEY}"
    assert "Sample whist" in phone.open(club.viewing).words("body")
    assert (pad.name, pad.time_zone, pad.stake) == ("Sample whist", "Europe/Oslo", Decimal("0.50"))
    players = club.players().values()
    assert [player.name for player in players] == ["Anna", "Bjørn", "O'Neill", "Даша", "Eva"]
    assert [player.name for player in players if player.waiting] == ["O'Neill"]


def check_the_scores(rubbers):
    assert [
        (
            r.evening,
            r.rules.name,
            [(*game.points,) for game in r.score.games],
            r.score.value,
            r.struck,
        )
        for r in rubbers
    ] == [
        (THURSDAY, "short", [(5, 1), (5, 0)], 7, False),
        (THURSDAY, "short", [(0, 5), (0, 5)], 8, False),
        (THURSDAY, "short", [(0, 5)], None, True),
        (NEXT_THURSDAY, "long", [(10, 4), (10, 6)], 4, False),
        (NEXT_THURSDAY, "american", [(3, 7)], 4, False),
        (NEXT_THURSDAY, "short-no-honours", [(3, 0)], None, False),
        (NEXT_THURSDAY, "short", [(1, 0)], None, False),
    ]


def check_every_rubber_has_its_tally(club, rubbers):
    results = [each for each in club.results(struck=True) if not each.is_past]
    assert [each.tally.value for each in results] == [7, 8, None, 4, 4, None, None]
    assert results == list(map(result_of, rubbers))


def check_the_pads_own_export_is_known(club):
    for name in ("deals.csv", "pad.json"):
        plan = club.plan(read(club.export(name)))
        assert (plan.found.new, plan.found.evenings) == ([], [])


def check_every_kind_of_entry_and_change(rubbers):
    first, corrected, _, from_paper, *_ = ([e.deal for e in r.entries] for r in rubbers)
    assert first == deals("8+ns3 misdeal again 6+ns4 7 5+ew:add 5+ew:take+ew:deduct")
    assert corrected == deals("4 2 1")
    assert from_paper == [Opening((BySide(10, 4),), BySide(8, 6)), deal("call+ns3")]
    assert {change.action for rubber in rubbers for change in rubber.changes} == set(Action)
    assert (rubbers[0].note, rubbers[0].entries[0].trump) == ("Bjørn’s birthday", Suit.SPADES)
    assert rubbers[0].changes[0].at.replace(minute=0, second=0) == datetime(
        2025, 4, 3, 17, tzinfo=UTC
    )


def test_the_pad_opens_whole_and_play_goes_on_from_the_deal_in_hand(club, phone):
    rubbers = club.rubbers(struck=True)
    check_the_pad_and_its_players(club, phone)
    check_the_scores(rubbers)
    check_every_rubber_has_its_tally(club, rubbers)
    check_the_pads_own_export_is_known(club)
    check_every_kind_of_entry_and_change(rubbers)
    rubber = club.rubber()
    assert (rubber.dealer, rubber.trump, rubber.honours) == (Seat.SOUTH, Suit.HEARTS, Honours.EW3)
    assert club.play("8").score.points == BySide(3, 2)


def test_undo_goes_back_through_what_was_stored_and_redo_returns(club):
    before = rubber = club.rubber()
    steps = 0
    while Journal(rubber).to_undo:
        rubber, steps = club.undo(), steps + 1
    assert (rubber.entries, rubber.trump, rubber.honours) == ((), None, None)
    for _ in range(steps):
        rubber = club.tap(revert=Journal(rubber).to_redo.id)
    assert replace(rubber, changes=()) == replace(before, changes=())
    assert rubber.entries == before.entries


@pytest.mark.parametrize("sample", [SAMPLES / f"{each}.sqlite3" for each in schema.VERSIONS[3:]])
def test_house_rules_and_nordic_whist(app):
    club = Club(app, "/p/samplehouserules0000000000")
    house, nordic = club.rubbers()
    assert club.pad.our_rules == house.rules.name == "short deals=2 trumps=hn"
    assert (house.score.value, nordic.score.points, nordic.bid) == (2, BySide(-3, 3), "south")


@pytest.mark.parametrize("sample", [SAMPLES / f"{each}.sqlite3" for each in schema.VERSIONS[4:]])
def test_a_drive_that_is_over_and_one_that_goes_on(app):
    club = Club(app, "/p/sampledrives00000000000000")
    over, in_play = (club.drive(each.id) for each in club.drives())
    finals = [[(each.place, each.total) for each in s.finals] for s in club.drives()]
    assert finals == [[(1, 57), (2, 57), (3, 51), (4, 49), (5, 45)], []]
    assert (over.standing.is_final, over.winners(over.standing.prizes[0])) == (True, "Calle")
    assert club.pad.open_drive_id == 2
    club.sender.post("/t/sampletable220000000000000", {"hand": 2, "tricks": 9})
    state = club.drive(2).state
    assert in_play.names(state.seating(2, 2).cards) == "Eli, Anna, Calle and Gro"
    assert in_play.names(state.drive.rounds[2].sitting_out) == "Gro and Jon"
    assert [each.seating.is_whole for each in state.in_hand(3)] == [True, True]
    assert len(club.plan(read(club.export())).drives.known) == 2


@pytest.mark.parametrize("sample", [SAMPLES / f"{each}.sqlite3" for each in schema.VERSIONS[5:]])
def test_a_restored_pad_from_which_a_player_has_gone_home(app):
    club = Club(app, "/p/samplerestored000000000000")
    players = club.players()
    assert [each.name for each in players.values() if each.leaving] == ["Ann"]
    # The restore took away a sixth player, whose id is spent.
    assert max(players) == 5
    assert club.pad.next_id(*players) > 6
    assert [event.follows for event in club.rubber().journal] == [0, 1, 2, 3]


@pytest.mark.parametrize("sample", [SAMPLES / f"{each}.sqlite3" for each in schema.VERSIONS[5:]])
def test_imports_a_merge_and_a_drive_whose_players_were_moved(app):
    club = Club(app, "/p/sampleimports0000000000000")
    assert [each.name for each in club.rubber(1).seats] == ["Eva", "Eva", "Calle", "David"]
    assert "Hand 1 has changed." in club.sender.get(f"{club.scoring}/drives/1").text
    assert club.drive(1).drive.backdated
    # The second import changed the 7 and struck out the 2. Its 8 was declined for the pad's 6.
    assert [each.scores[0][1] for each in club.past_results()] == [3, 8, 1, 4, 6]
    declined = club.plan(read("date,winners,losers,points\n2025-03-13,Anna & David,Bo & Calle,8"))
    assert (declined.found.new, len(declined.found.evenings)) == ([], 1)
    assert club.take_back_import(2) == 0
    assert [each.scores[0][1] for each in club.past_results()] == [3, 8, 1, 7, 2, 6]
