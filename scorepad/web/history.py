from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("history", __name__)


@blueprint.get(PAD + "/history")
def index(**_: int) -> str:
    return render_template("base.html")
