"""The least that is an .xlsx file. The tests use it too."""

from collections.abc import Mapping
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(parts: Mapping[str, str | bytes]) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return data.getvalue()


def workbook(sheets: Mapping[str, str]) -> bytes:
    """From each sheet's name and its rows, with commas between the cells."""
    listed, links, parts = "", "", {}
    for number, (name, text) in enumerate(sheets.items(), 1):
        rows = (f"<row>{''.join(map(_cell, row.split(',')))}</row>" for row in text.splitlines())
        parts[f"xl/{number}.xml"] = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" sheetId="{number}" r:id="s{number}"/>'
        links += f'<Relationship Id="s{number}" Type="{_OFFICE}/worksheet" Target="{number}.xml"/>'
    book = f'<Relationship Id="b" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{_OFFICE}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(parts | {"_rels/.rels": f"<Relationships>{book}</Relationships>"})


def _cell(text: str) -> str:
    if text.isdigit():
        return f"<c><v>{text}</v></c>"
    return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else "<c/>"
