"""The preview of an import, and taking one back."""

import pytest

from scorepad.pad.logic.versions import name_mark
from tests.support.files import upload


def sheet(tricks, names="Anna,Bo,Calle,David"):
    rows = "".join(f"2025-03-06,{names},{each}\n" for each in tricks.split())
    return "date,north,east,south,west,ns_tricks\n" + rows


@pytest.fixture
def preview(phone, scoring):
    def preview_of(text, path=f"{scoring}/files", **fields):
        return phone.open(path).press("Show a preview", file=upload(text), **fields)

    return preview_of


def same(name, other):
    return {f"same-{name_mark(name)}": name_mark(other)}


def names(club):
    return [player.name for player in club.players().values()]


def test_the_preview_leads_with_each_players_total_and_lists_what_is_left_out(preview):
    page = preview("Whist\ndate,Eva,Bo\n2019-03-07,5,-5\n2019-03-14,-1,1\nTotal,4,-4\n")
    assert page.words("main").startswith(
        "Preview Each player’s total in the file Bo −4 Eva new to this pad +4 "
        "The file holds the totals of 2 evenings. Played from 7 Mar 2019 to 14 Mar 2019. "
        "Left out (2) Line 1: Whist Line 5: Total · 4 · -4"
    )


def test_an_evening_that_the_pad_has_is_shown_side_by_side(club, preview):
    preview(sheet("8 11")).press("confirm=new")
    page = preview(sheet("8 11 12 7"))
    assert page.words(".versions") == (
        "Thursday 6 March 2025 In the pad In the file Anna 0 +8 Bo 0 −8 Calle 0 +8 David 0 −8 "
        "In the pad Anna & Calle against Bo & David Unfinished. 8–5, 11–2 "
        "In the file Anna & Calle beat Bo & David 8 rubber points. 8–5, 11–2, 12–1 "
        "Anna & Calle against Bo & David Unfinished. 7–6 Keep the pad’s Take the file’s "
        "It replaces 1 result. Keep both"
    )
    assert "1 rubber was imported. 1 rubber was changed." in page.press("confirm=new").text
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3, 1]


def test_one_button_takes_the_files_for_every_evening(club, preview):
    rows = "date,Anna,Bo\n2019-{},5,-5\n2019-{},2,-2\n2019-{},1,-1".format
    preview(rows("03-07", "04-07", "05-07")).press("confirm=new")
    page = preview(rows("07-03", "07-04", "07-05"))
    assert page.values(".versions :checked") == ["pad"] * 3
    page = page.press("Choose the file’s for every evening")
    assert page.values(".versions :checked") == ["file"] * 3
    page.press("confirm=new")
    assert [each.evening.month for each in club.past_results()] == [7] * 3


def test_a_row_that_has_gone_from_the_file_is_mentioned(preview):
    first = "date,winner_1,winner_2,loser_1,loser_2,points\n2019-03-07,Anna,Bo,Calle,David,7\n"
    both = first + "2019-03-07,Anna,Calle,Bo,David,3\n"
    preview(both).press("confirm=new")
    assert "had 1 result that this one lacks (7 Mar 2019)" in preview(first).text
    assert "An earlier version" not in preview(both).text


def test_a_close_name_is_someone_else_unless_the_user_says_so(club, preview):
    page = preview(sheet("8", "Anne,Bo,Kalle,David"))
    assert "Who is “Anne”? The same person as Anna Someone else" in page.text
    page.press("confirm=new", **same("Kalle", "Calle"))
    assert names(club) == ["Anna", "Bo", "Calle", "David", "Anne"]
    again = preview(sheet("5 5", "Anna,Bo,Kalle,David"))
    assert "Kalle is read as Calle" in again.text
    assert "Who is" not in again.text


def test_two_who_sat_together_cannot_both_be_one_player(club, preview):
    page = preview(sheet("8", "Anne,Bo,Ana,David"))
    page = page.press("confirm=new", **same("Anne", "Anna"), **same("Ana", "Anna"))
    assert (page.status, "cannot be one player" in page.text) == (400, True)
    assert club.rubbers() == []


