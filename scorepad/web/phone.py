"""What a phone is remembered by: its id and the pads it has opened."""

import hashlib
import secrets
from datetime import timedelta

from flask import Response, request, session

from scorepad.web.link import Link, open_link

# The longest that browsers keep a cookie.
COOKIE_LIFE = timedelta(days=400)
PADS_REMEMBERED = 24


def phone_id(earlier: str | None = None) -> str:
    """A phone that has none yet gets a new one, or the one that it had at an `earlier` address."""
    if "phone" not in session:
        session["phone"] = earlier or secrets.token_urlsafe(8)
    return str(session["phone"])


def keep_cookie(response: Response, name: str, value: str) -> None:
    """Have the phone keep a cookie for as long as it will, out of the reach of scripts."""
    response.set_cookie(
        name, value, COOKIE_LIFE, secure=request.is_secure, httponly=True, samesite="Lax"
    )


def _pad_cookies() -> list[str]:
    return [name for name in request.cookies if name.startswith("pad-")]


def kept_cookies() -> dict[str, str]:
    """The phone's pads and its choice of language."""
    names = [*_pad_cookies()[-PADS_REMEMBERED:], "lang"]
    return {name: request.cookies[name] for name in names if name in request.cookies}


def remember_link(response: Response, link: Link) -> None:
    """Keep the link in a cookie of its own, so a viewing page never sends a scoring link back."""
    name = "pad-" + hashlib.sha256(link.path.encode()).hexdigest()[:8]
    keep_cookie(response, name, link.path)
    others = [other for other in _pad_cookies() if other != name]
    for oldest in others[: 1 - PADS_REMEMBERED]:
        response.delete_cookie(oldest)


def forget_pad(response: Response, pad_id: int | None) -> bool:
    """Remove the cookies for both of a pad's links. Returns whether this phone had any."""
    links = {name: open_link(request.cookies[name]) for name in _pad_cookies()[-PADS_REMEMBERED:]}
    names = [name for name, link in links.items() if link and link.pad.id == pad_id]
    for name in names:
        response.delete_cookie(name)
    return bool(names)


def remembered_links() -> list[Link]:
    """List this phone's pads, the latest played first, each by its scoring link if it has that."""
    paths = (request.cookies[name] for name in _pad_cookies()[-PADS_REMEMBERED:])
    links = sorted(filter(None, map(open_link, paths)), key=lambda link: link.can_score)
    best = {link.pad.id: link for link in links}
    return sorted(best.values(), key=lambda link: link.pad.played_at, reverse=True)
