"""Between rubbers, and setting a rubber's names, seats and dealer right."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import SystemRandom

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorepad.pad import clock
from scorepad.pad.editing import editing
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.records import Player, Rubber
from scorepad.pad.logic.tallies import result_of, totals
from scorepad.pad.logic.writes import Write, digest, new_id, ticks_seen
from scorepad.pad.queries.pads import read_players
from scorepad.table.logic import seating as actions
from scorepad.table.logic.seating import Seating, shown_in_effect, shown_in_form, still_here
from scorepad.table.logic.suggestion import gone_home, suggest
from scorepad.table.logic.tonight import awaits_honours
from scorepad.table.queries.tonight import read_tonight
from scorepad.table.views.sent_taps import sent_seats
from scorepad.table.views.view import RubberView
from scorepad.web.errors import status_for
from scorepad.web.language import _
from scorepad.web.link import (
    PAD,
    RUBBER,
    current_pad,
    current_rubber,
    database,
    pad_rubber,
    players_by_name,
)
from scorepad.web.messages import message_for
from scorepad.web.rules_choice import RulesChoice, rules_or_none
from scorepad.web.sender import edited_meanwhile, now_shown, saw_fields, sent_choice, sent_write
from scorepad.web.words import rules_words, words
from scorepad.web.words.answers import rank_name
from scorepad.whist.house import read_rules
from scorepad.whist.rotation import cut_for_partners
from scorepad.whist.seats import BySeat, Seat

pages = Blueprint("seating", __name__)

_NAME_FIELD = re.compile(r"name-([0-9]{1,9})")


def _to_table() -> ResponseReturnValue:
    return redirect(url_for("table.show"), 303)


@pages.post(RUBBER + "/resume")
def resume(rubber_id: int) -> ResponseReturnValue:
    write, last = sent_write(), current_rubber()
    # A sender who has not seen the last deal is refused instead, and told why.
    if not (awaits_honours(last) and write.last_entry_id == last.last_entry_id):
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(write, f"play on {rubber_id}", actions.play_on, rubber_id)
    return _to_table()


@pages.get(PAD + "/next")
def choose() -> ResponseReturnValue:
    last = current_rubber()
    if awaits_honours(last):
        return _to_table()
    if last.score.value is None:
        return _page(last, Seating.of(last))
    tonight = read_tonight(database(), current_pad(), last)
    suggestion = suggest(current_pad(), last, tonight.players, tonight.recent, clock.now())
    return _page(last, Seating.of(suggestion), suggestion=suggestion)


@pages.post(PAD + "/rubbers")
def start() -> ResponseReturnValue:
    write = sent_write(for_rubber=True)

    def store(seating: Seating) -> ResponseReturnValue:
        fingerprint = f"start {list(seating.seats)} {seating.dealer} {seating.rules.name}"
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(write, fingerprint, actions.start_rubber, seating)
        return _to_table()

    return _submit(pad_rubber(write.rubber_id or 0), store, is_played=False)


@pages.get(RUBBER + "/seats")
def seats(rubber_id: int) -> str:
    rubber = pad_rubber(rubber_id)
    return _page(rubber, Seating.of(rubber))


@pages.post(RUBBER + "/seats")
def reseat(rubber_id: int) -> ResponseReturnValue:
    rubber, pad, write = pad_rubber(rubber_id), current_pad(), sent_write()
    write = replace(write, displayed={"effect": "", **write.displayed})
    fields = ((_NAME_FIELD.fullmatch(field), name) for field, name in request.form.items())
    names = {int(field[1]): name for field, name in fields if field}

    def store(seating: Seating) -> ResponseReturnValue:
        rules, shown = seating.rules, sent_choice("dealer_shown", Seat)
        # New rules score the deals again, so their effect is shown before they are stored.
        needs_preview = rubber.entries and rules.name not in (
            write.displayed.get("rules"),
            rubber.rules.name,
        )
        if needs_preview:
            seating = replace(seating, rules=rubber.rules)
        with_dealer = replace(write, displayed={**write.displayed, "dealer": shown})
        fingerprint = f"reseat {rubber_id} {digest(seating, names)}"
        try:
            with editing(database(), current_pad()) as draft:
                draft.apply_unless_duplicate(
                    with_dealer, fingerprint, actions.reseat, rubber_id, seating, names
                )
        except Stale as stale:
            if "effect" not in stale.stored:
                raise
            if write.displayed["effect"]:
                return _effect(rubber, seating, message_for(stale)), status_for(stale)
            return _effect(rubber, seating)
        if needs_preview:
            return redirect(
                url_for(
                    "corrections.rules",
                    rubber_id=rubber_id,
                    check=1,
                    rules=rules.name,
                    write=new_id(),
                ),
                303,
            )
        if rubber_id == pad.current_rubber_id:
            return _to_table()
        return redirect(url_for("history.rubber", rubber_id=rubber_id), 303)

    return _submit(rubber, store, is_played=bool(rubber.entries))


def _effect(rubber: Rubber, seating: Seating, problem: str = "") -> str:
    """Show whose points other seats would move. The form's fields come again with Confirm."""
    known = read_players(database(), current_pad())
    after = replace(rubber, seats=seating.seats.map(known.__getitem__))
    old, new = (totals([result_of(each)]) for each in (rubber, after))
    points = ((known[key], old.get(key, 0), new.get(key, 0)) for key in old | new)
    fields = request.form.copy()
    for name, value in saw_fields(shown_in_effect(rubber, seating.seats), MultiDict()).items():
        fields[name] = value
    is_on_table = rubber.id == current_pad().current_rubber_id
    return render_template(
        "table/seating/effect.html",
        title=_("Change who played?"),
        view=RubberView(rubber),
        after=RubberView(after),
        moved=[(player, was, becomes) for player, was, becomes in points if was != becomes],
        has_left=is_on_table and set(rubber.seat_ids) != set(seating.seats),
        fields=fields.items(multi=True),
        problem=problem,
    )


