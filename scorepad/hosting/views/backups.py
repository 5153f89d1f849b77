"""Taking a backup away, bringing one in, putting one back and erasing a pad, with no command."""

from collections.abc import Sequence
from pathlib import Path

from flask import abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from scorepad.files.formats.limits import FILE_SIZE, MEGABYTE
from scorepad.hosting.queries.backup import BadBackup, WhyBadBackup, back_up, opened_backup
from scorepad.hosting.queries.daily_backups import saved_backups
from scorepad.hosting.queries.deleted_pads import DeletedPad, deleted_pads, find_deleted_pad
from scorepad.hosting.queries.erasing import erase_pad
from scorepad.hosting.queries.listing import latest_pads
from scorepad.hosting.queries.restore import (
    DamagedFileInUse,
    IfNewer,
    NewerPads,
    Outcome,
    restore_pads,
)
from scorepad.hosting.views.access import current_host, guarded_blueprint
from scorepad.hosting.views.double_clicks import one_at_a_time
from scorepad.pad import clock
from scorepad.pad.db import disk
from scorepad.pad.db.disk import DELETED, backups_folder
from scorepad.pad.db.faults import Unavailable, fault_of_file
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.web.download import send_finished
from scorepad.web.language import _
from scorepad.web.link import database
from scorepad.web.messages import message_for
from scorepad.web.security import FORM_SIZE

blueprint = guarded_blueprint("host_backups")
_Pads = Sequence[tuple[Pad, Rubber]]
_MOST_NAMED = 10


@blueprint.url_value_preprocessor
def _let_a_file_in(_endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check reads the form."""
    if g.is_host:
        request.max_content_length = FILE_SIZE + FORM_SIZE


@blueprint.get("/backup.sqlite3")
@one_at_a_time
def download() -> Response:
    name = f"scorepad-{clock.now().astimezone():%Y-%m-%d}.sqlite3"
    with disk.draft_in(database().folder) as draft:
        draft.unlink()
        back_up(database(), draft)
        # It is copied, since Windows cannot remove a draft that is still being sent.
        with draft.open("rb") as backup:
            pieces = iter(lambda: backup.read(64 * 1024), b"")
            return send_finished(pieces, "application/vnd.sqlite3", name)


@blueprint.post("/backups")
@one_at_a_time
def bring_in() -> Response:
    """Add a file from elsewhere to the backups, and ask whether to put it back."""
    path = disk.dated_path(_backups_folder(), "brought-in", ".sqlite3")
    with disk.new_file(path) as draft:
        request.files["file"].save(draft)
        with opened_backup(draft):
            pass  # A file that is no backup is refused here, and so is not kept.
    return redirect(url_for(".confirm", name=path.name), 303)


@blueprint.get("/backups/<name>")
@one_at_a_time
def confirm(name: str) -> str:
    path = _backup_named(name)
    with opened_backup(path) as backup:
        return _question(path, held=latest_pads(backup, _MOST_NAMED))


@blueprint.post("/backups/<name>")
@one_at_a_time
def restore(name: str) -> ResponseReturnValue:
    path, choice = _backup_named(name), request.form.get("newer")
    try:
        outcome = _restored(path, IfNewer.KEEP if choice == "keep" else IfNewer.STOP)
    except NewerPads as newer:
        # Overwrite no pad that the question did not name.
        named = request.form.getlist("pad", type=int)
        if choice != "overwrite" or any(pad.id not in named for pad, _rubber in newer.pads):
            return _question(path, newer=newer.pads), 409
        outcome = _restored(path, IfNewer.OVERWRITE)
    current_host().last_restore = outcome
    return redirect(url_for("host.index", restored=1), 303)


@blueprint.get("/deleted/<name>")
@one_at_a_time
def confirm_erase(name: str) -> str:
    return render_template("hosting/erase.html", deleted=_deleted_pad(name), problem="")


@blueprint.post("/deleted/<name>")
@one_at_a_time
def erase(name: str) -> ResponseReturnValue:
    deleted = _deleted_pad(name)
    if "sure" not in request.form:
        problem = _("Nothing was erased. To erase the pad, tick the box first.")
        return render_template("hosting/erase.html", deleted=deleted, problem=problem), 400
    left = erase_pad(database(), deleted.pad.id)
    return render_template("hosting/erased.html", deleted=deleted, left=left)


def _backups_folder() -> Path:
    folder = backups_folder(database().folder)
    folder.mkdir(0o700, exist_ok=True)
    return folder


def _restored(path: Path, if_newer: IfNewer) -> Outcome:
    return restore_pads(database().location, path, if_newer, database().folder)


def _deleted_pad(name: str) -> DeletedPad:
    return find_deleted_pad(database(), name) or abort(404)


def _backup_named(name: str) -> Path:
    by_name = {path.name: path for path in saved_backups(database().folder)}
    return by_name.get(name) or abort(404)


def _question(path: Path, *, held: _Pads = (), newer: _Pads = ()) -> str:
    has_fuller_copy = path.parent.name != DELETED and deleted_pads(database())
    return render_template(
        "hosting/restore.html",
        path=path,
        made=saved_backups(database().folder)[path],
        held=held,
        newer=newer,
        has_fuller_copy=has_fuller_copy,
    )


@blueprint.errorhandler(BadBackup)
def _bad_backup(error: BadBackup) -> ResponseReturnValue:
    problem = {
        WhyBadBackup.DAMAGED: _("That file is damaged, or is not a Scorepad backup."),
        WhyBadBackup.NEWER_RELEASE: _(
            "That backup comes from a newer Scorepad. Upgrade Scorepad first."
        ),
        WhyBadBackup.JSON: _(
            "That is a JSON file, not a backup. To make a pad of it, choose “Start from a file” "
            "on Scorepad’s home page."
        ),
    }[error.why]
    return _refusal(problem, 400)


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    problem = _(
        "A backup of more than %(size)s MB cannot be sent from this page. Copy it into the folder "
        "%(folder)s, and then choose it under “Put back a backup”.",
        size=FILE_SIZE // MEGABYTE,
        folder=_backups_folder(),
    )
    return _refusal(problem, 413)


@blueprint.errorhandler(OSError)
def _bad_disk(error: OSError) -> ResponseReturnValue:
    return _refusal(message_for(Unavailable(fault_of_file(error))), 503)


@blueprint.errorhandler(DamagedFileInUse)
def _damaged(_error: DamagedFileInUse) -> ResponseReturnValue:
    return render_template("hosting/damaged.html"), 503


def _refusal(problem: str, status: int) -> ResponseReturnValue:
    return render_template("hosting/refused.html", problem=problem), status
