"""Why a file cannot be read. The words are in `reports.file_problems`."""

from enum import Enum, auto

from scorepad.pad.logic.errors import Refused
from scorepad.pad.logic.names import tidy
from scorepad.whist.deal import Impossible
from scorepad.whist.house import BadRules

_QUOTED_LENGTH = 40


class WhyBadFile(Enum):
    EMPTY = auto()
    TOO_LARGE = auto()
    TOO_MUCH = auto()
    TOO_LARGE_PACKED = auto()
    OUT_OF_MEMORY = auto()
    NOT_TEXT = auto()
    BAD_ENCODING = auto()

    NO_HEADINGS = auto()
    COLUMN_TWICE = auto()
    LINE_TOO_LONG = auto()
    BAD_QUOTES = auto()
    TOO_MANY_CELLS = auto()
    NO_DEALS = auto()
    RANKING_OF_A_DRIVE = auto()
    NO_TRICKS = auto()
    ERROR_CELL = auto()
    FIRST_RUBBER_UNNUMBERED = auto()
    NOT_A_COUNT = auto()
    TRICKS_SUM = auto()
    HONOURS_SUM = auto()
    HONOURS_MAY_BE_POINTS = auto()
    UNKNOWN_WORD = auto()
    UNKNOWN_DEALER = auto()
    TOO_MANY_REVOKES = auto()
    NOT_FOR_THIS_KIND = auto()
    CALL_WITHOUT_HONOURS = auto()
    WRONG_BIDDER = auto()
    BAD_OPENING = auto()
    CHANGES_IN_RUBBER = auto()
    RUBBER_TOO_LONG = auto()
    NOTE_TOO_LONG = auto()
    BAD_DATE = auto()
    AMBIGUOUS_DATE = auto()
    DATE_OUT_OF_ORDER = auto()

    BAD_JSON = auto()
    TOO_DEEP = auto()
    PIECE_TOO_LARGE = auto()
    NOT_A_PAD = auto()
    NEWER_FORMAT = auto()
    MISSING_VALUE = auto()
    BAD_VALUE = auto()
    NOT_A_NUMBER = auto()
    DEALS_DISAGREE = auto()
    PLAN_DISAGREES = auto()
    SEATS_DISAGREE = auto()
    TOO_MANY_TAPS = auto()
    ONLY_FOR_ITS_PAD = auto()

    NOT_A_WORKBOOK = auto()
    WORKBOOK_DAMAGED = auto()
    WORKBOOK_LOCKED = auto()
    NO_WORKBOOK_READER = auto()
    WORKBOOK_TOO_LARGE = auto()
    WHICH_SHEET = auto()
    NO_SUCH_SHEET = auto()
    AMBIGUOUS_LETTERS = auto()
    AMBIGUOUS_YEAR = auto()
    COLUMN_MISSING = auto()
    EMPTY_CELL = auto()
    NO_DATE = auto()
    LABEL_FOR_DATE = auto()
    NOT_A_YEAR = auto()
    NOT_POINTS = auto()
    NOT_A_PAIR = auto()


class BadFile(Exception):
    """The file cannot be read. All of it is refused."""

    def __init__(
        self,
        cause: WhyBadFile | Refused | Impossible | BadRules,
        at: int | str | None = None,
        **details: object,
    ) -> None:
        super().__init__(cause, at, details)
        self.cause = cause
        self.at = at
        """A line's number, or the path to a value in JSON."""
        self.details = details
        self.others: list[BadFile] = []
        """The faults of the next few rows that have one."""


def excerpt(text: str) -> str:
    """Shorten and tidy text from a file, so that a message can quote it."""
    shown = tidy(text[:_QUOTED_LENGTH])
    return shown + "…" if len(text) > _QUOTED_LENGTH else shown
