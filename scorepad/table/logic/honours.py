"""A deal's honours: when the screen asks for them, and which deal a tap gives them to."""

from dataclasses import replace

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.journal import Journal, matches_with
from scorepad.pad.logic.records import Action, EventKind, Line, Rubber
from scorepad.pad.logic.writes import A_DEAL_TAKES, digest
from scorepad.table.logic.questions import Answer, Reply, WhichDeal, WhichHonours
from scorepad.table.logic.timeline import Recorded, find_seen
from scorepad.whist.deal import (
    Honours,
    Impossible,
    WhyImpossible,
    honours_in,
    is_bare,
    is_played,
    with_honours,
)
from scorepad.whist.scoring import score_deal


def unanswered(journal: Journal) -> set[str]:
    """The ids of the deals whose tricks were tapped, and whose honours nobody has answered.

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


def give_honours(
    draft: Draft,
    honours: Honours | None,
    had: Honours | None,
    reply: Reply | None,
    *,
    with_its_deal: bool = False,
) -> None:
    """Give honours to the last deal that the sender saw, when it `had` those.

    If that deal has other pairs now, they are taken only `with_its_deal`, which was asked about.
    """
    answer = reply.answer if reply else None
    if reply and answer is Answer.SAME and not reply.asked:
        return
    seen = find_seen(draft)
    if seen is None or not is_played(seen.line.entry.deal):
        raise Stale({})
    (rubber, line), screen = seen, draft.write.screen
    if (honours or had) and not (with_its_deal or screen.has_pairs_of(rubber)):
        raise Stale({})
    if screen.is_mirrored_in(rubber):
        honours, had = honours and honours.mirrored, had and had.mirrored
    if honours and not rubber.rules.has_trumps:
        raise Impossible(WhyImpossible.HONOURS_NOT_IN_RULES)
    # Deals that were recorded well before this tap are not the one that it was made for.
    since = draft.tapped_at - A_DEAL_TAKES
    later = rubber.lines[rubber.lines.index(line) + 1 :]
    following = [each for each in later if (rubber.tapped_at(each.entry.id) or since) >= since]
    if answer is None and had and had is rubber.honours and not following:
        answer = Answer.NEXT
    if answer is None and _is_old(draft, seen):
        raise WhichDeal(rubber, honours, (line,), line)
    if answer is not Answer.NEXT:
        _set_honours(draft, seen, honours, had, reply)
    elif following:
        _set_honours(draft, Recorded(rubber, following[0]), honours, None, None)
    else:
        with draft.recording(EventKind.NOTED_HONOURS):
            draft.update(rubber, honours=honours)


def _is_old(draft: Draft, seen: Recorded) -> bool:
    """Has there been time to play another deal since this one, and can the rubber hold one?"""
    rubber, made = seen.rubber, seen.rubber.origin(seen.id)
    if rubber.score.is_over and seen.id == rubber.last_entry_id:
        return False
    times = [made and made.at, *(event.at for event in matches_with(rubber, seen.id))]
    return not any(at and draft.tapped_at - at <= A_DEAL_TAKES for at in times)


def _set_honours(
    draft: Draft, seen: Recorded, honours: Honours | None, had: Honours | None, reply: Reply | None
) -> None:
    """Store a deal's honours, or raise `WhichHonours` if another phone has given others."""
    entry = seen.line.entry
    if not is_played(entry.deal):
        raise Stale({})
    is_open = entry.id in unanswered(Journal(seen.rubber))
    if honours_in(entry.deal) is honours and not is_open:
        return
    was_answered_meanwhile = draft.write.displayed.get("asking") == "True" and not is_open
    question = WhichHonours(seen.rubber, honours, (seen.line,), seen.line)
    question.state = digest(entry.id, str(honours_in(entry.deal)))
    if reply and reply.answer in (Answer.SAME, Answer.INSTEAD):
        if reply.asked not in ("", question.state):
            raise question
        if reply.answer is Answer.SAME:
            return
    elif honours_in(entry.deal) not in (had, None) or was_answered_meanwhile:
        raise question
    with draft.recording(EventKind.HONOURS):
        changed = replace(entry, deal=with_honours(entry.deal, honours))
        draft.append(seen.rubber, Action.HONOURS, changed)
