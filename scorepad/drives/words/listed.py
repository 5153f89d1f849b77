"""A drive as one line in a list."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from scorepad.drives.logic.scores import DriveSummary, Final
from scorepad.drives.words import words
from scorepad.pad.logic.records import Player
from scorepad.web.language import _, ngettext
from scorepad.web.words.figures import listed


@dataclass(frozen=True, slots=True)
class ListedDrive:
    summary: DriveSummary
    winners: list[str]
    """Their names. Nobody has won if all are level."""

    @property
    def title(self) -> str:
        return words.title(self.summary.name)

    @property
    def players(self) -> str:
        return ngettext("%(num)s player", "%(num)s players", len(self.summary.finals))

    @property
    def won(self) -> str:
        """Who won, with how many tricks, or why nobody did."""
        if self.summary.struck:
            return _("Struck out")
        if not self.summary.finals:
            return _("Not finished")
        if not self.winners:
            return _("All level")
        tricks = words.tricks(self.summary.finals[0].total)
        return _("%(names)s won, %(tricks)s tricks", names=listed(self.winners), tricks=tricks)


def newest_first(
    drives: Iterable[DriveSummary], players: Mapping[int, Player]
) -> list[ListedDrive]:
    def name(final: Final) -> str:
        player = players.get(final.player_id)
        return player.name if player else words.card_name(final.card)

    def winners(finals: tuple[Final, ...]) -> list[str]:
        first = [name(final) for final in finals if final.place == 1]
        return first if len(first) < len(finals) else []

    return [ListedDrive(drive, winners(drive.finals)) for drive in drives][::-1]
