from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("players", __name__)


@blueprint.get(PAD + "/players")
def index(**_: int) -> str:
    return render_template("base.html")
