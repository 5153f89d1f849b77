from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("pad_settings", __name__)


@blueprint.get(PAD + "/settings")
def index(**_: int) -> str:
    return render_template("base.html")
