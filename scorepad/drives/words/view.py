"""A drive with its players' names, as every page and sheet shows it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from scorepad.drives.logic.checking import Check, ScoreCards
from scorepad.drives.logic.records import Count, Drive, Scoring, Setup
from scorepad.drives.logic.scores import Standing, standing_of
from scorepad.drives.logic.state import DriveState
from scorepad.drives.rules.ranking import Among, Prize
from scorepad.drives.words import words
from scorepad.drives.words.adding_up import verdict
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

    def gap(self, check: Check) -> str:
        """What the cards that are missing would have to be."""
        missing = len(check.missing)
        many = ngettext("%(num)s player", "%(num)s players", missing)
        return ngettext(
            "The card of %(names)s is missing. It would have to be %(tricks)s.",
            "The cards of %(names)s are missing. Together they would have to be %(tricks)s.",
            missing,
            names=self.names(check.missing) if missing <= words.MOST_NAMED else many,
            tricks=words.tricks(-check.excess),
        )

    def notes(self) -> Iterator[str]:
        """What the result rests on, where that is not a whole drive that adds up."""
        drive, ranked_by = self.drive, self.standing.check and self.standing.check.count
        if drive.struck:
            yield _("This drive is struck out, and does not count.")
        if drive.ended_after:
            said = {"hand": drive.ended_after, "hands": drive.setup.hands}
            yield _("Ended early, after hand %(hand)s of %(hands)s.", **said)
        for count in filter(drive.is_typed, Count if drive.setup.scoring is Scoring.CARDS else ()):
            check = self.cards.check(count)
            if not check.adds_up and (check.is_accepted or count is not ranked_by):
                told = self.gap(check) if check.missing and check.is_accepted else verdict(check)
                yield f"{words.count_name(count)}: {told}"
            has_halves = drive.has_break and drive.setup.prizes.halves is not Among.NOBODY
            if has_halves and count is Count.BREAK is not ranked_by and not check.is_settled:
                yield _("The halves have no prizes until those totals add up or are accepted.")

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
