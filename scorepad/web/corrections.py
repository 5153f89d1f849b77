from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("corrections", __name__)


@blueprint.get(PAD + "/rubbers/<int:rubber_id>/correct")
def index(**_: int) -> str:
    return render_template("base.html")
