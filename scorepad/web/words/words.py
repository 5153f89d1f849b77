"""The game's terms and the engine's reasons, in the reader's language."""

from collections.abc import Iterable
from datetime import date
from typing import assert_never

from babel import dates

from scorepad.pad.logic.records import Line, Player, Rubber, Step
from scorepad.pad.logic.tallies import Result
from scorepad.web import language
from scorepad.web.language import _, ngettext, pgettext
from scorepad.web.words.rules_words import contract_words, suit_name
from scorepad.whist.cards import Suit
from scorepad.whist.deal import TRICKS, Deal, Honours, Kind, Misdeal, ahead, parts, trick_points
from scorepad.whist.game import Game
from scorepad.whist.reasons import DealResult, Reason, Why
from scorepad.whist.rubber import RubberScore
from scorepad.whist.rules import Contract, League, Penalty, Rules
from scorepad.whist.seats import BySeat, BySide, Seat, Side

Sides = BySide[str]
"""What to call each side."""


def number(points: int) -> str:
    return str(points).replace("-", "−")


def pair(counts: Iterable[int]) -> str:
    """Such as "5–2". A dash beside a minus sign would be misread, so then it is "13 to −2"."""
    first, *others = listed = list(counts)
    if others and min(listed) < 0:
        return negative_pair(number(first), number(others[0]))
    return "–".join(map(str, listed))


def negative_pair(one: str, other: str) -> str:
    return pgettext("a score", "%(one)s to %(other)s", one=one, other=other)


def partnerships(names: BySeat[str]) -> Sides:
    return names.partners.map(" & ".join)


def pairs_in(seats: BySeat[Player]) -> Sides:
    return partnerships(seats.map(lambda player: player.name))


def sides_of(rubber: Rubber) -> Sides:
    return pairs_in(rubber.seats)


def who_met(result: Result) -> str:
    """Such as "Anna & Calle beat Bo & David", for a rubber with or without its deals."""
    winner = result.tally.winner if result.tally else None
    first = winner or Side.NS
    side, other = (" & ".join(p.name for p in result.pair(s)) for s in (first, first.other))
    if winner:
        return _("%(side)s beat %(other)s", side=side, other=other)
    return _("%(side)s against %(other)s", side=side, other=other)


def evening_won(names: str, count: int) -> str:
    """`count` is the number of winners, which is 0 if all are level."""
    if count > 1:
        return _("%(names)s win the evening", names=names)
    return _("%(name)s wins the evening", name=names) if count else _("The evening ends level")


def compass_sides() -> Sides:
    return BySide(_("North–South"), _("East–West"))


def seat_name(seat: Seat) -> str:
    return BySeat(_("North"), _("East"), _("South"), _("West"))[seat]


def league_name(league: League) -> str:
    return {
        League.RUBBER: _("Whist to a target"),
        League.DEALS: _("Whist by the number of deals"),
        League.NORWEGIAN: _("Norwegian whist"),
        League.SWEDISH: _("Swedish whist"),
        League.MINNESOTA: _("Minnesota whist"),
    }[league]


def at_game(game: str, said: str) -> str:
    """Name the kind of game that a result is from. With only one kind, `game` is empty."""
    return f"{game}: {said}" if game and said else said


def penalty_name(penalty: Penalty, rules: Rules) -> str:
    return {
        Penalty.TAKE: _("Take %(size)s of their tricks", size=rules.penalty_size),
        Penalty.DEDUCT: _("Deduct %(size)s points from their score", size=rules.penalty_size),
        Penalty.ADD: _("Add %(size)s points to our score", size=rules.penalty_size),
    }[penalty]


def penalty_against(
    revokers: Side, penalty: Penalty, rules: Rules, sides: Sides, contract: Contract | None = None
) -> str:
    """A penalty, naming the side that loses or gains by it."""
    says = {"size": rules.penalty_size, "side": sides[revokers], "other": sides[revokers.other]}
    if contract is Contract.LOW:
        return _("Give %(size)s tricks to %(side)s", **says)
    return {
        Penalty.TAKE: _("Take %(size)s tricks from %(side)s", **says),
        Penalty.DEDUCT: _("Deduct %(size)s points from %(side)s", **says),
        Penalty.ADD: _("Add %(size)s points for %(other)s", **says),
    }[penalty]


