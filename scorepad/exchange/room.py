"""Whether an import fits in the memory that this process may use.

A small server refuses only what it could not finish, and a larger computer takes the same file.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from scorepad.exchange.limits import MEGABYTE
from scorepad.exchange.problems import BadFile, WhyBadFile
from scorepad.pad.contents import Amount

# The bytes that each takes at the peak of an import, as measured on 64-bit Python and rounded up.
_BYTES = Amount(changes=650, rubbers=2700, results=1200, scores=380, sittings=2000)
_FOR_THE_SERVER = 110 * MEGABYTE
_ALWAYS_ALLOWED = 48 * MEGABYTE
"""It is enough for ten years of weekly play, in both the pad and the file."""
_CONTROL_GROUPS = Path("/sys/fs/cgroup")


def memory_limit() -> int:
    """The least of the computer's memory and the limits set on this process or its container."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    own = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    fitted = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min(most for most in (sys.maxsize, fitted, *own, *_limits_of_groups()) if most > 0)


def _limits_of_groups() -> Iterator[int]:
    """Docker and systemd set theirs on a Linux control group, or on one above it."""
    files = [_CONTROL_GROUPS / "memory" / "memory.limit_in_bytes"]
    with suppress(OSError):
        own = Path(Path("/proc/self/cgroup").read_text().rpartition("0::/")[2].strip())
        files += (_CONTROL_GROUPS / group / "memory.max" for group in (own, *own.parents))
    for file in files:
        with suppress(OSError, ValueError):
            yield int(file.read_text())


def room() -> int:
    """How many bytes one import may take."""
    return max(memory_limit() - _FOR_THE_SERVER, _ALWAYS_ALLOWED)


def bytes_for(amount: Amount) -> int:
    return sum(count * size for count, size in zip(amount, _BYTES, strict=True))


def bytes_to_compare(pad: Amount) -> int:
    """What a pad holds already is read but not stored again, and so takes less."""
    return bytes_for(pad) * 3 // 4


def require_room(needed: int) -> None:
    if needed > room():
        raise no_room()


def no_room() -> BadFile:
    """The refusal names the limit, and about how many deals in ordinary rubbers it holds."""
    per_thousand = bytes_for(Amount(changes=1000, rubbers=100)) + MEGABYTE // 4
    deals = 1000 * (room() // per_thousand)
    return BadFile(WhyBadFile.NO_ROOM, memory=memory_limit() // MEGABYTE, deals=deals)
