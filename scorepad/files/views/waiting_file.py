"""A phone's waiting taps, brought as a file to the pad that they were made for."""

from collections.abc import Sequence
from dataclasses import replace

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.files.formats.waiting_in import WaitingFile
from scorepad.files.queries.waiting_preview import preview_waiting
from scorepad.files.views.import_form import ImportForm
from scorepad.pad import clock
from scorepad.table.logic.questions import Asking
from scorepad.table.logic.tap_fields import VERDICT
from scorepad.table.logic.tap_kinds import Tap
from scorepad.table.logic.taps import Refusals
from scorepad.table.views import questions
from scorepad.table.views.sent_taps import send_taps
from scorepad.web.language import _
from scorepad.web.link import current_pad, database
from scorepad.web.messages import message_for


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
    preview = preview_waiting(database(), current_pad(), file.taps)
    refused = [(preview.taps[tap.id], message_for(why)) for tap, why in refusals or ()]
    return render_template("files/waiting.html", form=form, preview=preview, refused=refused)
