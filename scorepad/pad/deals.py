"""What a deal, its honours and its trump do to a rubber."""

from contextlib import suppress
from dataclasses import replace

from scorepad.pad.draft import Draft
from scorepad.pad.entries import gap_before, with_room, with_rules
from scorepad.pad.errors import Stale
from scorepad.pad.honours import unanswered
from scorepad.pad.journal import NOTED, Journal, matches_with, table_moves
from scorepad.pad.questions import A_DEAL_TAKES, Answer, Reply, Verdict, WhichDeal, WhichHonours
from scorepad.pad.records import Action, Entry, EventKind, Rubber
from scorepad.pad.timeline import Gap, Recorded, find_seen, rubber_before, timeline_for
from scorepad.pad.writes import digest, require_seen
from scorepad.whist.cards import Suit
from scorepad.whist.deal import (
    Deal,
    Honours,
    Impossible,
    WhyImpossible,
    check_deal,
    honours_in,
    is_bare,
    is_played,
    next_dealer,
    parts,
    retapped,
    with_contract,
    with_honours,
)
from scorepad.whist.house import BadRules, read_rules
from scorepad.whist.nordic import Bid
from scorepad.whist.rules import Contract


def record(
    draft: Draft, deal: Deal, verdict: Verdict, trump: Suit | None = None, not_after: str = ""
) -> None:
    """Store a tapped deal as its verdict says.

    `trump` is what its phone had noted for it. `not_after` is an entry that it must go before,
    since the same phone has said that one of its later deals is that entry.
    """
    timeline = timeline_for(draft, draft.write)
    named = _find(draft, timeline.rubbers, verdict.entry_id) if verdict.entry_id else None
    if verdict.answer is not Answer.ANOTHER:
        if named:
            # A trump that was noted in another rubber may be that of a deal which nobody tapped.
            trump = trump if named.rubber.id == timeline.rubbers[0].id else None
            _match(draft, named, deal, trump, replacing=verdict.answer is Answer.INSTEAD)
    elif named:
        _add(draft, Gap(named.rubber, named.id), deal, trump)
    elif verdict.rubber_id:
        _add(draft, Gap(draft.rubber(verdict.rubber_id)), deal, trump)
    else:
        _add(draft, timeline.gap_for(draft.tapped_at, not_after), deal, trump)


def _find(draft: Draft, rubbers: tuple[Rubber, ...], entry_id: str) -> Recorded:
    for rubber in (*rubbers, rubber_before(draft, rubbers[0])):
        if rubber and (line := rubber.line(entry_id)):
            return Recorded(rubber, line)
    raise Stale({})


def _match(
    draft: Draft, twin: Recorded, deal: Deal, trump: Suit | None, *, replacing: bool
) -> None:
    """The journal remembers the match, since the phone's later taps name its own tap."""
    old = twin.line.entry
    deal = retapped(old.deal, deal) if replacing else old.deal
    entry = replace(old, deal=deal, trump=old.trump or trump)
    kind = EventKind.SAME_DEAL if entry == old else EventKind.TRUMP
    kind = kind if entry.deal == old.deal else EventKind.CORRECTION
    with draft.recording(kind, entry.id, [twin.rubber.id]):
        if entry != old:
            draft.append(twin.rubber, Action.CORRECT, entry, in_turn=True)


def _add(draft: Draft, gap: Gap | None, deal: Deal, trump: Suit | None) -> None:
    with draft.recording(EventKind.DEAL):
        on_table = draft.rubber()
        rubber, before = gap or (draft.follow_with_same_seats(on_table), "")
        if rubber.id > on_table.id and on_table.score.is_over and table_moves(rubber):
            # Someone went back to the last rubber while this one was being played.
            draft.update_pad(current_rubber_id=rubber.id)
        rubber = draft.put(with_room(draft.play_in(rubber)))
        # What was noted in hand after this tap belongs to a later deal.
        later = {"dealer", *NOTED} if before else altered_since_tap(draft, rubber)
        place, in_turn = gap_before(rubber, before)
        dealer = in_turn if "dealer" in later else rubber.dealer
        trump = trump if "trump" in later else rubber.trump or trump
        if is_bare(deal) and "honours" not in later:
            deal = with_honours(deal, rubber.honours)
        entry = Entry(draft.write.id, place, dealer, trump, deal)
        rubber = draft.append(rubber, Action.RECORD, entry, in_turn=True)
        next_hand = {"dealer": next_dealer(dealer, deal), **dict.fromkeys(NOTED)}
        draft.update(rubber, **{name: next_hand[name] for name in next_hand.keys() - later})


def altered_since_tap(draft: Draft, rubber: Rubber) -> set[str]:
    """What other phones have altered in the rubber since this write was tapped."""
    moment, phone = draft.tapped_at, draft.write.phone
    if not any(event.at and event.at > moment for event in rubber.journal):
        return set()
    journal = Journal(rubber)
    done = map(journal.original, journal.done)
    since = (event for event in done if event.at and event.at > moment and event.phone != phone)
    return {name for event in since for name in event.altered or ()}


def rubber_in_hand(draft: Draft, name: str) -> Rubber | None:
    """The sender's rubber, if the deal in hand is still the one that the sender saw.

    None also if another phone has set the field `name` of that deal since the tap.
    """
    timeline = timeline_for(draft, draft.write)
    rubber = timeline.rubbers[0]
    has_passed = timeline.is_lost or any(each.rubber is rubber for each in timeline.unseen)
    is_gone = timeline.seen and not rubber.line(timeline.seen.id)
    return None if has_passed or is_gone or name in altered_since_tap(draft, rubber) else rubber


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
    if not (rubber.rules.contracts or draft.write.at):
        raise Impossible(WhyImpossible.CONTRACT_NOT_IN_RULES)
    if rubber.rules.contracts and rubber.bid is not bid:
        _require_bid_seen(draft, rubber, bid.contract)
        with draft.recording(EventKind.BID):
            draft.update(rubber, bid=bid)


def with_bid_in_hand(draft: Draft, deal: Deal) -> Deal:
    """A tapped deal with the contract in hand, which another phone may have noted or corrected."""
    rubber = rubber_in_hand(draft, "bid") if "bid" in draft.write.saw else None
    if not (rubber and rubber.bid and is_played(deal)):
        return deal
    _require_bid_seen(draft, rubber, parts(deal).contract or rubber.bid.contract)
    return with_contract(deal, rubber.bid.contract)


def make_fit(draft: Draft, deal: Deal) -> None:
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


def _require_bid_seen(draft: Draft, rubber: Rubber, meant: Contract) -> None:
    """Another phone has noted another contract. A tap that has waited cannot be made again."""
    if rubber.bid and rubber.bid.contract is not meant and draft.write.at is None:
        require_seen(draft.write, {"bid": rubber.bid})


def give_honours(
    draft: Draft, honours: Honours | None, had: Honours | None, reply: Reply | None
) -> None:
    """Give honours to the last deal that the sender saw, when it `had` those."""
    answer = reply.answer if reply else None
    if reply and answer is Answer.SAME and not reply.asked:
        return
    seen = find_seen(draft, draft.write)
    if seen is None or not is_played(seen.line.entry.deal):
        raise Stale({})
    rubber, line = seen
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
    entry = seen.line.entry
    if not is_played(entry.deal):
        raise Stale({})
    is_open = entry.id in unanswered(Journal(seen.rubber))
    if honours_in(entry.deal) is honours and not is_open:
        return
    was_answered_meanwhile = draft.write.saw.get("asking") == "True" and not is_open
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
