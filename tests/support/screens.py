"""One walk past every screen, for checks that hold for them all."""

import json
from contextlib import closing
from datetime import date
from threading import Semaphore
from unittest.mock import patch

from flask import template_rendered

from scorepad.app import create_app
from scorepad.hosting import views as host
from scorepad.hosting.last_time import LastTime
from scorepad.hosting.queries.daily_backups import add_backup
from scorepad.hosting.queries.deleted_pads import deleted_pads, keep_before_deleting
from scorepad.hosting.views.access import Host
from scorepad.pad import clock
from scorepad.pad.db.disk import backups_folder
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.pad.logic.writes import new_id
from scorepad.web import long_jobs
from scorepad.web.sender import milliseconds
from tests.support.driver import Club
from tests.support.drives import add_small_drives, start_with_drive
from tests.support.files import CLEAN, play_everything, upload
from tests.support.phone import Phone, words_in
from tests.support.walk import Request, crawl, put_back, routes, stored

_HOST_KEY = "kuxn33kbbuidrvthyqwbkfp4d9"


def every_answer(app, database, pad, language):
    """Each answer to a phone set to that language, with the name of its template if it has one."""
    # An app that has answered a request takes no more routes, so the host's page needs a new one.
    hosted = create_app(app.extensions["settings"])
    hosted.testing = True
    last_time = LastTime(app.extensions["settings"].database.parent)
    last_time.note_address("http://10.0.0.7")
    host.init_app(hosted, Host(_HOST_KEY, lambda: "", last_time, lambda: "http://10.0.0.9"))
    club = Club(hosted, f"/p/{pad.scoring_key}", database=database)
    club.play_rubber("9+ns3 misdeal 7+ew:add 13")
    club.play_rubber("")
    play_everything(club)
    club.add_past(date(2019, 3, 7), "Anna Calle Bo David 7")
    club.add_past(date(2019, 3, 14), "Anna=5 Bo=-2 Calle=0 David=-3")
    elsewhere = club.another()
    elsewhere.play_rubber("0 0", evening=date(2019, 3, 21))
    club.import_file(elsewhere.export("deals.csv"))
    drive, _on_cards = add_small_drives(club)
    club.add_player("Double")
    rendered = []

    def note(_app, template, **_more):
        rendered.append(template.name)

    with closing(hosted.extensions["database"]), template_rendered.connected_to(note, hosted):
        for response in _answers(club, language, drive):
            if "lang" not in response.request.args:
                yield rendered[-1] if rendered else None, response
            rendered.clear()


def _one_waiting_deal(pad, table):
    state = json.loads(table.select_one("[data-state]").string)
    seen = state["lines"][-1]["id"] if state["lines"] else ""
    tap = {"tricks": "7", "rubber": state["rubber"], "seen": seen, "write": new_id()}
    known = {"pad": str(pad.id), "state": state, "taps": [tap | {"at": milliseconds(clock.now())}]}
    return json.dumps({"format": "scorepad-waiting", "format_version": 1} | known)


_LIST = {"players": "Anna & Bo\nCalle\nDavid", "hands": 2, "movement": "pairs", "entry": "cards"}


def _answers(club, language, drive):
    scoring, viewing, database = club.scoring, club.viewing, club.database
    phone, before = Phone(club.app), stored(database)
    client = phone.client
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language

    def start_afresh():
        put_back(database, before)
        client.delete_cookie("lang")

    won = club.rubber(1)
    first, *_others, unseated = sorted(club.players())
    trick = "trump=spades&leader=east" + "".join(f"&suit{n}=hearts&rank{n}=1{n}" for n in "1234")
    further = (
        f"{scoring}/rules/trick?{trick}",
        f"{scoring}/sheet?from=2020-01-01",
        f"{scoring}/sheet.pdf?from=2020-01-01",
        f"{scoring}/history?from=soon",
        f"{scoring}/players/{unseated}/merge?into={first}",
        f"{viewing}/players",
        viewing,
        "/p/cut-short",
        "/nowhere",
    )
    starts = [*(Request.to("GET", url) for url in further), *routes(club.app, scoring, won)]
    for _request, response in crawl(client, starts, start_afresh, every_record=True):
        yield response

    table = phone.open(scoring).html
    token = table.select_one("[name=csrf_token]")["value"]
    sheets = (CLEAN, "ns_tricks\n9", "date,ns_tricks\n03/04/2020,9", "ns_tricks\n14")
    sheets += ("Anna,Bo\n9,4", "date,ns_tricks\n17.04.62,9", "Us,Them\n9,4", "date,Bo\n5.1.,9")
    sheets += (f"Whist\ndate,Anna,Bo\n{club.pad.evening},1,-1",)
    for text in (*sheets, _one_waiting_deal(club.pad, table)):
        yield client.post(f"{scoring}/files", data={"csrf_token": token, "file": upload(text)})

    yield client.get(f"{start_with_drive(club.app, 4).viewing}/sheet")
    yield phone.open(f"{drive.scoring}/hands/1/tables/1").press("tricks=4").response
    yield client.post("/drive", data=_LIST | {"csrf_token": token})
    stale = phone.open(scoring)
    phone.open(scoring).press("tricks=8")
    yield stale.press("tricks=9").response
    yield client.get(f"{scoring}/revoke?write={won.changes[0].write_id}")
    club.play_rubber("13 13")
    yield client.get(scoring)
    seats = phone.open(f"{scoring}/rubbers/{won.id}/seats")
    yield seats.press(words_in(seats.html.select_one("main .primary")), east=3, south=2).response

    with patch.multiple(long_jobs, _turns=Semaphore(0), SECONDS_TO_WAIT=0):
        yield client.post(f"{scoring}/files", data={"csrf_token": token, "file": upload(CLEAN)})
    yield from _hosts_answers(club, client, token)


def _hosts_answers(club, client, token):
    page, folder = f"/host/{_HOST_KEY}", backups_folder(club.database.folder)
    backup = f"{page}/backups/{add_backup(club.database, folder, 5)[0].name}"
    club.play_rubber("9")
    yield client.get(page)
    yield client.get(backup)
    yield client.post(backup, data={"csrf_token": token})
    yield client.post(f"{page}/backups", data={"csrf_token": token, "file": upload(CLEAN)})
    yield from _erasing(club, client, page, token)
    overwrite = {"csrf_token": token, "newer": "overwrite", "pad": club.pad.id}
    yield client.post(backup, data=overwrite, follow_redirects=True)
    with patch.object(host.page, "latest_pads", side_effect=Unavailable(WhyUnavailable.DAMAGED)):
        yield client.get(page)


def _erasing(club, client, page, token):
    doomed = club.another()
    keep_before_deleting(club.database, doomed.pad)
    doomed.delete()
    [deleted] = deleted_pads(club.database)
    erase = f"{page}/deleted/{deleted.path.name}"
    yield client.get(page)
    yield client.get(erase)
    yield client.post(erase, data={"csrf_token": token, "sure": "yes"})
