"""A pytest plug-in for the two tiers. A test is slow if it is marked `slow`, or needs a browser and is not `quick`."""

import pytest

SHORTEST = ("tests/engine/rulesets/", "tests/engine/systems/", "tests/test_cases.py")


def pytest_addoption(parser):
    parser.addoption(
        "--tier", choices=["quick", "slow", "all"], help="Unset: the quick tests, or all of those that are named."
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: it is in the second tier")
    config.addinivalue_line("markers", "quick: it is in the first tier, although it needs a browser")


def tier_of(item):
    needs_a_browser = item.nodeid.startswith("tests/browser/") and not item.get_closest_marker("quick")
    return "slow" if needs_a_browser or item.get_closest_marker("slow") else "quick"


def only_d20_is_quick(systems):
    """For a long test that every system takes."""
    return [pytest.param(system, marks=() if system == "d20" else pytest.mark.slow) for system in systems]


def tier_asked_for(config):
    nothing_named = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    return config.getoption("tier") or ("quick" if nothing_named and not config.getoption("markexpr") else "all")


def pytest_collection_modifyitems(config, items):
    tier = tier_asked_for(config)
    if tier != "all":
        config.hook.pytest_deselected(items=[item for item in items if tier_of(item) != tier])
        items[:] = [item for item in items if tier_of(item) == tier]
    # The longest go first, so that no worker is left with a long file once the others have finished.
    items.sort(key=lambda item: (not item.nodeid.startswith("tests/browser/"), item.nodeid.startswith(SHORTEST)))
