"""How to play, with a trick and a deal to try. Each works without a pad, and stores nothing."""

from flask import Blueprint, g, render_template, request

from scorepad.pad.logic.records import Rubber
from scorepad.web import language
from scorepad.web.link import PAD, current_rubber, viewable
from scorepad.web.rules_choice import rules_or_none
from scorepad.web.views.how_to_play_forms import NO_TRUMPS, DealForm, TrickForm, Unanswerable
from scorepad.web.words import answers, words
from scorepad.web.words.lesson import lesson_for
from scorepad.whist.deal import LOVE_ALL
from scorepad.whist.nordic import leader_after
from scorepad.whist.rules import SHORT, Rules
from scorepad.whist.seats import Seat, leader

pages = Blueprint("rules", __name__)


@pages.before_request
def keep_rules_in_links() -> None:
    """Every link between these pages keeps the chosen rules, also the one at the page's foot."""
    if rules_or_none(request.args.get("rules")):
        g.in_links = {"rules": request.args["rules"]}


@pages.url_defaults
def put_rules_in_link(_endpoint: str, values: dict[str, object]) -> None:
    values.update(g.get("in_links", {}) | values)


@pages.get(PAD + "/rules")
@pages.get("/rules", endpoint="general")
@viewable
def index() -> str:
    rubber = _on_table()
    rules = _rules_asked_for(rubber)
    return render_template(
        "web/how_to_play/index.html",
        rules=rules,
        table_rules=rubber and rubber.rules,
        lesson=lesson_for(rules),
        answers=answers,
    )


@pages.get(PAD + "/rules/trick")
@pages.get("/rules/trick")
@viewable
def trick() -> tuple[str, int]:
    rubber = _on_table()
    rules = _rules_asked_for(rubber)
    if rubber:
        names, bid = rubber.seats.map(lambda player: player.name), rubber.bid
        first = leader_after(bid, rubber.dealer) if bid else leader(rubber.dealer)
        is_void = rules is rubber.rules and rules.is_without_trumps(rubber.score.dealt)
        form = TrickForm(rules, names, NO_TRUMPS if is_void else rubber.trump_in_hand, first)
    else:
        form = TrickForm(rules, answers.compass_seats(), None, Seat.NORTH)
    return _answer("web/how_to_play/trick.html", form, rules)


@pages.get(PAD + "/rules/deal")
@pages.get("/rules/deal")
@viewable
def deal() -> tuple[str, int]:
    rubber = _on_table()
    rules = _rules_asked_for(rubber)
    sides = words.sides_of(rubber) if rubber else words.compass_sides()
    points, trump = LOVE_ALL, None
    if rubber and rubber.rules == rules and not rubber.score.is_over:
        points = rubber.score.points
        trump = NO_TRUMPS if rules.is_without_trumps(rubber.score.dealt) else None
    return _answer("web/how_to_play/deal.html", DealForm(rules, sides, points, trump), rules)


def _on_table() -> Rubber | None:
    return current_rubber() if "link" in g else None


def _rules_asked_for(rubber: Rubber | None) -> Rules:
    rules = rules_or_none(request.args.get("rules")) or (rubber.rules if rubber else SHORT)
    language.game.set(rules)
    return rules


def _answer(template: str, form: TrickForm | DealForm, rules: Rules) -> tuple[str, int]:
    try:
        answer, problem = form.answer(), ""
    except Unanswerable as error:
        answer, problem = None, str(error)
    page = render_template(
        template, form=form, rules=rules, answer=answer, problem=problem, answers=answers
    )
    return page, 400 if problem else 200
