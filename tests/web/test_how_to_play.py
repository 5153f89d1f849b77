import re
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorepad.web.words.lesson import lesson_for
from scorepad.whist.house import read_rules
from scorepad.whist.rules import AMERICAN, LONG, SHORT
from tests.support.games import WITH_TRUMPS

SHOW, COUNT = "Show who wins", "Count the deal"


def cards(words):
    """The fields for "clubs:11 diamonds:13", in the order played."""
    return {
        f"{field}{turn}": value
        for turn, word in enumerate(words.split(), 1)
        for field, value in zip(("suit", "rank"), word.split(":"), strict=True)
    }


def chosen(page, name):
    return [option["value"] for option in page.html.select(f"[name={name}] [selected]")]


@pytest.mark.parametrize(
    ("name", "taught", "left_out"),
    [
        ("short", ["From 4–0 to 4–2.", "1 to 2 a double (2)", "= 6 rubber points"], "may call"),
        ("short-no-honours", ["From 1–4 to 1–5.", "0 a treble (3)"], "top trumps"),
        ("long", ["From 9–0 to 9–2.", "begins a deal at 8", "5 to 9 a single (1)"], "treble"),
        ("american", ["Take 2 of their", "stops at 6", "= 5 points"], "rubber"),
        (
            "short game=7 honours=half",
            ["score 1, and all four score 2", "1 to 3 a double"],
            "call them",
        ),
        ("short deals=12 trumps=hn", ["fixed order", "17 less the losers’ 12"], "rubber"),
        ("long games=3", ["Three games win the rubber", "10–2, 9–10, 10–0, 10–1"], "Two games"),
        ("norwegian", ["bid grand", "24 points (3 over six × 8)", "Some tables differ"], "honours"),
        ("minnesota", ["Before: 0–0. After: −3 to 0.", "a side loses 1 point"], "rubber"),
    ],
)
def test_each_rule_set_is_taught_with_its_own_figures(phone, name, taught, left_out):
    lesson = phone.open(f"/rules?rules={name}").words(".lesson")
    assert [words for words in taught if words not in lesson] == []
    assert left_out not in lesson


EXPLAINED = {
    "en": {
        "trick": "is called a trick",
        "deal": "That is one deal",
        "honours": "called honours",
        "game": "points wins a game",
        "rubber": "is called a rubber",
        "side": "each pair is a side",
        "suit": "has four suits",
        "dealer": "One of you is the dealer",
        "cut": "cuts, by moving",
        "trump": "is called trump",
        "(lead|led)": "To lead is",
        "follow": "follow suit, which means",
        "(double|treble|rubber points)": "kept in rubber points",
        "revoke": "is called a revoke",
        "misdeal": "is called a misdeal",
    },
    "nb": {
        "makker": "makkeren din, den du er på lag med",
        "stikk": "kalles et stikk",
        "giv": "Det er én giv",
        "honnør": "kalles honnører",
        "utgang": "kalles en utgang",
        "robber": "kalles en robber",
        "farge": "i fire farger",
        "giver": "kalles giveren",
        "tar av": "tar av, altså",
        "trumf": "kalles trumf",
        "spil(le|ler|t) ut": "Å spille ut er",
        "følge": "følge farge, altså",
        "(dobbel|tredobbel|robberpoeng)": "regnes i robberpoeng",
        "revoke": "kalles revoke",
        "feil giv": "kalles det feil giv",
    },
}


@pytest.mark.parametrize("code", EXPLAINED)
@pytest.mark.parametrize("name", WITH_TRUMPS)
def test_each_term_is_explained_where_it_is_first_used(phone, name, code):
    page = phone.open(f"/rules?rules={name}&lang={code}")
    assert page.words("h1 + p").startswith(("The aim is", "Målet er"))
    for term, explanation in EXPLAINED[code].items():
        if not WITH_TRUMPS[name].has_rubbers and re.search("r[ou]bber|utgang", term):
            assert not re.search(term, page.words(".lesson"))
            continue
        first = re.search(rf"\b{term}", page.text, re.IGNORECASE).start()
        start = page.text.index(explanation)
        assert start <= first < start + len(explanation), term


