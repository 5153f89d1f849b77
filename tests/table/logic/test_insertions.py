"""Forgotten deals, added afterwards."""

import pytest

from scorepad.pad.logic.entries import gap_before
from scorepad.pad.logic.records import Action, Entry
from scorepad.table.logic import corrections
from scorepad.table.logic.tap_kinds import TrumpTurned
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Misdeal
from tests.support.sweeps import few_and_many

# Each picks, from the ids in order and the newest, the entry that the next one goes before.
SPOTS = {
    "first": lambda ids, newest: ids[0],
    "before the newest": lambda ids, newest: newest,
    "before the last deal": lambda ids, newest: ids[-1],
}


def insertion(rubber, entry_id, before, trump=None):
    place, dealer = gap_before(rubber, before)
    return corrections.plan(Action.INSERT, Entry(entry_id, place, dealer, trump, Misdeal()))


@pytest.mark.slow
@pytest.mark.parametrize("spot", SPOTS)
@few_and_many("count", 70, 250)
def test_insertions_at_one_spot_keep_their_order_and_do_not_run_out_of_room(club, spot, count):
    rubber = club.play("7 6")
    ids = [entry.id for entry in rubber.entries]
    newest = ids[-1]
    for _ in range(count):
        before = SPOTS[spot](ids, newest)
        form = f"/rubbers/{rubber.id}/forgotten?check=1&kind=misdeal&before={before}"
        club.post(form, rubber=rubber.id, version=rubber.version)
        rubber = club.rubber()
        [newest] = {entry.id for entry in rubber.entries} - set(ids)
        ids.insert(ids.index(before), newest)
    assert [entry.id for entry in rubber.entries] == ids
    dealers = [*(entry.dealer for entry in rubber.entries), rubber.dealer]
    assert dealers[1:] == [dealer.left for dealer in dealers[:-1]]


@pytest.mark.parametrize(("its_trump", "in_hand"), [(Suit.CLUBS, None), (Suit.SPADES, Suit.CLUBS)])
def test_a_forgotten_last_deal_takes_its_trump_with_it(anna, its_trump, in_hand):
    anna.tap(TrumpTurned(Suit.CLUBS))
    anna.post(corrections.correct, insertion(anna.rubber, "forgotten", None, its_trump))
    assert anna.rubber.trump is in_hand
