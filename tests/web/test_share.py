import re
import struct

import pytest

from scorepad.storage.listing import latest_pads
from scorepad.storage.pads import new_key, start_pad
from scorepad.web import share
from scorepad.web.core import address
from scorepad.web.qr import qr_svg
from tests.support.phone import Phone
from tests.support.play import NAMES, reread

REPLACE_SCORING = "Replace the scoring link"
REPLACE_VIEWING = "Replace the viewing link"


@pytest.fixture(autouse=True)
def on_a_home_network(monkeypatch):
    monkeypatch.setattr(address, "home_address", lambda: "192.168.1.20")


def scoring_key_now(database, pad):
    return next(each for each, _rubber in latest_pads(database) if each.id == pad.id).scoring_key


def all_sent(page):
    return str(page.html) + str(page.response.headers)


def test_each_link_and_its_code_carry_an_address_that_other_phones_reach(phone, scoring, viewing):
    page = phone.open(f"{scoring}/share")
    for kind, path in (("viewing", viewing), ("scoring", scoring)):
        url = f"http://192.168.1.20{path}"
        assert page.words(f".{kind} .address") == url
        assert page.html.select(f".{kind} svg path")[-1]["d"] in qr_svg(url, "")
    assert "not on a network" not in page.text


def test_a_computer_with_no_network_says_so(phone, scoring, monkeypatch):
    monkeypatch.setattr(address, "home_address", lambda: None)
    assert "not on a network" in phone.open(f"{scoring}/share").words("[role=alert]")


def test_a_sheet_warns_of_a_code_that_no_phone_can_open(phone, scoring, monkeypatch):
    monkeypatch.setattr(address, "home_address", lambda: None)
    assert "not on a network" in phone.open(f"{scoring}/sheet?qr=1").words("[role=alert]")
    assert "not on a network" not in phone.open(f"{scoring}/sheet").text


@pytest.mark.parametrize("query", ["", "?new=scoring"])
def test_the_viewing_link_offers_only_itself(phone, pad, viewing, query):
    page = phone.open(f"{viewing}/share{query}")
    assert page.words(".address").endswith(viewing)
    assert len(page.html.select("svg.qr")) == 1
    assert pad.scoring_key not in all_sent(page)
    assert not re.search("Replace|Delete|scoring link", page.text)


@pytest.mark.parametrize("path", ["/share/scoring", "/share/viewing", "/delete"])
def test_the_viewing_link_can_neither_replace_nor_delete(phone, viewing, path):
    assert phone.open(viewing + path).status == 403
    assert phone.client.post(viewing + path).status_code == 403


def test_asking_changes_nothing(phone, database, pad, scoring):
    before = reread(database, pad)
    for label in (REPLACE_SCORING, REPLACE_VIEWING, "Delete the pad"):
        assert phone.open(f"{scoring}/share").follow(label).follow("Keep the").status == 200
    assert reread(database, pad) == before


def test_replacing_the_viewing_link_twice_over_makes_one_new_link(phone, scoring, viewing):
    question = phone.open(f"{scoring}/share").follow(REPLACE_VIEWING)
    first, second = question.press(REPLACE_VIEWING), question.press(REPLACE_VIEWING)
    url = first.words("#viewing-link")
    assert second.words("#viewing-link") == url
    assert phone.open(viewing).status == 404
    assert phone.open(url.removeprefix("http://192.168.1.20") + "/share").status == 200


def test_the_scorer_lands_on_the_new_link_even_after_a_double_tap(phone, database, pad, scoring):
    question = phone.open(f"{scoring}/share").follow(REPLACE_SCORING)
    for _ in range(2):
        page = question.press(REPLACE_SCORING)
        assert page.path.startswith(f"/p/{scoring_key_now(database, pad)}/share")
        assert "The scoring link is new" in page.text
        assert page.words(".invitation h2") == "To keep score"
    assert phone.open(scoring).status == 404


