"""What a host can set."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    database: Path | str
    """A SQLite file, or a PostgreSQL URL."""
