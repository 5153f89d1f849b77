"""The least that Flask can do: commit one row, and render one small template.

It imports nothing of Scorepad's, since its memory and start-up time are measured too.
Its arguments are `--port NUMBER --data DIR`.
"""

import logging
import sqlite3
import sys

from flask import Flask, render_template, request
from jinja2 import DictLoader
from waitress import serve

PAGE = "<!doctype html><title>Score</title><h1>Score</h1><p>{{ ns }} to {{ ew }}</p>"


def create_app(path: str) -> Flask:
    # One client writes at a time, so the threads can share a connection.
    database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
        database.execute(f"PRAGMA {pragma}")
    database.execute("CREATE TABLE IF NOT EXISTS deals (id INTEGER PRIMARY KEY, tricks TEXT)")
    app = Flask(__name__)
    app.jinja_loader = DictLoader({"page.html": PAGE})

    @app.post("/")
    def write() -> str:
        row = database.execute("INSERT INTO deals (tricks) VALUES (?)", [request.form["tricks"]])
        return str(row.lastrowid)

    @app.get("/")
    def page() -> str:
        return render_template("page.html", ns=3, ew=1)

    return app


if __name__ == "__main__":
    _, port, _, folder = sys.argv[1:]
    app = create_app(f"{folder}/baseline.sqlite3")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    serve(app, host="127.0.0.1", port=int(port), threads=16, asyncore_use_poll=True)
