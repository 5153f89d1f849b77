"""When a phone is told the computer's name, and what it brings there."""

import socket
from dataclasses import replace
from ipaddress import ip_network

import pytest

from scorepad.web import address
from tests.support.phone import Page

NUMBER, NAME = "http://192.168.1.20:8052", "http://laptop.local:8052"


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop")
    monkeypatch.setattr(address, "home_addresses", lambda: ["192.168.1.20", "10.0.0.7"])


def is_told_the_name(app, url):
    answer = app.test_client().get(url)
    assert (NAME in answer.text) == (NAME in answer.headers["Content-Security-Policy"])
    return NAME in answer.text


@pytest.mark.parametrize(
    ("origin", "settings", "is_told"),
    [
        (NUMBER, {}, True),
        ("http://127.0.0.1:8052", {}, False),
        ("http://8.8.8.8:8052", {}, False),
        ("http://whist.test:8052", {}, False),
        ("https://192.168.1.20:8052", {}, False),
        (NUMBER, {"public_url": "http://whist.test"}, False),
        (NUMBER, {"trusted_proxies": (ip_network("10.0.0.1"),)}, False),
    ],
)
def test_only_a_phone_on_a_home_network_is_told(app, viewing, origin, settings, is_told):
    app.extensions["settings"] = replace(app.extensions["settings"], **settings)
    assert is_told_the_name(app, origin + viewing) is is_told


def test_a_server_with_several_processes_tells_no_name(phone, viewing):
    page = phone.open(NUMBER + viewing, multiprocess=True)
    assert NAME not in page.response.text


@pytest.mark.parametrize(
    ("own", "shared"), [("192.168.1.77", "192.168.1.20"), ("10.0.3.1", "10.0.0.7")]
)
def test_the_codes_keep_the_number_on_the_phones_own_network(phone, scoring, own, shared):
    page = phone.open(f"{NAME}{scoring}/share", environ_base={"REMOTE_ADDR": own})
    assert page.words("#scoring-link") == f"http://{shared}:8052{scoring}"


def test_a_phone_stays_the_same_phone_and_a_forgotten_pad_stays_forgotten(club, phone):
    client, other = phone.client, club.another()

    def move():
        brought = client.get(f"{NUMBER}/same-scorepad/a").json["brought"]
        client.get(f"{NAME}{other.viewing}/by-name?brought={brought}")
        return Page(client, client.get(NAME))

    def own_id(origin):
        with client.session_transaction(base_url=origin) as session:
            return session["phone"]

    client.get(NUMBER + club.scoring)
    home = move()
    assert club.pad.name in home.text
    assert own_id(NAME) == own_id(NUMBER)
    form = {"pad": club.pad.id, "csrf_token": home.values("[name=csrf_token]")[0]}
    client.post(f"{NAME}/forget", data=form)
    client.get(f"{NUMBER}/?lang=nb")
    home = move()
    assert (club.pad.name in home.text, home.html.html["lang"]) == (False, "nb")
