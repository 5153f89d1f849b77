"""The taps at the table: a deal, its honours, its trump, and taking them back.

Each may arrive twice, late, or from a page that is out of date. A tap that is known changes
nothing. One that may not mean what it meant when it was made raises a `Question`, stores
nothing, and is sent again with the answer.
"""

from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum, auto

from scorepad.pad import facts
from scorepad.pad.errors import Refused, WhyRefused
from scorepad.pad.records import Action, Entry, Line, OnTable, Pad, Rubber, Step
from scorepad.storage.db.database import Database
from scorepad.storage.writing import OpenPad, Write, writing
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Deal, Honours, Opening, Played, next_dealer

A_DEAL_TAKES = timedelta(minutes=2)
_A_TAP_ARRIVES_IN = timedelta(seconds=30)


class Answer(StrEnum):
    ANOTHER = auto()
    """It is another deal than the one recorded."""
    SAME = auto()
    """What is recorded stands."""
    INSTEAD = auto()
    """It is the same deal, and this tap has it right."""
    LAST = auto()
    """The honours belong to the last deal."""
    NEXT = auto()
    """The honours belong to the deal whose tricks are yet to be tapped."""


class TakeBack(StrEnum):
    """What Undo takes back."""

    NOTED_HONOURS = auto()
    HONOURS = auto()
    DEAL = auto()


@dataclass
class Question(Exception):
    rubber: Rubber
    tapped: Deal | Honours
    lines: tuple[Line, ...]
    """The recorded deals that the tap may be at odds with."""
    twin: Line | None
    """The one of them that the tap is most likely about."""
    write_is_spent: bool
    """The write's id was used for another tap, so the answer needs a new one."""


class AnotherDeal(Question):
    """Is this another deal, or one that is recorded already?"""


class WhichDeal(Question):
    """Do the honours belong to the last deal, which is old, or to the one just played?"""


class WhichHonours(Question):
    """The deal has other honours than the sender saw. Which are right?"""


def _content(tap: str, answer: Answer | None) -> str:
    return f"{tap};{answer or ''}"


def _is_repeat(opened: OpenPad, content: str) -> bool:
    """A tap sent again is the same tap, also if a question was answered for it since."""
    return opened.known_as is not None and opened.known_as.startswith(content)


def record_deal(
    database: Database, pad: Pad, write: Write, deal: Deal, answer: Answer | None = None
) -> OnTable:
    """Add a deal to the end of the rubber on the table. The write's id becomes the entry's."""
    content = _content(facts.encode(deal), answer)
    with writing(database, pad, content, write) as opened:
        rubber = _rubber_tapped_for(opened)
        if _is_repeat(opened, content):
            return opened.table(rubber)
        spent = opened.known_as is not None
        on_table = write.rubber_id in (None, opened.pad.current_rubber_id)
        rivals = _rival_lines(opened, rubber)
        if spent or (answer is None and (rivals or rubber.score.winner or not on_table)):
            lines = rivals or rubber.lines[-1:]
            raise AnotherDeal(rubber, deal, lines, _likely_twin(opened, rubber, deal, lines), spent)
        if answer is Answer.SAME:
            return opened.table(rubber)
        if answer is Answer.INSTEAD:
            return opened.table(_replace_deal(opened, rubber, deal))
        return opened.table(_add_deal(opened, rubber if on_table else opened.rubber(), deal))


def _rubber_tapped_for(opened: OpenPad) -> Rubber:
    """A restore may have taken that rubber away. The deal is then offered to the one in play."""
    try:
        return opened.rubber(opened.write.rubber_id)
    except Refused:
        return opened.rubber()


def _rival_lines(opened: OpenPad, rubber: Rubber) -> tuple[Line, ...]:
    """The deals that the sender has not seen, and one entered on another phone at the same time."""
    seen = rubber.origin(opened.write.seen)
    if opened.write.seen and not seen:
        return rubber.lines[-1:]
    unseen = [entry for entry in rubber.entries if not seen or entry.place > seen.entry.place]
    # A tap that has waited comes after others from its phone, so its twin need not be the last.
    has_waited = opened.now - opened.tapped_at > _A_TAP_ARRIVES_IN
    compared = rubber.entries if has_waited else rubber.entries[-1:]
    rivals = unseen + [entry for entry in compared if _came_with_this_tap(opened, rubber, entry)]
    return tuple(line for line in rubber.lines if line.entry in rivals) if rivals else ()


