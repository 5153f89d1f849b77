"""The samples were saved by LibreOffice. Each club workbook has the same five sheets.

The password of the locked ones is "trumps".
"""

import zipfile
from datetime import date
from io import BytesIO
from pathlib import Path

import pytest

from scorepad.files.formats import limits
from tests.support.files import read, refusal

SAMPLES = Path(__file__).with_name("samples")
each_format = pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])


def sample(name):
    return (SAMPLES / name).read_bytes()


def zipped(parts):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return data.getvalue()


def edited(name, part, *changes):
    with zipfile.ZipFile(SAMPLES / name) as packed:
        parts = {each: packed.read(each) for each in packed.namelist()}
    for old, new in changes:
        assert old.encode() in parts[part]
        parts[part] = parts[part].replace(old.encode(), new.encode())
    return zipped(parts)


def hiding(*names):
    shown = ('name="{}" sheetId="{}" state="visible"'.format(*each) for each in names)
    return edited(
        "club.xlsx", "xl/workbook.xml", *((s, s.replace("visible", "hidden")) for s in shown)
    )


@each_format
def test_sheets_read_as_their_csv_does_with_real_dates_formulas_and_merged_titles(suffix):
    csv = {
        "Deals": "date,north,east,south,west,ns_tricks\n2025-04-03,Åse,Bo,Łucja,Jørgen,13\n,,,,,13",
        "Evenings": "date,Åse,Bo,Łucja,Jørgen\n2019-03-07,5,-2,0,\n2019-03-14,-4,4,,1",
    }
    for sheet, text in csv.items():
        contents, same = read(sample(f"club.{suffix}"), sheet=sheet), read(text)
        assert (contents.rubbers, contents.past_results) == (same.rubbers, same.past_results)
    assert contents.remarks == [
        "Sheet “Evenings”, row 5: A row of totals was skipped.",
        "Sheets that are not read: Read me, Deals, Rubbers, Broken.",
    ]


@each_format
def test_an_error_cell_is_not_taken_for_a_player_who_was_away(suffix):
    message = refusal(sample(f"club.{suffix}"), sheet="Broken")
    assert message.startswith("Sheet “Broken”, row 2: Bo is “#")


def test_a_formula_that_was_saved_without_its_result_is_not_either():
    cell = '<c r="C2" s="0" t="e"><f aca="false">1/0</f><v>#DIV/0!</v></c>'
    bare = edited("club.xlsx", "xl/worksheets/sheet5.xml", (cell, '<c r="C2"><f>1+1</f><v/></c>'))
    assert "Bo is “#FORMULA?”" in refusal(bare, sheet="Broken")


def test_the_sheets_with_tables_are_offered():
    assert refusal(sample("club.ods")).endswith("meant: Deals, Rubbers, Evenings, Broken.")
    assert "has no sheet “2019”" in refusal(sample("club.ods"), sheet="2019")


def test_the_only_sheet_with_a_table_is_read_and_hidden_ones_are_not():
    contents = read(hiding(("Deals", 2), ("Evenings", 4), ("Broken", 5)))
    assert [result.evening for result in contents.past_results] == [date(1962, 4, 17)]


def test_all_sheets_together_share_their_players():
    contents = read(hiding(("Broken", 5)), sheet="*")
    assert [player.name for player in contents.players] == ["Åse", "Bo", "Łucja", "Jørgen"]
    assert (len(contents.rubbers), [r.id for r in contents.past_results]) == (1, [1, 2, 3])


@each_format
def test_a_password_is_named_as_the_cause(suffix):
    assert refusal(sample(f"locked.{suffix}")).startswith("The workbook has a password.")


@each_format
def test_a_workbook_that_is_cut_short_is_called_damaged(suffix):
    assert refusal(sample(f"club.{suffix}")[:3000]).startswith("The file is damaged")


def test_damage_inside_and_other_zip_files_get_their_own_messages():
    spoilt = edited("club.xlsx", "xl/worksheets/sheet2.xml", ("</sheetData>", "<row"))
    assert refusal(spoilt).startswith("The file is damaged")
    assert refusal(zipped({"whist.csv": "ns_tricks\n9"})).startswith("This is a zip file")


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_one_far_away_cell_is_refused(suffix):
    assert "A stray cell far from the table" in refusal(sample(f"stray-cell.{suffix}"))


def test_a_cell_far_enough_to_need_gigabytes_ends_only_the_readers_own_process():
    nearer = edited("stray-cell.xlsx", "xl/worksheets/sheet1.xml", ("WQK1000003", "CA1000003"))
    assert "A stray cell far from the table" in refusal(nearer)


@pytest.mark.parametrize(("limit", "most"), [("WORKBOOK_UNPACKED", 1000), ("WORKBOOK_CELLS", 50)])
def test_the_unpacked_size_and_the_cells_are_limited(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    assert refusal(sample("club.xlsx")).startswith("The workbook is too large")


def test_a_server_that_cannot_start_the_reader_does_not_blame_the_file(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    assert "Nothing is wrong with the file" in refusal(next(SAMPLES.glob("*.xls")).read_bytes())
