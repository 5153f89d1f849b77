"""Scorepad: the score keeper for whist played with real cards."""

import sys

from scorepad.moved import MovedModules

__version__ = "1.0.0"

sys.meta_path.append(MovedModules())
