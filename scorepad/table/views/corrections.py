"""The deals that one tap cannot enter: corrections, forgotten deals, revokes and paper."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.pad.editing import editing
from scorepad.pad.logic.entries import find_line, gap_before
from scorepad.pad.logic.records import Action, Change, Entry, Rubber
from scorepad.pad.logic.writes import new_id
from scorepad.table.logic.corrections import change_rules, move_uncounted, plan, under_rules
from scorepad.table.logic.tonight import awaits_honours
from scorepad.table.logic.undo import revert
from scorepad.table.views import deal_form
from scorepad.table.views.correction_steps import (
    CorrectionSteps,
    already_saved,
    show_then_store,
)
from scorepad.table.views.deal_form import Incomplete
from scorepad.table.views.way_back import after_correction, handed_on, put_in_link
from scorepad.web.language import _
from scorepad.web.link import PAD, RUBBER, current_pad, current_rubber, database, pad_rubber
from scorepad.web.messages import message_for
from scorepad.web.rules_choice import RulesChoice
from scorepad.web.sender import Fields, sent_write
from scorepad.web.words import words
from scorepad.whist.cards import Suit
from scorepad.whist.deal import (
    Impossible,
    Played,
    is_from_paper,
    is_played,
    parts,
)
from scorepad.whist.seats import Seat

pages = Blueprint("corrections", __name__)
pages.url_defaults(put_in_link)


def _described(rubber: Rubber, action: Action, entry: Entry, asked: Fields) -> list[Change]:
    """The entry as the form describes it, once for each penalty that may yet be claimed."""
    entry = replace(entry, dealer=asked.get("dealer", entry.dealer, type=Seat))
    if "trump" in asked:
        entry = replace(entry, trump=asked.get("trump", type=Suit))
    deals = deal_form.read_deals(asked, rubber.rules)
    return [plan(action, replace(entry, deal=deal)) for deal in deals]


@pages.get(RUBBER + "/deals")
def index(rubber_id: int) -> ResponseReturnValue:
    """The rubber's own page has its deals."""
    return redirect(url_for("history.rubber", rubber_id=rubber_id), 303)


@pages.route(RUBBER + "/deals/<entry_id>", methods=["GET", "POST"])
def correct(rubber_id: int, entry_id: str) -> ResponseReturnValue:
    rubber = pad_rubber(rubber_id)
    if "remove" in request.args and not rubber.line(entry_id):
        return after_correction(rubber_id)
    line = find_line(rubber, entry_id)
    entry = line.entry
    if "remove" in request.args:
        removal = [plan(Action.REMOVE, entry)]
        return CorrectionSteps(rubber, _("Remove the deal"), lambda _values: removal).respond()
    if is_from_paper(entry.deal):
        return paper(rubber_id)
    filled = deal_form.values_of(entry.deal) | {"dealer": entry.dealer, "trump": entry.trump or ""}
    title = _("Correct deal %(number)s", number=words.deal_number(line, rubber))
    changes = partial(_described, rubber, Action.CORRECT, entry)
    return CorrectionSteps(rubber, title, changes, entry, filled).respond()


@pages.route(RUBBER + "/forgotten", methods=["GET", "POST"])
def insert(rubber_id: int) -> ResponseReturnValue:
    rubber = pad_rubber(rubber_id)

    def changes(values: Fields) -> list[Change]:
        place, dealer = gap_before(rubber, values.get("before"))
        entry = Entry(new_id(), place, dealer, None, Played(0))
        return _described(rubber, Action.INSERT, entry, values)

    return CorrectionSteps(rubber, _("Add a forgotten deal"), changes).respond()


