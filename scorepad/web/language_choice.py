"""Which language a phone reads: the one it asks for, the one it chose, or its browser's.

`?lang=` switches the phone. A program gets the page at once. A browser is sent on to the same
address without it, since Back or a reload would otherwise switch the phone again.
"""

from urllib.parse import quote, urlencode

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue

from scorepad.web import language
from scorepad.web.phone import keep_cookie
from scorepad.whist.rules import SHORT

_NORWEGIAN = ("nb", "nn", "no")
_COOKIE_SENT = "cookie-sent"


def in_language(code: str) -> str:
    """This page's address in another language."""
    return "?" + _query(("lang", code))


def _query(*added: tuple[str, str]) -> str:
    """This page's query without its choice of language."""
    given = request.args.items(multi=True)
    kept = [(name, value) for name, value in given if name not in ("lang", _COOKIE_SENT)]
    return urlencode([*kept, *added])


def _asked_for() -> str | None:
    code = request.args.get("lang")
    return code if code in language.LANGUAGES else None


def _choose_language() -> str:
    for chosen in (_asked_for(), request.cookies.get("lang")):
        if chosen in language.LANGUAGES:
            return chosen
    # Werkzeug's `best_match` would choose Norwegian for "en-US,nb", as the only exact match.
    for tag, quality in request.accept_languages:
        code = tag.lower().replace("_", "-").partition("-")[0]
        code = "nb" if code in _NORWEGIAN else code
        if quality and code in language.LANGUAGES:
            return code
    return language.SOURCE_LANGUAGE


def _is_browser_opening_a_page() -> bool:
    """Sec-Fetch-Mode would say so, but Safari 15 lacks it and no browser sends it on plain HTTP."""
    return request.method == "GET" and "application/xhtml+xml" in request.headers.get("Accept", "")


def _go_to(query: str) -> ResponseReturnValue:
    path = quote(request.script_root + request.path)
    return redirect(f"{path}?{query}" if query else path, 303)


def init_app(app: Flask) -> None:
    @app.before_request
    def set_language() -> None:
        language.current.set(_choose_language())

    @app.before_request
    def keep_choice_out_of_history() -> ResponseReturnValue | None:
        code = _asked_for()
        if not (code and _is_browser_opening_a_page()):
            return None
        if "lang" in request.cookies:
            return _go_to(_query())
        if _COOKIE_SENT not in request.args:
            return _go_to(_query(("lang", code), (_COOKIE_SENT, "1")))
        # This browser keeps no cookies, so only the address can hold its language.
        return None

    @app.after_request
    def remember_language(response: Response) -> Response:
        if code := _asked_for():
            keep_cookie(response, "lang", code)
        return response

    @app.teardown_request
    def reset_language(_error: BaseException | None) -> None:
        language.current.set(language.SOURCE_LANGUAGE)
        language.game.set(SHORT)
