"""The figures of standings and records, and lists of names, in the reader's language."""

from collections.abc import Iterable

from scorepad.language import _, pgettext


def average_text(average: float | None) -> str:
    """Such as "+1.25". A dash stands for a figure that is unknown."""
    if average is None:
        return "–"
    whole, hundredths = f"{abs(average):.2f}".split(".")
    sign = "" if not round(average, 2) else "+" if average > 0 else "−"
    return sign + pgettext("decimal", "%(whole)s.%(part)s", whole=whole, part=hundredths)


def share_text(share: float | None) -> str:
    """Such as "57%"."""
    return "–" if share is None else _("%(share)s%%", share=int(share * 100 + 0.5))


def listed(names: Iterable[str]) -> str:
    """Such as "Anna, Bo and Calle"."""
    *others, last = names
    return _("%(others)s and %(last)s", others=", ".join(others), last=last) if others else last
