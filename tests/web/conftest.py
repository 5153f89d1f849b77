import re

import pytest

from scorepad.storage.db import sqlite

_VALUE = re.compile(r"'(?:[^']|'')*'|-?\b\d+(?:\.\d+)?\b|\bNULL\b")


@pytest.fixture
def statements(app, monkeypatch):
    """Gains each statement that SQLite runs for the app, with "?" in place of each value."""
    run, connect = [], sqlite.connect

    def note(statement):
        if not statement.startswith("PRAGMA"):
            run.append(_VALUE.sub("?", statement))

    def connect_traced(*arguments):
        connection = connect(*arguments)
        connection.set_trace_callback(note)
        return connection

    monkeypatch.setattr(sqlite, "connect", connect_traced)
    # The app's open connections are closed, so that it uses only traced ones.
    app.extensions["database"].engine.dispose()
    return run
