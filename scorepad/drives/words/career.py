"""One player's drives: each result, the best of them, and each season's place."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from scorepad.drives.logic.scores import DriveSummary, Final
from scorepad.drives.words.season import SeasonRow, counting, length_of, season_table
from scorepad.pad.logic.records import Pad
from scorepad.records.logic.periods import Period, by_season


class DriveResult(NamedTuple):
    drive: DriveSummary
    final: Final

    @property
    def missed(self) -> int:
        return length_of(self.drive) - self.final.hands


class OwnSeason(NamedTuple):
    period: Period
    line: SeasonRow
    """In the table by total."""
    players: int
    is_over: bool
    cards: list[DriveResult]
    """Newest first."""


@dataclass(frozen=True)
class DriveCareer:
    seasons: list[OwnSeason]
    """The latest is first."""

    def season(self, year: int | None) -> OwnSeason:
        """The season that starts in that year, or else the latest."""
        return next((each for each in self.seasons if each.period.year == year), self.seasons[0])

    @cached_property
    def cards(self) -> list[DriveResult]:
        return [card for season in self.seasons for card in season.cards]

    @property
    def wins(self) -> int:
        return sum(season.line.played.wins for season in self.seasons)

    @property
    def best_place(self) -> int:
        return min(card.final.place for card in self.cards)

    @property
    def best(self) -> list[DriveResult]:
        """Each card that has the player's highest total."""
        highest = max(card.final.total for card in self.cards)
        return [card for card in self.cards if card.final.total == highest]


def drive_career(
    pad: Pad, player_id: int, drives: Sequence[DriveSummary], today: date
) -> DriveCareer | None:
    """A player's drives by season. None if they have no result in a drive that counts."""
    seasons = []
    for period, held in by_season(pad, counting(drives), attrgetter("evening")):
        cards = [
            DriveResult(d, final)
            for d in held
            for final in d.finals
            if final.player_id == player_id
        ]
        if cards:
            placed = season_table(held).placed
            own = next(line for line in placed if line.played.player_id == player_id)
            seasons.append(OwnSeason(period, own, len(placed), period.last < today, cards[::-1]))
    return DriveCareer(seasons[::-1]) if seasons else None
