"""What a host can set."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import cast

from flask import current_app

NEW_PADS_PER_HOUR = 100


@dataclass(frozen=True)
class Settings:
    database: Path | str
    """A SQLite file, or a PostgreSQL URL."""
    public_url: str = ""
    """The scheme and host that shared links begin with, and no slash after them."""
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    """The addresses whose X-Forwarded headers are believed."""
    new_pad_code: str = ""
    new_pads_per_hour: int = NEW_PADS_PER_HOUR
    """The most pads that one address may start in an hour."""
    backup_days: int = 0
    """How many days of daily backups to keep. With none, no deleted pad is kept either."""
    folder: Path | None = None
    """The data folder. A SQLite file's is the one that it lies in."""


def current_settings() -> Settings:
    return cast(Settings, current_app.extensions["settings"])
