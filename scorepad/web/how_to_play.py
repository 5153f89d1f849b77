"""How to play, with a trick and a deal to try. Each works without a pad, and stores nothing."""

from typing import Any

from flask import Blueprint, g, render_template, request

from scorepad.pad.records import Rubber
from scorepad.reports import answers, words
from scorepad.reports.lesson import lesson_for
from scorepad.web.core.link import PAD, current_rubber, viewable
from scorepad.web.how_to_play_forms import DealForm, TrickForm, Unanswerable
from scorepad.whist.deal import LOVE_ALL
from scorepad.whist.rules import RULE_SETS, SHORT, Rules
from scorepad.whist.seats import Seat, leader

blueprint = Blueprint("rules", __name__)


@blueprint.url_defaults
def _keep_rules(_endpoint: str, values: dict[str, Any]) -> None:
    """Every link between these pages keeps the chosen rules, also the one at the page's foot."""
    if request.blueprint == blueprint.name and request.args.get("rules") in RULE_SETS:
        values.setdefault("rules", request.args["rules"])


@blueprint.get("/rules", endpoint="general")
@blueprint.get(PAD + "/rules")
@viewable
def index() -> str:
    rubber = _on_table()
    rules = _rules_asked_for(rubber)
    return render_template(
        "how_to_play/index.html",
        rules=rules,
        table_rules=rubber and rubber.rules,
        lesson=lesson_for(rules),
        answers=answers,
    )


@blueprint.get("/rules/trick")
@blueprint.get(PAD + "/rules/trick")
@viewable
def trick() -> tuple[str, int]:
    if rubber := _on_table():
        names = rubber.seats.map(lambda player: player.name)
        form = TrickForm(names, rubber.trump, leader(rubber.dealer))
    else:
        form = TrickForm(answers.compass_seats(), None, Seat.NORTH)
    return _answer("how_to_play/trick.html", form, _rules_asked_for(rubber))


@blueprint.get("/rules/deal")
@blueprint.get(PAD + "/rules/deal")
@viewable
def deal() -> tuple[str, int]:
    rubber = _on_table()
    rules = _rules_asked_for(rubber)
    sides = words.sides_of(rubber) if rubber else words.compass_sides()
    points = LOVE_ALL
    if rubber and rubber.rules == rules and not rubber.score.winner:
        points = rubber.score.points
    return _answer("how_to_play/deal.html", DealForm(rules, sides, points), rules)


def _on_table() -> Rubber | None:
    return current_rubber() if "link" in g else None


def _rules_asked_for(rubber: Rubber | None) -> Rules:
    return RULE_SETS.get(request.args.get("rules", ""), rubber.rules if rubber else SHORT)


def _answer(template: str, form: TrickForm | DealForm, rules: Rules) -> tuple[str, int]:
    try:
        answer, problem = form.answer(), ""
    except Unanswerable as error:
        answer, problem = None, str(error)
    page = render_template(
        template, form=form, rules=rules, answer=answer, problem=problem, answers=answers
    )
    return page, 400 if problem else 200
