import pytest

from tests.support.hardship import cap_memory_and_time, faults
from tests.support.programs import self_signed
from tests.support.server import Bridge


@pytest.fixture(scope="module")
def capped_bridge(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("bridge"), preexec_fn=cap_memory_and_time) as running:
        yield running


@pytest.fixture
def bridge(capped_bridge):
    """Here the shared bridge has little memory and time, and must never log a traceback."""
    earlier = len(faults(capped_bridge))
    yield capped_bridge
    capped_bridge.hang_up()
    assert faults(capped_bridge)[earlier:] == []


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return self_signed(tmp_path_factory.mktemp("tls"))
