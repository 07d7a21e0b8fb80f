from io import BytesIO
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest

from tests.support.foundry import World


@pytest.fixture(scope="session")
def module(bridge):
    """The files in the zip that the bridge serves."""
    packed = build_opener(ProxyHandler({})).open(f"{bridge.address}/downloads/shieldwall-foundry.zip").read()
    with ZipFile(BytesIO(packed)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def foundry(browser, bridge, module):
    """Opens a world. A test fails if any of its browsers has thrown an error."""
    worlds = []

    def open_world(system, *rulesets, campaign=None, on=bridge, generation=13, paired=True, hero=None, **options):
        campaign = campaign or ("gurps4" if system == "gurps" else "d20")
        table = on.campaign(campaign, dict.fromkeys(rulesets, True), options)
        worlds.append(world := World(browser, module, table, system, generation, hero or {}))
        if paired:
            world.connect(world.gm)
        return world

    yield open_world
    for world in worlds:
        world.close()
    assert [error for world in worlds for error in world.errors] == []
