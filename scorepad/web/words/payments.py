"""Who pays whom after an evening, in words."""

from collections.abc import Mapping
from decimal import Decimal

from scorepad.pad.logic.payments import fewest_payments
from scorepad.web.language import _
from scorepad.web.words.figures import money


def who_pays(points: Mapping[str, int], stake: Decimal | None) -> list[str]:
    """A sentence for each payment, or one that says why there is none. It needs a stake."""
    if not (stake and points):
        return []
    if sum(points.values()):
        return [_("The points do not add up to zero, so no payments can be worked out.")]
    # Not by the page's alphabet: all phones must say the same.
    in_order = dict(sorted(points.items(), key=lambda each: (-each[1], each[0])))
    return [
        _(
            "%(payer)s pays %(payee)s %(amount)s",
            payer=payment.payer,
            payee=payment.payee,
            amount=money(payment.points * stake),
        )
        for payment in fewest_payments(in_order)
    ] or [_("Nobody owes anything.")]
