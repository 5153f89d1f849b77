"""The samples were saved by LibreOffice. Each club workbook has the same five sheets.

The password of the locked ones is "trumps". The awkward ones have merged cells and a hidden sheet,
and count their days from 1904.
"""

import zipfile
from datetime import date
from pathlib import Path

import pytest

from benchmarks.workbook import workbook, zipped
from scorepad.files.formats import limits
from tests.files.formats.test_results_in import kept
from tests.support.files import read, refusal

SAMPLES = Path(__file__).with_name("samples")
each_format = pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])


def sample(name):
    return (SAMPLES / name).read_bytes()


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
    assert [each.partition(":")[0] for each in contents.left_out[:4]] == [
        f"Sheet “{name}”" for name in ("Read me", "Deals", "Rubbers", "Broken")
    ]
    assert any(each.startswith("Sheet “Evenings”, row 5: ") for each in contents.left_out)


@each_format
def test_merged_cells_hold_for_all_they_cover_and_days_may_count_from_1904(suffix):
    assert kept(sample(f"awkward.{suffix}"), sheet="*") == [
        ("2025-03-06", "Anna=5 Bo=5 Calle=-5 David=-5"),
        ("2025-03-20", "Anna=1 Bo=2 Calle=-1 David=-2"),
        ("2025-04-03", "Anna=7 Bo=7 Calle=-7 David=-7"),
        ("2025-04-03", "Anna=2 Calle=2 Bo=-2 David=-2"),
    ]


@each_format
def test_a_hidden_sheet_is_named_and_can_be_chosen(suffix):
    assert read(sample(f"awkward.{suffix}"), sheet="*").left_out == [
        "Sheet “Old”: It is hidden. Date · Anna · Bo · 2019-03-07 · 3 · -3",
        "Sheet “Merged”, row 1: Whist 2025",
        "Sheet “Merged”, row 4: 2025-03-13 · Cancelled",
    ]
    assert kept(sample(f"awkward.{suffix}"), sheet="Old") == [("2019-03-07", "Anna=3 Bo=-3")]


@each_format
def test_an_error_cell_is_not_taken_for_a_player_who_was_away(suffix):
    message = refusal(sample(f"club.{suffix}"), sheet="Broken")
    assert message.startswith("Sheet “Broken”, row 2: Bo is “#")


@pytest.mark.parametrize(
    "formula",
    [
        "<f>1+1</f><v/>",
        "<f>1+1</f>",
        '<f t="shared" si="0"/>',
        '<f t="shared" ref="C2:C9" si="0">A1/2</f><v></v>',
    ],
)
def test_a_formula_that_was_saved_without_its_result_is_not_either(formula):
    cell = '<c r="C2" s="0" t="e"><f aca="false">1/0</f><v>#DIV/0!</v></c>'
    bare = edited("club.xlsx", "xl/worksheets/sheet5.xml", (cell, f'<c r="C2" t="n">{formula}</c>'))
    assert "Bo is “#FORMULA?”" in refusal(bare, sheet="Broken")


@pytest.mark.parametrize(
    "ending",
    [
        'office:value-type="float" office:value="0" calcext:value-type="error"><text:p>Err:502',
        'office:value-type="float" office:value="0"><text:p>#DIV/0!',
        "/><table:table-cell><text:p>",
    ],
)
def test_an_error_cell_is_not_taken_for_its_value_of_nought(ending):
    cell = 'office:value-type="string" office:string-value="" calcext:value-type="error">'
    spoilt = edited("club.ods", "content.xml", (cell + "<text:p>#DIV/0!", ending))
    assert "which marks an error in the cell" in refusal(spoilt, sheet="Broken")


def test_the_sheets_with_tables_are_offered():
    assert refusal(sample("club.ods")).endswith("meant: Deals, Rubbers, Evenings, Broken.")
    assert "has no sheet “2019”" in refusal(sample("club.ods"), sheet="2019")


def test_the_only_sheet_with_a_table_is_read_and_hidden_ones_are_not():
    contents = read(hiding(("Deals", 2), ("Evenings", 4), ("Broken", 5)))
    assert [result.evening for result in contents.past_results] == [date(1962, 4, 17)]


def test_all_sheets_together_share_their_players():
    contents = read(hiding(("Broken", 5)), sheet="*")
    assert [player.name for player in contents.players] == ["Åse", "Bo", "Łucja", "Jørgen"]
    assert (len(contents.rubbers), [r.id for r in contents.past_results]) == (1, [2, 3, 4])


RUBBERS = "Date,Winners,Losers,Points\n"
YEARS = {
    "2024": RUBBERS + "7.3.24,A & B,C & D,5\n7.3.24,A & C,B & D,2",
    "2025": RUBBERS + "6.3.25,A & B,C & D,5\n6.3.25,A & C,B & D,2",
}


@pytest.mark.parametrize(
    "other",
    [
        "Date,A,B,C,D\n7.3.24,7,3,-3,-7\n6.3.25,7,3,-3,-7",
        "Date,A,B,C,D\n7.3.24,1,1,-1,-1",
        "Date,A,B,C,D\n31.12.24,7,3,-3,-7\n31.12.25,7,3,-3,-7",
        "Year,A,B,C,D\n2024,7,3,-3,-7",
        "Name,Points\nA,14\nB,6",
        YEARS["2024"] + YEARS["2025"].replace(RUBBERS, "\n"),
        YEARS["2025"],
    ],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_an_evening_that_two_sheets_have_counts_once(other, is_first):
    sheets = {"All": other} | YEARS if is_first else YEARS | {"All": other}
    assert sorted(kept(workbook(sheets), sheet="*")) == sorted(kept(workbook(YEARS), sheet="*"))
    assert len(kept(workbook(YEARS), sheet="*")) == 4


def test_sheets_for_two_months_are_not_the_same_play_for_an_equal_result():
    sheets = {"March": RUBBERS + "6.3.25,A & B,C & D,5", "April": RUBBERS + "3.4.25,A & B,C & D,5"}
    assert len(kept(workbook(sheets), sheet="*")) == 2


def test_a_sheets_name_gives_the_command_its_year():
    sheets = dict.fromkeys(("2017", "Whist 2018"), "Date,A,B\n5.1.,1,-1")
    assert [day for day, _won in kept(workbook(sheets), sheet="*")] == ["2017-01-05", "2018-01-05"]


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
