import pytest

from scorepad.whist.rules import AMERICAN
from scorepad.whist.seats import BySide, Seat
from tests.support.files import read
from tests.support.phone import Page
from tests.support.play import deals

pytestmark = pytest.mark.usefixtures("clock")


def test_a_correction_shows_its_effect_before_it_is_stored(club, phone, scoring):
    club.play("9+ns3 8")
    effect = (
        phone.open(scoring).follow("Correct 1").press("Show the effect", tricks="7", honours="")
    )
    assert "Anna & Calle against Bo & David: 3–0, unfinished." in effect.html.get_text()
    assert club.standing() == deals("9+ns3 8")
    effect.press("Confirm")
    page = effect.press("Confirm")
    assert club.standing() == deals("7 8")
    page = page.press("Undo")
    assert club.standing() == deals("9+ns3 8")
    page.press("Redo")
    assert club.standing() == deals("7 8")


def marked(page):
    return [f"{key['name']}={key['value']}" for key in page.html.select("[aria-pressed=true]")]


def test_a_deal_is_corrected_by_tapping_the_right_key(club, phone, scoring):
    form = phone.open(f"{scoring}/rubbers/1/deals/{club.play('9+ns3').last_entry_id}")
    assert marked(form) == ["tricks=9", "honours=ns3"]
    effect = form.press("tricks=0")
    assert "13 tricks" in effect.words(".ledger")
    form = effect.follow("Go back and change")
    assert marked(form) == ["tricks=0", "honours=ns3"]
    assert form.press("No honours").press("Confirm").path == scoring
    assert club.standing() == deals("0")


@pytest.mark.parametrize(
    ("path", "typed", "deal"),
    [("/rubbers/1/forgotten", {}, "8+ew3"), ("/revoke", {"ew_revokes": "1"}, "8+ew3+ew:add")],
)
def test_a_new_deal_is_asked_for_its_honours_as_at_the_table(
    club, phone, scoring, path, typed, deal
):
    form = phone.open(scoring + path)
    assert "honours" not in form.text
    form = form.press("tricks=8", **typed)
    assert (marked(form), form.words(".held h2")) == (["tricks=8"], "Did either side hold honours?")
    page = form.press("honours=ew3")
    (page.press("Add 3 points") if typed else page).press("Confirm")
    assert club.standing() == deals(deal)


def test_a_correction_that_began_in_the_history_returns_to_the_evening(club, phone, scoring):
    club.play("7+ew:add")
    evening = phone.open(f"{scoring}/evenings/2025-04-03")
    added = evening.follow("Add a forgotten deal").press("Show the effect", kind="again")
    assert added.press("Confirm").path.startswith(evening.path)
    form = evening.follow("Correct 1")
    form = form.press("Show the", choose="again").press("Deduct").follow("Go back and change")
    assert form.press("tricks=8").press("Deduct").press("Confirm").path.startswith(evening.path)
    assert form.follow("Remove the deal").press("Confirm").path.startswith(evening.path)


def test_adding_and_removing_deals_moves_the_later_dealers(club, phone, scoring):
    club.play("7 6")
    form = phone.open(scoring).follow("Add a forgotten deal")
    second = club.rubber().entries[1].id
    page = form.press("Show the effect", tricks="8", before=second).press("Confirm")
    assert (club.standing(), club.rubber().dealer) == (deals("7 8 6"), Seat.WEST)
    effect = page.follow("Correct 3").follow("Remove the deal")
    effect.press("Confirm")
    page = effect.press("Confirm")
    assert (club.standing(), club.rubber().dealer) == (deals("7 8"), Seat.SOUTH)
    phone.open(f"{scoring}/rubbers/1").press(f"revert={club.rubber().changes[-1].write_id}")
    assert club.standing() == deals("7 8 6")


def test_deals_after_an_earlier_end_stay_and_can_move_to_a_new_rubber(club, phone, scoring):
    club.play("13 7 6 5")
    effect = phone.open(scoring).follow("Correct 2").press("Show the effect", tricks="12")
    assert "2 later deals stay, but are not counted" in effect.text
    page = effect.press("Confirm")
    assert "Not counted: the rubber was already won." in page.text
    page.press("Move the deals that do not count")
    page.press("Move the deals that do not count")
    first, second = club.rubbers()
    assert (first.score.value, first.uncounted) == (8, ())
    assert (club.standing(), second.first_dealer, second.dealer) == (
        deals("6 5"),
        Seat.SOUTH,
        Seat.NORTH,
    )


def test_a_rubber_that_no_longer_ends_can_be_played_on(clock, club, phone, scoring):
    first = club.play("13 13")
    club.play_rubber("7")
    phone.open(scoring).press("No honours")
    clock.advance(minutes=5)
    form = phone.open(f"{scoring}/rubbers/{first.id}/deals").follow("Correct 2")
    effect = form.press("Show the effect", tricks="8")
    assert "no longer won" in effect.text
    assert effect.press("Confirm").path.startswith(f"{scoring}/evenings/2025-04-03")
    page = phone.open(f"{scoring}/rubbers/{first.id}/deals").press("Play on").press("No honours")
    assert "David deals" in page.words(".dealing")
    assert "Anna & Calle win" in page.press("tricks=9").words(".won")


