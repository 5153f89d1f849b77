"""The pages. Each module in `VIEWS` has a blueprint, which the factory registers."""

from scorepad.files.views import exports, files, imports

VIEWS = exports, files, imports