@pages.route(RUBBER + "/paper", methods=["GET", "POST"])
def paper(rubber_id: int) -> ResponseReturnValue:
    rubber = pad_rubber(rubber_id)
    first = rubber.entries[0] if rubber.entries else None
    stored = first if first and is_from_paper(first.deal) else None

    def changes(values: Fields) -> list[Change]:
        opening = deal_form.read_opening(values, rubber.rules)
        if stored:
            return [plan(Action.CORRECT, replace(stored, deal=opening))]
        place, dealer = gap_before(rubber, first.id if first else None)
        return [plan(Action.INSERT, Entry(new_id(), place, dealer, None, opening))]

    filled = deal_form.values_of(stored.deal) if stored else {}
    title = _("Take up a score from paper")
    return CorrectionSteps(rubber, title, changes, stored, filled, form="paper").respond()


@pages.route(PAD + "/revoke", methods=["GET", "POST"])
def revoke() -> ResponseReturnValue:
    """A revoke in the deal in hand. It is recorded as any deal is, so the deal passes."""
    opened_on = request.args.get("rubber", type=int)
    rubber = pad_rubber(opened_on) if opened_on else current_rubber()
    if awaits_honours(rubber) and not opened_on:
        return redirect(url_for("table.show"), 303)
    if rubber.score.is_over and not opened_on:
        last = url_for(".correct", rubber_id=rubber.id, entry_id=rubber.last_entry_id, open=1)
        return redirect(last, 303)
    entry = Entry(new_id(), rubber.next_place, rubber.dealer, rubber.trump, Played(0))
    title = _("A revoke in deal %(number)s", number=rubber.next_number)

    def changes(values: Fields) -> list[Change]:
        found = _described(rubber, Action.RECORD, entry, values)
        deal = found[0].entry.deal
        if is_played(deal) and not any(parts(deal).revokes):
            raise Incomplete(_("Choose the side that revoked."))
        return found

    noted: dict[str, str] = {"contract": rubber.bid.contract} if rubber.bid else {}
    noted |= {"honours": rubber.honours} if rubber.honours else {}
    return CorrectionSteps(rubber, title, changes, filled=noted).respond()


@pages.route(RUBBER + "/rules", methods=["GET", "POST"])
def rules(rubber_id: int) -> ResponseReturnValue:
    """Other rules for a rubber that has begun. All its deals are scored again."""
    if saved := already_saved():
        return saved
    rubber, title = pad_rubber(rubber_id), _("Change the rules")
    choice = RulesChoice(request.args, rubber.rules)
    chosen = choice.rules
    form = partial(
        render_template,
        "table/corrections/rules.html",
        title=title,
        choice=choice,
        handed_on=handed_on(),
    )
    if "check" not in request.args or not choice.is_settled:
        return form(problem=choice.problem), 400 if choice.problem else 200
    try:
        after = under_rules(rubber, chosen)
    except Impossible as error:
        problem = _("A recorded deal does not fit those rules. Correct it first.")
        if chosen.family is not rubber.rules.family:
            problem = _(
                "The recorded deals do not fit those rules. Choose them for the next rubber."
            )
        return form(problem=f"{problem} {message_for(error)}"), 400

    def store() -> None:
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(
                sent_write(), f"rules {rubber_id} {chosen.name}", change_rules, rubber_id, chosen
            )

    back = "?" + urlencode({name: text for name, text in request.args.items() if name != "check"})
    return show_then_store(title, (rubber, after), back, store)


@pages.post(RUBBER + "/move")
def move(rubber_id: int) -> ResponseReturnValue:
    with editing(database(), current_pad()) as draft:
        draft.apply_unless_duplicate(
            sent_write(), f"move from {rubber_id}", move_uncounted, rubber_id
        )
    if rubber_id == current_pad().current_rubber_id:
        return redirect(url_for("table.show"), 303)
    return after_correction(rubber_id)


@pages.post(RUBBER + "/take-back")
def take_back(rubber_id: int) -> ResponseReturnValue:
    write, change_id = sent_write(for_rubber=True), request.form["revert"]
    with editing(database(), current_pad()) as draft:
        draft.apply_unless_duplicate(write, f"revert {change_id}", revert, change_id)
    return after_correction(rubber_id)
