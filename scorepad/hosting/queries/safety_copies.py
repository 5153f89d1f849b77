"""Removing safety copies after 30 days: deleted pads, and copies from a restore or an upgrade.

A computer's clock may be wrong by years, so a copy's age is not read from its date. A ledger notes
the days on which each was seen, and the steps between those days are added up.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from scorepad.pad import clock
from scorepad.pad.db import disk
from scorepad.pad.db.disk import DELETED, backups_folder, copies_in

DAYS_KEPT = 30
_LONGEST_STEP = 14
_LEDGER = ".scorepad-copies.json"
_NAME = re.compile(
    rf"({DELETED}|before-restore|before-upgrade|brought-in)"
    r"-\d{4}-\d\d-\d\d-\d{6}(-\d+)?(-pad\d+)?\.sqlite3"
)


def safety_copies(folder: Path) -> list[Path]:
    """Those that still have the name that Scorepad gave them. A renamed one is the host's own."""
    return [path for path in copies_in(folder) if _NAME.fullmatch(path.name)]


def remove_old_copies(folder: Path) -> None:
    """Note today for each copy, and remove those that are old. What fails is done next time."""
    ledger, today = folder / _LEDGER, clock.now().astimezone().toordinal()
    before, after = _read_ledger(ledger), {}
    for path in safety_copies(folder):
        days = before.get(path.name, [])
        after[path.name] = days = days if today in days else [*days, today]
        if _age(day for day in days if day <= today) > DAYS_KEPT:
            with suppress(OSError):
                path.unlink()
                del after[path.name]
    if after != before:
        with suppress(OSError):
            disk.replace_text(ledger, json.dumps(after))
    for place in (folder, backups_folder(folder) / DELETED):
        disk.clear_old_drafts(place)


def _age(days: Iterable[int]) -> int:
    """The longest step is left out, since it may be a wrong clock, and no other counts for much."""
    steps = [min(later - day, _LONGEST_STEP) for day, later in pairwise(sorted(days))]
    return sum(steps) - max(steps, default=0)


def _read_ledger(ledger: Path) -> dict[str, list[int]]:
    try:
        noted = json.loads(ledger.read_bytes())
        return {name: list(map(int, days)) for name, days in noted.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}
