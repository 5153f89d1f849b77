"""What happened in a past rubber, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorepad.pad.logic.records import Action, Entry, Line, PastResult, Rubber, Step
from scorepad.pad.logic.tallies import Result, result_of
from scorepad.web.language import _
from scorepad.web.words import words
from scorepad.web.words.figures import when
from scorepad.whist.deal import parts


def headline(rubber: Rubber | PastResult | Result) -> str:
    result = result_of(rubber)
    return words.who_met(result) if result.tally else _("The evening’s totals")


def worth(rubber: Rubber | PastResult | Result) -> str:
    """What a rubber came to. An evening's totals have no one value."""
    tally = result_of(rubber).tally
    if tally is None:
        return ""
    if tally.value is None:
        return _("Unfinished")
    return words.rubber_points(tally.value) if tally.winner else _("A draw")


def dealt_by(entry: Entry, rubber: Rubber) -> str:
    return _("%(name)s dealt", name=rubber.seats[entry.dealer].name)


def counts(line: Line) -> list[str]:
    """The tricks and the honour cards, North–South first."""
    told, counted = parts(line.entry.deal), []
    if told.tricks:
        counted.append(_("Tricks %(counts)s", counts=words.pair(told.tricks)))
    if told.honours:
        counted.append(_("Honours %(counts)s", counts=words.pair(told.honours.held)))
    return counted


@dataclass(frozen=True, slots=True)
class Correction:
    entry_id: str
    what: str
    when: str
    was: str
    now: str
    """The deal after the change. This or `was` is empty if the deal was then not in the rubber."""


def corrections(rubber: Rubber, time_zone: str | None) -> Iterator[Correction]:
    for step in rubber.steps():
        if step.is_correction:
            yield Correction(
                step.change.entry.id,
                _what_changed(step, rubber.line(step.change.entry.id)),
                when(step.change.at, time_zone),
                _describe_version(step.before, step.after, rubber),
                _describe_version(step.after, step.before, rubber),
            )


def _what_changed(step: Step, line: Line | None) -> str:
    """Say what a correction did. It uses the deal's present number, so a removed deal has none."""
    action = step.change.action
    if step.after is None:
        return {
            Action.UNDO: _("A deal was undone"),
            Action.MOVE: _("A deal was moved to a new rubber"),
        }.get(action, _("A deal was removed"))
    if line is None:
        return _("A deal was changed") if step.before else _("A deal was added")
    if not line.number:
        return _("The score from paper was changed")
    if step.before:
        return _("Deal %(number)s was changed", number=line.number)
    if action is Action.REVERT:
        return _("Deal %(number)s was put back", number=line.number)
    return _("Deal %(number)s was added", number=line.number)


def _describe_version(entry: Entry | None, other: Entry | None, rubber: Rubber) -> str:
    """Describe a deal, adding its penalties, dealer or trump where they differ from `other`."""
    if entry is None:
        return ""
    sides = words.sides_of(rubber)
    said = [words.describe(entry.deal, sides)]
    if other is None:
        return said[0]
    penalties = words.penalties_in(entry.deal, rubber.rules, sides)
    if penalties != words.penalties_in(other.deal, rubber.rules, sides):
        said += penalties
    if entry.dealer is not other.dealer:
        said.append(_("The dealer was %(name)s.", name=rubber.seats[entry.dealer].name))
    if entry.trump and entry.trump is not other.trump:
        said.append(words.trump_sentence(entry.trump))
    return " ".join(said)
