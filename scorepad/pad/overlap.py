"""Comparing a phone's deals with those that other phones have recorded meanwhile."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from scorepad.pad.draft import Draft
from scorepad.pad.facts import encode
from scorepad.pad.questions import A_DEAL_TAKES, AnotherDeal, Answer, Reply, Verdict
from scorepad.pad.records import EVENING_ENDS_AFTER, Rubber
from scorepad.pad.timeline import Gap, Recorded, Timeline, find_seen, rubber_before, timeline_for
from scorepad.pad.writes import Write, digest
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Played


@dataclass(frozen=True, slots=True)
class Waiting:
    """One of the sender's deals, with the honours and the trump that were tapped for it."""

    id: str
    at: datetime
    deal: Deal
    trump: Suit | None = None


@dataclass(frozen=True)
class Overlap:
    timeline: Timeline
    recorded: Sequence[Recorded]
    """The stored deals that may be the same as some of the sender's."""
    waiting: Sequence[Waiting]

    @cached_property
    def gap(self) -> Gap | None:
        """Where the first of the sender's deals goes, if it is another deal."""
        return self.timeline.gap_for(self.waiting[0].at)

    @property
    def needs_answer(self) -> bool:
        timeline, own = self.timeline, self.timeline.rubbers[0]
        stays = self.gap and self.gap.rubber is own and not own.struck
        is_late = timeline.had_left(own, self.waiting[-1].at)
        return bool(self.recorded) or timeline.is_lost or is_late or not stays

    @cached_property
    def pairs(self) -> dict[str, Recorded]:
        """The likely twin of each waiting deal that has one, by the waiting deal's id.

        Both lists are in the order of play, so this is the best pairing that crosses nowhere.
        """
        best: list[tuple[float, tuple[tuple[str, Recorded], ...]]]
        best = [(0, ())] * (len(self.recorded) + 1)
        for mine in self.waiting:
            row = best[:1]
            for index, theirs in enumerate(self.recorded):
                total, pairs = best[index]
                paired = (total + _likeness(mine, theirs), (*pairs, (mine.id, theirs)))
                row.append(max(row[-1], best[index + 1], paired, key=lambda each: each[0]))
            best = row
        if len(self.waiting) == 1 and self.recorded and not best[-1][1]:
            return {self.waiting[0].id: self.recorded[0]}
        return dict(best[-1][1])

    def rows(self) -> list[tuple[Recorded | None, Waiting | None]]:
        """Both lists side by side in the order of play, with likely twins in one row."""
        rows: list[tuple[Recorded | None, Waiting | None]] = []
        left, twins = list(self.recorded), {theirs.id for theirs in self.pairs.values()}
        for mine in self.waiting:
            twin = self.pairs.get(mine.id)
            while left and left[0].id not in twins and (twin or (left[0].at or mine.at) <= mine.at):
                rows.append((left.pop(0), None))
            rows.append((left.pop(0) if twin else None, mine))
        return rows + [(theirs, None) for theirs in left]

    @cached_property
    def state(self) -> str:
        """Honours added meanwhile are left out, unless an answer could replace them."""
        mine = [(each.id, encode(each.deal)) for each in self.waiting]
        deals = [each.line.entry.deal for each in self.recorded]
        if all(is_bare(each.deal) for each in self.waiting):
            deals = list(map(_tricks_of, deals))
        theirs = [each.id for each in self.recorded], list(map(encode, deals))
        return digest(mine, theirs, self.gap and self.gap.rubber.id, self.timeline.rubbers[-1].id)

    def question(self) -> AnotherDeal:
        first = self.waiting[0]
        twin = self.pairs.get(first.id)
        lines = tuple(each.line for each in self.recorded)
        rubber = twin.rubber if twin else self.timeline.rubbers[0]
        question = AnotherDeal(rubber, first.deal, lines, twin.line if twin else None)
        question.overlap, question.state = self, self.state
        return question

    def verdicts(self, reply: Reply) -> dict[str, Verdict]:
        """What the answer means for each waiting deal. It must be the answer to this question."""
        if reply.answer is Answer.CHOSEN:
            if not all(reply.verdicts.get(mine.id) in self.choices for mine in self.waiting):
                raise self.question()
            return {mine.id: reply.verdicts[mine.id] for mine in self.waiting}
        another = Verdict(Answer.ANOTHER)
        if reply.answer is Answer.SAME and not self.pairs:
            return {mine.id: Verdict(Answer.SAME) for mine in self.waiting}
        pairs = self.pairs if reply.answer in (Answer.SAME, Answer.INSTEAD) else {}
        return {
            mine.id: Verdict(reply.answer, pairs[mine.id].id) if mine.id in pairs else another
            for mine in self.waiting
        }

    @cached_property
    def choices(self) -> list[Verdict]:
        """All that can be said of one waiting deal."""
        answers = (Answer.SAME, Answer.INSTEAD, Answer.ANOTHER)
        return [
            Verdict(Answer.ANOTHER),
            *(Verdict(answer, theirs.id) for answer in answers for theirs in self.recorded),
            *(Verdict(Answer.ANOTHER, "", r.id) for r in self.timeline.rubbers if not r.struck),
            Verdict(Answer.SAME),
        ]


