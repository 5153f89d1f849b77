"""Nobody gets in, and nothing breaks, on any route or form that there is now or will be."""

import math
import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from scorepad.pad import clock
from tests.support.codes import drawing_of
from tests.support.driver import Club, serving
from tests.support.drives import add_small_drives
from tests.support.memory import THURSDAY
from tests.support.phone import Phone
from tests.support.sweeps import swept
from tests.support.walk import Request, all_of, crawl, put_back, routes, stored

pytestmark = pytest.mark.slow
UNKNOWN_KEY = "k" * 26
MARKUP = "<x-junk a='\"'>%(name)s {0} 🂡"
JUNK = ("", "-1", "9" * 30, "9" * 5000, "nan", "²", "0001-01-01", "9999-12-31", "a\0b\r\nc", MARKUP)


class Walk:
    """A pad, and the answer to all that its scorer can reach, each tried on the pad as it was."""

    def __init__(self, app, language, *, in_play, every_record):
        app.testing = False  # A fault is then an answer like any other, and all can be listed.
        self.app, self.client, self.every_record = app, app.test_client(), every_record
        self.club = club = Club.start(app, name="Thursday whist", time_zone="Europe/Oslo")
        won = club.play_rubber("9+ns3 misdeal 7+ew:add 13")
        if in_play:
            club.play_rubber("8 5+ew3", "Anna Calle Bo Evadne")
        self.table_link = add_small_drives(club)[0].table(1)
        self.pad, self.before = club.pad, stored(club.database)
        self.routes = list(routes(app, club.scoring, won))
        starts = [Request.to("GET", f"/?lang={language}"), *self.routes]
        self.answers = self.crawl(self.client, starts, self.start_afresh)
        self.on_the_pad = [each for each in self.answers if each.path.startswith(club.scoring)]
        assert any("tricks" in dict(request.form) for request in self.on_the_pad)

    def crawl(self, *how):
        return dict(crawl(*how, every_record=self.every_record))

    def start_afresh(self):
        put_back(self.club.database, self.before)

    def is_unchanged(self):
        return stored(self.club.database) == self.before

    def client_with_token(self):
        """The scorer's phone, which sends a good token with every request."""
        client = self.app.test_client()
        client.set_cookie("scorepad", self.client.get_cookie("scorepad").value)
        token = re.search(r'name="csrf_token" value="(.+?)"', client.get(self.club.scoring).text)
        client.environ_base["HTTP_X_CSRFTOKEN"] = token[1]
        return client


@pytest.fixture(scope="module", params=[False, *swept(True)], ids=["each route", "each record"])
def first_walk(request, tmp_path_factory):
    with (
        patch.object(clock, "now", lambda: THURSDAY),
        serving(tmp_path_factory.mktemp("walk") / "scorepad.sqlite3") as app,
    ):
        yield Walk(app, "en", in_play=True, every_record=request.param)


@pytest.fixture
def walk(first_walk):
    first_walk.start_afresh()
    return first_walk


def under(link, request):
    return replace(request, path=re.sub("^/p/[^/]+", link, request.path))


def test_a_key_holds_at_least_128_random_bits(phone, scoring):
    """The form that replaces the scoring link holds a key that has just been drawn."""
    forms = (phone.client.get(f"{scoring}/share/scoring").text for _ in range(400))
    keys = [re.search(r'name="offer" value="(\w+)', form)[1] for form in forms]
    assert len(set(keys)) == len(keys)
    assert sum(math.log2(len(set(letters))) for letters in zip(*keys, strict=True)) >= 128


def test_the_viewing_link_writes_nothing_and_never_shows_the_scoring_link(walk):
    viewing, client = walk.club.viewing, walk.client_with_token()
    share = Phone(walk.app).open(f"{walk.club.scoring}/share")
    scoring_code = drawing_of(share.words(".scoring .address"))
    assert scoring_code in share.response.text
    # One phone also has the scoring link in a cookie. The other follows the viewer's own links.
    viewer = {request: under(viewing, request).send(client) for request in walk.on_the_pad}
    viewer_only = walk.crawl(walk.app.test_client(), [Request("GET", viewing)])
    for request, response in (*viewer.items(), *viewer_only.items()):
        shown = all_of(response)
        for private in (walk.pad.scoring_key, scoring_code, walk.table_link.removeprefix("/t/")):
            assert private not in shown, request
        assert response.status_code < 500, request
    assert {answer.status_code for asked, answer in viewer.items() if asked.form} == {403}
    assert [r for r in viewer_only if r.method != "GET" and r.path.startswith(viewing)] == []
    assert any(response.mimetype == "application/pdf" for response in viewer.values())
    assert walk.is_unchanged()


def test_a_tables_link_leads_to_no_other_link(walk):
    link = walk.table_link
    reached = walk.crawl(walk.app.test_client(), [Request("GET", link)])
    assert any(request.form for request in reached if request.path == link)
    for request, response in reached.items():
        shown = all_of(response)
        keys = set(re.findall(r"/[pvt]/\w{26}", shown))
        assert keys <= {link} or not request.path.startswith(link), request
        assert walk.pad.scoring_key not in shown, request
        assert walk.pad.viewing_key not in shown, request


