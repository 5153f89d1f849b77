"""A phone's waiting taps, brought as a file to the pad that they were made for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.files.formats.problems import BadFile
from scorepad.files.formats.waiting_in import WaitingFile
from scorepad.files.queries.imports import read_stored_among
from scorepad.files.views.import_form import ImportForm
from scorepad.files.words.import_cards import in_full
from scorepad.pad import clock
from scorepad.pad.logic.records import Rubber
from scorepad.table.logic.questions import Asking
from scorepad.table.logic.tap_fields import VERDICT
from scorepad.table.logic.tap_kinds import Tap
from scorepad.table.logic.taps import Refusals
from scorepad.table.views import questions
from scorepad.table.views.sent_taps import send_taps
from scorepad.web.language import _
from scorepad.web.link import current_pad, database
from scorepad.web.messages import message_for
from scorepad.web.words import words
from scorepad.web.words.figures import when


def sent_answer() -> dict[str, str]:
    """The fields of the answer to a question, if this request brings one."""
    names = ("answer", "asked", "follows", VERDICT)
    return {name: text for name, text in request.form.items() if name.startswith(names)}


def next_step(form: ImportForm, file: WaitingFile) -> ResponseReturnValue:
    """Show the waiting deals, and once they are confirmed, send them as their phone would."""
    if not form.is_confirmed:
        return _page(form, file)
    refusals: Refusals = []
    for batch in file.batches():
        taps = _none_ahead_of_the_clock(batch)
        try:
            refusals += send_taps(database(), current_pad(), taps).refusals
        except Asking as question:
            write = next(tap.write for tap in taps if tap.id == question.write_id)
            carried = {"carried": form.packed, "confirm": "new", "write": form.write.data}
            fields = questions.about(question, write) | carried | {"question": write.id}
            return questions.show(question, fields, with_file=True)
    if refusals:
        return _page(form, file, refusals), 409
    flash(_("The file has been imported."))
    return redirect(url_for("history.index"), 303)


def _none_ahead_of_the_clock(taps: Sequence[Tap]) -> list[Tap]:
    now = clock.now()
    return [replace(t, write=replace(t.write, at=min(t.write.at or now, now))) for t in taps]


def _page(form: ImportForm, file: WaitingFile, refusals: Refusals | None = None) -> str:
    stored = read_stored_among(database(), current_pad(), (tap.id for tap in file.taps))
    rubbers: Sequence[Rubber] = []
    with suppress(BadFile):  # The taps do not need the score that they were made on.
        rubbers = file.contents().counted
    return render_template(
        "files/waiting.html",
        form=form,
        deals=[tap.id in stored for tap in file.standing if tap.deal],
        has_news=len(stored) < len(file.taps),
        cards=[in_full(rubber, has_date=True) for rubber in rubbers],
        refused=[(_described(tap), message_for(why)) for tap, why in refusals or ()],
    )


def _described(tap: Tap) -> str:
    what = words.describe(tap.deal, words.compass_sides()) if tap.deal else ""
    return f"{when(tap.write.at, current_pad().time_zone)} {what}".strip()
