"""The pages that ask about a file: its sheet, letters, columns and dates, and what it lacks."""

from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple, cast

from flask import render_template

from scorepad.files.formats.answers import ALL_SHEETS
from scorepad.files.formats.csv_table import Table, source_of, table_of
from scorepad.files.formats.dates import DateOrder
from scorepad.files.formats.guesses import guess_layout
from scorepad.files.formats.layouts import MEANINGS, Shape, fingerprint
from scorepad.files.formats.problems import BadFile, WhyBadFile, excerpt
from scorepad.files.formats.vocabulary import Meaning
from scorepad.files.logic.contents import Contents
from scorepad.files.views.import_form import ImportForm
from scorepad.files.words.file_words import meaning_name, shape_name
from scorepad.pad.logic import limits
from scorepad.web.language import _
from scorepad.web.words import words

_ROWS_SHOWN = 3
_ROWS_LOOKED_AT = 200


class _Answer(NamedTuple):
    value: str
    label: str
    hint: str = ""


@dataclass(frozen=True, slots=True)
class _Column:
    index: int
    name: str
    examples: str
    meaning: Meaning | None


def ask_about(form: ImportForm, problem: BadFile) -> str | None:
    """The page with the question that settles this problem, if there is one."""
    match problem.cause:
        case WhyBadFile.NO_HEADINGS if table := table_of(problem):
            return ask_about_columns(form, table)
        case WhyBadFile.WHICH_SHEET | WhyBadFile.NO_SUCH_SHEET:
            question = _("The workbook has several sheets. Which has the results?")
            return _ask(form, "sheet", question, _sheets(problem))
        case WhyBadFile.AMBIGUOUS_LETTERS:
            readings = cast(dict[str, str], problem.details["readings"])
            question = _("The file does not say which alphabet it is in. Which is spelt right?")
            return _ask(form, "encoding", question, [_Answer(*each) for each in readings.items()])
        case WhyBadFile.AMBIGUOUS_DATE:
            days: dict[str, str] = {
                DateOrder.DAY_FIRST: "day_first",
                DateOrder.MONTH_FIRST: "month_first",
            }
            return _ask(form, "dates", _which_day(problem), _days(problem, days))
        case WhyBadFile.AMBIGUOUS_YEAR:
            question = _(
                "The file has the date %(value)s. Which year is that? Other such dates will be "
                "read the same way.",
                value=problem.details["value"],
            )
            years = _days(problem, {"1900": "past", "2000": "future"})
            return _ask(form, "century", question, years)
    return None


def _which_day(problem: BadFile) -> str:
    says = {"line": problem.at, "value": problem.details["value"]}
    source = source_of(problem)
    if source.is_turned:
        return _(
            "Column %(line)s has the date %(value)s. Which day is that? The other dates will be "
            "read the same way.",
            **says,
        )
    if source.sheet is None:
        return _(
            "Line %(line)s has the date %(value)s. Which day is that? The other dates will be read "
            "the same way.",
            **says,
        )
    return _(
        "Row %(line)s has the date %(value)s. Which day is that? The other dates will be read the "
        "same way.",
        **says,
    )


def _days(problem: BadFile, details: dict[str, str]) -> list[_Answer]:
    days = {value: cast(date, problem.details[name]) for value, name in details.items()}
    return [_Answer(value, words.long_date(day)) for value, day in days.items()]


def _sheets(problem: BadFile) -> list[_Answer]:
    sheets, together = (cast(list[str], problem.details[name]) for name in ("sheets", "together"))
    answers = [_Answer(name, excerpt(name)) for name in sheets]
    if together == sheets:
        answers.insert(0, _Answer(ALL_SHEETS, _("All of them")))
    elif together:
        answers.append(_Answer(ALL_SHEETS, _("These together"), ", ".join(map(excerpt, together))))
    return answers


def _ask(form: ImportForm, field: str, question: str, answers: list[_Answer]) -> str:
    return render_template(
        "files/choice.html", form=form, field=field, question=question, answers=answers
    )


def ask_about_columns(form: ImportForm, table: Table, problem: str = "") -> str:
    """Show the user's own answers if they are about these headings, and otherwise a guess."""
    layout, wanted = form.layout, form.choose_columns.data
    shape = Shape(wanted) if wanted in list(Shape) else None
    is_for_these = layout and layout.fingerprint == fingerprint(table.headings)
    if not (layout and is_for_these and shape in (None, layout.shape)):
        layout = guess_layout(table, shape)
    rows = list(islice(table.first_rows(), _ROWS_LOOKED_AT))
    columns: list[_Column] = []
    for index, heading in enumerate(table.headings):
        cells = list(islice(dict.fromkeys(filter(None, (row[index] for row in rows))), _ROWS_SHOWN))
        if (cells or heading.strip()) and len(columns) < limits.PLAYERS:
            meaning = layout.meanings[index] if index < len(layout.meanings) else None
            examples = " · ".join(map(excerpt, cells))
            columns.append(_Column(index, table.name_of(index), examples, meaning))
    return render_template(
        "files/columns.html",
        form=form,
        problem=problem,
        layout=layout,
        shapes={shape: shape_name(shape) for shape in Shape},
        meanings={meaning: meaning_name(meaning) for meaning in MEANINGS[layout.shape]},
        columns=columns,
        rows=[[excerpt(row[column.index]) for column in columns] for row in rows[:_ROWS_SHOWN]],
    )


def ask_what_is_lacking(form: ImportForm, contents: Contents | None, problem: str = "") -> str:
    asked = form.questions(contents)
    return render_template("files/questions.html", form=form, asked=asked, problem=problem)
