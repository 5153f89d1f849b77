"""What the check of the typed totals has found, in words."""

from scorepad.drives.logic.checking import Check
from scorepad.drives.rules.adding_up import Doubt, WhyDoubted
from scorepad.drives.words.words import tricks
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
