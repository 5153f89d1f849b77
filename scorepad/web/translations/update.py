"""Bring each catalogue up to date with the source: `python -m scorepad.web.translations.update`.

This is `pybabel extract` and `pybabel update` in one step, without the dates that they stamp.
"""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po, write_po

from scorepad.web.language import CATALOGUES

CHECKOUT = CATALOGUES.parents[2]


def messages_in_source(checkout: Path = CHECKOUT) -> Catalog:
    with (CATALOGUES / "babel.cfg").open(encoding="utf-8") as mapping:
        methods, options = parse_mapping_cfg(mapping)  # type: ignore[no-untyped-call]
    found = Catalog()
    for folder in ("scorepad", "templates"):
        for name, _line, message, _notes, context in extract_from_dir(
            checkout / folder, methods, options
        ):
            found.add(message, locations=[(Path(folder, name).as_posix(), 0)], context=context)
    return found


def update(path: Path, source: Catalog) -> Catalog:
    """A new message comes in empty, a reworded one fuzzy, and one no longer used goes."""
    before = path.read_text(encoding="utf-8")
    catalogue = read_po(before.splitlines())
    catalogue.update(source)
    header, entries = before.partition("\n\n")[0].rstrip(), BytesIO()
    write_po(
        entries, catalogue, width=100, omit_header=True, ignore_obsolete=True, include_lineno=False
    )
    path.write_bytes(f"{header}\n\n".encode() + entries.getvalue().rstrip() + b"\n")
    return catalogue


def main() -> None:
    source = messages_in_source()
    for path in sorted(CATALOGUES.glob("*.po")):
        waiting = [each for each in update(path, source) if each.id and needs_work(each)]
        print(f"{path.name}: {len(waiting)} to translate")
        for message in waiting:
            print(f"  {message.id}")


def needs_work(message: Message) -> bool:
    forms = message.string if isinstance(message.string, list | tuple) else [message.string]
    return message.fuzzy or not all(forms)


if __name__ == "__main__":
    main()
