"""A pytest plug-in that seeds every test, and says which seed a failure had."""

import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from bridge.machine import Machine


def seed():
    """The running test's own. The programs that it starts find it in the environment too."""
    return os.environ.get("TEST_SEED", "")


def machine():
    return Machine().seeded(seed())


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=0, help="Other dice and other examples than the usual.")


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    number = config.getoption("seed")
    os.environ["TEST_SEED"] = os.environ["TEST_RUN_SEED"] = str(number)
    if number:
        config.option.hypothesis_seed = number
    usual = {"database": None, "deadline": None, "suppress_health_check": [HealthCheck.too_slow]}
    settings.register_profile("seeded", derandomize=not number, **usual)
    settings.load_profile("seeded")
    # Hypothesis mixes in the constants of whichever of our modules are loaded, and has no setting against it.
    # A test would then get other examples when it is run alone, or after any change to the source.
    providers._get_local_constants = providers.Constants


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """It does not depend on which other tests run, or in what order."""
    os.environ["TEST_SEED"] = f"{item.config.getoption('seed')} {item.nodeid}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        again = f"uv run pytest --seed {item.config.getoption('seed')} '{item.nodeid}'"
        report.sections.append(("Seed", f"To roll the same dice again: {again}"))
    return report
