import logging

import pytest


def test_a_fault_is_logged_without_the_key(app, phone, pad, scoring, caplog):
    def fail():
        try:
            raise LookupError(pad.viewing_key)
        except LookupError as error:
            raise RuntimeError(f"no row for {pad.scoring_key}") from error

    app.testing = False
    app.view_functions["table.show"] = fail
    assert phone.open(scoring).status == 500
    assert "Exception on /p/[key]" in caplog.text
    assert "LookupError: [key]" in caplog.text
    assert "RuntimeError: no row for [key]" in caplog.text


@pytest.mark.parametrize("spelling", ["%2Fp%2F{}", "/p/{:.25}", "/p/{}x/history", "('{}',)"])
def test_no_logger_writes_a_key_in_any_spelling(app, pad, caplog, spelling):
    logging.getLogger("some.server").warning("GET %s", spelling.format(pad.scoring_key))
    assert "[key]" in caplog.text
    assert pad.scoring_key[:10] not in caplog.text


def test_the_links_that_a_phone_brings_to_the_name_are_not_logged(phone, scoring, caplog):
    phone.open(scoring)
    brought = phone.client.get("/same-scorepad/a").json["brought"]
    logging.getLogger("some.server").warning("GET /by-name?brought=%s HTTP/1.1", brought)
    assert "brought=[key] HTTP" in caplog.text
