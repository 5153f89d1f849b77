"""Modules that a release offered under another name. The old name imports the same module."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    f"scorepad.{old}": f"scorepad.{new}"
    for old, new in {
        "storage.backup": "storage.db.backup",
        "storage.contents": "pad.contents",
        "storage.database": "storage.db.database",
        "storage.disk": "storage.db.disk",
        "storage.engines": "storage.db.engines",
        "storage.facts": "pad.facts",
        "storage.faults": "storage.db.faults",
        "storage.limits": "pad.limits",
        "storage.names": "pad.names",
        "storage.postgresql": "storage.db.postgresql",
        "storage.records": "pad.records",
        "storage.restore": "storage.db.restore",
        "storage.rows": "storage.db.rows",
        "storage.schema": "storage.db.schema",
        "storage.sqlite": "storage.db.sqlite",
        "storage.tables": "storage.db.tables",
    }.items()
}


class MovedModules:
    """Python asks this finder for a module that has no file. It loads nothing until then."""

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        """Python makes an empty module, which `exec_module` then replaces."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
