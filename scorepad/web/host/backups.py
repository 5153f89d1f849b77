"""Taking a backup away, bringing one in, and putting one back, with no command to type."""

from collections.abc import Sequence
from pathlib import Path

from flask import abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorepad.exchange.limits import FILE_SIZE
from scorepad.language import _, ngettext
from scorepad.pad.records import Pad, Rubber
from scorepad.reports.messages import message_for
from scorepad.storage import clock
from scorepad.storage.db import disk
from scorepad.storage.db.backup import BadBackup, back_up, opened_backup
from scorepad.storage.db.faults import fault_of_file
from scorepad.storage.db.restore import DamagedFileInUse, IfNewer, NewerPads, restore_pads
from scorepad.storage.errors import Unavailable, WhyUnavailable
from scorepad.storage.listing import DELETED, backups_folder, latest_pads, saved_backups
from scorepad.web.core.heavy import heavy
from scorepad.web.core.link import database
from scorepad.web.core.security import FORM_SIZE
from scorepad.web.host.access import guarded_blueprint
from scorepad.web.settings import current_settings

blueprint = guarded_blueprint("host_backups")
_Pads = Sequence[tuple[Pad, Rubber]]
_MOST_NAMED = 10


@blueprint.url_value_preprocessor
def _let_a_file_in(_endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check reads the form."""
    if g.is_host:
        request.max_content_length = FILE_SIZE + FORM_SIZE


def _location() -> Path:
    location = current_settings().database
    return location if isinstance(location, Path) else abort(404)


@blueprint.get("/backup.sqlite3")
@heavy
def download() -> Response:
    with disk.draft_in(_location().parent) as draft:
        draft.unlink()
        back_up(database(), draft)
        response = Response(draft.read_bytes(), mimetype="application/vnd.sqlite3")
    name = f"scorepad-{clock.now().astimezone():%Y-%m-%d}.sqlite3"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.post("/backups")
@heavy
def bring_in() -> Response:
    """Add a file from elsewhere to the backups, and ask whether to put it back."""
    folder = backups_folder(_location())
    folder.mkdir(0o700, exist_ok=True)
    path = disk.dated_path(folder, "brought-in", ".sqlite3")
    with disk.new_file(path) as draft:
        request.files["file"].save(draft)
        with opened_backup(draft):
            pass  # A file that is no backup is refused here, and so is not kept.
    return redirect(url_for(".confirm", name=path.name), 303)


@blueprint.get("/backups/<name>")
@heavy
def confirm(name: str) -> str:
    path = _backup_named(name)
    with opened_backup(path) as backup:
        return _question(path, held=latest_pads(backup, _MOST_NAMED))


@blueprint.post("/backups/<name>")
@heavy
def restore(name: str) -> ResponseReturnValue:
    path, choice = _backup_named(name), request.form.get("newer")
    try:
        outcome = restore_pads(
            _location(), path, IfNewer.KEEP if choice == "keep" else IfNewer.STOP
        )
    except NewerPads as newer:
        # Overwrite no pad that the question did not name.
        named = request.form.getlist("pad", type=int)
        if choice != "overwrite" or any(pad.id not in named for pad, _rubber in newer.pads):
            return _question(path, newer=newer.pads), 409
        outcome = restore_pads(_location(), path, IfNewer.OVERWRITE)
    if count := len(outcome.restored):
        flash(ngettext("%(num)s pad has been put back.", "%(num)s pads have been put back.", count))
    else:
        flash(_("No pad was changed."))
    if outcome.safety_copy:
        flash(_("To undo this, put back the copy from just before. It is under Backups."))
    shown = outcome.restored[0].id if outcome.restored else None
    return redirect(url_for("host.index", pad=shown), 303)


def _backup_named(name: str) -> Path:
    by_name = {path.name: path for path in saved_backups(_location())}
    return by_name.get(name) or abort(404)


def _question(path: Path, *, held: _Pads = (), newer: _Pads = ()) -> str:
    saved = saved_backups(_location())
    made, deleted = saved[path], [each for each in saved if each.parent.name == DELETED]
    is_outdated = path not in deleted and any(saved[each] > made for each in deleted)
    return render_template(
        "host/restore.html", path=path, made=made, held=held, newer=newer, is_outdated=is_outdated
    )


@blueprint.errorhandler(BadBackup)
def _bad_backup(error: BadBackup) -> ResponseReturnValue:
    if error.fault is WhyUnavailable.NEWER_RELEASE:
        return _refusal(_("That backup comes from a newer Scorepad. Upgrade Scorepad first."), 400)
    return _refusal(_("That file is damaged, or is not a Scorepad backup."), 400)


@blueprint.errorhandler(OSError)
def _bad_disk(error: OSError) -> ResponseReturnValue:
    return _refusal(message_for(Unavailable(fault_of_file(error))), 503)


@blueprint.errorhandler(DamagedFileInUse)
def _damaged(_error: DamagedFileInUse) -> ResponseReturnValue:
    return render_template("host/damaged.html"), 503


def _refusal(problem: str, status: int) -> ResponseReturnValue:
    return render_template("host/refused.html", problem=problem), status
