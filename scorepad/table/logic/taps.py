"""The taps at the table, as a phone sends them: one, or all that have waited for a connection.

They are carried out in order. If one needs a question, none is stored, and all come again with
the answer. One that is refused is left out, and the others are stored.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import compress, count, pairwise

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, Stale, WhyRefused
from scorepad.pad.logic.records import EVENING_ENDS_AFTER
from scorepad.pad.logic.writes import Write, digest, unless_repeated
from scorepad.table.logic import deals, in_hand, next_rubber, undo
from scorepad.table.logic.honours import give_honours
from scorepad.table.logic.last_entry import TakeBack, remove_last
from scorepad.table.logic.overlap import Waiting, settle
from scorepad.table.logic.questions import Answer, Asking, Reply, Verdict, WhichHonours
from scorepad.table.logic.seating import choose_dealer
from scorepad.table.logic.seen_players import ids_now
from scorepad.table.logic.tap_kinds import (
    Choice,
    DealerChosen,
    HonoursHeld,
    Reversal,
    RubberStarted,
    Tap,
    TrumpTurned,
)
from scorepad.table.logic.timeline import timeline_for
from scorepad.whist.deal import (
    Deal,
    Honours,
    Impossible,
    check_deal,
    honours_in,
    is_bare,
    is_played,
    with_honours,
)
from scorepad.whist.nordic import Bid

Refusals = list[tuple[Tap, Refused | Impossible]]
_TOO_LATE = (WhyRefused.CHANGED_MEANWHILE, WhyRefused.ALREADY_TAKEN_BACK)


def receive(draft: Draft, taps: Sequence[Tap]) -> Refusals:
    """Carry out one phone's taps. Returns those that were refused, or raises `Asking`."""
    new = [tap for tap in taps if not _is_repeated(draft, tap)]
    batch = TapBatch(draft, new)
    refusals: Refusals = []
    for index, tap in enumerate(new):
        try:
            _repeat_earlier_refusal(draft, tap)
            write, later = _in_its_place(draft, tap, refusals), new[index + 1 :]
            draft.apply_unless_duplicate(write, tap.fingerprint, batch.apply, tap, later)
        except (Asking, Refused, Impossible) as error:
            batch.skipped_ids.add(tap.id)
            if tap.id in batch.taken_back:
                draft.apply_unless_duplicate(tap.write, tap.fingerprint, _nothing)
            elif isinstance(error, Asking):
                error.write_id = tap.id
                raise
            else:
                refusals.append((tap, error))
                _remember_refusal(draft, tap, error)
    return refusals


def _in_its_place(draft: Draft, tap: Tap, refusals: Refusals) -> Write:
    """The tap's write, with the rubber and the entry that it follows as the pad knows them.

    A tap in a rubber that was started with no connection names that start, since its phone knew
    no id. A deal that was tapped after a refused one follows what that one followed.
    """
    write = tap.write
    for refused, _why in reversed(refusals):
        if tap.deal and refused.id == write.last_entry_id:
            write = replace(write, last_entry_id=refused.write.last_entry_id)
    rubber_id = draft.rubber_id_of(write.start_write_id) if write.start_write_id else None
    return replace(write, rubber_id=rubber_id) if rubber_id else replace(write, start_write_id="")


def _is_repeated(draft: Draft, tap: Tap) -> bool:
    """Has this tap been carried out before, with this answer or with another?

    A deal that was answered with "the same deal" was dropped. That answer alone can be withdrawn,
    as after Back, by sending the tap with another.
    """
    question, mark, answer = (draft.fingerprint_of(tap.id) or "").rpartition(";")
    is_dropped = tap.deal and answer == Answer.SAME
    if mark and tap.fingerprint.startswith(question + mark) and not is_dropped:
        return True
    return unless_repeated(tap.write, tap.fingerprint, draft.fingerprint_of) is None


def _refusal_id(tap: Tap) -> str:
    """The id under which a refusal of this tap is kept in the log of writes."""
    return digest("refused", tap.id, replace(tap, reply=None).fingerprint)


def _remember_refusal(draft: Draft, tap: Tap, error: Refused | Impossible) -> None:
    """Log that a tap came too late, so that it cannot act if it is sent again.

    Otherwise it would, once the pad had changed back to what its sender saw.
    """
    if isinstance(error, Refused) and error.why in _TOO_LATE:
        write = replace(tap.write, id=_refusal_id(tap))
        draft.apply_unless_duplicate(write, error.why.name, _nothing)


def _repeat_earlier_refusal(draft: Draft, tap: Tap) -> None:
    if why := draft.fingerprint_of(_refusal_id(tap)):
        raise Stale({}) if why == WhyRefused.CHANGED_MEANWHILE.name else Refused(WhyRefused[why])


