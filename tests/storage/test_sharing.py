import pytest
from sqlalchemy import select

from scorepad.pad.errors import Refused, WhyRefused
from scorepad.storage.at_table import find_pad
from scorepad.storage.db.tables import PAD_TABLES
from scorepad.storage.pads import new_key, start_pad
from scorepad.storage.sharing import delete_pad, replace_scoring_key, replace_viewing_key
from tests.support.play import NAMES, on_table, play, play_rubber, reread


def every_row(database):
    with database.reading() as connection:
        return {t.name: set(connection.execute(select(t))) for t in PAD_TABLES}


def test_a_new_scoring_key_ends_the_old_and_keeps_the_scores(database, pad):
    rubber = play(database, pad, "9 8+ew3")
    renewed = replace_scoring_key(database, pad, new_key())
    assert reread(database, pad) is None
    assert on_table(database, renewed).entries == rubber.entries


def test_a_viewing_key_is_replaced_only_once(database, pad):
    key = replace_viewing_key(database, pad, pad.viewing_key).viewing_key
    assert find_pad(database, pad.viewing_key, scoring=False) is None
    assert replace_viewing_key(database, pad, pad.viewing_key).viewing_key == key
    assert replace_viewing_key(database, pad, key).viewing_key != key


@pytest.mark.parametrize(
    "operation",
    [
        lambda database, pad: replace_scoring_key(database, pad, new_key()),
        lambda database, pad: replace_viewing_key(database, pad, pad.viewing_key),
        delete_pad,
    ],
)
def test_a_request_that_was_let_in_before_the_link_ended_does_nothing(database, pad, operation):
    replace_scoring_key(database, pad, new_key())
    before = every_row(database)
    with pytest.raises(Refused) as refused:
        operation(database, pad)
    assert refused.value.why is WhyRefused.NO_SUCH_PAD
    assert every_row(database) == before


def test_deleting_a_pad_removes_all_its_rows_and_no_others(database, pad):
    play(database, pad, "9 8")
    without = every_row(database)
    doomed = start_pad(database, NAMES)
    play_rubber(database, doomed, "13 13")
    play_rubber(database, doomed, "7+ns3 misdeal", "Eva Bo Frida David")
    delete_pad(database, doomed)
    assert every_row(database) == without
