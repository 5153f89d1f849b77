"""One player's results in one league: form, partners, opponents, best evening and places."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from scorepad.pad.logic.records import Pad, Player
from scorepad.pad.logic.tallies import Result
from scorepad.records.logic.seasons import Season, seasons
from scorepad.records.logic.standings import Record, Records, order_of_merit
from scorepad.whist.seats import Side

RUBBERS_OF_FORM = 10
EVENINGS_OF_FORM = 5
_Seated = tuple[Result, int]
"""A result, and where the player stands among its players."""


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
    own = [
        (result, seat)
        for result in results
        for seat, seated in enumerate(result.players)
        if seated.id == player.id
    ]
    if not own:
        return None
    evenings: dict[date, int] = {}
    for result, seat in own:
        evenings[result.evening] = evenings.get(result.evening, 0) + result.points[seat]
    finished = [each for each in own if (tally := each[0].tally) and tally.value is not None]
    record, partners, opponents = _rubbers(player, finished)
    record.net, record.evenings = sum(evenings.values()), set(evenings)
    record.totalled = {result.evening for result, _seat in own if not result.tally}
    come = [each for each in finished if each[0].evening <= tonight]
    best = max(evenings.values())
    return Career(
        record,
        [(result, result.points[seat]) for result, seat in come[-RUBBERS_OF_FORM:]],
        [each for each in evenings.items() if each[0] <= tonight][-EVENINGS_OF_FORM:],
        [(evening, points) for evening, points in evenings.items() if points == best],
        partners,
        opponents,
        [
            (season, placed)
            for season in seasons(pad, results, tonight)
            for placed in season.ranking.everyone
            if placed.players[0].id == player.id
        ],
    )


def _rubbers(
    player: Player, finished: Sequence[_Seated]
) -> tuple[Record, list[Record], list[Record]]:
    """The player's own record in these rubbers, then that with each partner and each opponent."""
    own = Record((player,))
    partners, opponents = Records(), Records()
    for result, seat in finished:
        # Partners stand side by side, in places 0 and 1, or 2 and 3.
        four = result.players
        against = opponents.of(four[seat ^ 2]), opponents.of(four[seat ^ 3])
        credited = own, partners.of(four[seat ^ 1]), *against
        winner, points = result.tally and result.tally.winner, result.points[seat]
        has_won = winner is (Side.NS if seat < 2 else Side.EW)
        for record in credited:
            record.net += points
            if has_won:
                record.rubbers_won += 1
            elif winner:
                record.rubbers_lost += 1
            else:
                record.rubbers_drawn += 1
        own.run = own.run + 1 if has_won else 0
        own.longest_run = max(own.longest_run, own.run)
    return (
        own,
        sorted(partners.values(), key=order_of_merit),
        sorted(opponents.values(), key=order_of_merit),
    )
