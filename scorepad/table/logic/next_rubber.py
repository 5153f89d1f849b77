"""The taps between rubbers, which may have waited on a phone while others played on."""

from collections.abc import Sequence
from dataclasses import replace

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.evenings import is_part_of
from scorepad.pad.logic.players import one_of
from scorepad.pad.logic.records import EVENING_ENDS_AFTER, EventKind, Rubber
from scorepad.pad.logic.writes import A_DEAL_TAKES, digest
from scorepad.table.logic import seating
from scorepad.table.logic.overlap import Waiting
from scorepad.table.logic.questions import AnotherRubber, Answer, Reply
from scorepad.table.logic.seating import Seating
from scorepad.table.logic.seen_players import ids_now, present_now, seats_seen
from scorepad.table.logic.tap_kinds import RubberStarted
from scorepad.table.logic.timeline import Timeline, begun_after, timeline_for
from scorepad.whist.deal import honours_in, next_dealer
from scorepad.whist.rubber import score_rubber
from scorepad.whist.rules import SHORT, SHORT_NO_HONOURS
from scorepad.whist.seats import BySeat, Seat


def start(
    draft: Draft, what: RubberStarted, deals: Sequence[Waiting], known_id: int, reply: Reply | None
) -> None:
    """Start the sender's next rubber, unless another phone has started the same one.

    `deals` are those that the sender has tapped for it since. `known_id` is the last rubber that
    the sender has heard of. The write is logged with the rubber that those deals go into.
    """
    timeline = timeline_for(draft)
    own, on_table = timeline.own, timeline.rubbers[-1]
    chosen = _same_seats(draft, own, timeline.fits(own))
    if what.seats and what.dealer:
        chosen = replace(chosen, seats=ids_now(draft, what.seats), dealer=what.dealer)
    if what.present:
        chosen = replace(chosen, present=present_now(draft, what.present))
    rubber = _same_rubber(draft, chosen, deals, known_id, reply) if deals else None
    if not deals and own is not on_table:
        if not chosen.seats.has_pairs_of(on_table.seat_ids):
            raise Refused(WhyRefused.RUBBER_ALREADY_STARTED)
        rubber = on_table
    elif not (deals or own.score.is_over):
        saw_it_won = draft.write.displayed.get("won") == "True"
        if saw_it_won or _has_unseen_changes(timeline):
            raise Stale({})
    if rubber is None:
        # A rubber that was played before the one on the table does not take its place.
        is_next = own is on_table and not timeline.is_of_other_evening(own)
        is_latest = is_next or draft.is_latest_play(deals[-1].at if deals else None)
        rubber = seating.begin(draft, chosen, on_table=is_latest)
    draft.write = replace(draft.write, rubber_id=rubber.id)


def rubber_of_its_own(draft: Draft, timeline: Timeline) -> Rubber:
    """Add a rubber for a deal that has room in none, with the pairs that it was tapped for."""
    own, shared = timeline.own, timeline.shared_start
    fitting = [] if shared else [rubber for rubber in timeline.rubbers if timeline.fits(rubber)]
    chosen = _same_seats(draft, fitting[-1] if fitting else own, bool(fitting))
    seats = chosen.seats.map(draft.players().__getitem__)
    first_dealer = shared[0].dealer if shared else chosen.dealer
    rubber = draft.add_rubber(seats, first_dealer, chosen.rules, timeline.evening)
    if not shared:
        return rubber
    # Deals stay with their seats when those are corrected, so these read as the sender saw them.
    changes = (replace(made, entry=entry) for entry in shared if (made := own.origin(entry.id)))
    dealer = next_dealer(shared[-1].dealer, shared[-1].deal)
    return draft.update(rubber, changes=tuple(changes), dealer=dealer)


def _same_seats(draft: Draft, last: Rubber, fits: bool) -> Seating:
    """The seats and the rules on the sender's screen.

    The deal passes on from the rubber `last`, unless the sender's deals do not fit that.
    """
    screen, seats = draft.write.screen, seats_seen(draft, last).map(lambda player: player.id)
    holder = seats.seat_of(last.seats[last.dealer].id) or last.dealer
    return Seating(seats, holder if fits else screen.dealer or holder, screen.rules or last.rules)


