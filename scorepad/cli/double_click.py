"""What `serve --open` does for a host who types no commands."""

import os
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from pathlib import Path

import click
from click.core import ParameterSource
from flask import Flask

from scorepad.cli.backup import restore_and_report
from scorepad.cli.listening import listen
from scorepad.cli.running import Running, address_of
from scorepad.cli.terminal import say
from scorepad.hosting import views as host_pages
from scorepad.hosting.last_time import LastTime
from scorepad.hosting.queries.backup import is_sound
from scorepad.hosting.queries.daily_backups import is_daily, saved_backups
from scorepad.hosting.queries.restore import Outcome
from scorepad.hosting.views.access import Host
from scorepad.pad.db.disk import DELETED
from scorepad.pad.keys import new_key
from scorepad.web.settings import Settings

_PORTS_TRIED = 20


def listen_on_a_free_port(host: str, usual: int, last: int | None) -> socket.socket:
    """Try the last start's port first, since the phones' bookmarks and waiting deals have that."""
    if click.get_current_context().get_parameter_source("port") is not ParameterSource.DEFAULT:
        return listen(host, usual)
    for port in (last or usual, *range(usual, usual + _PORTS_TRIED)):
        with suppress(click.ClickException):
            # On Windows and a Mac, a program that has the port on this address alone would not
            # stop the next line, and yet would get the browser's requests.
            listen("127.0.0.1", port).close()
            return listen(host, port)
    return listen(host, 0)


def add_host_page(
    app: Flask,
    settings: Settings,
    running: Running,
    backup_failure: Callable[[], str],
    last_time: LastTime,
    restored: Outcome | None,
) -> Running:
    """Add the host's page, if this computer's own browser can be told from all others."""
    if settings.trusted_proxies or not _loopback_origin(running):
        return running
    key = new_key()
    host = Host(key, backup_failure, last_time, running.origin_on_a_network, restored)
    host_pages.init_app(app, host)
    return replace(running, host_key=key)


def _loopback_origin(running: Running) -> str | None:
    address = ip_address(running.host)
    if address.is_unspecified:
        return address_of("127.0.0.1", running.port)
    return address_of(running.host, running.port) if address.is_loopback else None


def show_page(running: Running, *, has_restored: bool = False) -> None:
    """Open the host's page in the browser, or else the home page. It may wait for the browser."""
    key, query = running.host_key, "?restored=1" if has_restored else ""
    url = f"{_loopback_origin(running)}/host/{key}{query}" if key else running.origin
    # Other output may be a log, which must hold no key.
    if sys.stdout.isatty():
        say(f"If no browser opens on this computer, go to {url}")
    if _has_a_desktop():
        webbrowser.open(url)


def show_other_server(running: Running | None) -> None:
    if running:
        say(f"Scorepad is already running at {running.origin}, in another window.")
        show_page(running)
    else:
        say("Scorepad is starting in another window.")


def _has_a_desktop() -> bool:
    """Without one, Python would start a text browser in Scorepad's own window."""
    signs = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))


def offer_a_backup(location: Path | str) -> Outcome | None:
    """Ask whether to replace a damaged database with its latest backup, and do so on a yes."""
    if not (isinstance(location, Path) and sys.stdin and sys.stdin.isatty()):
        return None
    saved = saved_backups(location.parent)
    whole = (path for path in saved if path.parent.name != DELETED)
    daily_first = sorted(whole, key=lambda path: not is_daily(path))
    latest = next(filter(is_sound, daily_first), None)
    if not latest:
        return None
    say(
        f"Scorepad's database is damaged. There is a backup from {saved[latest]:%d %B %Y, %H:%M}:",
        f"  {latest}",
        "Deals from after that time are not in it. The damaged file will be kept.",
    )
    if not click.confirm("Put the backup back? Type y or n, and press Enter", default=None):
        return None
    return restore_and_report(location, location.parent, latest)
