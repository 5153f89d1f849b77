import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOME_NETWORK
from tests.support.hosts import hosting, nginx, phone_at
from tests.support.play import NAMES
from tests.support.postgres import cluster
from tests.support.server import free_port


@pytest.fixture(params=["waitress", "gunicorn"])
def server(request, tmp_path):
    if request.param == "waitress":
        yield "waitress", {"data": tmp_path / "data"}
    else:
        with cluster().empty_database() as url:
            yield "gunicorn", {"database": url}


def test_a_group_plays_over_https_and_no_log_holds_its_key(server, new_phone, tmp_path):
    (name, storage), port = server, free_port()
    public = f"https://{HOME_NETWORK}:{port}"
    settings = {"public_url": public, "trusted_proxy": "127.0.0.1", "new_pad_code": "trumps"}
    with (
        hosting(name, tmp_path, **storage, **settings) as upstream,
        nginx(tmp_path, port, upstream),
    ):
        page = new_phone(public, ignore_https_errors=True)
        for seat, player in zip(("North", "East", "South", "West"), NAMES, strict=True):
            page.get_by_role("textbox", name=seat).fill(player)
        page.get_by_label("Code for new pads").fill("trumps")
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

    # With Scorepad down, nginx has an error to log.
    with nginx(tmp_path, port, upstream):
        assert page.goto(public + link + "/history").status == 502
    assert " POST " in (tmp_path / "scorepad-access.log").read_text()
    for log in tmp_path.glob("*.log"):
        assert link.removeprefix("/p/") not in log.read_text(errors="replace")
