"""One player's score card, hand by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, assert_never

from scorepad.drives.logic.lines import CardLine, Part, lines_by_card
from scorepad.drives.logic.moves import table_of
from scorepad.drives.logic.records import Entrant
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


@dataclass
class PlayerCard:
    view: DriveView
    card: int

    @property
    def entrant(self) -> Entrant:
        return self.view.drive.entrant(self.card)

    @property
    def name(self) -> str:
        return self.view.name(self.card)

    @property
    def placed(self) -> tuple[int, Score] | None:
        standing = self.view.standing
        own = (each for each in standing.ranking if each[1].card == self.card)
        return next(own, None) if standing.after else None

    @cached_property
    def missed(self) -> list[int]:
        return list(filter(self.entrant.misses, range(1, self.view.drive.last_hand + 1)))

    @property
    def leaves_at(self) -> int:
        """The hand from which the player misses all the rest, or 0."""
        hand = self.view.drive.last_hand + 1
        while hand - 1 in self.missed:
            hand -= 1
        return hand if hand <= self.view.drive.last_hand else 0

    @property
    def sits_out(self) -> list[int]:
        rounds = enumerate(self.view.drive.rounds[: self.view.drive.last_hand], 1)
        return [hand for hand, plan in rounds if self.card in plan.sitting_out]

    def table_in(self, hand: int) -> int:
        return table_of(self.view.state, hand, self.card)

    def remarks(self) -> Iterator[str]:
        """All that sets this player's evening apart."""
        first = self.view.drive.first_hand_of(self.entrant)
        if not first:
            yield _("Does not take part.")
            return
        if first > 1:
            yield _("Joins in hand %(hand)s.", hand=first)
        if self.leaves_at:
            yield _("Leaves after hand %(hand)s.", hand=self.leaves_at - 1)
        if self.missed:
            credit = tricks(self.view.setup.credit)
            credited = _("Each missed hand scores %(tricks)s.", tricks=credit)
            yield credited if self.entrant.credited else _("Missed hands score nothing.")
        if self.entrant.stays:
            yield _("Stays at one table.")
        if hands := self.sits_out:
            yield ngettext(
                "Sits out hand %(hands)s.",
                "Sits out hands %(hands)s.",
                len(hands),
                hands=listed(map(str, hands)),
            )

    def rows(self) -> Iterator[HandRow]:
        """The hands that were entered at the tables. A drive that began on cards has none."""
        total = 0
        for line in lines_by_card(self.view.state)[self.card]:
            total += line.score or 0
            scored = "–" if line.score is None else tricks(line.score)
            yield HandRow(line.hand, self._what(line), scored, tricks(total))

    def _what(self, line: CardLine) -> str:
        match line.part:
            case Part.PLAYED if line.sitting and line.seat:
                partner = self.view.name(line.sitting.seating.cards[line.seat.partner])
                return _("Table %(table)s, with %(name)s", table=line.sitting.table, name=partner)
            case Part.PLAYED | Part.WAITING:
                return _("Not in yet")
            case Part.NOT_PLAYED:
                return _("Not played")
            case Part.SAT_OUT:
                return _("Sat out")
            case Part.MISSED:
                return _("Missed")
        assert_never(line.part)
