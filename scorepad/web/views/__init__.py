"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.web import live, rules_choice
from scorepad.web.views import by_name, health, home, how_to_play, share

VIEWS = home, share, by_name, how_to_play, health, live, rules_choice
