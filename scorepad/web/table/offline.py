"""What the table's script needs to score a tap by itself: tables that the engine fills in.

The script holds no rule of whist. It looks every result up, and so scores as the server does.
A game's score travels as one number, `ns * stride + ew`, which keeps the tables flat and small.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from itertools import product
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scorepad import language
from scorepad.language import _
from scorepad.pad.questions import A_DEAL_TAKES
from scorepad.pad.records import EVENING_ENDS_AFTER, EventKind, Line
from scorepad.reports import events, words
from scorepad.web.table.view import TableView, duties, warning
from scorepad.whist.cards import Suit
from scorepad.whist.deal import LOVE_ALL, TRICKS, Honours, Played, Points, honours_in, next_dealer
from scorepad.whist.game import game_winner, score_game
from scorepad.whist.rubber import rubber_winner
from scorepad.whist.rules import Rules
from scorepad.whist.scoring import DealResult, Reason, Why, honours_count, score_deal
from scorepad.whist.seats import BySeat, BySide, Seat

_HONOURS = (None, *Honours)
_SIDES = BySide("{ns}", "{ew}")
_NAMES = BySeat("{north}", "{east}", "{south}", "{west}")
# What the script can do, and take back, by itself.
_PREDICTED = (EventKind.DEAL, EventKind.HONOURS, EventKind.NOTED_HONOURS, EventKind.TRUMP)
# Raise it when the script and the screen must change together. An open page then loads afresh.
_SCRIPT_VERSION = 2
_MILLISECOND = timedelta(milliseconds=1)


def _json(value: object) -> Markup:
    return htmlsafe_json_dumps(value, separators=(",", ":"), ensure_ascii=False)


def _tables_name(rules: Rules) -> str:
    return f"{rules.name} {_SCRIPT_VERSION}"


def _code(points: Points, rules: Rules) -> int:
    return points.ns * (rules.game_at + 1) + points.ew


def _with_any_honours(deal: Played) -> list[Played]:
    """The deal with no honours, and with each of the four kinds."""
    return [replace(deal, honours=held) for held in _HONOURS]


def _outcomes(before: Points, deals: list[Played], rules: Rules) -> list[int]:
    if game_winner(before, rules):
        return []
    return [_code(score_deal(before, deal, rules).after, rules) for deal in deals]


def look_up_tables(rules: Rules) -> Markup:
    return _look_up_tables(rules, language.current.get())


@cache
def _look_up_tables(rules: Rules, _language: str) -> Markup:
    stride = rules.game_at + 1
    scores = [BySide(*score) for score in product(range(stride), repeat=2)]
    deals = [Played(tricks) for tricks in range(TRICKS + 1)]
    every_deal = [each for deal in deals for each in _with_any_honours(deal)]
    games = range(rules.games_to_win + 1)
    return _json(
        {
            "rules": _tables_name(rules),
            "stride": stride,
            "honours": _HONOURS,
            "outcomes": [_outcomes(score, every_deal, rules) for score in scores],
            "gameWinner": [game_winner(score, rules) for score in scores],
            "rubberWinner": [
                [rubber_winner(BySide(ns, ew), rules) for ew in games] for ns in games
            ],
            "honoursCount": [honours_count(points, rules) for points in range(stride)],
            "nextDealer": {seat: next_dealer(seat, deals[0]) for seat in Seat},
            "aDealTakes": A_DEAL_TAKES // _MILLISECOND,
            "words": _words(rules, scores, deals),
        }
    )


def _words(rules: Rules, scores: list[Points], deals: list[Played]) -> dict[str, Any]:
    """Whole sentences, with `{places}` for the script to fill."""
    won = [score for score in scores if min(score) < max(score) == rules.game_at]
    games = (score_game(0, score, range(0), rules) for score in won)
    return {
        "tricks": [words.pair(deal.tricks) for deal in deals],
        "took": [words.explain(score_deal(LOVE_ALL, deal, rules), _SIDES)[0] for deal in deals],
        "tookPlainly": [words.describe(deal, _SIDES) for deal in deals],
        "cards": {honours: words.pair(honours.held) for honours in Honours},
        "held": {honours: words.describe_honours(honours, _SIDES) for honours in Honours},
        "notCounted": _("The honours do not count."),
        "tooLate": _why_not(Why.HONOURS_TOO_LATE, rules),
        "barred": _why_not(Why.HONOURS_BARRED, rules),
        "gameWon": {
            _code(g.points, rules): words.game_won(g, rules, _SIDES, "{number}") for g in games
        },
        "rubberWon": _("%(side)s win the rubber", side="{side}"),
        "warnings": [warning(points, rules) for points in range(rules.game_at + 1)],
        "gamesWon": _("Games won: %(games)s", games="{games}"),
        "prompt": _("Deal %(number)s: most tricks?", number="{number}"),
        "deals": _("%(name)s deals", name="{name}"),
        "duties": {seat: duties(seat, _NAMES) for seat in Seat},
        "deal": _("Deal %(number)s", number="{number}"),
        "dealAged": _("Deal %(number)s, %(age)s", number="{number}", age="{age}"),
        "justNow": _("just now"),
        "newRubber": _("A new rubber"),
        "soFar": _("The score so far"),
        "anyHonours": _("Any honours in deal %(number)s?", number="{number}"),
        "honoursIn": _("Honours in deal %(number)s", number="{number}"),
        "honoursNoted": _("Honours for deal %(number)s. Now tap its tricks.", number="{number}"),
        "tookBack": events.took_back("{what}"),
        "kinds": {kind: events.kind_name(kind, "{number}") for kind in _PREDICTED},
        "trumps": {suit: events.trump_sentence(suit) for suit in Suit},
        "notSaved": _("Not saved, since the score had changed: %(what)s", what="{what}"),
        "anUndo": _("Undo"),
        "offline": _("No connection."),
        "goOn": _("You can go on scoring."),
        "nextWaits": _("The next rubber has to wait for the connection."),
        "oneWaits": _("1 deal is waiting on this phone."),
        "manyWait": _("%(count)s deals are waiting on this phone.", count="{count}"),
        "changeWaits": _("A change is waiting on this phone."),
        "needsConnection": _("That has to wait until the connection is back."),
    }


def _why_not(why: Why, rules: Rules) -> dict[Honours, str]:
    score = BySide(rules.one_from_game, rules.one_from_game)
    results = {
        held: DealResult(score, score, (Reason(why, held.side, held.cards),)) for held in Honours
    }
    return {held: words.explain(result, _SIDES)[0] for held, result in results.items()}


def _moment(time: datetime | None) -> int | None:
    return int(time.timestamp() * 1000) if time else None


def starting_point(view: TableView) -> Markup:
    """The rubber as the server has it, for the script to play waiting taps on."""
    rubber, rules = view.rubber, view.rubber.rules
    made = {change.entry.id: change.at for change in reversed(rubber.changes)}
    lines, games, points = [], {"ns": 0, "ew": 0}, LOVE_ALL
    for line in rubber.lines:
        games = {
            side: won + sum(g.winner == side for g in line.games) for side, won in games.items()
        }
        if line.result:
            points = LOVE_ALL if game_winner(line.result.after, rules) else line.result.after
        after = {"score": _code(points, rules), "games": games}
        lines.append(_line(view, line) | {"after": after})
    # Only a deal that is last shows its age, and Undo rarely uncovers more than a few.
    for known, entry in zip(lines[-3:], rubber.entries[-3:], strict=True):
        known["at"] = _moment(made[entry.id])
    return _json(
        {
            "revision": str(view.pad.revision),
            "now": _moment(view.now),
            "restsAt": _moment(view.pad.played_at + EVENING_ENDS_AFTER),
            "rubber": rubber.id,
            "rules": _tables_name(rules),
            "names": dict(view.names.items()),
            "sides": {"ns": view.sides.ns, "ew": view.sides.ew},
            "dealer": rubber.dealer,
            "trump": rubber.trump,
            "noted": rubber.honours,
            "lines": lines,
            "removed": [entry for entry in made if not rubber.line(entry)],
            "done": _steps_to_undo(view),
            "undone": [{"id": e.id, "name": view.name_of(e)} for e in view.journal.undone[-1:]],
        }
    )


def _steps_to_undo(view: TableView) -> list[dict[str, Any]]:
    """The top of Undo's pile, as far as the script can follow it, and the name of the next."""
    journal, entries = view.journal, list(view.rubber.entries)
    steps: list[dict[str, Any]] = []
    for event in reversed(journal.pile if view.can_score else []):
        kind = journal.original(event).kind
        changed = [view.rubber.changes[index].entry.id for index in event.changes]
        is_at_end = not changed or changed == [entry.id for entry in entries[-1:]]
        if kind not in _PREDICTED or not is_at_end or event.alters("table"):
            return [{"id": event.id, "name": view.name_of(event)}, *steps]
        was = (event.altered or {}).get("trump" if kind is EventKind.TRUMP else "honours", [""])[0]
        if kind is EventKind.HONOURS and (before := journal.steps(event)[0].before):
            was = honours_in(before.deal) or ""
        steps.insert(0, {"kind": kind, **({"was": was} if was else {}), "id": event.id})
        if kind is EventKind.DEAL:
            entries.pop()
    return steps


def _line(view: TableView, line: Line) -> dict[str, Any]:
    entry, deal = line.entry, line.entry.deal
    known = {"id": entry.id, "number": line.number, "dealer": entry.dealer, "trump": entry.trump}
    if not isinstance(deal, Played):
        return known | {
            "said": words.describe(deal, view.sides),
            "next": next_dealer(entry.dealer, deal),
        }
    known |= {"tricks": deal.ns_tricks, "honours": honours_in(deal)}
    if line.result and not any(deal.revokes):
        return known
    # The tables know nothing of revokes, nor of deals after the rubber was won.
    outcomes = (
        _outcomes(line.result.before, _with_any_honours(deal), view.rubber.rules)
        if line.result
        else []
    )
    return known | {
        "outcomes": outcomes,
        "said": words.describe(replace(deal, honours=None), view.sides),
    }
