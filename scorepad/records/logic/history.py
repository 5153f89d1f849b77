"""What happened in a past rubber, in words."""

from dataclasses import dataclass

from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import Action, Entry, Line, PastResult, Rubber, Step
from scorepad.pad.logic.tallies import Result, result_of
from scorepad.web.language import _, alphabetical
from scorepad.web.words import words
from scorepad.web.words.figures import signed, when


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


def totals(played: PastResult | Result) -> str:
    """Such as "Anna +5, Bo −5", the best first."""
    result = result_of(played)
    scores = zip(result.players, result.points, strict=True)
    best_first = sorted(scores, key=lambda score: (-score[1], alphabetical(score[0].name)))
    return ", ".join(f"{player.name}\u00a0{signed(points)}" for player, points in best_first)


@dataclass(frozen=True, slots=True)
class Correction:
    what: str
    when: str
    was: str
    now: str
    """The deal after the change. This or `was` is empty if the deal was then not in the rubber."""
    event_id: str
    """What takes it back. It is empty if nothing can any more."""


def corrections(rubber: Rubber, time_zone: str | None) -> list[Correction]:
    made = {index: step for index, step in enumerate(rubber.steps()) if step.is_correction}
    standing = {e.changes[0]: e.id for e in Journal(rubber).corrections()} if made else {}
    return [
        Correction(
            _what_changed(step, rubber.line(step.change.entry.id)),
            when(step.change.at, time_zone),
            _describe_version(step.before, step.after, rubber),
            _describe_version(step.after, step.before, rubber),
            standing.get(index, ""),
        )
        for index, step in made.items()
    ]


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
    if not (line.number or step.before):
        return _("A score was taken from paper")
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