def _nothing(_draft: Draft) -> None:
    """The action of a write that is only logged."""


_CHOICES = {
    Choice.FINISH: next_rubber.finish,
    Choice.PLAY_ON: next_rubber.play_on,
    Choice.WITHOUT_HONOURS: next_rubber.drop_honours,
}


def _are_for_one_rubber(one: Tap, other: Tap) -> bool:
    """Were the two tapped for the same rubber, with the same seats?"""
    writes = (one.write, other.write)
    seats = {write.screen.seats for write in writes} - {None}
    return (
        len({write.start_write_id or write.rubber_id for write in writes}) == 1 and len(seats) <= 1
    )


def _of_one_evening(waiting: Sequence[Waiting]) -> Sequence[Waiting]:
    """The first deals, up to a break that ends an evening. The rest get their own question."""
    breaks = (one.at + EVENING_ENDS_AFTER < other.at for one, other in pairwise(waiting))
    return waiting[: next(compress(count(1), breaks), None)]


def taken_back_among(taps: Sequence[Tap]) -> set[str]:
    """The ids of the taps that a later one undoes, and of that Undo."""
    ids, taken_back = {tap.id for tap in taps}, set[str]()
    for tap in reversed(taps):
        if tap.id not in taken_back and (target := _event_taken_back(tap)) in ids:
            taken_back |= {tap.id, target}
    return taken_back


def _event_taken_back(tap: Tap) -> str:
    """The id of the event that an Undo or a Redo names. It is empty for any other tap."""
    if isinstance(tap.what, Reversal):
        return tap.what.event_id
    return tap.write.last_entry_id if tap.what is TakeBack.DEAL else ""


