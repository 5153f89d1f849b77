"""Choosing partners for the next rubber, and setting a rubber's players and seats right."""

import re
from collections.abc import Callable
from contextlib import suppress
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
from scorepad.pad.logic.writes import Write, digest, ticks_seen
from scorepad.pad.queries.pads import read_players
from scorepad.table.logic import seating as actions
from scorepad.table.logic.seating import Seating, shown_in_effect, shown_in_form, still_here
from scorepad.table.logic.suggestion import gone_home, suggest
from scorepad.table.logic.tonight import awaits_honours
from scorepad.table.queries.tonight import read_tonight
from scorepad.table.views.sent_taps import sent_seats
from scorepad.table.views.way_back import after_correction, put_in_link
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
from scorepad.whist.rotation import TABLE_HOLDS, cut_for_partners, pairings
from scorepad.whist.seats import BySeat, Seat

pages = Blueprint("seating", __name__)
pages.url_defaults(put_in_link)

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
    tonight = read_tonight(database(), current_pad(), last)
    here = still_here(current_pad(), last, tonight.players, clock.now())
    seating = Seating.of(last)
    if last.score.value is not None:
        suggestion = suggest(current_pad(), last, tonight.players, tonight.recent, clock.now())
        seating = Seating.of(suggestion)
    seating = replace(seating, present=sorted(here))
    try:
        return _page(last, seating.without(_gone_home(last)))
    except Refused as refused:
        return _page(last, seating, problem=message_for(refused))


@pages.post(PAD + "/rubbers")
def start() -> ResponseReturnValue:
    form, write = request.form, sent_write(for_rubber=True)
    last = pad_rubber(write.rubber_id or 0)

    def go_on(sent: Seating) -> ResponseReturnValue:
        seating = _four_who_play(last, sent)
        if len(everyone := {*seating.seats, *(seating.present or ())}) > TABLE_HOLDS:
            raise Refused(WhyRefused.TOO_MANY_AT_TABLE)
        if "cut" in form:
            cutting = list(everyone if form["cut"] == "all" else seating.seats)
            cut = cut_for_partners(cutting, SystemRandom())
            seating = replace(seating, seats=cut.seats, dealer=Seat.NORTH)
            return _page(last, seating, cut=cut, rank_name=rank_name)
        choice = RulesChoice(form, sent.rules)
        if "back" in form or not choice.is_settled:
            return _page(last, seating, problem=choice.problem), 400 if choice.problem else 200
        if seating != sent:
            return _page(last, seating, unseated=True)
        seating = seating.paired(form.get("pairing", 0, type=int) % 3)
        fingerprint = f"start {list(seating.seats)} {seating.dealer} {seating.rules.name}"
        with editing(database(), current_pad()) as draft:
            draft.apply_unless_duplicate(write, fingerprint, actions.start_rubber, seating)
        return _to_table()

    return _submit(last, go_on)


@pages.get(RUBBER + "/seats")
def seats(rubber_id: int) -> str:
    rubber = pad_rubber(rubber_id)
    return _page(rubber, Seating.of(rubber))


@pages.post(RUBBER + "/seats")
def reseat(rubber_id: int) -> ResponseReturnValue:
    rubber, write = pad_rubber(rubber_id), sent_write()
    fields = ((_NAME_FIELD.fullmatch(field), name) for field, name in request.form.items())
    names = {int(field[1]): name for field, name in fields if field}

    def go_on(seating: Seating) -> ResponseReturnValue:
        if "back" in request.form:
            return _page(rubber, seating)
        # Who is here decides no seat in a rubber that has deals.
        if not rubber.entries and (filled := _four_who_play(rubber, seating)) != seating:
            return _page(rubber, filled, unseated=True)
        shown = {"effect": "", **write.displayed, "dealer": sent_choice("dealer_shown", Seat)}
        fingerprint = f"reseat {rubber_id} {digest(seating, names)}"
        try:
            with editing(database(), current_pad()) as draft:
                draft.apply_unless_duplicate(
                    replace(write, displayed=shown),
                    fingerprint,
                    actions.reseat,
                    rubber_id,
                    seating,
                    names,
                )
        except Stale as stale:
            if "effect" not in stale.stored:
                raise
            if shown["effect"]:
                return _effect(rubber, seating, message_for(stale)), status_for(stale)
            return _effect(rubber, seating)
        return after_correction(rubber_id)

    return _submit(rubber, go_on)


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
        old=rubber,
        new=after,
        moved=[(player, was, becomes) for player, was, becomes in points if was != becomes],
        has_left=is_on_table and set(rubber.seat_ids) != set(seating.seats),
        fields=fields.items(multi=True),
        problem=problem,
    )


