import base64
import random
import zlib
from datetime import UTC, date, datetime
from random import Random

import pytest

from scorepad.app import create_app
from scorepad.files.formats import limits
from scorepad.web.settings import Settings
from tests.support.driver import Club
from tests.support.files import CLEAN, correct, csv_of, play_everything, read, upload
from tests.support.phone import Phone


@pytest.fixture
def phone(app):
    """Like a browser, it sends these forms as multipart also when they hold no file field."""
    return multipart_phone(app)


def multipart_phone(app):
    phone = Phone(app)
    post = phone.client.post
    phone.client.post = lambda *to, **sent: post(*to, content_type="multipart/form-data", **sent)
    return phone


@pytest.fixture
def preview(phone, scoring):
    def preview_of(text, path=f"{scoring}/files", **typed):
        return phone.open(path).press("Show a preview", file=upload(text), **typed)

    return preview_of


@pytest.mark.parametrize("file", ["deals.csv", "deals.csv?separator=semicolon", "pad.json"])
def test_either_link_gives_the_same_file_with_no_key(club, app, scoring, viewing, file):
    play_everything(club)
    one, other = (app.test_client().get(f"{link}/{file}") for link in (scoring, viewing))
    assert one.data == other.data
    assert len(read(one.data).counted) == 5
    for key in (club.pad.scoring_key, club.pad.viewing_key):
        assert key not in other.text + str(other.headers)


def test_a_viewer_can_export_and_not_import(phone, club, viewing):
    page = phone.open(f"{viewing}/files")
    assert "rubber;date;north" in page.follow("with semicolons").response.text
    assert page.html.select("main form") == []
    assert club.pad.scoring_key not in page.response.text
    assert phone.client.post(f"{viewing}/files", data={"file": upload(CLEAN)}).status_code == 403


def test_a_correction_shows_in_both_exports(club, phone, scoring):
    rubber = club.play("9+ns3 8")
    correct(club, rubber, f"deals/{rubber.entries[0].id}", tricks=7, honours="")
    [game] = phone.client.get(f"{scoring}/pad.json").json["rubbers"][0]["games"]
    assert [(d["score"], d.get("honours")) for d in game["deals"]] == [
        ([1, 0], None),
        ([3, 0], None),
    ]
    [rubber] = read(phone.client.get(f"{scoring}/deals.csv").data).rubbers
    assert list(rubber.score.points) == [3, 0]


def test_an_evening_in_new_york_keeps_its_date(clock, app):
    clock.time = datetime(2026, 1, 1, 0, 30, tzinfo=UTC)
    club = Club.start(app, time_zone="America/New_York")
    club.play("9")
    assert "\n1,2025-12-31," in csv_of(club)


def test_nothing_is_stored_until_the_preview_is_confirmed_and_then_once(club, preview):
    page = preview(CLEAN)
    assert "The file holds 2 rubbers, with 5 deals." in page.text
    assert page.words(".totals").count("new to this pad") == 3
    assert club.rubbers() == []
    assert "2 rubbers were imported." in page.press("confirm=new").text
    assert "The file has been imported." in page.press("confirm=new").text
    assert len(club.rubbers()) == 2


def test_another_process_can_take_the_confirmation(location, club, preview, phone):
    page = preview(CLEAN)
    phone.client.application = other = create_app(Settings(location))
    page.press("confirm=new")
    other.extensions["database"].close()
    assert len(club.rubbers()) == 2


@pytest.mark.parametrize("export", ["deals.csv", "pad.json"])
def test_a_pads_own_export_is_recognised_after_a_renaming(club, preview, export):
    play_everything(club)
    text = club.export(export)
    club.rename_player(1, "Anne")
    page = preview(text)
    assert "There is nothing new to import." in page.text
    assert "new to this pad" not in page.text


@pytest.mark.parametrize(("confirm", "total"), [("new", 3), ("all", 5)])
def test_a_program_can_have_known_rubbers_added_again(club, confirm, total):
    club.import_file(CLEAN)
    preview = club.preview(CLEAN + "3,2025-04-24,,,,,,,9\n")
    assert "1 result is new. 2 results are in the pad already." in preview.page.text
    preview.confirm(confirm)
    assert len(club.rubbers()) == total


def test_the_preview_says_what_may_surprise(preview):
    page = preview(
        "rubber,date,north,east,south,west,ns_tricks,cake\n1,2999-01-01,A,B,C,D,13\n"
        + ",,,,,,13\n" * 2
    )
    assert page.words(".remarks") == (
        "1 deal comes after its rubber was won. It is kept, but not counted. "
        "1 result has a date that has not come yet."
    )


def test_what_the_file_lacks_is_asked_for_and_what_was_typed_is_kept(club, preview):
    page = preview("ns_tricks\n13\n9", rules="long")
    page = page.press("Show a preview", north="Kari", east="x" * 31, south="Ola", evening="soon")
    assert page.status == 400
    for message in ("at most 30 letters", "Write the player’s name", "year-month-day"):
        assert message in page.text
    page.press("Show a preview", east="anna", west="Per", evening="2019-05-02").press("confirm=new")
    [rubber] = club.rubbers()
    assert [player.name for player in rubber.seats] == ["Kari", "Anna", "Ola", "Per"]
    assert (rubber.evening, rubber.rules.name) == (date(2019, 5, 2), "long")


