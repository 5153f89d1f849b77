"""The Share screen: a pad's two links, and replacing them.

A scoring link is replaced by a request to the very link that it ends. After a double tap or a
lost answer, the next request finds that link gone. The server must not tell it the new one, for
it could come from whoever is being shut out. So the new key is made beforehand and travels in
the confirming form: the scorer's phone holds it from the start, and no other phone ever does.
"""

from dataclasses import dataclass, replace

from flask import (
    Blueprint,
    abort,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from itsdangerous import BadSignature, Signer
from markupsafe import Markup
from werkzeug import Response

from scorepad.pad.editing import editing
from scorepad.pad.keys import new_key
from scorepad.pad.logic.writes import Write
from scorepad.pad.queries import sharing
from scorepad.web.address import shared_address, shared_url
from scorepad.web.language import _
from scorepad.web.link import PAD, Link, current_link, current_pad, database, open_link, viewable
from scorepad.web.phone import remember_link
from scorepad.web.qr import qr_svg

pages = Blueprint("share", __name__)


@dataclass(frozen=True, slots=True)
class Invitation:
    url: str
    qr: Markup


def _invitation(label: str, *, can_score: bool) -> Invitation:
    url = shared_url(Link(current_pad(), can_score))
    return Invitation(url, qr_svg(url, label))


@pages.get(PAD + "/share")
@viewable
def index() -> str:
    viewing, scoring = _invitation(_("QR code of the viewing link"), can_score=False), None
    if current_link().can_score:
        scoring = _invitation(_("QR code of the scoring link"), can_score=True)
    replaced = request.args.get("new")
    return render_template(
        "web/share/index.html", viewing=viewing, scoring=scoring, replaced=replaced
    )


@pages.get(PAD + "/share/viewing")
def confirm_viewing() -> str:
    return render_template("web/share/replace_viewing.html")


@pages.post(PAD + "/share/viewing")
def replace_viewing() -> Response:
    """Asking again does not end the link that took the old one's place."""
    old_key = request.form["old"]
    with editing(database(), current_pad()) as draft:
        if draft.pad.viewing_key == old_key:
            draft.apply_unless_duplicate(
                Write(), sharing.REPLACE_VIEWING_LINK, sharing.replace_viewing_key
            )
    return redirect(url_for(".index", new="viewing"), 303)


def _key_signer() -> Signer:
    """Vouches that this server drew a key at random, to follow the link in the address."""
    return Signer(current_app.config["SECRET_KEY"], salt=request.path.rstrip("/"))


def _offered_key() -> str | None:
    try:
        return _key_signer().unsign(request.form.get("offer", "")).decode()
    except BadSignature:
        return None


def _to_new_link(link: Link) -> Response:
    kept = "printed" if "keep_printed" in request.form else None
    return redirect(url_for(".index", link=link.path, new="scoring", kept=kept), 303)


def _code_of_this_page() -> Markup:
    """The phone that replaces the link gets the new one, so a borrowed phone must hand over."""
    address = shared_address(f"{current_link().path}/share/scoring")
    return qr_svg(address, _("QR code of the scoring link"))


@pages.get(PAD + "/share/scoring")
def confirm_scoring() -> Response:
    key = new_key()
    offer = _key_signer().sign(key).decode()
    hand_over = _code_of_this_page() if "borrowed" in request.args else None
    page = render_template("web/share/replace_scoring.html", offer=offer, hand_over=hand_over)
    response = make_response(page)
    # Should the answer never arrive, the home page still lists the pad under its new link.
    remember_link(response, Link(replace(current_pad(), scoring_key=key), can_score=True))
    return response


@pages.post(PAD + "/share/scoring")
def replace_scoring() -> Response:
    key, keeps_printed = _offered_key() or abort(400), "keep_printed" in request.form
    pad = sharing.replace_scoring_key(database(), current_pad(), key, keeps_printed=keeps_printed)
    return _to_new_link(Link(pad, can_score=True))


@pages.after_request
def follow_a_repeated_tap(response: Response) -> Response:
    """The old link is gone. If this same form ended it, go to the link that the form holds."""
    if request.endpoint == "share.replace_scoring" and response.status_code == 404:
        key = _offered_key()
        if link := key and open_link(f"p/{key}"):
            return _to_new_link(link)
    return response


@pages.get(PAD + "/manifest.webmanifest")
@viewable
def manifest() -> Response:
    """Puts the pad on a home screen, opening at the link that it was added from."""
    return Response(
        render_template("web/share/manifest.json"), mimetype="application/manifest+json"
    )
