"""Text that is not Unicode. Nothing in such a file says which alphabet its bytes stand for."""

import re
from itertools import islice

from scorepad.exchange.problems import excerpt

# What Excel writes as "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_WESTERN = ("cp1252", "mac_roman", "cp850")
CODE_PAGES = ("cp1252", "cp1250", "cp1257", "cp1254", "cp1251", "cp1253", "mac_roman", "cp850")
"""Western and Central European, Baltic, Turkish, Cyrillic, Greek, Macintosh and MS-DOS."""

_WORDS_LOOKED_AT = 200_000
_WORDS_SHOWN = 4
# A word that has a byte outside ASCII.
_WORD = re.compile(rb"(?<![A-Za-z0-9])[A-Za-z0-9]*+[\x80-\xff][A-Za-z0-9\x80-\xff]*")
_LIKELY_LETTERS = re.compile(r"[æøåÆØÅ]|(?<=[a-z])[éäöü]|(?<=\w)’|(?<!\w)‘")  # noqa: RUF001
# Whatever English and Nordic text has no use for. "Petrović" would be read as "Petroviæ".
_UNUSUAL = re.compile(
    r"[^\0-\x7fæøåÆØÅéÉäöüÄÖÜšŠžŽ’‘“”«»–—…€£°½§\xa0]"  # noqa: RUF001
    r"|£\D|æ\b|[a-z][‘“]|[a-z][–—][a-z]"  # noqa: RUF001
)
# A sign inside a word, two alphabets in one, or three accented letters in a row.
_GARBLED = re.compile(
    r"[^\W\d][^\0-\x7f\w’–—…”»\xa0]|[^\0-\x7f\w‘’–—…“«\xa0][^\W\d]|[^\W\d][¹²³¼½¾]"  # noqa: RUF001
    r"|[a-zA-Z][\u0370-\u04ff]|[\u0370-\u04ff][a-zA-Z]|[\xc0-\u024f]{3}"
)


def readings(data: bytes) -> dict[str, str]:
    """The code pages that the text may be in, likeliest first, each with a few words as it reads.

    There is only one unless the words look odd in a Western code page. A few names are too little
    to tell the others apart, so that is left to someone who knows the names.
    """
    found = dict.fromkeys(word[0] for word in islice(_WORD.finditer(data), _WORDS_LOOKED_AT))
    words = b" ".join(found)
    western = max(_WESTERN, key=lambda page: len(_LIKELY_LETTERS.findall(_read(words, page))))
    odd = [word for word in found if _UNUSUAL.search(_read(word, western))]
    if not odd:
        return {western: ""}
    whole = (page for page in (western, *CODE_PAGES) if "\ufffd" not in _read(words, page))
    flaws = {page: len(_GARBLED.findall(_read(words, page))) for page in whole}
    shown = list(dict.fromkeys([*odd, *found]))[:_WORDS_SHOWN]
    pages: dict[str, str] = {}
    for page in sorted(flaws, key=flaws.__getitem__):
        if page == western or flaws[page] <= 2 * min(flaws.values()):
            pages.setdefault(", ".join(excerpt(_read(word, page)) for word in shown), page)
    return {page: sample for sample, page in pages.items()}


def _read(data: bytes, page: str) -> str:
    return data.decode(page, "replace")
