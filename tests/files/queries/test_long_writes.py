"""Play at the table neither starves a long change to its pad, nor loses a deal to it."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date, timedelta
from decimal import Decimal
from threading import Event

import pytest

from scorepad.files.queries import imports
from scorepad.whist.rules import SHORT_NO_HONOURS
from tests.support.driver import Club
from tests.support.sweeps import swept

DEALS_IN_EACH = 8

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock")]


@pytest.fixture
def club(app):
    return Club.start(app, rules=SHORT_NO_HONOURS)


@pytest.fixture(params=[100, *swept(700)])
def rubbers(request):
    return request.param


@pytest.fixture
def years(rubbers):
    """A spreadsheet with a rubber a week, played by the pad's own four."""
    cards = random.Random(1)
    days = (date(2010, 1, 7) + timedelta(weeks=week) for week in range(rubbers))
    rows = (
        f"{day},{day},Anna,Bo,Calle,David,{cards.randint(6, 7)}\n"
        for day in days
        for _ in range(DEALS_IN_EACH)
    )
    return "rubber,date,north,east,south,west,ns_tricks\n" + "".join(rows)


@contextmanager
def played_without_pause(club):
    """Another phone taps from before the block until after it, and all its deals must be kept."""
    scorer, tapped, has_begun, is_over = club.other_phone(), [], Event(), Event()

    def tap_one(cards):
        if scorer.rubber().score.is_over:
            scorer.tap(next="same")
        tapped.append(cards.randint(4, 9))
        scorer.tap(tricks=tapped[-1])

    def score():
        cards = random.Random(2)
        try:
            while not is_over.is_set():
                tap_one(cards)
                has_begun.set()
            tap_one(cards)
        finally:
            has_begun.set()

    with ThreadPoolExecutor(1) as thread:
        table = thread.submit(score)
        has_begun.wait()
        try:
            yield
        finally:
            is_over.set()
        table.result()
    tonight = club.rubbers(first=club.pad.evening)
    assert [entry.deal.ns_tricks for rubber in tonight for entry in rubber.entries] == tapped


def imported(club):
    """The number of deals in each rubber from before tonight."""
    return [len(rubber.entries) for rubber in club.rubbers(last=date(2024, 12, 31))]


def test_a_file_is_imported_and_taken_back_while_the_table_plays(club, years, rubbers):
    with played_without_pause(club):
        done = club.import_file(years)
        assert imported(club) == [DEALS_IN_EACH] * rubbers
        assert club.take_back_import(done) == 0
    assert imported(club) == []


def test_settings_are_saved_while_the_table_plays(club, years):
    club.import_file(years)
    with played_without_pause(club):
        for stake in range(1, 6):
            club.change_settings(name=f"Club {stake}", stake=stake)
            assert (club.pad.name, club.pad.stake) == (f"Club {stake}", Decimal(stake))


def test_a_result_that_is_typed_in_while_its_file_is_planned_counts_once(club, monkeypatch):
    headings = "date,winner_1,winner_2,loser_1,loser_2,points"
    preview = club.preview(f"{headings}\n2019-03-07,Anna,Calle,Bo,David,7\n")
    plan_import = imports.plan_import

    def plan_and_be_overtaken(*arguments):
        monkeypatch.setattr(imports, "plan_import", plan_import)
        club.other_phone().add_past(date(2019, 3, 7), "Anna Calle Bo David 7")
        return plan_import(*arguments)

    monkeypatch.setattr(imports, "plan_import", plan_and_be_overtaken)
    assert preview.send().status_code == 409
    assert len(club.past_results()) == 1