def _has_unseen_changes(timeline: Timeline) -> bool:
    has_gone_on = bool(timeline.unseen) or len(timeline.rubbers) > 1
    return has_gone_on or timeline.is_seen_gone or timeline.is_lost


def _same_rubber(
    draft: Draft, chosen: Seating, deals: Sequence[Waiting], known_id: int, reply: Reply | None
) -> Rubber | None:
    """The stored rubber that the sender's deals belong to, if another phone has started it."""
    others = (each for each in begun_after(draft, known_id) if each.id != draft.write.rubber_id)
    rubber = next((each for each in others if _may_be_the_same(draft, each, chosen, deals)), None)
    if rubber is None or rubber.seat_ids == chosen.seats or not rubber.entries:
        return rubber
    # The recorded deals stay with their seats, so the sender's pairs take their own sides there.
    is_mirrored = chosen.seats.has_changed_sides_in(rubber.seat_ids)
    seats = BySeat(*(chosen.seats[s.right] for s in Seat)) if is_mirrored else chosen.seats
    question = AnotherRubber(rubber, seats.map(lambda each: one_of(draft.players(), each)))
    question.state = digest(rubber.id, list(rubber.seat_ids))
    if not reply or reply.asked != question.state:
        raise question
    if reply.answer is Answer.INSTEAD:
        # What the tap saw was another rubber. The question has shown this one's seats.
        draft.write = replace(draft.write, displayed={})
        seating.reseat(draft, rubber.id, Seating(seats, rubber.dealer, rubber.rules), {})
    return None if reply.answer is Answer.ANOTHER else rubber


def _may_be_the_same(
    draft: Draft, rubber: Rubber, chosen: Seating, deals: Sequence[Waiting]
) -> bool:
    """May this stored rubber be the sender's? Not if one was over before the other began."""
    is_on_table, write = rubber.id == draft.pad.current_rubber_id, draft.write
    own_events = (event for event in rubber.journal if event.phone == write.phone)
    if rubber.rules.family is not chosen.rules.family:
        return False  # The sender's deals would not fit it.
    if rubber.struck or not all(write.came_before(event.at, draft.now) for event in own_events):
        return False
    times = [at for entry in rubber.entries if (at := rubber.tapped_at(entry.id))]
    evening = draft.evening
    if rubber.evening != evening and not is_part_of(evening, deals[0].at, draft.pad, times):
        return False
    if not times:
        return is_on_table and not rubber.entries and chosen.seats.has_pairs_of(rubber.seat_ids)
    theirs_goes_on = is_on_table and not rubber.score.is_over
    mine_goes_on = not score_rubber((each.deal for each in deals), chosen.rules).is_over
    longest_wait_before = EVENING_ENDS_AFTER if theirs_goes_on else A_DEAL_TAKES
    longest_wait_after = EVENING_ENDS_AFTER if mine_goes_on else A_DEAL_TAKES
    theirs_was_over = deals[0].at - max(times) >= longest_wait_before
    mine_was_over = min(times) - deals[-1].at >= longest_wait_after
    return not (theirs_was_over or mine_was_over)


def finish(draft: Draft) -> None:
    """End the evening, unless play has gone on since the tap."""
    has_changed = draft.write.rubber_id and _has_unseen_changes(timeline_for(draft))
    is_late = (has_changed or draft.tapped_since(draft.rubber())) and not draft.is_latest_play()
    if draft.pad.finished or is_late:
        return
    if has_changed:
        raise Stale({})
    with draft.recording(EventKind.FINISH):
        draft.update_pad(finished=True)


def play_on(draft: Draft) -> None:
    """Go on with the rubber on the table, after the evening had ended."""
    if draft.write.rubber_id == draft.pad.current_rubber_id:
        seating.play_on(draft, draft.pad.current_rubber_id)


def drop_honours(draft: Draft) -> None:
    """Go on without honours, unless another phone has scored some meanwhile."""
    rubber = timeline_for(draft).own
    if rubber.rules is SHORT:
        if any(honours_in(entry.deal) for entry in rubber.entries):
            raise Stale({})
        with draft.recording(EventKind.RULES):
            draft.update(rubber, rules=SHORT_NO_HONOURS)
