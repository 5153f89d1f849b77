"""The way from the phones to the pad through the web application and a database.

The table screen is never read. Its taps are written as its script writes them, and the state is
read from storage. Every other form is taken from its page.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from itertools import groupby
from urllib.parse import urlencode

from sqlalchemy import select

from scorepad.pad.db.tables import PAD_TABLES, pad_id_in, rubbers
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.records import Action, OnTable
from scorepad.table.logic.questions import Asking, Reply
from scorepad.table.logic.seating import Seating
from scorepad.table.views.deal_form import claim_code
from tests.support.driver import Club
from tests.support.evening import forms
from tests.support.evening.sides import retold

# A page says why in words only, so each status stands for all the reasons that share it.
REFUSALS = {404: WhyRefused.NO_SUCH_DEAL, 409: WhyRefused.CHANGED_MEANWHILE}


@dataclass(frozen=True)
class FormReply(Reply):
    fields: dict = field(default_factory=dict)
    """These are the fields of the question's form, with the answer."""


def catch_questions(app, monkeypatch):
    """Return a list that gains each question on its way to the application's own handler."""
    caught, handle = [], app.handle_user_exception

    def catch(error):
        if isinstance(error, Asking):
            caught.append(error)
        return handle(error)

    monkeypatch.setattr(app, "handle_user_exception", catch)
    return caught


