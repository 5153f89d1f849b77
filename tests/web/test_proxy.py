"""Forwarded headers, the limit on new pads and the log, under each real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.driver import start_on
from tests.support.hosts import hosting, phone_at
from tests.support.postgres import cluster
from tests.support.sweeps import crossed

pytestmark = pytest.mark.slow
each_server = pytest.mark.parametrize("server", ["waitress", "gunicorn"])


def forwarded(port, address, **headers):
    phone = phone_at(port)
    phone.client.environ_base |= {"HTTP_X_FORWARDED_FOR": address, **headers}
    return phone


@crossed(server=["waitress", "gunicorn"], trusted=["", "192.0.2.0/24"])
def test_forwarded_headers_from_anyone_else_are_ignored(server, trusted, tmp_path):
    claims = {"HTTP_X_FORWARDED_PROTO": "https", "HTTP_X_FORWARDED_HOST": "elsewhere.test"}
    settings = {"data": tmp_path / "data", "trusted_proxy": trusted, "new_pads_per_hour": 1}
    with hosting(server, tmp_path, **settings) as port:
        phone = forwarded(port, "192.0.2.1", **claims)
        assert "Secure" not in phone.client.get("/").headers["Set-Cookie"]
        share = phone.client.get(f"{start_on(phone).path}/share").text
        assert f":{port}/v/" in share
        assert "elsewhere.test" not in share
        assert start_on(forwarded(port, "192.0.2.2")).status == 429


@each_server
def test_a_trusted_proxy_names_the_sender_who_cannot_name_another(server, tmp_path):
    settings = {"data": tmp_path / "data", "trusted_proxy": "127.0.0.1", "new_pads_per_hour": 1}
    with hosting(server, tmp_path, **settings) as port:
        senders = ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
        statuses = [start_on(forwarded(port, sender)).status for sender in senders]
    assert statuses == [200, 200, 429]


def test_the_public_address_says_what_a_trusted_proxy_leaves_unsaid(tmp_path):
    settings = {"public_url": "https://whist.test", "trusted_proxy": "127.0.0.1"}
    with hosting("waitress", tmp_path, data=tmp_path / "data", **settings) as port:
        phone = forwarded(port, "192.0.2.1", HTTP_REFERER="https://whist.test/")
        assert "Secure" in phone.client.get("/").headers["Set-Cookie"]
        assert start_on(phone).path.startswith("/p/")


def test_racing_workers_share_one_limit_one_secret_and_one_health(tmp_path):
    with (
        cluster().empty_database() as url,
        hosting("gunicorn", tmp_path, workers=3, database=url, new_pads_per_hour=5) as port,
        ThreadPoolExecutor(12) as pool,
    ):
        statuses = pool.map(lambda _: start_on(phone_at(port)).status, range(12))
        assert sorted(statuses) == [200] * 5 + [429] * 7
        cluster().stop()
        try:
            assert phone_at(port).open("/healthz").status == 503
        finally:
            cluster().start()
        # Each worker may first find that its connection is gone.
        assert any(phone_at(port).open("/healthz").status == 200 for _ in range(4))


def test_gunicorns_access_log_holds_no_key(tmp_path, location, pad, scoring):
    with hosting("gunicorn", tmp_path, data=location.parent) as port:
        phone_at(port).open(f"{scoring}/history")
    log = (tmp_path / "server.log").read_text()
    assert "GET /p/[key]/history" in log
    assert pad.scoring_key not in log
