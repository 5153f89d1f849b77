"""`scorepad list`."""

from contextlib import closing
from pathlib import Path

import click

from scorepad.cli.hosting import address_of, host_option, port_option, public_url_option
from scorepad.cli.options import database_options
from scorepad.cli.terminal import pad_title, say
from scorepad.storage.db.database import Database
from scorepad.storage.listing import latest_pads
from scorepad.web.core.link import Link


@click.command("list")
@database_options
@host_option
@port_option
@public_url_option
def list_pads(location: Path | str, host: str, port: int, public_url: str) -> None:
    """Show every pad with its links, the latest played first.

    Give it the options that you serve with, so that the links lead there.
    """
    # A mistyped folder must not become a new, empty database.
    if isinstance(location, Path) and not location.exists():
        say(f"There are no pads in {location.parent}")
        return
    with closing(Database(location)) as database:
        found = latest_pads(database)
    origin = public_url or address_of(host, port)
    if not found:
        say("There are no pads yet.")
    for pad, rubber in found:
        say(
            pad_title(pad, rubber),
            f"  Last played   {pad.evening}",
            f"  Scoring link  {origin}/{Link(pad, can_score=True).path}",
            f"  Viewing link  {origin}/{Link(pad, can_score=False).path}",
            "",
        )
