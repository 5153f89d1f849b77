from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("standings", __name__)


@blueprint.get(PAD + "/standings")
def index(**_: int) -> str:
    return render_template("base.html")
