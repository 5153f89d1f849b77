"""The forms that ask who wins a trick and what a deal scores, read from the query string."""

import re

from flask import request
from wtforms import SelectMultipleField, StringField

from scorepad.pad.logic import limits
from scorepad.web.forms import Form
from scorepad.web.language import _
from scorepad.web.words import rules_words, words
from scorepad.web.words.answers import (
    DealAnswer,
    TrickAnswer,
    answer_deal,
    answer_trick,
    card_name,
    rank_name,
)
from scorepad.web.words.refusals import flaw_message
from scorepad.whist.cards import Card, CardTwice, Rank, Suit
from scorepad.whist.deal import (
    MOST_POINTS,
    TRICKS,
    WINNING_TRICKS,
    Honours,
    Played,
    Points,
    WhyImpossible,
)
from scorepad.whist.rules import Contract, Penalty, Rules
from scorepad.whist.seats import BySeat, BySide, Seat, Side

Options = list[tuple[str | int, str]]
NO_TRUMPS = "none"
# A longer list of scores would be slower to use than a box to type in.
_MOST_LISTED = 13


class Unanswerable(Exception):
    """The form is incomplete or impossible. The message tells the user what to put right."""


def _chosen(value: str | None, options: Options, problem: str) -> str:
    if value is None or value not in (str(option) for option, _label in options):
        raise Unanswerable(problem)
    return value


class TrickForm(Form):
    trump = StringField()
    leader = StringField()
    suit1, suit2, suit3, suit4 = (StringField() for _card in range(4))
    rank1, rank2, rank3, rank4 = (StringField() for _card in range(4))

    def __init__(self, rules: Rules, names: BySeat[str], trump: str | None, leader: Seat) -> None:
        super().__init__(request.args, data={"trump": trump, "leader": leader})
        self.rules, self.names = rules, names

    def card_fields(self) -> list[tuple[StringField, StringField]]:
        return [(self[f"suit{turn}"], self[f"rank{turn}"]) for turn in "1234"]

    def suit_options(self) -> Options:
        return [(suit, rules_words.suit_name(suit)) for suit in Suit]

    def rank_options(self) -> Options:
        return [(rank, rank_name(rank)) for rank in reversed(Rank)]

    def answer(self) -> TrickAnswer | None:
        if not self.suit1.raw_data:
            return None
        trump = None
        if self.rules.has_trumps and self.trump.data != NO_TRUMPS:
            trump = Suit(_chosen(self.trump.data, self.suit_options(), _("Choose the trump suit.")))
        leader = _chosen(self.leader.data, list(self.names.items()), _("Choose who leads."))
        cards = [self._card(*fields) for fields in self.card_fields()]
        try:
            return answer_trick(trump, Seat(leader), cards, self.names)
        except CardTwice as twice:
            card = card_name(twice.card)
            problem = _("A pack has only one %(card)s. Choose four different cards.", card=card)
            raise Unanswerable(problem) from twice

    def _card(self, suit: StringField, rank: StringField) -> Card:
        lacking = _("Choose a suit and a rank for each of the four cards.")
        return Card(
            Suit(_chosen(suit.data, self.suit_options(), lacking)),
            Rank(int(_chosen(rank.data, self.rank_options(), lacking))),
        )


class DealForm(Form):
    ns = StringField()
    ew = StringField()
    tricks = StringField()
    honours = StringField(default="")
    contract = StringField()
    trump = StringField()
    ns_revokes = SelectMultipleField()
    ew_revokes = SelectMultipleField()

    def __init__(self, rules: Rules, sides: words.Sides, points: Points, trump: str | None) -> None:
        shown = {side.value: str(points[side]) for side in Side}
        # A box that has been unticked sends nothing, so only a fresh form starts from the table's.
        super().__init__(
            request.args, data=shown | {"trump": None if "tricks" in request.args else trump}
        )
        self.rules, self.sides = rules, sides

    def point_options(self) -> Options:
        """The scores to choose from, or none where they are too many for a list."""
        scores = self._scores
        return [(points, str(points)) for points in scores] if len(scores) <= _MOST_LISTED else []

    @property
    def _scores(self) -> range:
        least = -MOST_POINTS if self.rules.may_go_negative else 0
        return range(least, self.rules.game_at or MOST_POINTS)

    def contract_options(self) -> Options:
        return [(each, words.describe_contract(each, self.sides)) for each in self.rules.contracts]

    def trick_options(self) -> Options:
        """List each winning result. Its value is North–South's tricks, as on the scoring page."""
        return [
            (
                BySide.of(side, n, TRICKS - n).ns,
                _("%(n)s tricks: %(side)s", n=n, side=self.sides[side]),
            )
            for side in Side
            for n in WINNING_TRICKS
        ]

    def honour_options(self) -> Options:
        held = [
            (honours, _("%(n)s honours: %(side)s", n=honours.cards, side=self.sides[honours.side]))
            for honours in Honours
        ]
        return [("", _("Two each")), *held]

    def penalty_options(self) -> Options:
        if self.rules.contracts:
            moved = _("%(size)s tricks change sides", size=self.rules.penalty_size)
            return [("", _("No revoke")), (Penalty.TAKE, moved)]
        claims = [(claim, words.penalty_name(claim, self.rules)) for claim in self.rules.penalties]
        return [("", _("No revoke")), *claims]

    def penalties(self, revokers: Side) -> list[str]:
        return [claim for claim in self[f"{revokers}_revokes"].data or () if claim]

    def revoke_rows(self, revokers: Side) -> list[str]:
        """The revokes given so far, and room for one more."""
        return [*self.penalties(revokers), ""][: limits.REVOKES_PER_SIDE]

    def answer(self) -> DealAnswer | None:
        if not self.tricks.raw_data:
            return None
        before = BySide(Side.NS, Side.EW).map(self._points)
        out_of_range = flaw_message(WhyImpossible.TRICKS_OUT_OF_RANGE)
        tricks = _chosen(self.tricks.data, self.trick_options(), out_of_range)
        held = _chosen(self.honours.data, self.honour_options(), _("Choose who held the honours."))
        revokes = BySide(Side.NS, Side.EW).map(self._revokes)
        contract, contracts = None, self.contract_options()
        if contracts:
            lacking = _("Choose who bid, or that nobody did.")
            contract, held = Contract(_chosen(self.contract.data, contracts, lacking)), ""
        deal = Played(int(tricks), Honours(held) if held else None, revokes, contract)
        no_trumps = self.trump.data == NO_TRUMPS
        return answer_deal(before, deal, self.rules, self.sides, no_trumps=no_trumps)

    def _points(self, side: Side) -> int:
        typed, scores = (self[side].data or "").strip().replace("−", "-"), self._scores
        if re.fullmatch("-?[0-9]{1,5}", typed) and int(typed) in scores:
            return int(typed)
        says = {"least": words.number(scores[0]), "most": scores[-1]}
        raise Unanswerable(
            _("Before a deal, a side has from %(least)s to %(most)s points.", **says)
        )

    def _revokes(self, revokers: Side) -> tuple[Penalty, ...]:
        claims, most = self.penalties(revokers), limits.REVOKES_PER_SIDE
        if len(claims) > most:
            raise Unanswerable(_("Give at most %(most)s revokes for a side.", most=most))
        unknown = flaw_message(WhyImpossible.PENALTY_NOT_IN_RULES)
        return tuple(Penalty(_chosen(claim, self.penalty_options(), unknown)) for claim in claims)