def test_an_answer_that_brings_a_change_is_shown_first(club, preview):
    preview(sheet("8 11")).press("confirm=new")
    page = preview(sheet("8 11 12", "Anne,Bo,Calle,David"))
    assert page.values(".versions :checked") == ["pad"]
    page = page.press("confirm=new", **same("Anne", "Anna"))
    assert "The preview has changed" in page.words("[role=alert]")
    page.press("confirm=new")
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3]


def test_a_confirmation_holds_for_what_was_shown(club, preview):
    first, second = preview(sheet("8 11")), preview(sheet("8 11 12"))
    club.play("7")
    assert first.press("confirm=new").status == 200
    page = second.press("confirm=new")
    assert (page.status, "The preview has changed" in page.text) == (409, True)
    assert "1 rubber was changed." in page.press("confirm=new").text


def test_an_import_is_taken_back_with_its_spellings(club, preview):
    page = preview(sheet("8", "Anne,Bo,Eva,David")).press("confirm=new", **same("Anne", "Anna"))
    page = page.follow("Take this import back").press("Yes, take it back")
    assert "The import is taken back." in page.text
    assert "Taken back" in page.words(".records")
    assert (club.rubbers(), len(names(club))) == ([], 4)
    assert "Who is “Anne”?" in preview(sheet("8", "Anne,Bo,Eva,David")).text


def test_a_correction_made_meanwhile_is_shown_before_it_is_lost(club, phone, scoring, preview):
    page = preview(sheet("8")).press("confirm=new").follow("Take this import back")
    phone.open(f"{scoring}/rubbers/2").press("Save", note="Cake")
    page = page.press("Yes, take it back", corrected="1")
    assert (page.status, "1 result has been corrected since" in page.text) == (409, True)
    page.press("Yes, take it back", corrected="1")
    assert club.rubbers() == []


def test_a_confirmation_that_does_not_say_what_it_saw_is_carried_out(club, preview):
    preview(sheet("8 11")).press("confirm=new")
    page = preview(sheet("8 11 12 7"))
    page.html.select_one("[name=saw-import]").decompose()
    page.press("confirm=new")
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3, 1]


def test_what_a_later_file_has_too_is_said_to_stay(phone, scoring, preview):
    for tricks in ("13 13", "13 13 8"):
        preview(sheet(tricks)).press("confirm=new")
    page = phone.open(f"{scoring}/imports/1")
    assert "1 result is also in another file" in page.text
    assert "1 of its results stays." in page.press("Yes, take it back").text


def test_a_later_import_of_the_same_rubber_goes_first(phone, scoring, preview):
    for tricks in ("8", "8 11"):
        preview(sheet(tricks)).press("confirm=new")
    page = phone.open(f"{scoring}/imports/1")
    assert page.html.select("main form") == []
    assert "1 rubber was changed." in page.follow("Open the later import").text


def test_imports_are_the_scorers_and_unknown_ones_are_not_found(phone, scoring, viewing):
    assert "No file has been imported" in phone.open(f"{scoring}/imports").text
    assert phone.open(f"{viewing}/imports").status == 403
    assert phone.open(f"{scoring}/imports/{'9' * 30}").status == 404


def test_a_pad_starts_from_past_results_alone(preview):
    page = preview("date,Kari,Ola,Per,Åse\n2019-03-07,5,-5,1,-1", "/import").press("Start the pad")
    assert "The file has been imported." in page.text
    assert "Kari" in page.follow("Score").press("tricks=9").text


@pytest.mark.parametrize("separator", ["comma", "semicolon"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "results",
            "date,winner_1,winner_2,loser_1,loser_2,points,rules,note\r\n"
            "2019-03-07,Anna,'=Eva,Bo,David,7,long,'+Cake\r\n",
        ),
        (
            "evenings",
            "date,rules,note,'=Eva,Anna,Bo\r\n"
            "2019-03-07,short,,5,-5,\r\n2019-03-14,short,Cake,0,2,-2\r\n",
        ),
    ],
)
def test_past_results_go_out_as_they_came_in(phone, viewing, preview, name, text, separator):
    preview(text).press("confirm=new")
    exported = phone.client.get(f"{viewing}/{name}.csv?separator={separator}").text
    assert exported == "\ufeff" + (text if separator == "comma" else text.replace(",", ";"))
    assert "There is nothing new to import." in preview(exported).text