def _submit(rubber: Rubber, go_on: Callable[[Seating], ResponseReturnValue]) -> ResponseReturnValue:
    """Read either form, and show it again if refused. A guest's name counts with any button."""
    form, write = request.form, sent_write()
    rules = RulesChoice(form, rules_or_none(write.displayed.get("rules")) or rubber.rules).rules
    known, was_present = read_players(database(), current_pad()), ticks_seen(write, "present")
    present = [each for each in form.getlist("present", type=int) if each in known]
    is_asked = bool(present or was_present)
    seating = Seating(
        sent_seats(form), sent_choice("dealer", Seat), rules, present if is_asked else None
    )
    try:
        if not known.keys() >= set(seating.seats):
            seating = replace(seating, seats=rubber.seat_ids)
            raise Refused(WhyRefused.NO_SUCH_PLAYER)
        if "add" not in form and not form.get("guest", "").strip():
            return go_on(seating)
        guest = _add_guest(rubber, form.get("guest", ""), write)
        if guest.waiting:
            now_shown({"present": {*was_present, guest.id}})
        seating = replace(seating, present=list(dict.fromkeys([*present, guest.id])))
        if _is_for_next_rubber():
            with suppress(Refused):
                seating = _four_who_play(rubber, seating)
        return _page(rubber, seating, guest=guest)
    except Stale as stale:
        return _page(rubber, seating, problem=_what_has_changed(stale)), status_for(stale)
    except Refused as refused:
        return _page(rubber, seating, problem=message_for(refused)), status_for(refused)


def _four_who_play(rubber: Rubber, seating: Seating) -> Seating:
    """The seating, with the seats of those who are unticked or sit out given to those who wait."""
    form = request.form
    if seating.present is None:
        return seating
    unticked = (ticks_seen(sent_write(), "present") | _gone_home(rubber)) - set(seating.present)
    out, stays_out = (form.getlist(name, type=int) for name in ("out", "stays_out"))
    return seating.without(unticked).sitting_out(out, stays_out)


def _is_for_next_rubber() -> bool:
    return request.endpoint in ("seating.choose", "seating.start")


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
            sides = words.pairs_in(value.map(known.__getitem__))
            met = _("%(side)s against %(other)s", side=sides.ns, other=sides.ew)
            return edited_meanwhile(stale, met)
        if field == "rules":
            return edited_meanwhile(stale, rules_words.rules_name(read_rules(str(value))))
        if _NAME_FIELD.fullmatch(field):
            return edited_meanwhile(stale, ", ".join(map(str, stale.stored.values())))
    now_shown(stale.stored)
    return message_for(stale)


def _page(rubber: Rubber, seating: Seating, **news: object) -> str:
    players = players_by_name()
    known = {player.id: player for player in players}
    on_table = _is_for_next_rubber() or rubber.id == current_pad().current_rubber_id
    here = still_here(current_pad(), rubber, known, clock.now())
    shown = shown_in_form(rubber, here)
    present = here if seating.present is None else seating.present
    names = seating.seats.map(lambda player_id: known[player_id].name)
    # One who is retired is listed only where the form already has them.
    in_form = {*seating.seats, *rubber.seat_ids, *present}
    return render_template(
        "table/seating/next.html" if _is_for_next_rubber() else "table/seating/seats.html",
        rubber=rubber,
        seating=seating,
        names=names,
        pairings=pairings(names),
        choice=RulesChoice(request.form, seating.rules),
        known=known,
        players=[player for player in players if not player.retired or player.id in in_form],
        has_retired=any(player.retired for player in players),
        present=present,
        shown=shown if on_table else shown | {"present": None},
        on_table=on_table,
        awaits_honours=awaits_honours(rubber),
        **news,
    )
