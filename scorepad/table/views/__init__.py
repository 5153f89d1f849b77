"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.table.views import corrections, more, screen, seating

VIEWS = screen, more, corrections, seating
