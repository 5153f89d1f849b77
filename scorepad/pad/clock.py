"""The one place that asks what time it is."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)


def revision_at(moment: datetime) -> int:
    """Revisions follow the clock, so that one never comes again, even after a restore."""
    return int(moment.timestamp() * 1_000_000)
