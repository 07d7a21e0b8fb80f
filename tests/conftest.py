import gc
import os
import sys

import pytest

from tests.support.server import Bridge

# Containers set this, and every start of a bridge would then compile everything again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_collection_finish():
    """Thousands of collected tests would otherwise be searched for garbage, again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def bridge(tmp_path_factory):
    """One bridge for all the tests that do not stop it. Each makes campaigns of its own."""
    with Bridge(tmp_path_factory.mktemp("bridge")) as running:
        yield running


@pytest.fixture
def own_bridge(tmp_path):
    with Bridge(tmp_path) as running:
        yield running
