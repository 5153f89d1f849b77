"""Making scripts and style sheets small to send, with no build step.

A script goes out in one answer with the modules that it imports, since ten answers weigh a third
more than one. So a module must export by name, one name to an `export`, and import without `as`.
"""

import re
from collections.abc import Mapping

_INDENTS_AND_COMMENT_LINES = re.compile(r"^\s*(//.*\n|/\*(?s:.*?)\*/\s*?\n)|^\s+", re.MULTILINE)
_NEEDLESS_BREAK = re.compile(r"^((?!.*//).*[,;{(\[])\r?\n", re.MULTILINE)
_NEEDLESS_IN_CSS = re.compile(r"(?<=[:,]) (?![\"'])| (?={)|;(?=})|(?<=})\r?\n")
_IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"\./([\w-]+\.js)";\s', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const) (\w+))", re.MULTILINE)


def packed(name: str, files: Mapping[str, bytes]) -> bytes:
    if name.endswith(".js"):
        text = "".join(_modules(name, files, {}).values())
    elif name.endswith(".css"):
        text = files[name].decode()
    else:
        return files[name]
    text = _NEEDLESS_BREAK.sub(r"\1", _INDENTS_AND_COMMENT_LINES.sub("", text))
    return (_NEEDLESS_IN_CSS.sub("", text) if name.endswith(".css") else text).encode()


def _modules(name: str, files: Mapping[str, bytes], done: dict[str, str]) -> dict[str, str]:
    """Each module in a scope of its own, after those that it imports."""
    text = files[name].decode().replace("\r\n", "\n")
    for imported in _IMPORT.findall(text):
        if imported not in done:
            _modules(imported, files, done)
    names = ", ".join(_EXPORT.findall(text))
    body = _EXPORT.sub("", _IMPORT.sub("", text))
    done[name] = f"const {{{names}}} = (() => {{\n{body}return {{{names}}};\n}})();\n"
    return done
