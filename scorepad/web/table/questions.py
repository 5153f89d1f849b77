"""The questions that a tap may need answered before it is stored."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from scorepad.storage.taps import AnotherDeal, Question, WhichDeal
from scorepad.storage.writing import new_id
from scorepad.web.core.live import fragment, wants_fragment
from scorepad.web.table.view import RubberView


def ask(question: Question) -> ResponseReturnValue:
    """The question's form sends the same tap again, with the answer."""
    twin = question.twin
    fields = {n: v for n, v in request.form.items() if n not in ("csrf_token", "answer", "resent")}
    fields["seen"] = twin.entry.id if twin else ""
    if question.write_is_spent:
        fields["write"] = new_id()
    kinds = {AnotherDeal: "another_deal", WhichDeal: "which_deal"}
    page = render_template(
        "table/question.html" if wants_fragment() else "table/question_page.html",
        kind=kinds.get(type(question), "which_honours"),
        question=question,
        twin=twin,
        fields=fields,
        sides=RubberView(question.rubber).sides,
    )
    return fragment(page, "question", 409) if wants_fragment() else (page, 409)
