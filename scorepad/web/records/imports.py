"""The last steps of an import: its preview, and storing it."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorepad.language import _, ngettext
from scorepad.pad.contents import Contents
from scorepad.pad.errors import Refused
from scorepad.pad.records import Pad
from scorepad.pad.writes import Write
from scorepad.reports.history import headline, worth
from scorepad.reports.import_preview import preview_import
from scorepad.reports.messages import message_for
from scorepad.storage.errors import Unavailable
from scorepad.storage.imports import import_rubbers, start_pad_from
from scorepad.web.core import new_pad_limit
from scorepad.web.core.errors import status_for
from scorepad.web.core.link import Link, current_pad, database
from scorepad.web.records.import_form import ImportForm

blueprint = Blueprint("imports", __name__)


def preview_or_store(form: ImportForm, pad: Pad | None, contents: Contents) -> ResponseReturnValue:
    """The contents go into `pad`, or into a new pad if that is None."""
    if not form.is_confirmed:
        return _preview(form, pad, contents)
    try:
        return _add_to_pad(form, contents) if pad else _start_pad(contents)
    except Refused as refused:
        return _preview(form, pad, contents, message_for(refused)), status_for(refused)
    except Unavailable as unavailable:
        return _preview(form, pad, contents, message_for(unavailable)), 503


def _add_to_pad(form: ImportForm, contents: Contents) -> ResponseReturnValue:
    write, skip = Write(form.write.data or ""), form.confirm.data == "new"
    added = import_rubbers(database(), current_pad(), write, contents, skip_known=skip)
    if added is None:
        flash(_("The file has been imported."))
    else:
        flash(ngettext("%(num)s rubber was imported.", "%(num)s rubbers were imported.", added))
    return redirect(url_for("history.index"), 303)


def _start_pad(contents: Contents) -> ResponseReturnValue:
    pad = start_pad_from(database(), contents, new_pad_limit.key_for_form())
    return redirect(url_for("table.show", link=Link(pad, can_score=True).path), 303)


def _preview(form: ImportForm, pad: Pad | None, contents: Contents, problem: str = "") -> str:
    return render_template(
        "records/files/preview.html",
        form=form,
        name=contents.name,
        preview=preview_import(database(), pad, contents),
        problem=problem,
        headline=headline,
        worth=worth,
    )
