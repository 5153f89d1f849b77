"""An evening: who has won it, who pays whom, and the result as plain text to pass on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property

from scorepad.pad.logic.records import AnyRecord, Pad, Rubber
from scorepad.pad.logic.tallies import Result, number_among, result_of
from scorepad.records.logic.history import worth
from scorepad.records.logic.ranking import named_leagues
from scorepad.records.logic.standings import (
    Record,
    counted,
    game_of,
    in_the_lead,
    player_records,
)
from scorepad.table.logic.tonight import awaits_honours
from scorepad.web.language import _, ngettext, speaking_of
from scorepad.web.words import words
from scorepad.web.words.figures import listed, signed
from scorepad.web.words.payments import who_pays
from scorepad.whist.rules import League


@dataclass(frozen=True, slots=True)
class LeagueTotals:
    """What one league's finished results came to."""

    league: League
    name: str
    """Empty unless the evening had more than one league."""
    players: list[Record]
    """The best is first."""

    @property
    def winners(self) -> list[Record]:
        return in_the_lead(self.players)

    def outcome(self, *, is_over: bool) -> str:
        """Such as "Peter won, +7"."""
        best = self.winners
        if not best:
            return _("All level")
        says = {"names": listed(record.name for record in best), "points": signed(best[0].net)}
        if is_over:
            return _("%(names)s won, %(points)s", **says)
        return ngettext(
            "%(names)s leads, %(points)s", "%(names)s lead, %(points)s", len(best), **says
        )

    def who_wins(self, *, is_over: bool) -> str:
        """Such as "Peter wins the evening"."""
        best = self.winners
        names = listed(record.name for record in best) if best else ""
        if is_over:
            return words.evening_won(names, len(best))
        if not best:
            return _("So far, everyone is level")
        return ngettext(
            "%(names)s is winning the evening",
            "%(names)s are winning the evening",
            len(best),
            names=names,
        )

    def payments(self, stake: Decimal | None) -> list[str]:
        return who_pays({record.name: record.net for record in self.players}, stake)


def league_totals(counting: Iterable[Result]) -> list[LeagueTotals]:
    """The totals of each league in which something was finished, the last played first."""
    return [
        LeagueTotals(league, name, player_records(finished))
        for league, name, played in named_leagues(counting)
        if (finished := [result for result in played if result.is_finished])
    ]


@dataclass(frozen=True)
class Evening:
    day: date
    results: Sequence[Result]
    """In the order of play, with those that are struck out."""
    drives: Sequence[object]
    """Newest first."""
    is_over: bool

    @cached_property
    def counting(self) -> list[Result]:
        return counted(self.results)

    @cached_property
    def totals(self) -> list[LeagueTotals]:
        return league_totals(self.counting)

    @property
    def outcomes(self) -> list[str]:
        """Who won at each kind of whist, or why nobody did."""
        if self.results and not self.totals:
            return [_("Unfinished") if self.counting else _("Struck out")]
        return [words.at_game(t.name, t.outcome(is_over=self.is_over)) for t in self.totals]

    @property
    def played(self) -> str:
        """Such as "3 rubbers". It is empty if nothing counts."""
        rubbers = sum(1 for result in self.counting if result.tally)
        if not rubbers:
            return _("The evening’s totals") if self.counting else ""
        with speaking_of(game_of(self.counting)):
            return ngettext("%(num)s rubber", "%(num)s rubbers", rubbers)

    def number_of(self, rubber: Rubber) -> int | None:
        """Which of the evening's rubbers it is, as the table counts them."""
        return None if rubber.struck else number_among(self.counting, rubber)


def as_text(pad: Pad, evening: Evening, played: Sequence[AnyRecord]) -> str:
    """The evening's result, with a line for each of `played` that counts."""
    paragraphs: list[list[str]] = [[pad.name or _("Whist"), words.long_date(evening.day)]]
    for league, name, _results in named_leagues(evening.counting):
        game = "" if league is League.RUBBER and not name else words.league_name(league)
        its_own = (each for each in played if each.rules.league is league and not each.struck)
        paragraphs.append([line for line in (game, *map(_in_a_line, its_own)) if line])
        if totals := next((each for each in evening.totals if each.league is league), None):
            paragraphs.append([f"{r.rank}. {r.name} {signed(r.net)}" for r in totals.players])
            paragraphs.append(totals.payments(pad.stake_on(evening.day)))
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))


def is_over(pad: Pad, on_table: Rubber, evening: date, now: datetime) -> bool:
    if on_table.evening == evening and awaits_honours(on_table):
        return False
    return pad.finished or not evening == pad.evening == pad.evening_at(now)


def _in_a_line(played: AnyRecord) -> str:
    """A rubber in one line. An evening's totals get none, since the ranking says it all."""
    result = result_of(played)
    if result.tally is None:
        return ""
    scores = words.game_scores(played.score) if isinstance(played, Rubber) else ""
    with speaking_of(result.rules):
        came_to = worth(result)
    return f"{', '.join(filter(None, (words.who_met(result), scores)))} ({came_to})"
