"""Text that is not Unicode, where a single name must tell which alphabet it is in."""

import pytest

from tests.support.files import read


@pytest.mark.parametrize("page", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Åse", "Åsa", "Åshild", "Ørjan", "Bjørn", "José", "Müller"])
def test_one_name_is_read_rightly_and_the_reading_is_told(name, page):
    contents = read(f"date,{name},Bo\n2025-04-03,5,-5".encode(page))
    assert [player.name for player in contents.players] == [name, "Bo"]
    assert contents.remarks[0].endswith(f"which gives: {name}.")
