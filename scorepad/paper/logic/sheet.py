"""The score sheet's content. The page and the PDF both draw this, so they read alike."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum, auto
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from scorepad.pad.logic.records import Pad, PastResult, Player, Rubber
from scorepad.pad.logic.tallies import result_of
from scorepad.records.logic import history
from scorepad.records.logic.evening import Evening, LeagueTotals, is_over, league_totals
from scorepad.records.logic.standings import counted
from scorepad.web.language import _, speaking_of
from scorepad.web.words import rules_words, words
from scorepad.web.words.figures import signed
from scorepad.web.words.ledger import Ledger, Ruling, ledger_of
from scorepad.whist.rules import Rules


class Paper(StrEnum):
    A4 = auto()
    LETTER = auto()

    @property
    def label(self) -> str:
        return self.title()


Numbered = tuple[int, Rubber]
"""A rubber with its number in its evening."""


@dataclass(frozen=True, slots=True)
class Code:
    """A QR code that opens the viewing link."""

    url: str

    @property
    def caption(self) -> str:
        return _("Scan to see the score")


class Card(NamedTuple):
    """A rubber, or as much of a long one as goes in a column."""

    ledger: Ledger
    notes: tuple[str, ...] = ()
    """Its rules if they differ from the sheet's first, whether it is struck out, and its note."""


class Section(NamedTuple):
    """One evening's part of the sheet."""

    title: str
    """Empty, like the winner, if the sheet's head has said it."""
    winner: str
    cards: Sequence[Card]
    without_deals: Sequence[str]
    """A sentence for each past result."""


class Total(NamedTuple):
    name: str
    points: str
    leads: bool


class Totals(NamedTuple):
    """One league's totals."""

    heading: str
    """Who won, if the sheet is of one whole evening."""
    players: Sequence[Total]
    payments: Sequence[str]
    """Who pays whom, or why nobody does."""


class Sheet(NamedTuple):
    title: str
    dates: str
    code: Code | None
    facts: str
    """The rules that were played, or that nothing was."""
    totals: Sequence[Totals] = ()
    sections: Sequence[Section] = ()
    players: frozenset[Player] = frozenset()

    @property
    def cards(self) -> list[Card]:
        return [card for section in self.sections for card in section.cards]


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
    cards, without_deals = defaultdict(list), defaultdict(list)
    results = list(map(result_of, past))
    rule_sets: dict[Rules, None] = {}
    # Read the rubbers once for both ledgers and totals, so they agree even if a deal arrives.
    for number, rubber in rubbers:
        rule_sets[rubber.rules] = None
        with speaking_of(rubber.rules):
            card = _card(number, rubber, names_rules=rubber.rules != next(iter(rule_sets)))
        cards[rubber.evening].append(card)
        results.append(result_of(rubber))
    title = name or _("Whist score sheet")
    if not results:
        return Sheet(title, "", code, _("No deals were played on those dates."))
    for kept in past:
        with speaking_of(kept.rules):
            without_deals[kept.evening].append(_past_result(kept, is_alone=len(results) == 1))

    results.sort(key=attrgetter("evening"))
    first, last = results[0].evening, results[-1].evening
    sections = []
    for day, played in groupby(results, attrgetter("evening")):
        evening = Evening(day, list(played), (), not whole or whole.is_over(day))
        winners = " · ".join(reversed(evening.outcomes))
        head = (words.long_date(day), winners) if first != last else ("", "")
        sections.append(Section(*head, cards[day], without_deals[day]))
    leagues = reversed(league_totals(counted(results)))
    return Sheet(
        title,
        _dates_between(first, last),
        code,
        " ".join(dict.fromkeys(map(_rules_in_words, rule_sets))),
        [_totals(league, first, whole if first == last else None) for league in leagues],
        sections,
        frozenset(player for result in results for player in result.players),
    )


def _dates_between(first: date, last: date) -> str:
    if first == last:
        return words.long_date(first)
    return _("%(first)s to %(last)s", first=words.short_date(first), last=words.short_date(last))


def _rules_in_words(rules: Rules) -> str:
    return f"{rules_words.rules_name(rules)}. {rules_words.rules_summary(rules)}"


def _card(number: int, rubber: Rubber, *, names_rules: bool) -> Card:
    ledger = ledger_of(rubber, number)
    ending = ledger.ending or Ruling(_("Unfinished") if ledger.rows else _("No deals yet."))
    notes = (
        f"{rules_words.rules_name(rubber.rules)}." if names_rules else "",
        _("Struck out: this rubber is not counted in any totals.") if rubber.struck else "",
        _("Note: %(note)s", note=rubber.note) if rubber.note else "",
    )
    return Card(ledger._replace(ending=ending), tuple(filter(None, notes)))


def _past_result(kept: PastResult, *, is_alone: bool) -> str:
    if kept.is_rubber:
        said = f"{history.headline(kept)} ({history.worth(kept)})."
    elif is_alone:
        said = _("Only the evening’s totals were kept.")
    else:
        said = _("Totals: %(totals)s.", totals=history.totals(kept))
    return f"{said} {_('Note: %(note)s', note=kept.note)}" if kept.note else said


def _totals(totals: LeagueTotals, day: date, whole: WholeEvenings | None) -> Totals:
    """`whole` is given only for a sheet of one whole evening, which is then settled."""
    winner, leaders = totals.who_wins(is_over=whole.is_over(day)) if whole else "", totals.winners
    return Totals(
        words.at_game(totals.name, winner) or totals.name or _("Totals"),
        [Total(record.name, signed(record.net), record in leaders) for record in totals.players],
        totals.payments(whole.pad.stake_on(day)) if whole else (),
    )
