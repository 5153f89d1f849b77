"""A rubber, a past result or a drive in a few words, and what an import changes in it."""

from collections.abc import Iterator
from typing import NamedTuple

from scorepad.drives.words.view import DriveView
from scorepad.drives.words.words import tricks
from scorepad.files.logic.contents import WholeDrive
from scorepad.files.logic.plan import Update
from scorepad.files.logic.receipts import Imported
from scorepad.files.logic.versions import AnyRecord, align, deal_marks
from scorepad.pad.logic.records import PastResult, Rubber
from scorepad.records.logic.history import counts, headline, worth
from scorepad.web.language import _, ngettext
from scorepad.web.words import rules_words, words

_DEALS_SHOWN = 8


class Card(NamedTuple):
    when: str
    title: str
    outcome: str
    struck: bool


class Difference(NamedTuple):
    what: str
    before: str
    """This or `after` is empty for something that is added or removed."""
    after: str


def card_for(record: Imported) -> Card:
    if isinstance(record, WholeDrive):
        return _drive_card(record)
    when = f"{words.long_date(record.evening)} · {rules_words.rules_name(record.rules)}"
    return Card(when, headline(record), _outcome(record), record.struck)


def _drive_card(whole: WholeDrive) -> Card:
    view = DriveView(whole.state, {player.id: player.name for player in whole.players})
    players = ngettext("%(num)s player", "%(num)s players", len(whole.drive.entrants))
    first = [score for place, score in view.standing.ranking if place == 1]
    outcome = _("No result yet.")
    if first and view.standing.after:
        names, total = view.names(score.card for score in first), tricks(first[0].total)
        outcome = _("Highest total: %(names)s, with %(tricks)s.", names=names, tricks=total)
    when = f"{words.long_date(whole.evening)} · {players}"
    return Card(when, view.title, f"{outcome} {view.caveat}".strip(), whole.drive.struck)


def _outcome(record: AnyRecord) -> str:
    if isinstance(record, Rubber):
        return " · ".join(filter(None, (words.game_scores(record.score), worth(record))))
    if record.is_rubber:
        return worth(record)
    best_first = sorted(record.scores, key=lambda score: -score[1])
    return ", ".join(f"{player.name}\N{NO-BREAK SPACE}{_signed(won)}" for player, won in best_first)


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def differences(update: Update) -> list[Difference]:
    old, new = update.before, update.after
    if new.struck:
        return [Difference(_("Its deals go into the other rubbers"), _outcome(old), "")]
    rows = [
        Difference(_("Date"), words.short_date(old.evening), words.short_date(new.evening)),
        Difference(
            _("Rules"), rules_words.rules_name(old.rules), rules_words.rules_name(new.rules)
        ),
        Difference(_("Note"), old.note, new.note),
    ]
    if isinstance(old, Rubber) and isinstance(new, Rubber):
        for (seat, was), player in zip(old.seats.items(), new.seats, strict=True):
            rows.append(Difference(words.seat_name(seat), was.name, player.name))
        deals = list(_deals(old, new))
        rows += deals[:_DEALS_SHOWN]
        if more := len(deals[_DEALS_SHOWN:]):
            said = ngettext("%(num)s more deal", "%(num)s more deals", more)
            rows.append(Difference(_("Also changed"), "", said))
    elif isinstance(old, PastResult) and isinstance(new, PastResult) and not old.is_rubber:
        return [row for row in (*rows, *_totals(old, new)) if row.before != row.after]
    else:
        rows.append(Difference(_("Players"), headline(old), headline(new)))
    rows.append(Difference(_("Result"), _outcome(old), _outcome(new)))
    return [row for row in rows if row.before != row.after]


def _deals(old: Rubber, new: Rubber) -> Iterator[Difference]:
    places = align(deal_marks(old.entries), deal_marks(new.entries))
    was_at = {after: before for before, after in places.items()}
    for index, line in enumerate(new.lines):
        was = old.lines[was_at[index]] if index in was_at else None
        if was is None or was.entry.deal != line.entry.deal:
            before, after = _told(old, was_at[index]) if was else "", _told(new, index)
            if was and before == after:
                before, after = _in_full(old, was_at[index]), _in_full(new, index)
            yield Difference(_deal_name(line.number), before, after)
    for index, line in enumerate(old.lines):
        if index not in places:
            yield Difference(_deal_name(line.number), _told(old, index), "")


def _deal_name(number: int) -> str:
    return _("Deal %(number)s", number=number) if number else _("The score from paper")


def _told(rubber: Rubber, index: int) -> str:
    return " · ".join(counts(rubber.lines[index])) or _in_full(rubber, index)


def _in_full(rubber: Rubber, index: int) -> str:
    deal, sides = rubber.entries[index].deal, words.sides_of(rubber)
    return " ".join([words.describe(deal, sides), *words.penalties_in(deal, rubber.rules, sides)])


def _totals(old: PastResult, new: PastResult) -> Iterator[Difference]:
    was, now = ({who.name: _signed(won) for who, won in each.scores} for each in (old, new))
    return (Difference(name, was.get(name, ""), now.get(name, "")) for name in now | was)
