"""Comparing a phone's deals with those that other phones have recorded meanwhile."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.facts import encode
from scorepad.pad.logic.journal import matches_with
from scorepad.pad.logic.records import EVENING_ENDS_AFTER, EventKind, Player, Rubber
from scorepad.pad.logic.writes import A_DEAL_TAKES, Write, digest
from scorepad.table.logic.questions import Answer, Question, Reply, Verdict
from scorepad.table.logic.seen_players import seats_seen
from scorepad.table.logic.timeline import (
    Gap,
    Recorded,
    Timeline,
    find_seen,
    rubber_before,
    timeline_for,
)
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, is_bare, is_from_paper, with_honours
from scorepad.whist.seats import BySeat


@dataclass(frozen=True, slots=True)
class Waiting:
    """One of the sender's deals, with the honours and the trump that were tapped for it."""

    id: str
    at: datetime
    deal: Deal
    trump: Suit | None = None


@dataclass(frozen=True)
class Overlap:
    """The sender's waiting deals beside the stored ones that may be the same deals."""

    timeline: Timeline
    recorded: Sequence[Recorded]
    """The stored deals that may be the same as some of the sender's."""
    waiting: Sequence[Waiting]
    seats: BySeat[Player]
    """Those that the sender's deals were tapped for."""
    just_left: Rubber | None = None
    """The rubber before, if the first deal may be its last, tapped as the screen turned."""
    is_spent: bool = False
    """The first deal's write has been carried out before, as something else."""

    @property
    def rubbers(self) -> tuple[Rubber, ...]:
        """Those that the sender's deals may belong to, in the order of play."""
        return (*filter(None, [self.just_left]), *self.timeline.rubbers)

    @cached_property
    def gap(self) -> Gap | None:
        """Where the first of the sender's deals goes, if it is another deal."""
        return self.timeline.gap()

    @property
    def after_the_next_began(self) -> list[Waiting]:
        """The deals tapped after their rubber had left the table. The question names them."""
        gap = self.gap
        return [
            each for each in self.waiting if gap and self.timeline.had_left(gap.rubber, each.at)
        ]

    def as_in(self, rubber: Rubber, mine: Waiting) -> Deal:
        return self.timeline.write.screen.deal_in(rubber, mine.deal)

    @property
    def needs_answer(self) -> bool:
        """Must the sender be asked? Not if its deals simply go next in its own rubber.

        Nor if they have waited while only that rubber's seats or rules changed. They show what was
        really played, and get a rubber of their own.
        """
        timeline, own = self.timeline, self.timeline.own
        if self.gap:
            stays = self.gap.rubber is own and timeline.write.screen.shows(own)
        else:
            stays = bool(timeline.write.at) and not own.entries
        is_late = timeline.had_left(own, self.waiting[-1].at)
        return (
            bool(self.recorded or self.just_left)
            or timeline.is_lost
            or is_late
            or own.struck
            or not stays
        )

    @cached_property
    def pairs(self) -> dict[str, Recorded]:
        """The likely twin of each waiting deal that has one, by the waiting deal's id.

        Both lists are in the order of play, so this is the best pairing that crosses nowhere.
        """
        rivals = [e for e in self.recorded if not self._is_of_other_evening(e.rubber)]
        best: list[tuple[float, tuple[tuple[str, Recorded], ...]]]
        best = [(0, ())] * (len(rivals) + 1)
        for mine in self.waiting:
            row = best[:1]
            for index, theirs in enumerate(rivals):
                total, pairs = best[index]
                paired = (total + self._likeness(mine, theirs), (*pairs, (mine.id, theirs)))
                row.append(max(row[-1], best[index + 1], paired, key=lambda each: each[0]))
            best = row
        if len(self.waiting) == 1 and rivals and not best[-1][1]:
            mine = self.waiting[0]
            return {mine.id: min(rivals, key=lambda each: abs((each.at or mine.at) - mine.at))}
        return dict(best[-1][1])

    def _is_of_other_evening(self, rubber: Rubber) -> bool:
        return rubber is not self.just_left and self.timeline.is_of_other_evening(rubber)

    def _likeness(self, mine: Waiting, theirs: Recorded) -> float:
        """How alike two deals are: 0 unless they were tapped together or have the same tricks."""
        at = self.timeline.time_of(theirs)
        apart = abs(mine.at - at) / A_DEAL_TAKES if at else 1
        both = (self.as_in(theirs.rubber, mine), theirs.line.entry.deal)
        points = 3 * (apart < 1) + 2 * (len(set(map(_without_honours, both))) == 1)
        return points + 0.1 / (1 + apart) if points else 0

    @property
    def is_alike(self) -> bool:
        """Is any pair alike in time or in tricks? A single deal is given a twin even if not."""
        return any(self._likeness(m, self.pairs[m.id]) for m in self.waiting if m.id in self.pairs)

    def rows(self) -> list[tuple[Recorded | None, Waiting | None]]:
        """Both lists side by side in the order of play, with likely twins in one row."""
        rows: list[tuple[Recorded | None, Waiting | None]] = []
        left, twins = list(self.recorded), {theirs.id for theirs in self.pairs.values()}
        for mine in self.waiting:
            twin = self.pairs.get(mine.id)
            while left and left[0].id not in twins and (twin or self._is_before(left[0], mine)):
                rows.append((left.pop(0), None))
            rows.append((left.pop(0) if twin else None, mine))
        return rows + [(theirs, None) for theirs in left]

    def _is_before(self, theirs: Recorded, mine: Waiting) -> bool:
        return (self.timeline.time_of(theirs) or mine.at) <= mine.at

    @cached_property
    def state(self) -> str:
        """A digest of all that the answer rests on.

        Honours that were added meanwhile are left out, unless an answer could replace them.
        """
        mine = [encode(each.deal) for each in self.waiting]
        deals = [each.line.entry.deal for each in self.recorded]
        if all(is_bare(each.deal) for each in self.waiting):
            deals = list(map(_without_honours, deals))
        rows = [[each and each.id for each in row] for row in self.rows()]
        rubbers = [(rubber.id, rubber.rules.name, *rubber.seat_ids) for rubber in self.rubbers]
        gap = self.gap and (self.gap.rubber.id, self.gap.before)
        return digest(mine, list(map(encode, deals)), rows, rubbers, gap, self.is_spent)

    def question(self) -> "AnotherDeal":
        first = self.waiting[0]
        twin = self.pairs.get(first.id)
        lines = tuple(each.line for each in self.recorded)
        rubber = twin.rubber if twin else self.timeline.own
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
        """Every verdict that the sender can give for one waiting deal."""
        answers = (Answer.SAME, Answer.INSTEAD, Answer.ANOTHER)
        return [
            Verdict(Answer.ANOTHER),
            *(Verdict(answer, theirs.id) for answer in answers for theirs in self.recorded),
            *(Verdict(Answer.ANOTHER, "", r.id) for r in self.rubbers if not r.struck),
            Verdict(Answer.SAME),
        ]


