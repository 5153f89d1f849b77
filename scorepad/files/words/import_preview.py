"""What importing a file would do, said before it is done."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scorepad.files.formats.notes import Place, placed
from scorepad.files.logic.comparing import Evening, Keep
from scorepad.files.logic.contents import Contents, WholeDrive
from scorepad.files.logic.plan import Choices, Plan
from scorepad.files.logic.receipts import Kind, Receipt
from scorepad.files.logic.sheets import Overlap
from scorepad.files.logic.totals import totals_of
from scorepad.files.words.import_cards import EveningSide, card_for, sides_of
from scorepad.pad import clock
from scorepad.pad.logic.records import Pad, local_time
from scorepad.pad.logic.versions import name_mark
from scorepad.web.language import _, alphabetical, ngettext
from scorepad.web.words import words
from scorepad.web.words.figures import signed

_EVENINGS_UNFOLDED, _EVENINGS_SHOWN = 10, 1000
_DATES_NAMED = 4


class SideBySide(NamedTuple):
    """An evening or a drive as two sides have it."""

    key: str
    title: str
    sides: Sequence[EveningSide]
    choices: Sequence[Keep]
    kept: Keep
    common: int = 0

    @property
    def totals(self) -> list[tuple[str, str, str]]:
        """Each player's name, and points on the two sides."""
        ours, theirs = ({n: signed(won) for n, won in side.totals.items()} for side in self.sides)
        names = sorted(ours | theirs, key=alphabetical)
        return [(name, ours.get(name, ""), theirs.get(name, "")) for name in names]


class Differences(NamedTuple):
    first: Sequence[SideBySide]
    folds: Sequence[tuple[str, Sequence[SideBySide]]]
    more: int


@dataclass(frozen=True, slots=True)
class Preview:
    name: str
    totals: list[tuple[str, list[tuple[str, str, str]]]]
    """For each league, a caption, and each player's name and points with any note."""
    summary: list[str]
    remarks: list[str]
    left_out: Sequence[str]
    between_sheets: list[tuple[str, Differences]]
    evenings: Differences
    drives: list[SideBySide]
    outcome: list[str]
    has_news: bool


def describe_plan(plan: Plan, pad: Pad | None, chosen: Choices) -> Preview:
    contents, found, drives = plan.contents, plan.found, plan.drives
    dates = [each.evening for each in contents.records] + [d.evening for d in contents.drives]
    today = local_time(clock.now(), pad.time_zone if pad else contents.time_zone).date()
    sheets = [each for each in contents.overlaps if each.evenings]
    # A choice for every evening is about the pad, and not about the sheets.
    for_sheets = Choices(kept=chosen.kept)
    return Preview(
        "" if pad else contents.name,
        list(_totals(plan, is_new_pad=pad is None)),
        [*_size(contents), *played_on(dates)],
        [
            *_warnings(contents, today),
            *contents.remarks,
            *repeats(contents.overlaps),
            *_missing(plan),
        ],
        contents.left_out,
        [(each.sheet, _differences(each.evenings, for_sheets)) for each in sheets],
        _differences(found.evenings, chosen),
        [_drive(each, drives.beside[each.key], chosen) for each in drives.differing],
        list(_outcome(plan)) if pad else [],
        any((found.new, found.evenings, drives.new, drives.differing, plan.questions)),
    )


def _totals(plan: Plan, is_new_pad: bool) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
    """Under the names in the file, which are those of the book that they are checked against."""
    notes = {}
    for key, own in plan.player_map.items():
        name = plan.people.named[key].name
        if name_mark(name) != name_mark(own.name):
            notes[name] = _("is read as %(name)s", name=own.name)
        elif plan.people.is_new(own) and not is_new_pad:
            notes[name] = _("new to this pad")
    leagues = totals_of(plan.contents.records)
    for league, points in leagues.items():
        caption = _("Each player’s total in the file")
        caption += f" ({words.league_name(league)})" if len(leagues) > 1 else ""
        yield (
            caption,
            [(n, signed(points[n]), notes.get(n, "")) for n in sorted(points, key=alphabetical)],
        )
    names = {player.name for player in plan.contents.players}.difference(*leagues.values())
    if others := [(name, "", notes.get(name, "")) for name in sorted(names, key=alphabetical)]:
        yield _("Other players") if leagues else _("Players"), others


def _differences(evenings: Sequence[Evening], chosen: Choices) -> Differences:
    """Those that come to the same on both sides are folded away."""
    differing, agreeing = list[SideBySide](), list[SideBySide]()
    for evening in evenings[:_EVENINGS_SHOWN]:
        title, sides = _some(evening.dates, words.long_date), sides_of(evening)
        choices = list(Keep) if evening.ours else [Keep.OURS, Keep.THEIRS]
        common = sum(not copy.record.struck for copy in evening.common)
        agrees = sides[0].totals == sides[1].totals and len(evening.dates) == 1
        (agreeing if agrees and len(evenings) > _EVENINGS_UNFOLDED else differing).append(
            SideBySide(evening.key, title, sides, choices, chosen.keep(evening), common)
        )
    later = differing[_EVENINGS_UNFOLDED:]
    same = ngettext(
        "%(num)s evening has the same totals in both",
        "%(num)s evenings have the same totals in both",
        len(agreeing),
    )
    more = ngettext("%(num)s more evening", "%(num)s more evenings", len(later))
    folds = [(more, later), (same, agreeing)]
    return Differences(differing[:_EVENINGS_UNFOLDED], folds, len(evenings[_EVENINGS_SHOWN:]))


