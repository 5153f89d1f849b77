"""List the public names of a release, and check that this code still offers one of them.

At each release, run this in its checkout, and leave the earlier lists as they are:

    python -m tests.release.public_names > tests/release/names-VERSION.txt

A line is `module:name`, followed by the parameters if the name can be called. `=...` marks a
parameter that is optional.
"""

import dis
import inspect
import symtable
from enum import Enum
from importlib import import_module
from inspect import Parameter
from pathlib import Path
from pkgutil import resolve_name, walk_packages
from typing import TypeVar

PACKAGES = ("whist", "pad", "storage", "exchange", "reports", "language")
ENTRY_POINTS = (
    "scorepad.cli:main",
    "scorepad.language:_",
    "scorepad.web:create_app",
    "scorepad.web:Settings",
    "scorepad.web.settings:Settings",
)
# Written out, since importing it would open a database.
WSGI_APP = "scorepad.wsgi:app(environ, start_response)"

_BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
_BY_KEYWORD = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
_ANY_NUMBER = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def released_lines():
    """The lines of every release's list."""
    lists = sorted(Path(__file__).parent.glob("names-*.txt"))
    return list(dict.fromkeys(line for path in lists for line in path.read_text().splitlines()))


def current_lines():
    """A line for each public name of the Scorepad that Python imports."""
    for module in _public_modules():
        for name in _defined_in(module):
            yield from _lines_for(module, name)
    for entry_point in ENTRY_POINTS:
        module, name = entry_point.split(":")
        yield from _lines_for(import_module(module), name)
    yield WSGI_APP


def _public_modules():
    for found in walk_packages(import_module("scorepad").__path__, "scorepad."):
        parts = found.name.split(".")
        if parts[1] in PACKAGES and "migrations" not in parts:
            yield import_module(found.name)


def _defined_in(module):
    """The public names that a module defines itself, less its type variables."""
    source = Path(module.__file__).read_text(encoding="utf-8")
    symbols = symtable.symtable(source, module.__file__, "exec").get_symbols()
    assigned = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    public = (name for name in vars(module) if name in assigned and not name.startswith("_"))
    return [name for name in public if not isinstance(vars(module)[name], TypeVar)]


def _lines_for(module, name):
    thing, path = getattr(module, name), f"{module.__name__}:{name}"
    is_class = inspect.isclass(thing) and thing.__module__.startswith("scorepad.")
    is_function = inspect.isfunction(inspect.unwrap(thing))
    yield path + (_written(_signature(module, name)) if is_class or is_function else "")
    if is_class:
        members = [
            *getattr(thing, "__members__", ()),
            *inspect.get_annotations(thing),
            *vars(thing),
        ]
        for member in dict.fromkeys(members):
            if not member.startswith("_"):
                is_method = _is_method(thing, member)
                yield f"{path}.{member}" + (
                    _written(_signature(thing, member)) if is_method else ""
                )


def _is_method(owner, name):
    return inspect.isclass(owner) and inspect.isfunction(
        inspect.unwrap(inspect.getattr_static(owner, name, None))
    )


def _signature(owner, name):
    """The parameters that a caller gives. None for an enum, or where Python cannot tell."""
    thing = getattr(owner, name)
    if inspect.isclass(thing) and issubclass(thing, Enum):
        return None
    try:
        parameters = list(inspect.signature(thing).parameters.values())
    except ValueError:
        return None
    takes_self = _is_method(owner, name) and not isinstance(
        inspect.getattr_static(owner, name), classmethod | staticmethod
    )
    return inspect.Signature(parameters[takes_self:])


def _written(signature):
    if signature is None:
        return ""
    bare = [
        Parameter(p.name, p.kind, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def what_broke(line):
    """Why a program that uses the name on this line would now fail, or None if it would not."""
    path, bracket, parameters = line.partition("(")
    module, _, dotted = path.partition(":")
    class_name, _, name = dotted.rpartition(".")
    try:
        owner = resolve_name(f"{module}:{class_name}")
    except (ImportError, AttributeError) as error:
        return str(error)
    if not hasattr(owner, name):
        is_attribute = class_name and not bracket and name in _instance_attributes(owner)
        return None if is_attribute else "it is gone"
    if not bracket:
        return "it has become a method" if _is_method(owner, name) else None
    new = _signature(owner, name) if callable(getattr(owner, name)) else None
    if new is None:
        return "it can no longer be called with its arguments"
    old = inspect.signature(eval(f"lambda {parameters.removesuffix(')')}: None"))
    return _refused_call(old, new)


def _instance_attributes(cls):
    """The fields that a class or its bases declare, and those that their methods assign."""
    names = set()
    for base in cls.__mro__:
        names.update(inspect.get_annotations(base))
        for method in filter(inspect.isfunction, vars(base).values()):
            steps = dis.get_instructions(method)
            names.update(step.argval for step in steps if step.opname == "STORE_ATTR")
    return names


def _refused_call(old, new):
    """Try the old arguments by position and by keyword, with and without the optional ones."""
    kinds = {p.kind for p in new.parameters.values()}
    for parameter in old.parameters.values():
        if parameter.kind in _ANY_NUMBER and parameter.kind not in kinds:
            return f"it no longer takes {parameter}"
    named = [p for p in old.parameters.values() if p.kind not in _ANY_NUMBER]
    for given in (named, [p for p in named if p.default is p.empty]):
        for positional_kinds in (_BY_POSITION, (Parameter.POSITIONAL_ONLY,)):
            # Each argument's value is its old name, which shows where it arrives.
            by_position = [p.name for p in given if p.kind in positional_kinds]
            by_keyword = {p.name: p.name for p in given if p.name not in by_position}
            try:
                arrived = new.bind(*by_position, **by_keyword).arguments
            except TypeError as error:
                return str(error)
            for p in given:
                if p.kind in _BY_KEYWORD and arrived.get(p.name, p.name) != p.name:
                    return f"{p.name} has changed its position"
    return None


if __name__ == "__main__":
    print(*current_lines(), sep="\n")
