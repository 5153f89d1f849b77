"""The score sheet's content. The page and the PDF both draw this, so they read alike."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum, auto

from scorepad.pad.logic.records import Pad, PastResult, Player, Rubber
from scorepad.pad.logic.tallies import Result, result_of
from scorepad.paper.logic.sheet_rows import Column, DealRow, columns_for, row_of
from scorepad.records.logic.columns import won_and_lost
from scorepad.records.logic.evening import ending, is_over, who_wins
from scorepad.records.logic.standings import by_league, game_of, in_the_lead, standings
from scorepad.web.language import _, ngettext, speaking_of
from scorepad.web.words import rules_words, words
from scorepad.web.words.figures import money, signed
from scorepad.whist.seats import BySeat, BySide

NAMES_AT_HEAD = 12
"""With more players than this, the head says how many there are."""
_NO_POINTS = BySide("", "")


class Paper(StrEnum):
    A4 = auto()
    LETTER = auto()

    @property
    def label(self) -> str:
        return self.title()


@dataclass(frozen=True, slots=True)
class RubberPart:
    title: str
    names: BySeat[str]
    columns: tuple[Column, ...]
    rows: tuple[DealRow, ...]
    result: str
    small_print: tuple[str, ...]
    """How the rubber's value adds up, whether it is struck out, and its note."""
    evening: date | None = None
    points: BySide[str] = _NO_POINTS
    """What each side won or lost, once the rubber is over."""
    rules: str = ""
    """The name of its rules, if they are not the first on the sheet."""


@dataclass(frozen=True, slots=True)
class Totals:
    """One league's totals."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    leaders: int = 0
    """How many of the first rows share the lead."""
    winner: str = ""
    stake: str = ""
    payments: tuple[str, ...] = ()
    """Who pays whom, or why nobody does."""


Numbered = tuple[int, Rubber]
"""A rubber with its number in its evening."""


@dataclass(frozen=True, slots=True)
class Code:
    """A QR code that opens the viewing link."""

    url: str

    @property
    def caption(self) -> str:
        return _("Scan to see the score")


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    dates: str
    facts: tuple[str, ...]
    """The rules, and the number of players if they are many."""
    code: Code | None
    rubbers: tuple[RubberPart, ...]
    totals: Totals | None
    further_totals: tuple[Totals, ...] = ()
    """Those of other leagues."""
    without_deals: Mapping[date, Sequence[str]] = field(default_factory=dict)
    """A sentence for each past result."""
    winners: Mapping[date, str] = field(default_factory=dict)
    """Who won each evening, if the sheet has several."""
    players: frozenset[Player] = frozenset()

    @property
    def all_totals(self) -> tuple[Totals, ...]:
        return (self.totals, *self.further_totals) if self.totals else ()


@dataclass(frozen=True, slots=True)
class WholeEvenings:
    """What is needed to name an evening's winner and to settle it."""

    pad: Pad
    on_table: Rubber
    now: datetime

    def is_over(self, day: date) -> bool:
        return is_over(self.pad, self.on_table, day, self.now)


def score_sheet(
    name: str,
    rubbers: Iterable[Numbered],
    code: Code | None,
    past: Sequence[PastResult] = (),
    whole: WholeEvenings | None = None,
) -> Sheet:
    """The sheet for these numbered rubbers and past results, oldest first."""
    parts: list[RubberPart] = []
    results = list(map(result_of, past))
    rule_sets: dict[str, None] = {}
    # Read the rubbers once for both rows and totals, so they agree even if a deal arrives.
    for number, rubber in rubbers:
        rules = f"{rules_words.rules_name(rubber.rules)}. {rules_words.rules_summary(rubber.rules)}"
        rule_sets[rules] = None
        with speaking_of(rubber.rules):
            parts.append(_rubber_part(number, rubber, names_rules=rules != next(iter(rule_sets))))
        results.append(result_of(rubber))
    title = name or _("Whist score sheet")
    if not results:
        return Sheet(title, "", (_("No deals were played on those dates."),), code, (), None)

    results.sort(key=lambda result: result.evening)
    first, last = results[0].evening, results[-1].evening
    leagues = by_league(results)
    settled = whole if first == last else None
    totals = []
    for played in leagues.values():
        with speaking_of(game_of(played)):
            totals.append(_totals(played, settled, is_named=len(leagues) > 1))
    totals = [each for each in totals if each.rows]
    players = frozenset(player for result in results for player in result.players)
    facts = list(rule_sets)
    if len(players) > NAMES_AT_HEAD:
        facts.append(ngettext("%(num)s player", "%(num)s players", len(players)))
    without_deals = defaultdict(list)
    for kept in past:
        with speaking_of(kept.rules):
            without_deals[kept.evening].append(_past_result(kept, is_alone=len(results) == 1))
    return Sheet(
        title,
        dates_between(first, last),
        tuple(facts),
        code,
        tuple(parts),
        totals[0] if totals else None,
        tuple(totals[1:]),
        dict(without_deals),
        _winners(results, whole) if first != last else {},
        players,
    )


