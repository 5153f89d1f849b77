"""What counts as a name, and when two names are the same."""

import unicodedata

from scorepad.pad import limits
from scorepad.pad.errors import Refused, WhyRefused

# Control codes, lone surrogates, and the marks that hide text or turn the rest of a line round.
_UNSEEN = dict.fromkeys(
    [
        *range(0x20),
        *range(0x7F, 0xA0),
        *range(0xD800, 0xE000),
        *range(0x202A, 0x202F),
        *range(0x2066, 0x206A),
        0x200B,
        0xFEFF,
    ]
)


def tidy(text: str) -> str:
    """One line of users' text, with single spaces and nothing unprintable."""
    words = (word.translate(_UNSEEN) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def name_key(name: str) -> str:
    """Equal for two spellings of one name: "anna " is Anna."""
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return "".join(char for char in folded if unicodedata.category(char) != "Cf").strip()


def player_name(typed: str) -> str:
    """The name as it will be stored, or `Refused`."""
    name = tidy(typed)
    if not name_key(name):
        raise Refused(WhyRefused.NAME_EMPTY)
    if len(name) > limits.NAME_LENGTH:
        raise Refused(WhyRefused.NAME_TOO_LONG)
    return name
