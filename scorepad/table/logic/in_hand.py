"""The deal in hand: noting its trump and its bid before its tricks are tapped."""

from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.journal import Journal
from scorepad.pad.logic.records import EventKind, Rubber
from scorepad.pad.logic.writes import require_seen
from scorepad.table.logic.timeline import timeline_for
from scorepad.whist.cards import Suit
from scorepad.whist.deal import (
    Deal,
    Impossible,
    WhyImpossible,
    is_played,
    parts,
    with_contract,
)
from scorepad.whist.nordic import Bid
from scorepad.whist.rules import Contract


def altered_since_tap(draft: Draft, rubber: Rubber) -> set[str]:
    """The names of the values that other phones have altered since this write was tapped."""
    later = [event for event in draft.tapped_since(rubber) if event.phone != draft.write.phone]
    if not later:
        return set()
    journal = Journal(rubber)
    since = (event for event in map(journal.original, journal.done) if event in later)
    return {name for event in since for name in event.altered or ()}


def rubber_in_hand(draft: Draft, name: str) -> Rubber | None:
    """The sender's rubber, if the deal in hand is still the one that the sender saw.

    None also if another phone has set the field `name` of that deal since the tap.
    """
    timeline = timeline_for(draft)
    rubber = timeline.own
    has_passed = timeline.is_lost or any(each.rubber is rubber for each in timeline.unseen)
    if has_passed or timeline.is_seen_gone or name in altered_since_tap(draft, rubber):
        return None
    return rubber if draft.write.screen.has_pairs_of(rubber) else None


def note_trump(draft: Draft, trump: Suit | None) -> None:
    """Note the trump of the deal in hand. If that deal has been recorded, it is too late."""
    if (rubber := rubber_in_hand(draft, "trump")) and rubber.rules.turns_trumps:
        with draft.recording(EventKind.TRUMP):
            draft.update(rubber, trump=trump)


def note_bid(draft: Draft, bid: Bid) -> None:
    """Note who went high in the deal in hand. The tap for its tricks names the contract again."""
    rubber = rubber_in_hand(draft, "bid")
    if rubber is None or rubber.score.is_over:
        return
    bid = Bid(draft.write.screen.seat_in(rubber, bid.seat).value) if bid.seat else bid
    if not (rubber.rules.contracts or draft.write.at):
        raise Impossible(WhyImpossible.CONTRACT_NOT_IN_RULES)
    if rubber.rules.contracts and rubber.bid is not bid:
        _require_bid_seen(draft, rubber, bid.contract)
        with draft.recording(EventKind.BID):
            draft.update(rubber, bid=bid)


def with_bid_in_hand(draft: Draft, deal: Deal) -> Deal:
    """A tapped deal keeps the contract that its screen showed, or else takes the one in hand."""
    rubber = rubber_in_hand(draft, "bid") if "bid" in draft.write.displayed else None
    if not (rubber and rubber.bid and is_played(deal)):
        return deal
    screen = draft.write.screen
    deal = screen.deal_in(rubber, deal)
    contract = parts(deal).contract or rubber.bid.contract
    _require_bid_seen(draft, rubber, contract)
    return screen.deal_in(rubber, with_contract(deal, contract))


def _require_bid_seen(draft: Draft, rubber: Rubber, meant: Contract) -> None:
    """Raise `Stale` if another phone has noted another contract, unseen by the sender.

    A tap that has waited is let through, since it cannot be made again.
    """
    if rubber.bid and rubber.bid.contract is not meant and draft.write.at is None:
        require_seen(draft.write, {"bid": rubber.bid})
