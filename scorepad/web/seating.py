from flask import Blueprint, render_template

from scorepad.web.link import PAD

blueprint = Blueprint("seating", __name__)


@blueprint.get(PAD + "/rubbers/<int:rubber_id>/seats")
def seats(**_: int) -> str:
    return render_template("base.html")
