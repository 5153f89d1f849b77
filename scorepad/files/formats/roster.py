"""The players that a file names."""

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key, player_name, spelling_key, stored_name
from scorepad.pad.logic.records import Player
from scorepad.whist.seats import BySeat

NOBODY = Player(0, "")
"""The stand-in player for a seat that a spreadsheet gives no name for."""


class Roster:
    """Gives every spelling of a name the same player, who keeps the first spelling.

    In Scorepad's own export, those who were two players in the pad stay two.
    """

    def __init__(self, *, exported: bool = True) -> None:
        self.exported = exported
        self._name = stored_name if exported else player_name
        self._key = spelling_key if exported else name_key
        self._by_key: dict[str, Player] = {}
        self._by_spelling: dict[str, Player] = {}

    @property
    def players(self) -> list[Player]:
        return list(self._by_key.values())

    def player(self, typed: str) -> Player:
        if typed not in self._by_spelling:
            name = self._name(typed)
            newcomer = Player(len(self._by_key) + 1, name)
            self._by_spelling[typed] = self._by_key.setdefault(self._key(name), newcomer)
            if len(self._by_key) > limits.PLAYERS:
                raise Refused(WhyRefused.TOO_MANY_PLAYERS)
        return self._by_spelling[typed]


def check_seats(seats: BySeat[Player]) -> None:
    named = [player.id for player in seats if player is not NOBODY]
    if len(set(named)) < len(named):
        raise Refused(WhyRefused.SEATED_TWICE)
