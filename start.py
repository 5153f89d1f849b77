"""Start Scorepad, setting it up first if need be. Arguments go to the `scorepad` command."""

import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    hand_over(prepare(".venv", "requirements.txt"), "-P", "-m", "scorepad", *sys.argv[1:])
