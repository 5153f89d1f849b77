"""The taps between rubbers, which may have waited on a phone while others played on."""

from collections.abc import Sequence
from dataclasses import replace

from scorepad.pad import seating
from scorepad.pad.draft import Draft
from scorepad.pad.errors import Refused, Stale, WhyRefused
from scorepad.pad.overlap import Waiting
from scorepad.pad.questions import A_DEAL_TAKES, AnotherRubber, Answer, Reply
from scorepad.pad.records import EVENING_ENDS_AFTER, EventKind, Rubber
from scorepad.pad.seating import Seating
from scorepad.pad.tap_kinds import RubberStarted
from scorepad.pad.timeline import Timeline, timeline_for
from scorepad.pad.writes import digest
from scorepad.whist.deal import honours_in
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT, SHORT_NO_HONOURS

# More than a weekend has.
_RUBBERS_COMPARED = 40


def start(
    draft: Draft, what: RubberStarted, deals: Sequence[Waiting], known_id: int, reply: Reply | None
) -> None:
    """Start the sender's next rubber, unless another phone has started the same one.

    `deals` are those that the sender has tapped for it since. `known_id` is the last rubber that
    the sender has heard of. The write is logged with the rubber that those deals go into.
    """
    timeline = timeline_for(draft, draft.write)
    own, on_table = timeline.rubbers[0], timeline.rubbers[-1]
    chosen = Seating(what.seats or own.seat_ids, what.dealer or own.dealer, own.rules)
    rubber = _same_rubber(draft, chosen, deals, known_id, reply) if deals else None
    if not deals and own is not on_table:
        if on_table.seat_ids != chosen.seats:
            raise Refused(WhyRefused.RUBBER_ALREADY_STARTED)
        rubber = on_table
    elif not (deals or own.score.is_over):
        saw_it_won = draft.write.saw.get("won") == "True"
        if saw_it_won or _has_unseen_changes(timeline):
            raise Stale({})
    if rubber is None:
        # A rubber that was played before the one on the table does not take its place.
        is_latest = own is on_table or draft.pad.played_at <= deals[-1].at
        rubber = seating.begin(draft, chosen, on_table=is_latest)
    draft.write = replace(draft.write, rubber_id=rubber.id)


def _has_unseen_changes(timeline: Timeline) -> bool:
    has_gone_on = bool(timeline.unseen) or len(timeline.rubbers) > 1
    return has_gone_on or timeline.is_seen_gone or timeline.is_lost


def _same_rubber(
    draft: Draft, chosen: Seating, deals: Sequence[Waiting], known_id: int, reply: Reply | None
) -> Rubber | None:
    """The stored rubber that the sender's deals belong to, if another phone has started it."""
    ids = range(known_id + 1, draft.stored.last_rubber_id() + 1)[-_RUBBERS_COMPARED:]
    others = draft.rubbers_among(each for each in ids if each != draft.write.rubber_id)
    rubber = next((each for each in others if _may_be_the_same(draft, each, chosen, deals)), None)
    if rubber is None or rubber.seat_ids == chosen.seats:
        return rubber
    question = AnotherRubber(rubber, chosen.seats.map(draft.players().get))
    question.state = digest(rubber.id, list(rubber.seat_ids))
    if not reply or reply.asked != question.state:
        raise question
    if reply.answer is Answer.INSTEAD:
        seating.reseat(draft, rubber.id, Seating(chosen.seats, rubber.dealer, rubber.rules), {})
    return None if reply.answer is Answer.ANOTHER else rubber


def _may_be_the_same(
    draft: Draft, rubber: Rubber, chosen: Seating, deals: Sequence[Waiting]
) -> bool:
    """May this stored rubber be the sender's? Not if one was over before the other began."""
    is_on_table, moment = rubber.id == draft.pad.current_rubber_id, draft.tapped_at
    own_events = (event for event in rubber.journal if event.phone == draft.write.phone)
    if rubber.rules.family is not chosen.rules.family:
        return False  # The sender's deals would not fit it.
    if rubber.struck or any(event.at and event.at <= moment for event in own_events):
        return False
    if not rubber.entries:
        return is_on_table and rubber.seat_ids == chosen.seats
    times = [at for entry in rubber.entries if (at := rubber.tapped_at(entry.id))]
    if not times:
        return False
    theirs_goes_on = is_on_table and not rubber.score.is_over
    mine_goes_on = not score_rubber((each.deal for each in deals), chosen.rules).is_over
    longest_wait_before = EVENING_ENDS_AFTER if theirs_goes_on else A_DEAL_TAKES
    longest_wait_after = EVENING_ENDS_AFTER if mine_goes_on else A_DEAL_TAKES
    theirs_was_over = deals[0].at - max(times) >= longest_wait_before
    mine_was_over = min(times) - deals[-1].at >= longest_wait_after
    return not (theirs_was_over or mine_was_over)


def finish(draft: Draft) -> None:
    """End the evening, unless play has gone on since the tap."""
    if draft.pad.finished or draft.pad.played_at > draft.tapped_at:
        return
    if draft.write.rubber_id and _has_unseen_changes(timeline_for(draft, draft.write)):
        raise Stale({})
    with draft.recording(EventKind.FINISH):
        draft.update_pad(finished=True)


def play_on(draft: Draft) -> None:
    """Go on with the rubber on the table, after the evening had ended."""
    if draft.write.rubber_id == draft.pad.current_rubber_id:
        seating.play_on(draft, draft.pad.current_rubber_id)


def drop_honours(draft: Draft) -> None:
    """Go on without honours, unless another phone has scored some meanwhile."""
    rubber = timeline_for(draft, draft.write).rubbers[0]
    if rubber.rules is SHORT:
        if any(honours_in(entry.deal) for entry in rubber.entries):
            raise Stale({})
        with draft.recording(EventKind.RULES):
            draft.update(rubber, rules=SHORT_NO_HONOURS)
