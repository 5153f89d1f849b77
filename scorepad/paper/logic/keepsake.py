"""What a sheet for the wall or a picture says about one league's season or evening."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scorepad.pad.logic.records import Pad, Player
from scorepad.records.logic.columns import won_and_lost
from scorepad.records.logic.feats import Feat, feats
from scorepad.records.logic.periods import Period, Span
from scorepad.records.logic.ranking import LeagueTable, Ranking, Sort, share_won
from scorepad.records.logic.standings import Record, game_of
from scorepad.web.language import _, ngettext, speaking_of
from scorepad.web.words import words
from scorepad.web.words.figures import average_text, listed, share_text, signed
from scorepad.web.words.payments import who_pays

MOST_ROWS = 36
MOST_NAMES = 4
_LETTERS_ON_A_PLAQUE = 33


@dataclass(frozen=True, slots=True)
class Place:
    rank: str
    name: str
    figures: tuple[str, ...]
    leads: bool


@dataclass(frozen=True, slots=True)
class Keepsake:
    title: str
    period: str
    """With the league, if the period has several."""
    honour: str
    """What the leaders are called, such as "Champion", or else why there are none."""
    leaders: str = ""
    margin: str = ""
    """What they lead with."""
    headings: tuple[str, ...] = ()
    """Those of the figures. The last is what the table is ranked by."""
    places: Sequence[Place] = ()
    small_print: str = ""
    payments: Sequence[str] = ()
    players: Sequence[Player] = ()


@dataclass(frozen=True, slots=True)
class Plaque:
    """One record, with its holders, as the wall sheet shows it."""

    title: str
    figure: str
    holders: list[str]


def keepsakes(
    pad: Pad, period: Period, tables: Sequence[LeagueTable], *, is_over: bool
) -> list[Keepsake]:
    """A keepsake for each league, or one that says that there is nothing to show."""
    made = []
    for table in tables:
        with speaking_of(game_of(table.standings.results)):
            made.append(_keepsake(pad, period, table, is_over=is_over))
    return made or [Keepsake(_title(pad), _period(period), _("No rubber counts in this period."))]


def _title(pad: Pad) -> str:
    return pad.name or _("Whist")


def _period(period: Period) -> str:
    return _("The %(year)s season", year=period.label) if period.span is Span.YEAR else period.title


def _keepsake(pad: Pad, period: Period, table: LeagueTable, *, is_over: bool) -> Keepsake:
    ranking, leaders = table.ranking, table.ranking.leaders
    shown = ranking.everyone[:MOST_ROWS]
    columns = _columns(ranking, period)
    places = [
        Place(str(r.rank or "–"), r.name, tuple(say(r) for say in columns.values()), r in leaders)
        for r in shown
    ]
    is_settled = period.span is Span.EVENING and leaders and len(shown) == len(ranking.everyone)
    return Keepsake(
        _title(pad),
        " · ".join(filter(None, (_period(period), table.name))),
        _honour(period, len(leaders), ranking.sort, is_over=is_over),
        _first_few([record.name for record in leaders]) if leaders else "",
        _margin(ranking, columns) if leaders else "",
        tuple(columns),
        places,
        _small_print(ranking),
        who_pays({r.name: r.net for r in shown}, pad.stake_on(period.day)) if is_settled else (),
        [record.players[0] for record in ranking.everyone],
    )


def _columns(ranking: Ranking, period: Period) -> dict[str, Callable[[Record], str]]:
    """Each column that says something. The points come last, unless another gives the ranking."""
    is_long = period.span is not Span.EVENING
    has_rubbers = any(record.rubbers for record in ranking.everyone)
    ranked: dict[Sort, tuple[str, Callable[[Record], str]]] = {
        Sort.SHARE: (_("Share won"), lambda record: share_text(share_won(record))),
        Sort.AVERAGE: (_("Average"), lambda record: average_text(ranking.average(record))),
        Sort.POINTS: (_("Points"), lambda record: signed(record.net)),
    }
    last = ranked.pop(ranking.sort)
    columns: list[tuple[str, Callable[[Record], str]]] = []
    if is_long:
        columns.append((_("Evenings"), lambda record: str(len(record.evenings))))
    if has_rubbers:
        columns.append((_("Won–lost"), won_and_lost))
    if Sort.POINTS in ranked:
        columns.append(ranked[Sort.POINTS])
    return dict([*columns, last])


def _honour(period: Period, leaders: int, sort: Sort, *, is_over: bool) -> str:
    if not leaders:
        return _("Everyone is level.") if is_over else _("So far, everyone is level.")
    if sort is not Sort.POINTS:
        # A champion is always decided on points, as in the record book.
        return _("Best average") if sort is Sort.AVERAGE else _("Best share won")
    if not is_over:
        return _("In the lead")
    if period.span is Span.EVENING:
        return _("Winner of the evening") if leaders == 1 else _("Winners of the evening")
    return _("Champion") if leaders == 1 else _("Joint champions")


def _margin(ranking: Ranking, columns: dict[str, Callable[[Record], str]]) -> str:
    best = ranking.leaders[0]
    if ranking.sort is Sort.POINTS:
        return words.rubber_points(best.net)
    heading, say = list(columns.items())[-1]
    return f"{heading}: {say(best)}"


def _first_few(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES:
        return listed(names)
    named = names[: MOST_NAMES - 1]
    return listed([*named, _("%(number)s more", number=len(names) - len(named))])


def _small_print(ranking: Ranking) -> str:
    said = []
    if (left_out := len(ranking.everyone) - MOST_ROWS) > 0:
        said.append(
            ngettext("%(num)s more player took part.", "%(num)s more players took part.", left_out)
        )
    if ranking.apart:
        said.append(
            ngettext(
                "A player needs %(num)s rubber for a place.",
                "A player needs %(num)s rubbers for a place.",
                ranking.least,
            )
        )
    return " ".join(said)


def plaques(table: LeagueTable) -> list[Plaque]:
    with speaking_of(game_of(table.standings.results)):
        return list(map(_plaque, feats(table.standings.results)))


def _plaque(feat: Feat) -> Plaque:
    """The first to set a record, and the second too if both fit on a line each."""
    first_two = [(_first_few([p.name for p in e.players]), e.when) for e in feat.holders[:2]]
    holders, others = [f"{who}, {when}" for who, when in first_two], feat.holders[2:]
    if max(map(len, holders)) > _LETTERS_ON_A_PLAQUE:
        who, when = first_two[0]
        holders, others = [f"{who},", when], feat.holders[1:]
    if others:
        names = dict.fromkeys(player.name for each in others for player in each.players)
        named = _("Equalled by %(names)s", names=listed(names))
        counted = ngettext("Equalled %(num)s more time", "Equalled %(num)s more times", len(others))
        holders.append(named if len(named) <= _LETTERS_ON_A_PLAQUE else counted)
    return Plaque(feat.title, feat.figure, holders)