def penalties_in(deal: Deal | None, rules: Rules, sides: Sides) -> list[str]:
    """A sentence for each penalty that was chosen in a deal."""
    if deal is None:
        return []
    told = parts(deal)
    return [
        _("Penalty: “%(name)s”.", name=penalty_against(side, penalty, rules, sides, told.contract))
        for side in Side
        for penalty in told.revokes[side]
    ]


def long_date(day: date) -> str:
    """Such as "Thursday 3 April 2025"."""
    return format_date(day, _("EEEE d MMMM y"))


def short_date(day: date) -> str:
    """Such as "3 Apr 2025"."""
    return format_date(day, _("d MMM y"))


def month_name(month: int) -> str:
    return format_date(date(2000, month, 1), _("LLLL")).capitalize()


def format_date(day: date, pattern: str) -> str:
    return dates.format_date(day, pattern, locale=language.current.get())


def describe(deal: Deal, sides: Sides) -> str:
    """What happened in a deal, whatever it scored."""
    told = parts(deal)
    match told.kind:
        case Kind.PLAYED:
            said = [describe_contract(told.contract, sides)] if told.contract else []
            if tricks := told.tricks:
                side = ahead(tricks)
                said.append(_("%(side)s took %(n)s tricks.", side=sides[side], n=tricks[side]))
            if told.honours:
                said.append(describe_honours(told.honours, sides))
            said += [_("%(side)s revoked.", side=sides[s]) for s in Side if told.revokes[s]]
            return " ".join(said)
        case Kind.CALL:
            called = told.honours
            assert called
            return _("%(side)s called %(n)s honours.", side=sides[called.side], n=called.cards)
        case Kind.MISDEAL:
            return _("Misdeal: the deal passes.")
        case Kind.REDEAL:
            return _("Misdeal: dealt again.")
        case Kind.OPENING:
            scores = ", ".join(map(pair, told.scores))
            if not told.dealt:
                return _("From paper: %(scores)s.", scores=scores)
            return ngettext(
                "From paper: %(scores)s after %(num)s deal.",
                "From paper: %(scores)s after %(num)s deals.",
                told.dealt,
                scores=scores,
            )
    assert_never(told.kind)


def describe_contract(contract: Contract, sides: Sides) -> str:
    high, low = contract_words()
    if contract.bidder:
        return _("%(side)s bid %(high)s.", side=sides[contract.bidder], high=high)
    return f"{low.capitalize()}."


def trump_sentence(trump: Suit) -> str:
    return _("%(suit)s were trumps.", suit=suit_name(trump))


def describe_honours(honours: Honours | None, sides: Sides) -> str:
    if honours is None:
        return _("No honours.")
    return _("%(side)s held %(n)s honours.", side=sides[honours.side], n=honours.cards)


def deal_number(line: Line, rubber: Rubber) -> str:
    """Such as "3", or "3 (misdeal)": it tells a misdeal from the others that share its number."""
    if not line.is_misdeal:
        return str(line.number)
    earlier = sum(
        each.number == line.number and each.entry.place < line.entry.place for each in rubber.lines
    )
    if earlier:
        return _("%(number)s (misdeal %(count)s)", number=line.number, count=earlier + 1)
    return _("%(number)s (misdeal)", number=line.number)


def describe_step(step: Step, rubber: Rubber, sides: Sides) -> str:
    """What a correction did."""
    what, line = describe(step.change.entry.deal, sides), rubber.line(step.change.entry.id)
    if not line:
        return _("Removed: %(what)s", what=what)
    if not line.number:
        return what
    if step.before:
        return _("Corrected deal %(number)s: %(what)s", number=line.number, what=what)
    return _("Added deal %(number)s: %(what)s", number=line.number, what=what)


def explain(result: DealResult, sides: Sides) -> list[str]:
    """A sentence for each step in counting a deal."""
    recounted = any(reason.why is Why.REVOKE_TAKE for reason in result.reasons)
    return [_explain(reason, result, sides, recounted) for reason in result.reasons]


def explain_line(line: Line, sides: Sides) -> list[str]:
    if line.result:
        return explain(line.result, sides)
    return [describe(line.entry.deal, sides), _("Not counted: the rubber was already won.")]


