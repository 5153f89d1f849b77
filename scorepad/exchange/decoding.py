"""From a file's bytes to its text, in whichever encoding it was saved."""

import codecs
import re

from scorepad.exchange import code_pages
from scorepad.exchange.problems import BadFile, WhyBadFile

# Byte-order marks. UTF-32 is tried first, since its mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How a workbook begins: a zip file for .xlsx and .ods, and an older container for .xls."""
# How other kinds of file begin: PDF, gzip, SQLite, PNG, JPEG and RTF.
_OTHER_FORMATS = (
    *WORKBOOKS,
    b"%PDF-",
    b"\x1f\x8b",
    b"SQLite format",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"{\\rtf",
)
PADDING = "\x1a\0"
"""What may follow a text and is no part of it. A DOS program ends its file with Ctrl-Z."""
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html)", re.IGNORECASE)
_UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]")
_FIRST_OF_FOUR_BYTES = range(0xF0, 0xF5)
_SAMPLE_BYTES = 200_000


def encodings(data: bytes) -> dict[str, str]:
    """Those that the text may be in, likeliest first. Of several, each has a few words to show."""
    if data.startswith(_OTHER_FORMATS):
        raise BadFile(WhyBadFile.NOT_TEXT)
    unicode = _marked_encoding(data) or _unmarked_unicode(data)
    return {unicode: ""} if unicode else code_pages.readings(data)


def size_as_text(data: bytes) -> int:
    """At most. Python gives every letter as many bytes as the text's widest needs."""
    if data.isascii():
        return len(data)
    return len(data) * (4 if any(first in data for first in _FIRST_OF_FOUR_BYTES) else 2)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with every line end as a line feed."""
    encoding = encoding or next(iter(encodings(data)))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        sound = _with_line_feeds(data[: error.start].decode(encoding, "replace"))
        raise BadFile(WhyBadFile.BAD_ENCODING, sound.count("\n") + 1) from error
    text = _with_line_feeds(text.lstrip("\ufeff").rstrip(PADDING))
    if _MARKUP.match(text):
        raise BadFile(WhyBadFile.NOT_TEXT)
    return text


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _marked_encoding(data: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)


def _unmarked_unicode(data: bytes) -> str | None:
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    # One accented letter in UTF-8 shows that the file is UTF-8. A stray byte is then an error.
    return "utf-8" if _UTF8_LETTER.search(data) or is_utf8(data) else None


def is_utf8(data: bytes) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), _SAMPLE_BYTES):
            decoder.decode(data[start : start + _SAMPLE_BYTES])
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return False
    return True
