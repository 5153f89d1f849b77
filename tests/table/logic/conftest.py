import pytest

from tests.support.memory import Memory
from tests.support.page import Page


@pytest.fixture
def memory():
    return Memory.started()


@pytest.fixture
def anna(memory):
    return Page(memory, "Anna")


@pytest.fixture
def bo(memory):
    return Page(memory, "Bo")
