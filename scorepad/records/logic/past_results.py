"""Results that were kept without their deals: adding, correcting and striking them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from scorepad.pad.logic import limits, versions
from scorepad.pad.logic.draft import Draft
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.players import close_to, one_of, players_called
from scorepad.pad.logic.records import PastResult, Player, rubber_scores
from scorepad.pad.logic.tallies import Result, result_of
from scorepad.pad.logic.writes import digest, merge_edits, require_seen
from scorepad.whist.rules import Rules

PLACES = ("winner_1", "winner_2", "loser_1", "loser_2")
Scores = tuple[tuple[Player, int], ...]


@dataclass(frozen=True, slots=True)
class WonRubber:
    names: Sequence[str]
    """In the order of `PLACES`."""
    points: int


@dataclass(frozen=True, slots=True)
class Totals:
    by_id: Mapping[int, int | None]
    """The points of each player whom the form listed. None for one who did not play."""
    by_name: Sequence[tuple[str, int]] = ()


@dataclass(frozen=True, slots=True)
class Entered:
    """A past result as someone has written it."""

    evening: date
    scores: WonRubber | Totals
    rules: Rules
    note: str = ""


@dataclass(eq=False)
class Doubt(Exception):
    """The result looks like a slip. It is stored when it is sent again with this `token`."""

    result: PastResult
    off_by: int
    """What the totals add up to, if that is not zero."""
    is_double: bool
    """The evening has the very same result already."""
    meets_totals: bool
    """One of the players would have both totals and another result on that evening."""
    alike: Sequence[tuple[str, str]]
    """Each new name that is close to a player's, with that player's name."""

    @property
    def token(self) -> str:
        reasons = self.off_by, self.is_double, self.meets_totals, self.alike
        return digest(_facts(self.result), *reasons)


def total_field(player_id: int) -> str:
    return f"points-{player_id}"


def values_of(result: PastResult) -> dict[str, Any]:
    """What a result's form shows, by field. Its sender changes only what differs from this."""
    values = {"evening": result.evening, "rules": result.rules.name, "note": result.note}
    if result.is_rubber:
        names = dict(zip(PLACES, (player.name for player in result.players), strict=True))
        return values | names | {"points": result.scores[0][1]}
    return values | {total_field(player.id): points for player, points in result.scores}


def shown_for_striking(result: PastResult) -> dict[str, object]:
    """What striking a result out or restoring it rests on."""
    return {"result": digest(_facts(result))}


def _facts(result: PastResult) -> tuple[object, ...]:
    scores = sorted((player.id, points) for player, points in result.scores)
    return result.evening, result.is_rubber, result.rules.name, scores


def add(
    draft: Draft, entered: Entered, played: Sequence[Result] = (), accepted: str = ""
) -> PastResult:
    """Add a result, or raise `Doubt` if it looks like a slip.

    `played` has that evening's rubbers with deals. `accepted` is the token of a `Doubt` that the
    sender has been shown.
    """
    known = list(draft.players().values())
    scores, is_rubber = _scores(draft, entered.scores), isinstance(entered.scores, WonRubber)
    result_id = draft.next_result_id()
    result = PastResult(result_id, entered.evening, scores, is_rubber, entered.rules, entered.note)
    _raise_doubts(result, None, known, _others_that_evening(draft, result, played), accepted)
    return draft.put_result(result)


def correct(
    draft: Draft, result_id: int, entered: Entered, played: Sequence[Result], accepted: str
) -> None:
    """Store the fields that the sender changed, and leave the others as they are stored."""
    old, known = _find_result(draft, result_id), list(draft.players().values())
    if old.is_rubber != isinstance(entered.scores, WonRubber):
        raise Refused(WhyRefused.NO_SUCH_RESULT)
    sent = _sent_values(entered)
    values = merge_edits(draft.write, dict.fromkeys(sent) | values_of(old), sent)
    if isinstance(entered.scores, WonRubber):
        scores = _scores(draft, WonRubber([values[place] for place in PLACES], values["points"]))
    else:
        ids = (*(player.id for player in old.players), *entered.scores.by_id)
        by_id = {player_id: values[total_field(player_id)] for player_id in ids}
        scores = _scores(draft, replace(entered.scores, by_id=by_id))
    rules = old.rules if values["rules"] == old.rules.name else entered.rules
    result = replace(
        old, evening=values["evening"], scores=scores, rules=rules, note=values["note"]
    )
    _raise_doubts(result, old, known, _others_that_evening(draft, result, played), accepted)
    if (was := versions.version_of(old)) != versions.version_of(result):
        # An old export has it as it was, and must not bring that back as another result.
        result = replace(result, source=versions.Source.read(old.source).remembering(was).text)
    draft.put_result(result)


