import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorepad.cli import main
from scorepad.files.formats.problems import BadFile
from tests.support.files import places_in, read, refusal
from tests.support.play import deals

SAMPLE = Path(__file__).parent / "samples" / "waiting-1.json"
SAMPLES = [SAMPLE, SAMPLE.with_name("waiting-2.json")]
FILE = json.loads(SAMPLE.read_bytes())
TAP = FILE["taps"][-1]
START = next(tap for tap in FILE["taps"] if "next" in tap)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_that_a_phone_saved_gives_its_rubbers(sample):
    first, second = read(sample.read_bytes()).rubbers
    assert [entry.deal for entry in first.entries] == deals("8+ns3 9 13")
    assert [entry.deal for entry in second.entries] == deals("1 1")
    assert [player.name for player in first.seats] == ["Anna", "Bo", "Calle", "David"]
    assert [player.name for player in second.seats] == ["Anna", "Calle", "Bo", "David"]
    assert "Anna & Calle" in CliRunner().invoke(main, ["score", str(sample)]).output


def test_taps_of_the_first_release_are_only_for_their_own_pad():
    old = json.loads((SAMPLE.parents[3] / "browser/samples/waiting-0001.json").read_bytes())
    for state in (None, {"sides": {}}):
        said = refusal(json.dumps(FILE | {"state": state, "taps": old["taps"]}))
        assert "Import it into the pad that it was saved from." in said


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"format_version": 3}, "from a newer Scorepad"),
        ({"pad": None}, "At pad: A value is missing."),
        ({"taps": []}, "The file holds no deals."),
        ({"taps": [TAP] * 2001}, "at most 2000 taps"),
        ({"taps": [TAP | {"write": str(n)} for n in range(501)]}, "500 for one rubber"),
        ({"taps": [TAP, TAP]}, "At taps[1].write:"),
        ({"taps": [TAP | {"rubber": 0}]}, "At taps[0].rubber: 0 is not possible here."),
        ({"taps": [START | {"present": "1 2 3 4 5 6 7"}]}, "At taps[0].present:"),
        ({"taps": [TAP | {"at": "noon"}]}, "At taps[0].at:"),
        ({"taps": [TAP | {"at": TAP["at"] // 1000}]}, "At taps[0].at:"),
        ({"state": FILE["state"] | {"seats": [1, 1, 2, 3]}}, "The same player has two seats."),
    ],
)
def test_a_fault_is_named(changed, said):
    assert said in refusal(json.dumps(FILE | changed))


@pytest.mark.parametrize("odd", [None, True, -1, 0, 2.5, 1e300, "", "x", "\ud800", [], [[]], {}])
@pytest.mark.parametrize("sample", SAMPLES)
def test_any_value_anywhere_is_read_or_refused(odd, sample):
    file = json.loads(sample.read_bytes())
    for box, key in list(places_in(file)):
        was, box[key] = box[key], odd
        try:
            read(json.dumps(file))
        except BadFile as problem:
            assert problem.message.encode()
        box[key] = was
