from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("share", __name__)


@blueprint.get(PAD + "/share")
def index(**_: int) -> str:
    return render_template("base.html")


@blueprint.get(PAD + "/manifest.webmanifest")
def manifest(**_: int) -> str:
    return render_template("base.html")
