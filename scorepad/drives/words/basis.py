"""What a result rests on, in words: the check of the typed totals, and the notes on a ranking."""

from collections.abc import Iterator

from scorepad.drives.logic.checking import Check
from scorepad.drives.logic.lines import on_paper, total_of
from scorepad.drives.logic.records import Count, Scoring
from scorepad.drives.rules.adding_up import Doubt, WhyDoubted
from scorepad.drives.rules.ranking import Among
from scorepad.drives.words.view import DriveView
from scorepad.drives.words.words import MOST_NAMED, count_name, tables, tricks
from scorepad.web.language import _, ngettext


def verdict(check: Check) -> str:
    if check.missing:
        return ngettext(
            "%(num)s of %(cards)s cards is in.",
            "%(num)s of %(cards)s cards are in.",
            len(check.totals) - len(check.missing),
            cards=len(check.totals),
        )
    sums = {"typed": tricks(check.expected + check.excess), "expected": tricks(check.expected)}
    if check.adds_up:
        return _("The cards add up: %(typed)s tricks, as were played.", **sums)
    both = _("The cards come to %(typed)s, but should come to %(expected)s.", **sums)
    if check.excess > 0:
        return f"{both} " + _("That is %(tricks)s too many.", tricks=tricks(check.excess))
    return f"{both} " + _("That is %(tricks)s too few.", tricks=tricks(-check.excess))


def doubt(found: Doubt) -> str:
    reason = {
        WhyDoubted.IMPOSSIBLE: _("The hands that this player played cannot give that total."),
        WhyDoubted.WRONG_HALF: _("The half trick does not fit the hands that this player sat out."),
        WhyDoubted.PARTNER_DIFFERS: _("The partner’s card has another total."),
        WhyDoubted.DIGITS_SWAPPED: _("Two digits may have changed places."),
        WhyDoubted.FAR_FROM_AVERAGE: _("It is very far from the average."),
        WhyDoubted.LIKELIEST: _("No card stands out, so this is only the best guess."),
    }[found.why]
    if found.instead is None:
        return reason
    fits = _("With %(total)s, all the cards would add up.", total=tricks(found.instead))
    return f"{reason} {fits}"


def gap(view: DriveView, check: Check) -> str:
    """What the cards that are missing would have to be."""
    missing = len(check.missing)
    if check.excess > 0:
        return _("Cards are missing, and yet the others have too many tricks. One is wrong.")
    many = ngettext("%(num)s player", "%(num)s players", missing)
    return ngettext(
        "The card of %(names)s is missing. It would have to be %(tricks)s.",
        "The cards of %(names)s are missing. Together they would have to be %(tricks)s.",
        missing,
        names=view.names(check.missing) if missing <= MOST_NAMED else many,
        tricks=tricks(-check.excess),
    )


def notes(view: DriveView) -> Iterator[str]:
    """All that sets the result apart from that of a whole drive whose cards add up."""
    drive, setup, after = view.drive, view.setup, view.standing.after
    if drive.struck:
        yield _("This drive is struck out, and does not count.")
    if hand := drive.ended_after:
        yield _("Ended early, after hand %(hand)s of %(hands)s.", hand=hand, hands=setup.hands)
    for card, lines in view.cards.lines.items():
        if credit := total_of(lines[:after]) - on_paper(lines[:after]):
            said = {"name": view.name(card), "tricks": tricks(credit)}
            yield _("Scorepad adds %(tricks)s for the hands before %(name)s came.", **said)
    for count in filter(drive.is_typed, Count if setup.scoring is Scoring.CARDS else ()):
        if not (check := view.cards.check(count)).adds_up:
            told = gap(view, check) if check.missing and check.is_accepted else verdict(check)
            yield f"{count_name(count)}: {told}"
        has_halves = setup.prizes.halves is not Among.NOBODY and after > setup.break_after > 0
        if count is Count.BREAK and has_halves and view.standing.check and not check.is_settled:
            yield _("The halves have no prizes until those totals add up or are accepted.")


def caveat(view: DriveView) -> str:
    """Why the ranking is provisional. It is empty if it is final, or if there is none yet."""
    standing, hands = view.standing, view.drive.last_hand
    if standing.is_final or not standing.after:
        return ""
    if standing.behind:
        behind = tables(each.table for each in standing.behind)
        return _("Provisional: waiting for %(tables)s.", tables=behind)
    if standing.check and not standing.check.is_settled:
        return _("Provisional: the cards do not add up yet.")
    return _("Provisional: after hand %(hand)s of %(hands)s.", hand=standing.after, hands=hands)
