from dataclasses import replace

import pytest
from sqlalchemy import select

from scorepad.hosting.queries.listing import latest_pads
from scorepad.pad.db.tables import pad_starts
from tests.support.driver import start_on
from tests.support.phone import Phone


@pytest.fixture
def host_sets(app):
    def change(**settings):
        app.extensions["settings"] = replace(app.extensions["settings"], **settings)

    return change


def start_from(app, address):
    phone = Phone(app)
    phone.client.environ_base["REMOTE_ADDR"] = address
    return start_on(phone)


def test_a_wrong_code_starts_nothing_and_keeps_the_names(host_sets, phone, database):
    host_sets(new_pad_code="Spar ess")
    page = start_on(phone, code="ruter æss")
    assert page.status == 403
    assert "not the code" in page.text
    assert latest_pads(database) == []
    assert "Calle" in page.press("Start scoring", code=" spar Ess ").text
    assert len(latest_pads(database)) == 1


def test_an_existing_pad_needs_no_code(host_sets, phone, scoring):
    host_sets(new_pad_code="trumps")
    assert phone.open(scoring).status == 200


def test_the_code_cannot_be_found_by_trying(host_sets, phone):
    host_sets(new_pad_code="trumps", new_pads_per_hour=2)
    tries = [start_on(phone, code=code).status for code in ("", "honours", "trumps")]
    assert tries == [403, 403, 429]


def test_the_limit_lasts_an_hour_and_refusals_do_not_prolong_it(clock, host_sets, phone, database):
    host_sets(new_pads_per_hour=2)
    assert [start_on(phone).status for _ in range(2)] == [200, 200]
    clock.advance(minutes=59)
    for _ in range(2):
        assert "Too many pads" in start_on(phone).text
    assert len(latest_pads(database)) == 2
    clock.advance(minutes=1)
    assert start_on(phone).status == 200


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 200),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", 429),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 200),
    ],
)
def test_each_home_has_its_own_limit(host_sets, app, database, first, second, status):
    host_sets(new_pads_per_hour=1)
    start_from(app, first)
    assert start_from(app, second).status == status
    with database.reading() as connection:
        assert first not in str(connection.execute(select(pad_starts)).all())
