"""`scorepad serve`."""

import gc
import logging
import sys
import threading
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import click
from flask import Flask

from scorepad.app import create_app
from scorepad.cli import double_click
from scorepad.cli.backup_timer import BackupTimer
from scorepad.cli.listening import listen, prepare_waitress
from scorepad.cli.options import host_option, port_option, settings_options
from scorepad.cli.running import Running, ServerLockFile, this_computer_only
from scorepad.cli.stop_signals import stop_on_signals
from scorepad.cli.terminal import pad_title, qr_lines, say
from scorepad.hosting.last_time import LastTime
from scorepad.hosting.queries.listing import latest_pads
from scorepad.hosting.queries.restore import Outcome
from scorepad.pad.db.database import Database, folder_of
from scorepad.pad.db.disk import backups_folder
from scorepad.pad.db.faults import Unavailable, WhyUnavailable
from scorepad.web.link import Link
from scorepad.web.messages import message_for
from scorepad.web.settings import Settings


@click.command()
@host_option
@port_option
@click.option(
    "--open",
    "opens_page",
    is_flag=True,
    help="Open a page with the QR code and the pads in this computer's browser, as a double-click "
    "does. It keeps the port of the last such start, or takes a free one.",
)
@settings_options
def serve(host: str, port: int, opens_page: bool, settings: Settings) -> None:
    """Keep score for the phones on this network, until Ctrl-C."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    folder = folder_of(settings.database, settings.folder)
    with ExitStack() as stack:
        lock_file = stack.enter_context(closing(ServerLockFile(folder)))
        if opens_page and not lock_file.claim():
            double_click.show_other_server(lock_file.read())
            return
        last_time = LastTime(folder)
        socket = stack.enter_context(
            double_click.listen_on_a_free_port(host, port, last_time.port)
            if opens_page
            else listen(host, port)
        )
        app, restored = _create_app_or_fail(settings, offers_backup=opens_page)
        gc.freeze()  # What is loaded by now stays, so no collection need look at it again.
        database = stack.enter_context(closing(app.extensions["database"]))
        backups = BackupTimer(database, settings.backup_days)
        backups.start()
        stack.callback(backups.finish)
        host, port = socket.getsockname()[:2]
        running = Running(host, port, settings.public_url)
        if opens_page:
            last_time.keep_port(port)
            last_time.note_address(running.origin_on_a_network())
            running = double_click.add_host_page(
                app, settings, running, lambda: backups.failure, last_time, restored
            )
        lock_file.write(running)
        run_server = prepare_waitress(app, socket)
        stop_on_signals(last_act=backups.finish)
        _print_welcome(running, database, settings.backup_days, last_time)
        if opens_page:
            page = partial(double_click.show_page, running, has_restored=bool(restored))
            threading.Thread(target=page, daemon=True).start()
        run_server()
    with suppress(OSError):  # The window has been closed.
        say("", "Scorepad has stopped. The deals that reached it are saved.")


def _create_app_or_fail(
    settings: Settings, *, offers_backup: bool = False
) -> tuple[Flask, Outcome | None]:
    """Create the app, and say what had to be restored first.

    If the database is unusable, fail with one line that includes the cause.
    """
    location = settings.database
    causes = [str(location)] if isinstance(location, Path) else []

    def hold_back(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            causes[:] = [record.getMessage()]
        return record.levelno < logging.ERROR

    log = logging.getLogger("scorepad.database")
    log.addFilter(hold_back)
    try:
        return create_app(settings), None
    except Unavailable as error:
        is_damaged = error.fault is WhyUnavailable.DAMAGED
        if offers_backup and is_damaged and (restored := double_click.offer_a_backup(location)):
            return _create_app_or_fail(settings)[0], restored
        raise click.ClickException(" ".join([message_for(error), *causes])) from error
    finally:
        log.removeFilter(hold_back)


def _print_welcome(
    running: Running, database: Database, backup_days: int, last_time: LastTime
) -> None:
    origin = running.origin
    say(f"Scorepad is running at {origin}")
    say(f"The pads are kept in {database.place}")
    if backup_days:
        say(f"Daily backups are kept in {backups_folder(database.folder)}")
    say("Leave this window open while you play. Ctrl-C stops Scorepad.", "")
    if warning := this_computer_only(origin, running.host):
        say(warning)
        return
    if not running.public_url:
        say(
            "If a phone cannot connect, check that:",
            "  - it is on the same Wi-Fi as this computer, and not on a guest network",
            f"  - this computer's firewall lets Python in (port {running.port})",
            "  - this computer is awake, with its lid open",
            "",
        )
    # Show a pad's link only on a terminal. Other output may be a log, which must hold no key.
    if sys.stdout.isatty() and (chosen := last_time.chosen(latest_pads(database))):
        pad, rubber = chosen
        url = f"{origin}/{Link(pad, can_score=True).path}"
        say(*qr_lines(url), f"Scan this to play on: {pad_title(pad, rubber)}", url)
        say(f"For a new pad, open {origin}")
    else:
        say(*qr_lines(origin), f"Scan this with a phone's camera, or open {origin}")
