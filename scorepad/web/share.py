"""The Share screen: a pad's two links, replacing them, and deleting the pad.

A scoring link is replaced by a request to the very link that it ends. After a double tap or a
lost answer, the next request finds that link gone. The server must not tell it the new one, for
it could come from whoever is being shut out. So the new key is made beforehand and travels in
the confirming form: the scorer's phone holds it from the start, and no other phone ever does.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature, Signer
from markupsafe import Markup
from werkzeug import Response

from scorepad.language import _
from scorepad.pad.writes import Write
from scorepad.reports.messages import message_for
from scorepad.storage import sharing
from scorepad.storage.db.deleted_pads import keep_before_deleting
from scorepad.storage.db.faults import fault_of_file
from scorepad.storage.db.safety_copies import DAYS_KEPT
from scorepad.storage.errors import Unavailable
from scorepad.storage.keys import new_key
from scorepad.storage.writing import editing
from scorepad.web.core.address import shared_address, shared_url
from scorepad.web.core.link import (
    PAD,
    Link,
    current_link,
    current_pad,
    database,
    open_link,
    viewable,
)
from scorepad.web.core.long_jobs import begin_long_job
from scorepad.web.core.phone import remember_link
from scorepad.web.qr import qr_svg
from scorepad.web.settings import current_settings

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
    return render_template("share/index.html", viewing=viewing, scoring=scoring, replaced=replaced)


@pages.get(PAD + "/share/viewing")
def confirm_viewing() -> str:
    return render_template("share/replace_viewing.html")


@pages.post(PAD + "/share/viewing")
def replace_viewing() -> Response:
    """Asking again does not end the link that took the old one's place."""
    old_key = request.form["old"]
    with editing(database(), current_pad()) as draft:
        if draft.pad.viewing_key == old_key:
            draft.apply_unless_duplicate(
                Write(), "replace viewing link", sharing.replace_viewing_key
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
    page = render_template("share/replace_scoring.html", offer=offer, hand_over=hand_over)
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


@pages.get(PAD + "/delete")
def confirm_delete() -> str:
    return _delete_page()


@pages.post(PAD + "/delete")
def delete() -> ResponseReturnValue:
    if "sure" not in request.form:
        return _delete_page(_("Nothing was deleted. To delete the pad, tick the box first.")), 400
    # A full disk does not forbid the deletion, which may be meant to free some of it.
    if (failure := _keep_a_copy()) and "without_copy" not in request.form:
        problem = _("Nothing was deleted, since no copy could be kept. %(why)s", why=failure)
        return _delete_page(problem, copy_has_failed=True), 409
    sharing.delete_pad(database(), current_pad())
    flash(_("The pad has been deleted."))
    return redirect(url_for("home.index"), 303)


def _delete_page(problem: str = "", *, copy_has_failed: bool = False) -> str:
    keeps_copy = _place_for_copy() and not (copy_has_failed or "without_copy" in request.form)
    days_kept = DAYS_KEPT if keeps_copy else 0
    return render_template("share/delete.html", problem=problem, days_kept=days_kept)


def _place_for_copy() -> Path | None:
    """The database beside which deleted pads are kept, if they are."""
    settings = current_settings()
    location = settings.database
    return location if settings.keeps_deleted_pads and isinstance(location, Path) else None


def _keep_a_copy() -> str:
    """Returns why a copy that was promised could not be made, or else nothing."""
    try:
        if location := _place_for_copy():
            begin_long_job()
            keep_before_deleting(database(), location, current_pad())
    except (OSError, Unavailable) as error:
        current_app.logger.error("No copy could be kept of a pad that is to be deleted. %r", error)
        fault = fault_of_file(error) if isinstance(error, OSError) else error.fault
        return message_for(Unavailable(fault))
    return ""


@pages.get(PAD + "/manifest.webmanifest")
@viewable
def manifest() -> Response:
    """Puts the pad on a home screen, opening at the link that it was added from."""
    return Response(render_template("share/manifest.json"), mimetype="application/manifest+json")
