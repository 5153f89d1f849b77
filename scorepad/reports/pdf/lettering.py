"""The fonts and styles of PDFs and pictures, and which characters they can show."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from pathlib import Path

from font_source_sans_pro import font_directory
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from scorepad.whist.cards import Suit

REGULAR, BOLD = "SourceSansPro", "SourceSansProBold"
STAND_IN = "☐"
"""Printed for a character that the font lacks."""

SYMBOL = "Symbol"
"""The font has no suit signs, but every PDF reader has this one."""
# The package's own list of its files is empty in a folder with brackets in its name.
FILES = {
    REGULAR: str(Path(font_directory, "SourceSansPro-Regular.ttf")),
    BOLD: str(Path(font_directory, "SourceSansPro-Bold.ttf")),
}

_FONTS = [TTFont(name, file) for name, file in FILES.items()]
for _font in _FONTS:
    pdfmetrics.registerFont(_font)

_SUITS = "".join(suit.sign for suit in Suit)
_SUIT_SIGNS = re.compile(f"[{_SUITS}]+")
_KNOWN = frozenset(map(chr, _FONTS[0].face.charToGlyph)) | set(_SUITS)
# Joiners, variation selectors, skin tones and loose accents only modify their neighbour.
_MODIFIERS = {"Cf", "Mn", "Me", "Sk"}

TEXT = ParagraphStyle("text", fontName=REGULAR, fontSize=11, leading=13)
STRONG = ParagraphStyle("strong", TEXT, fontName=BOLD)
CENTRED = ParagraphStyle("centred", STRONG, alignment=TA_CENTER)
SMALL = ParagraphStyle("small", TEXT, fontSize=9.5, leading=11.5)
CAPTION = ParagraphStyle("caption", TEXT, fontSize=8, leading=9, alignment=TA_CENTER)
HEADING = ParagraphStyle("heading", STRONG, fontSize=13, leading=16)
TITLE = ParagraphStyle("title", STRONG, fontSize=22, leading=26, spaceAfter=2)


@lru_cache(maxsize=1024)
def _printable_character(character: str) -> str:
    """Return the character if the font has it, else its unaccented letter, else `STAND_IN`."""
    if character.isspace():
        return " "
    if character in _KNOWN:
        return character
    if unicodedata.category(character) in _MODIFIERS:
        return ""
    parts = unicodedata.normalize("NFKD", character)
    return "".join(part for part in parts if part in _KNOWN).strip() or STAND_IN


@lru_cache(maxsize=4096)
def printable(text: str) -> str:
    return "".join(map(_printable_character, text))


def loses_characters(text: str) -> bool:
    return printable(text).count(STAND_IN) > text.count(STAND_IN)


def runs(text: str, font: str) -> list[tuple[str, str]]:
    """Split printable text into the pieces that one font can set, each with that font."""
    pieces = re.split(f"([{_SUITS}])", text)
    return [(piece, SYMBOL if odd % 2 else font) for odd, piece in enumerate(pieces) if piece]


@lru_cache(maxsize=4096)
def ems(text: str, font: str) -> float:
    """The width of printable text, in units of its size."""
    return sum(pdfmetrics.stringWidth(piece, its_font, 1) for piece, its_font in runs(text, font))


def paragraph(text: str, style: ParagraphStyle = TEXT) -> Paragraph:
    """Text that wraps, even within a word, and is never read as markup."""
    plain = escape(printable(text), quote=False)
    return Paragraph(_SUIT_SIGNS.sub(rf'<font name="{SYMBOL}">\g<0></font>', plain), style)


def cell(text: str, width: float) -> str | Paragraph:
    """Make a table cell: a plain string if that will do, as it is far faster than a paragraph."""
    fits = pdfmetrics.stringWidth(text, REGULAR, TEXT.fontSize) <= width
    is_plain = printable(text) == text and not _SUIT_SIGNS.search(text)
    return text if fits and is_plain else paragraph(text)