def _came_with_this_tap(opened: OpenPad, rubber: Rubber, entry: Entry) -> bool:
    made = None if entry.id in opened.write.matched else rubber.origin(entry.id)
    if (
        not (made and made.at)
        or made.phone == opened.write.phone
        or isinstance(entry.deal, Opening)
    ):
        return False
    return abs(opened.tapped_at - made.at) < A_DEAL_TAKES


def _likely_twin(
    opened: OpenPad, rubber: Rubber, deal: Deal, lines: tuple[Line, ...]
) -> Line | None:
    """The first that was entered at the same time, or else the first with the same tricks."""

    def likeness(line: Line) -> tuple[bool, bool]:
        other = line.entry.deal
        agrees = (
            isinstance(deal, Played) and isinstance(other, Played) and deal.tricks == other.tricks
        )
        at_once = _came_with_this_tap(opened, rubber, line.entry)
        return at_once, at_once or agrees

    return max(lines, key=likeness, default=None)


def _add_deal(opened: OpenPad, rubber: Rubber, deal: Deal) -> Rubber:
    if rubber.score.winner:
        rubber = opened.add_rubber(rubber.seats, rubber.dealer, rubber.rules, opened.pad.evening)
        opened.update_pad(current_rubber_id=rubber.id)
    rubber = opened.play_in(rubber)
    # A revoke's form has asked for the honours itself.
    if isinstance(deal, Played) and deal == Played(deal.ns_tricks):
        deal = replace(deal, honours=rubber.honours)
    entry = Entry(opened.write.id, rubber.next_place, rubber.dealer, rubber.trump, deal)
    return _pass_deal(opened, opened.append(rubber, Action.RECORD, entry), entry)


def _pass_deal(opened: OpenPad, rubber: Rubber, entry: Entry) -> Rubber:
    dealer = next_dealer(entry.dealer, entry.deal)
    return opened.update(rubber, dealer=dealer, trump=None, honours=None)


def _replace_deal(opened: OpenPad, rubber: Rubber, deal: Deal) -> Rubber:
    """Put the deal in place of the one that the question showed, now the write's `seen`."""
    line = rubber.line(opened.write.seen)
    if line is None:
        raise Refused(WhyRefused.CHANGED_MEANWHILE)
    recorded = line.entry.deal
    if isinstance(deal, Played) and isinstance(recorded, Played) and deal == Played(deal.ns_tricks):
        deal = replace(recorded, ns_tricks=deal.ns_tricks)
    return opened.append(rubber, Action.CORRECT, replace(line.entry, deal=deal))


def add_honours(
    database: Database,
    pad: Pad,
    write: Write,
    honours: Honours,
    had: Honours | None = None,
    answer: Answer | None = None,
) -> OnTable:
    """Give honours to the last deal that the sender saw, when it `had` those."""
    content = _content(f"honours {honours}", answer)
    with writing(database, pad, content, write) as opened:
        rubber = opened.rubber(write.rubber_id)
        if _is_repeat(opened, content) or answer is Answer.SAME:
            return opened.table(rubber)
        line, spent = rubber.line(write.seen), opened.known_as is not None
        if line is None or not isinstance(line.entry.deal, Played):
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        if answer is None and had and had is rubber.honours and line is rubber.lines[-1]:
            answer = Answer.NEXT
        unanswered = answer is None and _is_old(opened, rubber, line)
        if unanswered or (spent and answer is Answer.NEXT):
            raise WhichDeal(rubber, honours, (line,), line, spent)
        if answer is Answer.NEXT:
            following = rubber.lines[rubber.lines.index(line) + 1 :]
            if not following:
                return opened.table(opened.update(rubber, honours=honours))
            line, had = following[0], None
        return opened.table(
            _set_honours(opened, rubber, line, honours, had, insist=answer is Answer.INSTEAD)
        )


def _is_old(opened: OpenPad, rubber: Rubber, line: Line) -> bool:
    """Has there been time to play another deal, and can the rubber hold one?"""
    if rubber.score.winner and line is rubber.lines[-1]:
        return False
    made = rubber.origin(line.entry.id)
    return not (made and made.at) or opened.tapped_at - made.at > A_DEAL_TAKES