def set_struck(draft: Draft, result_id: int, struck: bool) -> None:
    """Strike a result out, or restore it. A struck one stays in the history but counts nowhere."""
    result = _find_result(draft, result_id)
    require_seen(draft.write, shown_for_striking(result))
    draft.put_result(replace(result, struck=struck))


def _find_result(draft: Draft, result_id: int) -> PastResult:
    if result := draft.past_results().get(result_id):
        return result
    raise Refused(WhyRefused.NO_SUCH_RESULT)


def _sent_values(entered: Entered) -> dict[str, Any]:
    values = {"evening": entered.evening, "rules": entered.rules.name, "note": entered.note}
    scores = entered.scores
    if isinstance(scores, WonRubber):
        return values | dict(zip(PLACES, scores.names, strict=True)) | {"points": scores.points}
    return values | {total_field(key): points for key, points in scores.by_id.items()}


def _scores(draft: Draft, entered: WonRubber | Totals) -> Scores:
    if isinstance(entered, WonRubber):
        four = players_called(draft, entered.names)
        scores = rubber_scores(four[:2], four[2:], entered.points)
    else:
        known, named = draft.players(), players_called(draft, [n for n, _ in entered.by_name])
        scores = (
            *((one_of(known, key), won) for key, won in entered.by_id.items() if won is not None),
            *zip(named, (points for _name, points in entered.by_name), strict=True),
        )
    if not scores:
        raise Refused(WhyRefused.TOO_FEW_TOTALS)
    if len(scores) > limits.PLAYERS_PER_EVENING:
        raise Refused(WhyRefused.TOO_MANY_TOTALS)
    ids = [player.id for player, _points in scores]
    if twice := next((player for player, _points in scores if ids.count(player.id) > 1), None):
        raise Refused(WhyRefused.NAMED_TWICE, name=twice.name)
    return scores


def _others_that_evening(
    draft: Draft, result: PastResult, played: Sequence[Result]
) -> list[Result]:
    """All the other results that count on this one's evening."""
    past = (result_of(each) for each in draft.past_results().values() if each.id != result.id)
    return [each for each in (*past, *played) if each.evening == result.evening and not each.struck]


def _raise_doubts(
    result: PastResult,
    old: PastResult | None,
    known: list[Player],
    beside: list[Result],
    accepted: str,
) -> None:
    """Raise `Doubt` for a likely slip. A correction is not asked about what was so before it."""
    if old and _facts(old) == _facts(result):
        return
    off_by = 0 if old and _sum(old) == _sum(result) else _sum(result)
    is_double = _outcome(result_of(result)) in map(_outcome, beside)
    meets_totals = not (is_double or (old and old.evening == result.evening)) and any(
        not (each.tally and result.is_rubber) and set(each.players) & set(result.players)
        for each in beside
    )
    absent = [player for player in known if player not in result.players]
    newcomers = (player.name for player in result.players if player not in known)
    alike = [(name, close[0].name) for name in newcomers if (close := close_to(name, absent))]
    doubt = Doubt(result, off_by, is_double, meets_totals, alike)
    if (off_by or is_double or meets_totals or alike) and accepted != doubt.token:
        raise doubt


def _outcome(result: Result) -> tuple[object, ...]:
    scores = zip((player.id for player in result.players), result.points, strict=True)
    return result.tally is None, result.rules.name, sorted(scores)


def _sum(result: PastResult) -> int:
    return sum(points for _player, points in result.scores)
