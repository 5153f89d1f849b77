"""One player's results in one league: form, partners, opponents, best evening and places."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from scorepad.pad.logic.records import Pad, Player
from scorepad.pad.logic.tallies import Result
from scorepad.records.logic.seasons import Season, seasons
from scorepad.records.logic.standings import Record, Records, order_of_merit

RUBBERS_OF_FORM = 10
EVENINGS_OF_FORM = 5


@dataclass(frozen=True, slots=True)
class Career:
    record: Record
    """Points, rubbers, runs and evenings. Games are not counted."""
    last_rubbers: list[tuple[Result, int]]
    """The latest finished rubbers and what the player won in each, oldest first."""
    last_evenings: list[tuple[date, int]]
    best_evenings: list[tuple[date, int]]
    """All the evenings that share the player's best total."""
    partners: list[Record]
    """What the player has won with each partner, best first."""
    opponents: list[Record]
    """What the player has won against each opponent, best first."""
    places: list[tuple[Season, Record]]
    """The latest season first."""

    @property
    def best_partners(self) -> list[Record]:
        return [partner for partner in self.partners if partner.net == self.partners[0].net]


def career(pad: Pad, player: Player, results: Sequence[Result], tonight: date) -> Career | None:
    """A player's career in one league's results, oldest first. None if they are in none."""
    record, partners, opponents = Record((player,)), Records(), Records()
    evenings: dict[date, int] = {}
    rubbers = []
    for result in results:
        for index, seated in enumerate(result.players):
            if seated.id != player.id:
                continue
            record.add(result, index)
            evenings[result.evening] = evenings.get(result.evening, 0) + result.points[index]
            if result.tally and result.is_finished:
                rubbers.append((result, result.points[index]))
                # Partners stand side by side, at 0 and 1, or at 2 and 3.
                partners.of(result.players[index ^ 1]).add(result, index)
                opponents.of(result.players[index ^ 2]).add(result, index)
                opponents.of(result.players[index ^ 3]).add(result, index)
    if not evenings:
        return None
    best = max(evenings.values())
    return Career(
        record,
        [each for each in rubbers if each[0].evening <= tonight][-RUBBERS_OF_FORM:],
        [each for each in evenings.items() if each[0] <= tonight][-EVENINGS_OF_FORM:],
        [(evening, points) for evening, points in evenings.items() if points == best],
        sorted(partners.values(), key=order_of_merit),
        sorted(opponents.values(), key=order_of_merit),
        [
            (season, placed)
            for season in seasons(pad, results, tonight)
            for placed in season.ranking.everyone
            if placed.players[0].id == player.id
        ],
    )
