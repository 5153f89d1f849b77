"""A drive on paper cards: typing their totals, clearing them, and letting them stand."""

from dataclasses import replace

from scorepad.drives.logic.changing import IntendedCards
from scorepad.drives.logic.checking import ScoreCards
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.entrants import name_card
from scorepad.drives.logic.records import Count
from scorepad.drives.logic.state import DriveState
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.writes import as_text, require_seen


def type_total(
    draft: DriveDraft, state: DriveState, count: Count, card: int, total: int | None, name: str = ""
) -> IntendedCards:
    """Store a card's total. It replaces another only if the sender has been shown that one.

    After a clash only the same total can be confirmed, so that typing on changes nothing. An empty
    total skips the card, unless the sender has emptied it.
    """
    typed, field = state.drive.entrant(card).typed(count), f"total-{card}"
    saw, clash = draft.write.displayed.get(field), f"{typed} against {total}"
    if total is None and saw != as_text(typed):
        total = typed
    if typed not in (None, total) and saw not in (as_text(typed), clash):
        raise Stale({field: clash})
    if name_key(name):
        name_card(draft, state, card, name)
    state.drive = state.drive.with_entrant(card, **{f"at_{count}": total})
    return [card]


def clear(_draft: DriveDraft, state: DriveState, count: Count) -> None:
    for each in state.drive.entrants:
        state.drive = state.drive.with_entrant(each.card, **{f"at_{count}": None})


def accept(draft: DriveDraft, state: DriveState, count: Count) -> None:
    """Let the totals stand, though they do not add up or some are missing."""
    cards = ScoreCards(state)
    states = {each: cards.check(each).state for each in Count}
    require_seen(draft.write, {"totals": states[count]})
    still_held = set(states.values()) & set(state.drive.accepted)
    state.drive = replace(state.drive, accepted=tuple(sorted({*still_held, states[count]})))
