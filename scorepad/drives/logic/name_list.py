"""Reading a list of players as people paste it from a chat, an e-mail or a spreadsheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

from scorepad.drives.logic.organising import check_number
from scorepad.drives.rules.movement import Movement
from scorepad.drives.rules.rota import in_groups, turned
from scorepad.pad.logic import limits
from scorepad.pad.logic.errors import Refused, WhyRefused
from scorepad.pad.logic.names import name_key, tidy
from scorepad.pad.logic.writes import digest

_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_TICKS = " ✅✔✓☑👍🏻🏼🏽🏾🏿\ufe0f"
_LONGEST_CELL = 100
_NUMBER_OR_BULLET = re.compile(
    r"\s*(?:[(#]?\d{1,3}(?:\ufe0f?\u20e3| ?[-–.):]+|(?=\s))"
    r"|[a-z]\)|[-–—*•·▪●◦✅✔✓☑🔟]\ufe0f?)\s*(?=[^\W\d]|$)"
)
_BETWEEN_NAMES = re.compile(r"[\t,;|]|\s(?:and|og|[&+/])\s|(?<=\w)[&+/](?=\w)")
_REMARK = re.compile(r"\s(?:\(.*|[-–—] .*|\+ ?\d.*|\d[\d ]{5,})$")
_NOT_A_NAME = re.compile(
    r"^(?:names?|navn|(?:table|bord) \d+|[\W\d_]*)$|[:!?]$|\w@\w|\d[.:/-]\d|\s\d\w*\.? \w"
    r"|whist(?:drive)?\b|\b(?:drive|players|spillere|deltakere|reserve[sr]|sent from|sendt fra)\b"
    r"|^(?:\S+ ){6}",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class NameList:
    """A list of players as it was understood."""

    names: list[str]
    pairs: dict[str, str]
    """With fixed partners, those who stood together on a line."""
    doubtful: list[tuple[str, list[str]]]
    """Each line that was not taken as one name, with the names that it gave."""
    movement: Movement
    is_paired_by_hand: bool

    @property
    def needs_a_look(self) -> bool:
        is_too_long = len(self.names) > limits.DRIVE_PLAYERS
        return bool(self.doubtful or self.is_paired_by_hand) and not is_too_long

    @property
    def mark(self) -> str:
        return digest(self.names, self.doubtful, self.is_paired_by_hand)

    def seated(
        self, partners: Mapping[str, str], unnamed: int, chance: Random, *, draws: bool
    ) -> list[str]:
        """The names in the order of their cards, with an empty one for each unnamed player."""
        names, keeps_partners = self.names + [""] * unnamed, self.movement.keeps_partners
        check_number(len(names), self.movement)
        if self.is_paired_by_hand:
            chosen = ({one, other} for one, other in partners.items() if other in self.names)
            pairs = dict.fromkeys(tuple(sorted(pair, key=names.index)) for pair in chosen)
            paired = list(chain(*pairs))
            if twice := next((name for name in paired if paired.count(name) > 1), ""):
                raise Refused(WhyRefused.PARTNERED_TWICE, name=twice)
            rest = [name for name in names if name not in paired]
            names = turned(paired + chance.sample(rest, len(rest)))
        if draws and keeps_partners:
            chance.shuffle(together := in_groups(turned(names), 2))
            return turned(list(chain(*together)))
        return chance.sample(names, len(names)) if draws else names


def read_list(
    text: str, ticked: Sequence[str], known: Sequence[str], movement: Movement, *, as_typed: bool
) -> NameList:
    """Numbers and bullets go without a word, and a line that is a `known` name is not doubted."""
    lines = [line.rstrip(_TICKS) for line in _UNSEEN.sub("", text).splitlines() if name_key(line)]
    lines = re.split("[,;]", lines[0]) if len(lines) == 1 else lines
    marks = [_NUMBER_OR_BULLET.match(line) for line in lines]
    # What stands above a numbered list is its title, and any other line without a number is odd.
    is_numbered = 2 * marks.count(None) < len(marks)
    first = next(at for at, mark in enumerate(marks) if mark) if is_numbered else 0
    typed, doubtful, keys = [], [], set(map(name_key, known))
    for at, (line, mark) in enumerate(zip(lines, marks, strict=True)):
        bare = line[mark.end() :] if mark else line
        names = whole = [name for name in [tidy(bare if is_numbered else line)] if name_key(name)]
        if whole and not (as_typed or name_key(whole[0]) in keys):
            names = _names_on(bare) if at >= first else []
            if names != whole or (is_numbered and not mark):
                doubtful.append((tidy(line), names))
        typed += names
    others = [name for name in ticked if name_key(name) not in map(name_key, typed)]
    pairs = {names[0]: names[1] for _line, names in doubtful if len(names) == 2}
    by_hand = movement.keeps_partners and bool(others or pairs)
    return NameList(others + typed, pairs, doubtful, movement, by_hand)


def _names_on(line: str) -> list[str]:
    cells = (_REMARK.sub("", tidy(cell)[:_LONGEST_CELL]) for cell in _BETWEEN_NAMES.split(line))
    return [cell for cell in cells if name_key(cell) and not _NOT_A_NAME.search(cell)]
