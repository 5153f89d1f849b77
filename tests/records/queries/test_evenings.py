from datetime import date


def years_and_evenings(phone, club):
    page = phone.open(f"{club.viewing}/history").html
    years = [int(link.get_text()) for link in page.select(".years a")]
    return years, [date.fromisoformat(each["datetime"]) for each in page.select(".evening time")]


def test_evenings_and_years_are_those_of_rubbers_and_past_results_together(club, phone):
    assert years_and_evenings(phone, club) == ([], [])
    rubbers = [date(1900, 5, 1), date(2019, 1, 1), date(2020, 1, 1), date(2020, 1, 1)]
    past = [date(2015, 6, 1), date(2019, 12, 31), date(2020, 1, 1)]
    for day in rubbers:
        club.play_rubber("7", evening=day)
    for day in past:
        club.add_past(day, "Anna=1 Bo=-1")
    club.play_rubber("")
    years, evenings = years_and_evenings(phone, club)
    assert years == [2020, 2019, 2015, 1900]
    assert evenings == [past[2], past[1], rubbers[1], past[0], rubbers[0]]
