import re
import socket
import sqlite3
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import ifaddr
import pytest
from flask import request

from tests.support.codes import drawing_of, drawings_in
from tests.support.driver import Club
from tests.support.phone import Phone

REPLACE_SCORING = "Replace the scoring link"
REPLACE_VIEWING = "Replace the viewing link"


@pytest.fixture(autouse=True)
def on_a_home_network(monkeypatch):
    wifi = ifaddr.Adapter("wifi", "Wi-Fi", [ifaddr.IP("192.168.1.20", 24, "Wi-Fi")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    monkeypatch.setattr(socket.socket, "bind", lambda _socket, _address: None)


def scoring_key_now(location):
    with closing(sqlite3.connect(location)) as connection:
        query = "SELECT scoring_key FROM pads WHERE name = 'Thursday whist'"
        return connection.execute(query).fetchone()[0]


def all_sent(page):
    return str(page.html) + str(page.response.headers)


def test_each_link_and_its_code_carry_an_address_that_other_phones_reach(phone, scoring, viewing):
    page = phone.open(f"{scoring}/share")
    for kind, path in (("viewing", viewing), ("scoring", scoring)):
        url = f"http://192.168.1.20{path}"
        assert page.words(f".{kind} .address") == url
        assert drawings_in(page.html.select_one(f".{kind}")) == [drawing_of(url)]
    assert "not on a network" not in page.text


def test_a_computer_with_no_network_says_so(phone, scoring, monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    assert "not on a network" in phone.open(f"{scoring}/share").words("[role=alert]")


def test_a_sheet_warns_of_a_code_that_no_phone_can_open(phone, scoring, monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    assert "not on a network" in phone.open(f"{scoring}/sheet?qr=1").words("[role=alert]")
    assert "not on a network" not in phone.open(f"{scoring}/sheet").text


@pytest.mark.parametrize("query", ["", "?new=scoring"])
def test_the_viewing_link_offers_only_itself(phone, club, viewing, query):
    page = phone.open(f"{viewing}/share{query}")
    assert page.words(".address").endswith(viewing)
    assert len(page.html.select("svg.qr")) == 1
    assert club.pad.scoring_key not in all_sent(page)
    assert not re.search("Replace|Delete|scoring link", page.text)


@pytest.mark.parametrize("path", ["/share/scoring", "/share/viewing", "/delete"])
def test_the_viewing_link_can_neither_replace_nor_delete(phone, viewing, path):
    assert phone.open(viewing + path).status == 403
    assert phone.client.post(viewing + path).status_code == 403


def test_asking_changes_nothing(phone, club, scoring):
    before = club.pad
    for label in (REPLACE_SCORING, REPLACE_VIEWING):
        assert phone.open(f"{scoring}/share").follow(label).follow("Keep the").status == 200
    assert phone.open(f"{scoring}/settings").follow("Delete the").follow("Keep the").status == 200
    assert club.pad == before


def test_replacing_the_viewing_link_twice_over_makes_one_new_link(phone, scoring, viewing):
    question = phone.open(f"{scoring}/share").follow(REPLACE_VIEWING)
    first, second = question.press(REPLACE_VIEWING), question.press(REPLACE_VIEWING)
    url = first.words("#viewing-link")
    assert second.words("#viewing-link") == url
    assert phone.open(viewing).status == 404
    assert phone.open(url.removeprefix("http://192.168.1.20") + "/share").status == 200


def test_the_scorer_lands_on_the_new_link_even_after_a_double_tap(phone, location, scoring):
    question = phone.open(f"{scoring}/share").follow(REPLACE_SCORING)
    for _ in range(2):
        page = question.press(REPLACE_SCORING)
        assert page.path.startswith(f"/p/{scoring_key_now(location)}/share")
        assert "The scoring link is new" in page.text
        assert page.words(".invitation h2") == "To keep score"
    assert phone.open(scoring).status == 404


def test_a_second_tap_that_was_let_in_beside_the_first_lands_there_too(app, location):
    together = Barrier(2, timeout=60)

    @app.before_request
    def wait_for_the_other_tap():
        if "offer" in request.form:
            together.wait()

    club = Club.start(app, name="Thursday whist")
    offer = Phone(app).open(f"{club.scoring}/share/scoring").values("[name=offer]")[0]
    with ThreadPoolExecutor(2) as pool:
        taps = [pool.submit(club.post, "/share/scoring", offer=offer) for _ in range(2)]
    assert [tap.result() for tap in taps] == [f"/p/{scoring_key_now(location)}/share"] * 2


def test_the_home_page_has_the_new_link_though_the_answer_was_lost(phone, club, scoring):
    offer = phone.open(f"{scoring}/share/scoring").html.select_one("[name=offer]")["value"]
    key = offer.partition(".")[0]
    club.post("/share/scoring", offer=offer)
    assert phone.open("/").follow("Thursday whist").path == f"/p/{key}"


def test_the_old_link_never_leads_another_phone_to_the_new_one(app, phone, location, scoring):
    stranger = Phone(app)
    left_open = stranger.open(f"{scoring}/share/scoring")
    phone.open(f"{scoring}/share/scoring").press(REPLACE_SCORING)
    key = scoring_key_now(location)
    tried = [
        left_open.press(REPLACE_SCORING),
        left_open.press(REPLACE_SCORING, offer=""),
        stranger.open(f"{scoring}/share/scoring"),
        stranger.open(f"{scoring}/share?new=scoring"),
    ]
    assert [page.status for page in tried] == [404] * 4
    assert not any(key in all_sent(page) for page in (*tried, left_open, stranger.open("/")))
    assert scoring_key_now(location) == key


def test_an_old_form_does_not_follow_a_link_that_was_replaced_again(phone, scoring):
    question = phone.open(f"{scoring}/share/scoring")
    question.press(REPLACE_SCORING).follow(REPLACE_SCORING).press(REPLACE_SCORING)
    assert question.press(REPLACE_SCORING).status == 404


def test_only_a_key_that_the_server_drew_for_this_link_is_taken(phone, location, club, scoring):
    other = phone.open(f"{club.another().scoring}/share/scoring")
    question = phone.open(f"{scoring}/share/scoring")
    for offer in ("", "a" * 26, "k" * 26 + ".æ", other.html.select_one("[name=offer]")["value"]):
        assert question.press(REPLACE_SCORING, offer=offer).status == 400
    assert f"/p/{scoring_key_now(location)}" == scoring


def test_a_pad_is_deleted_only_with_the_box_ticked(phone, scoring, viewing):
    question = phone.open(f"{scoring}/settings").follow("Delete the pad")
    assert "rubbers" in question.follow("Download a copy first").response.json
    unticked = question.press("Delete the pad")
    assert "Nothing was deleted" in unticked.text
    assert phone.open(scoring).status == 200
    home = unticked.press("Delete the pad", sure="yes")
    assert "The pad has been deleted." in home.text
    assert "Thursday whist" not in home.text
    assert (phone.open(scoring).status, phone.open(viewing).status) == (404, 404)


def test_the_home_screen_opens_the_link_that_it_was_added_from(phone, club, scoring, viewing):
    for link in (scoring, viewing):
        href = phone.open(f"{link}/share").html.select_one("link[rel=manifest]")["href"]
        answer = phone.client.get(href)
        assert (answer.json["start_url"], answer.json["name"]) == (link, "Thursday whist")
    assert club.pad.scoring_key not in answer.text
    sizes = []
    for icon in answer.json["icons"]:
        width, height = struct.unpack(">II", phone.client.get(icon["src"]).data[16:24])
        assert icon["sizes"] == f"{width}x{height}"
        sizes.append(width)
    assert sizes == [192, 512]
