"""The language of the page being made, and its words.

A catalogue is compiled from its .po file when it is first needed. So a checkout, a git install
and a wheel all translate alike, with no build step and no compiled file to go stale.
"""

import gettext as standard
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel.messages import mofile, pofile

from scorepad.pad.logic.names import PLAIN_LETTERS
from scorepad.whist.rules import SHORT, Rules

LANGUAGES = {"en": "English", "nb": "Norsk"}
SOURCE_LANGUAGE = "en"
CATALOGUES = Path(__file__).with_name("translations")

current: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)
game: ContextVar[Rules] = ContextVar("game", default=SHORT)
"""The game that the page is about, whose own words it uses."""


@contextmanager
def speaking_of(rules: Rules) -> Iterator[None]:
    token = game.set(rules)
    try:
        yield
    finally:
        game.reset(token)


def game_among(played: Iterable[Rules]) -> Rules:
    """The one whose words suit them all: a game with rubbers, if there is any."""
    return max(played, key=lambda rules: rules.has_rubbers, default=game.get())


@cache
def catalogue(language: str) -> standard.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return standard.NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source), use_fuzzy=False)
    compiled.seek(0)
    return standard.GNUTranslations(compiled)


def sentence(message: str, plural: str = "", num: int = 1, context: str = "") -> str:
    """A whole sentence in the page's language and its game's words, with its places unfilled."""
    language = current.get()
    if plural:
        said = catalogue(language).ngettext(message, plural, num)
    elif context:
        said = catalogue(language).pgettext(context, message)
    else:
        said = catalogue(language).gettext(message)
    return said if game.get().has_rubbers else _without_rubbers(said, language)


@lru_cache(maxsize=4096)
def _without_rubbers(said: str, language: str) -> str:
    """Where each game stands alone, the word for a game takes the place of that for a rubber.

    A catalogue lists its replacements, and must choose a word that leaves the grammar alone.
    Places to fill, quoted words and a spreadsheet's headings are not touched.
    """
    listed = catalogue(language).pgettext(
        "each game stands alone", "rubber point=point, rubber=game"
    )
    for old, new in (each.split("=") for each in listed.split(", ")):
        for spelt, becomes in ((old, new), (old.capitalize(), new.capitalize())):
            said = re.sub(rf"(?<!%\()(?<![“«])\b{spelt}(?!,\w)", becomes, said)
    return said


def _(message: str, **values: object) -> str:
    """Translate a whole sentence, then fill in its `%(name)s` places."""
    return sentence(message) % values


def N_(message: str) -> str:
    """Mark a sentence for the catalogues. `sentence` translates it when it is needed."""
    return message


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    """As `_`, for a sentence that depends on the number in its `%(num)s` place."""
    return sentence(singular, plural, num) % {"num": num, **values}


def pgettext(context: str, message: str, **values: object) -> str:
    """As `_`, for an English word that translates differently from place to place."""
    return sentence(message, context=context) % values


# Norwegian has three letters after z, and files their Swedish forms with them.
_AFTER_Z = {"æ": "{", "ä": "{", "ø": "|", "ö": "|", "å": "}", "ü": "y"}
_FILED_AS = {"en": str.maketrans(PLAIN_LETTERS), "nb": str.maketrans(PLAIN_LETTERS | _AFTER_Z)}


def alphabetical(name: str) -> tuple[str, str]:
    """A key that sorts names by the alphabet of the page's language."""
    return _filed(name, current.get()), name


@lru_cache(maxsize=4096)
def _filed(name: str, language: str) -> str:
    filed = name.casefold().translate(_FILED_AS.get(language, _FILED_AS[SOURCE_LANGUAGE]))
    letters = unicodedata.normalize("NFKD", filed)
    return "".join(char for char in letters if not unicodedata.combining(char))
