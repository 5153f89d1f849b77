"""What the check of the typed totals has found, in words."""

from typing import assert_never

from scorepad.drives.logic.checking import Check
from scorepad.drives.logic.records import Count
from scorepad.drives.rules.adding_up import Doubt, WhyDoubted
from scorepad.drives.words.view import DriveView
from scorepad.drives.words.words import tricks
from scorepad.web.language import _, ngettext


def verdict(check: Check) -> str:
    if check.missing:
        typed = len(check.totals) - len(check.missing)
        return ngettext(
            "%(num)s of %(cards)s cards is in.",
            "%(num)s of %(cards)s cards are in.",
            typed,
            cards=len(check.totals),
        )
    sums = {"typed": tricks(check.typed), "expected": tricks(check.expected)}
    sums["difference"] = tricks(abs(check.typed - check.expected))
    if check.adds_up:
        return _("The cards add up: %(typed)s tricks, as were played.", **sums)
    if check.typed > check.expected:
        return _(
            "The cards come to %(typed)s, but should come to %(expected)s. That is "
            "%(difference)s too many.",
            **sums,
        )
    return _(
        "The cards come to %(typed)s, but should come to %(expected)s. That is %(difference)s "
        "too few.",
        **sums,
    )


def doubt(found: Doubt) -> str:
    if found.instead is None:
        return _reason(found.why)
    fits = _("With %(total)s, all the cards would add up.", total=tricks(found.instead))
    return f"{_reason(found.why)} {fits}"


def _reason(why: WhyDoubted) -> str:
    match why:
        case WhyDoubted.IMPOSSIBLE:
            return _("The hands that this player played cannot give that total.")
        case WhyDoubted.WRONG_HALF:
            return _("The half trick does not fit the hands that this player sat out.")
        case WhyDoubted.PARTNER_DIFFERS:
            return _("The partner’s card has another total.")
        case WhyDoubted.DIGITS_SWAPPED:
            return _("Two digits may have changed places.")
        case WhyDoubted.FAR_FROM_AVERAGE:
            return _("It is very far from the average.")
        case WhyDoubted.LIKELIEST:
            return _("No card stands out, so this is only the best guess.")
    assert_never(why)


def typed_already(view: DriveView, count: Count, card: int) -> str:
    return _(
        "Not saved: %(name)s already has %(total)s. If yours is right, tap Next again.",
        name=view.name(card),
        total=tricks(view.drive.entrant(card).typed(count) or 0),
    )