def _set_honours(
    opened: OpenPad,
    rubber: Rubber,
    line: Line,
    honours: Honours,
    had: Honours | None,
    *,
    insist: bool,
) -> Rubber:
    deal, spent = line.entry.deal, opened.known_as is not None
    if not isinstance(deal, Played):
        raise Refused(WhyRefused.CHANGED_MEANWHILE)
    if deal.honours is honours:
        return rubber
    if spent or (deal.honours not in (had, None) and not insist):
        raise WhichHonours(rubber, honours, (line,), line, spent)
    entry = replace(line.entry, deal=replace(deal, honours=honours))
    return opened.append(rubber, Action.HONOURS, entry)


def note_trump(database: Database, pad: Pad, write: Write, trump: Suit | None) -> OnTable:
    """Note the trump of the deal after the last that the sender saw, if it is still in hand."""
    content = f"trump {trump}"
    with writing(database, pad, content, write) as opened:
        rubber = opened.rubber(write.rubber_id)
        if opened.known_as == content or rubber.last_entry_id != write.seen:
            return opened.table(rubber)
        return opened.table(opened.update(rubber, trump=trump))


def next_to_take_back(rubber: Rubber) -> TakeBack | None:
    """Undo goes back the way the taps came: the honours, then the deal."""
    if rubber.honours:
        return TakeBack.NOTED_HONOURS
    if not rubber.entries:
        return None
    deal = rubber.entries[-1].deal
    return TakeBack.HONOURS if isinstance(deal, Played) and deal.honours else TakeBack.DEAL


def undo(database: Database, pad: Pad, write: Write, what: TakeBack) -> OnTable:
    """Take back the last tap, if it is the one that the sender saw."""
    content = f"undo {what}"
    with writing(database, pad, content, write) as opened:
        rubber = opened.rubber(write.rubber_id)
        if opened.known_as == content:
            return opened.table(rubber)
        on_table = rubber.id == opened.pad.current_rubber_id
        as_seen = rubber.last_entry_id == write.seen and next_to_take_back(rubber) is what
        if opened.known_as or not (on_table and as_seen):
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        if what is TakeBack.NOTED_HONOURS:
            return opened.table(opened.update(rubber, honours=None))
        entry, latest = rubber.entries[-1], rubber.changes[-1]
        if (
            latest.action is Action.CORRECT
            and latest.entry == entry
            and latest.phone != write.phone
        ):
            # A page that had seen that correction would offer to take it back instead.
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        if what is TakeBack.HONOURS and isinstance(entry.deal, Played):
            bare = replace(entry, deal=replace(entry.deal, honours=None))
            return opened.table(opened.append(rubber, Action.UNDO, bare))
        rubber = opened.append(rubber, Action.UNDO, entry, removed=True)
        return opened.table(opened.update(rubber, dealer=entry.dealer, trump=entry.trump))


def _can_revert(rubber: Rubber, step: Step) -> bool:
    """A change can be taken back for as long as its entry stands as it left it."""
    line = rubber.line(step.change.entry.id)
    return step.change.action is not Action.MOVE and (line.entry if line else None) == step.after


def last_taken_back(rubber: Rubber) -> Step | None:
    """What Redo would put back: the latest taking back since anything new was entered."""
    undone: list[Step] = []
    for step in rubber.steps():
        if step.change.action is Action.UNDO:
            undone.append(step)
        elif step.change.action is not Action.REVERT:
            undone.clear()
        elif undone and (undone[-1].before, undone[-1].after) == (step.after, step.before):
            undone.pop()
        else:
            undone = [step]
    return undone[-1] if undone else None


def revert(database: Database, pad: Pad, write: Write, change_id: str) -> OnTable:
    """Take back an Undo or a correction, named by the id of the write that made it."""
    content = f"revert {change_id}"
    with writing(database, pad, content, write) as opened:
        rubber = opened.rubber(write.rubber_id)
        if opened.known_as == content:
            return opened.table(rubber)
        step = next((s for s in rubber.steps() if s.change.write_id == change_id), None)
        if opened.known_as or step is None or not _can_revert(rubber, step):
            raise Refused(WhyRefused.CHANGED_MEANWHILE)
        entry = step.before or step.change.entry
        rubber = opened.append(rubber, Action.REVERT, entry, removed=step.before is None)
        if (
            step.change.action is Action.UNDO
            and not step.after
            and rubber.last_entry_id == entry.id
        ):
            return opened.table(_pass_deal(opened, rubber, entry))
        return opened.table(rubber)