@pytest.mark.parametrize("on_a_pad", [False, True])
def test_the_chosen_rules_last_through_both_helpers_and_back(phone, viewing, on_a_pad):
    def back(page):
        return phone.open(page.html.main.find("a", string="How to play")["href"])

    lesson = phone.open(f"{viewing if on_a_pad else ''}/rules").follow("Long whist")
    trick = lesson.follow("Who wins this trick?").press(SHOW)
    trick = trick.press(SHOW, trump="clubs", **cards("clubs:2 clubs:3 clubs:4 clubs:5"))
    deal = back(trick).follow("What does this deal score?").press(COUNT)
    assert "reach 10 points" in back(deal).text
    assert "reach 7 points" in back(deal.follow("American whist")).text


def test_the_examples_follow_the_engine():
    lesson = lesson_for(replace(SHORT, rubber_bonus=4, penalty_size=4))
    assert "= 8 rubber points" in lesson.rubber_sum
    assert tuple(lesson.revoke.after) == (3, 0)


def test_both_helpers_know_nordic_whist(phone):
    trick = phone.open("/rules/trick?rules=swedish")
    assert not trick.values("[name=trump]")
    answer = trick.press(SHOW, **cards("clubs:2 spades:14 clubs:4 hearts:5")).words(".answer")
    assert "South wins with the 4 of Clubs" in answer
    deal = phone.open("/rules/deal?rules=minnesota lost=2")
    answer = deal.press(COUNT, ns="−3", ew="9", contract="ns", tricks="5").words(".answer")
    assert "East–West win the game: 16 points." in answer
    assert deal.press(COUNT, ew="13").status == 400


def test_the_deal_helper_gives_no_honours_without_trumps(phone):
    form = phone.open("/rules/deal?rules=short trumps=hn")
    assert "no trumps" in form.press(COUNT, honours="ns4", trump="none").words(".answer")


def test_the_deal_helper_knows_that_the_deal_in_hand_has_no_trumps(club, phone, viewing):
    club.play_rubber("7", rules=read_rules("short trumps=hn"))
    form = phone.open(f"{viewing}/rules/deal")
    assert "the deal had no trumps" in form.press(COUNT, honours="ns3").words(".answer")
    unticked = form.press(COUNT, honours="ns3", trump=[])
    assert "held 3 honours: 2 points" in unticked.words(".answer")


def test_a_pad_teaches_the_rules_on_its_table_and_leads_to_the_others(phone, club, viewing):
    club.play_rubber("9", rules=LONG)
    page = phone.open(f"{viewing}/rules")
    assert "reach 10 points" in page.text
    other = page.follow("American whist")
    assert other.path.startswith(viewing)
    assert "reach 7 points" in other.text
    assert "other rules: Long whist" in other.words(".notice")
    assert "American whist" in other.follow("What does this deal score?").words(".hint")


def test_an_unknown_rule_set_gives_short_whist(phone):
    assert "reach 5 points" in phone.open("/rules?rules=bridge").text


