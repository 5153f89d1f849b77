"""`scorepad score`: a file of deals, scored with no server."""

import io
import sys
from typing import TYPE_CHECKING, BinaryIO

import click

from scorepad.whist.rules import RULE_SETS, SHORT

if TYPE_CHECKING:
    from scorepad.pad.contents import Contents


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
@click.option(
    "--rules",
    type=click.Choice(list(RULE_SETS)),
    help=f"The rules, where the file names none.  [default: {SHORT.name}]",
)
@click.option(
    "--dates",
    type=click.Choice(["day-first", "month-first"]),
    help="How to read a date such as 03/04/2026.",
)
def score(file: BinaryIO, as_json: bool, rules: str | None, dates: str | None) -> None:
    """Score a CSV of deals, or a pad's JSON, or the waiting deals that a phone has saved."""
    from scorepad.exchange.json_out import write_scores
    from scorepad.reports.score_text import score_text

    contents = _read(file, rules, dates)
    rubbers = contents.counted
    if contents.columns_left_out:
        click.echo(f"Columns not read: {', '.join(contents.columns_left_out)}", err=True)
    if contents.deals_left_out:
        click.echo(
            f"Deals left out, since the phone did not show them: {contents.deals_left_out}",
            err=True,
        )
    if rules and any(rubber.rules.name != rules for rubber in rubbers):
        click.echo("Rubbers for which the file names other rules keep those rules.", err=True)
    if as_json:
        click.echo(write_scores(rubbers))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name may hold letters that the terminal's code page lacks.
        sys.stdout.reconfigure(errors="replace")
    for text in score_text(rubbers) if rubbers else ["The file holds no deals."]:
        click.echo(text)


def _read(file: BinaryIO, rules: str | None, dates: str | None) -> "Contents":
    from scorepad.exchange.csv_in import Answers
    from scorepad.exchange.dates import DateOrder
    from scorepad.exchange.limits import FILE_SIZE
    from scorepad.exchange.problems import BadFile, WhyBadFile
    from scorepad.exchange.reader import read_file
    from scorepad.reports.file_problems import problem_message

    answers = Answers(RULE_SETS[rules or SHORT.name], DateOrder(dates) if dates else None)
    try:
        return read_file(file.read(FILE_SIZE + 1), answers)
    except BadFile as problem:
        message = problem_message(problem)
        if problem.cause is WhyBadFile.AMBIGUOUS_DATE:
            message += " Add --dates day-first or --dates month-first."
        raise click.ClickException(message) from problem