def test_a_correction_is_shown_again_if_the_rubber_changed_meanwhile(club, phone, scoring):
    club.play("7")
    effect = phone.open(scoring).follow("Correct 1").press("Show the effect", tricks="8")
    club.play("6")
    again = effect.press("Confirm")
    assert (again.status, club.standing()) == (409, deals("7 6"))
    again.press("Confirm")
    assert club.standing() == deals("8 6")


def test_each_penalty_shows_what_it_would_do(clock, club, phone, scoring):
    club.play("5")
    clock.advance(minutes=5)
    form = phone.open(scoring).press("No honours").follow("Revoke")
    assert "Choose the side that revoked." in form.press("Show the penalties", tricks="5").text
    page = form.press("Show the penalties", tricks="5", ew_revokes="1")
    outcomes = [[int(b.get_text()) for b in o.select("b")] for o in page.html.select(".outcome")]
    assert outcomes == [[2, 2], [0, 2], [3, 4]]
    effect = page.press("Add 3 points")
    effect.press("Confirm")
    page = effect.press("Confirm")
    assert club.standing() == deals("5 5+ew:add")
    assert "Calle deals" in page.words(".dealing")


def test_both_sides_can_revoke_in_a_deal_already_tapped(club, phone, scoring):
    club.play("7")
    form = phone.open(scoring).press("No honours").follow("Revoke").follow("Add it to deal 1")
    page = form.press("Show the effect", ns_revokes="2", ew_revokes="1")
    page.press("claim=take.add-deduct").press("Confirm")
    assert club.standing() == deals("7+ns:take+ns:add+ew:deduct")


def test_american_whist_has_one_penalty(club, phone, scoring):
    club.play_rubber("", rules=AMERICAN)
    form = phone.open(scoring).follow("Revoke")
    form.press("Show the effect", tricks="6", ew_revokes="1").press("Confirm")
    assert club.rubber().score.points == BySide(2, 0)


@pytest.mark.parametrize(("fault", "dealer"), [("passes", "Bo"), ("again", "Anna")])
def test_a_misdeal(phone, scoring, fault, dealer):
    page = phone.open(scoring).press(f"misdeal={fault}")
    assert f"{dealer} deals" in page.words(".dealing")


def test_a_rubber_is_taken_up_from_paper(club, phone, scoring):
    form = phone.open(scoring).follow("from paper")
    page = form.press("Show the effect", ns1="5", ew1="2", ns2="4", ew2="1").press("Confirm")
    assert "At 4: no honours" in page.text
    assert "Deal 1 · Anna deals" in page.text
    assert "Games 2 + 2, and 2 for the rubber" in page.press("tricks=7").words(".ledger")
    assert club.rubber().score.value == 6


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({}, "at least one game"),
        ({"ns1": "five"}, "whole number"),
        ({"ns1": "3", "ns2": "1"}, "In a finished game"),
        ({"ns1": "5", "ew1": "5"}, "In a finished game"),
        ({"ns1": "5", "ns2": "5", "ew3": "1"}, "The rubber was won before"),
    ],
)
def test_an_impossible_paper_score_is_explained_and_kept(phone, scoring, typed, message):
    page = phone.open(scoring).follow("from paper").press("Show the effect", **typed)
    assert message in page.text
    assert {name: page.html.find(id=name)["value"] for name in typed} == typed


def test_a_paper_score_begins_tonights_evening_once_and_can_be_removed(clock, club, phone, scoring):
    clock.advance(days=7)
    effect = phone.open(scoring).follow("from paper").press("Show the effect", ns1="3")
    effect.press("Confirm")
    page = effect.press("Confirm")
    assert (page.status, club.rubber().evening) == (200, clock.time.date())
    phone.open(f"{scoring}/rubbers/1/paper").follow("Remove the score").press("Confirm")
    assert club.standing() == []


def test_a_correction_keeps_as_many_revokes_as_a_deal_can_hold(club, phone, scoring):
    club.play("7" + "+ew:deduct" * 6)
    effect = phone.open(scoring).follow("Correct 1").press("Show the effect", tricks="8")
    effect.press("Confirm")
    assert club.standing() == deals("8" + "+ew:deduct" * 6)


def test_an_export_opens_after_an_undone_deal_and_a_change_of_rules(club, phone, scoring):
    club.play("7+ew:add")
    phone.open(scoring).press("Undo").follow("Players and seats").press("Save", rules="american")
    (rubber,) = read(phone.client.get(scoring + "/pad.json").text).rubbers
    assert (rubber.rules, rubber.version) == (AMERICAN, 2)