class AnotherDeal(Question):
    """Are these other deals, or ones that are recorded already?"""

    overlap: Overlap


def settle(draft: Draft, waiting: Sequence[Waiting], reply: Reply | None) -> dict[str, Verdict]:
    """A verdict for the first waiting deal and perhaps for the rest, or `AnotherDeal`."""
    if reply and not reply.asked and (verdict := _verdict_without_question(draft, reply.answer)):
        return {waiting[0].id: verdict}
    overlap = _compare(draft, waiting)
    if reply and reply.asked == overlap.state:
        return overlap.verdicts(reply)
    # "The same deal" must not drop a deal whose twin has been taken back since.
    if overlap.needs_answer or (reply and (overlap.is_spent or reply.answer is not Answer.ANOTHER)):
        raise overlap.question()
    return {waiting[0].id: Verdict(Answer.ANOTHER)}


def _verdict_without_question(draft: Draft, answer: Answer) -> Verdict | None:
    """The verdict for an answer that names no question. It is about the deal last seen."""
    if answer is Answer.ANOTHER or (answer is Answer.SAME and not draft.write.last_entry_id):
        return Verdict(answer)
    twin = find_seen(draft) if answer in (Answer.SAME, Answer.INSTEAD) else None
    return Verdict(answer, twin.id) if twin else None


def _compare(draft: Draft, waiting: Sequence[Waiting]) -> Overlap:
    """The sender's deals, beside those that it has not seen and one just entered elsewhere."""
    timeline, write, first = timeline_for(draft), draft.write, waiting[0]
    own, seen, just_left = timeline.own, timeline.seen, None
    rivals = _unseen_rivals(timeline, first.at, waiting[-1].at)
    if seen and _was_entered_alongside(write, first, own, seen.id) and (line := own.line(seen.id)):
        rivals.insert(0, Recorded(own, line))
    # A phone that started the rubber itself has seen the last one end.
    is_own_start = any(
        e.kind is EventKind.START and e.phone == write.phone for e in own.journal[:1]
    )
    if not (write.last_entry_id or is_own_start) and (before := rubber_before(draft, own)):
        entries = (change.entry for change in before.changes)
        places = [
            entry.place
            for entry in entries
            if _was_entered_alongside(write, first, before, entry.id)
        ]
        if places:
            last_lines = (line for line in before.lines if line.entry.place >= max(places))
            rivals, just_left = [*(Recorded(before, line) for line in last_lines), *rivals], before
    seats = seats_seen(draft, own)
    return Overlap(timeline, rivals, waiting, seats, just_left, is_spent=write.id != first.id)


def _unseen_rivals(timeline: Timeline, first: datetime, last: datetime) -> list[Recorded]:
    """The unseen deals that may be among those tapped between these two moments."""
    own, unseen = timeline.own, timeline.unseen
    if timeline.is_lost:
        since = (i for i, each in enumerate(unseen) if each.at and each.at > first - A_DEAL_TAKES)
        return unseen[next(since, -1) :]

    def may_be_one_of_them(theirs: Recorded) -> bool:
        if theirs.rubber is own or timeline.is_of_other_evening(theirs.rubber):
            return theirs.rubber is own
        if not (at := timeline.time_of(theirs)):
            return timeline.had_left(own, last)
        if timeline.had_left(own, last):
            return first - EVENING_ENDS_AFTER < at < last + EVENING_ENDS_AFTER
        return at < last + A_DEAL_TAKES

    return list(filter(may_be_one_of_them, unseen))


def _was_entered_alongside(write: Write, mine: Waiting, rubber: Rubber, entry_id: str) -> bool:
    """Did another phone enter this deal at about the same time, and this phone not before?"""
    made = rubber.origin(entry_id)
    if not (made and made.at) or is_from_paper(made.entry.deal) or entry_id in write.matched:
        return False
    phones = {made.phone, *(e.phone for e in matches_with(rubber, entry_id) if e.id != mine.id)}
    return write.phone not in phones and write.came_alongside(made.at, mine.at)


def _without_honours(deal: Deal) -> Deal:
    return with_honours(deal, None)
