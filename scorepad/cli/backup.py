"""`scorepad backup` and `scorepad restore`."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click

from scorepad.cli.options import database_options, is_unused
from scorepad.cli.terminal import pad_title, say
from scorepad.hosting.queries.backup import BadBackup, WhyBadBackup, back_up
from scorepad.hosting.queries.daily_backups import add_backup, is_due
from scorepad.hosting.queries.listing import latest_pads
from scorepad.hosting.queries.restore import (
    DamagedFileInUse,
    IfNewer,
    NewerPads,
    Outcome,
    restore_pads,
)
from scorepad.hosting.queries.safety_copies import remove_old_copies
from scorepad.pad.db.database import Database
from scorepad.pad.keys import new_key
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.pad.queries.sharing import replace_scoring_key

_OWN_FOLDER = Path(__file__).resolve().parents[2]


@click.command()
@click.argument("file", type=Path)
@click.option(
    "--days",
    type=click.IntRange(min=1),
    metavar="NUMBER",
    help="Take FILE as a folder. Add a dated backup to it if a pad has changed, and keep those "
    "of this many days.",
)
@database_options
def backup(file: Path, days: int | None, location: Path | str, folder: Path) -> None:
    """Save every pad, with its links, to a new FILE.

    Scoring can go on meanwhile. Whoever has the file can open every pad, so keep it private.
    """
    file = _in_full(file)
    with _naming_file_errors(f"Nothing was saved to {file}"):
        if is_unused(location):
            raise click.ClickException(f"There are no pads in {folder}")
        if file.exists() and not days:
            kind = "is a folder" if file.is_dir() else "is there already"
            raise click.ClickException(f"{file} {kind}. Give the backup a new file's name.")
        with closing(Database(location, folder)) as database:
            if days:
                remove_old_copies(folder)
            if not days:
                saved = back_up(database, file)
            elif is_due(database, file):
                file, saved = add_backup(database, file, days)
            else:
                say(f"There is nothing new to save to {file}")
                return
    say(f"Saved {_count_of_pads(saved)} to {file}")
    if file.is_relative_to(_OWN_FOLDER):
        say("That is in Scorepad's own folder, which an upgrade replaces. Move it somewhere else.")


@click.command()
@click.argument("file", type=Path)
@click.option(
    "--keep-newer", is_flag=True, help="Leave pads that have changed since, and restore the rest."
)
@click.option(
    "--overwrite-newer",
    is_flag=True,
    help="Put back pads that have changed since too, after saving a safety copy.",
)
@click.option(
    "--new-links",
    is_flag=True,
    help="Give every pad in the backup new links, and end its old ones.",
)
@database_options
def restore(
    file: Path,
    keep_newer: bool,
    overwrite_newer: bool,
    new_links: bool,
    location: Path | str,
    folder: Path,
) -> None:
    """Put back the pads in the backup FILE.

    A pad that is still there keeps the links that it has now, and pads that the backup lacks are
    kept. If a pad has changed since the backup, nothing is restored until you say what to do
    about it.
    """
    if keep_newer and overwrite_newer:
        raise click.ClickException("Choose one of --keep-newer and --overwrite-newer.")
    if_newer = (
        IfNewer.KEEP if keep_newer else IfNewer.OVERWRITE if overwrite_newer else IfNewer.STOP
    )
    outcome = restore_and_report(location, folder, _in_full(file), if_newer)
    if new_links:
        with closing(Database(location, folder)) as database:
            say(f"Made new links for {_count_of_pads(_replace_links(database, outcome))}.")
        say("`scorepad list` shows them.")
    elif outcome.unsure:
        say(
            "For new links, open a pad and choose Share, then Replace the scoring link.",
            "To give every pad in the backup new links, run this again with --new-links.",
        )


def _replace_links(database: Database, outcome: Outcome) -> int:
    in_backup = {pad.id for pad in (*outcome.restored, *outcome.same)}
    in_backup |= {pad.id for pad, _rubber in outcome.newer}
    for pad, _rubber in latest_pads(database):
        if pad.id in in_backup:
            replace_scoring_key(database, pad, new_key())
    return len(in_backup)


def restore_and_report(
    location: Path | str, folder: Path, file: Path, if_newer: IfNewer = IfNewer.STOP
) -> Outcome:
    try:
        with _naming_file_errors(f"Nothing was restored from {file}"):
            outcome = restore_pads(location, file, if_newer, folder)
    except (BadBackup, NewerPads, DamagedFileInUse) as error:
        raise click.ClickException(
            f"Nothing was restored. {_why_not_restored(error, file)}"
        ) from error
    say(*_report(outcome, location))
    return outcome


def _in_full(file: Path) -> Path:
    """The whole path, so that the host can find the file. Windows leaves a ~ for us to expand."""
    with suppress(RuntimeError):  # There is no such user, so the ~ is part of a name.
        file = file.expanduser()
    return file.parent.resolve() / file.name


@contextmanager
def _naming_file_errors(result: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        if error.filename and str(error.filename) not in result:
            cause += f" ({error.filename})"
        raise click.ClickException(f"{result}: {cause}.") from error


def _why_not_restored(error: BadBackup | NewerPads | DamagedFileInUse, file: Path) -> str:
    match error:
        case BadBackup(why=WhyBadBackup.NEWER_RELEASE):
            return f"{file} comes from a newer Scorepad. Upgrade Scorepad to restore it."
        case BadBackup(why=WhyBadBackup.JSON):
            return (
                f"{file} is a JSON file, not a backup. To make a pad of it, "
                'choose "Start from a file" on Scorepad\'s home page.'
            )
        case BadBackup():
            return f"{file} is damaged, or is not a Scorepad backup."
        case DamagedFileInUse():
            return "The database is damaged and in use. Stop Scorepad, then run this again."
        case NewerPads():
            return "\n".join(
                [
                    f"The backup lacks newer changes to {_count_of_pads(len(error.pads))}:",
                    *_listed(error.pads),
                    "Add --keep-newer to leave those as they are and restore the rest, or",
                    "--overwrite-newer to put them back as they were, after a safety copy.",
                ]
            )


def _report(outcome: Outcome, location: Path | str) -> Iterator[str]:
    place = location.parent if isinstance(location, Path) else "the PostgreSQL database"
    yield f"Restored {_count_of_pads(len(outcome.restored))} to {place}"
    if outcome.same:
        yield f"Already as in the backup: {_count_of_pads(len(outcome.same))}"
    if outcome.others:
        yield f"Not in the backup, and kept: {_count_of_pads(outcome.others)}"
    if outcome.newer:
        yield "Newer, and overwritten:" if outcome.safety_copy else "Newer, and kept:"
        yield from _listed(outcome.newer)
    if outcome.relinked:
        yield (
            f"Some links have changed in {_count_of_pads(len(outcome.relinked))}, since they had "
            "been replaced. Share them again, and print the tables' codes again."
        )
    if outcome.safety_copy:
        yield f"To undo this, restore the safety copy {outcome.safety_copy}"
    if outcome.set_aside:
        yield f"The damaged database has been moved to {outcome.set_aside}"
        yield "Whatever was scored after the backup was made is only there."
    if outcome.unsure:
        yield (
            f"The links of {_count_of_pads(len(outcome.unsure))} are as in the backup. Scorepad "
            "cannot know whether one was replaced after that. If it was, the old link works again."
        )


def _listed(pads: Iterable[tuple[Pad, Rubber]]) -> list[str]:
    return [f"  {pad_title(pad, rubber)}, last played {pad.evening}" for pad, rubber in pads]


def _count_of_pads(number: int) -> str:
    return "1 pad" if number == 1 else f"{number} pads"