@pytest.mark.parametrize("link", ["/revoke", "/rubbers/1/forgotten"])
def test_back_after_saving_offers_no_second_save(club, phone, scoring, link):
    page = phone.open(scoring + link).press("Show the", tricks="7", ew_revokes="1")
    page = page.press("Add 3 points")
    page.press("Confirm")
    assert "This is already saved" in phone.open(page.path).text
    assert len(club.standing()) == 1


def test_choosing_tricks_turns_a_misdeal_into_a_played_deal_and_back(club, phone, scoring):
    club.play("misdeal")
    page = (
        phone.open(scoring)
        .follow("Correct 1")
        .press("Show the effect", tricks="9")
        .press("Confirm")
    )
    assert "Corrected deal 1: Anna & Calle took 9 tricks." in page.text
    page.follow("Correct 1").press("Show the effect", kind="again").press("Confirm")
    assert club.standing() == deals("again")


def test_a_revoke_can_be_claimed_in_the_deal_that_won_the_rubber(club, phone, scoring):
    club.play("13 11")
    form = phone.open(scoring).follow("Revoke")
    form.press("Show the effect", ns_revokes="1").press("Add 3 points").press("Confirm")
    assert club.rubber().score.points == BySide(4, 3)


def dealers(club):
    """The initial of each deal's dealer, and of the next."""
    rubber = club.rubber()
    return "".join(seat[0] for seat in (*(e.dealer for e in rubber.entries), rubber.dealer))


def form_of(page, rubber, index):
    address = f"{page.path}/rubbers/{rubber.id}/deals/{rubber.entries[index].id}"
    return Page(page.client, page.client.get(address))


def add_before_deal_2(page, rubber):
    form = Page(page.client, page.client.get(f"{page.path}/rubbers/{rubber.id}/forgotten"))
    return form.press("Show the effect", tricks="7", before=rubber.entries[1].id)


def remove_the_last(page, rubber):
    return form_of(page, rubber, 2).follow("Remove the deal")


def deal_the_misdeal_again(page, rubber):
    return form_of(page, rubber, 1).press("Show the effect", kind="again")


@pytest.mark.parametrize(
    ("correct", "name", "following", "set_by_hand"),
    [
        (add_before_deal_2, "Anna", "neswn", "neswe"),
        (remove_the_last, "Calle", "nes", "nee"),
        (deal_the_misdeal_again, "Calle", "nees", "neee"),
    ],
)
def test_later_dealers_follow_a_correction_unless_set_by_hand(
    club, phone, scoring, correct, name, following, set_by_hand
):
    rubber = club.play("7 misdeal 6")
    effect = correct(phone.open(scoring), rubber)
    assert f"{name} deals next." in effect.text
    page = effect.press("Confirm")
    assert dealers(club) == following
    page = page.press("Undo")
    assert dealers(club) == "nesw"
    effect = correct(page.follow("Players and seats").press("Save", dealer="east"), rubber)
    assert "Bo deals next." in effect.text
    effect.press("Confirm")
    assert dealers(club) == set_by_hand


def test_the_preview_lets_the_scorer_choose_the_next_dealer(club, phone, scoring):
    rubber = club.play("7 6")
    effect = add_before_deal_2(phone.open(scoring), rubber)
    assert "Calle deals" in effect.press("Confirm", next_dealer="south").press("No honours").words(
        ".dealing"
    )


def test_the_rules_change_in_mid_rubber_after_a_preview(club, phone, scoring):
    club.play("12 8")
    effect = phone.open(scoring).follow("Rules").press("Show the effect", rules="long")
    assert effect.words(".card") == (
        "Before Short whist. Game at 5. Honours count. Best of three. "
        "Anna & Calle against Bo & David: 5–0, 2–0, unfinished. "
        "After Long whist. Game at 10. Honours count. Best of three. "
        "Anna & Calle against Bo & David: 8–0, unfinished."
    )
    assert club.rubber().rules.name == "short"
    assert "A call by Anna & Calle" in effect.press("Confirm").press("No honours").text


def test_rules_that_a_recorded_deal_does_not_fit_are_refused(club, phone, scoring):
    club.play("7+ew:add")
    page = phone.open(f"{scoring}/rubbers/1/rules").press("Show the effect", rules="american")
    assert "These rules do not have that penalty" in page.text
    assert club.rubber().rules.name == "short"


def test_a_misdeal_uses_up_no_number(club, phone, scoring):
    rubber = club.play("7 misdeal again 6 misdeal")
    assert ([line.number for line in rubber.lines], rubber.next_number) == ([1, 2, 2, 2, 3], 3)
    assert phone.open(f"{scoring}/rubbers/1/forgotten").words("#before") == (
        "Before deal 1 Before deal 2 (misdeal) Before deal 2 (misdeal 2) Before deal 2 "
        "Before deal 3 (misdeal) After the last deal"
    )
