"""Every test has an app and a database of its own. What those compile is shared between them."""

from sqlalchemy import Engine, event
from werkzeug.routing import Rule

_compile = Rule.compile
_compiled = {}


def _compile_once(rule):
    """Werkzeug writes two functions for each route, which is most of the time an app takes."""
    first = _compiled.setdefault((rule.rule, repr(rule.defaults)), rule)
    if first is rule:
        _compile(rule)
    for name in ("_parts", "_trace", "_converters", "_build", "_build_unknown"):
        setattr(rule, name, getattr(first, name))
    rule.arguments |= first.arguments


class _Statements(dict):
    """SQLAlchemy's key begins with one engine's dialect. Its name holds for every such engine."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((key[0].name, *key[1:]), statement)


def share_what_is_compiled():
    Rule.compile = _compile_once
    statements = _Statements()

    @event.listens_for(Engine, "engine_connect")
    def share(connection):
        connection.execution_options(compiled_cache=statements)
