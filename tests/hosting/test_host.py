"""The pages for the computer that runs Scorepad."""

import io
from itertools import product

import pytest

from scorepad.hosting import views as host
from scorepad.hosting.last_time import LastTime
from scorepad.hosting.queries.daily_backups import add_backup, saved_backups
from scorepad.hosting.queries.listing import latest_pads
from scorepad.hosting.views.access import Host
from scorepad.pad.db.disk import backups_folder
from scorepad.web import address
from scorepad.web.qr import qr_svg
from scorepad.whist.seats import BySeat
from tests.support.driver import Club
from tests.support.phone import Page
from tests.support.stored import scribble

KEY, ANOTHER_KEY = "kuxn33kbbuidrvthyqwbkfp4d9", "gffpah6yshq4tg58v55mjsyt9n"
PAGE = f"/host/{KEY}"
DAILY = "Daily backup of every pad"
OTHERS = BySeat("Åse", "Kari", "Ola", "<b>Per")


@pytest.fixture
def failure():
    return ""


@pytest.fixture
def app(app, location, failure, monkeypatch):
    monkeypatch.setattr(address, "home_addresses", lambda: ["192.168.1.20", "10.0.0.7"])
    host.init_app(app, Host(KEY, lambda: failure, LastTime(location.parent), address.home_address))
    return app


@pytest.fixture
def backup(database, location, club):
    return add_backup(database, backups_folder(location.parent), 5)[0]


def shown_link(page):
    url = page.words(".code .address")
    assert page.html.select(".code svg path")[-1]["d"] in qr_svg(url, "")
    return url


def bring_in(phone, content):
    token = phone.open(PAGE).values("[name=csrf_token]")[0]
    sent = {"csrf_token": token, "file": (io.BytesIO(content), "../whist.sqlite3")}
    return Page(
        phone.client, phone.client.post(f"{PAGE}/backups", data=sent, follow_redirects=True)
    )


def test_with_no_pads_the_code_leads_to_the_home_page(phone):
    assert shown_link(phone.open(PAGE)) == "http://192.168.1.20/"


def test_the_code_opens_the_hosts_choice_whatever_is_started_later(clock, phone, club, app):
    assert shown_link(phone.open(PAGE)) == f"http://192.168.1.20{club.scoring}"
    clock.advance(days=7)
    latest = Club.start(app, OTHERS)
    page = phone.open(PAGE)
    assert shown_link(page) == f"http://192.168.1.20{club.scoring}"
    assert shown_link(page.follow("Start a new pad")) == "http://192.168.1.20/"
    page = page.press("Åse")
    assert page.words(".code h2") == "Åse, Kari, Ola, <b>Per"
    club.play("9")
    assert shown_link(phone.open(PAGE)) == f"http://192.168.1.20{latest.scoring}"
    latest.delete()
    page = phone.open(PAGE)
    assert shown_link(page) == "http://192.168.1.20/"
    assert "choose it in the list" in page.text


def test_among_several_pads_none_is_chosen_for_the_host(phone, club):
    club.another(OTHERS)
    assert shown_link(phone.open(PAGE)) == "http://192.168.1.20/"


def test_a_new_address_is_told_for_a_week_and_a_lost_network_is_not(clock, phone, monkeypatch):
    def told(*addresses):
        monkeypatch.setattr(address, "home_addresses", lambda: list(addresses))
        return phone.open(PAGE).words("#change")

    assert [told("10.0.0.7"), told(), told("10.0.0.7")] == ["", "", ""]
    assert "It was 10.0.0.7, and is now 10.0.0.9." in told("10.0.0.9")
    clock.advance(days=6)
    assert "Save a copy" in told("10.0.0.9")
    clock.advance(days=2)
    assert told("10.0.0.9") == ""


def test_another_of_the_computers_addresses_can_be_chosen_and_no_strangers(phone, scoring):
    page = phone.open(PAGE).follow("10.0.0.7")
    assert shown_link(page) == f"http://10.0.0.7{scoring}"
    assert shown_link(page.follow("Start a new pad")) == "http://10.0.0.7/"
    assert shown_link(phone.open(f"{PAGE}?address=else.test&new=1")) == "http://192.168.1.20/"


def test_a_computer_with_no_network_says_so(phone, monkeypatch):
    monkeypatch.setattr(address, "home_addresses", list)
    assert "not on a network" in phone.open(PAGE).words("[role=alert]")


