import pytest

from tests.support.play import deals


@pytest.fixture
def correct(club, phone, scoring):
    def open_form(deal):
        rubber = club.play(deal)
        return phone.open(f"{scoring}/rubbers/{rubber.id}/deals/{rubber.last_entry_id}")

    return open_form


def test_each_penalty_says_who_loses_or_gains(phone, scoring):
    page = phone.open(f"{scoring}/revoke").press("Show the", tricks="7", ew_revokes="1")
    assert [button.span.text for button in page.html.select("button[name=claim]")] == [
        "Take 3 tricks from Bo & David",
        "Deduct 3 points from Bo & David",
        "Add 3 points for Anna & Calle",
    ]


@pytest.mark.parametrize("revokes", ["+ew:add", "+ew:add+ew:take+ns:deduct"])
def test_a_correction_shows_the_penalty_and_keeps_it(club, correct, revokes):
    form = correct("7" + revokes)
    assert "Penalty: “Add 3 points for Anna & Calle”." in form.text
    form.press("Show the effect", tricks="6").press("Confirm")
    assert club.standing() == deals("6" + revokes)


def test_the_scorer_can_choose_another_penalty(club, correct):
    page = correct("7+ew:add").press("Show the effect", choose="again")
    assert "the penalty that was chosen" in page.button("Add 3 points").text
    page = page.press("Take 3").follow("Go back and change").press("Show the effect")
    page.press("Deduct").press("Confirm")
    assert club.standing() == deals("7+ew:deduct")


def test_a_revoke_moved_to_the_other_side_is_asked_about_again(club, correct):
    page = correct("7+ew:add").press("Show the effect", ns_revokes="1", ew_revokes="0")
    page.press("Take 3 tricks from Anna & Calle").press("Confirm")
    assert club.standing() == deals("7+ns:take")


def test_an_old_form_keeps_the_penalty_that_another_phone_chose(club, correct):
    form = correct("7+ew:add")
    form.press("Show the effect", choose="again", write="other").press("Deduct").press("Confirm")
    form.press("Show the effect", tricks="8").press("Confirm")
    assert club.standing() == deals("8+ew:deduct")