class OverHttp:
    """This has the methods of `Direct`. Each phone is a client with a cookie of its own."""

    def __init__(self, app, clock, caught, rules, dealer, now):
        self.app, self.clock, self.caught = app, clock, caught
        self.database = app.extensions["database"]
        self.set_time(now, timedelta(0))
        self.club = Club.start(app, dealer=dealer, rules=rules, time_zone="UTC")
        self.pad, self.path = self.club.pad, self.club.scoring
        self._clients, self._tokens = {}, {}
        # A form is kept by its write's id, with its address, so that it comes again as it was.
        self._forms = {}

    def set_time(self, now, error):
        self._now, self.clock.time = now, now + error

    # What is stored

    def table(self):
        return OnTable(self.club.pad, self.club.rubber())

    def rubbers(self):
        with self.database.reading() as connection:
            ids = sorted(connection.scalars(select(rubbers.c.id).filter_by(pad_id=self.pad.id)))
        return [self.club.rubber(rubber_id) for rubber_id in ids]

    def everything(self):
        owners = {table: pad_id_in(table) for table in PAD_TABLES}
        with self.database.snapshot() as connection:
            return {
                table.name: set(connection.execute(select(table).where(owner == self.pad.id)))
                for table, owner in owners.items()
            }

    # Taps

    def send(self, taps):
        """A revoke goes alone to its own page. Other taps go together, a rubber at a time."""
        refused = []
        for (revoke, _rubber_id), together in groupby(taps, _request_of):
            first, *later = together
            if revoke:
                refused += self._send_revoke(first)
            else:
                refused += self._send_taps(first, later)
        return refused

    def _send_taps(self, first, later):
        fields = self._tap_fields(first) | {
            "later": [urlencode(self._tap_fields(t)) for t in later]
        }
        response = self._post(first.write, self.path, fields)
        refused = response.headers.get("Scorepad-Refused", "").split()
        assert response.status_code in ((400, *REFUSALS) if refused else (303,)), forms.told(
            response
        )
        return refused

    def _send_revoke(self, tap):
        if tap.id not in self._forms:
            seats = self.club.rubber(tap.write.rubber_id).seat_ids
            deal, path = retold(tap.what, tap.write.screen.seats, seats), f"{self.path}/revoke"
            address, fields = self._steps(tap.write, path, deal, forms.play_choices(deal))
            self._forms[tap.id] = address, fields.to_dict()
        address, fields = self._forms[tap.id]
        try:
            sent = {
                name: text for name, text in self._tap_fields(tap).items() if name != "saw-seats"
            }
            self._submit(tap.write, address, fields | sent)
        except Refused:
            return [tap.id]
        return []

    def _tap_fields(self, tap):
        waited = (self._now - tap.write.at) // timedelta(milliseconds=1)
        if tap.reply:
            return tap.reply.fields | {"waited": waited}
        return forms.button_fields(tap.what) | forms.sender_fields(tap.write) | {"waited": waited}

    def answer(self, question, reply):
        """The question's form takes the place of its tap, as in static/table/queue.js."""
        fields = forms.filled_in(question.form, forms.answer_choices(reply)).to_dict()
        assert fields["write"] == question.write_id
        del fields["csrf_token"]
        fields["seen"] = fields.pop("follows")
        return FormReply(reply.answer, fields["asked"], reply.verdicts, fields)

    # Forms

    def preview(self, write, change):
        entry, rubber = change.entry, self.club.rubber(write.rubber_id)
        path, chosen = f"{self.path}/rubbers/{rubber.id}", forms.entry_choices(entry)
        if change.action is Action.INSERT:
            later = (each.id for each in rubber.entries if each.place > entry.place)
            path, chosen = f"{path}/forgotten", chosen | {"before": next(later, "")}
        else:
            path = f"{path}/deals/{entry.id}"
        self._forms[write.id] = self._steps(write, path, entry.deal, chosen)

    def correct(self, write, _change):
        self._submit(write, *self._forms[write.id])

    def _steps(self, write, path, deal, chosen):
        """Describe a deal, choose its penalty if asked, and return the form that confirms it."""
        form = forms.form_in(self._get(write, path, {"rubber": write.rubber_id}))
        fields = forms.filled_in(form, chosen)
        fields["write"] = write.id
        page = self._get(write, path, fields)
        if (form := forms.form_in(page)).select("[name=claim]"):
            fields = forms.filled_in(form, {"claim": claim_code(deal.revokes)})
            page = self._get(write, path, fields)
        return page.request.full_path, forms.filled_in(forms.form_in(page), {})

    def start_rubber(self, write, chosen):
        if write.id not in self._forms:
            self._forms[write.id] = self._start_form(write, chosen)
        self._submit(write, *self._forms[write.id])

    def _start_form(self, write, chosen):
        """Use a button under a won rubber if one will do, and otherwise the page of seats."""
        last, seats = self.table().rubber, dict(chosen.seats.items()) | {"dealer": chosen.dealer}
        if last.score.winner and chosen.rules == last.rules:
            button = {"next": "same"} if chosen == Seating.of(last) else {"next": "new"} | seats
            return f"{self.path}/next", forms.sender_fields(write) | {"saw-won": True} | button
        # These players never tap "No honours", and `/next` waits for that. This form is alike.
        form = forms.form_in(self._get(write, f"{self.path}/rubbers/{last.id}/seats"))
        fields = forms.filled_in(form, seats)
        fields["rules"], fields["write"] = chosen.rules.name, write.id
        return f"{self.path}/rubbers", fields

    def reseat(self, write, chosen):
        if write.id not in self._forms:
            form = forms.form_in(self._get(write, f"{self.path}/rubbers/{write.rubber_id}/seats"))
            fields = forms.filled_in(form, dict(chosen.seats.items()) | {"dealer": chosen.dealer})
            fields["write"] = write.id
            self._forms[write.id] = form["action"], fields
        self._submit(write, *self._forms[write.id])

    def play_on(self, write, rubber_id):
        self._submit(write, f"{self.path}/rubbers/{rubber_id}/resume", forms.sender_fields(write))

    # Requests

    def _client(self, write):
        if write.phone not in self._clients:
            client = self._clients[write.phone] = self.app.test_client()
            form = forms.form_in(client.get(f"{self.path}/rubbers/1/seats"))
            self._tokens[write.phone] = forms.filled_in(form, {})["csrf_token"]
        return self._clients[write.phone]

    def _get(self, write, path, fields=None):
        response = self._client(write).get(path, query_string=fields)
        assert response.status_code == 200, forms.told(response)
        return response

    def _post(self, write, address, fields):
        """Return the response, or raise the question in it, which has its HTML as `form`."""
        client, fields = self._client(write), fields.copy()
        fields.setdefault("csrf_token", self._tokens[write.phone])
        response = client.post(address, data=fields)
        if self.caught:
            question = self.caught.pop()
            assert response.status_code == 409, forms.told(response)
            question.form = forms.form_in(response)
            raise question
        return response

    def _submit(self, write, address, fields):
        response = self._post(write, address, fields)
        if response.status_code in REFUSALS:
            raise Refused(REFUSALS[response.status_code])
        assert response.status_code == 303, forms.told(response)


def _request_of(tap):
    return forms.is_revoke(tap.what) and tap.id, tap.write.rubber_id
