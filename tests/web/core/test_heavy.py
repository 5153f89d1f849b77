"""Heavy work takes turns, and stops when its reader has gone."""

import json
import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from contextvars import Context
from dataclasses import replace
from datetime import date
from http.client import HTTPConnection
from itertools import count

import pytest

from benchmarks.pads import history
from scorepad.pad.contents import Amount
from scorepad.pad.records import PastResult, Player
from scorepad.pad.writes import Write
from scorepad.storage import amounts
from scorepad.storage.amounts import count_deals, count_results
from scorepad.storage.at_table import find_pad
from scorepad.storage.imports import start_pad_from
from scorepad.storage.players import add_player
from scorepad.storage.reading import ALL_THAT_COUNT, Selection, read_rubbers
from scorepad.web.core import heavy
from scorepad.web.core.heavy import LONG_JOBS, SHORT_JOBS, Busy, Queue
from scorepad.web.records import sheet, workload
from scorepad.web.settings import Settings
from scorepad.whist.rules import SHORT
from tests.support.drives import StoredDrive
from tests.support.files import CLEAN, upload
from tests.support.hosts import ROOT, hosting, phone_at, running, start_a_pad, variables
from tests.support.past import add_past
from tests.support.play import play
from tests.support.server import free_port

ALL_TIME = "?from=&to="
EVENING = date(2025, 3, 27)


@pytest.fixture
def taken(app, monkeypatch):
    """Someone else has that queue's turn, for longer than anyone waits."""

    @contextmanager
    def by_another(queue):
        monkeypatch.setattr(queue, "seconds", 0)
        others, request, turn = Context(), app.test_request_context(), queue.turn()
        for block in (request, turn):
            others.run(block.__enter__)
        try:
            yield
        finally:
            for block in (turn, request):
                others.run(block.__exit__, None, None, None)

    return by_another


def with_large_evenings(database, evenings):
    """A pad that is quick to store and large to export. Returns its viewing link."""
    players = [Player(n, f"Player with a long name {n}") for n in range(1, 201)]
    scores = tuple((player, 0) for player in players)
    results = [
        PastResult(n, date.fromordinal(EVENING.toordinal() - n), scores, False, SHORT)
        for n in range(1, evenings + 1)
    ]
    contents = replace(history(0), rubbers=[], table=None, players=players, past_results=results)
    return f"/v/{start_pad_from(database, contents).viewing_key}"


@pytest.mark.parametrize("file", ["deals.csv", "pad.json"])
def test_a_long_download_goes_out_in_few_pieces(database, phone, file):
    """Sending each rubber by itself would keep the interpreter from other pads' taps."""
    viewing = f"/v/{start_pad_from(database, history(3000)).viewing_key}"
    with phone.client.get(f"{viewing}/{file}") as answer:
        pieces = [piece for piece in answer.iter_encoded() if piece]
    assert b"".join(pieces).count(b",short," if file == "deals.csv" else b'"score":') == 3000
    assert len(pieces) > 1
    assert min(map(len, pieces[:-1])) >= heavy.LEAST_SENT


def test_small_work_is_done_while_a_long_job_runs(database, pad, phone, viewing, taken):
    play(database, pad, "9 8 10")
    drive = StoredDrive(database, pad).play_through()
    pages = "sheet sheet.pdf standings standings?period=all records result.png season.pdf"
    files = "deals.csv pad.json drives.csv players/1/record"
    papers = "score-cards score-cards.pdf tables tables.pdf door.pdf result.pdf result.png"
    paths = [f"{viewing}/{each}" for each in f"{pages} {files}".split()]
    paths += [f"{drive.scoring}/{each}" for each in papers.split()]
    with taken(LONG_JOBS):
        statuses = {path: phone.client.get(path).status_code for path in paths}
    assert statuses == dict.fromkeys(paths, 200)


@pytest.mark.parametrize("page", ["sheet", "standings", "records", "deals.csv", "pad.json"])
def test_an_ordinary_page_waits_for_no_turn(database, pad, phone, viewing, taken, page):
    play(database, pad, "9 8 10")
    with taken(LONG_JOBS), taken(SHORT_JOBS):
        assert phone.open(f"{viewing}/{page}").status == 200


def test_large_work_is_told_that_scorepad_is_busy_and_can_try_again(database, phone, taken):
    link = with_large_evenings(database, 410)
    paths = ["pad.json", "evenings.csv", f"sheet{ALL_TIME}", f"sheet.pdf{ALL_TIME}"]
    with taken(LONG_JOBS):
        pages = [phone.open(f"{link}/{path}") for path in paths]
        norwegian = phone.open(f"{link}/pad.json", headers={"Accept-Language": "nb"})
    for page in pages:
        assert (page.status, page.response.headers["Retry-After"]) == (503, "10")
        assert "Scorepad is busy Scorepad is working on another large job." in page.text
    assert "Scorepad er opptatt" in norwegian.text
    assert pages[2].html.select_one("a.primary")["href"] == ALL_TIME
    assert len(pages[0].follow("Try again").response.json["past_results"]) == 410


