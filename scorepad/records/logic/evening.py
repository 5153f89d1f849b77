"""The end of an evening: who has won it, who pays whom, and the result as plain text to pass on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from scorepad.pad.logic.records import Pad, PastResult, Rubber
from scorepad.pad.logic.tallies import Result, result_of
from scorepad.records.logic.standings import Standings, in_the_lead
from scorepad.table.logic.tonight import awaits_honours
from scorepad.web import language
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.web.words.figures import listed, signed
from scorepad.web.words.payments import who_pays
from scorepad.whist.rules import League


@dataclass(frozen=True, slots=True)
class Ending:
    payments: list[str]
    """Who pays whom, or why nobody does. It is empty without a stake."""
    text: str
    stake: Decimal | None = None
    """The stake that held on that evening."""


def is_over(pad: Pad, on_table: Rubber, evening: date, now: datetime) -> bool:
    if on_table.evening == evening and awaits_honours(on_table):
        return False
    return pad.finished or not evening == pad.evening == pad.evening_at(now)


def who_wins(table: Standings, *, is_over: bool) -> str:
    """Who has won an evening, or is winning it. Nobody has while every rubber is unfinished."""
    players = table.players
    has_result = table.outcomes or any(record.net or record.rubbers_drawn for record in players)
    if not players or (table.unfinished and not has_result):
        return ""
    best = in_the_lead(players)
    if not best:
        return _("The evening ends level.") if is_over else _("So far, everyone is level.")
    says = {"names": listed(r.name for r in best), "points": words.rubber_points(best[0].net)}
    if is_over and len(best) == 1:
        return _("%(names)s wins the evening, with %(points)s.", **says)
    if is_over:
        return _("%(names)s win the evening together, with %(points)s each.", **says)
    if len(best) == 1:
        return _("%(names)s is winning the evening, with %(points)s.", **says)
    return _("%(names)s are winning the evening, with %(points)s each.", **says)


def ending(
    pad: Pad, rubbers: Sequence[Rubber | PastResult | Result], table: Standings, name: str = ""
) -> Ending:
    """Sum up one league's play in an evening, at least one result, from its standings.

    `name` is the league's, if the evening had several.
    """
    day = rubbers[0].evening
    stake = pad.stake_on(day)
    payments = who_pays({record.name: record.net for record in table.players}, stake)
    league = rubbers[0].rules.league
    game = [] if league is League.RUBBER and not name else [words.league_name(league)]
    paragraphs = (
        [pad.name or _("Whist"), words.long_date(day), *game],
        list(filter(None, map(_in_a_line, rubbers))),
        [f"{record.rank}. {record.name} {signed(record.net)}" for record in table.players],
        payments,
    )
    text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
    return Ending(payments, text, stake)


def _in_a_line(played: Rubber | PastResult | Result) -> str:
    """A rubber in one line. An evening's totals get none, since the ranking says it all."""
    result = result_of(played)
    if result.tally is None:
        return ""
    scores = words.game_scores(played.score) if isinstance(played, Rubber) else ""
    value = result.tally.value
    with language.speaking_of(result.rules):
        worth = _("Unfinished") if value is None else words.rubber_points(value)
    return f"{', '.join(filter(None, (words.who_met(result), scores)))} ({worth})"