def _explain(reason: Reason, result: DealResult, sides: Sides, recounted: bool) -> str:
    side = reason.side or Side.NS
    says = {"side": sides[side], "other": sides[side.other], "n": reason.count}
    match reason.why:
        case Why.TRICKS if recounted:
            return ngettext(
                "That gives %(side)s %(n)s tricks: %(num)s point.",
                "That gives %(side)s %(n)s tricks: %(num)s points.",
                reason.worth,
                **says,
            )
        case Why.TRICKS:
            return ngettext(
                "%(side)s took %(n)s tricks: %(num)s point.",
                "%(side)s took %(n)s tricks: %(num)s points.",
                reason.worth,
                **says,
            )
        case Why.TRICKS_TOO_LATE:
            return _("%(n)s tricks for %(side)s do not count: the penalty won the game.", **says)
        case Why.HONOURS:
            return ngettext(
                "%(side)s held %(n)s honours: %(num)s point.",
                "%(side)s held %(n)s honours: %(num)s points.",
                reason.worth,
                **says,
            )
        case Why.HONOURS_WITHOUT_TRUMPS:
            return _("%(n)s honours do not count: the deal had no trumps.", **says)
        case Why.HIGH_MADE | Why.HIGH_LOST | Why.LOW_WON | Why.LOW_LOST:
            return _explain_contract(reason, says)
        case Why.REVOKE_RECEIVE:
            return ngettext(
                "%(side)s revoked and are given %(num)s trick.",
                "%(side)s revoked and are given %(num)s tricks.",
                reason.count,
                **says,
            )
        case Why.HONOURS_TOO_LATE:
            return _("%(n)s honours do not count: the game was won before honours.", **says)
        case Why.HONOURS_BARRED:
            began = result.before[side]
            return _("%(n)s honours do not count: %(side)s began at %(at)s.", at=began, **says)
        case Why.HONOURS_NOT_PLAYED:
            return _("%(n)s honours do not count under these rules.", **says)
        case Why.REVOKE_TAKE:
            return ngettext(
                "%(side)s revoked and give up %(num)s trick.",
                "%(side)s revoked and give up %(num)s tricks.",
                reason.count,
                **says,
            )
        case Why.REVOKE_DEDUCT if not reason.scored:
            return _("%(side)s revoked, but have no points to lose.", **says)
        case Why.REVOKE_DEDUCT:
            return ngettext(
                "%(side)s revoked and lose %(num)s point.",
                "%(side)s revoked and lose %(num)s points.",
                reason.scored,
                **says,
            )
        case Why.REVOKE_ADD:
            return _("%(side)s revoked: %(worth)s points to %(other)s.", worth=reason.worth, **says)
        case Why.REVOKERS_STOP:
            at = result.after[side]
            return _("%(side)s stop at %(at)s: revokers cannot win the game.", at=at, **says)
        case Why.CALL:
            return _("%(side)s called %(n)s honours and win the game without play.", **says)
        case Why.CALL_NOT_DUE:
            at = result.before[side]
            return _("The call does not count: %(side)s stood at %(at)s.", at=at, **says)
        case Why.MISDEAL_PASSES | Why.MISDEAL_DEALT_AGAIN:
            return describe(Misdeal(reason.why is Why.MISDEAL_DEALT_AGAIN), sides)
        case Why.FROM_PAPER:
            return _("The score so far was taken from paper.")


def _explain_contract(reason: Reason, says: dict[str, object]) -> str:
    most = max(reason.count, TRICKS - reason.count)
    over = trick_points(most)
    worth, factor = points(abs(reason.worth)), abs(reason.worth) // over
    high, low = contract_words()
    if factor > 1:
        worth = _("%(sum)s (%(n)s over six × %(factor)s)", n=over, factor=factor, sum=worth)
    says = {**says, "n": most, "high": high, "low": low.capitalize(), "sum": worth}
    return {
        Why.HIGH_MADE: _("%(side)s bid %(high)s and got %(n)s tricks: %(sum)s.", **says),
        Why.HIGH_LOST: _("%(other)s bid %(high)s, but %(side)s got %(n)s tricks: %(sum)s.", **says),
        Why.LOW_WON: _("%(low)s: %(other)s got %(n)s tricks, so %(side)s score %(sum)s.", **says),
        Why.LOW_LOST: _("%(low)s: %(side)s got %(n)s tricks, and lose %(sum)s.", **says),
    }[reason.why]


