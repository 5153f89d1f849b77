"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.paper.views import blank_sheet, keepsakes, sheet

VIEWS = sheet, blank_sheet, keepsakes
