"""Why a file was refused, in words: for the import pages and the `score` command alike."""

from datetime import date
from itertools import accumulate
from typing import cast

from scorepad.drives.words.refusals import drive_refusal
from scorepad.files.formats import limits
from scorepad.files.formats.csv_cells import TRICK_COLUMNS
from scorepad.files.formats.csv_table import Table, source_of, table_of
from scorepad.files.formats.layouts import Shape
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.remarks import placed
from scorepad.files.formats.vocabulary import Meaning
from scorepad.files.words.file_words import cell_word
from scorepad.pad.logic import limits as pad_limits
from scorepad.pad.logic.errors import Refused
from scorepad.web.language import _, speaking_of
from scorepad.web.words import words
from scorepad.web.words.refusals import why_refused
from scorepad.whist.rules import SHORT

_LONGEST = 550
"""Further faults are named as long as the message has fewer bytes than this."""
# What `limits.WEIGHT` comes to in ordinary play.
_DEALS_IN_A_FILE, _RESULTS_IN_A_FILE = 200_000, 50_000


def problem_message(problem: BadFile) -> str:
    table = table_of(problem)
    cause = _cause_in_words(problem, table)
    if not problem.at:
        return cause
    if not isinstance(problem.at, int):
        return _("At %(path)s: %(cause)s", path=problem.at, cause=cause)
    lines = {cause: [problem.at]}
    for other in problem.others:
        if isinstance(other.at, int):
            lines.setdefault(_cause_in_words(other, table), []).append(other.at)
    source = source_of(problem)
    first, *longer = accumulate((placed(*each, source) for each in lines.items()), "{} {}".format)
    return [first, *(text for text in longer if len(text.encode()) < _LONGEST)][-1]


def _cause_in_words(problem: BadFile, table: Table | None) -> str:
    if not isinstance(problem.cause, WhyBadFile):
        return why_refused(problem.cause) or drive_refusal(cast(Refused, problem.cause))
    # A file's column is called "rubber" in every game.
    with speaking_of(SHORT):
        return _cause(problem.cause, _details_in_words(problem, table))


def _details_in_words(problem: BadFile, table: Table | None) -> dict[str, object]:
    """Columns go by the file's own headings, and a cell's choices are in the page's language."""
    says = {
        name: words.short_date(detail) if isinstance(detail, date) else detail
        for name, detail in problem.details.items()
    }
    columns: list[object] = [*table.columns] if table else []
    meant = [says.get("column"), says.get("instead")]
    if problem.cause is WhyBadFile.NO_TRICKS:
        meant, says["column"] = [*TRICK_COLUMNS], TRICK_COLUMNS.ns
    found = [each for each in meant if isinstance(each, Meaning) and each in columns]
    if table and found:
        says["column"] = table.name_of(columns.index(found[0]))
    if "choices" in says:
        says["choices"] = ", ".join(map(cell_word, str(says["choices"]).split(", ")))
    if isinstance(sheets := says.get("sheets"), list):
        says["sheets"] = ", ".join(map(excerpt, sheets))
    if "kind" in says:
        says["kind"] = cell_word(str(says["kind"]))
    return says


