"""The forms that describe a deal in full, and a score from paper."""

import re
from collections.abc import Mapping
from itertools import combinations_with_replacement, product

from scorepad.pad.logic.limits import DEALS_PER_RUBBER, REVOKES_PER_SIDE
from scorepad.pad.logic.records import Rubber
from scorepad.web.language import _
from scorepad.web.sender import Fields
from scorepad.web.words import rules_words, words
from scorepad.whist.cards import Suit
from scorepad.whist.deal import LOVE_ALL, Call, Deal, Honours, Kind, Misdeal, Opening, Played, parts
from scorepad.whist.game import game_winner
from scorepad.whist.rules import Contract, Penalty, Rules
from scorepad.whist.seats import BySide, Side

Claims = BySide[tuple[Penalty, ...]]


_KINDS = {Kind.REDEAL: "again"}
_MINUS = str.maketrans("−–", "--")
_SCORE = re.compile(r"-?[0-9]{1,4}")


class Incomplete(Exception):
    """The form does not describe a deal yet. The argument says what is missing."""


class HonoursUnasked(Exception):
    """A new deal's tricks have been tapped. As at the table, its honours are asked for next."""


def values_of(deal: Deal) -> dict[str, str]:
    """The form filled in with a deal."""
    told = parts(deal)
    values = {"kind": _KINDS.get(told.kind, told.kind.value), "honours": told.honours or ""}
    if told.scores:
        games = enumerate(told.scores, 1)
        values = {f"{side}{n}": str(game[side]) for n, game in games for side in Side}
        return values | {"deals": str(told.dealt or "")}
    if told.tricks:
        values |= {"tricks": str(told.tricks.ns), "claim": claim_code(told.revokes)}
        values |= {f"{side}_revokes": str(len(told.revokes[side])) for side in Side}
    return values | ({"contract": told.contract} if told.contract else {})


def claim_code(claims: Claims) -> str:
    return "-".join(".".join(penalties) for penalties in claims)


def read_deals(values: Fields, rules: Rules) -> list[Deal]:
    """The deal described, or one for each way to claim its revokes while none is chosen."""
    kind, honours = values.get("kind", "played"), values.get("honours", type=Honours)
    if values.get("tricks") and kind == values.get("stored_kind"):
        kind = "played"  # Choosing tricks for a misdeal or a call says that it was played.
    if kind in ("misdeal", "again"):
        return [Misdeal(dealt_again=kind == "again")]
    if kind == "call":
        if not honours:
            raise Incomplete(_("Choose the honours that were called."))
        return [Call(honours)]
    if not values.get("tricks"):
        raise Incomplete(_("Choose the tricks of the side that took most."))
    contract = values.get("contract", type=Contract)
    if rules.contracts and not contract:
        raise Incomplete(_("Choose who bid, or that nobody did."))
    counts = [values.get(f"{side}_revokes", 0, type=int) for side in Side]
    if not all(0 <= count <= REVOKES_PER_SIDE for count in counts):
        raise Incomplete(_("Choose from 0 to %(most)s revokes for a side.", most=REVOKES_PER_SIDE))
    if rules.honours and "honours" not in values:
        raise HonoursUnasked
    ways = product(*(combinations_with_replacement(rules.penalties, count) for count in counts))
    claims = [BySide(*way) for way in ways]
    chosen = [] if values.get("choose") == "again" else _claimed(values.get("claim", ""), claims)
    tricks = values.get("tricks", -1, type=int)
    return [Played(tricks, honours, each, contract) for each in chosen or claims]


def _claimed(code: str, claims: list[Claims]) -> list[Claims]:
    """The claim of that code, if it is among these. An imported one keeps its own order."""
    sides = [list(filter(None, side.split("."))) for side in code.split("-")]
    possible = ([sorted(map(str, side)) for side in claim] for claim in claims)
    if [sorted(side) for side in sides] not in possible:
        return []
    return [BySide(*(tuple(map(Penalty, side)) for side in sides))]


def game_numbers(rules: Rules) -> range:
    return range(1, rules.most_games + 1)


def read_opening(values: Fields, rules: Rules) -> Opening:
    """A score for each game so far. The last may be unfinished."""
    games = []
    for number in game_numbers(rules):
        typed = [
            values.get(f"{side}{number}", "").translate(_MINUS).strip() or "0" for side in Side
        ]
        if not all(map(_SCORE.fullmatch, typed)):
            raise Incomplete(
                _("Game %(number)s: write each score as a whole number.", number=number)
            )
        game = BySide(*map(int, typed))
        # Points over game are not carried on, though paper may show them.
        games.append(game.map(lambda n: min(n, rules.game_at)) if rules.stops_at_game else game)
    while games and games[-1] == LOVE_ALL:
        games.pop()
    deals = _deals_on_paper(values) if rules.counts_deals else 0
    if not (games or deals):
        raise Incomplete(_("Write the score of at least one game."))
    if not games or game_winner(games[-1], rules):
        return Opening(tuple(games), deals=deals)
    return Opening(tuple(games[:-1]), games[-1], deals)


def _deals_on_paper(values: Fields) -> int:
    deals = values.get("deals", 0, type=int)
    if not 0 < deals <= DEALS_PER_RUBBER:
        raise Incomplete(_("Write how many deals have been played."))
    return deals


def dealers(rubber: Rubber, *, is_new: bool) -> list[tuple[str, str]]:
    seated = [(seat.value, player.name) for seat, player in rubber.seats.items()]
    return [("", _("Next in turn")), *seated] if is_new else seated


def is_unusual(values: Mapping[str, str]) -> bool:
    revoked = any(values.get(f"{side}_revokes", "0") != "0" for side in Side)
    return revoked or values.get("kind", "played") != "played"


def kinds(rules: Rules) -> list[tuple[str, str]]:
    offered = [
        ("played", _("The deal was played.")),
        ("misdeal", _("Misdeal: the deal passes.")),
        ("again", _("Misdeal: dealt again.")),
    ]
    return [*offered, ("call", _("Honours were called."))] if rules.call_at else offered


def revoke_counts() -> list[tuple[int, str]]:
    return [(count, str(count) if count else _("None")) for count in range(REVOKES_PER_SIDE + 1)]


def trumps() -> list[tuple[str, str]]:
    return [("", _("Not noted")), *((suit, rules_words.suit_name(suit)) for suit in Suit)]


def gaps(rubber: Rubber) -> list[tuple[str, str]]:
    """Where a forgotten deal can go, each named by the entry that follows it."""
    before = [
        (line.entry.id, _("Before deal %(number)s", number=words.deal_number(line, rubber)))
        for line in rubber.lines
        if line.number
    ]
    return [*before, ("", _("After the last deal"))]
