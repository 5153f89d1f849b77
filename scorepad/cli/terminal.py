"""Pads and QR codes, as a terminal can show them."""

import io
import sys

import click
import segno

from scorepad.pad.logic.records import Pad, Rubber

if sys.platform == "win32":
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

# Half the QR standard's margin. Phones still read the code, and it fits a window of 24 lines.
_BORDER = 2
# Windows's ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING.
_OBEY_COLOUR_CODES = 0x1 | 0x4


def _printable(text: str) -> str:
    """The text, with a question mark for each character that the terminal lacks."""
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding)


def _turn_on_colours() -> bool:
    """Windows 10's console prints colour codes as text until it is asked. An older one refuses."""
    if sys.platform == "win32":
        console, mode = wintypes.HANDLE(get_osfhandle(sys.stdout.fileno())), wintypes.DWORD()
        if windll.kernel32.GetConsoleMode(console, byref(mode)):
            return bool(windll.kernel32.SetConsoleMode(console, mode.value | _OBEY_COLOUR_CODES))
    return True


def _shows_colours() -> bool:
    return sys.stdout.isatty() and _turn_on_colours()


def say(*lines: str) -> None:
    click.echo(_printable("\n".join(lines)), color=_shows_colours())


def pad_title(pad: Pad, rubber: Rubber) -> str:
    seated = ", ".join(player.name for player in rubber.seats)
    players = "a whist drive" if pad.open_drive_id else seated
    return f"{pad.name} ({players})" if pad.name else players


def qr_lines(url: str) -> list[str]:
    """Draw a QR code as lines of text. It sets its colours, as a terminal may be light or dark."""
    code, drawing = segno.make_qr(url, error="l"), io.StringIO()
    code.terminal(drawing, border=_BORDER, compact=True)
    if _printable(blocks := drawing.getvalue()) == blocks:
        return [click.style(line, fg="bright_white", bg="black") for line in blocks.splitlines()]
    if not _shows_colours():
        return []
    return [
        "".join(click.style("  ", bg="black" if dark else "bright_white") for dark in row)
        for row in code.matrix_iter(border=_BORDER)
    ]
