from dataclasses import replace

import ifaddr
import pytest

from scorepad.web import address
from scorepad.web.address import home_address, shared_url
from scorepad.web.link import Link
from tests.support.hosts import hosting, phone_at


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(addresses, *, all_connected=True):
        found = [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, 24, name)]
            )
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        if all_connected:
            monkeypatch.setattr(address, "_is_connected", lambda *_: True)

    return plug_in


@pytest.mark.parametrize(
    ("name", "ip"),
    [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("br-5f2a", "192.168.49.1"),
        ("virbr0", "192.168.122.1"),
        ("utun3", "10.8.0.2"),
        ("tailscale0", "100.101.1.2"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.208.1"),
        ("eth0", "169.254.7.7"),
        ("eth0", "203.0.113.9"),
    ],
)
def test_the_wifi_beats_other_adapters(adapters, name, ip):
    adapters({name: ip, "wlan0": "10.0.0.23"})
    assert home_address() == "10.0.0.23"


@pytest.mark.parametrize(
    ("opened", "shared"),
    [
        ("http://localhost:8052", "http://192.168.1.23:8052"),
        ("http://LOCALHOST", "http://192.168.1.23"),
        ("http://127.0.0.1:8052", "http://192.168.1.23:8052"),
        ("http://[::1]:8052", "http://192.168.1.23:8052"),
        ("http://0.0.0.0:8052", "http://192.168.1.23:8052"),
        ("http://raspberrypi.local:8052", "http://raspberrypi.local:8052"),
        ("http://[fd00::5]", "http://[fd00::5]"),
        ("https://whist.test", "https://whist.test"),
    ],
)
def test_a_shared_link_works_on_other_phones(adapters, app, club, viewing, opened, shared):
    adapters({"wlan0": "192.168.1.23"})
    with app.test_request_context(base_url=opened):
        assert shared_url(Link(club.pad, can_score=False)) == shared + viewing


def test_with_no_network_the_link_stays_as_it_was_opened(adapters, app, club, scoring):
    adapters({"lo": "127.0.0.1"})
    with app.test_request_context(base_url="http://localhost:8052"):
        assert shared_url(Link(club.pad, can_score=True)) == f"http://localhost:8052{scoring}"


def test_the_public_address_beats_all_others(app, club, scoring):
    settings = app.extensions["settings"]
    app.extensions["settings"] = replace(settings, public_url="https://whist.test")
    with app.test_request_context(base_url="http://elsewhere.test"):
        assert shared_url(Link(club.pad, can_score=True)) == f"https://whist.test{scoring}"


def test_an_address_that_the_system_will_not_use_is_left_out(adapters):
    """This is how Windows treats a disconnected adapter's."""
    adapters({"Ethernet": "203.0.113.9"}, all_connected=False)
    assert home_address() is None


@pytest.mark.parametrize(
    ("state", "is_connected"),
    [("up", True), ("unknown", True), ("down", False), ("dormant", False)],
)
def test_linux_says_which_adapters_are_connected(monkeypatch, tmp_path, state, is_connected):
    (tmp_path / "eth0").mkdir()
    (tmp_path / "eth0" / "operstate").write_text(f"{state}\n")
    monkeypatch.setattr(address, "_LINUX_ADAPTERS", tmp_path)
    assert address._is_connected("eth0", "127.0.0.1") is is_connected


@pytest.mark.slow
@pytest.mark.parametrize("server", ["waitress", "gunicorn"])
def test_a_server_for_this_computer_alone_gives_links_that_work_there_and_says_so(
    server, location, scoring, viewing, tmp_path
):
    with hosting(server, tmp_path, data=location.parent) as port:
        page = phone_at(port).open(f"{scoring}/share")
    assert page.words(".viewing .address") == f"http://127.0.0.1:{port}{viewing}"
    assert "for this computer alone" in page.words("[role=alert]")
