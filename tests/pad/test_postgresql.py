import sys
import traceback
from contextlib import closing

import pytest

from scorepad.pad.db import faults
from scorepad.pad.db.database import Database
from scorepad.pad.db.faults import WhyUnavailable
from tests.support.driver import Club, serving
from tests.support.phone import Phone
from tests.support.postgres import cluster, only_postgresql
from tests.support.stored import outside, told_unavailable, unavailable

pytestmark = only_postgresql


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setattr(faults, "_logged_at", {})


def test_the_short_scheme_works(location, club):
    with closing(Database(location.replace("postgresql:", "postgres:"))) as database:
        assert club.stored_in(database).pad


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("scorepad:", "scorepad:x", "password authentication failed"),
        ("/test_", "/no_", "does not exist"),
        ("postgresql:", "mysql:", "write it as postgresql://"),
        ("postgresql://", "", "write it as postgresql://"),
        ("scorepad:", "scorepad:x@", "%40"),
        ("@127.0.0.1:", "@127.0.0.1:x", "write it as postgresql://"),
        ("/test_", "/test_?colour=", "colour"),
    ],
)
def test_a_wrong_address_is_explained_without_its_password(location, caplog, right, wrong, cause):
    with unavailable(WhyUnavailable.UNREACHABLE) as raised:
        Database(location.replace(right, wrong))
    assert cause in caplog.text
    assert cluster().password not in caplog.text + "".join(traceback.format_exception(raised.value))


def test_a_missing_driver_names_the_extra(location, monkeypatch, caplog):
    with monkeypatch.context() as patch, unavailable(WhyUnavailable.UNREACHABLE):
        patch.setitem(sys.modules, "psycopg", None)
        Database(location)
    assert "scorepad[postgres]" in caplog.text


def test_other_tables_are_welcome_but_not_under_our_names(location):
    with outside(location) as connection:
        connection.execute("CREATE TABLE players (shirt integer)")
        with unavailable(WhyUnavailable.DAMAGED):
            Database(location)
        connection.execute("ALTER TABLE players RENAME TO footballers")
    Database(location).close()


def test_an_encoding_that_lacks_letters_is_refused(location, caplog):
    with (
        cluster().empty_database("ENCODING LATIN1 TEMPLATE template0") as url,
        unavailable(WhyUnavailable.UNREACHABLE),
    ):
        Database(url)
    assert "UTF8" in caplog.text


def test_a_read_only_server_still_shows_the_score(location, club):
    name = location.rpartition("/")[2]
    cluster().execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with serving(location) as standby:
        assert Phone(standby).open(club.viewing).status == 200
        with told_unavailable(WhyUnavailable.UNWRITABLE):
            Club(standby, club.scoring).play("9")


@pytest.mark.parametrize(
    ("failure", "fault"),
    [
        ("RAISE disk_full", WhyUnavailable.FULL),
        ("RAISE data_corrupted", WhyUnavailable.DAMAGED),
        ("PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5)", WhyUnavailable.UNREACHABLE),
    ],
)
def test_a_commit_that_fails_is_not_confirmed(location, club, failure, fault):
    with outside(location) as connection:
        connection.execute(
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql "
            f"AS 'BEGIN {failure}; END'; "
            "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON changes "
            "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()"
        )
    with told_unavailable(fault):
        club.play("9")
    assert not club.rubber().entries
