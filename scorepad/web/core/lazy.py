"""Pages whose code is imported when they are first opened, so that a start loads almost none."""

from collections.abc import Callable
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from flask import Blueprint
from werkzeug.routing import Rule


class Lazy:
    """A function that is named as `module:function`, and imported when it is first called."""

    def __init__(self, name: str) -> None:
        self.name, self.__name__ = name, name.partition(":")[2]

    @cached_property
    def function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = resolve_name(self.name)
        return function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.function(*arguments, **options)


class Pages:
    """A blueprint whose views are the functions of one module under `scorepad.web`."""

    def __init__(self, name: str, module: str) -> None:
        self.blueprint, self._module = Blueprint(name, __name__), f"scorepad.web.{module}"
        self._functions: dict[str, Lazy] = {}

    def function(self, name: str) -> Lazy:
        return self._functions.setdefault(name, Lazy(f"{self._module}:{name}"))

    def get(self, path: str, view: str, endpoint: str = "") -> None:
        self.blueprint.add_url_rule(path, endpoint or view, self.function(view))

    def post(self, path: str, view: str) -> None:
        self.blueprint.add_url_rule(path, view, self.function(view), methods=["POST"])

    def get_or_post(self, path: str, view: str) -> None:
        self.blueprint.add_url_rule(path, view, self.function(view), methods=["GET", "POST"])


class LazyRule(Rule):
    """Werkzeug would compile two functions for every address at the start. This waits for a use."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compile_now, compiled = super()._compile_builder, None

        def build(rule: Rule, /, **values: Any) -> tuple[str, str]:
            nonlocal compiled
            compiled = compiled or compile_now(append_unknown)
            return compiled(rule, **values)

        return build
