import os
from io import BytesIO
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

from tests.support.foundry import LINK, EmbeddedTable, World, eventually, standalone_module


def pytest_configure(config):
    config.addinivalue_line("markers", "both_bridges: always run against the embedded bridge too")
    config.addinivalue_line("markers", "server_only: about pairing, or a server that comes and goes")


def pytest_generate_tests(metafunc):
    """Python starts afresh in each embedded test's browser, so only SHIELDWALL_BOTH_BRIDGES=1 runs them all."""
    if "foundry" in metafunc.fixturenames:
        marked = metafunc.definition.get_closest_marker
        both = marked("both_bridges") or (os.environ.get("SHIELDWALL_BOTH_BRIDGES") and not marked("server_only"))
        metafunc.parametrize("bridge_kind", ["server", "embedded"] if both else ["server"])


@pytest.fixture(scope="session")
def module(bridge):
    """The files in the zip that the bridge serves."""
    packed = build_opener(ProxyHandler({})).open(f"{bridge.address}/downloads/shieldwall-foundry.zip").read()
    with ZipFile(BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def foundry(browser, bridge, module, bridge_kind):
    """Opens a world, with its campaign as `table`. A test fails if any of its browsers has thrown an error."""
    worlds = []

    def open_world(system, *rulesets, campaign=None, on=bridge, paired=True, **options):
        seating = {name: options.pop(name) for name in ("generation", "modules", "hero") if name in options}
        files = standalone_module() if bridge_kind == "embedded" else module
        worlds.append(world := World(browser, files, system, **seating))
        native, rulesets = "gurps4" if world.system == "gurps" else "d20", dict.fromkeys(rulesets, True)
        if bridge_kind == "server":
            world.table = on.campaign(campaign or native, rulesets, options)
            if paired:
                world.pair_unseen()
            return world
        world.gm.connected().click("Close")
        if campaign:
            EmbeddedTable(world).gm.do("create-campaign", system=campaign, name="Test")
            eventually(lambda: world.gm.run(f"return (await {LINK}).link.table.welcome.system"), campaign)
        world.table = EmbeddedTable(world)
        world.table.gm.do("configure", rulesets=rulesets, options=options)
        world.settle()
        world.table.gm.drain()
        return world

    yield open_world
    for world in worlds:
        world.close()
    assert [error for world in worlds for error in world.errors] == []
