"""What a shell does to a command's arguments elsewhere, and on Windows is left to the program."""

import glob
import os
from collections.abc import Iterable


def expanded(arguments: Iterable[str]) -> list[str]:
    """Expand `~`, variables, `*` and `?`. Click would also take `Whist [2026]` for `Whist 2`."""
    words = []
    for argument in arguments:
        word = os.path.expandvars(os.path.expanduser(argument))  # noqa: PTH111
        words += glob.glob(word.replace("[", "[[]"), recursive=True) or [word]  # noqa: PTH207
    return words
