"""A rubber, a past result, a drive or an evening in a few words, for the pages of an import."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorepad.drives.words.basis import caveat
from scorepad.drives.words.view import DriveView
from scorepad.drives.words.words import tricks
from scorepad.files.logic.comparing import Evening
from scorepad.files.logic.contents import WholeDrive
from scorepad.files.logic.receipts import Imported
from scorepad.files.logic.totals import totals_of
from scorepad.pad.logic import tallies
from scorepad.pad.logic.records import AnyRecord, Rubber
from scorepad.records.logic import history
from scorepad.web.language import _, ngettext
from scorepad.web.words import rules_words, words
from scorepad.whist.deal import parts

_RECORDS_SHOWN = 20


class RecordCard(NamedTuple):
    when: str
    title: str
    outcome: str
    struck: bool = False


class EveningSide(NamedTuple):
    """One version of an evening."""

    cards: list[RecordCard]
    """The first of the records that only it has."""
    more: int
    totals: dict[str, int]
    """Of the whole evening, by name."""


def card_for(record: Imported) -> RecordCard:
    if isinstance(record, WholeDrive):
        return _drive_card(record)
    result = tallies.result_of(record)
    outcome = history.worth(result) or history.totals(result)
    return RecordCard(
        words.short_date(record.evening), history.headline(result), outcome, record.struck
    )


def _drive_card(whole: WholeDrive) -> RecordCard:
    view = DriveView(whole.state, {player.id: player.name for player in whole.players})
    players = ngettext("%(num)s player", "%(num)s players", len(whole.drive.entrants))
    first = [score for place, score in view.standing.ranking if place == 1]
    outcome = _("No result yet.")
    if first and view.standing.after:
        names, total = view.names(score.card for score in first), tricks(first[0].total)
        outcome = _("Highest total: %(names)s, with %(tricks)s.", names=names, tricks=total)
    when = f"{words.short_date(whole.evening)} · {players}"
    return RecordCard(when, view.title, f"{outcome} {caveat(view)}".strip(), whole.drive.struck)


def sides_of(evening: Evening) -> list[EveningSide]:
    """Ours and theirs. A card has the date and the rules only where they set the two apart."""
    common = [copy.record for copy in evening.common]
    sides = [[copy.record for copy in side] for side in (evening.ours, evening.theirs)]
    has_rules = len({record.rules for side in sides for record in side}) > 1
    return [
        EveningSide(
            [in_full(each, len(evening.dates) > 1, has_rules) for each in side[:_RECORDS_SHOWN]],
            len(side[_RECORDS_SHOWN:]),
            _added(totals_of([*common, *side]).values()),
        )
        for side in sides
    ]


def _added(leagues: Iterable[dict[str, int]]) -> dict[str, int]:
    totals = Counter[str]()
    for points in leagues:
        totals.update(points)
    return dict(totals)


def in_full(record: AnyRecord, has_date: bool, has_rules: bool = False) -> RecordCard:
    about = [words.short_date(record.evening)] if has_date else []
    about += [rules_words.rules_name(record.rules)] if has_rules else []
    result, deals = tallies.result_of(record), _deals(record) if isinstance(record, Rubber) else ()
    outcome = history.worth(result) + (f". {', '.join(deals)}" if deals else "")
    return RecordCard(" · ".join(about), history.headline(result), outcome)


def _deals(rubber: Rubber) -> Sequence[str]:
    """The tricks of each, and any honours in brackets. Other kinds of deal are told in words."""
    said = []
    for deal in (entry.deal for entry in rubber.entries):
        told = parts(deal)
        if told.tricks and not any(told.revokes) and not told.contract:
            honours = f"\xa0({words.pair(told.honours.held)})" if told.honours else ""
            said.append(words.pair(told.tricks) + honours)
        else:
            said.append(words.describe(deal, words.sides_of(rubber)).rstrip("."))
    return said