def dates_between(first: date, last: date) -> str:
    if first == last:
        return words.long_date(first)
    return _("%(first)s to %(last)s", first=words.short_date(first), last=words.short_date(last))


def _rubber_part(number: int, rubber: Rubber, *, names_rules: bool) -> RubberPart:
    names, sides = rubber.seats.map(lambda player: player.name), words.sides_of(rubber)
    rows = tuple(row_of(line, rubber, sides) for line in rubber.lines)
    small_print = (
        words.rubber_sum(rubber.score, rubber.rules) if rubber.score.winner else "",
        _("Struck out: this rubber is not counted in any totals.") if rubber.struck else "",
        _("Note: %(note)s", note=rubber.note) if rubber.note else "",
    )
    ns, _partner, ew, _their_partner = map(signed, result_of(rubber).points)
    return RubberPart(
        title=_("Rubber %(number)s", number=number),
        names=names,
        columns=columns_for(rows),
        rows=rows,
        result=_result(rubber, sides),
        small_print=tuple(filter(None, small_print)),
        evening=rubber.evening,
        points=BySide(ns, ew) if rubber.score.value is not None else _NO_POINTS,
        rules=rules_words.rules_name(rubber.rules) if names_rules else "",
    )


def _result(rubber: Rubber, sides: words.Sides) -> str:
    score = rubber.score
    scores = words.game_scores(score)
    if score.winner:
        return _("%(side)s win the rubber: %(scores)s", side=sides[score.winner], scores=scores)
    if score.value is not None:
        return _("Drawn: %(scores)s", scores=scores)
    return _("Unfinished: %(scores)s", scores=scores) if scores else _("No deals yet.")


def _past_result(kept: PastResult, *, is_alone: bool) -> str:
    if kept.is_rubber:
        said = f"{words.who_met(result_of(kept))} ({words.rubber_points(kept.scores[0][1])})."
    elif is_alone:
        said = _("Only the evening’s totals were kept.")
    else:
        best_first = sorted(kept.scores, key=lambda score: -score[1])
        totals = ", ".join(f"{player.name} {signed(points)}" for player, points in best_first)
        said = _("Totals: %(totals)s.", totals=totals)
    return f"{said} {_('Note: %(note)s', note=kept.note)}" if kept.note else said


def _winners(results: Iterable[Result], whole: WholeEvenings | None) -> dict[date, str]:
    evenings = defaultdict(list)
    for result in results:
        evenings[result.evening].append(result)
    winners = {}
    for day, played in evenings.items():
        over = not whole or whole.is_over(day)
        leagues = by_league(played)
        said = []
        for league, its in leagues.items():
            with speaking_of(game_of(its)):
                game = words.league_name(league) if len(leagues) > 1 else ""
                if winner := who_wins(standings(its), is_over=over):
                    said.append(words.at_game(game, winner))
        winners[day] = " ".join(said)
    return winners


def _totals(played: Sequence[Result], evening: WholeEvenings | None, *, is_named: bool) -> Totals:
    table = standings(played)
    records = table.players
    columns = {_("Player"): [record.name for record in records]}
    if any(result.tally for result in played):
        columns[_("Rubbers won–lost")] = list(map(won_and_lost, records))
    if game_of(played).has_rubbers and not any(result.is_past for result in played):
        columns[_("Games won–lost")] = [words.pair((r.games_won, r.games_lost)) for r in records]
    columns[_("Rubber points")] = [signed(record.net) for record in records]
    game = words.league_name(played[0].rules.league) if is_named else ""
    winner, stake, payments = "", "", []
    if evening and records:
        winner = who_wins(table, is_over=evening.is_over(played[0].evening))
        end = ending(evening.pad, played, table)
        if end.stake and winner:
            stake = _("At %(stake)s a rubber point", stake=money(end.stake))
            payments = end.payments
    return Totals(
        game or _("Totals"),
        tuple(columns),
        tuple(zip(*columns.values(), strict=True)),
        len(in_the_lead(records)),
        words.at_game(game, winner),
        stake,
        tuple(payments),
    )
