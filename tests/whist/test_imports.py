import ast
import sys
from pathlib import Path

from scorepad import whist


def imported_by(source):
    for node in ast.walk(ast.parse(source.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def test_the_engine_imports_only_the_standard_library():
    sources = Path(whist.__file__).parent.rglob("*.py")
    names = {name for source in sources for name in imported_by(source)}
    beyond = {name for name in names if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {".".join(name.split(".")[:2]) for name in beyond} == {"scorepad.whist"}
