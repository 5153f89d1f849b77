"""The figures of standings and records, and lists of names, in the reader's language."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from scorepad.language import _, pgettext


def rounded(number: float, places: int) -> Decimal:
    """Halves go away from zero, as in a spreadsheet. Python's own way makes 0.125 into 0.12."""
    return Decimal(f"{number:.9f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def average_text(average: float | None) -> str:
    """Such as "+1.25". A dash stands for a figure that is unknown."""
    if average is None:
        return "–"
    figure = rounded(average, 2)
    whole, hundredths = str(abs(figure)).split(".")
    sign = "" if not figure else "+" if figure > 0 else "−"
    return sign + pgettext("decimal", "%(whole)s.%(part)s", whole=whole, part=hundredths)


def share_text(share: float | None) -> str:
    """Such as "57%"."""
    return "–" if share is None else _("%(share)s%%", share=rounded(share * 100, 0))


def listed(names: Iterable[str]) -> str:
    """Such as "Anna, Bo and Calle"."""
    *others, last = names
    return _("%(others)s and %(last)s", others=", ".join(others), last=last) if others else last
