"""A drive with its players' names, as every page and sheet shows it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from scorepad.drives.logic.records import Count, Drive, Setup
from scorepad.drives.logic.scores import Standing, standing_of
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.ranking import Prize
from scorepad.drives.words import words
from scorepad.web.language import _, ngettext
from scorepad.web.words.figures import listed


@dataclass
class DriveView:
    state: DriveState
    player_names: Mapping[int, str]
    """By the players' ids."""

    @property
    def drive(self) -> Drive:
        return self.state.drive

    @property
    def setup(self) -> Setup:
        return self.drive.setup

    @property
    def title(self) -> str:
        return words.title(self.setup.name)

    def own_name(self, card: int) -> str:
        """The name of the card's player, or nothing if it has none."""
        return self.player_names.get(self.drive.entrant(card).player_id, "")

    def name(self, card: int) -> str:
        return self.own_name(card) or words.card_name(card)

    def names(self, cards: Iterable[int]) -> str:
        return listed(map(self.name, cards))

    def winners(self, prize: Prize) -> str:
        return listed(" & ".join(map(self.name, cards)) for cards in prize.winners)

    @cached_property
    def standing(self) -> Standing:
        return standing_of(self.state)

    @property
    def caveat(self) -> str:
        """Why the ranking is provisional. It is empty if it is final, or if there is none yet."""
        standing, check = self.standing, self.standing.check
        if standing.is_final or not standing.after:
            return ""
        if standing.behind:
            tables = words.tables(each.table for each in standing.behind)
            return _("Provisional: waiting for %(tables)s.", tables=tables)
        if check and check.missing and not check.is_accepted:
            return ngettext(
                "Provisional: %(num)s card is still to come.",
                "Provisional: %(num)s cards are still to come.",
                len(check.missing),
            )
        if check and check.count is Count.END:
            return _("Provisional: the cards do not add up yet.")
        return _(
            "Provisional: after hand %(hand)s of %(hands)s.",
            hand=standing.after,
            hands=self.drive.last_hand,
        )
