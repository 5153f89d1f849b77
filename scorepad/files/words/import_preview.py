"""What importing a file would do, said before it is done."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from scorepad.files.logic.contents import Contents
from scorepad.files.logic.plan import Plan, with_deals
from scorepad.files.logic.receipts import Kind, Receipt
from scorepad.pad import clock
from scorepad.pad.logic.records import Pad, Player, Rubber, local_time
from scorepad.web.language import _, ngettext
from scorepad.web.words import words

_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Preview:
    summary: list[str]
    warnings: list[str]
    alarms: Sequence[str] = ()
    """Warnings that play may count twice or be scored again. They are not among the `warnings`."""


def describe_plan(plan: Plan, pad: Pad | None, contents: Contents) -> Preview:
    rubbers = with_deals(contents)
    summary = list(_size(rubbers, contents))
    summary += played_on(
        [each.evening for each in plan.records] + [d.evening for d in contents.drives]
    )
    if pad is None:
        summary.append(
            _("Players: %(names)s.", names=_names(plan.cast[key] for key in plan.people.named))
        )
    elif plan.newcomers:
        summary.append(_("New to this pad: %(names)s.", names=_names(plan.newcomers)))
    for player, own in plan.read_as:
        summary.append(_("“%(name)s” is read as %(other)s.", name=player.name, other=own.name))
    today = local_time(clock.now(), pad.time_zone if pad else contents.time_zone).date()
    warnings = [*_warnings(contents, today), *contents.remarks, *_beside_the_pad(plan)]
    return Preview(summary, warnings, list(_alarms(plan)))


def _size(rubbers: Sequence[Rubber], contents: Contents) -> Iterator[str]:
    results = contents.past_results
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


def _names(players: Iterable[Player]) -> str:
    """In the order in which the file has them, so that they are easy to find there."""
    return ", ".join(dict.fromkeys(player.name for player in players))


def _beside_the_pad(plan: Plan) -> Iterator[str]:
    if plan.corrections_lost:
        yield ngettext(
            "%(num)s rubber that is divided afresh has been corrected in the pad. "
            "The file's deals replace those corrections.",
            "%(num)s rubbers that are divided afresh have been corrected in the pad. "
            "The file's deals replace those corrections.",
            plan.corrections_lost,
        )
    if plan.as_played:
        yield ngettext(
            "%(num)s rubber in the file was played at the table under other rules, or ended at "
            "another deal. The pad keeps its own rules and endings.",
            "%(num)s rubbers in the file were played at the table under other rules, or ended at "
            "other deals. The pad keeps its own rules and endings.",
            plan.as_played,
        )
    if plan.shorter:
        yield ngettext(
            "%(num)s rubber has more deals in the pad than in the file, and stays as it is.",
            "%(num)s rubbers have more deals in the pad than in the file, and stay as they are.",
            plan.shorter,
        )
    if plan.dropped:
        yield ngettext(
            "An earlier import brought %(num)s more result for these evenings. "
            "It stays, unless you strike it out in History.",
            "An earlier import brought %(num)s more results for these evenings. "
            "They stay, unless you strike them out in History.",
            plan.dropped,
        )


def _alarms(plan: Plan) -> Iterator[str]:
    if plan.turned:
        yield ngettext(
            "The pad has %(num)s of these results already, with day and month the other way round. "
            "Take the earlier import back first, or it will count twice.",
            "The pad has %(num)s of these results already, with day and month the other way round. "
            "Take the earlier import back first, or they will count twice.",
            plan.turned,
        )
    if plan.overlapping:
        yield ngettext(
            "The pad has %(num)s of these evenings already, written down in another way. "
            "If it is the same play, it will count twice.",
            "The pad has %(num)s of these evenings already, written down in another way. "
            "If it is the same play, it will count twice.",
            len(plan.overlapping),
        ) + _look_at(plan.overlapping)
    if plan.totalled_twice:
        yield _(
            "Some players would have two totals for one evening, and both would count."
        ) + _look_at(plan.totalled_twice)
    if rescored := sum(each.before.rules is not each.after.rules for each in plan.changed):
        yield ngettext(
            "%(num)s result has other rules in the pad, and would be scored again. "
            "If you did not mean that, cancel, and choose its rules when you send the file.",
            "%(num)s results have other rules in the pad, and would be scored again. "
            "If you did not mean that, cancel, and choose their rules when you send the file.",
            rescored,
        )


def _look_at(evenings: Sequence[date]) -> str:
    dates = ", ".join(map(words.short_date, evenings[:_SHOWN]))
    return " " + _("Look at %(dates)s.", dates=dates)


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
    if ahead := sum(rubber.evening > today for rubber in counted):
        yield ngettext(
            "%(num)s rubber has a date that has not come yet.",
            "%(num)s rubbers have dates that have not come yet.",
            ahead,
        )
    if ahead := sum(result.evening > today for result in contents.past_results):
        yield ngettext(
            "%(num)s result has a date that has not come yet.",
            "%(num)s results have dates that have not come yet.",
            ahead,
        )
    if contents.deals_left_out:
        yield ngettext(
            "%(num)s waiting deal is left out, since it does not follow the score in the file.",
            "%(num)s waiting deals are left out, since they do not follow the score in the file.",
            contents.deals_left_out,
        )
    if contents.columns_left_out:
        headings = ", ".join(contents.columns_left_out[:_SHOWN])
        yield _("Columns that are not read: %(headings)s.", headings=headings)
