import pytest

from tests.support.skirmish import skirmish


@pytest.fixture
def table(bridge):
    return skirmish(bridge)


@pytest.fixture
def player(table):
    return table.player("Player", "hero")
