"""The season table of drives in words, and as CSV."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from scorepad.drives.logic.facts import in_tricks
from scorepad.drives.words.season import Order, SeasonTable
from scorepad.drives.words.words import tricks
from scorepad.pad.logic.records import Player
from scorepad.web.language import _, ngettext
from scorepad.web.words.csv_text import MARK, csv_lines, guard
from scorepad.web.words.figures import average_text, in_csv, listed, rounded

_HEADINGS = (
    *("place", "player", "drives", "wins", "total", "average"),
    *("hands", "missed_hands", "per_hand", "best", "best_of"),
)


def orders(table: SeasonTable) -> dict[Order, str]:
    """The orders to offer, with their names. "Per hand" is offered only where it tells more."""
    names = {Order.TOTAL: _("Total"), Order.AVERAGE: _("Average"), Order.BEST: _("Best drives")}
    is_uneven = table.lengths_differ or table.has_missed_hands
    return names | ({Order.HAND: _("Per hand")} if is_uneven or table.order is Order.HAND else {})


def heading(table: SeasonTable) -> str:
    if table.order is Order.BEST:
        return _("Best %(number)s", number=table.number)
    return _("Tricks") if table.order is Order.TOTAL else orders(table)[table.order]


def how_ranked(table: SeasonTable) -> str:
    if table.order is Order.BEST:
        return ngettext(
            "Ranked by the tricks in each player’s best drive.",
            "Ranked by the tricks in each player’s %(num)s best drives.",
            table.number,
        )
    return {
        Order.TOTAL: _("Ranked by the tricks in all the drives together."),
        Order.AVERAGE: _("Ranked by the average number of tricks in a drive."),
        Order.HAND: _("Ranked by the average number of tricks in a hand."),
    }[table.order]


def leaders(table: SeasonTable, players: Mapping[int, Player]) -> str:
    return listed(players[line.played.player_id].name for line in table.leaders)


def figure(order: Order, halves: Fraction) -> str:
    if order.is_average:
        return average_text(float(halves / 2)).removeprefix("+")
    return tricks(int(halves))


def cautions(table: SeasonTable) -> list[str]:
    """Why the figures do not compare like with like. The average for each hand always does."""
    if table.order is Order.HAND:
        return []
    said = []
    if table.lengths_differ:
        said.append(
            _(
                "The drives differ in length, from %(fewest)s to %(most)s hands, and a longer one "
                "gives more tricks.",
                fewest=min(table.lengths),
                most=max(table.lengths),
            )
        )
    if table.has_missed_hands:
        said.append(
            _("Those who came late or left early have no tricks for the hands they missed.")
        )
    return said


def write_season(
    table: SeasonTable, players: Mapping[int, Player], separator: str = ","
) -> Iterator[str]:
    """A row for each player. One who has been to too few drives has an empty place."""

    def total(halves: int) -> str:
        return in_csv(in_tricks(halves), separator)

    def average(halves: Fraction) -> str:
        return in_csv(rounded(float(halves / 2), 2), separator)

    yield MARK + csv_lines([_HEADINGS], separator)
    for place, halves, played in table.everyone:
        is_best = table.order is Order.BEST
        row = (
            *(place or "", guard(players[played.player_id].name), played.drives, played.wins),
            *(total(played.total), average(played.figure(Order.AVERAGE))),
            *(played.hands, played.missed, average(played.figure(Order.HAND))),
            *((total(int(halves)), table.number) if is_best else ("", "")),
        )
        yield csv_lines([row], separator)