def test_an_ambiguous_date_is_asked_about(club, preview):
    page = preview("date,north,east,ns_tricks\n03/04/2020,Eva,Finn,9")
    assert "Line 2: Which day is 03/04/2020?" in page.text
    page = page.press("Show a preview", dates="month-first", south="Eva", west="Gro")
    assert "The same player has two seats." in page.text
    page.press("Show a preview", south="Hal").press("confirm=new")
    assert club.rubbers()[0].evening == date(2020, 3, 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "2,,,,,,,,9,5", "Line 7: The tricks, 9 and 5"),
        ("ns_tricks\n", "The file holds no deals."),
        ("", "The file is empty."),
        (b"PK\x03\x04", "Save As"),
        ("ns_tricks\n<b>9", "“<b>9”"),
    ],
)
def test_a_bad_file_is_refused_whole(club, preview, text, message):
    page = preview(text)
    assert (page.status, club.rubbers(), len(club.players())) == (400, [], 4)
    assert message in page.words("[role=alert]")


@pytest.mark.parametrize("carried", ["", "é", "abcd"])
def test_without_a_file_the_page_asks_for_one(preview, carried):
    assert "Choose a file first." in preview(CLEAN).press("confirm=new", carried=carried).text


def test_a_file_far_larger_than_a_form_goes_through(club, preview):
    noise = Random(1).randbytes
    rows = "".join(f"2025-04-03,A,B,C,D,13,{noise(20_000).hex()}\n" for _ in range(40))
    preview("date,north,east,south,west,ns_tricks,remark\n" + rows).press("confirm=new")
    assert len(club.rubbers()) == 20


def test_a_file_past_the_limit_is_refused_however_it_comes(preview, monkeypatch):
    page = preview(CLEAN)
    monkeypatch.setattr(limits, "FILE_SIZE", limits.MEGABYTE)
    large = b" " * 2 * limits.MEGABYTE
    packed = base64.b64encode(zlib.compress(large)).decode()
    assert "at most 1 MB" in page.press("confirm=new", carried=packed).text
    refused = preview(large)
    assert (refused.status, "at most 1 MB" in refused.text) == (413, True)


def test_a_file_that_no_page_could_carry_is_refused_before_its_question(preview, monkeypatch):
    monkeypatch.setattr(limits, "PACKED_SIZE", 1000)
    noise = (f"7,{random.Random(row).randbytes(500).hex()}" for row in range(200))
    refused = preview("Ours,Other\n" + "\n".join(noise))
    assert (refused.status, "MB when compressed" in refused.text) == (413, True)


def test_running_out_of_memory_gets_a_message(preview, monkeypatch):
    monkeypatch.setattr("scorepad.files.views.files.read_any", lambda *_file: bytes(2**62))
    refused = preview(CLEAN)
    assert (refused.status, "too little memory" in refused.text) == (413, True)


def test_other_pages_keep_their_small_limit(phone):
    assert phone.client.post("/", data={"file": upload(b" " * 100_000)}).status_code == 413


def test_a_pad_moves_to_another_server_with_its_history(club, phone, scoring, tmp_path):
    play_everything(club)
    exported = phone.client.get(f"{scoring}/pad.json").data
    server = create_app(Settings(tmp_path / "other.sqlite3"))
    there = multipart_phone(server)
    page = there.open("/").follow("Start from a file")
    page = page.press("Show a preview", file=upload(exported), time_zone="Asia/Tokyo")
    moved = page.press("Start the pad").path
    assert page.press("Start the pad").path == moved != scoring
    assert there.client.get(f"{moved}/pad.json").data == exported
    for screen in ("history", "rubbers/1", "rubbers/6", "standings?period=all"):
        theirs, ours = there.open(f"{moved}/{screen}"), phone.open(f"{scoring}/{screen}")
        assert (theirs.status, theirs.text) == (200, ours.text)
    server.extensions["database"].close()


def test_a_pad_from_a_spreadsheet_takes_the_phones_time_zone(app, preview):
    page = preview(CLEAN, "/import", time_zone="Europe/Oslo").press("Start the pad")
    assert Club(app, page.path).pad.time_zone == "Europe/Oslo"


def test_the_code_for_new_pads_is_needed_and_a_wrong_one_keeps_the_file(location):
    server = create_app(Settings(location, new_pad_code="trumps"))
    page = multipart_phone(server).open("/import")
    page = page.press("Show a preview", file=upload(CLEAN), code="hearts")
    assert (page.status, "not the code" in page.text) == (403, True)
    page = page.press("Show a preview", code="trumps")
    assert page.press("Start the pad", code="").status == 403
    assert len(Club(server, page.press("Start the pad").path).rubbers()) == 2
    server.extensions["database"].close()