@dataclass
class TapBatch:
    """Taps that came together from one phone, and what has been decided about them so far."""

    draft: Draft
    taps: Sequence[Tap]
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    skipped_ids: set[str] = field(default_factory=set)
    """Taps that stored nothing. Their Undo and Redo have nothing to do."""
    taken_back: set[str] = field(default_factory=set)
    """Taps that a later one undoes, with that Undo. They are not worth a question."""

    def __post_init__(self) -> None:
        self.taken_back = taken_back_among(self.taps)

    def apply(self, draft: Draft, tap: Tap, later: Sequence[Tap]) -> None:
        """Do what the tap says. `later` are the taps that follow it in this batch."""
        what, before, screen = tap.what, dict(draft.changed_rubbers), draft.write.screen
        if screen.seats and not isinstance(what, Reversal | Choice):
            evening = self._played_on_together(tap, later) or screen.evening
            screen = replace(screen, seats=ids_now(draft, screen.seats), evening=evening)
            draft.write = replace(draft.write, screen=screen)
        match what:
            case Reversal() | TakeBack() if _event_taken_back(tap) in self.skipped_ids:
                pass
            case Reversal(event_id):
                undo.undo_or_redo(draft, event_id, tap.answer, {each.id for each in self.taps})
            case TakeBack():
                remove_last(draft, what)
            case _ if self._goes_with_deal(tap, later):
                pass
            case TrumpTurned(suit):
                in_hand.note_trump(draft, suit)
            case Bid():
                in_hand.note_bid(draft, what)
            case DealerChosen(seat):
                choose_dealer(draft, screen.seat_in(timeline_for(draft).own, seat))
            case RubberStarted():
                its_deals = self._waiting_among(
                    [t for t in later if t.write.start_write_id == tap.id]
                )
                known_id = tap.write.rubber_id or 0
                next_rubber.start(draft, what, list(its_deals), known_id, tap.reply)
            case Choice():
                _CHOICES[what](draft)
            case HonoursHeld():
                self._give_honours(tap, what, later)
            case _:
                self._record(tap, in_hand.with_bid_in_hand(draft, what), later)
        verdict = self.verdicts.get(tap.id)
        is_idle = all(now is before.get(key) for key, now in draft.changed_rubbers.items())
        if is_idle or (verdict and verdict.answer is Answer.SAME):
            self.skipped_ids.add(tap.id)

    def _played_on_together(self, tap: Tap, later: Sequence[Tap]) -> date | None:
        """The later evening on which both the sender and the pad went on with this tap's rubber.

        It is one rubber then, and all of it counts on that evening.
        """
        its_deals = (each for each in later if each.deal and _are_for_one_rubber(each, tap))
        evenings = {each.write.screen.evening for each in its_deals} - {tap.write.screen.evening}
        stored = timeline_for(self.draft).own.evening if evenings else None
        return stored if stored in evenings else None

    def _goes_with_deal(self, tap: Tap, later: Sequence[Tap]) -> bool:
        """Does this tap prepare a deal that will not fit its rubber? That deal says it again."""
        prepares = isinstance(tap.what, TrumpTurned | Bid | DealerChosen)
        if not (prepares or tap.what is Choice.WITHOUT_HONOURS):
            return False
        has_deal = any(each.deal and _are_for_one_rubber(each, tap) for each in later)
        return has_deal and not (timeline := timeline_for(self.draft)).fits(timeline.own)

    def _record(self, tap: Tap, deal: Deal, later: Sequence[Tap]) -> None:
        draft, mine = self.draft, self._waiting(tap, deal)
        if is_played(deal):
            check_deal(deal, draft.write.screen.rules or timeline_for(draft).own.rules, first=False)
        later = [each for each in later if _are_for_one_rubber(each, tap)]
        if not self._is_settled(mine):
            rest = [] if tap.id in self.taken_back else list(self._waiting_among(later))
            is_played_on = draft.write.screen.evening != tap.write.screen.evening
            waiting = [mine, *rest] if is_played_on else _of_one_evening([mine, *rest])
            self.verdicts |= settle(draft, waiting, tap.reply)
        verdicts = (self.verdicts.get(each.id) for each in later)
        twins = (v.entry_id for v in verdicts if v and v.entry_id)
        if is_bare(deal):
            deal = with_honours(deal, self._noted_ahead(tap))
        deals.record(draft, deal, self.verdicts[tap.id], mine.trump, next(twins, ""))

    def _is_settled(self, mine: Waiting) -> bool:
        """Does the answer to an earlier deal's question cover this deal too?

        A question shows the rubber of its first deal only, so a later deal may need its own.
        """
        verdict = self.verdicts.get(mine.id)
        if verdict == Verdict(Answer.ANOTHER):
            return not timeline_for(self.draft).is_in_doubt(mine.at)
        return verdict is not None

    def _give_honours(self, tap: Tap, what: HonoursHeld, later: Sequence[Tap]) -> None:
        draft, seen = self.draft, tap.write.last_entry_id
        is_for_own_deal = any(t.deal and t.write.last_entry_id == seen for t in later)
        if (
            tap.answer is Answer.NEXT
            and is_for_own_deal
            and not in_hand.rubber_in_hand(draft, "honours")
        ):
            return  # They go in with that deal.
        verdict = self.verdicts.get(seen)
        if verdict and tap.answer is not Answer.NEXT and verdict.answer is not Answer.ANOTHER:
            # The honours were shown with their deal, so the answer about it holds for them too.
            if verdict.entry_id:
                self._give_to_twin(what, verdict.answer)
            return
        give_honours(draft, what.honours, what.had, tap.reply, with_its_deal=bool(verdict))

    def _give_to_twin(self, what: HonoursHeld, answer: Answer) -> None:
        reply = Reply(Answer.INSTEAD if answer is Answer.INSTEAD else Answer.LAST)
        with suppress(WhichHonours, Stale):
            give_honours(self.draft, what.honours, what.had, reply, with_its_deal=True)

    def _standing(self, taps: Sequence[Tap]) -> list[Tap]:
        """Those of the taps that no later one undoes."""
        return [tap for tap in taps if tap.id not in self.taken_back]

    def _standing_in_its_rubber(self, tap: Tap) -> list[Tap]:
        return self._standing([each for each in self.taps if _are_for_one_rubber(each, tap)])

    def _waiting_among(self, taps: Sequence[Tap]) -> Iterator[Waiting]:
        standing = self._standing(taps)
        return (self._waiting(tap, tap.deal) for tap in standing if tap.deal)

    def _waiting(self, tap: Tap, deal: Deal) -> Waiting:
        """A deal as its phone shows it, with the trump before it and the honours after it."""
        trump, honours = None, self._noted_ahead(tap)
        for each in self._standing_in_its_rubber(tap):
            if (
                isinstance(each.what, TrumpTurned)
                and each.write.last_entry_id == tap.write.last_entry_id
            ):
                trump = each.what.suit
            elif isinstance(each.what, HonoursHeld) and each.write.last_entry_id == tap.id:
                honours = honours if each.answer is Answer.NEXT else each.what.honours
        deal = with_honours(deal, honours or honours_in(deal))
        return Waiting(tap.id, tap.write.at or self.draft.now, deal, trump)

    def _noted_ahead(self, tap: Tap) -> Honours | None:
        """The honours that the phone noted for this deal before it tapped the tricks."""
        noted = [
            each.what.honours
            for each in self._standing_in_its_rubber(tap)
            if isinstance(each.what, HonoursHeld)
            and (each.answer, each.write.last_entry_id) == (Answer.NEXT, tap.write.last_entry_id)
        ]
        return noted[-1] if noted else None
