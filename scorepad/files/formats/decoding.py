"""From a file's bytes to its text. chardet tells the encoding, and the user may choose another."""

import codecs
import re
from contextlib import suppress
from itertools import islice

from scorepad.files.formats import limits
from scorepad.files.formats.answers import Answers, Question, Topic
from scorepad.files.formats.notes import Notes, Place, excerpt
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.web.language import _

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CODE_PAGES = ("cp1252", "mac-roman", "cp850", "cp1250", "cp1257", "cp1254", "cp1251", "cp1253")
"""What Excel writes as CSV on Windows, a Macintosh and MS-DOS, and in other parts of Europe."""
_OTHER_FORMAT = re.compile(
    rb"%PDF-|\x1f\x8b|SQLite format|\x89PNG|\xff\xd8\xff|\{\\rtf|(?i:\s*<(\?xml|!doctype|html))"
)
_MARKS = re.compile(rb"\A(?:\xef\xbb\xbf)++")
_PADDING = b"\x1a\0"
"""What may follow a text and is no part of it. A DOS program ends its file with Ctrl-Z."""
_ACCENTED_WORD = re.compile(rb"(?<![A-Za-z0-9])[A-Za-z0-9]*+[\x80-\xff][A-Za-z0-9\x80-\xff]*")
_LOOKED_AT = 200_000
_ODDS_OF_NAMES = 3


def in_utf8(data: bytes, answers: Answers, notes: Notes) -> bytes:
    """The text, with every line end as a line feed. As a `str` it might be four times as large."""
    if _OTHER_FORMAT.match(data):
        raise BadFile(WhyBadFile.NOT_TEXT)
    if data.startswith(_WIDE_MARKS) or 4 * data[:_LOOKED_AT].count(0) > len(data[:_LOOKED_AT]):
        data = _recoded(data, _detected(data, _WIDE))
    elif data and not _reading(data, "utf-8"):
        data = _recoded(data, _code_page(data, answers, notes))
    if len(data) > limits.FILE_SIZE:
        raise BadFile(WhyBadFile.TOO_LARGE)
    text = _with_line_feeds(_MARKS.sub(b"", data, count=1).rstrip(_PADDING))
    if _OTHER_FORMAT.match(text):
        raise BadFile(WhyBadFile.NOT_TEXT)
    return text


def _detected(data: bytes, possible: tuple[str, ...]) -> str:
    """The likeliest of these. The words are mostly names, so "Åse" is likelier than "èse"."""
    import chardet  # Few files need it, and it is slow to load.

    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=possible, no_match_encoding=possible[0]
    )
    odds = {each["encoding"]: each["confidence"] for each in guesses if each["encoding"]}
    for encoding in odds:
        odds[encoding] *= _ODDS_OF_NAMES if _reading(data, encoding).istitle() else 1
    return codecs.lookup(max(odds, key=odds.__getitem__, default=possible[0])).name


def _code_page(data: bytes, answers: Answers, notes: Notes) -> str:
    """chardet gets only the words with accents, since figures and headings lead it astray."""
    words = dict.fromkeys(word[0] for word in islice(_ACCENTED_WORD.finditer(data), _LOOKED_AT))
    has_utf8 = any(b"\xc3" in word and _reading(word, "utf-8") for word in words)
    if has_utf8 and Topic.ENCODING not in answers.given:
        return "utf-8"  # With some stray bytes, whose line is then named.
    sample, pages = b", ".join(words), dict[str, str]()
    for page in _CODE_PAGES:
        pages.setdefault(_reading(sample, page), page)
    options = {page: excerpt(reading) for reading, page in pages.items() if reading}
    likeliest = pages[_reading(sample, _detected(b" ".join(words), _CODE_PAGES))]
    text = _("The file does not say which alphabet it is in. Which is spelt right?")
    chosen = answers.ask(Question(Topic.ENCODING, text, options, [likeliest], is_open=False))
    if Topic.ENCODING not in answers.given:
        sentence = _(
            "The file does not say which alphabet it is in. It was read as %(encoding)s, which "
            "gives: %(words)s.",
            encoding=chosen,
            words=options.get(chosen, ""),
        )
        notes.remark(sentence, Place())
    return chosen


def _reading(data: bytes, encoding: str) -> str:
    """The first words of the text. It is empty if the data cannot be in this encoding."""
    with suppress(UnicodeError):
        return data.decode(encoding)[:_LOOKED_AT]
    return ""


def _recoded(data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode(errors="replace")
    except UnicodeDecodeError as error:
        sound = _with_line_feeds(data[: error.start].decode(encoding, "replace").encode())
        raise BadFile(WhyBadFile.BAD_ENCODING, sound.count(b"\n") + 1) from error


def _with_line_feeds(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
