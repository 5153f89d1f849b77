from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("files", __name__)


@blueprint.get(PAD + "/files")
def index(**_: int) -> str:
    return render_template("base.html")


@blueprint.get("/import")
def new_pad(**_: int) -> str:
    return render_template("base.html")
