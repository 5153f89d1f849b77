from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("table", __name__)


@blueprint.get(PAD + "")
def show(**_: int) -> str:
    return render_template("base.html")
