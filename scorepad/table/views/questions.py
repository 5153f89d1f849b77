"""Showing the questions that a tap may need answered before it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from flask import render_template
from flask.typing import ResponseReturnValue

from scorepad.pad import clock
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import EVENING_ENDS_AFTER, Rubber, local_time
from scorepad.pad.logic.writes import Write
from scorepad.table.logic.overlap import AnotherDeal, Overlap, Waiting
from scorepad.table.logic.questions import (
    AnotherRubber,
    AnotherUndo,
    Answer,
    Asking,
    Question,
    Verdict,
    WhichDeal,
    WhichHonours,
)
from scorepad.table.logic.tap_fields import VERDICT
from scorepad.table.logic.timeline import Recorded
from scorepad.table.views.sent_taps import fields_of_each_tap, verdict_code
from scorepad.web import language
from scorepad.web.language import _
from scorepad.web.link import current_pad
from scorepad.web.live import fragment, wants_fragment
from scorepad.web.sender import milliseconds, sent_write
from scorepad.web.words import events, rules_words, words
from scorepad.web.words.figures import when

_NOT_SENT_AGAIN = ("csrf_token", "answer", "resent", "later", "waited", VERDICT)


def ask(question: Asking) -> ResponseReturnValue:
    """The question's form sends the same tap again, with the answer."""
    sent = next(each for each in fields_of_each_tap() if each["write"] == question.write_id)
    again = {name: text for name, text in sent.items() if not name.startswith(_NOT_SENT_AGAIN)}
    return show(question, again | about(question, sent_write(sent)))


def show(
    question: Asking, fields: Mapping[str, object], *, with_file: bool = False
) -> ResponseReturnValue:
    """The question, in a form that has these hidden fields."""
    assert isinstance(question, Question | AnotherUndo | AnotherRubber)
    language.game.set(question.rubber.rules)
    sides = words.sides_of(question.rubber)
    shown: dict[str, object]
    match question:
        case AnotherDeal():
            name, shown = "another_deal", {"view": OverlapView(question.overlap)}
        case AnotherUndo():
            journal = Journal(question.rubber)
            both = (question.theirs, question.next_event)
            name, shown = (
                "another_undo",
                {"said": [events.describe(journal, e, sides) for e in both]},
            )
        case AnotherRubber():
            mine = replace(question.rubber, seats=question.seats)
            moved = mine.seat_ids.sides_unlike(question.rubber.seat_ids)
            name, shown = "another_rubber", {"mine": words.sides_of(mine), "moved": moved}
        case _:
            name, shown = "which_deal" if isinstance(question, WhichDeal) else "which_honours", {}
    page = render_template(
        "table/questions/form.html" if wants_fragment() else "table/questions/page.html",
        name=name,
        question=question,
        fields=fields,
        with_file=with_file,
        sides=sides,
        **shown,
    )
    return fragment(page, "question", 409) if wants_fragment() else (page, 409)


def about(question: Asking, write: Write) -> dict[str, object]:
    """The fields that tie an answer to its question."""
    twin = question.twin if isinstance(question, WhichHonours) else None
    return {
        "follows": twin.entry.id if twin else write.last_entry_id,
        "asked": question.state,
        "tapped": milliseconds(write.at or clock.now()),
    }


