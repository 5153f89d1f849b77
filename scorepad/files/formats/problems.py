"""Why a file cannot be read: each reason with its sentence, for the pages and the command alike."""

from enum import Enum
from itertools import accumulate
from typing import cast

from scorepad.drives.words.refusals import drive_refusal
from scorepad.files.formats import limits
from scorepad.files.formats.notes import Place, placed
from scorepad.pad.logic.errors import Refused
from scorepad.web.language import N_, _, sentence, speaking_of
from scorepad.web.words.refusals import why_refused
from scorepad.whist.deal import Impossible
from scorepad.whist.house import BadRules
from scorepad.whist.rules import SHORT

_LONGEST = 550
"""Further faults are named as long as the message has fewer bytes than this."""


class WhyBadFile(Enum):
    # The file as a whole
    EMPTY = N_("The file is empty.")
    NO_DEALS = N_("The file holds no deals.")
    TOO_LARGE = N_("The file is too large. It can be at most %(file_size)s MB.")
    TOO_LARGE_PACKED = N_(
        "The file is too large. It can be at most %(packed_size)s MB when compressed. Remove any "
        "pictures and unused columns, or divide the file."
    )
    TOO_MUCH = N_(
        "The file holds too much. There is room for about %(deals)s deals or %(results)s "
        "past results, in at most %(lines)s lines and %(size)s MB of a table, or "
        "%(values)s values of JSON."
    )
    OUT_OF_MEMORY = N_(
        "This Scorepad has too little memory for the file just now. Try again later, "
        "divide the file, or import it where Scorepad has more memory."
    )
    NOT_TEXT = N_(
        "This kind of file cannot be read. If it is a spreadsheet, open it, choose File "
        "and Save As, and pick the type .xlsx, .ods or CSV."
    )
    BAD_ENCODING = N_("Some letters here cannot be read. Save the file again as CSV UTF-8.")
    RANKING_OF_A_DRIVE = N_(
        "This file has the ranking of a whist drive, and cannot be imported. To "
        "bring a drive here, open Export in its own pad, and choose “The whole pad (JSON)”."
    )

    # Workbooks
    NOT_A_WORKBOOK = N_(
        "This is a zip file or a document, but not an .xlsx or .ods workbook. Unpack a zip "
        "file first. In Numbers, choose File, Export To and Excel."
    )
    WORKBOOK_DAMAGED = N_(
        "The file is damaged, or is not a workbook. If a spreadsheet program can open it, "
        "choose File and Save As there, and try the new copy."
    )
    WORKBOOK_LOCKED = N_("The workbook has a password. Open it, and save a copy without one.")
    WORKBOOK_TOO_LARGE = N_(
        "The workbook is too large: it can have at most %(cells)s million cells, and "
        "%(unpacked)s MB when unpacked. A stray cell far from the table counts with all the "
        "empty ones up to it. Copy the table alone to a new workbook."
    )
    NO_WORKBOOK_READER = N_(
        "Nothing is wrong with the file, but this Scorepad cannot open workbooks just now. "
        "Save the sheet as CSV, or ask whoever runs it to look in its log."
    )
    WHICH_SHEET = N_("The workbook has several sheets that could be meant: %(sheets)s.")
    NO_SUCH_SHEET = N_("The workbook has no sheet “%(value)s”. It can be: %(sheets)s.")

    # A table and its rows
    NO_HEADINGS = N_(
        "No column of tricks or of results was found. The table needs a row of headings, "
        "such as “NS tricks”, or “Date” and the players’ names."
    )
    COLUMN_MISSING = N_(
        "These columns do not give a result. Choose the tricks; or the winners, the losers and "
        "the points; or the four seats, the winners and the points; or each player’s points."
    )
    COLUMN_TWICE = N_(
        "Two columns are headed %(column)s and %(other)s, and are taken to mean the same. "
        "Only one of them can be read."
    )
    LINE_TOO_LONG = N_("A line can have at most %(most)s characters.")
    BAD_QUOTES = N_("A cell begins with a quotation mark, and does not end with one.")
    TOO_MANY_CELLS = N_(
        "The row has more cells than there are headings. A cell that holds a comma or a "
        "semicolon needs quotation marks round it."
    )
    FIRST_RUBBER_UNNUMBERED = N_(
        "The first rubber has no number, though later ones have. Give it one."
    )
    CHANGES_IN_RUBBER = N_(
        "%(column)s changes in the middle of a rubber. Correct it, or begin a new rubber "
        "here with a new rubber number."
    )
    RUBBER_TOO_LONG = N_("A rubber holds at most %(most)s deals.")

    # Cells
    EMPTY_CELL = N_("%(column)s is empty. Fill it in, or remove the row.")
    ERROR_CELL = N_("%(column)s is “%(value)s”, which marks an error in the cell.")
    UNKNOWN_WORD = N_("%(column)s is “%(value)s”. It can be: %(choices)s.")
    NOT_A_COUNT = N_("%(column)s is “%(value)s”, not a whole number from 0 to %(most)s.")
    NOT_POINTS = N_(
        "%(column)s has “%(value)s”, not a whole number from −%(most)s to %(most)s. Leave "
        "the cell empty for a player who was away."
    )
    MAY_BE_THOUSANDS = N_(
        "%(column)s has “%(value)s”, which could be thousands or decimals. Write the number "
        "with no comma or full stop."
    )
    NOT_A_PAIR = N_("%(column)s is “%(value)s”. Write two names, like this: Anna & Bo")
    NOT_A_YEAR = N_("%(column)s is “%(value)s”, not a year such as 2025.")
    NOTE_TOO_LONG = N_("A note can have at most %(most)s letters.")
    TRICKS_SUM = N_("The tricks, %(ns)s and %(ew)s, add up to %(sum)s. A deal has 13.")
    HONOURS_SUM = N_(
        "The honour cards, %(ns)s and %(ew)s, add up to %(sum)s, but there are 4. Write "
        "the cards held and not the points, or leave both cells empty."
    )
    HONOURS_MAY_BE_POINTS = N_(
        "These honours could be points or cards. Write the cards held, 0 to 4, and let the "
        "heading say “honour cards”."
    )
    UNKNOWN_DEALER = N_("The dealer “%(value)s” is neither a seat nor one of the players.")
    TOO_MANY_REVOKES = N_("%(column)s can list at most %(most)s revokes.")
    NOT_FOR_THIS_KIND = N_("%(column)s must be empty in a row of the kind “%(kind)s”.")
    CALL_WITHOUT_HONOURS = N_("A call needs three or four honour cards on one side.")
    WRONG_BIDDER = N_("A high deal needs its bidder, ns or ew, and a low deal has none.")
    BAD_OPENING = N_(
        "%(column)s is “%(value)s”. Write each finished game and then the points so "
        "far, North–South first, like this: from 5-2 3-1"
    )

    # Dates
    BAD_DATE = N_("“%(value)s” cannot be read as a date. Write it like 2025-04-17.")
    NO_DATE = N_("The row has points but no date. Give it one, or write “Total” there.")
    NO_YEAR = N_("The date %(value)s has no year.")
    LABEL_FOR_DATE = N_(
        "“%(value)s” cannot be read as a date, but the row holds points. To count them, "
        "write a date there, such as the last day of the season before. If they are "
        "counted already, remove the row."
    )
    UNSURE_DATE_ABOVE = N_(
        "“%(value)s” cannot be read as the date of the rows under it. Write the date alone in "
        "a column headed “Date”, like 2025-04-17."
    )
    AMBIGUOUS_DATE = N_(
        "The date %(value)s is ambiguous: it could be %(day_first)s or %(month_first)s, "
        "and no other date in the file settles it."
    )
    DATE_OUT_OF_ORDER = N_(
        "The date %(value)s has its day and month the other way round from the order "
        "used for this file."
    )

    # JSON
    BAD_JSON = N_("This is not valid JSON. If the file is cut short or edited, export it again.")
    TOO_DEEP = N_("This JSON is nested too deeply.")
    PIECE_TOO_LARGE = N_(
        "One part of the file is too large. Each rubber, result or drive can be at most "
        "%(piece)s MB. So can all the rest together."
    )
    NOT_A_PAD = N_("This JSON file is not a pad exported from Scorepad.")
    NEWER_FORMAT = N_(
        "The file is in format %(version)s, from a newer Scorepad. Upgrade this Scorepad "
        "to read it."
    )
    MISSING_VALUE = N_("A value is missing.")
    BAD_VALUE = N_("%(value)s is not possible here.")
    NOT_A_NUMBER = N_("%(value)s is not a number from %(least)s to %(most)s.")
    DEALS_DISAGREE = N_(
        "The rubber’s deals are not those that its changes give. Import the file as it "
        "was exported, and correct the deal in the pad."
    )
    PLAN_DISAGREES = N_(
        "The drive’s plan does not give each player one place in each hand. Import the "
        "file as it was exported, and make the change in the pad."
    )
    SEATS_DISAGREE = N_(
        "The players at table %(table)s in hand %(hand)s are not those who were sent "
        "there. Import the file as it was exported, and make the change in the pad."
    )
    TOO_MANY_TAPS = N_(
        "A file of waiting deals holds at most %(taps)s taps, and %(each)s for one rubber."
    )
    ONLY_FOR_ITS_PAD = N_(
        "This file has the waiting deals, but not the score before them. Import it into "
        "the pad that it was saved from."
    )


