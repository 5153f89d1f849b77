"""The steps of a correction: its form, the penalties if there is a choice, then its effect.

The steps are GETs, and only the last button posts. The write's id is in their address, so that
Back and a second Confirm are known for the same write.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorepad.pad.errors import Refused
from scorepad.pad.records import Action, Change, Entry, Rubber
from scorepad.reports.messages import message_for
from scorepad.storage.corrections import correct_rubber
from scorepad.storage.taps import record_deal
from scorepad.storage.writing import is_known, with_change
from scorepad.web.core.errors import status_for
from scorepad.web.core.link import current_pad, database
from scorepad.web.core.sender import sent_answer, sent_write
from scorepad.web.table import deal_form
from scorepad.web.table.view import RubberView
from scorepad.whist.deal import Impossible


def after_correction(rubber: Rubber) -> ResponseReturnValue:
    if rubber.id == current_pad().current_rubber_id:
        return redirect(url_for("table.show"), 303)
    return redirect(url_for("corrections.index", rubber_id=rubber.id), 303)


def already_saved() -> str | None:
    """The page for someone who has gone back to a step that is done."""
    write_id = request.args.get("write")
    if request.method != "POST" and write_id and is_known(database(), current_pad(), write_id):
        return render_template("table/corrections/saved.html")
    return None


@dataclass(frozen=True)
class Draft:
    rubber: Rubber
    title: str
    changes: Callable[[], list[Change]]
    """Reads the form. It gives several changes while there is a penalty to choose."""
    filled: Mapping[str, str] = field(default_factory=dict)
    stored: Entry | None = None
    form: str = "form"

    def respond(self) -> ResponseReturnValue:
        if saved := already_saved():
            return saved
        if "check" not in request.args:
            return self._page(self.form)
        try:
            outcomes = [(change, with_change(self.rubber, change)) for change in self.changes()]
        except deal_form.Incomplete as missing:
            return self._page(self.form, problem=str(missing)), 400
        except (Impossible, Refused) as error:
            return self._page(self.form, problem=message_for(error)), status_for(error)
        if len(outcomes) > 1:
            return self._page("penalties", outcomes=outcomes)
        change, after = outcomes[0]
        if request.method == "GET":
            return self._page("effect", change=change, after=RubberView(after))
        try:
            self._store(change)
        except Refused as refused:
            page = self._page(
                "effect", message_for(refused), change=change, after=RubberView(after)
            )
            return page, status_for(refused)
        return after_correction(self.rubber)

    def _store(self, change: Change) -> None:
        if change.action is Action.RECORD:
            record_deal(database(), current_pad(), sent_write(), change.entry.deal, sent_answer())
        else:
            version = request.form.get("version", -1, type=int)
            correct_rubber(database(), current_pad(), sent_write(), change, version)

    def _page(self, step: str, problem: str = "", **shown: object) -> str:
        typed = {n: v for n, v in request.args.items() if n not in ("check", "claim", "remove")}
        return render_template(
            f"table/corrections/{step}.html",
            draft=self,
            view=RubberView(self.rubber),
            values={**self.filled, **typed},
            back_to_form="?" + urlencode(typed),
            problem=problem,
            deal_form=deal_form,
            **shown,
        )
