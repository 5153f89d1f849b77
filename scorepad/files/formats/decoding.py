"""From a file's bytes to its text, in whichever encoding it was saved.

A detection library has too little to go on in a few names. It takes the Windows-1252 of "Håkon"
or "Øystein" for another code page, so here the Western ones come first and a doubt is asked about.
"""

import codecs
import re
from itertools import islice

from scorepad.files.formats import limits
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt

# Byte-order marks. UTF-32 is tried first, since its mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# How other kinds of file begin: PDF, gzip, SQLite, PNG, JPEG and RTF.
_OTHER_FORMATS = (
    b"%PDF-",
    b"\x1f\x8b",
    b"SQLite format",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"{\\rtf",
)
_PADDING = b"\x1a\0"
"""What may follow a text and is no part of it. A DOS program ends its file with Ctrl-Z."""
_MARKS = re.compile(rb"\A(?:\xef\xbb\xbf)++")
_MARKUP = re.compile(rb"\s*<(\?xml|!doctype|html)", re.IGNORECASE)
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]")
_SAMPLE_BYTES = 200_000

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


def encodings(data: bytes) -> dict[str, str]:
    """Those that the text may be in, likeliest first. Of several, each has a few words to show."""
    if data.startswith(_OTHER_FORMATS):
        raise BadFile(WhyBadFile.NOT_TEXT)
    unicode = _marked_encoding(data) or _unmarked_unicode(data)
    return {unicode: ""} if unicode else _code_pages(data)


def in_utf8(data: bytes, encoding: str) -> bytes:
    """The text, with every line end as a line feed. As a `str` it might be four times as large."""
    try:
        text = data.decode(encoding).encode(errors="replace")
    except UnicodeDecodeError as error:
        sound = _with_line_feeds(data[: error.start].decode(encoding, "replace").encode())
        raise BadFile(WhyBadFile.BAD_ENCODING, sound.count(b"\n") + 1) from error
    if len(text) > limits.FILE_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE)
    text = _with_line_feeds(_MARKS.sub(b"", text, count=1).rstrip(_PADDING))
    if _MARKUP.match(text):
        raise BadFile(WhyBadFile.NOT_TEXT)
    return text


def _with_line_feeds(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _marked_encoding(data: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)


def _unmarked_unicode(data: bytes) -> str | None:
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    # One accented letter in UTF-8 shows that the file is UTF-8. A stray byte is then an error.
    return "utf-8" if _UTF8_LETTER.search(data) or _is_utf8(data) else None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _code_pages(data: bytes) -> dict[str, str]:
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
