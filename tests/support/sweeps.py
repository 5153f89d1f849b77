"""A sweep makes one check over many pages, sizes, seeds or browsers: `run_tests.py -m sweep`.

The ordinary run makes the same check in a few of those cases.
"""

import os
from itertools import product

import pytest

EVENINGS = int(os.environ.get("SCOREPAD_EVENINGS", "300"))
"""How many seeded evenings a sweep plays. Other seeded sweeps grow in proportion."""


def swept(*cases):
    """Parameters for the sweep alone. A tuple is a case with several arguments."""
    spread = (case if isinstance(case, tuple) else (case,) for case in cases)
    return [pytest.param(*case, marks=pytest.mark.sweep) for case in spread]


def crossed(**choices):
    """Run with each value at least once, and in the sweep with every other combination."""
    lists = [list(values) for values in choices.values()]
    few = [tuple(each[n % len(each)] for each in lists) for n in range(max(map(len, lists)))]
    others = (case for case in product(*lists) if case not in few)
    return pytest.mark.parametrize(list(choices), [*few, *swept(*others)])


def few_and_many(name, few, many):
    """Run with a small number, and in the sweep with a large one."""
    marks = [pytest.mark.sweep, pytest.mark.timeout(3 * max(EVENINGS, 300))]
    return pytest.mark.parametrize(name, [few, pytest.param(many, marks=marks)])
