"""A phone stays the same phone, whatever the server's clock says."""

import time
from http.cookies import SimpleCookie

YEAR = 365 * 24 * 3600


def test_the_cookies_life_is_counted_by_the_phones_own_clock(app):
    cookie = SimpleCookie(app.test_client().get("/").headers["Set-Cookie"])["scorepad"]
    assert int(cookie["max-age"]) == 400 * 24 * 3600
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


def test_a_cookie_from_before_the_clock_went_back_is_still_good(phone, scoring, monkeypatch):
    page, cookie = phone.open(scoring), phone.client.get_cookie("scorepad").value
    earlier = time.time() - 2 * YEAR
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert page.press("tricks=8").status == 200
    assert phone.client.get_cookie("scorepad").value == cookie
