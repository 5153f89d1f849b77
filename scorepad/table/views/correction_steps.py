"""The steps of a correction: its form, the penalties if there is a choice, then its effect.

The steps are GETs, and only the last button posts. The write's id is in their address, so that
Back and a second Confirm are known for the same write.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorepad.pad.editing import editing
from scorepad.pad.logic import facts
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.pad.logic.records import Action, Change, Entry, Rubber
from scorepad.pad.logic.write_fields import saw_in
from scorepad.pad.logic.writes import Write, merge_edits
from scorepad.pad.queries.stored import StoredPad
from scorepad.table.logic.corrections import correct, effect_of, shown_in_preview
from scorepad.table.logic.honours import newly_in_question
from scorepad.table.views import deal_form
from scorepad.table.views.sent_taps import send_taps, sent_tap
from scorepad.table.views.way_back import after_correction, handed_on
from scorepad.web.errors import status_for
from scorepad.web.language import _
from scorepad.web.link import current_pad, database
from scorepad.web.messages import message_for
from scorepad.web.sender import Fields, now_shown, sent_write
from scorepad.web.words import events, words
from scorepad.whist.deal import Impossible
from scorepad.whist.seats import Seat


def already_saved() -> str | None:
    """The page for someone who has gone back to a step that is done."""
    write_id = request.args.get("write")
    if request.method == "POST" or not write_id:
        return None
    with database().reading() as connection:
        is_known = StoredPad(connection, current_pad()).fingerprint_of(write_id)
    return render_template("table/corrections/saved.html") if is_known else None


def show_then_store(
    title: str,
    rubbers: tuple[Rubber, Rubber],
    back: str,
    store: Callable[[], None],
    change: Change | None = None,
) -> ResponseReturnValue:
    """Show a rubber before and after a change. On Confirm, store it or show the effect afresh."""
    before, after = rubbers
    problem, status = "", 200
    if request.args.get("opened", before.version, type=int) != before.version:
        last = events.last_done(before, words.sides_of(before))
        problem = _("The score has changed since you opened this form.") + f" {last}"
    if request.method == "POST":
        try:
            store()
        except Stale as stale:
            last = events.last_done(before, words.sides_of(before))
            problem, status = f"{message_for(stale)} {last}", status_for(stale)
        except Refused as refused:
            problem, status = message_for(refused), status_for(refused)
        else:
            return after_correction(before.id)
    now_shown(shown := shown_in_preview(before))
    page = render_template(
        "table/corrections/effect.html",
        title=title,
        old=before,
        new=after,
        change=change,
        unasked=newly_in_question(before, after),
        shown=shown,
        back_to_form=back,
        problem=problem,
    )
    return page, status


def _sent() -> dict[str, str]:
    """The form's fields. A key that was tapped comes after the marked one, and takes its place."""
    return dict(request.args.items(multi=True))


@dataclass(frozen=True)
class CorrectionSteps:
    rubber: Rubber
    title: str
    changes: Callable[[Fields], list[Change]]
    """Reads the form's values. It gives several changes while there is a penalty to choose."""
    stored: Entry | None = None
    filled: Mapping[str, str] = field(default_factory=dict)
    form: str = "form"

    def respond(self) -> ResponseReturnValue:
        if saved := already_saved():
            return saved
        if "check" not in request.args:
            return self._page(self.form)
        try:
            changes = self.changes(self._edited())
            outcomes = [(change, effect_of(self.rubber, change)) for change in changes]
        except deal_form.HonoursUnasked:
            return self._page(self.form)
        except deal_form.Incomplete as missing:
            return self._page(self.form, problem=str(missing)), 400
        except Stale as stale:
            now_shown(stale.stored)
            return self._page(self.form, problem=self._changed_meanwhile()), 409
        except (Impossible, Refused) as error:
            return self._page(self.form, problem=message_for(error)), status_for(error)
        if len(outcomes) > 1:
            return self._page("penalties", outcomes=outcomes)
        change, after = outcomes[0]
        rubbers, back = (self.rubber, after), "?" + urlencode(self._typed)
        return show_then_store(self.title, rubbers, back, lambda: self._store(change), change)

    @property
    def _typed(self) -> dict[str, str]:
        return {n: v for n, v in _sent().items() if n not in ("check", "claim", "remove")}

    def _edited(self) -> Fields:
        """The form's values. Those that the sender left alone follow the deal as it is now."""
        sent, saw = _sent(), saw_in(request.args)
        stored = {name: self.filled.get(name, "") for name in saw}
        edits = {name: sent[name] for name in saw if name in sent}
        return MultiDict(sent | merge_edits(Write(displayed=saw), stored, edits))

    def _changed_meanwhile(self) -> str:
        sides = words.sides_of(self.rubber)
        now = words.describe(self.stored.deal, sides) if self.stored else ""
        return _(
            "Someone has just changed this deal: %(what)s If yours is right, tap it again.",
            what=now,
        )

    def _store(self, change: Change) -> None:
        form, deal = request.form, change.entry.deal
        if change.action is Action.RECORD:
            sent = send_taps(database(), current_pad(), [sent_tap(form, deal)])
            for _tap, refusal in sent.refusals:
                raise refusal
            return
        # It is stored only if the rubber is still at the version whose effect was shown.
        write, version = sent_write(for_rubber=True), form.get("version", -1, type=int)
        write = replace(write, displayed={**write.displayed, "version": str(version)})
        fingerprint = f"{'remove' if change.removed else 'correct'} {facts.encode(deal)}"
        dealer = form.get("next_dealer", type=Seat)
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(write, fingerprint, correct, change, dealer)

    def _page(self, step: str, problem: str = "", **shown: object) -> str:
        return render_template(
            f"table/corrections/{step}.html",
            title=self.title,
            steps=self,
            rubber=self.rubber,
            sides=words.sides_of(self.rubber),
            handed_on=handed_on(),
            values={**self.filled, **self._typed},
            back_to_form="?" + urlencode(self._typed),
            problem=problem,
            deal_form=deal_form,
            **shown,
        )
