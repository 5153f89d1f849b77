"""The first steps of an import: choosing a file, reading it, and asking for what it lacks."""

import gc
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from scorepad.drives.queries.drives import read_summaries
from scorepad.files.formats import limits
from scorepad.files.formats.answers import Question, Unanswered
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.reader import read_any
from scorepad.files.formats.waiting_in import WaitingFile
from scorepad.files.logic.contents import Contents
from scorepad.files.queries.imports import read_kinds_of_results
from scorepad.files.views import imports, waiting_file
from scorepad.files.views.import_form import ImportForm
from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.records import Pad
from scorepad.web import new_pad_limit
from scorepad.web.errors import status_for
from scorepad.web.language import _
from scorepad.web.link import PAD, current_pad, current_rubber, database, viewable
from scorepad.web.long_jobs import begin_long_job
from scorepad.web.messages import message_for
from scorepad.web.security import FORM_SIZE

pages = Blueprint("files", __name__)

_GC_THRESHOLDS = gc.get_threshold()
_NO_FULL_COLLECTION = 1_000_000


@pages.url_value_preprocessor
def let_a_file_in(_endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check reads the form. A wrong link is refused with it unread."""
    if request.mimetype == "multipart/form-data":
        request.max_content_length = limits.FILE_SIZE + FORM_SIZE
        # Base64 makes the packed file a third longer.
        request.max_form_memory_size = limits.PACKED_SIZE * 4 // 3 + FORM_SIZE
        request.max_form_parts = limits.FORM_FIELDS


@pages.after_request
def let_back_work(response: Response) -> Response:
    """Back can show the answer to a form only if the browser has been allowed to keep it."""
    if request.method == "POST":
        response.headers["Cache-Control"] = "private, no-cache"
    return response


@pages.errorhandler(413)
def too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    return _refused_as_too_large(BadFile(WhyBadFile.TOO_LARGE))


def _refused_as_too_large(problem: BadFile) -> ResponseReturnValue:
    return _first_page(ImportForm(formdata=None), problem.message), 413


@pages.get(PAD + "/files")
@viewable
def index() -> str:
    return _first_page(ImportForm(rules=current_rubber().rules.name))


def _run_step(view: Callable[[ImportForm], ResponseReturnValue]) -> ResponseReturnValue:
    """Run a step of an import, and then free what a large file took.

    Forms and templates refer to it in cycles, so it would otherwise be there during the next step.
    Until then none of it is garbage, so full collections are put off: they would only cost time.
    """
    form, is_large = ImportForm(), True
    try:
        gc.set_threshold(*_GC_THRESHOLDS[:2], _NO_FULL_COLLECTION)
        is_large = len(form.content or b"") > limits.MEGABYTE
        return view(form)
    except BadFile as problem:  # No page can carry the file.
        cause = problem.cause
    except MemoryError:
        cause = WhyBadFile.OUT_OF_MEMORY
    finally:
        del form
        gc.set_threshold(*_GC_THRESHOLDS)
        if is_large:
            gc.collect()
    return _refused_as_too_large(BadFile(cause))


@pages.post(PAD + "/files")
def import_file() -> ResponseReturnValue:
    begin_long_job()
    return _run_step(_next_step)


@pages.get("/import")
def new_pad() -> str:
    return _first_page(ImportForm())


@pages.post("/import")
def start_from_file() -> ResponseReturnValue:
    begin_long_job()
    return _run_step(_admit_and_go_on)


def _admit_and_go_on(form: ImportForm) -> ResponseReturnValue:
    # Where a code is needed, no file is read without it.
    if form.is_confirmed or new_pad_limit.code_is_required():
        try:
            new_pad_limit.admit_new_pad(form.code.data or "")
        except Refused as refused:
            return _first_page(form, message_for(refused), keep_file=True), status_for(refused)
    return _next_step(form)


def _next_step(form: ImportForm) -> ResponseReturnValue:
    """Read the file, ask what it leaves open, show the preview, and store it once confirmed."""
    if not form.validate():
        abort(400)
    if form.content is None:
        return _first_page(form, _("Choose a file first.")), 400
    try:
        contents = _read(form)
    except Unanswered:
        asked = [question for question in form.answers.asked.values() if question.is_open]
        return _questions(form, asked), 400 if any(each.error for each in asked) else 200
    except BadFile as problem:
        # An answer, or what was filled in, may be its cause.
        if asked := list(form.answers.asked.values()):
            return _questions(form, asked, problem.message), 400
        return _first_page(form, problem.message), 400
    if isinstance(contents, WaitingFile):
        return waiting_file.next_step(form, contents)
    if "ask" in request.form:
        return _questions(form, list(form.answers.asked.values()))
    return imports.preview_or_store(form, _pad(), contents)


def _questions(form: ImportForm, questions: list[Question], problem: str = "") -> str:
    return render_template("files/questions.html", form=form, questions=questions, problem=problem)


def _read(form: ImportForm) -> Contents | WaitingFile:
    pad = _pad()
    contents = read_any(form.content or b"", form.answers)
    if isinstance(contents, WaitingFile) and form.question.data:
        # The answer goes into the file, so that it is still there after the next question.
        form.carry(contents.with_answer(form.question.data, waiting_file.sent_answer()))
        contents = read_any(form.content or b"", form.answers)
    if isinstance(contents, WaitingFile):
        if pad and contents.pad_id == str(pad.id):
            return contents
        contents = contents.contents()
    if not (contents.records or contents.drives or (contents.rubbers and not pad)):
        raise BadFile(WhyBadFile.NO_DEALS)
    # Only a pad's JSON names a time zone. Otherwise a new pad takes the phone's.
    return contents if contents.table else replace(contents, time_zone=form.time_zone.data)


def _pad() -> Pad | None:
    return current_pad() if "link" in g else None


def _first_page(form: ImportForm, problem: str = "", *, keep_file: bool = False) -> str:
    pad = _pad()
    are_rubbers = read_kinds_of_results(database(), pad) if pad else set()
    drives = read_summaries(database(), pad) if pad else []
    return render_template(
        "files/index.html" if pad else "files/new_pad.html",
        has_rubber_results=True in are_rubbers,
        has_evening_results=False in are_rubbers,
        has_drives=not all(drive.struck for drive in drives),
        form=form,
        problem=problem,
        keep_file=keep_file and form.content is not None,
        needs_code=new_pad_limit.code_is_required(),
    )
