"""The last steps of an import: its preview, storing it, and taking it back."""

from dataclasses import replace

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorepad.files.logic.comparing import Keep, choices_in
from scorepad.files.logic.contents import Contents
from scorepad.files.logic.plan import Choices
from scorepad.files.logic.receipts import Import
from scorepad.files.queries import imports
from scorepad.files.views.import_form import ImportForm
from scorepad.files.words.import_cards import card_for
from scorepad.files.words.import_preview import describe_plan, played_on, what_was_done
from scorepad.pad.db.faults import Unavailable
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.pad.logic.records import Pad
from scorepad.pad.logic.versions import name_mark
from scorepad.web import language, new_pad_limit
from scorepad.web.errors import status_for
from scorepad.web.language import _, ngettext
from scorepad.web.link import PAD, Link, current_pad, database
from scorepad.web.long_jobs import begin_long_job
from scorepad.web.messages import message_for
from scorepad.web.sender import now_shown, sent_write
from scorepad.web.words.figures import when

pages = Blueprint("imports", __name__)

_SAME_AS = "same-"


def preview_or_store(form: ImportForm, pad: Pad | None, contents: Contents) -> ResponseReturnValue:
    """The contents go into `pad`, or into a new pad if that is None."""
    chosen = _sent_choices(form)
    if not form.is_confirmed:
        return _preview(form, pad, contents, chosen)
    try:
        return _add_to_pad(contents, chosen) if pad else _start_pad(contents, chosen)
    except Stale:
        problem = _(
            "Nothing is imported yet. The preview has changed, with your answers or with the pad. "
            "Look again."
        )
        return _preview(form, pad, contents, chosen, problem), 409
    except Refused as refused:
        return _preview(form, pad, contents, chosen, message_for(refused)), status_for(refused)
    except Unavailable as unavailable:
        return _preview(form, pad, contents, chosen, message_for(unavailable)), 503


def _sent_choices(form: ImportForm) -> Choices:
    """An answer that fits no question is ignored, so none needs checking."""
    sent = request.form
    same_as = {key.removeprefix(_SAME_AS): sent[key] for key in sent if key.startswith(_SAME_AS)}
    kept, every = choices_in(form.answers.given), sent.get("every", type=Keep)
    otherwise = every or sent.get("otherwise", type=Keep)
    return Choices(same_as, kept, otherwise, everything=form.confirm.data == "all")


def _add_to_pad(contents: Contents, chosen: Choices) -> ResponseReturnValue:
    done = imports.import_file(database(), current_pad(), sent_write(), contents, chosen)
    said = " ".join(what_was_done(done.receipt)) if done else _("The file has been imported.")
    if done and done.id:
        address, offer = url_for("imports.show", import_id=done.id), _("Take this import back")
        said = Markup('{} <a href="{}">{}</a>').format(said, address, offer)
    flash(said)
    return redirect(url_for("history.index"), 303)


def _start_pad(contents: Contents, chosen: Choices) -> ResponseReturnValue:
    pad = imports.start_pad_from(database(), contents, new_pad_limit.key_for_form(), chosen)
    link = Link(pad, can_score=True).path
    if contents.table is None and not contents.rubbers:
        # An empty table would look as if the results had vanished.
        flash(_("The file has been imported."))
        return redirect(url_for("history.index", link=link), 303)
    return redirect(url_for("table.show", link=link), 303)


def _preview(
    form: ImportForm, pad: Pad | None, contents: Contents, chosen: Choices, problem: str = ""
) -> str:
    plan = imports.read_plan(database(), pad, contents, chosen)
    if "every" in request.form:
        evenings = {evening.key for evening in plan.found.evenings}
        chosen = replace(chosen, kept={k: v for k, v in chosen.kept.items() if k not in evenings})
    language.game.set(language.game_among(record.rules for record in contents.records))
    now_shown(shown := {"import": plan.state})
    return render_template(
        "files/preview.html",
        form=form,
        plan=plan,
        preview=describe_plan(plan, pad, chosen),
        chosen=chosen,
        shown=shown,
        problem=problem,
        name_mark=name_mark,
    )


@pages.get(PAD + "/imports")
def index() -> str:
    begin_long_job()
    listed = [(done, *_told(done)) for done in imports.read_imports(database(), current_pad())]
    return render_template("files/imports/index.html", listed=listed)


@pages.get(PAD + "/imports/<int:import_id>")
def show(import_id: int) -> str:
    begin_long_job()
    return _import_page(_import(import_id))


@pages.post(PAD + "/imports/<int:import_id>")
def take_back(import_id: int) -> ResponseReturnValue:
    begin_long_job()
    done, corrected = _import(import_id), "corrected" in request.form
    try:
        staying = imports.take_back_import(
            database(), current_pad(), sent_write(), done.id, corrected=corrected
        )
    except Stale:
        problem = _("The pad has changed meanwhile, so nothing was done. Look again.")
        return _import_page(_import(import_id), problem), 409
    flash(_("The import is taken back."))
    if staying:
        flash(ngettext("%(num)s of its results stays.", "%(num)s of its results stay.", staying))
    return redirect(url_for(".index"), 303)


def _import(import_id: int) -> Import:
    every = imports.read_imports(database(), current_pad())
    return next((done for done in every if done.id == import_id), None) or abort(404)


def _told(done: Import) -> tuple[str, str]:
    """When it was made, and what it did."""
    said = (*what_was_done(done.receipt), *played_on(done.receipt.evenings))
    return when(done.at, current_pad().time_zone), " ".join(said)


def _import_page(done: Import, problem: str = "") -> str:
    plan = imports.read_take_back_plan(database(), current_pad(), done)
    now_shown({"import": plan.state})
    made, summary = _told(done)
    return render_template(
        "files/imports/show.html",
        done=done,
        made=made,
        summary=summary,
        plan=plan,
        problem=problem,
        card_for=card_for,
    )
