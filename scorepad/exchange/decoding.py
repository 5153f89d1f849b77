"""From a file's bytes to its text, in whichever encoding it was saved."""

import codecs
import re

from scorepad.exchange import code_pages, limits
from scorepad.exchange.problems import BadFile, WhyBadFile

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


def encodings(data: bytes) -> dict[str, str]:
    """Those that the text may be in, likeliest first. Of several, each has a few words to show."""
    if data.startswith(_OTHER_FORMATS):
        raise BadFile(WhyBadFile.NOT_TEXT)
    unicode = _marked_encoding(data) or _unmarked_unicode(data)
    return {unicode: ""} if unicode else code_pages.readings(data)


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
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(data), _SAMPLE_BYTES):
            decoder.decode(data[start : start + _SAMPLE_BYTES])
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return False
    return True
