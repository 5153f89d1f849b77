"""`scorepad score`: a file of deals or results, scored with no server."""

import io
import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from scorepad.files.formats.answers import Answers
from scorepad.files.formats.json_out import write_scores
from scorepad.files.formats.limits import FILE_SIZE, FIRST_YEARS
from scorepad.files.formats.problems import BadFile, WhyBadFile
from scorepad.files.formats.reader import read_file
from scorepad.files.logic.comparing import Keep
from scorepad.files.logic.contents import Contents
from scorepad.files.words.import_cards import card_for
from scorepad.files.words.import_preview import repeats
from scorepad.files.words.score_text import results_text, score_text
from scorepad.web.words.rules_words import rules_problem
from scorepad.whist.house import BadRules, read_rules
from scorepad.whist.rules import GAMES, SHORT, Rules

_WAYS_ON: dict[object, str] = {
    WhyBadFile.AMBIGUOUS_DATE: " Add --dates day-first or --dates month-first.",
    WhyBadFile.NO_YEAR: " Add --year and the year.",
    WhyBadFile.WHICH_SHEET: " Add --sheet NAME, or --sheet '*' for all.",
    WhyBadFile.NO_HEADINGS: " Rename the headings, or import the file into a pad, which asks.",
}


def _known_encoding(_context: click.Context, _option: object, name: str | None) -> str | None:
    try:
        b"a".decode(name or "ascii", "replace")
    except (LookupError, UnicodeError) as error:
        raise click.BadParameter(f"{name} is not the name of an encoding.") from error
    return name


def _known_rules(_context: click.Context, _option: object, text: str | None) -> Rules | None:
    try:
        return None if text is None else read_rules(text)
    except BadRules as bad:
        raise click.BadParameter(rules_problem(bad)) from bad


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@click.option(
    "--rules",
    metavar="RULES",
    callback=_known_rules,
    help=f"The rules, where the file names none: {', '.join(GAMES)}. House rules follow the name, "
    f'as in "short game=7 honours=half".  [default: {SHORT.name}]',
)
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="How to read a date such as 03/04/2026.",
)
@click.option(
    "--sheet",
    metavar="NAME",
    multiple=True,
    help="A workbook's sheet to read, or * for all. It can be given several times.",
)
@click.option(
    "--year",
    type=click.IntRange(FIRST_YEARS[0], FIRST_YEARS[-1]),
    metavar="YEAR",
    help="The year of the first date, where the dates have none.",
)
@click.option(
    "--century",
    type=click.Choice(["1900", "2000"]),
    help="For a date such as 17.04.62, whose year would otherwise lie ahead.",
)
@click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The code page of a CSV that is not Unicode, such as cp1250.",
)
def score(
    file: BinaryIO, as_json: bool, rules: Rules | None, sheet: tuple[str, ...], **options: object
) -> None:
    """Score a workbook or CSV, or a pad's JSON, or the waiting deals that a phone has saved."""
    given = {name: (str(value),) for name, value in options.items() if value}
    contents = _read(file, Answers(rules or SHORT, {**given, "sheet": sheet}))
    rubbers = contents.counted
    results = [result for result in contents.past_results if not result.struck]
    for remark in _remarks(contents):
        click.echo(remark, err=True)
    if rules and {*(r.rules for r in rubbers), *(r.rules for r in results)} - {rules}:
        click.echo("Where the file names other rules, those are kept.", err=True)
    if as_json:
        click.echo(write_scores(rubbers, results))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may hold letters that the terminal's code page lacks.
        sys.stdout.reconfigure(errors="replace")
    for text in [*score_text(rubbers), *results_text(results)] or ["The file holds no deals."]:
        click.echo(text)


def _remarks(contents: Contents) -> Iterator[str]:
    yield from (*contents.remarks, *repeats(contents.overlaps))
    yield from (f"Left out: {text}" for text in contents.left_out)
    for overlap in contents.overlaps:
        for evening in (each for each in overlap.evenings if each.filled_in is Keep.OURS):
            for card in (card_for(copy.record) for copy in evening.theirs):
                said = f"{card.when}, {card.title}: {card.outcome}. Another sheet has this evening."
                yield f"Left out: Sheet “{overlap.sheet}”: {said}"


def _read(file: BinaryIO, answers: Answers) -> Contents:
    try:
        return read_file(file.read(FILE_SIZE + 1), answers)
    except BadFile as problem:
        raise click.ClickException(problem.message + _WAYS_ON.get(problem.cause, "")) from problem
