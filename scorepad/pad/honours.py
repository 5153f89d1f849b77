"""When the screen asks for a deal's honours."""

from scorepad.pad.journal import Journal
from scorepad.pad.records import EventKind, Line, Rubber
from scorepad.whist.deal import Honours, is_bare, is_played, with_honours
from scorepad.whist.scoring import score_deal


def unanswered(journal: Journal) -> set[str]:
    """The ids of the deals whose tricks were tapped, and of whose honours nobody has said a word.

    A deal from a form or a file has its answer with it.
    """
    rubber = journal.rubber
    if not rubber.rules.has_trumps:
        return set()
    answers = (e for e in journal.done if journal.original(e).kind is EventKind.HONOURS)
    answered = {rubber.changes[index].entry.id for event in answers for index in event.changes}
    return {
        entry.id
        for entry in rubber.entries
        if entry.id not in answered and rubber.tapped_at(entry.id)
        if (made := rubber.origin(entry.id)) and is_bare(made.entry.deal) and is_bare(entry.deal)
    }


def could_count(rubber: Rubber, line: Line) -> bool:
    """Would any honours change this deal's score?"""
    deal, result = line.entry.deal, line.result
    if not (result and is_played(deal) and rubber.rules.honours):
        return False
    held = (with_honours(deal, honours) for honours in (None, *Honours))
    scores = {score_deal(result.before, each, rubber.rules, line.no_trumps).after for each in held}
    return len(scores) > 1


def newly_in_question(before: Rubber, after: Rubber) -> list[Line]:
    """The deals whose honours were never given, and which a correction has made matter."""
    mattered = {line.entry.id for line in before.lines if could_count(before, line)}
    open_ids = unanswered(Journal(after)) - mattered
    return [line for line in after.lines if line.entry.id in open_ids and could_count(after, line)]