@dataclass
class OverlapView:
    """The recorded deals and the sender's, in words."""

    overlap: Overlap

    def time(self, moment: datetime | None) -> str:
        zone = current_pad().time_zone
        if self.spans_evenings:
            return when(moment, zone)
        return f"{local_time(moment, zone):%H:%M}" if moment else ""

    @cached_property
    def spans_evenings(self) -> bool:
        """Is any of the deals so old that its time needs a date?"""
        overlap = self.overlap
        times = [*(each.at for each in overlap.recorded), overlap.waiting[0].at]
        return any(at and abs(overlap.timeline.now - at) > EVENING_ENDS_AFTER for at in times)

    @cached_property
    def sides(self) -> words.Sides:
        """The pairs on the sender's screen."""
        return words.sides_of(replace(self.overlap.timeline.own, seats=self.overlap.seats))

    def mine(self, waiting: Waiting) -> str:
        return words.describe(waiting.deal, self.sides)

    def reading(self, mine: Waiting, rubber: Rubber) -> str:
        """How one of the sender's deals would read in a rubber that has other pairs."""
        if self.overlap.seats.has_pairs_of(rubber.seats):
            return ""
        deal = words.describe(self.overlap.as_in(rubber, mine), words.sides_of(rubber))
        return _("That rubber has other pairs, so there it reads: %(deal)s", deal=deal)

    def theirs(self, recorded: Recorded) -> str:
        return words.describe(recorded.line.entry.deal, words.sides_of(recorded.rubber))

    def title(self, recorded: Recorded) -> str:
        number, own = words.deal_number(recorded.line, recorded.rubber), self.overlap.timeline.own
        if recorded.rubber.id == own.id:
            return _("Deal %(number)s", number=number)
        return _("%(rubber)s, deal %(number)s", rubber=self._name(recorded.rubber), number=number)

    def _name(self, rubber: Rubber) -> str:
        ids = [each.id for each in self.overlap.timeline.rubbers]
        if rubber.id not in ids:
            return _("The last rubber")
        if rubber.id == ids[-1]:
            return _("The rubber on the table")
        return _("The rubber of %(ns)s against %(ew)s", **_sides(rubber))

    @property
    def destination(self) -> str:
        """Where another deal goes, unless that is plainly the rubber on the sender's screen."""
        overlap, gap, timeline = self.overlap, self.overlap.gap, self.overlap.timeline
        on_table = timeline.rubbers[-1]
        if gap is None and on_table.score.is_over and timeline.fits(on_table):
            return _("The rubber is won. Another deal starts the next, with the same partners.")
        if gap is None:
            apart = _(
                "What you add gets a rubber of its own: %(ns)s against %(ew)s, on %(date)s. "
                "What is recorded stays as it is.",
                ns=self.sides.ns,
                ew=self.sides.ew,
                date=words.long_date(timeline.evening),
            )
            return f"{apart} {self._start}".strip()
        if reading := self.reading(overlap.waiting[0], gap.rubber):
            return reading
        if not timeline.write.screen.shows(gap.rubber):
            rules = rules_words.rules_name(gap.rubber.rules)
            return _(
                "The rules have been changed, so what you add counts as: %(rules)s", rules=rules
            )
        if gap.rubber is not on_table:
            return _(
                "What you add goes into an earlier rubber than the one on the table: "
                "%(ns)s against %(ew)s.",
                **_sides(gap.rubber),
            )
        if on_table is not timeline.own:
            return _("Another rubber is on the table now. Another deal goes into that one.")
        return ""

    @property
    def _start(self) -> str:
        """The score from which a rubber of its own starts, unless the sender had seen none."""
        timeline = self.overlap.timeline
        if not timeline.shared_start:
            from_nothing = _("That rubber starts at 0–0, without the deals before yours.")
            return from_nothing if timeline.write.last_entry_id else ""
        goes_on = _("That rubber goes on from the score that your phone showed.")
        counted = _("A rubber that began with the same deals has been counted already.")
        return f"{goes_on} {counted}" if timeline.own.score.is_over else goes_on

    @property
    def differing(self) -> list[Recorded]:
        """The recorded deals that their likely twins disagree with."""
        overlap, pairs = self.overlap, self.overlap.pairs
        twins = ((mine, pairs[mine.id]) for mine in overlap.waiting if mine.id in pairs)
        return [
            twin
            for mine, twin in twins
            if twin.line.number and twin.line.entry.deal != overlap.as_in(twin.rubber, mine)
        ]

    @property
    def has_other_answers(self) -> bool:
        overlap = self.overlap
        has_several = max(map(len, (overlap.recorded, overlap.waiting, overlap.rubbers))) > 1
        return has_several or bool(overlap.recorded and not overlap.pairs)

    def choices(self, mine: Waiting) -> list[tuple[str, str, bool]]:
        """All that can be said of a waiting deal: the code, the words, and if it is likely."""
        twin = self.overlap.pairs.get(mine.id)
        likely = Verdict(Answer.SAME, twin.id) if twin else Verdict(Answer.ANOTHER)
        return [(verdict_code(v), self._words(mine, v), v == likely) for v in self.overlap.choices]

    def _words(self, mine: Waiting, verdict: Verdict) -> str:
        if verdict.entry_id:
            theirs = next(e for e in self.overlap.recorded if e.id == verdict.entry_id)
            rubber, deal = theirs.rubber, self.title(theirs)
            if verdict.answer is Answer.SAME:
                return _("The same as: %(deal)s", deal=deal)
            said = _("Goes before: %(deal)s", deal=deal)
            if verdict.answer is Answer.INSTEAD:
                said = _("Mine replaces: %(deal)s", deal=deal)
        elif verdict.rubber_id:
            rubber = next(r for r in self.overlap.rubbers if r.id == verdict.rubber_id)
            said = _("Goes last in: %(rubber)s", rubber=self._name(rubber))
        else:
            return _("Another deal") if verdict.answer is Answer.ANOTHER else _("Leave it out")
        return f"{said}. {reading}" if (reading := self.reading(mine, rubber)) else said


def _sides(rubber: Rubber) -> dict[str, str]:
    sides = words.sides_of(rubber)
    return {"ns": sides.ns, "ew": sides.ew}
