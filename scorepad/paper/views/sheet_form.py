"""The query string of a sheet: what to print, and on which paper."""

from typing import Any

from flask import Response, after_this_request, request, url_for
from wtforms import Field, StringField, ValidationError

from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.paper.logic.sheet import Paper
from scorepad.paper.queries.sheet_scope import Scope, latest_play, one_rubber
from scorepad.web.forms import DayField, Form, is_not_before_first
from scorepad.web.language import _
from scorepad.web.link import current_pad, database
from scorepad.web.phone import keep_cookie

_LETTER_REGIONS = {"US", "CA"}


def _paper_of_region() -> Paper:
    """Choose the paper by the region of the browser's first language, such as US in "en-US"."""
    _language, *subtags = (request.accept_languages.best or "").upper().split("-")
    return Paper.LETTER if _LETTER_REGIONS.intersection(subtags) else Paper.A4


def _remember(paper: str) -> None:
    @after_this_request
    def keep(response: Response) -> Response:
        keep_cookie(response, "paper", paper)
        return response


class PaperForm(Form):
    """A paper that is named in the address is used, and the phone remembers it for every sheet."""

    paper = StringField(filters=[lambda typed: (typed or "").lower()])

    def validate_paper(self, field: Field) -> None:
        if field.data not in ("", *Paper):
            raise ValidationError(_("The paper can be A4 or Letter."))
        if field.data:
            _remember(field.data)

    @property
    def chosen_paper(self) -> Paper:
        for name in (self.paper.data, request.cookies.get("paper")):
            if name and name in list(Paper):
                return Paper(name)
        return _paper_of_region()

    @property
    def problem(self) -> str:
        return next((str(errors[0]) for errors in self.errors.values()), "")

    @property
    def query(self) -> dict[str, Any]:
        """The valid choices in the address, for links that change one of them."""
        given = (field for field in self if field.name in request.args and not field.errors)
        return {field.name: request.args[field.name] for field in given}

    def for_template(self, **kept: Any) -> dict[str, Any]:
        """What the controls of any sheet need. Its links also keep the arguments in `kept`."""

        def address(endpoint: str, **changes: str | None) -> str:
            """That route's URL with this page's valid choices, and these changes to them."""
            query: dict[str, Any] = self.query | kept | changes
            return url_for(endpoint, **query)

        return {"form": self, "address": address, "Paper": Paper}


class SheetForm(PaperForm):
    rubber = StringField()
    evening = DayField()
    first = DayField(name="from")
    last = DayField(name="to", validators=[is_not_before_first])
    qr = StringField()

    @property
    def wants_code(self) -> bool:
        return self.qr.data == "1"

    @property
    def options(self) -> dict[str, str]:
        """The choices that hold whichever rubbers are shown."""
        return {name: value for name, value in self.query.items() if name in ("paper", "qr")}

    def scope(self) -> Scope:
        """What to print: the rubber named, else the evening, the dates or the latest play."""
        if self.rubber.data:
            try:
                rubber_id = int(self.rubber.data)
            except ValueError as error:
                raise Refused(WhyRefused.NO_SUCH_RUBBER) from error
            return one_rubber(database(), current_pad(), rubber_id)
        if evening := self.evening.data:
            return Scope(evening, evening)
        if self.first.name in request.args or self.last.name in request.args:
            return Scope(self.first.data, self.last.data)
        return latest_play(database(), current_pad())
