"""What a change to a drive does, in words: before it is stored, and for the hall afterwards."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from scorepad.drives.logic.changing import Unconfirmed
from scorepad.drives.logic.lines import CardLine, Part
from scorepad.drives.logic.records import Scoring
from scorepad.drives.words import basis
from scorepad.drives.words.view import DriveView
from scorepad.drives.words.words import tables, tricks
from scorepad.web.language import _
from scorepad.web.words.words import seat_name


def places(view: DriveView, lines: Iterable[tuple[int, CardLine]]) -> Iterator[str]:
    """Where each of these players is in a hand."""
    for card, line in lines:
        said = {"name": view.name(card), "table": line.table, "seat": seat_name(line.seat)}
        said["tricks"] = tricks(view.setup.credit)
        if line.part is Part.NOT_PLAYED_OUT:
            yield _("%(name)s gets %(tricks)s for a hand not played out.", **said)
        elif line.table:
            yield _("%(name)s goes to table %(table)s, as %(seat)s.", **said)
        elif line.is_played:
            yield _("%(name)s plays.", **said)
        elif line.part is Part.SAT_OUT:
            yield _("%(name)s sits out.", **said)
        elif view.setup.scoring is Scoring.CARDS and view.drive.left_seat(card, line.hand):
            yield _("%(name)s is away. The others at that table write %(tricks)s.", **said)
        else:
            yield _("%(name)s is away.", **said)


def closing(view: DriveView, hand: int) -> Iterator[str]:
    if closed := range(view.drive.tables_in(hand) + 1, view.drive.tables_in(hand - 1) + 1):
        yield _("Closing: %(tables)s.", tables=tables(closed))
        yield _("Those who would have played there take the free seats.")


def preview(asked: Unconfirmed) -> Iterator[tuple[str, list[str]]]:
    """Each heading with its sentences."""
    view, effects = DriveView(asked.after, asked.names), asked.effects
    seated = {each.was.hand for each in asked.told if each.was.seating.is_whole}
    for hand, shifts in groupby(asked.told, lambda each: each.now.hand):
        heading = _("Hand %(hand)s", hand=hand)
        if hand <= asked.played:
            heading = _("Hand %(hand)s, which has been played", hand=hand)
        elif hand == asked.played + 1 or hand in seated:
            heading = _("Hand %(hand)s, which may be in play", hand=hand)
        moved = places(view, ((card, now) for card, _was, now in shifts))
        yield heading, [*closing(view, hand), *moved]
    later = set(effects.shifts) - set(asked.told)
    if any(Part.SAT_OUT in (was.part, now.part) for _card, was, now in later):
        told = _("The turns to sit out change. Go by the big screen, not by the printed cards.")
        yield _("Later hands"), [told]
    if gains := effects.gains:
        by_gain = groupby(sorted(sorted(gains), key=gains.__getitem__), gains.__getitem__)
        said = [f"{view.names(cards)}: {'+' * (gain > 0)}{tricks(gain)}" for gain, cards in by_gain]
        yield _("Tricks"), said
    if effects.cleared:
        yield _("These typed totals are cleared"), [view.names(effects.cleared)]
    for check in effects.incomplete:
        advice = _("If that cannot be so, a total is wrong. Add up the prize winners’ cards again.")
        yield _("The totals cannot be checked"), [basis.gap(view, check), advice]
