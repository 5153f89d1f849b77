"""A start is quick because it leaves things undone. `docs/performance.md` says what each saves."""

import os
import re
import subprocess
import sys
from urllib.request import urlopen

from jinja2 import Environment
from werkzeug.routing import Rule

from scorepad.web import create_app
from scorepad.web.settings import Settings
from tests.support.phone import Phone
from tests.support.remote import Remote, Server

NOT_YET = r"sqlalchemy|alembic|reportlab|PIL|scorepad\.\w+\.(drive|importing|records\.)"


def test_the_home_page_and_play_at_the_table_load_only_what_they_need(location, scoring):
    variables = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    with Server(location.parent, env=variables) as server:
        urlopen(server.url).close()
        with urlopen(server.url + scoring) as page, urlopen(f"{page.url}/revision") as check:
            assert check.read() in page.read()
        table = Phone(Remote(server)).open(scoring)
        for label in ("tricks=13", "Undo", "Redo", "tricks=13", "next=same"):
            table = table.press(label)
        assert "Rubber 2" in table.text
        loaded = re.findall(r"import time:.*\| +(\S+)", server.log.read_text())
    assert "scorepad.web.table.drawing" in loaded
    assert [name for name in loaded if re.match(NOT_YET, name)] == []


def test_an_address_is_compiled_when_it_is_first_made(location, database, monkeypatch):
    compiled, compile_builder = [], Rule._compile_builder

    def noted(rule, append_unknown):
        compiled.append(rule.rule)
        return compile_builder(rule, append_unknown)

    monkeypatch.setattr(Rule, "_compile_builder", noted)
    app = create_app(Settings(location))
    addresses = app.url_map.bind("")
    app.extensions["database"].close()
    assert compiled == []
    assert [addresses.build("health.health") for _ in range(2)] == ["/healthz"] * 2
    assert compiled == ["/healthz"]


def test_a_template_is_compiled_at_the_first_start_only(location, database, tmp_path, monkeypatch):
    compiled, compile_template = [], Environment.compile

    def noted(jinja, source, name=None, *more):
        compiled.append(name)
        return compile_template(jinja, source, name, *more)

    monkeypatch.setattr(Environment, "compile", noted)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for _ in range(2):
        app = create_app(Settings(location))
        app.jinja_env.get_template("base.html")
        app.extensions["database"].close()
    assert compiled == ["base.html"]


def test_a_command_makes_many_objects_before_the_collector_looks_at_them():
    program = """if True:
        import gc
        from scorepad.cli import main
        main.get_command(None, "list")
        gc.collect()
        gc.callbacks.append(lambda *_: print("collecting"))
        kept = [[] for _ in range(10_000)]
        gc.callbacks.clear()
    """
    assert subprocess.check_output([sys.executable, "-c", program]) == b""
