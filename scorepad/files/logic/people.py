"""Which of the pad's players each name in a file means."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from scorepad.pad.logic.names import name_key, spelling_key
from scorepad.pad.logic.players import close_to
from scorepad.pad.logic.records import Player
from scorepad.pad.logic.versions import name_mark

PlayerMap = dict[int, Player]
"""The pad's player for each id in the file. A newcomer has an id that the pad has never used."""
_MOST_QUESTIONS = 30
_MOST_NAMES_COMPARED = 150


@dataclass(frozen=True, slots=True)
class NameQuestion:
    """Is this new name another spelling of one of those?"""

    player: Player
    guesses: Sequence[Player]


class People:
    """The names in a file, beside the pad's players."""

    def __init__(
        self,
        own: Mapping[int, Player],
        last_id: int,
        listed: Iterable[Player],
        together: Iterable[Iterable[Player]],
    ) -> None:
        """`together` has the players of each rubber, past result and drive."""
        self.own, self._last_id = own, last_id
        self.named = {player.id: player for player in listed}
        self._played_in: dict[int, set[int]] = defaultdict(set)
        """The different groups that each has played in, by number."""
        results: Counter[int] = Counter()
        for number, (players, times) in enumerate(Counter(map(tuple, together)).items()):
            for player in dict.fromkeys(players):
                self.named.setdefault(player.id, player)
                self._played_in[player.id].add(number)
                results[player.id] += times
        self._by_name = self._matched_by_name()
        self._others = [player for player in self.named.values() if player.id not in self._by_name]
        # Of two spellings, the more common one is the name.
        self._common_first = sorted(self._others, key=lambda one: -results[one.id])

    def _matched_by_name(self) -> PlayerMap:
        """The same spelling is matched first, so two players whose names are alike stay two."""
        wanted = {spelling_key(player.name) for player in self.named.values()}
        spelt = {spelling_key(player.name): player for player in self.own.values()}
        alike = {
            name_key(player.name): player for key, player in spelt.items() if key not in wanted
        }
        found = (
            (key, spelt.get(spelling_key(player.name)) or alike.pop(name_key(player.name), None))
            for key, player in self.named.items()
        )
        return {key: player for key, player in found if player}

    def _spellings(self) -> dict[str, Player]:
        return {name_mark(name): own for own in self.own.values() for name in own.spellings}

    def player_map(self, same_as: Mapping[int, str]) -> PlayerMap:
        """`same_as` has the `name_mark` of whoever some of the file's new names stand for.

        A player's own name comes first, then that, and then a spelling that the pad remembers.
        Two who sat together in the file are never made one.
        """
        player_map, spellings = dict(self._by_name), self._spellings()
        by_mark = {name_mark(player.name): player for player in self.own.values()}
        ids = {player.id: key for key, player in enumerate(self._others, self._last_id + 1)}
        seen_in = defaultdict(
            set, {own.id: set(self._played_in[key]) for key, own in player_map.items()}
        )
        for player in self._common_first:
            mark, played_in = name_mark(player.name), self._played_in[player.id]
            own = by_mark.get(same_as[player.id]) if player.id in same_as else spellings.get(mark)
            if own is None or not played_in.isdisjoint(seen_in[own.id]):
                own = replace(player, id=ids[player.id], waiting=False)
            player_map[player.id] = own
            by_mark.setdefault(mark, own)
            seen_in[own.id] |= played_in
        return player_map

    def aliases(self, player_map: PlayerMap) -> dict[str, str]:
        """For each name that is no player's own, the name that it stands for. Both are marks."""
        meant = self._spellings() | {
            name_mark(one.name): player_map[one.id] for one in self._others
        }
        taken = {name_mark(player.name) for player in self.own.values()}
        return {mark: name_mark(own.name) for mark, own in meant.items() if mark not in taken}

    def is_new(self, player: Player) -> bool:
        return player.id not in self.own

    def questions(self, *, within_file: bool) -> list[NameQuestion]:
        """About the new names that are close to one in the pad, or also to another in the file."""
        player_map, seen_in = self.player_map({}), defaultdict[int, set[int]](set)
        for key, own in player_map.items():
            seen_in[own.id] |= self._played_in[key]
        others, questions = dict(self.own), []
        newcomers = (one for one in self._common_first if self.is_new(player_map[one.id]))
        for player in islice(newcomers, _MOST_NAMES_COMPARED):
            played_in = self._played_in[player.id]
            apart = (others[key] for key in others if seen_in[key].isdisjoint(played_in))
            if played_in and (guesses := close_to(player.name, apart)):
                questions.append(NameQuestion(player, guesses))
            if within_file:
                others[player_map[player.id].id] = player_map[player.id]
        return questions[:_MOST_QUESTIONS]
