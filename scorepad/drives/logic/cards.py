"""A drive on paper cards: typing their totals, and accepting totals that do not add up."""

from dataclasses import replace

from scorepad.drives.logic.checking import TypedCards
from scorepad.drives.logic.draft import DriveDraft
from scorepad.drives.logic.entrants import entrant_in, name_card
from scorepad.drives.logic.records import Count
from scorepad.pad.logic.errors import Stale
from scorepad.pad.logic.names import name_key
from scorepad.pad.logic.writes import as_text, require_seen


def type_total(
    draft: DriveDraft, drive_id: int, count: Count, card: int, total: int | None, name: str = ""
) -> None:
    """Store a card's total. It replaces another only if the sender has been shown that one.

    After a clash only the same total can be confirmed, so that typing on changes nothing. An empty
    total skips the card, unless the sender has emptied it.
    """
    state = draft.drive_state(drive_id)
    entrant = entrant_in(state.drive, card)
    typed, field = entrant.typed(count), f"total-{card}"
    saw, clash = draft.write.displayed.get(field), f"{typed} against {total}"
    if total is None and saw != as_text(typed):
        total = typed
    if typed not in (None, total) and saw not in (as_text(typed), clash):
        raise Stale({field: clash})
    if name_key(name) and not entrant.player_id:
        name_card(draft, drive_id, card, name)
    state.drive = state.drive.with_entrant(card, **{f"at_{count}": total})


def accept(draft: DriveDraft, drive_id: int, count: Count) -> None:
    """Let the totals stand, though they do not add up or some are missing."""
    state = draft.drive_state(drive_id)
    cards = TypedCards(state)
    states = {each: cards.check(each).state for each in Count}
    require_seen(draft.write, {"totals": states[count]})
    still_held = set(states.values()) & set(state.drive.accepted)
    state.drive = replace(state.drive, accepted=tuple(sorted({*still_held, states[count]})))