def points(value: int) -> str:
    return "−" * (value < 0) + ngettext("%(num)s point", "%(num)s points", abs(value))


def game_value(game: Game, rules: Rules) -> str:
    """Such as "a treble (3)". A game that is worth the difference has no such name."""
    if not rules.names_values:
        return points(game.value or 0)
    return (_("a single (1)"), _("a double (2)"), _("a treble (3)"))[(game.value or 1) - 1]


def game_won(game: Game, rules: Rules, sides: Sides) -> str:
    """Such as "Game 1 to Anna & Calle, 5–0: a treble (3)"."""
    score = pair(sorted(game.points, reverse=True))
    if game.points.ns == game.points.ew:
        return drawn(score)
    side = sides[game.winner or ahead(game.points)]
    says = {"number": game.number, "side": side, "score": score, "value": game_value(game, rules)}
    if rules.has_rubbers:
        return _("Game %(number)s to %(side)s, %(score)s: %(value)s", **says)
    return _("%(side)s win, %(score)s: %(value)s", **says)


def drawn(score: str) -> str:
    return _("A draw, %(score)s", score=score)


def game_scores(score: RubberScore) -> str:
    """Each game's score, the rubber's winners first; North–South first while it is unfinished."""
    first = score.winner or Side.NS
    return ", ".join(pair((g.points[first], g.points[first.other])) for g in score.games)


def rubber_points(value: int) -> str:
    return "−" * (value < 0) + ngettext("%(num)s rubber point", "%(num)s rubber points", abs(value))


def rubber_sum(score: RubberScore, rules: Rules) -> str:
    """How a won rubber's value adds up, such as "3 + 2 + 2 for the rubber = 7 rubber points"."""
    if not score.winner:
        return _("Equal scores give no points.")
    total = (rubber_points if rules.has_rubbers else points)(score.value or 0)
    if not (rules.has_rubbers or rules.names_values):
        losers, game = map(number, sorted(score.points))
        scores = {"game": game, "losers": losers, "total": total}
        return _("%(game)s less the losers’ %(losers)s = %(total)s", **scores)
    won = " + ".join(game_value(g, rules) for g in score.games if g.winner is score.winner)
    lost = " − ".join(game_value(g, rules) for g in score.games if g.winner is not score.winner)
    says = {"won": won[:1].upper() + won[1:], "bonus": rules.rubber_bonus, "total": total}
    with language.speaking_of(rules):
        if rules.rubber_bonus and lost:
            return _(
                "%(won)s + %(bonus)s for the rubber − %(lost)s lost = %(total)s", lost=lost, **says
            )
        if rules.rubber_bonus:
            return _("%(won)s + %(bonus)s for the rubber = %(total)s", **says)
    if lost:
        return _("%(won)s − %(lost)s lost = %(total)s", lost=lost, **says)
    return f"{says['won']} = {total}"


def contract_scores(rules: Rules) -> list[str]:
    """What each outcome of a Nordic deal scores, for those who score by hand."""
    (high, low), factors = contract_words(rules), rules.factors
    says = {"high": high.capitalize(), "low": low.capitalize()}
    made, lost, in_low = map(points, (factors.high, factors.lost, factors.low))
    avoided = {
        False: _(
            "%(low)s: for each trick over six, the other side scores %(n)s.", n=in_low, **says
        ),
        True: _("%(low)s: for each trick over six, a side loses %(n)s.", n=in_low, **says),
    }
    return [
        _("%(high)s, made: the bidders score %(n)s for each trick over six.", n=made, **says),
        _("%(high)s, lost: the others score %(n)s for each trick over six.", n=lost, **says),
        avoided[factors.low_subtracts],
    ]


def contract_revoke(rules: Rules) -> str:
    high, low = contract_words(rules)
    return _(
        "Not following suit when you could is called a revoke. For each, that side gives away "
        "%(size)s tricks in %(high)s, and is given %(size)s in %(low)s, as far as there are tricks "
        "to move.",
        size=rules.penalty_size,
        high=high,
        low=low,
    )
