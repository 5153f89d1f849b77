"""The one page for an evening."""

from datetime import date

import pytest

from scorepad.whist.rules import LONG, NORWEGIAN
from tests.support.phone import words_in

pytestmark = pytest.mark.usefixtures("clock")
TONIGHT = "evenings/2025-04-03"


def shown(page, selector):
    return [words_in(found) for found in page.html.select(selector)]


def text_of(page):
    return page.html.select_one("#result-text").get_text().splitlines()


def test_it_has_the_winner_the_totals_the_payments_and_the_rubbers_in_order(club, phone, viewing):
    club.play_rubber("0 0", evening=date(2025, 3, 27))
    club.play_rubber("6 13 13")
    club.strike(club.play_rubber("0 0"))
    club.play_rubber("13 13", "Anna Calle Bo David")
    club.play_rubber("9", rules=LONG)
    club.change_settings(stake="0,50")
    page = phone.open(f"{viewing}/{TONIGHT}")
    assert page.words(".banner") == "Thursday 3 April 2025 Anna leads, +15"
    assert shown(page, ".totals li") == ["Anna +15", "Bo +1", "Calle −1", "David −15"]
    assert shown(page, ".payments li") == ["David pays Anna 7.50", "Calle pays Bo 0.50"]
    assert shown(page, ".ledger thead") == [
        "Rubber 1 Anna & Calle Bo & David",
        "Deal Anna & Calle Bo & David",
        "Rubber 2 Anna & Bo Calle & David",
        "Rubber 3 Anna & Bo Calle & David",
    ]
    assert shown(page, ".rubber > p") == [
        "This rubber is struck out, and counts nowhere.",
        "Long whist",
        "Unfinished, so it gives no rubber points.",
    ]
    assert text_of(page) == [
        "Thursday whist",
        "Thursday 3 April 2025",
        "",
        "Anna & Calle beat Bo & David, 5–1, 5–0 (7 rubber points)",
        "Anna & Bo beat Calle & David, 5–0, 5–0 (8 rubber points)",
        "Anna & Bo against Calle & David, 3–0 (Unfinished)",
        "",
        "1. Anna +15",
        "2. Bo +1",
        "3. Calle −1",
        "4. David −15",
        "",
        "David pays Anna 7.50",
        "Calle pays Bo 0.50",
    ]
    alone = phone.open(f"{viewing}/rubbers/4")
    assert alone.words(".ledger") == page.words("#rubber-4 .ledger")
    assert page.html.select(f"#rubber-4 a[href='{alone.path}']")
    assert alone.follow("Thursday 3 April").path == page.path


def test_it_names_who_leads_until_the_evening_is_over(clock, club, phone, viewing):
    def outcome():
        return phone.open(f"{viewing}/{TONIGHT}").words(".outcome")

    club.play_rubber("8")
    assert outcome() == "Unfinished"
    club.play_rubber("13 13")
    assert outcome() == "Anna and Calle lead, +8"
    club.finish()
    assert outcome() == "Anna and Calle won, +8"
    club.play_rubber("0 0")
    assert outcome() == "All level"
    club.play_rubber("13 13")
    club.play_rubber("13 13", "Anna Calle Bo David")
    clock.advance(days=2)
    assert outcome() == "Anna won, +16"
    assert "pays" not in phone.open(f"{viewing}/{TONIGHT}").text


def test_it_is_paid_at_its_own_stake_if_its_totals_add_up(club, phone, viewing):
    club.change_settings(stake=2)
    for day, totals in enumerate(("Anna=5 Bo=-5", "Anna=5 Bo=-3", "Anna=0 Bo=0"), 1):
        club.add_past(date(2025, 1, day), totals)
    club.change_settings(stake=5)
    assert [phone.open(f"{viewing}/evenings/2025-01-0{n}").words(".payments") for n in "123"] == [
        "Bo pays Anna 10",
        "The points do not add up to zero, so no payments can be worked out.",
        "Nobody owes anything.",
    ]


def test_it_is_printed_and_sent_with_its_past_results(club, phone, viewing):
    club.add_past(club.pad.evening, "Anna Bo Calle David 3", rules=NORWEGIAN, note="Cake")
    page = phone.open(f"{viewing}/{TONIGHT}")
    assert page.words(".result") == "Anna & Bo beat Calle & David 3 points · Norwegian whist Cake"
    assert "without its deals" in page.follow("Anna & Bo beat").text
    assert text_of(page)[3:5] == ["Norwegian whist", "Anna & Bo beat Calle & David (3 points)"]
    assert page.html.select_one("main .button")["href"] == f"{viewing}/sheet?evening=2025-04-03"
    picture = page.html.select_one("#send a[download]")["href"]
    assert phone.client.get(picture).mimetype == "image/png"
    assert page.html.select("details[open]") == []
    assert phone.open(f"{viewing}/{TONIGHT}?send=1").html.select_one("#send[open]")


def test_each_rubber_is_corrected_and_edited_from_it(club, phone, scoring):
    club.play_rubber("9 4")
    club.play_rubber("13")

    def evening():
        return phone.open(f"{scoring}/{TONIGHT}")

    ids = [each["id"] for each in evening().html.select("[id]")]
    assert len(ids) == len(set(ids))
    for label in ("Correct 1", "Add a forgotten deal"):
        back = evening().follow(label).press("Show the effect", tricks="7").press("Confirm")
        assert back.path.startswith(f"{scoring}/{TONIGHT}")
    assert [entry.deal.ns_tricks for entry in club.rubber(1).entries] == [7, 4, 7]
    evening().press("Save", note="Cake")
    assert [each.note for each in club.rubbers()] == ["Cake", ""]
    evening().press("Strike out this rubber")
    assert [each.id for each in club.rubbers()] == [2]
    evening().press("Restore this rubber")
    evening().press("Play on")
    assert club.rubber().id == 1


def test_years_under_one_date_take_several_pages(club, phone, viewing):
    rows = ["2025-03-06,Anna,Bo,Calle,David,1"] * 45
    club.import_file("\n".join(["date,winner_1,winner_2,loser_1,loser_2,points", *rows]), "all")
    pages = [phone.open(f"{viewing}/evenings/2025-03-06")]
    while pages[-1].html.select_one("[rel=next]"):
        pages.append(pages[-1].follow("Later results"))
    links = [[each["href"] for each in page.html.select(".result")] for page in pages]
    assert list(map(len, links)) == [20, 20, 5]
    assert len({each for page in links for each in page}) == 45
    assert text_of(pages[0])[3:] == ["1. Anna +45", "1. Bo +45", "3. Calle −45", "3. David −45"]