def settle(
    draft: Draft, write: Write, waiting: Sequence[Waiting], reply: Reply | None
) -> dict[str, Verdict]:
    """A verdict for the first waiting deal and perhaps for the rest, or `AnotherDeal`."""
    if reply and not reply.asked and (verdict := _as_told(draft, write, reply.answer)):
        return {waiting[0].id: verdict}
    timeline = timeline_for(draft, write)
    overlap = Overlap(timeline, _rivals(draft, write, timeline, waiting), waiting)
    if reply and reply.asked == overlap.state:
        return overlap.verdicts(reply)
    # "The same deal" must not drop a deal whose twin has been taken back since.
    if overlap.needs_answer or (reply and reply.answer is not Answer.ANOTHER):
        raise overlap.question()
    return {waiting[0].id: Verdict(Answer.ANOTHER)}


def _as_told(draft: Draft, write: Write, answer: Answer) -> Verdict | None:
    """An answer that names no question is about the deal that the write has seen."""
    if answer is Answer.ANOTHER or (answer is Answer.SAME and not write.seen):
        return Verdict(answer)
    twin = find_seen(draft, write) if answer in (Answer.SAME, Answer.INSTEAD) else None
    return Verdict(answer, twin.id) if twin else None


def _rivals(
    draft: Draft, write: Write, timeline: Timeline, waiting: Sequence[Waiting]
) -> list[Recorded]:
    """The deals that the sender has not seen, and one just entered on another phone."""
    own, first, last = timeline.rubbers[0], waiting[0].at, waiting[-1].at
    if timeline.is_lost:
        return timeline.unseen[-1:]

    def may_be_one_of_them(theirs: Recorded) -> bool:
        if theirs.rubber is own or not theirs.at:
            return theirs.rubber is own or timeline.had_left(own, last)
        if timeline.had_left(own, last):
            return first - EVENING_ENDS_AFTER < theirs.at < last + EVENING_ENDS_AFTER
        return theirs.at < last + A_DEAL_TAKES

    # On a new rubber's first deal, the one just entered is the last of the rubber before. A phone
    # that started the rubber itself has seen that deal win.
    is_own_start = any(e.alters("table") and e.phone == write.phone for e in own.journal)
    shown = own if timeline.seen or is_own_start else rubber_before(draft, own)
    seen = shown and shown.line(timeline.seen.id if timeline.seen else shown.last_entry_id)
    just_entered = [Recorded(shown, seen)] if shown and seen else []
    return [
        *(each for each in just_entered if _came_with(write, first, each.rubber, each.id)),
        *filter(may_be_one_of_them, timeline.unseen),
    ]


def _came_with(write: Write, moment: datetime, rubber: Rubber, entry_id: str) -> bool:
    """Did another phone enter this deal at about that moment, and this phone not?"""
    made, line = rubber.origin(entry_id), rubber.line(entry_id)
    if not (made and made.at and line and line.number) or entry_id in write.matched:
        return False
    phones = {made.phone, *(event.phone for event in rubber.journal if event.about == entry_id)}
    return write.phone not in phones and abs(moment - made.at) < A_DEAL_TAKES


def _likeness(mine: Waiting, theirs: Recorded) -> float:
    """Above zero for two that were tapped together or have the same tricks. Nearer is better."""
    apart = abs(mine.at - theirs.at) / A_DEAL_TAKES if theirs.at else 1
    agree = _tricks_of(mine.deal) == _tricks_of(theirs.line.entry.deal)
    points = 3 * (apart < 1) + 2 * agree
    return points + 0.1 / (1 + apart) if points else 0


def _tricks_of(deal: Deal) -> Deal:
    return replace(deal, honours=None) if isinstance(deal, Played) else deal


def is_bare(deal: Deal) -> bool:
    """Is this just a count of tricks, as one tap gives it?"""
    return isinstance(deal, Played) and deal == Played(deal.ns_tricks)
