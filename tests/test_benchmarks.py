import re
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="The benchmark needs Linux.")
def test_a_quick_run_reports_figures_against_their_targets(pytestconfig):
    measures = ["deal", "live", "many-pads", "drive"]
    command = [sys.executable, "-m", "benchmarks", "--quick", *measures]
    run = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, encoding="utf-8", timeout=300
    )

    assert run.returncode == 0, run.stderr
    machine, table = run.stdout.split("\n\n")
    assert re.search(r"\d+ cores.*Python 3\..*SQLite.*Flask.*waitress", machine, re.DOTALL)
    headings, _rule, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()
    )
    assert headings == ["Measure", "Figure", "Target", "Result"]
    targets = [target for _measure, _figure, target, _result in rows if target]
    of_a_drive = ["at most 1.5×", "at most 1.2×", "nothing lost"]
    assert targets == ["at most 3×", "at least 1×", "at most 1.2×", *of_a_drive]
    assert rows[-1][2:] == ["nothing lost", "met"]
    for _measure, figure, target, result in rows:
        assert re.match(r"\d", figure)
        assert result in (("met", "**missed**") if target else ("",))
