"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.web import live, rules_choice
from scorepad.web.views import health, home, how_to_play, share

VIEWS = home, share, how_to_play, health, live, rules_choice
