"""`scorepad erase`."""

from contextlib import closing
from pathlib import Path

import click

from scorepad.cli.options import database_options, is_unused
from scorepad.cli.terminal import pad_title, say
from scorepad.hosting.queries.deleted_pads import find_deleted_pad
from scorepad.hosting.queries.erasing import erase_pad
from scorepad.pad.db.database import Database


@click.command()
@click.argument("file", type=Path)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@database_options
def erase(file: Path, yes: bool, location: Path | str, folder: Path) -> None:
    """Erase a deleted pad for good, from the backups in the data folder too.

    FILE is the pad's copy, which `scorepad list` names.
    """
    unknown = click.ClickException(f"{file} is no deleted pad's copy. `scorepad list` names those.")
    if is_unused(location):
        raise unknown
    with closing(Database(location, folder)) as database:
        if not (deleted := find_deleted_pad(database, file.name)):
            raise unknown
        say(pad_title(deleted.pad, deleted.rubber))
        if not yes:
            click.confirm("Erase this pad for good? It cannot be undone", abort=True)
        left = erase_pad(database, deleted.pad.id)
    if left:
        say("It has been erased, but these files may still hold it:", *(f"  {at}" for at in left))
    else:
        say(f"It has been erased from the database and every backup in {folder}")
    say("Backups and files that were saved elsewhere still hold it.")