def _submit(
    rubber: Rubber, store: Callable[[Seating], ResponseReturnValue], *, is_played: bool
) -> ResponseReturnValue:
    """The form comes back after a guest or a cut. A guest's name counts whatever was pressed."""
    form, write = request.form, sent_write()
    choice = RulesChoice(form, rules_or_none(write.displayed.get("rules")) or rubber.rules)
    rules = choice.rules
    present, was_present = form.getlist("present", type=int), ticks_seen(write, "present")
    is_asked = bool(present or was_present)
    seating = Seating(
        sent_seats(form), sent_choice("dealer", Seat), rules, present if is_asked else None
    )
    try:
        if "add" in form or form.get("guest", "").strip():
            guest = _add_guest(rubber, form.get("guest", ""), write)
            if guest.waiting:
                now_shown({"present": {*was_present, guest.id}})
            return _page(rubber, replace(seating, present=[*present, guest.id]), guest=guest)
        if "back" in form:
            return _page(rubber, seating)
        # Who is here decides no seat in a rubber that has deals.
        unticked = (was_present | _gone_home(rubber)) - set(present)
        filled = seating.without(unticked) if is_asked and not is_played else seating
        if "cut" in form:
            cut = cut_for_partners(list(filled.seats), SystemRandom())
            seating = replace(seating, seats=cut.seats, dealer=Seat.NORTH)
            return _page(rubber, seating, cards=cut.cards, rank_name=rank_name)
        if not choice.is_settled:
            return _page(rubber, seating, problem=choice.problem), 400 if choice.problem else 200
        if filled != seating:
            return _page(rubber, filled, unseated=True)
        return store(seating)
    except Stale as stale:
        return _page(rubber, seating, problem=_what_has_changed(stale)), status_for(stale)
    except Refused as refused:
        return _page(rubber, seating, problem=message_for(refused)), status_for(refused)


def _add_guest(rubber: Rubber, name: str, write: Write) -> Player:
    """The player of that name, new or not. At a table with room, they wait for a seat at once."""
    with editing(database(), current_pad()) as draft:
        draft.apply_unless_duplicate(
            write, f"add guest {digest(name)}", actions.add_guest, rubber.id, name
        )
        known = {name_key(player.name): player for player in draft.players().values()}
    if name_key(name) not in known:
        raise Refused(WhyRefused.NO_SUCH_PLAYER)
    return known[name_key(name)]


def _gone_home(rubber: Rubber) -> set[int]:
    seated = {player.id: player for player in rubber.seats}
    return gone_home(current_pad(), rubber, seated, clock.now())


def _what_has_changed(stale: Stale) -> str:
    known = read_players(database(), current_pad())
    for field, value in stale.stored.items():
        if isinstance(value, BySeat):
            seats = (f"{words.seat_name(seat)}: {known[who].name}" for seat, who in value.items())
            return edited_meanwhile(stale, ", ".join(seats))
        if field == "rules":
            return edited_meanwhile(stale, rules_words.rules_name(read_rules(str(value))))
        if _NAME_FIELD.fullmatch(field):
            return edited_meanwhile(stale, ", ".join(map(str, stale.stored.values())))
    now_shown(stale.stored)
    return message_for(stale)


def _page(rubber: Rubber, seating: Seating, **news: object) -> str:
    players = players_by_name()
    known, new = {p.id: p for p in players}, request.endpoint in ("seating.choose", "seating.start")
    on_table = new or rubber.id == current_pad().current_rubber_id
    here = still_here(current_pad(), rubber, known, clock.now())
    shown = shown_in_form(rubber, here)
    present = here if seating.present is None else seating.present
    # One who is retired is listed only where the form already has them.
    in_form = {*seating.seats, *rubber.seat_ids, *present}
    return render_template(
        "table/seating/seats.html",
        rubber=rubber,
        seating=seating,
        choice=RulesChoice(request.form, seating.rules),
        players=[player for player in players if not player.retired or player.id in in_form],
        has_retired=any(player.retired for player in players),
        present=present,
        shown=shown if on_table else shown | {"present": None},
        new=new,
        on_table=on_table,
        **news,
    )
