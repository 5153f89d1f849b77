"""`python -m benchmarks`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import click

from benchmarks import (
    deal,
    drive,
    footprint,
    growth,
    heavy,
    live,
    records,
    screens,
    tables,
    tap,
    weight,
)
from benchmarks.report import HEADINGS, machine
from benchmarks.sizes import FULL, QUICK

MEASURES = {
    "deal": deal.measure,
    "drive": drive.measure,
    "live": live.measure,
    "big-pads": screens.measure_big_pads,
    "records": records.measure,
    "growth": growth.measure,
    "heavy": heavy.measure,
    "many-pads": screens.measure_many_pads,
    "bytes": weight.measure,
    "tap": tap.measure,
    "start": footprint.measure,
    "tables": tables.measure,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--quick", is_flag=True, help="Tiny sizes, to see that the benchmark works.")
def main(names: tuple[str, ...], quick: bool) -> None:
    """Measure Scorepad on loopback and print a Markdown table: the measures named, or all."""
    if sys.platform != "linux":
        raise click.ClickException("The benchmark needs Linux, to read memory and pin cores.")
    click.echo(machine(Path(gettempdir()).resolve()))
    if quick:
        click.echo("A quick run: these figures say nothing about the targets.")
    click.echo(f"\n{HEADINGS}")
    for name in names or MEASURES:
        with TemporaryDirectory(prefix="scorepad-benchmark-") as folder:
            for row in MEASURES[name](Path(folder), QUICK if quick else FULL):
                click.echo(row)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
