"""The page that a double-click opens: a QR code, every pad, and where the backups are."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.hosting.queries.daily_backups import is_daily, saved_backups
from scorepad.hosting.queries.deleted_pads import deleted_pads
from scorepad.hosting.queries.listing import latest_pads
from scorepad.hosting.queries.safety_copies import DAYS_KEPT
from scorepad.hosting.views.access import current_host, guarded_blueprint
from scorepad.pad.db.disk import backups_folder
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.web.address import addresses_to_choose_from, shared_address
from scorepad.web.language import _
from scorepad.web.link import Link, database
from scorepad.web.qr import qr_svg

blueprint = guarded_blueprint("host")


@blueprint.get("")
def index() -> str:
    """The code opens the chosen pad, or with `new` the home page. `address` is its network.

    With `restored`, the page begins with what the last restore did.
    """
    try:
        pads = latest_pads(database())
    except Unavailable as error:
        if error.fault is not WhyUnavailable.DAMAGED:
            raise
        return render_template("hosting/damaged.html")
    host, is_new = current_host(), request.args.get("new")
    chosen = None if is_new else host.last_time.chosen(pads)
    addresses = addresses_to_choose_from()
    address = next((each for each in addresses if each == request.args.get("address")), None)
    url = shared_address(Link(chosen[0], can_score=True).path if chosen else "", address)
    label = _("QR code of the scoring link") if chosen else _("QR code of Scorepad’s home page")
    backups, deleted = saved_backups(database().folder), deleted_pads(database())
    listed_by_name = {each.path for each in deleted}
    daily = (made for path, made in backups.items() if is_daily(path))
    return render_template(
        "hosting/index.html",
        pads=pads,
        is_new=is_new,
        change=host.last_time.note_address(host.address()),
        chosen=chosen,
        url=url,
        qr=qr_svg(url, label),
        address=address,
        addresses=addresses,
        folder=backups_folder(database().folder),
        backups={path: made for path, made in backups.items() if path not in listed_by_name},
        deleted=deleted,
        days_kept=DAYS_KEPT,
        outcome=host.last_restore if "restored" in request.args else None,
        latest_daily=next(daily, None),
        backup_failure=host.backup_failure(),
    )


@blueprint.post("")
def choose() -> ResponseReturnValue:
    current_host().last_time.choose(request.form.get("pad", type=int))
    return redirect(url_for(".index", address=request.args.get("address")), 303)
