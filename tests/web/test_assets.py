import gzip
import mimetypes

import pytest
from flask import Flask, render_template_string

from scorepad.web import assets

GZIP = {"Accept-Encoding": "gzip, deflate"}


def release(folder, files):
    """A client of a server with these static files, and the address of the first."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    app = Flask(__name__, static_folder=None)
    assets.init_app(app, folder)
    with app.test_request_context():
        return app.test_client(), render_template_string("{{ asset(n) }}", n=next(iter(files)))


def test_static_files_are_compressed_with_their_length_and_cached_for_good(phone):
    address = phone.open("/").html.select_one("link[rel=stylesheet]")["href"]
    plain, zipped = phone.client.get(address), phone.client.get(address, headers=GZIP)
    assert gzip.decompress(zipped.data) == plain.data
    assert zipped.content_length == len(zipped.data)
    assert "immutable" in zipped.headers["Cache-Control"]


def test_pages_are_compressed(phone):
    assert b"Start scoring" in gzip.decompress(phone.client.get("/", headers=GZIP).data)


def test_a_changed_module_gives_every_file_a_new_address_and_ends_the_old(tmp_path):
    _, old = release(tmp_path / "old", {"table/table.js": "", "web/watch.js": "1"})
    _, same = release(tmp_path / "same", {"table/table.js": "", "web/watch.js": "1"})
    client, new = release(tmp_path / "new", {"table/table.js": "", "web/watch.js": "2"})
    assert same == old != new
    assert (client.get(new).status_code, client.get(old).status_code) == (200, 404)


def test_a_script_has_its_type_whatever_the_system_calls_it(tmp_path, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda _name: ("text/plain", None))
    client, address = release(tmp_path, {"table/table.js": ""})
    assert client.get(address).mimetype == "text/javascript"


@pytest.mark.parametrize("name", ["notes.txt", "missing.js", "../outside.js"])
def test_only_the_folders_styles_scripts_and_pictures_are_sent(tmp_path, name):
    files = {"page.js": "", "notes.txt": "", "../outside.js": ""}
    client, address = release(tmp_path / "static", files)
    assert client.get(address.replace("page.js", name)).status_code == 404


def test_the_service_worker_is_checked_for_a_newer_one(phone):
    answer = phone.client.get("/service-worker.js")
    assert (answer.mimetype, answer.headers["Cache-Control"]) == ("text/javascript", "no-cache")
