"""One player's score card, hand by hand."""

from collections.abc import Iterator
from typing import NamedTuple

from scorepad.drives.logic.lines import CardLine, Part, total_of
from scorepad.drives.rules.ranking import Score
from scorepad.drives.words.view import DriveView
from scorepad.drives.words.words import tricks
from scorepad.web.language import _, ngettext
from scorepad.web.words.figures import listed


class HandRow(NamedTuple):
    hand: int
    what: str
    tricks: str
    total: str


class PlayerCard:
    def __init__(self, view: DriveView, card: int) -> None:
        self.view, self.card, self.entrant = view, card, view.drive.entrant(card)
        self.name, self.lines = view.name(card), view.cards.lines[card]
        self.joins_at = view.drive.first_hand_of(self.entrant)
        last = max((line.hand for line in self.lines if line.is_there), default=0)
        self.leaves_at = last + 1 if last < view.drive.last_hand else 0
        """The hand from which the player misses all the rest, or 0."""

    @property
    def placed(self) -> tuple[int, Score] | None:
        standing = self.view.standing
        own = (each for each in standing.ranking if each[1].card == self.card)
        return next(own, None) if standing.after else None

    def remarks(self) -> Iterator[str]:
        """All that sets this player's evening apart."""
        if not self.joins_at:
            yield _("Does not take part.")
            return
        if self.joins_at > 1:
            yield _("Joins in hand %(hand)s.", hand=self.joins_at)
            credit = tricks(self.lines[0].score or 0)
            yield _("Each hand before that scores %(tricks)s.", tricks=credit)
        if self.leaves_at:
            yield _("Leaves after hand %(hand)s.", hand=self.leaves_at - 1)
        if self.entrant.stays:
            yield _("Stays at one table.")
        if hands := [str(line.hand) for line in self.lines if line.part is Part.SAT_OUT]:
            yield ngettext(
                "Sits out hand %(hands)s.",
                "Sits out hands %(hands)s.",
                len(hands),
                hands=listed(hands),
            )

    def rows(self) -> Iterator[HandRow]:
        """The hands that were entered at the tables. A drive that began on cards has none."""
        for line in self.lines[: self.view.state.furthest()]:
            scored = "–" if line.score is None else tricks(line.score)
            total = tricks(total_of(self.lines[: line.hand]))
            yield HandRow(line.hand, self._what(line), scored, total)

    def _what(self, line: CardLine) -> str:
        if line.is_played and line.score is not None:
            partner = self.view.seated(line.seating.cards[line.seat.partner], line.hand)
            return _("Table %(table)s, with %(name)s", table=line.table, name=partner)
        return {
            Part.PLAYED: _("Not in yet"),
            Part.SAT_OUT: _("Sat out"),
            Part.NOT_YET_COME: _("Not yet come"),
            Part.GONE_HOME: _("Gone home"),
            Part.NOT_PLAYED_OUT: _("Not played out"),
        }[line.part]