STRANGERS = [
    (ANOTHER_KEY, {}),
    ("å", {}),
    (KEY, {"environ_base": {"REMOTE_ADDR": "192.168.1.31"}}),
    (KEY, {"environ_base": {"REMOTE_ADDR": "::ffff:192.168.1.31"}}),
    (KEY, {"headers": {"Host": "192.168.1.20:8052"}}),
    (KEY, {"headers": {"Host": "rebinding.test:8052"}}),
    (KEY, {"headers": {"Host": "127.0.0.1.rebinding.test"}}),
    (KEY, {"headers": {"X-Forwarded-For": "127.0.0.1"}}),
    (KEY, {"headers": {"X-Forwarded-Proto": "https"}}),
    (KEY, {"headers": {"Forwarded": "for=192.168.1.31"}}),
    (KEY, {"headers": {"X-Real-IP": "192.168.1.31"}}),
    (KEY, {"headers": {"Via": "1.1 proxy"}}),
]


def test_no_route_answers_anyone_else(app, database, location, club, backup):
    app.config["WTF_CSRF_ENABLED"] = False
    club.another(OTHERS).delete()
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/host/")]
    assert len(rules) == 8
    for rule, (key, how) in product(rules, STRANGERS):
        path = rule.rule.replace("<host_key>", key).replace("<name>", backup.name)
        answer = app.test_client().open(path, method=min(rule.methods - {"OPTIONS"}), **how)
        assert answer.status_code == 404, (path, how)
        for private in (KEY, club.pad.name, club.pad.scoring_key, str(location.parent)):
            assert private not in answer.text + str(answer.headers)


def test_a_backup_is_not_put_back_by_another_sites_form(app, database, club, backup):
    club.delete()
    assert app.test_client().post(f"{PAGE}/backups/{backup.name}").status_code == 400
    assert not latest_pads(database)


@pytest.mark.parametrize("name", ["scorepad.sqlite3", "..%2Fscorepad.sqlite3", "none.sqlite3"])
def test_only_a_listed_backup_can_be_named(phone, backup, name):
    assert phone.open(f"{PAGE}/backups/{name}").status == 404


@pytest.mark.parametrize("failure", ["The disk is nearly full."])
def test_a_failed_backup_is_told(phone):
    assert "could not be made. The disk is nearly full." in phone.open(PAGE).text


def test_a_deleted_pad_is_put_back(phone, club, scoring, backup):
    club.delete()
    page = phone.open(PAGE).follow(DAILY).press("Put back the backup")
    assert "1 pad has been put back." in page.text
    assert shown_link(page).endswith(scoring)


def test_newer_deals_go_only_when_asked_and_can_be_had_back(phone, club, backup):
    club.play("9")
    question = phone.open(PAGE).follow(DAILY).press("Put back the backup")
    assert club.pad.name in question.words("form ul")
    assert "No pad was changed" in question.press("Leave these as they are").text
    assert club.rubber().entries

    page = question.press("Put these back too")
    assert not club.rubber().entries
    page.follow("From just before a backup was put back").press("Put back the backup")
    assert club.rubber().entries


def test_a_pad_that_changes_during_the_question_is_asked_about_too(
    phone, database, location, club, app
):
    other = Club.start(app, OTHERS)
    add_backup(database, backups_folder(location.parent), 5)
    club.play("9")
    question = phone.open(PAGE).follow(DAILY).press("Put back the backup")
    other.play("9")
    assert "Åse" in question.press("Put these back too").words("form ul")
    assert other.rubber().entries


def test_a_downloaded_backup_can_be_brought_in(phone, club):
    club.play("9")
    downloaded = phone.client.get(f"{PAGE}/backup.sqlite3").data
    club.delete()
    bring_in(phone, downloaded).press("Put back the backup")
    assert club.rubber().entries


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (b"", "not a Scorepad backup"),
        (b"Dear Anna", "not a Scorepad backup"),
        (b'\xef\xbb\xbf\n{"rubbers": []}', "choose “Start from a file”"),
    ],
)
def test_a_file_that_is_no_backup_is_refused_and_not_kept(phone, location, content, advice):
    page = bring_in(phone, content)
    assert (page.status, saved_backups(location.parent)) == (400, {})
    assert advice in page.text


def test_a_damaged_database_says_what_to_do(app, phone, database, location, club):
    database.close()
    club.close()
    scribble(location, 0)
    assert "start Scorepad again" in phone.open(PAGE).text
