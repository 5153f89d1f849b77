"""Work that is done once, and not for every tap. `docs/performance.md` says what each saves."""

from itsdangerous import URLSafeTimedSerializer

from scorepad.pad import facts, journal
from scorepad.pad.records import Event, EventKind
from scorepad.storage.pads import start_pad
from scorepad.web import create_app
from scorepad.web.settings import Settings
from scorepad.web.table import screen
from scorepad.whist.deal import Played
from tests.support.phone import Phone
from tests.support.play import NAMES, on_table, play


def test_a_phones_cookie_is_checked_once(location, scoring, monkeypatch):
    checked, loads = [], URLSafeTimedSerializer.loads

    def noted(signer, text, **options):
        checked.append(text)
        return loads(signer, text, **options)

    monkeypatch.setattr(URLSafeTimedSerializer, "loads", noted)
    app = create_app(Settings(location))
    phone = Phone(app)
    for _ in range(4):
        phone.open(scoring)
    app.extensions["database"].close()
    assert checked.count(phone.client.get_cookie("scorepad").value) == 1


def test_a_cookie_that_was_altered_is_not_believed(phone, scoring):
    page = phone.open(scoring)
    phone.open(scoring)
    signed, _, signature = phone.client.get_cookie("scorepad").value.rpartition(".")
    phone.client.set_cookie("scorepad", f"{signed}.{signature[::-1]}")
    sent = {"csrf_token": page.values("[name=csrf_token]")[0], "sure": "yes"}
    assert phone.client.post(f"{scoring}/delete", data=sent).status_code == 400


def test_a_message_added_in_one_request_does_not_reach_another_with_that_cookie(app):
    sessions = app.session_interface
    cookie = sessions.get_signing_serializer(app).dumps({"_flashes": [("message", "First")]})
    for _ in range(2):
        with app.test_request_context(headers={"Cookie": f"scorepad={cookie}"}) as context:
            assert len(context.session["_flashes"]) == 1
            context.session["_flashes"].append(("message", "Second"))


def test_a_tap_encodes_only_its_own_event(database):
    pad = start_pad(database, NAMES)
    play(database, pad, "7 6 7")
    before = journal._encode.cache_info().misses
    play(database, pad, "6")
    assert journal._encode.cache_info().misses - before == 1


def test_no_route_takes_several_parts_of_an_address_at_once(app):
    """Werkzeug would try each such route in turn, for every request to a pad."""
    converters = (each for rule in app.url_map.iter_rules() for each in rule._converters.values())
    assert all(converter.part_isolating for converter in converters)


def test_events_that_differ_only_in_where_they_made_no_change_are_stored_apart():
    """All empty ranges are equal, but the next event begins where this one ends."""
    for place in (2, 5):
        event = Event("write", EventKind.TRUMP, range(place, place), None, "phone")
        [stored] = journal.decode(journal.encode([event]))
        assert stored.changes.stop == place


def test_a_secret_key_that_is_set_after_the_start_is_used(app, phone, scoring):
    phone.open(scoring)
    app.secret_key = "chosen by the program that runs it"
    assert "Saved." in phone.open(f"{scoring}/settings").press("Save", name="Friday club").text


def test_the_phones_at_a_table_share_one_state(app, scoring, monkeypatch):
    made, state_of = [], screen.state_of
    monkeypatch.setattr(screen, "state_of", lambda table: made.append(table) or state_of(table))
    for _ in range(3):
        answer = app.test_client().get(scoring, headers={"Scorepad-Fragment": "state"})
        assert answer.json["lines"] == []
    assert len(made) == 1


def test_a_deal_is_encoded_once():
    assert facts.encode(Played(9)) is facts.encode(Played(9))


def test_a_tap_does_not_read_the_rubber_that_the_last_one_left(phone, scoring, statements):
    headers = {"Scorepad-Fragment": "state"}
    page = phone.open(scoring).press("trump=spades")
    statements.clear()
    phone.client.get(scoring, headers=headers)
    assert not [each for each in statements if "FROM changes" in each]
    page.press("tricks=8")
    # Only the page that follows the tap reads it.
    assert len([each for each in statements if "FROM changes" in each]) == 1


def test_a_tap_builds_on_what_another_process_has_stored_since(database, pad, phone, scoring):
    phone.open(scoring).press("trump=spades")
    play(database, pad, "7")
    phone.open(scoring).press("No honours")
    rubber = on_table(database, pad)
    assert [event.kind for event in rubber.journal] == ["trump", "deal", "honours"]


def test_a_tap_whose_deal_is_lost_does_not_list_every_rubber(phone, scoring, statements):
    question = phone.open(scoring).press("tricks=9", seen="lost")
    assert question.status == 409
    listings = [each for each in statements if each.startswith("SELECT id FROM rubbers")]
    assert listings
    assert all(each.endswith("LIMIT ?") for each in listings)
