"""Numbers for the players whose names the font cannot show, and what a key can say of each."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

from PIL import Image, ImageDraw, ImageFont, features

from scorepad.pad.logic.records import Player
from scorepad.paper.pdf.lettering import STAND_IN, loses_characters, printable
from scorepad.web.language import _

# Fonts that come with Linux, Windows or macOS. Pillow knows in which folders to look.
SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "DroidSansFallbackFull.ttf",
    "FreeSerif.ttf",
    "arial.ttf",
    "msyh.ttc",
    "malgun.ttf",
    "Nirmala.ttf",
    "Arial Unicode.ttf",
)
_SIZE = 96
_MOST_SPELLED = 4
_NO_CHARACTER = "\U0010ffff"


class NameKey:
    """A player's number is the same on every sheet and picture of the pad."""

    def __init__(self, players: Iterable[Player] = ()) -> None:
        ordered = sorted(set(players), key=lambda player: player.id)
        printed = Counter(printable(player.name) for player in ordered)
        self.numbers = {
            player.name: f"[{player.id}]"
            for player in ordered
            if _needs_a_number(player.name, printed)
        }
        longest_first = sorted(self.numbers, key=len, reverse=True)
        self._names = re.compile("|".join(map(re.escape, longest_first)))

    def stand_in(self, name: str) -> str:
        """Such as "Player [5]", or "Anna [5]" if that much of the name can be shown."""
        shown = " ".join(printable(name).replace(STAND_IN, " ").split())
        return f"{shown if any(map(str.isalnum, shown)) else _('Player')} {self.numbers[name]}"

    def lettered(self, text: str) -> str:
        """The text as it can be printed."""
        if self.numbers:
            text = self._names.sub(lambda found: self.stand_in(found[0]), text)
        return printable(text)


class RealNames(NameKey):
    """For a web page, where the browser's fonts can show any name."""

    def lettered(self, text: str) -> str:
        return text


def _needs_a_number(name: str, printed: Counter[str]) -> bool:
    """Whether printing changes the name so that it has gaps, is blank, or looks like another."""
    plain = printable(name)
    return plain != name and (loses_characters(name) or not plain.strip() or printed[plain] > 1)


def spelled(name: str) -> str:
    """The Unicode numbers of the first letters that cannot be shown, by which to look them up."""
    return " ".join([f"U+{ord(c):04X}" for c in name if printable(c) != c][:_MOST_SPELLED])


def drawn(name: str) -> Image.Image | None:
    """The name in black on white, if this computer has a font for it and can set its script."""
    name = "".join(char if char.isprintable() else " " for char in name)
    is_set_simply = all(c.isascii() or unicodedata.east_asian_width(c) in "WF" for c in name)
    if not (is_set_simply or features.check("raqm")):
        return None
    for file in filter(None, map(_path_of, SYSTEM_FONTS)):
        font = ImageFont.truetype(file, _SIZE)
        missing = bytes(font.getmask(_NO_CHARACTER))
        if all(bytes(font.getmask(c)) != missing for c in name if loses_characters(c)):
            image = Image.new("L", (int(font.getlength(name)) + _SIZE // 4, _SIZE * 3 // 2), 255)
            ImageDraw.Draw(image).text((_SIZE // 8, _SIZE * 1.1), name, 0, font, anchor="ls")
            return image
    return None


@cache
def _path_of(file: str) -> str | None:
    try:
        return str(ImageFont.truetype(file).path)
    except OSError:
        return None
