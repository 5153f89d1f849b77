"""Every POST route, sent again later, changes nothing."""

from tests.support.files import CLEAN, upload
from tests.support.phone import Page
from tests.support.sweeps import few_and_many
from tests.support.walk import stored


class Replays:
    """After each form that the phone sends, it sends so many of the latest again."""

    def __init__(self, database, phone, latest):
        self.latest = latest
        self.database, self.post, self.sent = database, phone.client.post, []
        phone.client.post = self.post_then_replay

    def stored(self):
        # Asking for a new pad counts towards the hourly limit, also when it makes none.
        return [rows for table, rows in stored(self.database).items() if table.name != "pad_starts"]

    def replay(self, sent):
        before = self.stored()
        for path, data in sent:
            assert self.post(path, data=data).status_code < 500, path
            assert self.stored() == before, (path, data)

    def post_then_replay(self, path, data, **options):
        response = self.post(path, data=data, **options)
        if "/drives/" in path and (mark := Page(None, response).values("[name=saw-effects]")):
            data["saw-effects"] = mark[0]
            response = self.post(path, data=data, **options)
        assert response.status_code == 200, (path, response.text)
        self.sent.append((path, data))
        self.replay(self.sent[-self.latest :])
        return response

    def left_out(self, app):
        """The POST routes that nothing was sent to."""
        adapter = app.url_map.bind("")
        replayed = {adapter.match(path.partition("?")[0], "POST")[0] for path, _data in self.sent}
        return {r.endpoint for r in app.url_map.iter_rules() if "POST" in r.methods} - replayed


@few_and_many("latest", 3, 1000)
def test_no_request_acts_twice(app, clock, database, phone, scoring, latest):
    replays = Replays(database, phone, latest)
    client, post = phone.client, replays.post

    def at(path=""):
        return phone.open(scoring + path)

    def preview(path):
        token = phone.open("/").html.select_one("[name=csrf_token]")["value"]
        return Page(client, post(path, data={"csrf_token": token, "file": upload(CLEAN)}))

    # Each step is later reversed by another, so that a request which acted again would show.
    page = at().press("dealer=west").press("dealer=east")
    page = page.follow("from paper").press("Show the effect", ns1="1").press("Confirm")
    page = page.press("trump=hearts").press("trump=clubs").press("tricks=7")
    page = page.press("honours=ew3").press("honours=ns3").press("Undo").press("Redo").press("Undo")
    page = page.press("misdeal=again")
    page = at().press("misdeal=passes").press("Undo")
    page = page.follow("Revoke").press("Show the", tricks="6", ew_revokes="1")
    page = page.press("Deduct").press("Confirm")
    page = page.follow("Correct 1").press("Show the effect", tricks="5").press("Confirm")
    at("/rubbers/1").press("Take this back")
    page = at("/rubbers/1")
    page = page.follow("forgotten").press("Show the effect", tricks="7").press("Confirm")
    page = page.follow("Correct 1").follow("Remove the deal").press("Confirm")
    for rules in ("long", "short"):
        at("/rubbers/1/rules").press("Show the effect", rules=rules).press("Confirm")
    at().press("next=finish")
    at().press("Play on")
    at("/rubbers/1").press("Strike out this").press("Restore this")
    for day, word in (("2025-03-27", "Anne"), ("2025-04-03", "Anna")):
        at("/rubbers/1").press("Save", evening=day, note=word)
        at("/players/1").press("Save the name", name=word)
        at("/settings").press("Save", name=word)
    four = {"winner_1": "Anna", "winner_2": "Bo", "loser_1": "Calle", "loser_2": "David"}
    at("/results/new").press("Add the result", evening="2019-03-07", points="7", **four)
    at("/results/1").press("Save", points="5").press("Save", points="7")
    at("/results/1").press("Strike out this").press("Restore this")
    at("/rubbers/1/seats").press("Save", east="3", south="2", **{"name-2": "Bodil"})
    at("/rubbers/1/seats").press("Add the guest", guest="Eva").press("Save", east="2", south="3")
    at("/players").press("Add the player", name="Finn").press("Add the player", name="Gro")
    at("/players/6").press("Remove Finn")
    at("/players/7").press("Retire Gro").follow("Gro").press("Bring Gro back")
    at("/players/1").press("Forget “Anne”").press("Save the name", name="Anne")
    at("/players/7/merge?into=5").press("Yes, merge")
    at("/next").press("Start the rubber")
    at("/rubbers/1").press("Play on")
    at().press("tricks=13").press("tricks=7").press("tricks=6")
    at().follow("Correct 4").press("Show the effect", tricks="13").press("Confirm")
    at().press("Move the").press("Undo").press("next=new")
    imported = preview(f"{scoring}/files").press("confirm=new")
    imported.follow("Take this import back").press("Yes, take it back")
    preview("/import").press("Start the pad")
    phone.open("/").press("Start scoring", north="Kari", east="Ola", south="Per", west="Åse")
    phone.open("/").press("Yes, forget it")
    at("/share/viewing").press("Replace the viewing")
    clock.advance(days=7)
    replays.replay(replays.sent)
    renewed = at("/share/scoring").press("Replace the scoring").path.partition("/share")[0]
    phone.open(f"{renewed}/delete").press("Delete", sure="1")
    assert all(endpoint.startswith("drive") for endpoint in replays.left_out(app))


@few_and_many("latest", 3, 1000)
def test_no_request_in_a_drive_acts_twice(app, database, phone, scoring, latest):
    replays = Replays(database, phone, latest)

    def at(path=""):
        return phone.open(f"{scoring}/drives/1{path}")

    phone.open("/drive").press("Start the drive", unnamed="4")
    phone.open(f"{scoring}/drives/new").press("Start the", unnamed="5", hands="3", entry="tables")
    at().press("step=2").press("step=1")
    at("/tables/1").press("Replace the table")
    table = phone.open(at("/tables/1").html.select_one(".address a")["href"])
    table.press("tricks=8").press("Undo").press("tricks=9")
    at("/hands/1/tables/1").press("tricks=10")
    at("/hands/1").press("Swap the two", other="2").press("Swap the two", other="2")
    at("/players").press("Add the latecomer", name="Hans")
    at("/cards/6").press("The player leaves").press("Bring the player back")
    at("/end").press("End the drive", hand="1").press("card=1").press("Forget who won")
    at("/end").press("after all")
    at("/settings").press("Strike out").press("Restore this")
    at("/settings").press("Save", entry="cards")
    for total in ("20", "21"):
        at("/totals/end?card=1").press("Next", total=total).press("Go on without")
    at("/totals/end").press("Clear all")
    at("/totals/end").press("Next", total="22")
    at().press("Keep score at one table")
    replays.replay(replays.sent)
    assert not any(endpoint.startswith("drive") for endpoint in replays.left_out(app))
