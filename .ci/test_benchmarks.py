import re
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark needs Linux.")
def test_a_quick_run_reports_figures_against_their_goals(pytestconfig):
    measures = ["deal", "import", "long-jobs", "tables"]
    command = [sys.executable, "-m", "benchmarks", "--quick", "--release=none", *measures]
    run = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, encoding="utf-8", timeout=300
    )

    assert run.returncode == 0, run.stderr
    machine, table = run.stdout.split("\n\n")
    assert re.search(r"\d+ cores.*Python 3\..*SQLite.*Flask.*waitress", machine, re.DOTALL)
    headings, _rule, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()
    )
    assert headings == ["Measure", "Figure", "Goal", "Result"]
    assert [goal for _, _, goal, _ in rows] == ["4×", "0.5×", *["under 1 s"] * 3, "200"]
    assert rows.pop(1)[1:] == ["not measured", "0.5×", ""]
    for _measure, figure, _goal, result in rows:
        assert re.match(r"\d", figure)
        assert result in ("met", "**missed**")
