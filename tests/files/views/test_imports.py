"""The preview of an import, and taking one back."""

import pytest

from scorepad.files.logic.versions import name_mark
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


def test_the_preview_shows_what_changes_before_what_is_new(club, preview):
    preview(sheet("8 11")).press("confirm=new")
    page = preview(sheet("9 11 12 7"))
    assert page.words(".counted") == "1 changed 1 new"
    assert page.words(".records dl") == (
        "Deal 1 Before Tricks 8–5 After Tricks 9–4 Deal 3 Added Tricks 12–1 "
        "Result Before 5–0 · Unfinished After 5–0, 5–0 · 8 rubber points"
    )
    page = page.press("Import what is new and changed")
    assert "1 rubber was imported. 1 rubber was changed." in page.text
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3, 1]


def test_a_corrected_total_is_shown_and_a_skipped_row_is_named(club, preview):
    totals = "date,Anna,Bo,Calle,David\n2019-03-07,5,-5,1,-1\nTotal,5,-5,1,-1\n"
    page = preview(totals)
    assert "The file holds the totals of 1 evening." in page.text
    assert "total" in page.words(".notice").lower()
    page.press("Import 1 result")
    page = preview(totals.replace("-5", "-4"))
    assert page.words(".records dl") == "Bo Before −5 After −4"
    page.press("Import the changes")
    assert len(club.past_results()) == 1


def test_totals_for_an_evening_that_has_deals_bring_a_warning(preview):
    preview(sheet("13 13")).press("confirm=new")
    assert "count twice" in preview("date,Anna,Bo,Calle,David\n2025-03-06,8,-8,8,-8").text


def test_a_second_total_for_an_evening_brings_a_warning(preview):
    once = "date,Anna,Bo\n2019-03-07,5,-5\n"
    twice = once + "2019-03-07,5,-5\n"
    assert "both would count. Look at 7 Mar 2019." in preview(twice).words(".problem")
    page = preview(once)
    assert "both would count" not in page.text
    page.press("confirm=new")
    assert "both would count" in preview(twice).text


def test_other_rules_than_last_time_bring_a_warning(preview):
    preview(sheet("13 13"), rules="long").press("confirm=new")
    assert "would be scored again" in preview(sheet("13 13")).words(".problem")


def test_results_with_day_and_month_turned_bring_a_warning(preview):
    rows = "date,Anna,Bo\n2019-{},5,-5\n2019-{},2,-2\n".format
    preview(rows("03-07", "04-07")).press("confirm=new")
    assert "has 2 of these results already" in preview(rows("07-03", "07-04")).words(".problem")
    assert "count twice" not in preview(rows("07-13", "07-14")).text


def test_a_row_that_has_gone_from_the_file_is_mentioned(preview):
    first = "date,winner_1,winner_2,loser_1,loser_2,points\n2019-03-07,Anna,Bo,Calle,David,7\n"
    both = first + "2019-03-07,Anna,Calle,Bo,David,3\n"
    preview(both).press("confirm=new")
    assert "An earlier import brought 1 more result " in preview(first).text
    assert "An earlier import" not in preview(both).text


def test_a_close_name_is_someone_else_unless_the_user_says_so(club, preview):
    page = preview(sheet("8", "Anne,Bo,Kalle,David"))
    assert "Who is “Anne”? The same person as Anna Someone else" in page.text
    page.press("Import 1 rubber", **same("Kalle", "Calle"))
    assert names(club) == ["Anna", "Bo", "Calle", "David", "Anne"]
    again = preview(sheet("5 5", "Anna,Bo,Kalle,David"))
    assert "“Kalle” is read as Calle." in again.text
    assert "Who is" not in again.text


def test_two_who_sat_together_cannot_both_be_one_player(club, preview):
    page = preview(sheet("8", "Anne,Bo,Ana,David"))
    page = page.press("confirm=new", **same("Anne", "Anna"), **same("Ana", "Anna"))
    assert (page.status, "cannot be one player" in page.text) == (400, True)
    assert club.rubbers() == []


def test_an_answer_that_brings_a_change_is_shown_first(club, preview):
    preview(sheet("8 11")).press("confirm=new")
    page = preview(sheet("8 11 12", "Anne,Bo,Calle,David"))
    page = page.press("Import 1 rubber", **same("Anne", "Anna"))
    assert "Your answers bring the changes below" in page.words("[role=alert]")
    page.press("Import the changes")
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3]


def test_a_confirmation_holds_for_what_was_shown(club, preview):
    first, second = preview(sheet("8 11")), preview(sheet("8 11 12"))
    club.play("7")
    assert first.press("Import 1 rubber").status == 200
    page = second.press("Import 1 rubber")
    assert (page.status, "The pad has changed meanwhile" in page.text) == (409, True)
    assert "1 rubber was changed." in page.press("Import the changes").text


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
    page.html.select_one("[name=saw-changes]").decompose()
    page.press("confirm=new")
    assert [len(rubber.entries) for rubber in club.rubbers()] == [3, 1]


def test_a_lone_result_is_corrected_when_the_box_is_ticked(club, preview):
    result = "date,winner_1,winner_2,loser_1,loser_2,points\n2019-03-07,Anna,Calle,Bo,David,"
    preview(result + "7").press("confirm=new")
    page = preview(result + "3")
    assert "Another result, or a correction?" in page.text
    assert "1 past result was changed." in page.press("confirm=new", corrects="rubber-1").text
    assert [each.scores[0][1] for each in club.past_results()] == [3]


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
