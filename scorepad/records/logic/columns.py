"""The columns of the standings' tables. One that would say nothing is left out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from scorepad.records.logic.ranking import Ranking, Sort, share_won
from scorepad.records.logic.standings import Record
from scorepad.web import language
from scorepad.web.language import _, ngettext, pgettext
from scorepad.web.words.figures import average_text, share_text, signed


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    cell: Callable[[Record], object]
    unit: str = ""
    """A second line of the heading."""
    below: Callable[[Record], str] | None = None
    """A second line of each cell."""
    sort: Sort | None = None
    """The order that goes by this column."""


def sorts(records: Sequence[Record]) -> dict[Sort, str]:
    """The orders that these records can be put in, with their names."""
    names = {Sort.POINTS: _("Points"), Sort.AVERAGE: _("Average")}
    return names | ({Sort.SHARE: _("Share won")} if any(r.rubbers for r in records) else {})


def evening_columns(records: Sequence[Record]) -> list[Column]:
    columns = [_points()]
    if any(record.rubbers for record in records):
        columns.append(Column(_("Rubbers"), won_and_lost, _("won–lost")))
    if language.game.get().has_rubbers and any(record.games_won for record in records):
        columns.append(Column(_("Games"), _games, _("won–lost")))
    return columns


def season_columns(ranking: Ranking) -> list[Column]:
    """A season's three columns, which is all that a phone has room for.

    If there are rubbers, the evenings stand under the points.
    """
    points, *rubbers = pair_columns(ranking.everyone)
    average = Column(
        _("Average"),
        lambda record: average_text(ranking.average(record)),
        _("per evening") if ranking.per_evening else _("per rubber"),
        sort=Sort.AVERAGE,
    )
    if rubbers and ranking.sort is Sort.SHARE:
        rubbers = [Column(_("Share won"), _share_or_dash, below=_rubbers_if_any, sort=Sort.SHARE)]
    if rubbers:
        return [replace(points, below=_evenings), *rubbers, average]
    return [points, Column(_("Evenings"), lambda record: len(record.evenings)), average]


def pair_columns(records: Sequence[Record]) -> list[Column]:
    """The columns for partnerships, and for a player's record with or against others."""
    rubbers = Column(_("Rubbers"), won_and_lost, _("won–lost"), _share_if_any)
    return [_points(), rubbers] if any(record.rubbers for record in records) else [_points()]


def detail_columns(records: Sequence[Record]) -> list[Column]:
    details = (
        (_("Trebles"), attrgetter("trebles"), 1),
        (_("Longest run"), attrgetter("longest_run"), 2),
        (_("Trick points"), attrgetter("trick_points"), 1),
        (_("Honour points"), attrgetter("honour_points"), 1),
    )
    return [
        Column(heading, figure)
        for heading, figure, worth_telling in details
        if any(figure(record) >= worth_telling for record in records)
    ]


def won_and_lost(record: Record) -> str:
    """Such as "7–3", or a dash for a player who is known only from evenings' totals."""
    if record.totalled and not record.rubbers:
        return "–"
    return f"{record.rubbers_won}–{record.rubbers_lost}"


def _points() -> Column:
    heading = pgettext("narrow column", "Rubber points")
    return Column(heading, lambda record: signed(record.net), sort=Sort.POINTS)


def _evenings(record: Record) -> str:
    return ngettext("%(num)s evening", "%(num)s evenings", len(record.evenings))


def _share_or_dash(record: Record) -> str:
    return share_text(share_won(record))


def _share_if_any(record: Record) -> str:
    return _share_or_dash(record) if record.rubbers else ""


def _rubbers_if_any(record: Record) -> str:
    return won_and_lost(record) if record.rubbers else ""


def _games(record: Record) -> str:
    played = record.games_won or record.games_lost
    return f"{record.games_won}–{record.games_lost}" if played else "–"
