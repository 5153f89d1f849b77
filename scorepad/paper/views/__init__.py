"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.paper.views import keepsakes, sheet

VIEWS = sheet, keepsakes
