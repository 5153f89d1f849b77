"""The game's terms and the engine's reasons, in the reader's language."""

from collections.abc import Iterable
from datetime import date

from scorepad import language
from scorepad.language import _, ngettext
from scorepad.pad.records import Line, Rubber, Step
from scorepad.whist.cards import Suit
from scorepad.whist.deal import Call, Deal, Honours, Misdeal, Opening, Played, ahead
from scorepad.whist.game import Game
from scorepad.whist.rubber import RubberScore
from scorepad.whist.rules import League, Penalty, Rules
from scorepad.whist.scoring import DealResult, Reason, Why
from scorepad.whist.seats import BySeat, BySide, Seat, Side

Sides = BySide[str]
"""What to call each side."""


def pair(counts: Iterable[int]) -> str:
    return "–".join(map(str, counts))


def partnerships(names: BySeat[str]) -> Sides:
    return names.partners.map(" & ".join)


def sides_of(rubber: Rubber) -> Sides:
    return partnerships(rubber.seats.map(lambda player: player.name))


def compass_sides() -> Sides:
    return BySide(_("North–South"), _("East–West"))


def seat_name(seat: Seat) -> str:
    return BySeat(_("North"), _("East"), _("South"), _("West"))[seat]


def suit_name(suit: Suit) -> str:
    names = (_("Spades"), _("Hearts"), _("Diamonds"), _("Clubs"))
    return dict(zip(Suit, names, strict=True))[suit]


def rules_name(rules: Rules) -> str:
    return {
        "short": _("Short whist"),
        "short-no-honours": _("Short whist without honours"),
        "long": _("Long whist"),
        "american": _("American whist"),
    }[rules.name]


def league_name(league: League) -> str:
    """Shown only where a group has played in more than one."""
    return {
        League.RUBBER: _("Whist to a target"),
        League.DEALS: _("Whist by the number of deals"),
        League.NORWEGIAN: _("Norwegian whist"),
        League.SWEDISH: _("Swedish whist"),
        League.MINNESOTA: _("Minnesota whist"),
    }[league]


def rules_summary(rules: Rules) -> str:
    game = _("Game at %(points)s.", points=rules.game_at)
    honours = _("Honours count.") if rules.honours else _("No honours.")
    length = _("Best of three.") if rules.games_to_win > 1 else _("Each game stands alone.")
    return f"{game} {honours} {length}"


def penalty_name(penalty: Penalty, rules: Rules) -> str:
    return {
        Penalty.TAKE: _("Take %(size)s of their tricks", size=rules.penalty_size),
        Penalty.DEDUCT: _("Deduct %(size)s points from their score", size=rules.penalty_size),
        Penalty.ADD: _("Add %(size)s points to our score", size=rules.penalty_size),
    }[penalty]


def penalty_against(revokers: Side, penalty: Penalty, rules: Rules, sides: Sides) -> str:
    """A penalty, naming the side that loses or gains by it."""
    says = {"size": rules.penalty_size, "side": sides[revokers], "other": sides[revokers.other]}
    return {
        Penalty.TAKE: _("Take %(size)s tricks from %(side)s", **says),
        Penalty.DEDUCT: _("Deduct %(size)s points from %(side)s", **says),
        Penalty.ADD: _("Add %(size)s points for %(other)s", **says),
    }[penalty]


def penalties_in(deal: Deal | None, rules: Rules, sides: Sides) -> list[str]:
    """A sentence for each penalty that was chosen in a deal."""
    if not isinstance(deal, Played):
        return []
    return [
        _("Penalty: “%(name)s”.", name=penalty_against(side, penalty, rules, sides))
        for side in Side
        for penalty in deal.revokes[side]
    ]


def long_date(day: date) -> str:
    """Such as "Thursday 3 April 2025"."""
    return _format_date(day, _("EEEE d MMMM y"))


def short_date(day: date) -> str:
    """Such as "3 Apr 2025"."""
    return _format_date(day, _("d MMM y"))


def _format_date(day: date, pattern: str) -> str:
    from babel.dates import format_date

    return format_date(day, pattern, locale=language.current.get())


def describe(deal: Deal, sides: Sides) -> str:
    """What happened in a deal, whatever it scored."""
    match deal:
        case Played():
            side = ahead(deal.tricks)
            said = [_("%(side)s took %(n)s tricks.", side=sides[side], n=deal.tricks[side])]
            if deal.honours:
                said.append(describe_honours(deal.honours, sides))
            said += [_("%(side)s revoked.", side=sides[s]) for s in Side if deal.revokes[s]]
            return " ".join(said)
        case Call(honours=called):
            return _("%(side)s called %(n)s honours.", side=sides[called.side], n=called.cards)
        case Misdeal():
            again = deal.dealt_again
            return _("Misdeal: dealt again.") if again else _("Misdeal: the deal passes.")
        case Opening():
            scores = ", ".join(pair(points) for points in (*deal.games, deal.points))
            return _("From paper: %(scores)s.", scores=scores)


def describe_honours(honours: Honours | None, sides: Sides) -> str:
    if honours is None:
        return _("No honours.")
    return _("%(side)s held %(n)s honours.", side=sides[honours.side], n=honours.cards)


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
            return _("%(side)s held %(n)s honours: %(worth)s points.", worth=reason.worth, **says)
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


def game_value(game: Game, rules: Rules) -> str:
    """Such as "a treble (3)". Where a game stands alone, its value has no name."""
    if rules.games_to_win == 1:
        return rubber_points(game.value or 0)
    return (_("a single (1)"), _("a double (2)"), _("a treble (3)"))[(game.value or 1) - 1]


def game_won(game: Game, rules: Rules, sides: Sides, number: str = "") -> str:
    """Such as "Game 1 to Anna & Calle, 5–0: a treble (3)"."""
    winner = game.winner or ahead(game.points)
    return _(
        "Game %(number)s to %(side)s, %(score)s: %(value)s",
        number=number or game.number,
        side=sides[winner],
        score=pair((game.points[winner], game.points[winner.other])),
        value=game_value(game, rules),
    )


def game_scores(score: RubberScore) -> str:
    """Each game's score, the rubber's winners first; North–South first while it is unfinished."""
    first = score.winner or Side.NS
    return ", ".join(pair((g.points[first], g.points[first.other])) for g in score.games)


def rubber_points(value: int) -> str:
    return ngettext("%(num)s rubber point", "%(num)s rubber points", value)


def rubber_sum(score: RubberScore, rules: Rules) -> str:
    """How a won rubber's value adds up, such as "3 + 2 + 2 for the rubber = 7 rubber points"."""
    total = rubber_points(score.value or 0)
    if rules.games_to_win == 1:
        losers = min(score.points)
        return _(
            "%(game)s less the losers’ %(losers)s = %(total)s",
            game=rules.game_at,
            losers=losers,
            total=total,
        )
    won = " + ".join(game_value(g, rules) for g in score.games if g.winner is score.winner)
    lost = [game_value(g, rules) for g in score.games if g.winner is not score.winner]
    says = {"won": won[:1].upper() + won[1:], "bonus": rules.rubber_bonus, "total": total}
    if lost:
        return _(
            "%(won)s + %(bonus)s for the rubber − %(lost)s lost = %(total)s", lost=lost[0], **says
        )
    return _("%(won)s + %(bonus)s for the rubber = %(total)s", **says)