def test_a_busy_upload_keeps_its_choices_and_names_its_file(phone, scoring, taken):
    with taken(LONG_JOBS):
        form = phone.open(f"{scoring}/files")
        busy = form.press("Show a preview", file=upload(CLEAN), rules="long")
    assert busy.status == 503
    assert "Choose whist.csv again" in busy.text
    assert busy.html.select_one("main form")["enctype"] == "multipart/form-data"
    preview = busy.press("Try again", file=upload(CLEAN))
    assert "long" in preview.values("[name=rules]")


def test_a_busy_confirmation_keeps_the_file_and_stores_it_later(
    database, pad, phone, scoring, taken
):
    preview = phone.open(f"{scoring}/files").press("Show a preview", file=upload(CLEAN))
    with taken(LONG_JOBS):
        busy = preview.press("Import 2 rubbers")
    assert "Nothing was saved. What you filled in is kept." in busy.text
    assert list(read_rubbers(database, pad)) == []
    assert "2 rubbers were imported." in busy.press("Try again").text


@pytest.fixture
def change_on_a_copy(request, database, pad, phone, scoring):
    """Sends one of the forms that are carried out on a copy of the whole pad."""
    add_past(database, pad, EVENING, "Anna Calle Bo David 7")
    add_player(database, pad, "Eva", Write())
    path, button, typed, shown = request.param
    form = phone.open(f"{scoring}/{path}")
    return lambda: form.press(button, **typed), shown


_TOTALS = {"evening": "2025-03-20", "points-1": "41", "points-2": "-41"}
on_a_copy = pytest.mark.parametrize(
    "change_on_a_copy",
    [
        ("settings", "Save", {"name": "Friday club"}, 'value="Friday club"'),
        ("results/new?kind=totals", "Add", _TOTALS, "+41"),
        ("results/1", "Save", {"points": "41"}, 'value="41"'),
        ("results/1", "Strike", {}, "/results/1/restore"),
        ("players/5/merge?into=1", "Yes, merge", {}, "The two are now one player."),
        ("players/5", "Remove", {}, "The player is removed."),
    ],
    indirect=True,
)


@on_a_copy
def test_a_change_to_a_very_large_pad_takes_a_turn_and_keeps_what_was_typed(
    change_on_a_copy, taken, monkeypatch
):
    send, shown = change_on_a_copy
    monkeypatch.setattr(amounts, "read_amount", lambda *_: Amount(125_000, 12_500))
    with taken(LONG_JOBS):
        busy = send()
    assert busy.status == 503
    assert shown in busy.press("Try again").response.text


@on_a_copy
def test_a_change_to_ten_years_does_not_wait_for_an_import(change_on_a_copy, taken, monkeypatch):
    send, shown = change_on_a_copy
    monkeypatch.setattr(amounts, "read_amount", lambda *_: Amount(12_500, 1250, 5000, 20_000))
    with taken(LONG_JOBS):
        assert shown in send().response.text


def test_a_change_to_a_small_pad_takes_no_turn(phone, scoring, taken):
    with taken(LONG_JOBS), taken(SHORT_JOBS):
        assert "Saved." in phone.open(f"{scoring}/settings").press("Save", name="Friday club").text


def test_the_copy_of_a_deleted_pad_takes_a_turn_for_its_past_results(
    app, database, location, phone, taken
):
    app.extensions["settings"] = Settings(location, keeps_deleted_pads=True)
    pad = find_pad(database, with_large_evenings(database, 410).removeprefix("/v/"), scoring=False)
    question = phone.open(f"/p/{pad.scoring_key}/delete")
    with taken(LONG_JOBS):
        assert question.press("Delete the pad", sure="yes").status == 503


def test_a_few_wait_for_their_turn_and_more_are_refused_at_once(app, taken):
    queue = Queue(waiting=2, seconds=0)

    def job():
        with app.test_request_context(), queue.turn():
            return "done"

    with ThreadPoolExecutor(3) as pool, taken(queue):
        queue.seconds = 600
        jobs = [pool.submit(job) for _ in range(3)]
        refused = next(as_completed(jobs))
    assert isinstance(refused.exception(), Busy)
    assert [each.result() for each in jobs if each is not refused] == ["done", "done"]


def test_threads_switch_often_only_while_a_job_runs(taken):
    usual = sys.getswitchinterval()
    with taken(LONG_JOBS):
        with taken(SHORT_JOBS):
            pass
        assert sys.getswitchinterval() == pytest.approx(heavy.SWITCH_INTERVAL, rel=0.01)
    assert sys.getswitchinterval() == pytest.approx(usual, rel=0.01)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_download_has_the_turn_until_it_is_closed(database, phone, method):
    answer = phone.client.open(f"{with_large_evenings(database, 50)}/pad.json", method=method)
    assert SHORT_JOBS.is_running or method == "HEAD"
    answer.close()
    assert not SHORT_JOBS.is_running


def test_a_job_that_fails_gives_up_its_turn(phone, viewing):
    assert phone.open(f"{viewing}/drives/7/result.pdf").status == 404
    assert not SHORT_JOBS.is_running


