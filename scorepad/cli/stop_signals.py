"""The ways in which a server is told to stop: Ctrl-C, the system, and closing its window."""

import signal
import sys
from collections.abc import Callable

if sys.platform == "win32":
    from ctypes import WINFUNCTYPE, windll, wintypes

# SIGHUP is a closed terminal, and SIGBREAK is Ctrl-Break on Windows. No system has both.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
_CTRL_CLOSE_EVENT = 2
_handlers: list[object] = []
"""Windows calls these, so Python must not free them."""


def stop_on_signals(last_act: Callable[[], None]) -> None:
    """Have each of them end the main thread in good order, unless it is ignored, as under nohup.

    Windows allows no such end when a window is closed, but gives `last_act` a few seconds.
    """
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    if sys.platform == "win32":

        def before_closing(event: int) -> bool:
            if event >= _CTRL_CLOSE_EVENT:  # Also logging off, and shutting down.
                last_act()
            return False

        _handlers.append(WINFUNCTYPE(wintypes.BOOL, wintypes.DWORD)(before_closing))
        windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)


def _stop(*_signal: object) -> None:
    # A closed terminal sends its signal twice, and so does an impatient host. The second one must
    # not cut the last backup short.
    for number in _SIGNALS:
        signal.signal(number, lambda *_: None)
    sys.exit()
