"""`python -m benchmarks`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import browser, load, timings, waits
from benchmarks.report import HEADINGS, machine
from benchmarks.servers import Run

MEASURES = {
    "tap": browser.tap,
    "deal": timings.deal,
    "pages": timings.pages,
    "links": waits.every_link,
    "commands": waits.commands,
    "big-pad": timings.big_pad,
    "import": timings.import_against_release,
    "growth": timings.growth,
    "long-jobs": load.taps_during_long_jobs,
    "bytes": browser.first_visit,
    "tables": load.tables,
    "start": timings.start,
    "memory": load.largest_requests,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--quick", is_flag=True, help="Tiny sizes, to see that the benchmark works.")
@click.option(
    "--release",
    default="2934f60",
    show_default=True,
    help="The commit, or the folder of a checkout, that an import is compared with.",
)
def main(names: tuple[str, ...], quick: bool, release: str) -> None:
    """Measure Scorepad on loopback and print a Markdown table: the measures named, or all."""
    if sys.platform != "linux":
        raise click.ClickException("The benchmark needs Linux, to read memory and pin cores.")
    with TemporaryDirectory(prefix="scorepad-benchmark-") as folder:
        click.echo(machine(Path(folder).resolve()))
        if quick:
            click.echo("A quick run: these figures say nothing about the goals.")
        click.echo(f"\n{HEADINGS}")
        run = Run(Path(folder), quick, release)
        for name in names or MEASURES:
            for row in MEASURES[name](run):
                click.echo(row)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
