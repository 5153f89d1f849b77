"""More: what is seldom needed at the table."""

from flask import Blueprint, render_template

from scorepad.table.views.screen import situation
from scorepad.web.link import PAD, current_table, viewable

pages = Blueprint("more", __name__)


@pages.get(PAD + "/more")
@viewable
def index() -> str:
    return render_template("table/more_page.html", table=situation(current_table()))
