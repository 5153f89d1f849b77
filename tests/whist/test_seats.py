import pytest

from scorepad.whist.seats import BySeat, BySide, Seat, cutter, leader, shuffler


@pytest.mark.parametrize(
    ("seat", "left", "partner", "right", "side"),
    [
        (Seat.NORTH, "east", "south", "west", "ns"),
        (Seat.EAST, "south", "west", "north", "ew"),
        (Seat.SOUTH, "west", "north", "east", "ns"),
        (Seat.WEST, "north", "east", "south", "ew"),
    ],
)
def test_the_dealers_left_shuffles_and_leads_and_the_right_cuts(seat, left, partner, right, side):
    assert (shuffler(seat), leader(seat), cutter(seat)) == (left, left, right)
    assert (seat.partner, seat.side) == (partner, side)


def test_partners_sit_opposite():
    seats = BySeat("Anna", "Bo", "Calle", "David")
    assert seats.partners == BySide(("Anna", "Calle"), ("Bo", "David"))
