"""The sheet says what the history says, in its reader's language."""

from datetime import date


def test_a_deal_is_put_into_words_for_each_reader(club, phone, viewing):
    club.play("8")
    for language, said in (("en", "8 tricks +2"), ("nb", "8 stikk +2"), ("en", "8 tricks +2")):
        page = phone.open(f"{viewing}/sheet", headers={"Accept-Language": language})
        assert page.words(".ledger td.ns p") == said


def test_an_unfinished_rubber_puts_nobody_among_the_totals(club, phone, viewing):
    club.play_rubber("13 13", evening=date(2025, 3, 6))
    club.play_rubber("13", "Eva Bo Calle David", evening=date(2025, 3, 13))
    page = phone.open(f"{viewing}/sheet?from=&to=")
    assert page.words(".tiles") == "Anna +8 Calle +8 Bo −8 David −8"
    headings = page.html.select(".score-sheet section > header p")
    assert [each.text for each in headings] == ["Anna and Calle won, +8", "Unfinished"]
