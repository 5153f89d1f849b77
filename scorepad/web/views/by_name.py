"""Moving a phone from this computer's number to its name, which is the same next week.

Any device on the Wi-Fi can answer to a name. So static/table/by-name.js first puts one question to
both addresses, and the link goes to the name only if the two answers are the same.
"""

import secrets
from contextlib import suppress

from flask import (
    Blueprint,
    Response,
    current_app,
    jsonify,
    make_response,
    redirect,
    request,
    session,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from itsdangerous import BadSignature, URLSafeSerializer

from scorepad.web.link import PAD, viewable
from scorepad.web.phone import keep_cookie, kept_cookies, phone_id

pages = Blueprint("by_name", __name__)


@pages.record_once
def _draw_key(state: BlueprintSetupState) -> None:
    """The database's secret would not do, since a copy on another computer has that too."""
    state.app.config["KEY_OF_THIS_START"] = secrets.token_bytes()


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["KEY_OF_THIS_START"])


@pages.get("/same-scorepad/<question>")
def answer(question: str) -> Response:
    """The answer depends on who asks, so a device that passes the question on gets another."""
    signature = _signer().make_signer("answer").get_signature(f"{request.remote_addr} {question}")
    response = jsonify(
        answer=signature.decode(),
        brought=_signer().dumps([session.get("phone"), kept_cookies()]),
    )
    # The page at the number must read this. A browser sends no cookies with such a request.
    response.access_control_allow_origin = "*"
    return response


@pages.get(PAD + "/by-name")
@viewable
def arrive() -> Response:
    """A phone that is new at the name stays the same phone, with its language and its pads.

    One that has been here before brings no pads, since it may have forgotten a pad on purpose.
    """
    response = make_response(redirect(url_for("table.show"), 303))
    with suppress(BadSignature):
        phone, cookies = _signer().loads(request.args.get("brought", ""))
        is_new = "phone" not in session
        phone_id(phone)
        for name, value in cookies.items():
            if name not in request.cookies and (is_new or name == "lang"):
                keep_cookie(response, name, value)
    return response