@pytest.mark.parametrize(("page", "looks"), [("sheet", 3), ("sheet", 71), ("sheet.pdf", 80)])
def test_a_sheet_stops_while_it_is_read_or_drawn(database, phone, page, looks):
    pad, looked = start_pad_from(database, history(700)), count()
    connection = {"waitress.client_disconnected": lambda: next(looked) >= looks}
    stopped = phone.open(f"/v/{pad.viewing_key}/{page}{ALL_TIME}", environ_base=connection)
    assert (stopped.status, next(looked)) == (499, looks + 1)
    assert not SHORT_JOBS.is_running


def test_amounts_are_counted_within_the_pad_and_the_dates(database, pad):
    start_pad_from(database, history(20))
    play(database, pad, "9+ns3 8 7")
    add_past(database, pad, EVENING, "Anna Calle Bo David 7")
    add_past(database, pad, EVENING, "Anna=4 Bo=-1 Calle=-1 David=-1 Eva=-1")
    assert count_results(database, pad, ALL_THAT_COUNT) == (1, 3)
    assert count_results(database, pad, Selection(last=date(2000, 1, 1))) == (0, 0)
    assert [count_deals(database, pad, ALL_THAT_COUNT, most) for most in (2, 9)] == [2, 3]


@pytest.mark.parametrize("page", ["sheet", "sheet.pdf"])
@pytest.mark.parametrize(("deals", "rubbers"), [(129, 14), (130, 12)])
def test_too_long_a_sheet_names_its_limits_and_offers_the_dates(
    database, phone, monkeypatch, page, deals, rubbers
):
    link = f"/v/{start_pad_from(database, history(130)).viewing_key}"
    monkeypatch.setattr(sheet, "MOST_DEALS", deals)
    monkeypatch.setattr(sheet, "MOST_RUBBERS", rubbers)
    refused = phone.open(f"{link}/{page}{ALL_TIME}")
    assert refused.status == 400
    assert f"A sheet holds at most {deals} deals and {rubbers} rubbers." in refused.text
    assert refused.html.select("details[open] [name=from]")
    assert phone.client.get(f"{link}/{page}").status_code == 200
    assert phone.client.get(f"{link}/{page}?rubber=1").status_code == 200


@pytest.mark.parametrize("page", ["records", "standings?period=all", "result.png?period=all"])
def test_too_many_results_to_add_up_name_their_limit(database, phone, monkeypatch, page):
    link = f"/v/{start_pad_from(database, history(130)).viewing_key}"
    monkeypatch.setattr(workload, "MOST_RESULTS", 12)
    refused = phone.open(f"{link}/{page}")
    assert refused.status == 400
    assert "Scorepad adds up at most 12 results at once." in refused.text
    assert phone.open(f"{link}/standings").status == 200


def test_years_under_one_date_are_summed_up_without_their_games(database, phone):
    years = history(1010)
    rubbers = [replace(each, evening=years.table.evening) for each in years.rubbers]
    pad = start_pad_from(database, replace(years, rubbers=rubbers))
    lines = phone.open(f"/v/{pad.viewing_key}/standings").html.pre.get_text().splitlines()
    rubbers_told = [line for line in lines if " beat " in line]
    assert len(rubbers_told) == 101
    assert not any("–" in line for line in rubbers_told)


def asking(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("GET", path)
    return closing(connection)


@pytest.mark.slow
@pytest.mark.parametrize("server", ["waitress", "gunicorn"])
def test_taps_pass_a_job_which_ends_when_its_reader_has_gone(server, tmp_path):
    port = free_port()
    arguments = f"tests.support.endless --host 127.0.0.1 --port {port}"
    if server == "gunicorn":
        if os.name == "nt":
            pytest.skip("gunicorn does not run on Windows")
        app = "tests.support.endless:app_with_endless_job()"
        arguments = f"gunicorn --threads=4 --bind=127.0.0.1:{port} {app}"
    home = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    settings, log = variables(data=tmp_path / "data") | home, tmp_path / "server.log"
    with running([sys.executable, "-m", *arguments.split()], port, log, env=settings, cwd=ROOT):
        phone = phone_at(port)

        def until_running(is_running):
            while phone.client.get("/is-running").json != [is_running]:
                pass

        with asking(port, "/endless"):
            until_running(True)
            table = start_a_pad(phone).press("tricks=9")
            assert "3" in table.words(".points")
            assert phone.client.get(f"{table.path}/sheet.pdf").mimetype == "application/pdf"
        until_running(False)
    assert "Traceback" not in log.read_text()


@pytest.mark.slow
def test_a_download_that_stops_reading_keeps_no_turn(database, location, tmp_path):
    path = f"{with_large_evenings(database, 1000)}/pad.json"
    with hosting("waitress", tmp_path, data=location.parent) as port, asking(port, path) as asleep:
        asleep.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 256 * 1024)
        first, phone = asleep.getresponse(), phone_at(port)
        while (second := phone.client.get(path)).status_code == 503:
            pass
        assert len(second.json["past_results"]) == 1000
        assert json.load(first) == second.json
