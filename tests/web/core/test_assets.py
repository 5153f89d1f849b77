import gzip


def test_static_files_are_fingerprinted_compressed_and_cached_for_good(phone):
    address = phone.open("/").html.select_one("link[rel=stylesheet]")["href"]
    plain = phone.client.get(address)
    packed = phone.client.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data
    assert "immutable" in packed.headers["Cache-Control"]


def test_a_file_asked_for_under_an_old_fingerprint_is_not_cached(phone):
    answer = phone.client.get("/static/0123456789/scorepad.css")
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-cache")
