import gzip

from scorepad.web.core.packing import packed


def test_static_files_are_fingerprinted_compressed_and_cached_for_good(phone):
    address = phone.open("/").html.select_one("link[rel=stylesheet]")["href"]
    plain = phone.client.get(address)
    zipped = phone.client.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.data) == plain.data
    assert "immutable" in zipped.headers["Cache-Control"]


def test_a_file_asked_for_under_an_old_fingerprint_is_not_cached(phone):
    answer = phone.client.get("/static/0123456789/scorepad.css")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-cache")


def test_a_script_is_sent_with_its_imports_each_once_and_in_a_scope_of_its_own():
    files = {
        "page.js": b'import "./first.js";\nimport { two } from "./second.js";\nshow(two);\n',
        "first.js": b"// A comment.\nexport const one = 1;\n",
        "second.js": b'import { one } from "./first.js";\nexport function two() {\n  one;\n}\n',
    }
    assert packed("page.js", files).decode().replace("\n", "") == (
        "const {one} = (() => {const one = 1;return {one};})();"
        "const {two} = (() => {function two() {one;}return {two};})();"
        "const {} = (() => {show(two);return {};})();"
    )
