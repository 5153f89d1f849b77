"""What a file leaves open, and what the user says about it.

A reader asks its questions as it meets them, and goes on with what is filled in. So one page can
show them all, both those that need an answer and those whose answer the user may want to change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum, auto

from scorepad.files.formats.problems import BadFile
from scorepad.whist.rules import SHORT, Rules

UNDATED = date.min
"""The evening of a rubber for which a spreadsheet gives no date."""


class Topic(StrEnum):
    """Each is the name of a form's field. Those that the command asks about are its options."""

    ENCODING = auto()
    SHEET = auto()
    COLUMN = auto()
    DATES = auto()
    CENTURY = auto()
    YEAR = auto()
    EVENING = auto()
    ORDER = auto()
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()
    WEST = auto()


@dataclass
class Question:
    topic: Topic
    text: str
    options: Mapping[str, str] = field(default_factory=dict)
    """Each value with its label. With none, the answer is typed."""
    answer: Sequence[str] = ()
    """What is filled in, until the user has said something else."""
    is_open: bool = True
    """The file is not previewed before it is answered."""
    about: str = ""
    """Tells it from others of its topic, such as those for another sheet."""
    section: str = ""
    """A heading over it and its like."""
    hint: str = ""
    error: str = ""

    @property
    def field(self) -> str:
        return f"{self.topic}-{self.about}" if self.about else self.topic


class Unanswered(Exception):
    """The file cannot be read further until the open questions are answered."""


@dataclass
class Answers:
    rules: Rules = SHORT
    """For where the file names none."""
    given: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By the questions' fields."""
    can_ask: bool = False
    """Otherwise what is filled in stands, or the file is refused."""
    asked: dict[str, Question] = field(default_factory=dict)

    def ask(self, question: Question, refusal: BadFile | None = None) -> str:
        """The first value of the answer. `refusal` is for where an open one cannot be asked."""
        question = self.asked.setdefault(question.field, question)
        given = self.given.get(question.field if self.can_ask else question.topic, ())
        if self.can_ask and question.options:
            given = [value for value in given if value in question.options]
        if given:
            question.answer, question.is_open = given, False
        if question.is_open and refusal and not self.can_ask:
            raise refusal
        return question.answer[0] if question.answer else ""

    def reject(self, question: Question, error: str) -> None:
        """Ask again, if what was typed cannot be used."""
        asked = self.asked[question.field]
        asked.error, asked.is_open = error if asked.field in self.given else "", True

    def stop_if_open(self) -> None:
        if self.can_ask and any(question.is_open for question in self.asked.values()):
            raise Unanswered