def _cause(cause: WhyBadFile, says: dict[str, object]) -> str:
    match cause:
        case WhyBadFile.EMPTY:
            return _("The file is empty.")
        case WhyBadFile.TOO_LARGE:
            most = limits.FILE_SIZE // limits.MEGABYTE
            return _("The file is too large. It can be at most %(most)s MB.", most=most)
        case WhyBadFile.TOO_MUCH:
            return _(
                "The file holds too much. There is room for about %(deals)s deals or %(results)s "
                "past results, in at most %(lines)s lines and %(size)s MB of a table, or "
                "%(values)s values of JSON.",
                deals=_DEALS_IN_A_FILE,
                results=_RESULTS_IN_A_FILE,
                lines=limits.CSV_LINES,
                size=limits.TABLE_SIZE // limits.MEGABYTE,
                values=limits.JSON_VALUES,
            )
        case WhyBadFile.TOO_LARGE_PACKED:
            return _(
                "The file is too large. It can be at most %(most)s MB when compressed. Remove any "
                "pictures and unused columns, or divide the file.",
                most=limits.PACKED_SIZE // limits.MEGABYTE,
            )
        case WhyBadFile.OUT_OF_MEMORY:
            return _(
                "This Scorepad has too little memory for the file just now. Try again later, "
                "divide the file, or import it where Scorepad has more memory."
            )
        case WhyBadFile.PIECE_TOO_LARGE:
            return _(
                "One part of the file is too large. Each rubber, result or drive can be at most "
                "%(most)s MB. So can all the rest together.",
                most=limits.JSON_PIECE // limits.MEGABYTE,
            )
        case WhyBadFile.NOT_TEXT:
            return _(
                "This kind of file cannot be read. If it is a spreadsheet, open it, choose File "
                "and Save As, and pick the type .xlsx, .ods or CSV."
            )
        case WhyBadFile.NOT_A_WORKBOOK:
            return _(
                "This is a zip file or a document, but not an .xlsx or .ods workbook. Unpack a zip "
                "file first. In Numbers, choose File, Export To and Excel."
            )
        case WhyBadFile.WORKBOOK_DAMAGED:
            return _(
                "The file is damaged, or is not a workbook. If a spreadsheet program can open it, "
                "choose File and Save As there, and try the new copy."
            )
        case WhyBadFile.NO_WORKBOOK_READER:
            return _(
                "Nothing is wrong with the file, but this Scorepad cannot open workbooks just now. "
                "Save the sheet as CSV, or ask whoever runs it to look in its log."
            )
        case WhyBadFile.WORKBOOK_LOCKED:
            return _("The workbook has a password. Open it, and save a copy without one.")
        case WhyBadFile.WORKBOOK_TOO_LARGE:
            return _(
                "The workbook is too large: it can have at most %(cells)s million cells, and "
                "%(most)s MB when unpacked. A stray cell far from the table counts with all the "
                "empty ones up to it. Copy the table alone to a new workbook.",
                cells=limits.WORKBOOK_CELLS // 1_000_000,
                most=limits.WORKBOOK_UNPACKED // limits.MEGABYTE,
            )
        case WhyBadFile.WHICH_SHEET:
            return _("The workbook has several sheets that could be meant: %(sheets)s.", **says)
        case WhyBadFile.NO_SUCH_SHEET:
            return _("The workbook has no sheet “%(value)s”. It can be: %(sheets)s.", **says)
        case WhyBadFile.AMBIGUOUS_LETTERS:
            return _("The file does not say which alphabet it is in.")
        case WhyBadFile.BAD_ENCODING:
            return _("Some letters here cannot be read. Save the file again as CSV UTF-8.")
        case WhyBadFile.NO_HEADINGS:
            return _(
                "No column of tricks or of results was found. The table needs a row of headings, "
                "such as “NS tricks”, or “Date” and the players’ names."
            )
        case WhyBadFile.COLUMN_MISSING if says["shape"] is Shape.DEALS:
            return _("Choose the column that holds the tricks.")
        case WhyBadFile.COLUMN_MISSING if says["shape"] is Shape.RUBBERS:
            return _("Choose the columns of the two winners, the two losers and the points.")
        case WhyBadFile.COLUMN_MISSING if says["shape"] is Shape.PLAYERS:
            return _("Choose the columns of the date, the player’s name and the points.")
        case WhyBadFile.COLUMN_MISSING:
            return _("Choose the column of dates, and those that hold the players’ points.")
        case WhyBadFile.COLUMN_TWICE if says.get("other", says["column"]) != says["column"]:
            return _(
                "Two columns are headed %(column)s and %(other)s, and are taken to mean the same. "
                "Only one of them can be read.",
                **says,
            )
        case WhyBadFile.COLUMN_TWICE:
            return _("Two columns are headed %(column)s. Remove or rename one.", **says)
        case WhyBadFile.LINE_TOO_LONG:
            return _("A line can have at most %(most)s characters.", most=limits.CSV_LINE_LENGTH)
        case WhyBadFile.BAD_QUOTES:
            return _("A cell begins with a quotation mark, and does not end with one.")
        case WhyBadFile.TOO_MANY_CELLS:
            return _(
                "The row has more cells than there are headings. A cell that holds a comma or a "
                "semicolon needs quotation marks round it."
            )
        case WhyBadFile.NO_DEALS:
            return _("The file holds no deals.")
        case WhyBadFile.NO_TRICKS:
            return _("The row gives no tricks. Fill in %(column)s, or remove the row.", **says)
        case WhyBadFile.EMPTY_CELL:
            return _("%(column)s is empty. Fill it in, or remove the row.", **says)
        case WhyBadFile.NO_DATE:
            return _("The row has points but no date. Give it one, or write “Total” there.")
        case WhyBadFile.LABEL_FOR_DATE:
            return _(
                "“%(value)s” cannot be read as a date, but the row holds points. To count them, "
                "write a date there, such as the last day of the season before. If they are "
                "counted already, remove the row.",
                **says,
            )
        case WhyBadFile.NOT_A_YEAR:
            return _("%(column)s is “%(value)s”, not a year such as 2025.", **says)
        case WhyBadFile.NOT_POINTS:
            return _(
                "%(column)s has “%(value)s”, not a whole number from −%(most)s to %(most)s. Leave "
                "the cell empty for a player who was away.",
                most=pad_limits.PAST_POINTS,
                **says,
            )
        case WhyBadFile.NOT_A_PAIR:
            return _("%(column)s is “%(value)s”. Write two names, like this: Anna & Bo", **says)
        case WhyBadFile.ERROR_CELL:
            return _("%(column)s is “%(value)s”, which marks an error in the cell.", **says)
        case WhyBadFile.FIRST_RUBBER_UNNUMBERED:
            return _("The first rubber has no number, though later ones have. Give it one.")
        case WhyBadFile.NOT_A_COUNT:
            return _("%(column)s is “%(value)s”, not a whole number from 0 to %(most)s.", **says)
        case WhyBadFile.TRICKS_SUM:
            return _("The tricks, %(ns)s and %(ew)s, add up to %(sum)s. A deal has 13.", **says)
        case WhyBadFile.HONOURS_MAY_BE_POINTS:
            return _(
                "These honours could be points or cards. Write the cards held, 0 to 4, and let the "
                "heading say “honour cards”."
            )
        case WhyBadFile.HONOURS_SUM:
            return _(
                "The honour cards, %(ns)s and %(ew)s, add up to %(sum)s, but there are 4. Write "
                "the cards held and not the points, or leave both cells empty.",
                **says,
            )
        case WhyBadFile.UNKNOWN_WORD:
            return _("%(column)s is “%(value)s”. It can be: %(choices)s.", **says)
        case WhyBadFile.UNKNOWN_DEALER:
            return _("The dealer “%(value)s” is neither a seat nor one of the players.", **says)
        case WhyBadFile.TOO_MANY_REVOKES:
            most = pad_limits.REVOKES_PER_SIDE
            return _("%(column)s can list at most %(most)s revokes.", most=most, **says)
        case WhyBadFile.NOT_FOR_THIS_KIND:
            return _("%(column)s must be empty in a row of the kind “%(kind)s”.", **says)
        case WhyBadFile.CALL_WITHOUT_HONOURS:
            return _("A call needs three or four honour cards on one side.")
        case WhyBadFile.WRONG_BIDDER:
            return _("A high deal needs its bidder, ns or ew, and a low deal has none.")
        case WhyBadFile.BAD_OPENING:
            return _(
                "%(column)s is “%(value)s”. Write each finished game and then the points so "
                "far, North–South first, like this: from 5-2 3-1",
                **says,
            )
        case WhyBadFile.CHANGES_IN_RUBBER:
            return _(
                "%(column)s changes in the middle of a rubber. Correct it, or begin a new rubber "
                "here with a new rubber number.",
                **says,
            )
        case WhyBadFile.RUBBER_TOO_LONG:
            return _("A rubber holds at most %(most)s deals.", most=pad_limits.DEALS_PER_RUBBER)
        case WhyBadFile.NOTE_TOO_LONG:
            return _("A note can have at most %(most)s letters.", most=pad_limits.NOTE_LENGTH)
        case WhyBadFile.BAD_DATE:
            return _("“%(value)s” cannot be read as a date. Write it like 2025-04-17.", **says)
        case WhyBadFile.AMBIGUOUS_DATE:
            return _(
                "The date %(value)s is ambiguous: it could be %(day_first)s or %(month_first)s, "
                "and no other date in the file settles it.",
                **says,
            )
        case WhyBadFile.AMBIGUOUS_YEAR:
            return _("The date %(value)s could be %(past)s or %(future)s.", **says)
        case WhyBadFile.DATE_OUT_OF_ORDER:
            return _(
                "The date %(value)s has its day and month the other way round from the order "
                "used for this file.",
                **says,
            )
        case WhyBadFile.BAD_JSON:
            return _("This is not valid JSON. If the file is cut short or edited, export it again.")
        case WhyBadFile.TOO_DEEP:
            return _("This JSON is nested too deeply.")
        case WhyBadFile.NOT_A_PAD:
            return _("This JSON file is not a pad exported from Scorepad.")
        case WhyBadFile.NEWER_FORMAT:
            return _(
                "The file is in format %(version)s, from a newer Scorepad. Upgrade this Scorepad "
                "to read it.",
                **says,
            )
        case WhyBadFile.MISSING_VALUE:
            return _("A value is missing.")
        case WhyBadFile.BAD_VALUE:
            return _("%(value)s is not possible here.", **says)
        case WhyBadFile.NOT_A_NUMBER:
            return _("%(value)s is not a number from %(least)s to %(most)s.", **says)
        case WhyBadFile.DEALS_DISAGREE:
            return _(
                "The rubber’s deals are not those that its changes give. Import the file as it "
                "was exported, and correct the deal in the pad."
            )
        case WhyBadFile.PLAN_DISAGREES:
            return _(
                "The drive’s plan does not give each player one place in each hand. Import the "
                "file as it was exported, and make the change in the pad."
            )
        case WhyBadFile.SEATS_DISAGREE:
            return _(
                "The players at table %(table)s in hand %(hand)s are not those who were sent "
                "there. Import the file as it was exported, and make the change in the pad.",
                **says,
            )
        case WhyBadFile.RANKING_OF_A_DRIVE:
            return _(
                "This file has the ranking of a whist drive, and cannot be imported. To "
                "bring a drive here, open Export in its own pad, and choose “The whole pad (JSON)”."
            )
        case WhyBadFile.TOO_MANY_TAPS:
            return _(
                "A file of waiting deals holds at most %(most)s taps, and %(each)s for one rubber.",
                most=limits.TAPS,
                each=limits.TAPS_PER_RUBBER,
            )
        case WhyBadFile.ONLY_FOR_ITS_PAD:
            return _(
                "This file has the waiting deals, but not the score before them. Import it into "
                "the pad that it was saved from."
            )
