"""Names cut to fit a phone or a sheet, in such a way that they can still be told apart."""

import unicodedata
from collections.abc import Callable, Iterator
from os.path import commonprefix

ROOM = 7
"""The width of a name on the score card, in ems of bold type."""
Measure = Callable[[str], float]


def width(text: str) -> float:
    """Estimate the width of the text in ems, on the generous side, without needing the font."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or ord(letter) > 0x2026:
        return 1.25
    if letter in "MWÆŒmwæœ…@%ЖШЩЮФМЫжшщюфмы":
        return 1
    if letter in "fijlrtI .,'’-":
        return 0.36
    return 0.76 if letter.isupper() else 0.6


def _cut(text: str, room: float, measure: Measure) -> str:
    while measure(text) > room:
        text = text[:-1]
    return text.rstrip()


def _short_forms(name: str, others: list[str], room: float, measure: Measure) -> Iterator[str]:
    """Yield ways to shorten a name, the most natural first, but none that fits another player."""

    def only_mine(start: str) -> bool:
        return not any(other.casefold().startswith(start.casefold()) for other in others)

    yield name
    first, *rest = name.split()
    if rest and only_mine(first):
        yield first
    if rest and only_mine(f"{first} {rest[0][0]}"):
        yield f"{first} {rest[0][0]}."
    if rest and not any(other.casefold().endswith(rest[-1].casefold()) for other in others):
        yield f"{first[0]}. {rest[-1]}"
    start = _cut(name, room - measure("…"), measure)
    if only_mine(start):
        yield start + "…"
    head = _cut(name, 2, measure) + "…"
    alike = [other for other in others if other.startswith(head[:-1])]
    shared = {len(commonprefix([name, other])) for other in alike}  # noqa: RUF071
    for differs_at in sorted(shared, reverse=True):
        yield head + _cut(name[min(differs_at, len(name) - 1) :], room - measure(head), measure)


def short_names(
    names: tuple[str, ...], room: float = ROOM, measure: Measure = width
) -> tuple[str, ...]:
    taken = {name for name in names if measure(name) <= room}
    chosen = []
    for number, name in enumerate(names, 1):
        forms = _short_forms(name, [other for other in names if other != name], room, measure)
        fitting = (form for form in forms if measure(form) <= room)
        free = (form for form in fitting if form == name or form not in taken)
        chosen.append(next(free, f"{_cut(name, 3, measure)}… {number}"))
        taken.add(chosen[-1])
    return tuple(chosen)
