import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOME_NETWORK
from tests.support.hosts import (
    caddy,
    compose_settings,
    get_over_https,
    has_ipv6,
    hosting,
    nginx,
    phone_at,
)
from tests.support.play import NAMES
from tests.support.postgres import cluster
from tests.support.server import free_port
from tests.support.sweeps import swept

CODE = "trumps"
HSTS = "max-age=31536000"


@pytest.fixture
def port():
    return free_port()


@pytest.fixture(params=["nginx and gunicorn", "the containers", *swept("nginx and waitress")])
def recipe(request, tmp_path, port):
    """The proxy, the server, and the server's settings."""
    name, data = f"{HOME_NETWORK}:{port}", {"data": tmp_path / "data"}
    manual = {"public_url": f"https://{name}", "trusted_proxy": "127.0.0.1", "new_pad_code": CODE}
    if request.param == "nginx and waitress":
        yield nginx, "waitress", manual | data
    elif request.param == "nginx and gunicorn":
        with cluster().empty_database() as url:
            yield nginx, "gunicorn", manual | {"database": url}
    else:
        settings = compose_settings(name, CODE) | data
        # Here Caddy has the loopback address, and not one on Docker's network.
        settings["trusted_proxy"] += ",127.0.0.1"
        yield caddy, "waitress", settings


def test_a_group_plays_over_https_and_no_log_holds_its_key(recipe, port, new_phone, tmp_path):
    proxy, server, settings = recipe
    public = f"https://{HOME_NETWORK}:{port}"
    with (
        hosting(server, tmp_path, workers=2, **settings) as upstream,
        proxy(tmp_path, port, upstream),
    ):
        health = get_over_https(port, "/healthz")
        assert (health.status, health.headers["Strict-Transport-Security"]) == (200, HSTS)
        page = new_phone(public, ignore_https_errors=True)
        for seat, player in zip(("north", "east", "south", "west"), NAMES, strict=True):
            page.locator(f"#{seat}").fill(player)
        page.get_by_label("Code for new pads").fill(CODE)
        page.get_by_role("button", name="Start scoring").click()
        page.wait_for_url(f"{public}/p/*")
        link = page.url.removeprefix(public)
        with page.expect_response(lambda answer: answer.request.method == "POST"):
            page.locator("button[name=tricks][value='9']").click()
        rubber = phone_at(upstream).client.get(f"{link}/pad.json").json["rubbers"][0]
        assert rubber["games"][0]["deals"][0]["score"] == [3, 0]

        page.goto(f"{public}{link}/share")
        assert f"{public}/v/" in page.content()
        page.goto(public)
        expect(page.get_by_role("link", name="Anna")).to_be_visible()
        cookies = page.context.cookies()
        assert len(cookies) == 2
        assert all(cookie["secure"] and cookie["httpOnly"] for cookie in cookies)

    # With Scorepad down, the proxy has an error to log.
    with proxy(tmp_path, port, upstream):
        assert get_over_https(port, f"{link}/history").status == 502
    proxys_log = tmp_path / ("caddy.log" if proxy is caddy else "scorepad-access.log")
    assert re.search(r"\b502\b", proxys_log.read_text(errors="replace"))
    for log in tmp_path.glob("*.log"):
        assert link.removeprefix("/p/") not in log.read_text(errors="replace")


@pytest.mark.skipif(not has_ipv6(), reason="This computer has no IPv6")
def test_nginx_answers_over_ipv6(port, tmp_path):
    with hosting("waitress", tmp_path, data=tmp_path) as upstream, nginx(tmp_path, port, upstream):
        assert get_over_https(port, "/healthz", "::1").status == 200
