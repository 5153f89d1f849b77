"""An open page learns that its score is old, its link replaced or its pad deleted."""

import pytest

pytestmark = pytest.mark.usefixtures("clock")


def check(page):
    """Ask as this open page does."""
    notice = page.html.select_one("[data-link]")
    headers = {"Scorepad-Pad": notice["data-pad"]}
    return page.client.get(f"{notice['data-link']}/revision", headers=headers)


@pytest.mark.parametrize("path", ["", "/history"])
@pytest.mark.parametrize("kind", ["scoring", "viewing"])
def test_a_replaced_link_says_so(request, phone, other_phone, scoring, kind, path):
    page = other_phone.open(request.getfixturevalue(kind) + path)
    assert check(page).status_code == 200
    phone.open(f"{scoring}/share/{kind}").press(f"Replace the {kind}")
    assert (check(page).status_code, check(page).text) == (404, "replaced")


def test_a_deleted_pad_says_so_under_both_links(phone, other_phone, scoring, viewing):
    pages = [other_phone.open(link) for link in (scoring, viewing)]
    phone.open(f"{scoring}/delete").press("Delete", sure="1")
    assert [(check(page).status_code, check(page).text) for page in pages] == [(404, "deleted")] * 2
    assert pages[0].press("tricks=8").status == 404


def test_a_new_pad_does_not_make_a_deleted_one_look_replaced(phone, other_phone, scoring):
    page = other_phone.open(scoring)
    phone.open(f"{scoring}/delete").press("Delete", sure="1")
    phone.open("/").press("Start scoring", north="Kari", east="Ola", south="Per", west="Åse")
    assert check(page).text == "deleted"


@pytest.mark.parametrize("pad_id", ["", "one", "-1", "9" * 30])
def test_a_check_that_names_no_pad_is_given_no_reason(phone, pad_id):
    answer = phone.client.get(f"/p/{'a' * 26}/revision", headers={"Scorepad-Pad": pad_id})
    assert (answer.status_code, answer.text) == (404, "")


def test_an_id_too_large_for_any_pad_is_no_fault(phone):
    answer = phone.client.get(f"/p/{'a' * 26}/revision", headers={"Scorepad-Pad": "9" * 19})
    assert answer.status_code == 404


def test_a_viewing_page_without_script_reloads_itself_and_says_how_old_it_is(clock, phone, viewing):
    page = phone.open(viewing)
    assert page.html.select_one("noscript meta[http-equiv=refresh]")["content"] == "10"
    assert page.words(".as-of") == "The score as it stood on 3 Apr 2025 at 19:00"
    clock.advance(minutes=7)
    assert phone.open(viewing).words(".as-of").endswith("19:07")


def test_a_scoring_page_never_reloads_under_a_finger(phone, scoring):
    assert phone.open(scoring).html.select("meta[http-equiv=refresh], .as-of") == []


def test_the_state_follows_the_link_the_language_and_the_clock(clock, phone, scoring, viewing):
    def state(link, language="en"):
        headers = {"Scorepad-Fragment": "state", "Accept-Language": language}
        return phone.client.get(link, headers=headers).json

    page = phone.open(scoring)
    assert state(scoring)["lines"] == []
    page = page.press("tricks=8")
    first = state(scoring)
    assert (len(first["lines"]), len(first["done"]), state(viewing)["done"]) == (1, 1, [])
    clock.advance(seconds=5)
    assert state(scoring) == first | {"now": first["now"] + 5000}
    page.press("Undo")
    assert "" != state(scoring)["news"] != state(scoring, "nb")["news"]