def _drive(theirs: WholeDrive, ours: WholeDrive, chosen: Choices) -> SideBySide:
    sides = [EveningSide([card_for(each)], 0, {}) for each in (ours, theirs)]
    kept = chosen.kept.get(theirs.key, Keep.OURS)
    return SideBySide(
        theirs.key, words.long_date(ours.evening), sides, [Keep.OURS, Keep.BOTH], kept
    )


def _outcome(plan: Plan) -> Iterator[str]:
    found, drives = plan.found, plan.drives
    if new := len(found.new) + len(drives.new):
        yield ngettext("%(num)s result is new.", "%(num)s results are new.", new)
    if known := len(found.known) + len(drives.known):
        yield ngettext(
            "%(num)s result is in the pad already.",
            "%(num)s results are in the pad already.",
            known,
        )
    if found.changed_since:
        yield ngettext(
            "The pad has changed %(num)s of them since, and keeps that change.",
            "The pad has changed %(num)s of them since, and keeps those changes.",
            found.changed_since,
        )
    if asked := len(found.evenings):
        yield ngettext(
            "%(num)s evening goes as chosen above.", "%(num)s evenings go as chosen above.", asked
        )
    if not (new or asked or drives.differing):
        yield _("There is nothing new to import.")


def repeats(overlaps: Iterable[Overlap]) -> Iterator[str]:
    for each in (each for each in overlaps if each.repeats):
        said = ngettext(
            "%(num)s result is in another sheet too, and counts once.",
            "%(num)s results are in other sheets too, and count once.",
            each.repeats,
        )
        yield placed(said, [], Place(each.sheet))


def _missing(plan: Plan) -> Iterator[str]:
    if missing := plan.found.missing:
        yield ngettext(
            "An earlier version of this file had %(num)s result that this one lacks (%(dates)s). "
            "It stays in the pad, unless you strike it out in History.",
            "An earlier version of this file had %(num)s results that this one lacks (%(dates)s). "
            "They stay in the pad, unless you strike them out in History.",
            len(missing),
            dates=_some(sorted({each.evening for each in missing}), words.short_date),
        )


def _size(contents: Contents) -> Iterator[str]:
    rubbers, results = [each for each in contents.rubbers if each.entries], contents.past_results
    if rubbers or not (results or contents.drives):
        deals = sum(len(rubber.entries) for rubber in rubbers)
        yield _(
            "The file holds %(rubbers)s, with %(deals)s.",
            rubbers=ngettext("%(num)s rubber", "%(num)s rubbers", len(rubbers)),
            deals=ngettext("%(num)s deal", "%(num)s deals", deals),
        )
    if bare := sum(result.is_rubber for result in results):
        yield ngettext(
            "The file holds the result of %(num)s rubber, without its deals.",
            "The file holds the results of %(num)s rubbers, without their deals.",
            bare,
        )
    if evenings := len(results) - bare:
        yield ngettext(
            "The file holds the totals of %(num)s evening.",
            "The file holds the totals of %(num)s evenings.",
            evenings,
        )
    if drives := len(contents.drives):
        yield ngettext("The file holds %(num)s drive.", "The file holds %(num)s drives.", drives)


def played_on(evenings: Iterable[date]) -> Iterator[str]:
    match sorted(set(evenings)):
        case [only]:
            yield _("Played on %(date)s.", date=words.long_date(only))
        case [first, *_between, last]:
            dates = {"first": words.short_date(first), "last": words.short_date(last)}
            yield _("Played from %(first)s to %(last)s.", **dates)


def what_was_done(receipt: Receipt) -> Iterator[str]:
    if count := receipt.added(Kind.RUBBER):
        yield ngettext("%(num)s rubber was imported.", "%(num)s rubbers were imported.", count)
    if count := receipt.added(Kind.PAST_RESULT):
        yield ngettext(
            "%(num)s past result was imported.", "%(num)s past results were imported.", count
        )
    if count := receipt.added(Kind.DRIVE):
        yield ngettext("%(num)s drive was imported.", "%(num)s drives were imported.", count)
    if count := receipt.changed(Kind.RUBBER):
        yield ngettext("%(num)s rubber was changed.", "%(num)s rubbers were changed.", count)
    if count := receipt.changed(Kind.PAST_RESULT):
        yield ngettext(
            "%(num)s past result was changed.", "%(num)s past results were changed.", count
        )
    if not receipt.items:
        yield _("There was nothing new to import.")
    for name in receipt.spellings:
        yield _("The spelling “%(name)s” was remembered.", name=name)


def _warnings(contents: Contents, today: date) -> Iterator[str]:
    counted = contents.counted
    if late := sum(len(r.entries) - len(r.score.results) for r in counted):
        yield ngettext(
            "%(num)s deal comes after its rubber was won. It is kept, but not counted.",
            "%(num)s deals come after their rubber was won. They are kept, but not counted.",
            late,
        )
    if unfinished := sum(rubber.score.value is None for rubber in counted):
        yield ngettext(
            "%(num)s rubber is unfinished.", "%(num)s rubbers are unfinished.", unfinished
        )
    if ahead := sum(record.evening > today for record in contents.records):
        yield ngettext(
            "%(num)s result has a date that has not come yet.",
            "%(num)s results have dates that have not come yet.",
            ahead,
        )


def _some(days: Sequence[date], say: Callable[[date], str]) -> str:
    return " / ".join(map(say, days[:_DATES_NAMED])) + " …" * (len(days) > _DATES_NAMED)
