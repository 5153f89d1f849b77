"""What counts as a name, and when two names are the same."""

import unicodedata
from functools import lru_cache

from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused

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
# A phone's keyboard curls an apostrophe, and may lengthen a hyphen, without being asked.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02bb\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
PLAIN_LETTERS = {"æ": "ae", "ø": "o", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th"}
"""Letters that no accent can be taken off, as English files them."""
# Letters and signs that are drawn as a space: the Hangul fillers, and blanks in Braille and music.
_BLANKS = dict.fromkeys([0x115F, 0x1160, 0x3164, 0xFFA0, 0x2800, 0x1D159], " ")


def tidy(text: str) -> str:
    """One line of users' text, with single spaces and nothing unprintable."""
    words = (word.translate(_UNSEEN) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def spelling_key(name: str) -> str:
    """Equal for names that differ only in capitals and spaces: "anna " is Anna.

    No two of a pad's players share it. Two that were stored by release 1.0 may share a `name_key`.
    """
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold()
    return "".join(char for char in folded if unicodedata.category(char) != "Cf").strip()


def name_key(name: str) -> str:
    """Equal for two spellings of one name, also where their apostrophes or hyphens differ."""
    key = spelling_key(name.translate(_PLAIN_MARKS).translate(_BLANKS))
    # An accent or a variation selector shows nothing without a letter to sit on.
    shows = any(unicodedata.category(char)[0] not in "MZ" for char in key)
    return key if shows else ""


@lru_cache(maxsize=1024)
def plain_key(name: str) -> str:
    """The name without capitals, accents or full stops."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(str.maketrans(PLAIN_LETTERS))
    return "".join(char for char in letters if char != "." and not unicodedata.combining(char))


def player_name(typed: str) -> str:
    """A new name as it will be stored, or `Refused`."""
    if not name_key(typed):
        raise Refused(WhyRefused.NAME_EMPTY)
    return stored_name(typed)


def stored_name(text: str) -> str:
    """A name that a pad may hold, or `Refused`. In an export, it may be one that looks blank."""
    name = tidy(text)
    if not spelling_key(name):
        raise Refused(WhyRefused.NAME_EMPTY)
    if len(name) > limits.NAME_LENGTH:
        raise Refused(WhyRefused.NAME_TOO_LONG)
    return name