class BadFile(Exception):
    """The file cannot be read. All of it is refused."""

    def __init__(
        self,
        cause: WhyBadFile | Refused | Impossible | BadRules,
        at: int | str | None = None,
        **details: object,
    ) -> None:
        super().__init__(cause, at, details)
        self.cause, self.details = cause, details
        self.at = at
        """A line's number, or the path to a value in JSON."""
        self.place = Place()
        self.others: list[BadFile] = []
        """The faults of the next few rows that have one."""

    @property
    def message(self) -> str:
        if isinstance(self.at, str) and self.at:
            return _("At %(path)s: %(cause)s", path=self.at, cause=self._cause_in_words())
        lines: dict[str, list[int]] = {}
        for fault in (self, *self.others):
            at = [fault.at] if isinstance(fault.at, int) else []
            lines.setdefault(fault._cause_in_words(), []).extend(at)
        said = (placed(*each, self.place) for each in lines.items())
        first, *longer = accumulate(said, "{} {}".format)
        return [first, *(text for text in longer if len(text.encode()) < _LONGEST)][-1]

    def _cause_in_words(self) -> str:
        if not isinstance(self.cause, WhyBadFile):
            return why_refused(self.cause) or drive_refusal(cast(Refused, self.cause))
        # A file's column is called "rubber" in every game.
        with speaking_of(SHORT):
            return sentence(self.cause.value) % (limits.as_told() | self.details)


class FileWeight:
    """Adds up a file's weight while it is read, so that reading stops in time."""

    def __init__(self) -> None:
        self._total = 0

    def add(self, weight: int) -> None:
        self._total += weight
        if self._total > limits.WEIGHT:
            raise BadFile(WhyBadFile.TOO_MUCH)
