"""`scorepad serve`."""

import logging
import signal
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import click
from flask import Flask
from waitress.server import create_server

from scorepad.cli.hosting import address_of, host_option, port_option, settings_options
from scorepad.cli.listening import listen, prepare_waitress
from scorepad.cli.slow_readers import Connection
from scorepad.cli.terminal import pad_title, qr_lines, say
from scorepad.reports.messages import message_for
from scorepad.storage.db.database import Database
from scorepad.storage.errors import Unavailable
from scorepad.storage.listing import latest_pads
from scorepad.web import create_app
from scorepad.web.core.address import is_this_computer
from scorepad.web.core.link import Link
from scorepad.web.settings import Settings


@click.command()
@host_option
@port_option
@settings_options
def serve(host: str, port: int, settings: Settings) -> None:
    """Keep score for the phones on this network, until Ctrl-C."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with listen(host, port) as socket:
        app = _create_app_or_fail(settings)
        with closing(app.extensions["database"]) as database:
            name = socket.getsockname()[0]
            server = create_server(app, sockets=[socket], server_name=name, **prepare_waitress())
            server.channel_class = Connection  # type: ignore[union-attr]
            # Treat SIGTERM like Ctrl-C: waitress finishes the requests in hand, and then stops.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())
            _print_welcome(settings, database, *socket.getsockname()[:2])
            server.run()
    say("", "Scorepad has stopped. Every deal is saved.")


def _create_app_or_fail(settings: Settings) -> Flask:
    """Create the app. If the database is unusable, fail with one line that includes the cause."""
    causes = [str(settings.database)] if isinstance(settings.database, Path) else []

    def hold_back(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            causes[:] = [record.getMessage()]
        return record.levelno < logging.ERROR

    log = logging.getLogger("scorepad.storage")
    log.addFilter(hold_back)
    try:
        return create_app(settings)
    except Unavailable as error:
        raise click.ClickException(" ".join([message_for(error), *causes])) from error
    finally:
        log.removeFilter(hold_back)


def _print_welcome(settings: Settings, database: Database, host: str, port: int) -> None:
    origin = settings.public_url or address_of(host, port)
    say(f"Scorepad is running at {origin}")
    if isinstance(settings.database, Path):
        say(f"The pads are kept in {settings.database.parent}")
    say("Leave this window open while you play. Ctrl-C stops Scorepad.", "")
    if is_this_computer(urlsplit(origin).hostname or ""):
        say("Only this computer can open it. Phones need it on their Wi-Fi, and no --host.", "")
    elif not settings.public_url:
        say(
            "If a phone cannot connect, check that:",
            "  - it is on the same Wi-Fi as this computer, and not on a guest network",
            f"  - this computer's firewall lets Python in (port {port})",
            "  - this computer is awake, with its lid open",
            "",
        )
    # Show a pad's link only on a terminal. Other output may be a log, which must hold no key.
    latest = latest_pads(database, 1) if sys.stdout.isatty() else []
    if latest:
        pad, rubber = latest[0]
        url = f"{origin}/{Link(pad, can_score=True).path}"
        say(*qr_lines(url), f"Scan this to play on: {pad_title(pad, rubber)}", url)
        say(f"For a new pad, open {origin}")
    else:
        say(*qr_lines(origin), f"Scan this with a phone's camera, or open {origin}")
