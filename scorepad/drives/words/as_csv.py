"""Drives as CSV: a row for each player in each drive, in the order of its ranking."""

from collections.abc import Iterable, Iterator
from functools import cache

from scorepad.drives.logic.facts import in_tricks
from scorepad.drives.rules.ranking import Contest
from scorepad.drives.words.view import DriveView
from scorepad.web.words.csv_text import MARK, csv_lines, guard
from scorepad.web.words.figures import in_csv

DRIVE_EXPORT = (
    *("place", "card", "name", "total", "first_half", "second_half"),
    *("drive", "date", "drive_name", "final"),
)


_CONTESTS = (Contest.HIGHEST, Contest.FIRST_HALF, Contest.SECOND_HALF)


def write_drives(views: Iterable[DriveView], separator: str = ",") -> Iterator[str]:
    """The CSV in pieces. Only a drive that is scored at the tables has a score for each hand.

    The headings depend on every drive, so each one's rows are kept, and the drive itself is not.
    """
    hands, drives = 0, []
    for view in views:
        hands = max(hands, 0 if view.standing.check else view.drive.last_hand)
        drives.append(list(_rows(view, separator)))
    headings = [*DRIVE_EXPORT, *(f"hand_{hand}" for hand in range(1, hands + 1))]
    yield MARK + csv_lines([headings], separator)
    for rows in drives:
        yield csv_lines([row + [""] * (len(headings) - len(row)) for row in rows], separator)


def _rows(view: DriveView, separator: str) -> Iterator[list[object]]:
    @cache
    def tricks(halves: int | None) -> str:
        return "" if halves is None else in_csv(in_tricks(halves), separator)

    entered = 0 if view.standing.check else view.standing.after
    final = "yes" if view.standing.is_final else "no"
    for place, score in view.standing.ranking:
        yield [
            *(place, score.card, guard(view.name(score.card))),
            *(tricks(score.in_contest(contest)) for contest in _CONTESTS),
            *(view.drive.id, view.setup.evening, guard(view.setup.name), final),
            *(tricks(line.score) for line in view.cards.lines[score.card][:entered]),
        ]
