"""`scorepad list`."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from scorepad.cli.options import (
    database_options,
    host_option,
    is_on_command_line,
    is_unused,
    port_option,
    public_url_option,
)
from scorepad.cli.running import Running, ServerLockFile, address_of, this_computer_only
from scorepad.cli.terminal import pad_title, say
from scorepad.hosting.queries.deleted_pads import deleted_pads
from scorepad.hosting.queries.listing import latest_pads
from scorepad.pad.db.database import Database
from scorepad.pad.logic.records import Pad, Rubber
from scorepad.web.link import Link


@click.command("list")
@database_options
@host_option
@port_option
@public_url_option
def list_pads(location: Path | str, folder: Path, host: str, port: int, public_url: str) -> None:
    """Show every pad with its links, the latest played first, and then the deleted pads.

    The links lead to the server that is running on these pads. If none is, give the options that
    you serve with.
    """
    if is_unused(location):
        say(f"There are no pads in {folder}")
        return
    with closing(Database(location, folder)) as database:
        found, deleted = latest_pads(database), deleted_pads(database)
    if found:
        _show_links(found, folder, host, port, public_url)
    elif not deleted:
        say("There are no pads yet.")
    for each in deleted:
        say(
            pad_title(each.pad, each.rubber),
            f"  Deleted       {each.deleted_at.date()}",
            f"  Its copy      {each.path}",
            "",
        )
    if deleted:
        say("Give a deleted pad's copy to `scorepad restore`, or to `scorepad erase`.")


def _show_links(
    found: list[tuple[Pad, Rubber]], folder: Path, host: str, port: int, public_url: str
) -> None:
    running = ServerLockFile(folder).read()
    if running and not (public_url or is_on_command_line("host") or is_on_command_line("port")):
        origin = running.origin
    else:
        origin = public_url or address_of(host, port)
    for pad, rubber in found:
        say(
            pad_title(pad, rubber),
            f"  Last played   {pad.evening}",
            f"  Scoring link  {origin}/{Link(pad, can_score=True).path}",
            f"  Viewing link  {origin}/{Link(pad, can_score=False).path}",
            "",
        )
    for doubt in _doubts(origin, host, running, is_public=bool(public_url)):
        click.echo(doubt, err=True)


def _doubts(origin: str, host: str, running: Running | None, *, is_public: bool) -> Iterator[str]:
    """The reasons why the links may not work."""
    if running and running.origin != origin:
        yield f"These links lead to {origin}, but Scorepad is running at {running.origin}"
    elif not (running or is_public):
        yield f"No running Scorepad was found. These links work when it is started at {origin}"
        yield "If it runs at another address, name that with --port or --public-url."
    if warning := this_computer_only(origin, running.host if running else host):
        yield warning