def test_a_second_tap_that_was_let_in_beside_the_first_lands_there_too(
    phone, database, pad, scoring, monkeypatch
):
    replace_key = share.sharing.replace_scoring_key

    def after_the_first_tap(*arguments, **options):
        replace_key(*arguments, **options)
        return replace_key(*arguments, **options)

    monkeypatch.setattr(share.sharing, "replace_scoring_key", after_the_first_tap)
    page = phone.open(f"{scoring}/share/scoring").press(REPLACE_SCORING)
    assert page.path.startswith(f"/p/{scoring_key_now(database, pad)}/share")


def test_the_home_page_has_the_new_link_though_the_answer_was_lost(phone, database, pad, scoring):
    offer = phone.open(f"{scoring}/share/scoring").html.select_one("[name=offer]")["value"]
    key = offer.partition(".")[0]
    share.sharing.replace_scoring_key(database, pad, key)
    assert phone.open("/").follow("Thursday whist").path == f"/p/{key}"


def test_the_old_link_never_leads_another_phone_to_the_new_one(app, phone, database, pad, scoring):
    stranger = Phone(app)
    left_open = stranger.open(f"{scoring}/share/scoring")
    phone.open(f"{scoring}/share/scoring").press(REPLACE_SCORING)
    key = scoring_key_now(database, pad)
    tried = [
        left_open.press(REPLACE_SCORING),
        left_open.press(REPLACE_SCORING, offer=""),
        stranger.open(f"{scoring}/share/scoring"),
        stranger.open(f"{scoring}/share?new=scoring"),
    ]
    assert [page.status for page in tried] == [404] * 4
    assert not any(key in all_sent(page) for page in (*tried, left_open, stranger.open("/")))
    assert scoring_key_now(database, pad) == key


def test_an_old_form_does_not_follow_a_link_that_was_replaced_again(phone, scoring):
    question = phone.open(f"{scoring}/share/scoring")
    question.press(REPLACE_SCORING).follow(REPLACE_SCORING).press(REPLACE_SCORING)
    assert question.press(REPLACE_SCORING).status == 404


def test_only_a_key_that_the_server_drew_for_this_link_is_taken(phone, database, pad, scoring):
    other = phone.open(f"/p/{start_pad(database, NAMES).scoring_key}/share/scoring")
    question = phone.open(f"{scoring}/share/scoring")
    for offer in ("", "a" * 26, f"{new_key()}.æ", other.html.select_one("[name=offer]")["value"]):
        assert question.press(REPLACE_SCORING, offer=offer).status == 400
    assert scoring_key_now(database, pad) == pad.scoring_key


def test_a_pad_is_deleted_only_with_the_box_ticked(phone, scoring, viewing):
    question = phone.open(f"{scoring}/share").follow("Delete the pad")
    assert "rubbers" in question.follow("Download a copy first").response.json
    unticked = question.press("Delete the pad")
    assert "Nothing was deleted" in unticked.text
    assert phone.open(scoring).status == 200
    home = unticked.press("Delete the pad", sure="yes")
    assert "The pad has been deleted." in home.text
    assert "Thursday whist" not in home.text
    assert (phone.open(scoring).status, phone.open(viewing).status) == (404, 404)


def test_the_home_screen_opens_the_link_that_it_was_added_from(phone, pad, scoring, viewing):
    for link in (scoring, viewing):
        href = phone.open(f"{link}/share").html.select_one("link[rel=manifest]")["href"]
        answer = phone.client.get(href)
        assert (answer.json["start_url"], answer.json["name"]) == (link, "Thursday whist")
    assert pad.scoring_key not in answer.text
    sizes = []
    for icon in answer.json["icons"]:
        width, height = struct.unpack(">II", phone.client.get(icon["src"]).data[16:24])
        assert icon["sizes"] == f"{width}x{height}"
        sizes.append(width)
    assert sizes == [192, 512]