def test_a_key_opens_only_its_own_door(walk):
    pad, client = walk.pad, walk.client_with_token()
    for link in (f"/p/{pad.viewing_key}", f"/v/{pad.scoring_key}", f"/p/{UNKNOWN_KEY}"):
        for request in walk.on_the_pad:
            response = under(link, request).send(client, follow_redirects=True)
            assert response.status_code == 404, request
            assert pad.name not in all_of(response), request
    assert walk.is_unchanged()


def test_another_pads_key_neither_reads_nor_changes_this_one(walk):
    pad, client, database = walk.pad, walk.client_with_token(), walk.club.database
    other = walk.club.another("Kari Ola Per Åse")
    other.play("13 13")
    both = stored(database)

    def ours(rows):
        return [row for table in rows.values() for row in table if pad.id in row]

    for request in walk.on_the_pad:
        response = under(other.scoring, request).send(client)
        assert response.status_code < 500, request
        shown = all_of(response)
        for private in (pad.scoring_key, pad.viewing_key, pad.name, "Evadne"):
            assert private in str(request.form) or private not in shown, request
        if (now := stored(database)) != both:
            assert ours(now) == ours(both), request
            put_back(database, both)


def test_nothing_is_written_without_this_phones_token(walk):
    stranger = walk.app.test_client()
    stranger.get("/")
    for request in walk.answers:
        untokened = replace(request, form=tuple(f for f in request.form if f[0] != "csrf_token"))
        if request.method == "GET":
            request.send(walk.client)
        else:
            assert untokened.send(walk.client).status_code == 400, request
            assert request.send(stranger).status_code == 400, request
        assert walk.is_unchanged(), request


def test_no_page_without_a_link_shows_any_pad(walk):
    starts = [each for each in walk.routes if not each.path.startswith(walk.club.scoring)]
    for request, response in walk.crawl(walk.app.test_client(), starts).items():
        shown = all_of(response)
        for private in (walk.pad.scoring_key, walk.pad.viewing_key, walk.pad.name):
            assert private not in shown, request


def test_every_answer_has_the_headers(walk):
    client, scoring, viewing = walk.client, walk.club.scoring, walk.club.viewing
    paths = (f"{scoring}/revision", f"/p/{UNKNOWN_KEY}/revision", "/nowhere", f"{viewing}/share")
    too_large = client.post("/", data={"north": "x" * 100_000})
    assert too_large.status_code == 413
    for response in (*walk.answers.values(), *map(client.get, paths), too_large):
        headers, path = response.headers, response.request.path
        assert headers["X-Content-Type-Options"] == "nosniff", path
        if path.startswith("/static/") and path.endswith((".css", ".js")):
            continue
        assert "default-src 'self'; object-src 'none'" in headers["Content-Security-Policy"], path
        assert "unsafe" not in headers["Content-Security-Policy"], path
        assert headers["Referrer-Policy"] == "strict-origin", path
        assert "noindex" in headers["X-Robots-Tag"], path
        if path.startswith(scoring):
            assert "public" not in headers["Cache-Control"], path


def spoilt(request, texts):
    """The request with junk in one place at a time: a number in its path, or a field."""
    for number in re.finditer(r"(?<=/)\d+(?=/|$)", request.path):
        for junk in ("0", "99", "9" * 30):
            path = request.path[: number.start()] + junk + request.path[number.end() :]
            yield (path, ""), replace(request, path=path)
    for part in ("query", "form"):
        fields = getattr(request, part)
        for name in dict(fields).keys() - {"csrf_token"}:
            others = tuple(field for field in fields if field[0] != name)
            for junk in texts:
                yield (name, junk), replace(request, **{part: (*others, (name, junk))})
            yield (name, None), replace(request, **{part: others})


def assert_no_fault(walk, texts):
    adapter, tried, faults = walk.app.url_map.bind(""), set(), []
    for request, response in walk.answers.items():
        if response.status_code >= 500:
            faults.append(request)
        view = adapter.test(request.path, request.method) and adapter.match(
            request.path, request.method
        )
        for junk, bad in spoilt(request, texts):
            if view and (attempt := (view[0], request.method, junk)) not in tried:
                tried.add(attempt)
                answer = bad.send(walk.client)
                is_page = answer.mimetype == "text/html"
                if answer.status_code >= 500 or (is_page and b"<x-junk" in answer.data):
                    faults.append((view[0], f"{junk!r:.60}", answer.status_code))
                if bad.method != "GET":
                    walk.start_afresh()
    assert len(tried) > 200
    assert not faults, "\n".join(map(str, faults))


def test_markup_in_any_field_stays_text_and_causes_no_fault(walk):
    assert_no_fault(walk, [MARKUP])


@pytest.mark.sweep
@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("location", "in_play", "language"),
    [("sqlite", False, "nb"), ("postgresql", True, "en")],
    indirect=["location"],
)
@pytest.mark.usefixtures("clock")
def test_junk_never_causes_a_fault(app, in_play, language, caplog):
    walk = Walk(app, language, in_play=in_play, every_record=True)
    assert_no_fault(walk, JUNK)
    assert walk.pad.scoring_key not in caplog.text
