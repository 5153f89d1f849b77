"""Every error as a page in Scorepad's own look, with the entry kept where there was one."""

from flask import Flask, Response, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorepad.pad.db.faults import Unavailable
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.web.language import _
from scorepad.web.live import fragment, wants_fragment
from scorepad.web.long_jobs import Busy
from scorepad.web.messages import message_for
from scorepad.web.security import form_token
from scorepad.whist.deal import Impossible

_STATUS = {
    WhyRefused.WRONG_CODE: 403,
    WhyRefused.NO_SUCH_PAD: 404,
    WhyRefused.NO_SUCH_RUBBER: 404,
    WhyRefused.NO_SUCH_DEAL: 404,
    WhyRefused.NO_SUCH_PLAYER: 404,
    WhyRefused.NO_SUCH_RESULT: 404,
    WhyRefused.NO_SUCH_DRIVE: 404,
    WhyRefused.NO_SUCH_TABLE: 404,
    WhyRefused.NO_SUCH_HAND: 404,
    WhyRefused.NO_SUCH_CARD: 404,
    WhyRefused.HAND_NOT_IN_DRIVE: 404,
    WhyRefused.NOT_AT_THIS_TABLE: 404,
    WhyRefused.HAND_ALREADY_IN: 409,
    WhyRefused.CHANGED_MEANWHILE: 409,
    WhyRefused.ALREADY_TAKEN_BACK: 409,
    WhyRefused.RUBBER_ALREADY_STARTED: 409,
    WhyRefused.TOO_MANY_PADS: 429,
}
_SECONDS_TO_RETRY = "10"


class TooManyResults(Exception):
    """A page would have to add up more results than a small server has room for."""

    def __init__(self, most: int) -> None:
        super().__init__(most)
        self.most = most


def status_for(error: Refused | Impossible) -> int:
    return _STATUS.get(error.why, 400) if isinstance(error, Refused) else 400


def _sent_fields() -> list[tuple[str, str]]:
    sent = request.form.items(multi=True) if request.method == "POST" else ()
    return [(name, value) for name, value in sent if name not in ("csrf_token", "resent")]


def _say(title: str, message: str, status: int, *, resend: str = "") -> Response:
    """With `resend`, the page holds all that was sent, and a button of that name sends it again."""
    if wants_fragment():
        return fragment(message, "message", status)
    fields = _sent_fields() if resend and request.mimetype != "multipart/form-data" else []
    page = render_template(
        "web/errors/message.html", title=title, message=message, fields=fields, resend=resend
    )
    return make_response(page, status)


def _refused(error: Refused | Impossible) -> Response:
    status = status_for(error)
    return _say(_("Not found") if status == 404 else _("Not saved"), message_for(error), status)


def _unavailable(error: Unavailable) -> Response:
    return _say(
        _("Scorepad cannot do that just now"), message_for(error), 503, resend=_("Try again")
    )


def _busy(_error: Busy) -> Response:
    """The page sends the same again. Only a file that came with it must be chosen once more."""
    message = _("Scorepad is working on another large job. Wait a moment, and try again.")
    if wants_fragment():
        response = fragment(message, "message", 503)
    else:
        files = [(name, file.filename) for name, file in request.files.items() if file]
        title, fields = _("Scorepad is busy"), _sent_fields()
        page = render_template(
            "web/errors/busy.html", title=title, message=message, fields=fields, files=files
        )
        response = make_response(page, 503)
    response.headers["Retry-After"] = _SECONDS_TO_RETRY
    return response


def _too_many_results(error: TooManyResults) -> Response:
    message = _(
        "Scorepad adds up at most %(most)s results at once. The exports hold them all.",
        most=error.most,
    )
    return _say(_("Too large"), message, 400)


def _unconfirmed(_error: CSRFError) -> Response:
    """The phone has lost its cookie, or keeps none."""
    if "resent" in request.form:
        title = _("Allow cookies to keep score")
        message = _("Allow cookies for this site: the browser blocks them. Your entry is kept.")
    elif request.mimetype == "multipart/form-data":
        title = _("Not saved")
        message = _("Scorepad no longer knew this phone. Go back, and choose the file again.")
    else:
        title = _("One more tap")
        message = _("Scorepad no longer knew this phone. Your entry is kept: tap to save it.")
    response = _say(title, message, 400, resend=_("Save my entry"))
    response.headers["Scorepad-Token"] = form_token()
    return response


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, MethodNotAllowed) and request.method == "GET":
        # A tab is reopened at the address that a form was sent to: show its pad, or else go home.
        start = "/".join(request.path.split("/")[:3])
        return redirect(request.script_root + ("/" if start == request.path else start), 303)
    status = error.code or 500
    title, message = {
        403: (_("For the scorer only"), _("This link shows the score, but cannot change it.")),
        404: (_("Not found"), _("There is no page at this address. The link may be cut short.")),
        413: (_("Too large"), _("That is more than Scorepad takes at once. Nothing was saved.")),
        500: (_("Something went wrong"), _("Scorepad ran into a fault of its own.")),
    }.get(status, (_("Not saved"), _("Scorepad did not understand that. Go back and try again.")))
    return _say(title, message, status, resend=_("Try again") if status == 500 else "")


def init_app(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(Impossible, _refused)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(Busy, _busy)
    app.register_error_handler(TooManyResults, _too_many_results)
    app.register_error_handler(CSRFError, _unconfirmed)
    app.register_error_handler(HTTPException, _http_error)
