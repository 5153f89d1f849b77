import pytest

from scorepad.cli import expanded


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Whist [2026].csv", "Whist [2026].csv"),
        ("Whist [2027].csv", "Whist [2027].csv"),
        ("Whist [2026].*", "Whist [2026].csv"),
        ("$GAME ?.csv", "Whist 2.csv"),
        ("http://[::1]:8052", "http://[::1]:8052"),
    ],
)
def test_brackets_are_no_pattern(typed, meant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAME", "Whist")
    for name in ("Whist 2.csv", "Whist [2026].csv"):
        (tmp_path / name).touch()
    assert expanded(["score", typed]) == ["score", meant]
