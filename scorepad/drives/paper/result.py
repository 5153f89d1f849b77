"""A drive's result: the prizes and the ranking, for one page and for a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from scorepad.drives.paper import common
from scorepad.drives.paper.common import Head
from scorepad.drives.rules.ranking import Contest, Prize
from scorepad.drives.words import words
from scorepad.drives.words.view import DriveView
from scorepad.paper.logic.keepsake import Keepsake, Place
from scorepad.web.language import _, ngettext
from scorepad.web.words.figures import listed

_FEW_PRIZES = 6
_MOST_IN_COLUMNS = (14, 50, 111, 220)
"""The most players that go in one column, in two, and so on."""
_LETTERS_WITH_FEW, _LETTERS_WITH_MANY = 130, 64
_TOP_PLACES, _MOST_AT_THE_TOP = 10, 16


@dataclass(frozen=True, slots=True)
class Award:
    title: str
    winners: str
    in_short: str
    """As many of the winners as paper has room for."""
    figure: str
    """The tricks, and whether it is a tie or was won by a cut."""
    is_first: bool


@dataclass(frozen=True, slots=True)
class Result:
    head: Head
    facts: str
    warnings: Sequence[str]
    """These say why the result is not that of a whole drive, such as that it ended early."""
    prizes_title: str
    awards: Sequence[Award]
    places: Sequence[Place]

    @property
    def has_many_prizes(self) -> bool:
        return len(self.awards) > _FEW_PRIZES

    @property
    def prizes_across(self) -> int:
        count = len(self.awards)
        return 4 if self.has_many_prizes else 2 if count == 4 else min(count, 3)

    @property
    def columns(self) -> list[Sequence[Place]]:
        count = 1 + sum(len(self.places) > most for most in _MOST_IN_COLUMNS)
        return common.in_columns(self.places, count)


def result_of(view: DriveView) -> Result:
    standing = view.standing
    letters = _LETTERS_WITH_MANY if len(standing.prizes) > _FEW_PRIZES else _LETTERS_WITH_FEW
    places = [
        Place(str(place), view.name(score.card), (words.tricks(score.total),), place == 1)
        for place, score in (standing.ranking if standing.after else ())
    ]
    players = ngettext("%(num)s player", "%(num)s players", len(common.taking_part(view.drive)))
    hands = ngettext("%(num)s hand", "%(num)s hands", view.drive.last_hand)
    return Result(
        common.head_of(view),
        f"{players} · {hands}",
        list(_warnings(view)),
        _("Prizes") if standing.is_final else _("Prizes, as things stand"),
        [_award(view, prize, letters) for prize in standing.prizes],
        places,
    )


def keepsake_of(view: DriveView, result: Result) -> Keepsake:
    """Return the winner and the top places. A tie for the last of them is dropped if too long."""
    head, standing, places = result.head, view.standing, result.places
    if not places:
        return Keepsake(head.title, head.date, _("There is no result yet."))
    best = [[score.card] for place, score in standing.ranking if place == 1]
    overall = (p for p in standing.prizes if p.contest is Contest.HIGHEST and not p.direction)
    leaders = next((prize.winners for prize in overall), best)
    top = [place for place in places if int(place.rank) <= _TOP_PLACES]
    if len(top) > _MOST_AT_THE_TOP:
        top = [place for place in top if place.rank != top[-1].rank]
    return Keepsake(
        head.title,
        head.date,
        _("Highest total") if standing.is_final else _("Highest total so far"),
        _in_short(view, leaders, _LETTERS_WITH_MANY),
        _tricks(standing.ranking[0][1].total),
        (_("Tricks"),),
        top[:_MOST_AT_THE_TOP],
        result.facts,
    )


def _warnings(view: DriveView) -> Iterator[str]:
    drive = view.drive
    if drive.struck:
        yield _("This drive is struck out, and does not count.")
    if not view.standing.after:
        yield _("There is no result yet.")
    if view.caveat:
        yield view.caveat
    if drive.ended_after:
        yield _(
            "Ended early, after hand %(hand)s of %(hands)s.",
            hand=drive.ended_after,
            hands=drive.setup.hands,
        )


def _tricks(halves: int) -> str:
    one_or_more = 1 if halves == 2 else 2
    return ngettext(
        "%(tricks)s trick", "%(tricks)s tricks", one_or_more, tricks=words.tricks(halves)
    )


def _award(view: DriveView, prize: Prize, letters: int) -> Award:
    figure = _tricks(prize.score)
    if prize.by_cut:
        figure = _("%(tricks)s, won the cut", tricks=figure)
    elif len(prize.winners) > 1:
        figure = _("%(tricks)s, a tie", tricks=figure)
    is_first = prize.contest is Contest.HIGHEST and prize.place == 1
    in_short = _in_short(view, prize.winners, letters)
    return Award(words.prize_name(prize), view.winners(prize), in_short, figure, is_first)


def _in_short(view: DriveView, winners: Sequence[Sequence[int]], letters: int) -> str:
    """As many of the winners as fit in so many letters. Early on, half the hall can tie."""
    names = [" & ".join(map(view.name, cards)) for cards in winners]
    fit = max(1, sum(length <= letters for length in accumulate(len(n) + 2 for n in names)))
    if fit >= len(names) - 1:
        return listed(names)
    others = sum(map(len, winners[fit:]))
    return listed([*names[:fit], _("%(number)s others", number=others)])
