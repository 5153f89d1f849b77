import subprocess
import sys

LOAD_WHAT_A_RUBBER_NEEDS = """
import sys
import scorepad.reports.messages, scorepad.reports.words
import scorepad.storage.reading, scorepad.storage.taps
print(*sys.modules)
"""


def test_a_plain_rubber_loads_nothing_for_drives_or_files():
    command = [sys.executable, "-c", LOAD_WHAT_A_RUBBER_NEEDS]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "scorepad.pad.taps" in loaded
    unneeded = ("drive", "importing", "exchange")
    ours = [name for name in loaded if name.startswith("scorepad.")]
    assert [name for name in ours if any(part in name for part in unneeded)] == []
