"""Where play stands at the table: all that the screen, and the script's copy of it, rest on."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from scorepad.pad.logic.journal import Journal, table_moves
from scorepad.pad.logic.records import Event, EventKind, Line, Pad
from scorepad.table.logic import honours
from scorepad.table.logic.tonight import Tonight
from scorepad.table.views.view import RubberView
from scorepad.web.words import events, words
from scorepad.web.words.short_names import short_names
from scorepad.whist.deal import Honours, honours_in
from scorepad.whist.rules import SHORT
from scorepad.whist.seats import BySeat


@dataclass
class Situation(RubberView):
    pad: Pad
    now: datetime
    can_score: bool
    tonight: Tonight

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.rubber)

    @cached_property
    def last(self) -> Line | None:
        return self.rubber.lines[-1] if self.rubber.lines else None

    @cached_property
    def unanswered(self) -> set[str]:
        return honours.unanswered(self.journal)

    @property
    def last_honours(self) -> Honours | None:
        return honours_in(self.last.entry.deal) if self.last else None

    @property
    def named_game(self) -> str:
        """The kind of game that tonight's totals are from, if the evening has had another too."""
        league, others = self.rubber.rules.league, self.tonight.results
        is_alone = all(result.rules.league is league for result in others)
        return "" if is_alone else words.league_name(league)

    @property
    def start(self) -> Event | None:
        return next((e for e in self.rubber.journal[:1] if e.kind is EventKind.START), None)

    @property
    def previous_id(self) -> int | None:
        """Where to go back to, if this rubber was started by mistake."""
        return table_moves(self.rubber)[0][0] if self.start and self.start.alters("table") else None

    @property
    def is_first(self) -> bool:
        """The pad's first rubber is the only one that starts without a word on who deals."""
        return self.rubber.id == 1

    @property
    def may_drop_honours(self) -> bool:
        """Has this group yet to answer its first question about honours?"""
        has_answered = any(event.kind is EventKind.HONOURS for event in self.journal.events)
        return self.is_first and self.rubber.rules is SHORT and not has_answered

    @cached_property
    def news(self) -> str:
        """What the last Undo took back, or else what a correction has just done."""
        journal, last = self.journal, self.journal.to_undo
        if journal.to_redo:
            return events.took_back(events.describe(journal, journal.to_redo, self.sides))
        if last and journal.original(last).kind is EventKind.CORRECTION:
            return " ".join(
                words.describe_step(s, self.rubber, self.sides) for s in journal.steps(last)
            )
        return ""

    @cached_property
    def name_by_id(self) -> dict[int, str]:
        """All who are at the table or have played tonight. A scoreboard has whole names."""
        known = self.tonight.players
        others = [each.players for each in self.tonight.results]
        here = {p.id: p.name for players in (tuple(self.rubber.seats), *others) for p in players}
        here = dict(sorted((here | {p.id: p.name for p in known.values() if p.waiting}).items()))
        names = tuple(here.values())
        return dict(zip(here, short_names(names) if self.can_score else names, strict=True))

    @cached_property
    def names(self) -> BySeat[str]:
        return self.rubber.seat_ids.map(self.name_by_id.__getitem__)
