"""The organiser's page for one table's link: its QR code, and replacing it."""

from flask import Blueprint, flash, url_for
from flask.typing import ResponseReturnValue

from scorepad.drives.queries.table_links import read_table_keys, replace_table_key
from scorepad.drives.views.page import DRIVE, back_to, drive_page, drive_view, store
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.web.address import shared_address
from scorepad.web.language import _
from scorepad.web.link import current_pad, database
from scorepad.web.qr import qr_svg

pages = Blueprint("drive_table_links", __name__)


@pages.get(DRIVE + "/tables/<int:table>")
def show(drive_id: int, table: int) -> str:
    view = drive_view(drive_id)
    key = read_table_keys(database(), current_pad(), drive_id).get(table)
    if not key:
        raise Refused(WhyRefused.NO_SUCH_TABLE)
    address = shared_address(f"t/{key}")
    qr = qr_svg(address, _("QR code of table %(table)s", table=table))
    opens = url_for("drive_table.show", key=key)
    return drive_page("link", view, table=table, key=key, address=address, opens=opens, qr=qr)


@pages.post(DRIVE + "/tables/<int:table>")
def replace(drive_id: int, table: int) -> ResponseReturnValue:
    try:
        store(f"drive {drive_id} replace link {table}", replace_table_key, drive_id, table)
    except Stale:
        flash(_("The link had just been replaced. This is the new one."))
    else:
        flash(_("The old link no longer works. Print the table’s number again, or show this code."))
    return back_to(".show", drive_id, table=table)
