import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorepad.web.words.short_names import ROOM, short_names, width


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Anna,Bo,Christopher,Åse", "Anna,Bo,Christopher,Åse"),
        ("Anna Kristoffersen,Anna Bergstrømmen,Bo Kristoffersen,Åse", "Anna K.,Anna B.,Bo,Åse"),
        ("Anne-Margrethe Holte,Anne-Margrethe Holme,Bo,Åse", "A. Holte,A. Holme,Bo,Åse"),
        ("Anne-Margrethe,Anne-Marianne,Bo,Åse", "Anne-Margr…,Anne-Maria…,Bo,Åse"),
    ],
)
def test_names_are_shortened_as_people_would(names, short):
    assert short_names(tuple(names.split(","))) == tuple(short.split(","))


ALIKE = st.builds(
    "{}{}{}".format,
    st.sampled_from(["W", "W" * 14]),
    st.text("Wi🂡", max_size=3),
    st.sampled_from(["", " Wi", "W" * 12]),
)


@given(st.lists(ALIKE, min_size=4, max_size=4, unique=True))
def test_four_names_always_fit_and_differ(names):
    short = short_names(tuple(names))
    assert len(set(short)) == 4
    assert max(map(width, short)) <= ROOM
