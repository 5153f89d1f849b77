from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("sheet", __name__)


@blueprint.get(PAD + "/sheet")
def page(**_: int) -> str:
    return render_template("base.html")


@blueprint.get("/blank-sheet")
def blank(**_: int) -> str:
    return render_template("base.html")
