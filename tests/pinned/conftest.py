from pathlib import Path

import pytest

RECORDED = Path(__file__).with_name("recorded")


@pytest.fixture
def recorded():
    """Gives the lines of a file in `recorded`. For a new name it writes the file, and fails."""

    def lines_of(name, lines):
        path = RECORDED / name
        if not path.exists():
            path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
            pytest.fail(f"{path} is new. Read it through, and run the test again.")
        return path.read_text(encoding="utf-8").splitlines()

    return lines_of
