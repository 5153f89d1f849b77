"""Recording a tapped deal: as a new entry, or as one that another phone has recorded."""

from dataclasses import replace

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.entries import gap_before, with_room
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.journal import NOTED, table_moves
from scorepad.pad.logic.records import Action, Entry, EventKind, Rubber
from scorepad.table.logic.in_hand import altered_since_tap
from scorepad.table.logic.next_rubber import rubber_of_its_own
from scorepad.table.logic.questions import Answer, Verdict
from scorepad.table.logic.seating import bring_to_table
from scorepad.table.logic.timeline import Gap, Recorded, rubber_before, timeline_for
from scorepad.whist.cards import Suit
from scorepad.whist.deal import (
    Deal,
    is_bare,
    next_dealer,
    retapped,
    with_honours,
)


def record(
    draft: Draft, deal: Deal, verdict: Verdict, trump: Suit | None = None, not_after: str = ""
) -> None:
    """Store a tapped deal as its verdict says.

    `trump` is what its phone had noted for it. That may have been for a deal that the phone never
    tapped, so it holds only for the one straight after the last that the phone saw. `not_after`
    is an entry that the deal must go before, since a later deal from that phone is that entry.
    """
    timeline = timeline_for(draft)
    named = _find_recorded(draft, timeline.rubbers, verdict.entry_id) if verdict.entry_id else None
    gap: Gap | None
    if named:
        gap = Gap(named.rubber, named.id)
    else:
        gap = Gap(draft.rubber(verdict.rubber_id)) if verdict.rubber_id else timeline.gap(not_after)
    trump = trump if timeline.comes_next(gap) else None
    if verdict.answer is not Answer.ANOTHER:
        if named:
            _match_with_twin(draft, named, deal, trump, replacing=verdict.answer is Answer.INSTEAD)
    elif gap:
        _add(draft, gap, deal, trump)
    else:
        gap = Gap(rubber_of_its_own(draft, timeline))
        _add(draft, gap, deal, trump, to_table=timeline.is_table_free and draft.is_latest_play())


def _find_recorded(draft: Draft, rubbers: tuple[Rubber, ...], entry_id: str) -> Recorded:
    for rubber in (*rubbers, rubber_before(draft, rubbers[0])):
        if rubber and (line := rubber.line(entry_id)):
            return Recorded(rubber, line)
    raise Stale({})


def _match_with_twin(
    draft: Draft, twin: Recorded, deal: Deal, trump: Suit | None, *, replacing: bool
) -> None:
    """Take the tap as a deal that is recorded already, and correct that one if `replacing`.

    The journal remembers the match, since the phone's later taps name its own tap.
    """
    old, deal = twin.line.entry, draft.write.screen.deal_in(twin.rubber, deal)
    deal = retapped(old.deal, deal) if replacing else old.deal
    entry = replace(old, deal=deal, trump=old.trump or trump)
    kind = EventKind.SAME_DEAL if entry == old else EventKind.TRUMP
    kind = kind if entry.deal == old.deal else EventKind.CORRECTION
    draft.write = replace(draft.write, rubber_id=twin.rubber.id)
    with draft.recording(kind, entry.id, [twin.rubber.id]):
        if entry != old:
            draft.append(twin.rubber, Action.CORRECT, entry, in_turn=True)


def _add(draft: Draft, gap: Gap, deal: Deal, trump: Suit | None, *, to_table: bool = False) -> None:
    """Put a new deal into the gap. It is logged with that rubber, where later taps find it."""
    (rubber, before), on_table = gap, draft.rubber()
    deal = draft.write.screen.deal_in(rubber, deal)
    with draft.recording(EventKind.DEAL):
        if to_table:
            bring_to_table(draft, rubber)
        elif rubber.id > on_table.id and on_table.score.is_over and table_moves(rubber):
            # Someone went back to the last rubber while this one was being played.
            draft.update_pad(current_rubber_id=rubber.id)
        rubber = draft.put(with_room(draft.play_in(rubber)))
        # What was noted in hand after this tap belongs to a later deal.
        set_since = {"dealer", *NOTED} if before else altered_since_tap(draft, rubber)
        place, in_turn = gap_before(rubber, before)
        dealer = in_turn if "dealer" in set_since else rubber.dealer
        trump = trump if "trump" in set_since else rubber.trump or trump
        if is_bare(deal) and "honours" not in set_since:
            deal = with_honours(deal, rubber.honours)
        entry = Entry(draft.write.id, place, dealer, trump, deal)
        rubber = draft.append(rubber, Action.RECORD, entry, in_turn=True)
        next_hand = {"dealer": next_dealer(dealer, deal), **dict.fromkeys(NOTED)}
        draft.update(rubber, **{name: next_hand[name] for name in next_hand.keys() - set_since})
    draft.write = replace(draft.write, rubber_id=rubber.id)
