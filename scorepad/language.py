"""The language of the page being made, and its words.

A catalogue is compiled from its .po file when it is first needed. So a checkout, a git install
and a wheel all translate alike, with no build step and no compiled file to go stale.
"""

import gettext as standard
import unicodedata
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

LANGUAGES = {"en": "English", "nb": "Norsk"}
SOURCE_LANGUAGE = "en"
CATALOGUES = Path(__file__).with_name("translations")

current: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)


@cache
def catalogue(language: str) -> standard.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return standard.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source), use_fuzzy=False)
    compiled.seek(0)
    return standard.GNUTranslations(compiled)


def _(message: str, **values: object) -> str:
    """Translate a whole sentence, then fill in its `%(name)s` places."""
    return catalogue(current.get()).gettext(message) % values


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    """As `_`, for a sentence that depends on the number in its `%(num)s` place."""
    return catalogue(current.get()).ngettext(singular, plural, num) % {"num": num, **values}


def pgettext(context: str, message: str, **values: object) -> str:
    """As `_`, for an English word that translates differently from place to place."""
    return catalogue(current.get()).pgettext(context, message) % values


# Letters that no accent can be taken off, as English files them.
_PLAIN = {"æ": "ae", "ø": "o", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th"}
# Norwegian has three letters after z, and files their Swedish forms with them.
_AFTER_Z = {"æ": "{", "ä": "{", "ø": "|", "ö": "|", "å": "}", "ü": "y"}
_FILED_AS = {"en": str.maketrans(_PLAIN), "nb": str.maketrans(_PLAIN | _AFTER_Z)}


def alphabetical(name: str) -> tuple[str, str]:
    """A key that sorts names by the alphabet of the page's language."""
    filed = name.casefold().translate(_FILED_AS.get(current.get(), _FILED_AS[SOURCE_LANGUAGE]))
    letters = unicodedata.normalize("NFKD", filed)
    return "".join(char for char in letters if not unicodedata.combining(char)), name
