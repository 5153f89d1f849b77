"""The table as the script gets it: the facts that it plays waiting taps on, and draws from."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any

from scorepad.pad.logic.facts import to_facts
from scorepad.pad.logic.records import Event, EventKind, Line, Rubber, local_time
from scorepad.pad.logic.tallies import totals
from scorepad.table.logic.honours import unanswered
from scorepad.table.logic.suggestion import chance_after, gone_home
from scorepad.table.logic.tap_fields import MISDEAL_NAMES
from scorepad.table.logic.tonight import kept_partners
from scorepad.table.views.look_up import SIDES_TO_FILL, for_script, tables_name
from scorepad.table.views.situation import Situation
from scorepad.web.sender import milliseconds
from scorepad.web.words import events, words
from scorepad.web.words.ledger import Row
from scorepad.whist.deal import honours_in, parts
from scorepad.whist.seats import Seat

Json = dict[str, Any]
# The script is told how the cut for who goes out will fall in this many coming rubbers.
_CUTS_AHEAD = 24


def state_of(table: Situation, can_score: bool, problem: str) -> Json:
    pad, rubber, journal = table.pad, table.rubber, table.journal
    starts = (event.id for event in rubber.journal[:1] if event.kind is EventKind.START)
    rows, open_ids = zip(rubber.lines, table.ledger.rows, strict=True), unanswered(journal)
    return {
        "revision": str(pad.revision),
        "now": milliseconds(table.now),
        "rules": tables_name(rubber.rules),
        "playedAt": milliseconds(pad.played_at),
        "finished": pad.finished,
        "rubber": rubber.id,
        "startedBy": next(starts, None),
        "lastEvent": journal.events[-1].id if journal.events else "",
        "rulesName": rubber.rules.name,
        "day": rubber.evening.toordinal(),
        "seats": list(rubber.seat_ids),
        "dealer": rubber.dealer,
        "trump": rubber.trump,
        "noted": rubber.honours,
        **({"bid": rubber.bid} if rubber.rules.contracts else {}),
        "lines": [_line(rubber, line, row, line.entry.id in open_ids) for line, row in rows],
        "ending": table.ledger.ending,
        "done": [*_steps_to_undo(table)][::-1] if can_score else [],
        "undone": [_named(table, event) for event in journal.undone[-1:]],
        "news": table.news,
        "problem": problem,
        "evening": _evening(table),
    }


def _line(rubber: Rubber, line: Line, row: Row, is_open: bool) -> Json:
    """A deal that the tables cannot score comes with its result and its words."""
    entry, deal = line.entry, line.entry.deal
    made = rubber.origin(entry.id)
    sent: Json = {"id": entry.id, "dealer": entry.dealer, "trump": entry.trump}
    sent |= {"at": made and made.at and milliseconds(made.at), "open": is_open, "row": row}
    told = parts(deal)
    if told.tricks:
        sent |= {"tricks": told.tricks.ns, "honours": told.honours}
        sent |= {"contract": told.contract} if told.contract else {}
    if line.result and deal in MISDEAL_NAMES:
        sent["misdeal"] = MISDEAL_NAMES[deal]
    elif not (line.result and _is_in_tables(line, rubber)):
        sent["odd"] = {
            "facts": to_facts(deal),
            "dealt": told.dealt,
            "reached": for_script(line.result.after) if line.result else None,
            "games": [for_script(game.points) for game in line.games],
            "what": words.describe(deal, SIDES_TO_FILL),
            "said": words.explain_line(line, SIDES_TO_FILL),
        }
    return {name: value for name, value in sent.items() if value is not None and value is not False}


def _is_in_tables(line: Line, rubber: Rubber) -> bool:
    told = parts(line.entry.deal)
    return (
        bool(told.tricks) and not any(told.revokes) and (rubber.rules.honours or not told.honours)
    )


def _named(table: Situation, event: Event) -> Json:
    return {"id": event.id, "name": events.name(table.journal, event)}


def _steps_to_undo(table: Situation) -> Iterator[Json]:
    """Undo's pile from the top, as far as the script can follow it, and the name of the next."""
    journal, lines = table.journal, list(table.rubber.lines)
    for index, event in reversed(list(enumerate(journal.pile))):
        kind, made = journal.original(event).kind, journal.steps(event)
        was = {name: before for name, (before, _after) in (event.altered or {}).items()}
        is_last = bool(lines) and [step.change.entry.id for step in made] == [lines[-1].entry.id]
        step: Json = {"id": event.id, "kind": kind}
        if kind is EventKind.DEAL and is_last and not was.keys() & {"table", "evening", "finished"}:
            step |= {"was": was["honours"]} if "honours" in was else {}
            step |= {"bid": was["bid"]} if "bid" in was else {}
            lines.pop()
        elif kind is EventKind.HONOURS and is_last and _is_in_tables(lines[-1], table.rubber):
            before = made[0].before and honours_in(made[0].before.deal)
            earlier = (e for e in journal.pile[:index] if e.changes)
            answers = (e for e in earlier if journal.original(e).kind is EventKind.HONOURS)
            entry_id = lines[-1].entry.id
            was_answered = any(journal.steps(e)[0].change.entry.id == entry_id for e in answers)
            is_open = table.rubber.tapped_at(entry_id) and not was_answered
            step["was"] = before or ("" if is_open else "none")
        elif kind in (EventKind.TRUMP, EventKind.BID, EventKind.DEALER) and not made:
            step["was"] = was.get(kind, "")
        elif kind is not EventKind.FINISH:
            yield _named(table, event)
            return
        yield step


def _evening(table: Situation) -> Json:
    pad, tonight, known = table.pad, table.tonight, table.tonight.players
    waiting = [player.id for player in known.values() if player.waiting]
    played = (player.id for result in tonight.results for player in result.players)
    here = {each: known[each].name for each in sorted({*table.rubber.seat_ids, *waiting, *played})}
    listed = (pad.evening, table.rubber.evening)
    earlier = (seats for evening, seats in tonight.recent if evening not in listed)
    pairs = (sorted(pair) for seats in earlier for pair in seats.partners)
    next_day = datetime.combine(pad.evening + timedelta(days=1), time())
    zone = local_time(table.now, pad.time_zone).tzinfo
    ahead = range(table.rubber.id, table.rubber.id + (_CUTS_AHEAD if waiting else 0))
    payments = table.payments
    return {
        "name": pad.name,
        "day": pad.evening.toordinal(),
        "midnight": milliseconds(next_day.replace(tzinfo=zone)),
        "number": tonight.number,
        "names": here,
        "absent": {p.id: p.name for p in known.values() if not (p.id in here or p.retired)},
        "waiting": waiting,
        "leaving": sorted(gone_home(pad, table.rubber, tonight.players, table.now)),
        "earlier": [
            {"day": evening.toordinal(), "seats": list(seats)}
            for evening, seats in tonight.recent
            if evening in listed
        ],
        "others": {
            "day": pad.evening.toordinal(),
            "totals": list(totals(tonight.in_league(table.rubber.rules.league)).items()),
            "game": table.named_game,
        },
        "payments": {"totals": list(table.totals.items()), "said": payments} if payments else None,
        "hasStake": bool(pad.stake),
        "partnered": Counter(f"{a} {b}" for a, b in pairs if a in here and b in here),
        "keptPartners": kept_partners(tonight.recent),
        "cuts": [chance_after(pad, each).sample(range(len(Seat)), len(Seat)) for each in ahead],
    }
