"""Which players a new name may be another spelling of."""

import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

from scorepad.pad.names import name_key
from scorepad.pad.records import Player

_MOST_GUESSES = 3
# "Anna" and "Anne" are just close enough.
_CLOSE = 0.75
_SHORTEST_PET_NAME = 4


def close_to(name: str, players: Iterable[Player]) -> list[Player]:
    """The players whose names are spelt much the same, or differ by an ending or a surname."""
    name, others = _plain(name), {_plain(player.name): player for player in players}
    longer = (other for other in others if _is_short_for(name, other) or _is_short_for(other, name))
    close = dict.fromkeys([*get_close_matches(name, others, _MOST_GUESSES, _CLOSE), *longer])
    likeliest = sorted(close, key=lambda other: -SequenceMatcher(None, name, other).ratio())
    return [others[other] for other in likeliest[:_MOST_GUESSES]]


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    """The name without capitals, accents or full stops."""
    letters = unicodedata.normalize("NFKD", name_key(name))
    return "".join(char for char in letters if char != "." and not unicodedata.combining(char))


def _is_short_for(shorter: str, longer: str) -> bool:
    is_pet_name = len(shorter) >= _SHORTEST_PET_NAME and longer.startswith(shorter)
    return is_pet_name or longer.startswith((shorter + " ", shorter + "-"))
