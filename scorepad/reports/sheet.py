"""The score sheet's content. The page and the PDF both draw this, so they read alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto

from scorepad.language import _, ngettext
from scorepad.pad.names import name_key
from scorepad.pad.records import Line, Rubber
from scorepad.reports import words
from scorepad.reports.sheet_scope import Numbered
from scorepad.reports.standings import Record, signed, standings
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Played, honours_in
from scorepad.whist.rules import Rules
from scorepad.whist.scoring import Why
from scorepad.whist.seats import BySeat, BySide, Side

NAMES_AT_HEAD = 12
_PLAIN_FROM_THE_COLUMNS = {Why.TRICKS, Why.HONOURS}


class Paper(StrEnum):
    A4 = auto()
    LETTER = auto()

    @property
    def label(self) -> str:
        return self.title()


class Column(StrEnum):
    """The columns that describe a deal. The two sides' scores are printed after them."""

    DEAL = auto()
    DEALER = auto()
    TRUMP = auto()
    TRICKS = auto()
    HONOURS = auto()

    @property
    def heading(self) -> str:
        headings = (_("Deal"), _("Dealer"), _("Trump"), _("Tricks"), _("Honours"))
        return dict(zip(Column, headings, strict=True))[self]


@dataclass(frozen=True, slots=True)
class Row:
    """One deal. Tricks and honours are North–South's first, like the scores."""

    deal: str
    dealer: str
    trump: Suit | None
    tricks: str
    honours: str
    score: BySide[str]
    scored: BySide[bool]
    """Whose score this deal changed."""
    remark: str
    """Why the score is not simply what the tricks and honours come to."""
    games: tuple[str, ...]
    """A sentence for each game that this row ends, to print under it."""


@dataclass(frozen=True, slots=True)
class RubberPart:
    title: str
    occasion: str
    seats: str
    names: BySeat[str]
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    result: str
    small_print: tuple[str, ...]
    """How the rubber's value adds up, whether it is struck out, and its note."""


@dataclass(frozen=True, slots=True)
class Totals:
    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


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
    """The players and the rules."""
    code: Code | None
    rubbers: tuple[RubberPart, ...]
    totals: Totals | None


def score_sheet(name: str, rubbers: Iterable[Numbered], code: Code | None) -> Sheet:
    """The sheet for these numbered rubbers, oldest first."""
    parts: list[RubberPart] = []
    evenings: set[date] = set()
    players: set[str] = set()
    rule_sets: dict[Rules, None] = {}

    # Read the rubbers once for both rows and totals, so they agree even if a deal arrives.
    def described() -> Iterator[Rubber]:
        for number, rubber in rubbers:
            parts.append(_rubber_part(number, rubber))
            evenings.add(rubber.evening)
            players.update(player.name for player in rubber.seats)
            rule_sets[rubber.rules] = None
            yield rubber

    records = standings(described()).players
    title = name or _("Whist score sheet")
    if not parts:
        return Sheet(title, "", (_("No deals were played on those dates."),), code, (), None)
    facts = (_players(players), *map(_rules, rule_sets))
    dates = _dates(min(evenings), max(evenings))
    return Sheet(title, dates, facts, code, tuple(parts), _totals(records) if records else None)


def _rules(rules: Rules) -> str:
    return f"{words.rules_name(rules)}. {words.rules_summary(rules)}"


def _dates(first: date, last: date) -> str:
    if first == last:
        return words.long_date(first)
    return _("%(first)s to %(last)s", first=words.short_date(first), last=words.short_date(last))


def _players(names: set[str]) -> str:
    if len(names) > NAMES_AT_HEAD:
        return ngettext("%(num)s player", "%(num)s players", len(names))
    return _("Players: %(names)s", names=", ".join(sorted(names, key=name_key)))


def _rubber_part(number: int, rubber: Rubber) -> RubberPart:
    names, sides = rubber.seats.map(lambda player: player.name), words.sides_of(rubber)
    rows = tuple(_row(line, rubber, sides) for line in rubber.lines)
    unused = {
        Column.TRUMP: not any(row.trump for row in rows),
        Column.HONOURS: not (rubber.rules.honours or any(row.honours for row in rows)),
    }
    small_print = (
        words.rubber_sum(rubber.score, rubber.rules) if rubber.score.winner else "",
        _("Struck out: this rubber is not counted in any totals.") if rubber.struck else "",
        _("Note: %(note)s", note=rubber.note) if rubber.note else "",
    )
    return RubberPart(
        title=_("Rubber %(number)s", number=number),
        occasion=f"{words.short_date(rubber.evening)} · {words.rules_name(rubber.rules)}",
        seats=" · ".join(f"{words.seat_name(seat)}: {name}" for seat, name in names.items()),
        names=names,
        columns=tuple(column for column in Column if not unused.get(column)),
        rows=rows,
        result=_result(rubber, sides),
        small_print=tuple(filter(None, small_print)),
    )


def _result(rubber: Rubber, sides: words.Sides) -> str:
    score = rubber.score
    scores = words.game_scores(score)
    if score.winner:
        return _("%(side)s win the rubber: %(scores)s", side=sides[score.winner], scores=scores)
    return _("Unfinished: %(scores)s", scores=scores) if scores else _("No deals yet.")


def _row(line: Line, rubber: Rubber, sides: words.Sides) -> Row:
    deal, result = line.entry.deal, line.result
    honours = honours_in(deal)
    # An opening score is not a deal, so it gets no number, dealer or score. Its remark says it.
    is_deal = line.number > 0
    counted = result if is_deal else None
    return Row(
        deal=str(line.number) if is_deal else "",
        dealer=rubber.seats[line.entry.dealer].name if is_deal else "",
        trump=line.entry.trump,
        tricks=words.pair(deal.tricks) if isinstance(deal, Played) else "",
        honours=words.pair(honours.held) if honours else "",
        score=counted.after.map(str) if counted else BySide("", ""),
        scored=BySide(*(bool(counted and counted.after[s] != counted.before[s]) for s in Side)),
        remark=_remark(line, sides),
        games=tuple(words.game_won(game, rubber.rules, sides) for game in line.games),
    )


def _remark(line: Line, sides: words.Sides) -> str:
    deal, sentences = line.entry.deal, words.explain_line(line, sides)
    if line.number == 0:
        return words.describe(deal, sides)
    if line.result is None or (isinstance(deal, Played) and any(deal.revokes)):
        return " ".join(sentences)
    steps = zip(line.result.reasons, sentences, strict=True)
    return " ".join(said for step, said in steps if step.why not in _PLAIN_FROM_THE_COLUMNS)


def _totals(records: Iterable[Record]) -> Totals:
    headings = (_("Player"), _("Rubbers won–lost"), _("Games won–lost"), _("Rubber points"))
    rows = tuple(
        (
            record.name,
            words.pair((record.rubbers_won, record.rubbers_lost)),
            words.pair((record.games_won, record.games_lost)),
            signed(record.net),
        )
        for record in records
    )
    return Totals(_("Totals"), headings, rows)
