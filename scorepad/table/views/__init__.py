"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.table.views import corrections, screen, seating

VIEWS = screen, corrections, seating
