"""Truthful answers. A player knows which true deal each line in a question was entered for."""

from dataclasses import replace

from scorepad.table.logic.overlap import AnotherDeal
from scorepad.table.logic.questions import (
    AnotherUndo,
    Answer,
    Reply,
    Verdict,
    WhichDeal,
    WhichHonours,
)
from tests.support.evening.truth import part_of


def truthful_reply(evening, question):
    match question:
        case AnotherDeal():
            return _compare(evening.meant, question.overlap)
        case AnotherUndo():
            is_meant = evening.meant_to_reverse[question.write_id] == question.next_event.id
            return Reply(Answer.ANOTHER if is_meant else Answer.SAME)
        case WhichDeal():
            return Reply(Answer.LAST)
        case WhichHonours():
            true = evening.meant[question.write_id]
            tapped = true.rubber.as_played(question.tapped, question.rubber.seat_ids)
            is_right = tapped is true["honours"]
            return Reply(Answer.INSTEAD if is_right else Answer.SAME)


def _compare(meant, overlap):
    """Use a plain button if the question shows the right pairs and the right order."""
    recorded = {meant[theirs.id]: theirs for theirs in overlap.recorded}
    seats = overlap.seats.map(lambda player: player.id)
    waiting = [
        replace(mine, deal=meant[mine.id].rubber.as_played(mine.deal, seats))
        for mine in overlap.waiting
    ]
    verdicts = {mine.id: _verdict(meant[mine.id], mine, recorded) for mine in waiting}
    twins = {key: v.entry_id for key, v in verdicts.items() if v.answer is not Answer.ANOTHER}
    shown = {key: theirs.id for key, theirs in overlap.pairs.items()}
    first = overlap.waiting[0]
    pointed_out = [mine for mine in overlap.after_the_next_began if mine.id not in twins]
    if (
        twins not in ({}, shown)
        or not (first.id in twins or _is_right_gap(meant, overlap.gap, meant[first.id]))
        or any(meant[mine.id].rubber.id != overlap.gap.rubber.id for mine in pointed_out)
        or not _is_in_order(meant, overlap, twins)
    ):
        return Reply(Answer.CHOSEN, verdicts=verdicts)
    if not twins:
        return Reply(Answer.ANOTHER)
    # Where each list has a slip, what is recorded stands, and its owner puts it right.
    better = {_is_better(meant[m.id], m, recorded) for m in waiting if m.id in twins}
    return Reply(Answer.INSTEAD if True in better and False not in better else Answer.SAME)


def _verdict(true, mine, recorded):
    if true in recorded:
        answer = Answer.INSTEAD if _is_better(true, mine, recorded) else Answer.SAME
        return Verdict(answer, recorded[true].id)
    later = [each for each in true.rubber.deals if each.number > true.number and each in recorded]
    if later:
        return Verdict(Answer.ANOTHER, recorded[later[0]].id)
    return Verdict(Answer.ANOTHER, rubber_id=true.rubber.id)


def _is_better(true, mine, recorded):
    """Is the sender's version better than the recorded one? None if neither is."""
    twin = true.rubber.as_played(recorded[true].line.entry, recorded[true].rubber.seat_ids)
    for part in ("tricks", "honours"):
        ours, theirs = part_of(mine, part), part_of(twin, part)
        if ours and theirs and ours != theirs:
            return ours == true[part]
    return None


def _is_right_gap(meant, gap, true):
    if not gap or gap.rubber.id != true.rubber.id:
        return False
    later = (each.id for each in gap.rubber.entries if meant[each.id].number > true.number)
    return gap.before == next(later, "")


def _is_in_order(meant, overlap, twins):
    """Two deals that are wrongly shown as twins are read in the order of their times."""
    numbers, unseen = [], overlap.timeline.unseen
    for theirs, mine in overlap.rows():
        both = [each for each in (theirs, mine) if each]
        is_later = mine and theirs in unseen and theirs.at and theirs.at > mine.at
        if is_later and mine.id not in twins:
            both.reverse()
        numbers += [meant[each.id].number for each in both]
    return numbers == sorted(numbers)
