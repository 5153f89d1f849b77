"""What the server's window says when it starts."""

import sys
from pathlib import Path

from scorepad.cli.origin import this_computer_only
from scorepad.cli.running import Running
from scorepad.cli.terminal import pad_title, qr_lines, say
from scorepad.storage.db.database import Database
from scorepad.storage.db.folders import backups_folder
from scorepad.storage.listing import latest_pads
from scorepad.web.core.link import Link


def print_welcome(
    running: Running, database: Database, location: Path | str, backup_days: int
) -> None:
    origin = running.origin
    say(f"Scorepad is running at {origin}")
    if isinstance(location, Path):
        say(f"The pads are kept in {location.parent}")
        if backup_days:
            say(f"Daily backups are kept in {backups_folder(location)}")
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
    latest = latest_pads(database, 1) if sys.stdout.isatty() else []
    if latest:
        pad, rubber = latest[0]
        url = f"{origin}/{Link(pad, can_score=True).path}"
        say(*qr_lines(url), f"Scan this to play on: {pad_title(pad, rubber)}", url)
        say(f"For a new pad, open {origin}")
    else:
        say(*qr_lines(origin), f"Scan this with a phone's camera, or open {origin}")
