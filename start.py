"""Start Scorepad, setting it up first if need be. Arguments go to the `scorepad` command.

With none, as after a double-click, it also opens this computer's page in the browser.
"""

import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    python = prepare(".venv", "requirements.txt", or_earlier=True)
    hand_over(python, "-P", "-m", "scorepad", *(sys.argv[1:] or ["--open"]))
