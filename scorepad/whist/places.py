"""Places in a ranking."""

from collections.abc import Hashable, Iterable


def shared_places(figures: Iterable[Hashable]) -> list[int]:
    """The place of each of these figures, which are in order. Equal ones share one: 1, 2, 2, 4."""
    first: dict[Hashable, int] = {}
    return [first.setdefault(figure, place) for place, figure in enumerate(figures, 1)]
