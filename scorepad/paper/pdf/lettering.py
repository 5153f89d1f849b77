"""The fonts of PDFs and pictures, and which characters they can show.

`fonts/` holds Adobe's Source Sans 3.052, unchanged, from github.com/adobe-fonts/source-sans.
"""

import unicodedata
from functools import lru_cache
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "SourceSans3-Regular", "SourceSans3-Bold"
FILES = {name: Path(__file__).with_name("fonts") / f"{name}.ttf" for name in (REGULAR, BOLD)}
STAND_IN = "☐"
"""Printed for a character that the font lacks."""

_FONTS = [TTFont(name, str(file)) for name, file in FILES.items()]
for _font in _FONTS:
    pdfmetrics.registerFont(_font)

# ReportLab names a character past U+FFFF wrongly, so it could not be copied or read aloud.
_KNOWN = frozenset(chr(code) for code in _FONTS[0].face.charToGlyph if code <= 0xFFFF)
# Joiners, variation selectors, skin tones and loose accents only modify their neighbour.
_MODIFIERS = {"Cf", "Mn", "Me", "Sk"}
# Generous widths in ems for what a browser draws in fonts of its own: a letter that this font
# lacks, a wide one such as a Chinese character or an emoji, and how much wider the rest may be.
_OTHER, _WIDE, _EMOJI, _WIDER = 0.85, 1.05, 1.4, 1.15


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


def is_in_font(text: str) -> bool:
    return _KNOWN.issuperset(text)


@lru_cache(maxsize=4096)
def ems(text: str, font: str) -> float:
    """The width of text in units of its size, or room enough for it if the font lacks a letter."""
    if is_in_font(text):
        return pdfmetrics.stringWidth(text, font, 1)
    return sum(ems(char, font) * _WIDER if char in _KNOWN else _room_for(char) for char in text)


def _room_for(character: str) -> float:
    category = unicodedata.category(character)
    if category in _MODIFIERS:
        return 0
    if category == "So":
        return _EMOJI
    return _WIDE if unicodedata.east_asian_width(character) in "WF" else _OTHER
