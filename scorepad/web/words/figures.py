"""Figures, times and lists of names, in the reader's language."""

from collections.abc import Iterable
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

from babel.numbers import format_decimal

from scorepad.pad.logic.records import local_time
from scorepad.web import language
from scorepad.web.language import _, pgettext
from scorepad.web.words import words


def rounded(number: float, places: int) -> Decimal:
    """Round halves away from zero, as a spreadsheet does. Python makes 0.125 into 0.12."""
    return Decimal(f"{number:.9f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def signed(points: int) -> str:
    """Write points with their sign, such as "+7", "0" or "−7"."""
    return f"{points:+}".replace("-", "−") if points else "0"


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


def in_csv(number: object, separator: str) -> str:
    """A spreadsheet that wants semicolons wants decimal commas, and reads 6.5 as a date."""
    return str(number) if separator == "," else str(number).replace(".", ",")


def listed(names: Iterable[str]) -> str:
    """Such as "Anna, Bo and Calle"."""
    *others, last = names
    return _("%(others)s and %(last)s", others=", ".join(others), last=last) if others else last


def when(moment: datetime | None, time_zone: str | None) -> str:
    if moment is None:
        return ""
    local = local_time(moment, time_zone)
    day, time = words.short_date(local.date()), f"{local:%H:%M}"
    return _("%(date)s at %(time)s", date=day, time=time)


def money(amount: Decimal) -> str:
    """Format an amount as "3.00", or "12" if the stake has no decimals. No currency is shown."""
    pattern = "0.00" if "." in str(amount) else "0"
    return format_decimal(amount, pattern, locale=language.current.get())
