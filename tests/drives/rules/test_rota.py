from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from scorepad.drives.rules.rota import Attendance, Field, plan_rounds

FROM_3, UNTIL_3 = frozenset(range(3, 61)), frozenset({1, 2})


def field(listed, keeps_partners=False, **others):
    """`c13={...}` says more about card 13, which may be a latecomer's."""
    cards = range(1, max([listed, *(int(name[1:]) for name in others)]) + 1)
    return Field([Attendance(c, **others.get(f"c{c}", {})) for c in cards], listed, keeps_partners)


@given(st.integers(4, 200), st.integers(1, 60), st.booleans())
def test_nobody_sits_out_twice_before_everyone_has_once(players, hands, keeps_partners):
    players -= players % 2 * keeps_partners
    times = Counter(dict.fromkeys(range(1, players + 1), 0))
    for plan in plan_rounds(field(players, keeps_partners), hands):
        assert (plan.tables, len(set(plan.out))) == divmod(players, 4)
        times.update(plan.out)
        assert max(times.values()) - min(times.values()) <= 1


def test_the_last_on_the_list_sit_out_first_and_take_the_next_ones_seats():
    first, second = plan_rounds(field(10), 2)
    assert (first.out, second.out) == ((9, 10), (7, 8))
    assert (second.going, second.coming) == ((7, 8), (9, 10))


def test_fixed_partners_sit_out_together():
    assert [plan.out for plan in plan_rounds(field(10, True), 3)] == [(9, 10), (6, 8), (5, 7)]


def test_a_latecomer_sits_out_first_and_then_waits_for_the_others():
    rounds = plan_rounds(field(5, c6={"away": UNTIL_3}), 7)
    assert [plan.out for plan in rounds[:5]] == [(5,), (4,), (3, 6), (1, 2), (4, 5)]


def test_a_latecomer_in_a_leavers_place_disturbs_nobody():
    rounds = plan_rounds(field(8, c2={"away": FROM_3}, c9={"away": UNTIL_3, "replaces": 2}), 3)
    assert (rounds[2].places, rounds[2].going, rounds[2].coming) == ({2: 9}, (), ())


def test_tables_open_and_close():
    late = plan_rounds(field(7, c8={"away": UNTIL_3}), 3)
    early = plan_rounds(field(8, c8={"away": FROM_3}), 3)
    assert [[plan.tables for plan in rounds] for rounds in (late, early)] == [[1, 1, 2], [2, 2, 1]]


def test_the_last_on_the_list_fills_in_for_one_who_did_not_come():
    [plan] = plan_rounds(field(9, c2={"away": FROM_3 | UNTIL_3}), 1)
    assert plan.coming == (1, 3, 9, 4, 5, 7, 6, 8)


def test_one_who_is_left_without_a_partner_sits_out_until_another_is():
    rounds = plan_rounds(field(12, True, c1={"away": FROM_3}, c6={"away": FROM_3 - {3}}), 4)
    assert 3 in rounds[2].out
    assert (rounds[3].tables, len(rounds[3].out)) == (2, 2)


def test_one_who_stays_at_a_table_never_sits_out():
    assert all(5 not in plan.out for plan in plan_rounds(field(5, c5={"stays": True}), 12))
