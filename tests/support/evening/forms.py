"""What a browser sends: the fields of a tap, and those of a page's form when it is filled in."""

from bs4 import BeautifulSoup

from scorepad.pad.logic.writes import as_text
from scorepad.table.logic.tap_fields import VERDICT
from scorepad.table.logic.tap_kinds import HonoursHeld, Reversal, RubberStarted, TrumpTurned
from scorepad.table.views.sent_taps import verdict_code
from scorepad.web.sender import milliseconds
from scorepad.whist.deal import Misdeal, Played
from scorepad.whist.nordic import Bid
from scorepad.whist.seats import Side
from tests.support.phone import fields_of


def told(response):
    """Return a response in words, for an assertion that fails."""
    words = " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())
    return f"{response.request.full_path} gave {response.status}: {words[:400]}"


def form_in(response):
    form = BeautifulSoup(response.text, "html.parser").select_one("main form")
    assert form, told(response)
    return form


def filled_in(form, chosen):
    """Return the form's fields with these choices, each of which the form must offer."""
    fields = fields_of(form)
    for name, value in chosen.items():
        controls = form.select(f'[name="{name}"]:not(select), [name="{name}"] option')
        offered = [each["value"] for each in controls if not each.has_attr("disabled")]
        assert str(value) in offered, f"The form offers {name} as {offered}, and not {value}."
        fields[name] = str(value)
    return fields


def answer_choices(reply):
    """Return the button to press in a question, and what to choose in its lists."""
    lists = {VERDICT + key: verdict_code(verdict) for key, verdict in reply.verdicts.items()}
    return lists | {"answer": reply.answer}


def entry_choices(entry):
    """Return what to choose in the form that corrects a deal or adds a forgotten one."""
    deal, trump = entry.deal, {"trump": entry.trump} if entry.trump else {}
    if isinstance(deal, Misdeal):
        return trump | {"kind": "again" if deal.dealt_again else "misdeal"}
    return trump | {"kind": "played"} | play_choices(deal)


def play_choices(played):
    revokes = {f"{side}_revokes": len(played.revokes[side]) for side in Side}
    own = {"contract": played.contract} if played.contract else {"honours": played.honours or ""}
    return {"tricks": played.ns_tricks} | own | revokes


def is_revoke(what):
    return isinstance(what, Played) and any(what.revokes)


def sender_fields(write):
    fields = {"write": write.id, "rubber": write.rubber_id, "seen": write.last_entry_id}
    if (screen := write.screen).seats:
        saw = {"seats": as_text(screen.seats), "dealer": screen.dealer, "game": screen.rules.name}
        saw |= {"tonight": as_text(screen.evening), "event": screen.last_event, **write.displayed}
        saw |= {"time": milliseconds(screen.time)} if screen.time else {}
        fields |= {f"saw-{name}": text for name, text in saw.items()} | {
            "began": write.start_write_id
        }
    return fields


def button_fields(what):
    """Return what a tap's button sends. A revoke has none, since its address describes it."""
    match what:
        case Played() if is_revoke(what):
            return {}
        case Played(tricks, None, _, contract):
            bids = (bid for bid in Bid if bid.contract is contract)
            return {"tricks": tricks} | ({"saw-bid": next(bids)} if contract else {})
        case Bid():
            return {"bid": what}
        case RubberStarted(seats, dealer):
            return {"next": "new", "dealer": dealer, **dict(seats.items())}
        case Misdeal(dealt_again):
            return {"misdeal": "again" if dealt_again else "passes"}
        case HonoursHeld(honours, had):
            return {"honours": honours, "had": had or ""}
        case TrumpTurned(suit):
            return {"trump": suit or ""}
        case Reversal(event_id):
            return {"revert": event_id}
    raise AssertionError(f"No button sends {what}.")
