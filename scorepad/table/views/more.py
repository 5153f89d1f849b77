"""More: what is seldom needed at the table."""

from flask import Blueprint, render_template

from scorepad.pad.logic.records import OnTable
from scorepad.table.views.screen import situation
from scorepad.web.link import PAD, current_pad, current_rubber, viewable

pages = Blueprint("more", __name__)


@pages.get(PAD + "/more")
@viewable
def index() -> str:
    table = situation(OnTable(current_pad(), current_rubber()))
    return render_template("table/more_page.html", table=table)
