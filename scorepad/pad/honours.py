"""When the screen asks for a deal's honours."""

from dataclasses import replace

from scorepad.pad.journal import Journal
from scorepad.pad.records import EventKind, Line, Rubber
from scorepad.whist.deal import Honours, Played
from scorepad.whist.scoring import score_deal


def unanswered(journal: Journal) -> set[str]:
    """The ids of the deals whose tricks were tapped, and of whose honours nobody has said a word.

    A deal from a form or a file has its answer with it.
    """
    rubber = journal.rubber
    answers = (e for e in journal.done if journal.original(e).kind is EventKind.HONOURS)
    answered = {rubber.changes[index].entry.id for event in answers for index in event.changes}
    return {
        entry.id
        for entry in rubber.entries
        if entry.id not in answered and rubber.tapped_at(entry.id)
        if (made := rubber.origin(entry.id)) and is_bare(made.entry.deal) and is_bare(entry.deal)
    }


def is_bare(deal: object) -> bool:
    """Is this just a count of tricks, as one tap gives it?"""
    return isinstance(deal, Played) and deal == Played(deal.ns_tricks)


def could_count(rubber: Rubber, line: Line) -> bool:
    """Would any honours change this deal's score?"""
    deal, result = line.entry.deal, line.result
    if not (result and isinstance(deal, Played)):
        return False
    held = (replace(deal, honours=honours) for honours in (None, *Honours))
    return len({score_deal(result.before, each, rubber.rules).after for each in held}) > 1


def newly_in_question(before: Rubber, after: Rubber) -> list[Line]:
    """The deals whose honours were never given, and which a correction has made matter."""
    mattered = {line.entry.id for line in before.lines if could_count(before, line)}
    open_ids = unanswered(Journal(after)) - mattered
    return [line for line in after.lines if line.entry.id in open_ids and could_count(after, line)]
