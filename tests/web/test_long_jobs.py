"""What people get while the server has long jobs to do, and what is too much for it."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from datetime import date
from itertools import islice

import pytest

from scorepad.paper.views import sheet
from scorepad.records.views import standings
from scorepad.web import long_jobs
from tests.support.files import CLEAN, upload
from tests.support.phone import Phone

ALL_TIME = "?from=&to="


@pytest.fixture
def long_jobs_of_others(app):
    """While its block lasts, so many requests are in the middle of a long job."""
    begun, may_end = threading.Semaphore(0), threading.Event()

    def job():
        with app.test_request_context():
            long_jobs.begin_long_job()
            begun.release()
            may_end.wait()

    @contextmanager
    def running(count=long_jobs.AT_ONCE):
        with ThreadPoolExecutor(count) as pool:
            try:
                for _ in range(count):
                    pool.submit(job)
                    assert begun.acquire(timeout=120)
                yield
            finally:
                may_end.set()

    return running


@pytest.fixture
def busy(long_jobs_of_others, monkeypatch):
    """While its block lasts, others have every turn for longer than anyone waits."""
    monkeypatch.setattr(long_jobs, "SECONDS_TO_WAIT", 0)
    return long_jobs_of_others


def test_eight_phones_get_the_evenings_picture_together_during_a_long_job(
    app, club, long_jobs_of_others, monkeypatch
):
    monkeypatch.setattr(long_jobs, "SECONDS_TO_WAIT", 240)
    club.play("13 13")
    picture = f"{club.viewing}/result.png"
    with long_jobs_of_others(1), ThreadPoolExecutor(8) as pool:
        pictures = pool.map(lambda phone: phone.client.get(picture), [Phone(app) for _ in range(8)])
        assert [each.data[:4] for each in pictures] == [b"\x89PNG"] * 8


def test_a_flood_of_long_requests_is_told_busy_at_once_and_play_goes_on(
    app, club, phone, long_jobs_of_others, monkeypatch
):
    monkeypatch.setattr(long_jobs, "SECONDS_TO_WAIT", 240)
    flood, may_wait = 30, long_jobs.MOST_THREADS - long_jobs.AT_ONCE
    export = f"{club.viewing}/pad.json"
    # As many threads as the manual gives a server.
    with ThreadPoolExecutor(16) as server:
        with long_jobs_of_others():
            asked = [server.submit(Phone(app).open, export) for _ in range(flood)]
            refused = islice(as_completed(asked, timeout=120), flood - may_wait)
            assert {each.result().status for each in refused} == {503}
            assert server.submit(club.play, "9").result(timeout=120).entries
        assert [each.result().status for each in asked].count(200) == may_wait


@pytest.mark.parametrize("page", ["", "/history", "/sheet", "/standings", "/records"])
def test_an_ordinary_page_waits_for_no_turn(club, phone, busy, page):
    club.play("9 8 10")
    with busy():
        assert phone.open(club.viewing + page).status == 200


def test_a_download_is_told_that_scorepad_is_busy_and_can_try_again(club, phone, busy):
    club.add_past(date(2025, 3, 27), "Anna Calle Bo David 7")
    paths = ["pad.json", "evenings.csv", f"sheet.pdf{ALL_TIME}"]
    with busy():
        pages = [phone.open(f"{club.viewing}/{path}") for path in paths]
        norwegian = phone.open(f"{club.viewing}/pad.json", headers={"Accept-Language": "nb"})
    for page in pages:
        assert (page.status, page.response.headers["Retry-After"]) == (503, "10")
        assert "Scorepad is busy Scorepad is working on another large job." in page.text
    assert "Scorepad er opptatt" in norwegian.text
    assert pages[2].html.select_one("a.primary")["href"] == ALL_TIME
    assert len(pages[0].follow("Try again").response.json["past_results"]) == 1


def test_a_busy_upload_keeps_its_choices_and_names_its_file(phone, scoring, busy):
    with busy():
        form = phone.open(f"{scoring}/files")
        refused = form.press("Show a preview", file=upload(CLEAN), rules="long")
    assert refused.status == 503
    assert "Choose whist.csv again" in refused.text
    assert refused.html.select_one("main form")["enctype"] == "multipart/form-data"
    preview = refused.press("Try again", file=upload(CLEAN))
    assert "long" in preview.values("[name=rules]")


def test_a_busy_confirmation_keeps_the_file_and_stores_it_later(club, phone, busy):
    preview = phone.open(f"{club.scoring}/files").press("Show a preview", file=upload(CLEAN))
    with busy():
        refused = preview.press("confirm=new")
    assert "Nothing was saved. What you filled in is kept." in refused.text
    assert club.rubbers() == []
    assert "2 rubbers were imported." in refused.press("Try again").text


def test_a_job_that_fails_gives_up_its_turn(phone, viewing):
    for _ in range(long_jobs.MOST_THREADS + 1):
        assert phone.open(f"{viewing}/deals.csv?separator=none").status == 404


def rubbers_on(evenings):
    """A CSV file with a rubber of two deals on each of these evenings."""
    rows = (f"{day},{n},Anna,Bo,Calle,David,13\n" * 2 for n, day in enumerate(evenings, 1))
    return "date,rubber,north,east,south,west,ns_tricks\n" + "".join(rows)


@pytest.fixture
def three_years(club):
    """The viewing link of a pad with a rubber in each."""
    return club.another_from(rubbers_on(date(year, 3, 6) for year in (2022, 2023, 2024))).viewing


@pytest.mark.parametrize("page", ["sheet", "sheet.pdf"])
@pytest.mark.parametrize(("deals", "rubbers"), [(5, 4), (6, 2)])
def test_too_long_a_sheet_names_its_limits_and_offers_the_dates(
    three_years, phone, monkeypatch, page, deals, rubbers
):
    monkeypatch.setattr(sheet, "MOST_DEALS", deals)
    monkeypatch.setattr(sheet, "MOST_RUBBERS", rubbers)
    refused = phone.open(f"{three_years}/{page}{ALL_TIME}")
    assert refused.status == 400
    assert f"A sheet holds at most {deals} deals and {rubbers} rubbers." in refused.text
    assert refused.html.select("details[open] [name=from]")
    assert phone.client.get(f"{three_years}/{page}").status_code == 200
    assert phone.client.get(f"{three_years}/{page}?rubber=1").status_code == 200


@pytest.mark.parametrize("page", ["records", "standings?period=all", "result.png?period=all"])
def test_too_many_results_to_add_up_name_their_limit(three_years, phone, monkeypatch, page):
    monkeypatch.setattr(standings, "MOST_RESULTS", 2)
    refused = phone.open(f"{three_years}/{page}")
    assert refused.status == 400
    assert "Scorepad adds up at most 2 results at once." in refused.text
    assert phone.open(f"{three_years}/standings").status == 200
