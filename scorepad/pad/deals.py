"""Recording a tapped deal: as a new entry, or as one that another phone has recorded."""

from contextlib import suppress
from dataclasses import replace

from scorepad.pad.draft import Draft
from scorepad.pad.entries import gap_before, with_room, with_rules
from scorepad.pad.errors import Stale
from scorepad.pad.in_hand import altered_since_tap
from scorepad.pad.journal import NOTED, table_moves
from scorepad.pad.questions import Answer, Verdict
from scorepad.pad.records import Action, Entry, EventKind, Rubber
from scorepad.pad.timeline import Gap, Recorded, rubber_before, timeline_for
from scorepad.whist.cards import Suit
from scorepad.whist.deal import (
    Deal,
    check_deal,
    is_bare,
    is_played,
    next_dealer,
    retapped,
    with_honours,
)
from scorepad.whist.house import BadRules, read_rules


def record(
    draft: Draft, deal: Deal, verdict: Verdict, trump: Suit | None = None, not_after: str = ""
) -> None:
    """Store a tapped deal as its verdict says.

    `trump` is what its phone had noted for it. `not_after` is an entry that it must go before,
    since the same phone has said that one of its later deals is that entry.
    """
    timeline = timeline_for(draft, draft.write)
    named = _find_recorded(draft, timeline.rubbers, verdict.entry_id) if verdict.entry_id else None
    if verdict.answer is not Answer.ANOTHER:
        if named:
            # A trump that was noted in another rubber may be that of a deal which nobody tapped.
            trump = trump if named.rubber.id == timeline.rubbers[0].id else None
            _match_with_twin(draft, named, deal, trump, replacing=verdict.answer is Answer.INSTEAD)
    elif named:
        _add(draft, Gap(named.rubber, named.id), deal, trump)
    elif verdict.rubber_id:
        _add(draft, Gap(draft.rubber(verdict.rubber_id)), deal, trump)
    else:
        _add(draft, timeline.gap_for(draft.tapped_at, not_after), deal, trump)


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
    old = twin.line.entry
    deal = retapped(old.deal, deal) if replacing else old.deal
    entry = replace(old, deal=deal, trump=old.trump or trump)
    kind = EventKind.SAME_DEAL if entry == old else EventKind.TRUMP
    kind = kind if entry.deal == old.deal else EventKind.CORRECTION
    with draft.recording(kind, entry.id, [twin.rubber.id]):
        if entry != old:
            draft.append(twin.rubber, Action.CORRECT, entry, in_turn=True)


def _add(draft: Draft, gap: Gap | None, deal: Deal, trump: Suit | None) -> None:
    """Put a new deal into the gap, or with no gap into a new rubber with the same seats."""
    with draft.recording(EventKind.DEAL):
        on_table = draft.rubber()
        rubber, before = gap or (draft.follow_with_same_seats(on_table), "")
        if rubber.id > on_table.id and on_table.score.is_over and table_moves(rubber):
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


def fit_to_rubber(draft: Draft, deal: Deal) -> None:
    """Check a deal against its rubber, whose game another phone may have changed meanwhile.

    A deal that has waited shows what was really played, so an empty rubber goes back to its game.
    """
    rubber, seen = timeline_for(draft, draft.write).rubbers[0], draft.write.saw.get("game")
    with suppress(BadRules):
        rules = read_rules(seen) if seen and draft.write.at else rubber.rules
        if rules.family is not rubber.rules.family and not rubber.entries:
            rubber = draft.put(with_rules(rubber, rules))
    if is_played(deal):
        check_deal(deal, rubber.rules, first=False)
