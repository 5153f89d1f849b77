"""What importing a file would do, said before it is done."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from scorepad.language import _, ngettext
from scorepad.pad.contents import Contents
from scorepad.pad.names import name_key
from scorepad.pad.records import Pad, Player, Rubber, local_time
from scorepad.reports import words
from scorepad.storage import clock
from scorepad.storage.db.database import Database
from scorepad.storage.imports import already_there, with_deals
from scorepad.storage.reading import read_players

_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Preview:
    summary: list[str]
    warnings: list[str]
    rubbers: Sequence[Rubber]
    known: set[int]
    """The ids of the rubbers that the pad has already."""

    @property
    def shown(self) -> Sequence[Rubber]:
        return self.rubbers[:_SHOWN]

    @property
    def not_shown(self) -> int:
        return len(self.rubbers) - len(self.shown)

    @property
    def new(self) -> int:
        return len(self.rubbers) - len(self.known)


def preview_import(database: Database, pad: Pad | None, contents: Contents) -> Preview:
    """Describe what importing would do to `pad`, or to a new pad if that is None."""
    rubbers = with_deals(contents)
    known = already_there(database, pad, rubbers) if pad else set()
    summary = list(_size_and_dates(rubbers))
    if pad is None:
        summary.append(_("Players: %(names)s.", names=_names(contents.players)))
    elif newcomers := _newcomers(database, pad, (r for r in rubbers if r.id not in known)):
        summary.append(_("New to this pad: %(names)s.", names=_names(newcomers)))
    today = local_time(clock.now(), pad.time_zone if pad else contents.time_zone).date()
    return Preview(summary, list(_warnings(contents, today)), rubbers, known)


def _size_and_dates(rubbers: Sequence[Rubber]) -> Iterator[str]:
    deals = sum(len(rubber.entries) for rubber in rubbers)
    yield _(
        "The file holds %(rubbers)s, with %(deals)s.",
        rubbers=ngettext("%(num)s rubber", "%(num)s rubbers", len(rubbers)),
        deals=ngettext("%(num)s deal", "%(num)s deals", deals),
    )
    match sorted({rubber.evening for rubber in rubbers}):
        case [only]:
            yield _("Played on %(date)s.", date=words.long_date(only))
        case [first, *_between, last]:
            dates = {"first": words.short_date(first), "last": words.short_date(last)}
            yield _("Played from %(first)s to %(last)s.", **dates)


def _newcomers(database: Database, pad: Pad, rubbers: Iterable[Rubber]) -> list[Player]:
    own = {name_key(player.name) for player in read_players(database, pad).values()}
    seated = dict.fromkeys(player for rubber in rubbers for player in rubber.seats)
    return [player for player in seated if name_key(player.name) not in own]


def _names(players: Iterable[Player]) -> str:
    return ", ".join(player.name for player in players)


def _warnings(contents: Contents, today: date) -> Iterator[str]:
    counted = contents.counted
    if late := sum(len(r.entries) - len(r.score.results) for r in counted):
        yield ngettext(
            "%(num)s deal comes after its rubber was won. It is kept, but not counted.",
            "%(num)s deals come after their rubber was won. They are kept, but not counted.",
            late,
        )
    if unfinished := sum(rubber.score.winner is None for rubber in counted):
        yield ngettext(
            "%(num)s rubber is unfinished.", "%(num)s rubbers are unfinished.", unfinished
        )
    if ahead := sum(rubber.evening > today for rubber in counted):
        yield ngettext(
            "%(num)s rubber has a date that has not come yet.",
            "%(num)s rubbers have dates that have not come yet.",
            ahead,
        )
    if contents.deals_left_out:
        yield ngettext(
            "%(num)s waiting deal is left out, since it does not follow the score in the file.",
            "%(num)s waiting deals are left out, since they do not follow the score in the file.",
            contents.deals_left_out,
        )
    if contents.columns_left_out:
        headings = ", ".join(contents.columns_left_out[:_SHOWN])
        yield _("Columns that are not read: %(headings)s.", headings=headings)
