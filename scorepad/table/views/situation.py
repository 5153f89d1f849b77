"""Where play stands at the table: all that the script's state and the plain page rest on."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import EventKind, Line, Pad, Rubber
from scorepad.pad.logic.tallies import leaders, result_of, totals
from scorepad.table.logic.suggestion import Suggestion, suggest
from scorepad.table.logic.tonight import Tonight, awaits_honours
from scorepad.table.views.wording import duties
from scorepad.web.words import events, words
from scorepad.web.words.figures import listed
from scorepad.web.words.ledger import Ledger, ledger_of
from scorepad.web.words.payments import who_pays
from scorepad.whist.deal import is_played
from scorepad.whist.seats import Side, cutter, leader, shuffler
from scorepad.whist.trumps import honours_count, may_call


@dataclass
class Situation:
    pad: Pad
    rubber: Rubber
    tonight: Tonight
    now: datetime

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.rubber)

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.rubber, self.tonight.number)

    @property
    def last(self) -> Line | None:
        return self.rubber.lines[-1] if self.rubber.lines else None

    @cached_property
    def is_asking(self) -> bool:
        """Every result, and every way on, waits for the last deal's honours."""
        return awaits_honours(self.rubber)

    @property
    def is_resting(self) -> bool:
        """The evening has ended, by a tap or by the clock."""
        is_left = self.pad.is_idle(self.now) and bool(self.last)
        return not self.is_asking and (self.pad.finished or is_left)

    @property
    def is_in_hand(self) -> bool:
        """The next thing to be tapped is a deal."""
        return not (self.is_asking or self.is_resting or self.rubber.score.is_over)

    @property
    def may_change_honours(self) -> bool:
        last = self.last
        could_have_any = last and is_played(last.entry.deal) and not last.no_trumps
        return bool(could_have_any and self.rubber.rules.honours and not self.is_asking)

    def is_barred(self, side: Side) -> bool:
        """Does the rule at four bar this side's honours, in the deal asked about or in hand?"""
        asked, rules = self.last.result if self.last and self.is_asking else None, self.rubber.rules
        points = (asked.before if asked else self.rubber.score.points)[side]
        return rules.honours and bool(asked or self.is_in_hand) and not honours_count(points, rules)

    def may_call(self, side: Side) -> bool:
        score, rules = self.rubber.score, self.rubber.rules
        return may_call(score.points[side], rules) and not rules.is_without_trumps(score.dealt)

    @property
    def duties(self) -> str:
        dealer, seats = self.rubber.dealer, self.rubber.seats
        in_turn = (shuffler(dealer), cutter(dealer), dealer, leader(dealer))
        return duties(self.rubber.rules, *(seats[seat].name for seat in in_turn))

    @property
    def sitting_out(self) -> list[str]:
        return [player.name for player in self.tonight.players.values() if player.waiting]

    @property
    def suggestion(self) -> Suggestion:
        return suggest(self.pad, self.rubber, self.tonight.players, self.tonight.recent, self.now)

    @property
    def named_game(self) -> str:
        """The kind of game that tonight's totals are from, if the evening has had another too."""
        league, others = self.rubber.rules.league, self.tonight.results
        is_alone = all(result.rules.league is league for result in others)
        return "" if is_alone else words.league_name(league)

    @cached_property
    def _points(self) -> dict[int, int]:
        own = [result_of(self.rubber)] if self.rubber.evening == self.pad.evening else []
        points = totals([*own, *self.tonight.in_league(self.rubber.rules.league)])
        return dict(sorted(points.items(), key=lambda total: (-total[1], total[0])))

    @property
    def totals(self) -> dict[str, int]:
        """Tonight's points by name, the most first."""
        return {self.tonight.players[each].name: won for each, won in self._points.items()}

    @property
    def winners(self) -> str:
        best = [self.tonight.players[each].name for each in leaders(self._points)]
        return words.at_game(
            self.named_game, words.evening_won(listed(best) if best else "", len(best))
        )

    @property
    def payments(self) -> list[str]:
        stake = self.pad.stake_on(self.pad.evening)
        return who_pays(self.totals, stake) if stake else []

    @cached_property
    def news(self) -> str:
        """What the last Undo took back, or else what a correction has just done."""
        journal, last, sides = self.journal, self.journal.to_undo, words.sides_of(self.rubber)
        if journal.to_redo:
            return events.took_back(events.describe(journal, journal.to_redo, sides))
        if last and journal.original(last).kind is EventKind.CORRECTION:
            return " ".join(words.describe_step(s, self.rubber, sides) for s in journal.steps(last))
        return ""
