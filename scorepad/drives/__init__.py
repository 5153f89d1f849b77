"""Whist drives. Only `files` and the factory import from here; the rest ask `pad/hooks.py`."""
