"""How much each measure does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sizes:
    samples: int
    """Of a request that takes milliseconds."""
    repeats: int
    """Of something that takes seconds."""
    deals: int
    """In a big pad. It is compared with one of ten times as many."""
    pdf_deals: int
    other_pads: int
    rubbers_tapped: int
    tables: range
    seconds_of_load: int
    drive: tuple[int, int]
    """Its tables and hands."""
    json_bytes: int
    """Of a large upload."""
    json_keys: int


FULL = Sizes(
    samples=1000,
    repeats=3,
    deals=12_500,
    pdf_deals=1250,
    other_pads=10_000,
    rubbers_tapped=2,
    tables=range(100, 901, 100),
    seconds_of_load=20,
    drive=(50, 24),
    json_bytes=60 * 2**20,
    json_keys=5_900_000,
)
QUICK = Sizes(
    samples=20,
    repeats=1,
    deals=70,
    pdf_deals=10,
    other_pads=20,
    rubbers_tapped=1,
    tables=range(5, 11, 5),
    seconds_of_load=2,
    drive=(11, 4),
    json_bytes=2**20,
    json_keys=590_000,
)
