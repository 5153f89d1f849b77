"""Scored rubbers and past results as plain text, for a terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from scorepad.files.formats.answers import UNDATED
from scorepad.pad.logic.records import Line, PastResult, Rubber
from scorepad.web.language import alphabetical, sentence, speaking_of
from scorepad.web.words import rules_words, words
from scorepad.whist.deal import parts
from scorepad.whist.rules import League

_ROW = "{:>4}  {:<6}  {:<8}  {:>6}  {:>7}  {:>5}  {}"


def score_text(rubbers: Iterable[Rubber]) -> Iterator[str]:
    """A table for each rubber. Every pair of numbers in it has North–South first."""
    for number, rubber in enumerate(rubbers, 1):
        with speaking_of(rubber.rules):
            text = "\n".join(_rubber(number, rubber))
        yield text + "\n"


def results_text(results: Iterable[PastResult]) -> Iterator[str]:
    """A line for each result without deals, and then each player's total under each league."""
    totals: dict[League, Counter[str]] = defaultdict(Counter)
    for result in results:
        totals[result.rules.league].update({player.name: won for player, won in result.scores})
        dated = [] if result.evening == UNDATED else [result.evening.isoformat()]
        note = f" ({result.note})" if result.note else ""
        heading = ", ".join([*dated, rules_words.rules_name(result.rules)])
        yield f"{heading}: {_outcome(result)}{note}"
    for league, points in totals.items():
        which = f", {words.league_name(league)}" if len(totals) > 1 else ""
        ranked = sorted(points.items(), key=lambda each: (-each[1], alphabetical(each[0])))
        yield f"\nTotals of the results without deals{which}: {_points(ranked)}"


def _outcome(result: PastResult) -> str:
    if not result.is_rubber:
        return _points((player.name, won) for player, won in result.scores)
    names, points = [player.name for player in result.players], result.scores[0][1]
    winners, losers = " & ".join(names[:2]), " & ".join(names[2:])
    if not points:
        return f"{winners} drew with {losers}"
    with speaking_of(result.rules):
        return f"{winners} beat {losers}, {words.rubber_points(points)}"


def _points(scores: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {won:+}" if won else f"{name} 0" for name, won in scores)


def _rubber(number: int, rubber: Rubber) -> Iterator[str]:
    named = all(player.name for player in rubber.seats)
    sides = words.sides_of(rubber) if named else words.compass_sides()
    dated = [] if rubber.evening == UNDATED else [rubber.evening.isoformat()]
    yield ", ".join(
        [f"{sentence('Rubber')} {number}", *dated, rules_words.rules_name(rubber.rules)]
    )
    if rubber.rules.is_house:
        yield rules_words.rules_summary(rubber.rules)
    if named:
        yield f"{sides.ns} (North–South) against {sides.ew} (East–West)"
    yield _ROW.format("Deal", "Dealer", "Trump", "Tricks", "Honours", "Score", "Why")
    misdeals = 0
    for line in rubber.lines:
        # This listing numbers the rows of its file, so here a misdeal has a number of its own.
        yield _row(line.number + misdeals, line, sides)
        misdeals += line.is_misdeal
        for game in line.games:
            yield f"      {words.game_won(game, rubber.rules, sides)}"
    score = rubber.score
    if score.winner:
        yield f"{sides[score.winner]} {sentence('win the rubber')}, {words.game_scores(score)}."
        yield f"{words.rubber_sum(score, rubber.rules)}."
    elif score.value is not None:
        yield f"{words.drawn(words.pair(score.points))}."
    elif not rubber.rules.has_rubbers:
        yield f"Unfinished: points {words.pair(score.points)}."
    else:
        yield f"Unfinished: games {words.pair(score.games_won)}, points {words.pair(score.points)}."


def _row(number: int, line: Line, sides: words.Sides) -> str:
    entry, told = line.entry, parts(line.entry.deal)
    return _ROW.format(
        number or "",
        words.seat_name(entry.dealer),
        "None" if line.no_trumps else rules_words.suit_name(line.trump) if line.trump else "",
        words.pair(told.tricks) if told.tricks else "",
        words.pair(told.honours.held) if told.honours else "",
        words.pair(line.result.after) if line.result else "",
        " ".join(words.explain_line(line, sides)),
    )
