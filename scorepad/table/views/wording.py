"""The sentences that the table's script draws the screen from, each whole, with `{places}`."""

from typing import Any

from scorepad.pad.logic.records import EventKind
from scorepad.web.language import _
from scorepad.web.words import events, ledger, words
from scorepad.web.words.rules_words import contract_words, suit_name, trump_name
from scorepad.whist.cards import Suit
from scorepad.whist.rules import Rules

_NAME, _SIDE, _NUMBER = {"name": "{name}"}, {"side": "{side}"}, {"number": "{number}"}


def sentences(rules: Rules) -> dict[str, Any]:
    """A game is sent only the ones that it can need."""
    found = _in_play() | _between_rubbers() | _without_connection() | _for_the_game(rules)
    return found | (_for_honours() if rules.honours else {}) | _for_the_deal(rules)


def _in_play() -> dict[str, Any]:
    kinds = ("deal", "honours", "trump", "bid", "dealer", "start", "finish", "play_on")
    return {
        "score": _("Score"),
        "games": _("Games"),
        "gamesOf": _("Games won: %(games)s", games="{games}"),
        "tricksOf": _("Tricks for %(side)s", **_SIDE),
        "rubber": _("Rubber %(number)s", **_NUMBER),
        "place": _("Rubber %(rubber)s · game %(number)s", rubber="{rubber}", **_NUMBER),
        "target": _("First to %(points)s", points="{points}"),
        "gameTo": ledger.game_to("{number}", "{side}"),
        "nextGame": _("Next game: 0–0"),
        "begin": _("Tap the tricks of the pair that took most."),
        "prompt": _("Deal %(number)s: how many tricks?", **_NUMBER),
        "deals": _("%(name)s deals", **_NAME),
        "firstDealer": _("Who deals first?"),
        "dealer": _("Whose deal is it?"),
        "dealAged": _("Deal %(number)s, %(age)s", age="{age}", **_NUMBER),
        "deal": _("Deal %(number)s", **_NUMBER),
        "justNow": _("just now"),
        "noted": _("Noted for the next deal: %(what)s", what="{what}"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "kinds": {kind: events.kind_name(EventKind(kind), "{number}") for kind in kinds},
        "tookBack": events.took_back("{what}"),
        "correct": _("Correct"),
        "forgotten": _("Add a forgotten deal"),
        "paper": _("Carry on from paper"),
        "moveDeals": _("Move the deals that do not count to a new rubber"),
        "asOf": _("The score as it stood on %(time)s", time="{time}"),
    }


def _for_honours() -> dict[str, str]:
    points = {"points": "{points}"}
    return {
        "tapped": _(
            "Deal %(number)s: %(tricks)s tricks, +%(points)s",
            tricks="{tricks}",
            **_NUMBER,
            **points,
        ),
        "wrong": _("Wrong? Tap another."),
        "ask": _("Did either side hold honours?"),
        "askLate": _("Any honours in deal %(number)s, %(age)s?", age="{age}", **_NUMBER),
        "askFirst": _("First: any honours in deal %(number)s?", **_NUMBER),
        "honoursOf": _("Honours for %(side)s", **_SIDE),
        "honoursIn": _("Honours in deal %(number)s", **_NUMBER),
        "cards3": _("Three"),
        "cards4": _("Four"),
        "none": _("No honours"),
        "barred": _("At %(points)s: no honours", **points),
        "nothingAt": _("0 at %(points)s", **points),
        "notAsked": _("Won by tricks, so honours do not count."),
    }


def _between_rubbers() -> dict[str, Any]:
    return {
        "rubberWon": _("%(side)s win the rubber", **_SIDE),
        "next": _("Next: %(ns)s against %(ew)s", ns="{ns}", ew="{ew}"),
        "swap": _("%(one)s and %(other)s change seats.", one="{one}", other="{other}"),
        "out": _("Sitting out: %(names)s.", names="{names}"),
        "byCut": _("Several have played equally long, so Scorepad has cut for who goes out."),
        "same": _("Same partners"),
        "other": _("Other partners"),
        "finish": _("Finish for tonight"),
        "tonight": _("Tonight"),
        "eveningWon": [words.evening_won("{name}", count) for count in range(3)],
        "unfinished": _("The last rubber is unfinished."),
        "print": _("Print the sheet"),
        "send": _("Send the result"),
        "another": _("Play another rubber"),
        "playOn": _("Play on"),
        "whoPartners": _("Who partners %(name)s?", **_NAME),
        "against": _("against %(side)s", **_SIDE),
        "otherPlayers": _("Other players tonight"),
        "whoIsHere": _("Who is here tonight?"),
        "fourToSix": _("Choose four, five or six."),
        "whoSitsOut": _("Who sits out?"),
        "continue": _("Continue"),
        "back": _("Back"),
        "cut": _("Cut, add a guest or change the rules"),
        "lastTime": _("Last time, %(date)s", date="{date}"),
        "won": _("%(names)s won, %(points)s", names="{name}", points="{points}"),
    }


def _without_connection() -> dict[str, str]:
    return {
        "offline": _("No connection."),
        "goOn": _("You can go on scoring."),
        "oneWaits": _("1 deal is waiting on this phone."),
        "manyWait": _("%(count)s deals are waiting on this phone.", count="{count}"),
        "changeWaits": _("A change is waiting on this phone."),
        "beforeYouGo": _("Save a copy before you go."),
        "save": _("Save a copy"),
        "dismiss": _("Dismiss"),
        "needsConnection": _("That needs a connection."),
        "paysLater": _("Who pays whom is shown when the connection is back."),
        "notSaved": _("Not saved, since the score or game had changed: %(what)s", what="{what}"),
    }


def _for_the_game(rules: Rules) -> dict[str, Any]:
    found: dict[str, Any] = {"winners": ledger.winners("{side}", "{score}", rules)}
    if rules.game_values:
        found["worth"] = {value: ledger.game_worth(value, rules) for value in rules.game_values}
    if rules.has_rubbers:
        found["gamesAdded"] = ledger.games_added("{values}", rules)
    else:
        found["place"] = _("Game %(number)s", number="{rubber}")
    if not rules.has_target:
        left = _("Deals left: %(count)s", count="{left}")
        found["target"] = left if rules.deals else _("Until we stop")
        found["drawn"] = words.drawn("{score}")
    if rules.is_open:
        found["stop"] = _("Stop here, and see who has won")
    if rules.deals:
        found["unfinished"] = _(
            "The last rubber counts when all its deals are played. To count it as it stands, "
            "change its rules to “Until we stop”."
        )
    if rules.may_go_negative:
        found["negative"] = words.negative_pair("{one}", "{other}")
    return found


def _for_the_deal(rules: Rules) -> dict[str, Any]:
    """Calls, trumps and bids, for the games that have them."""
    found: dict[str, Any] = {"signs": {suit: ledger.sign(suit) for suit in Suit}}
    found["duties"] = duties(rules, "{shuffler}", "{cutter}", "{dealer}", "{leader}")
    if rules.call_at:
        found["mayCall"] = _("At %(points)s: may call", points="{points}")
        found["callOf"] = _("A call by %(side)s", **_SIDE)
        found["call"] = _("Call %(cards)s", cards="{cards}")
    if rules.turns_trumps:
        found |= {"suits": {suit: suit_name(suit) for suit in Suit}, "trump": _("Trumps")}
        found["trumps"] = {suit: words.trump_sentence(suit) for suit in Suit}
    if rules.trumps:
        found["order"] = {suit: _("%(suit)s are trumps", suit=trump_name(suit)) for suit in Suit}
        found["order"]["none"] = trump_name(None)
        found["signs"]["none"] = ledger.no_trumps_sign()
        found["noTrumps"] = _("No trumps, so no honours.")
    if rules.contracts:
        high, low = contract_words(rules)
        says = {"high": high, "low": low.capitalize(), "leader": "{leader}", **_NAME}
        found |= {
            "prompt": _("Deal %(number)s: who took most?", **_NUMBER),
            "bidPrompt": _("Deal %(number)s: who bids %(high)s?", **_NUMBER, **says),
            "bids": [high, low.capitalize(), _("Nobody bids")],
            "high": _("%(name)s bids %(high)s. %(leader)s leads.", **says),
            "low": _("%(low)s. %(leader)s leads.", **says),
        }
    return found


def duties(rules: Rules, shuffler: str, cutter: str, dealer: str, leader: str) -> str:
    """Where there is bidding, the bid decides who leads."""
    says = {"shuffler": shuffler, "cutter": cutter, "dealer": dealer, "leader": leader}
    if rules.contracts:
        return _("%(shuffler)s shuffles, %(cutter)s cuts and %(dealer)s deals.", **says)
    return _(
        "%(shuffler)s shuffles, %(cutter)s cuts, %(dealer)s deals and %(leader)s leads.", **says
    )