@pytest.mark.parametrize(
    ("played", "answer", "reason"),
    [
        ("clubs:11 diamonds:13 clubs:4 hearts:14", "Bo wins with the Jack of Clubs", "suit led"),
        ("clubs:11 diamonds:13 clubs:4 spades:2", "Anna wins with the 2 of Spades", "only trump"),
        ("clubs:11 spades:9 spades:10 clubs:2", "David wins with the 10 of", "highest trump"),
    ],
)
def test_the_trick_helper_names_the_winner_the_reason_and_the_next_leader(
    phone, viewing, played, answer, reason
):
    helper = phone.open(f"{viewing}/rules").follow("Who wins this trick?")
    said = helper.press(SHOW, trump="spades", **cards(played)).words(".answer")
    assert said.startswith(answer)
    assert reason in said
    assert said.endswith(f"{answer.split()[0]} leads to the next trick.")


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"suit4": "clubs", "rank4": "11"}, "only one Jack of Clubs"),
        ({"rank3": ""}, "each of the four cards"),
        ({"rank3": "15"}, "each of the four cards"),
        ({"trump": []}, "Choose the trump"),
        ({"leader": "up"}, "Choose who leads"),
    ],
)
def test_a_trick_that_cannot_be_is_refused_with_the_choices_kept(phone, change, problem):
    asked = {"trump": "spades", **cards("clubs:11 diamonds:13 clubs:4 hearts:14")}
    page = phone.open("/rules/trick").press(SHOW, **asked | change)
    assert page.status == 400
    assert problem in page.words("[role=alert]")
    assert chosen(page, "suit2") + chosen(page, "rank2") == ["diamonds", "13"]
    assert not page.html.select(".answer")


def test_the_deal_helper_starts_from_the_table_and_stores_nothing(phone, club, scoring):
    club.play("10")
    before = club.pad
    page = phone.open(f"{scoring}/rules/deal").press(COUNT, tricks="6", honours="ns4")
    assert "Bo & David took 7 tricks: 1 point." in page.words(".steps")
    assert "Anna & Calle held 4 honours." in page.words(".steps")
    assert "Anna & Calle began at 4" in page.words(".steps")
    assert page.words(".answer table") == "Before After Anna & Calle 4 4 Bo & David 0 1"
    assert club.pad == before


def test_after_a_won_rubber_the_deal_helper_starts_from_nought(phone, club, scoring):
    club.play_rubber("8 0", rules=AMERICAN)
    page = phone.open(f"{scoring}/rules/deal")
    assert chosen(page, "ns") + chosen(page, "ew") == ["0", "0"]
    assert not page.html.select("[name=honours]")
    assert "7 points" in page.press(COUNT, tricks="13").words(".answer h2")


def test_the_deal_helper_takes_one_revoke_after_another(phone):
    page = phone.open("/rules/deal").press(COUNT, tricks="5", ew_revokes="take")
    assert page.words(".answer h2") == "The game goes on."
    assert chosen(page, "ew_revokes") == ["take", ""]
    page = page.press(COUNT, ew_revokes=["take", "add"])
    assert len(page.html.select(".steps li")) == 3
    assert page.words(".answer h2") == "North–South win the game: a treble (3)."


@pytest.mark.parametrize(("points", "mentioned"), [("8", True), ("7", False)])
def test_the_deal_helper_points_out_a_call_in_long_whist(phone, points, mentioned):
    page = phone.open("/rules/deal?rules=long").press(COUNT, ew=points, honours="ew3")
    assert ("East–West could have called" in page.text) == mentioned


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("tricks=14", "13 tricks"),
        ("tricks=7&ns=5", "from 0 to 4 points"),
        ("tricks=7&ew=-1&rules=long", "from 0 to 9 points"),
        ("tricks=7&honours=ns5", "who held the honours"),
        ("tricks=7&ns_revokes=add&rules=american", "do not have that penalty"),
        ("tricks=7" + "&ns_revokes=add" * 7, "at most 6 revokes"),
    ],
)
def test_a_deal_that_cannot_be_is_refused_with_its_cause(phone, query, problem):
    page = phone.open(f"/rules/deal?{query}")
    assert page.status == 400
    assert problem in page.words("[role=alert]")


FIELDS = ["rules", "ns", "ew", "tricks", "honours", "ns_revokes", "trump", "leader", "rank1"]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(st.sampled_from(FIELDS), st.text(max_size=4), max_size=2))
def test_no_address_breaks_a_helper(phone, mangled):
    asked = {"tricks": "7", "trump": "clubs", **cards("clubs:2 clubs:3 clubs:4 clubs:5")}
    for helper in ("/rules/trick", "/rules/deal"):
        assert phone.client.get(helper, query_string=asked | mangled).status_code in (200, 400)
