"""Nobody gets in, and nothing breaks, on any route or form that there is now or will be."""

import math
import re
from dataclasses import replace

import pytest

from tests.support.codes import drawing_of
from tests.support.drives import add_small_drives
from tests.support.phone import Phone
from tests.support.walk import Request, all_of, crawl, put_back, routes, stored

pytestmark = pytest.mark.slow
UNKNOWN_KEY = "k" * 26
JUNK = (
    "",
    "-1",
    "9" * 30,
    "9" * 5000,
    "nan",
    "²",
    "0001-01-01",
    "9999-12-31",
    "a\0b\r\nc",
    "<x-junk a='\"'>%(name)s {0} 🂡",
)


@pytest.fixture
def rubber(request, clock, club):
    """A rubber that is won, followed by one in play unless a test asks for no more."""
    won = club.play_rubber("9+ns3 misdeal 7+ew:add 13")
    if getattr(request, "param", "in play") == "in play":
        club.play_rubber("8 5+ew3", "Anna Calle Bo Evadne")
    return won


@pytest.fixture
def pad(club):
    return club.pad


@pytest.fixture
def client(app):
    app.testing = False  # A fault is then an answer like any other, and all can be listed.
    return app.test_client()


@pytest.fixture
def table_link(rubber, club):
    return add_small_drives(club)[0].table(1)


@pytest.fixture
def before(rubber, table_link, database):
    return stored(database)


@pytest.fixture
def language():
    return "en"


@pytest.fixture
def answers(app, client, database, scoring, rubber, before, language):
    """All that the scorer can reach, each tried on the same pad."""
    starts = [Request.to("GET", f"/?lang={language}"), *routes(app, scoring, rubber)]
    return dict(crawl(client, starts, lambda: put_back(database, before)))


@pytest.fixture
def on_the_pad(answers, client, scoring):
    """The scorer's requests, each with a good token."""
    token = re.search(r'name="csrf_token" value="(.+?)"', client.get("/").text)[1]
    client.environ_base["HTTP_X_CSRFTOKEN"] = token
    requests = [request for request in answers if request.path.startswith(scoring)]
    assert any("tricks" in dict(request.form) for request in requests)
    return requests


def under(link, request):
    return replace(request, path=re.sub("^/p/[^/]+", link, request.path))


def test_a_key_holds_at_least_128_random_bits(client, scoring):
    """The form that replaces the scoring link holds a key that has just been drawn."""
    forms = (client.get(f"{scoring}/share/scoring").text for _ in range(400))
    keys = [re.search(r'name="offer" value="(\w+)', form)[1] for form in forms]
    assert len(set(keys)) == len(keys)
    assert sum(math.log2(len(set(letters))) for letters in zip(*keys, strict=True)) >= 128


def test_the_viewing_link_writes_nothing_and_never_shows_the_scoring_link(
    app, client, on_the_pad, database, before, pad, scoring, viewing, table_link
):
    share = Phone(app).open(f"{scoring}/share")
    scoring_code = drawing_of(share.words(".scoring .address"))
    assert scoring_code in share.response.text
    # One phone also has the scoring link in a cookie. The other follows the viewer's own links.
    viewer = {request: under(viewing, request).send(client) for request in on_the_pad}
    viewer_only = dict(crawl(app.test_client(), [Request("GET", viewing)]))
    for request, response in (*viewer.items(), *viewer_only.items()):
        assert pad.scoring_key not in all_of(response), request
        assert scoring_code not in all_of(response), request
        assert table_link.removeprefix("/t/") not in all_of(response), request
        assert response.status_code < 500, request
    assert {answer.status_code for asked, answer in viewer.items() if asked.form} == {403}
    assert [r for r in viewer_only if r.method != "GET" and r.path.startswith(viewing)] == []
    assert any(response.mimetype == "application/pdf" for response in viewer.values())
    assert stored(database) == before


def test_a_tables_link_leads_to_no_other_link(app, before, pad, table_link):
    reached = dict(crawl(app.test_client(), [Request("GET", table_link)]))
    assert any(request.form for request in reached if request.path == table_link)
    for request, response in reached.items():
        keys = set(re.findall(r"/[pvt]/\w{26}", all_of(response)))
        assert keys <= {table_link} or not request.path.startswith(table_link), request
        assert pad.scoring_key not in all_of(response), request
        assert pad.viewing_key not in all_of(response), request


