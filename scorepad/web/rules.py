from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("rules", __name__)


@blueprint.get(PAD + "/rules")
def index(**_: int) -> str:
    return render_template("base.html")


@blueprint.get("/rules")
def general(**_: int) -> str:
    return render_template("base.html")
