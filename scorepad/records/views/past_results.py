"""Results that were kept without their deals: adding, correcting and striking them out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused, Stale
from scorepad.pad.logic.records import PastResult
from scorepad.pad.logic.tallies import Result
from scorepad.pad.logic.writes import digest
from scorepad.pad.queries.results import read_past_result, read_results
from scorepad.pad.queries.rubbers import Selection
from scorepad.records.logic import past_results as actions
from scorepad.records.logic.history import headline, totals, worth
from scorepad.records.logic.past_results import Doubt, Entered, shown_for_striking
from scorepad.records.views.history import RESULTS_PER_PAGE
from scorepad.records.views.past_result_form import ResultForm, RubberForm, TotalsForm
from scorepad.web.errors import status_for
from scorepad.web.language import _
from scorepad.web.link import PAD, current_pad, database, viewable
from scorepad.web.messages import message_for
from scorepad.web.sender import edited_meanwhile, now_shown, sent_write
from scorepad.web.words import rules_words
from scorepad.web.words.figures import signed

pages = Blueprint("past_results", __name__)


@pages.get(PAD + "/results/new")
def add() -> str:
    """The empty form. Its address carries the last result's kind, date and game on to it."""
    kept: dict[str, Any] = {"rules": rules} if (rules := request.args.get("rules")) else {}
    with suppress(ValueError):
        kept["evening"] = date.fromisoformat(request.args.get("evening", ""))
    return _page(_kind_asked()(**kept))


@pages.post(PAD + "/results/new")
def store() -> ResponseReturnValue:
    form = _kind_asked()()

    def act(accepted: str) -> ResponseReturnValue:
        entered = form.entered
        fingerprint, played = f"add result {_digest(entered)}", _rubbers_that_evening(entered)
        with editing(database(), current_pad()) as draft:
            added = draft.apply_unless_duplicate(
                sent_write(), fingerprint, actions.add, entered, played, accepted
            )
        if added:
            flash(_("Added: %(result)s.", result=_in_words(added)))
            _name_newcomers(form, added)
        kind, day, rules = request.args.get("kind"), entered.evening, entered.rules.name
        return redirect(url_for(".add", kind=kind, evening=day, rules=rules), 303)

    return _submit(form, act)


@pages.get(PAD + "/results/<int:result_id>")
@viewable
def show(result_id: int) -> str:
    return _page(_form_for(result_id))


@pages.post(PAD + "/results/<int:result_id>")
def correct(result_id: int) -> ResponseReturnValue:
    form = _form_for(result_id)

    def act(accepted: str) -> ResponseReturnValue:
        entered = form.entered
        fingerprint = f"correct result {result_id} {_digest(entered)}"
        played = _rubbers_that_evening(entered)
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(
                sent_write(), fingerprint, actions.correct, result_id, entered, played, accepted
            )
        flash(_("Saved."))
        _name_newcomers(form, _result(result_id))
        return _back(result_id)

    return _submit(form, act)


@pages.post(PAD + "/results/<int:result_id>/strike")
def strike(result_id: int) -> ResponseReturnValue:
    return _set_struck(result_id, struck=True)


@pages.post(PAD + "/results/<int:result_id>/restore")
def restore(result_id: int) -> ResponseReturnValue:
    return _set_struck(result_id, struck=False)


def _set_struck(result_id: int, *, struck: bool) -> ResponseReturnValue:
    was = _result(result_id)
    fingerprint = f"{'strike' if struck else 'restore'} result {result_id}"
    try:
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(
                sent_write(), fingerprint, actions.set_struck, result_id, struck
            )
    except Stale as stale:
        now_shown(stale.stored)
        corrected = _("Not done: someone has just corrected this result. Look at it again.")
        problem = corrected if stale.stored else message_for(stale)
        return _page(_form_for(result_id, formdata=None), problem=problem), status_for(stale)
    if was.struck and not _result(result_id).struck:
        flash(_("The result is restored, and counts again."))
    return _back(result_id)


def _submit(form: ResultForm, act: Callable[[str], ResponseReturnValue]) -> ResponseReturnValue:
    if "more" in request.form:
        return _page(form)
    see_below = _("Not saved. See the message below.")
    if not form.validate():
        return _page(form, problem=see_below), 400
    try:
        return act(request.form.get("accepted", ""))
    except Doubt as doubt:
        return _page(form, doubt=doubt), 409
    except Stale as stale:
        for field, value in stale.stored.items():
            said = "" if value is None else str(value)
            if field == "rules" and said in form.offered:
                said = rules_words.rules_name(form.offered[said])
            form.tell(field, edited_meanwhile(stale, said))
        problem = see_below if stale.stored else message_for(stale)
        return _page(form, problem=problem), status_for(stale)
    except Refused as refused:
        return _page(form, problem=message_for(refused)), status_for(refused)


def _rubbers_that_evening(entered: Entered) -> list[Result]:
    found = read_results(database(), current_pad(), Selection(entered.evening, entered.evening))
    return [result for result in found if not result.is_past]


def _digest(entered: Entered) -> str:
    return digest(entered.evening, entered.scores, entered.rules.name, entered.note)


def _kind_asked() -> type[ResultForm]:
    return TotalsForm if request.args.get("kind") == "totals" else RubberForm


def _result(result_id: int) -> PastResult:
    return read_past_result(database(), current_pad(), result_id)


def _form_for(result_id: int, **options: Any) -> ResultForm:
    result = _result(result_id)
    return RubberForm(result, **options) if result.is_rubber else TotalsForm(result, **options)


def _page(form: ResultForm, problem: str = "", doubt: Doubt | None = None) -> str:
    told = {"form": form, "problems": _remarks(doubt) if doubt else [problem], "doubt": doubt}
    if result := form.result:
        return render_template(
            "records/past_results/show.html",
            result=result,
            version=shown_for_striking(result),
            **told,
        )
    so_far = []
    if day := form.evening.data:
        so_far = read_results(database(), current_pad(), Selection(day, day, struck=True))
    latest = so_far[::-1][:RESULTS_PER_PAGE]
    return render_template("records/past_results/add.html", so_far=latest, **told)


def _remarks(doubt: Doubt) -> Iterator[str]:
    if doubt.off_by:
        yield _(
            "Not saved yet. These points add up to %(sum)s, and not to zero. Look for a missing "
            "minus, or save them as they are.",
            sum=signed(doubt.off_by),
        )
    if doubt.is_double:
        yield _(
            "Not saved yet. This evening has the very same result already. Save it only if it "
            "happened twice."
        )
    if doubt.meets_totals:
        yield _(
            "Not saved yet. Some of these players have results on this evening already, and this "
            "would be counted on top. Save it only if it is other play."
        )
    for new, known in doubt.alike:
        yield _(
            "Not saved yet. %(new)s would be a new player. If you mean %(known)s, "
            "correct the name.",
            new=new,
            known=known,
        )


def _in_words(result: PastResult) -> str:
    if result.is_rubber:
        return f"{headline(result)}, {worth(result)}"
    return totals(result)


def _name_newcomers(form: ResultForm, result: PastResult) -> None:
    """Name each player whom the result has added, since a slip of the finger makes one."""
    known = {player.id for player in form.players}
    for player in result.players:
        if player.id not in known:
            flash(_("%(name)s is new, and has been added to the players.", name=player.name))


def _back(result_id: int) -> ResponseReturnValue:
    return redirect(url_for(".show", result_id=result_id), 303)
