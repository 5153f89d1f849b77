from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import request
from sqlalchemy import select

from scorepad.pad.db.tables import PAD_TABLES
from tests.support.driver import Club, Rejected


def every_row(database):
    with database.reading() as connection:
        return {t.name: set(connection.execute(select(t))) for t in PAD_TABLES}


@pytest.fixture
def meanwhile(app):
    """What is put in this list happens once the next form has been let in, before its view."""
    waiting = []

    @app.before_request
    def overtake():
        if waiting and request.method == "POST":
            with ThreadPoolExecutor(1) as other_phone:
                other_phone.submit(waiting.pop()).result()

    return waiting


def test_a_new_scoring_key_ends_the_old_and_keeps_the_scores(club, phone):
    rubber, old = club.play("9 8+ew3"), club.scoring
    club.replace_scoring_link()
    assert phone.open(old).status == 404
    assert club.rubber().entries == rubber.entries


def test_a_viewing_key_is_replaced_only_once(club, phone):
    old = club.pad.viewing_key
    club.replace_viewing_link()
    link = club.viewing
    assert phone.open(f"/v/{old}").status == 404
    club.post("/share/viewing", old=old)
    assert club.viewing == link
    club.replace_viewing_link()
    assert club.viewing != link


@pytest.mark.parametrize(
    "operation", [Club.replace_scoring_link, Club.replace_viewing_link, Club.delete]
)
def test_a_request_that_was_let_in_before_the_link_ended_does_nothing(
    meanwhile, database, club, operation
):
    late, rows = club.other_phone(), []

    def end_the_link():
        club.replace_scoring_link()
        rows.append(every_row(database))

    meanwhile.append(end_the_link)
    with pytest.raises(Rejected, match=r"^404: .*This link opens no pad"):
        operation(late)
    assert [every_row(database)] == rows


def test_deleting_a_pad_removes_all_its_rows_and_no_others(database, club):
    club.play("9 8")
    without = every_row(database)
    doomed = club.another()
    doomed.play_rubber("13 13")
    doomed.play_rubber("7+ns3 misdeal", "Eva Bo Frida David")
    doomed.delete()
    assert every_row(database) == without
