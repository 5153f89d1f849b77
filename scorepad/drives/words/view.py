"""A drive with its players' names, as every page and sheet shows it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from scorepad.drives.logic.checking import ScoreCards
from scorepad.drives.logic.records import Drive, Setup
from scorepad.drives.logic.scores import Standing, standing_of
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.ranking import Prize
from scorepad.drives.words import words
from scorepad.web.language import _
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

    def seated(self, card: int, hand: int) -> str:
        """The name for a seat, which a player who has gone home may still hold."""
        is_gone = self.drive.entrant(card).misses(hand)
        return _("%(name)s (gone home)", name=self.name(card)) if is_gone else self.name(card)

    @cached_property
    def cards(self) -> ScoreCards:
        return ScoreCards(self.state)

    @cached_property
    def standing(self) -> Standing:
        return standing_of(self.cards)