def test_a_key_opens_only_its_own_door(client, on_the_pad, database, before, pad):
    for link in (f"/p/{pad.viewing_key}", f"/v/{pad.scoring_key}", f"/p/{UNKNOWN_KEY}"):
        for request in on_the_pad:
            response = under(link, request).send(client, follow_redirects=True)
            assert response.status_code == 404, request
            assert pad.name not in all_of(response), request
    assert stored(database) == before


def test_another_pads_key_neither_reads_nor_changes_this_one(
    client, on_the_pad, database, club, pad
):
    other = club.another("Kari Ola Per Åse")
    other.play("13 13")
    both = stored(database)

    def ours(rows):
        return [row for table in rows.values() for row in table if pad.id in row]

    for request in on_the_pad:
        response = under(other.scoring, request).send(client)
        assert response.status_code < 500, request
        for private in (pad.scoring_key, pad.viewing_key, pad.name, "Evadne"):
            assert private in str(request.form) or private not in all_of(response), request
        assert ours(stored(database)) == ours(both), request
        put_back(database, both)


def test_nothing_is_written_without_this_phones_token(app, client, answers, database, before):
    stranger = app.test_client()
    stranger.get("/")
    for request in answers:
        untokened = replace(request, form=tuple(f for f in request.form if f[0] != "csrf_token"))
        if request.method == "GET":
            request.send(client)
        else:
            assert untokened.send(client).status_code == 400, request
            assert request.send(stranger).status_code == 400, request
        assert stored(database) == before, request


def test_no_page_without_a_link_shows_any_pad(app, pad, rubber, scoring):
    starts = [r for r in routes(app, scoring, rubber) if not r.path.startswith(scoring)]
    for request, response in crawl(app.test_client(), starts):
        for private in (pad.scoring_key, pad.viewing_key, pad.name):
            assert private not in all_of(response), request


def test_every_answer_has_the_headers(client, answers, scoring, viewing):
    paths = (f"{scoring}/revision", f"/p/{UNKNOWN_KEY}/revision", "/nowhere", f"{viewing}/share")
    too_large = client.post("/", data={"north": "x" * 100_000})
    assert too_large.status_code == 413
    for response in (*answers.values(), *map(client.get, paths), too_large):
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


def spoilt(request):
    """The request with junk in one place at a time: a number in its path, or a field."""
    for number in re.finditer(r"(?<=/)\d+(?=/|$)", request.path):
        for junk in ("0", "99", "9" * 30):
            path = request.path[: number.start()] + junk + request.path[number.end() :]
            yield (path, ""), replace(request, path=path)
    for part in ("query", "form"):
        fields = getattr(request, part)
        for name in dict(fields).keys() - {"csrf_token"}:
            others = tuple(field for field in fields if field[0] != name)
            for junk in JUNK:
                yield (name, junk), replace(request, **{part: (*others, (name, junk))})
            yield (name, None), replace(request, **{part: others})


@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("location", "rubber", "language"),
    [("sqlite", "won", "nb"), ("postgresql", "in play", "en")],
    indirect=["location", "rubber"],
)
def test_junk_never_causes_a_fault(app, client, answers, database, before, pad, caplog):
    adapter, tried, faults = app.url_map.bind(""), set(), []
    for request, response in answers.items():
        if response.status_code >= 500:
            faults.append(request)
        view = adapter.test(request.path, request.method) and adapter.match(
            request.path, request.method
        )
        for junk, bad in spoilt(request):
            if view and (attempt := (view[0], request.method, junk)) not in tried:
                tried.add(attempt)
                answer = bad.send(client)
                is_page = answer.mimetype == "text/html"
                if answer.status_code >= 500 or (is_page and b"<x-junk" in answer.data):
                    faults.append((view[0], f"{junk!r:.60}", answer.status_code))
                if bad.method != "GET":
                    put_back(database, before)
    assert len(tried) > 200
    assert not faults, "\n".join(map(str, faults))
    assert pad.scoring_key not in caplog.text
