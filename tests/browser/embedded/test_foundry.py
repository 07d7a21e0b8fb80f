"""The standalone Foundry module, from its built zip, with no Python bridge running unless a test pairs with one."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.embedded import SILENT_SECONDS, START_SECONDS
from tests.support.foundry import BRAND, LINK, World, eventually, standalone_module
from tests.support.server import Table, shieldwall

SPLINTERING = "Shields Shall Be Splintered"


@pytest.fixture
def world(browser):
    opened = World(browser, standalone_module(), "ose")
    yield opened
    opened.close()
    assert opened.errors == []


def tick_splintering(gm):
    """The window opens by itself in a new world."""
    gm.connected().page.get_by_role("checkbox", name=SPLINTERING).first.check()
    eventually(lambda: rulesets(gm), ["splinter-classic"])


def rulesets(seat):
    return seat.run(f"return Object.keys((await {LINK}).link.table?.rulesets ?? {{}})")


def splinter(world, seat):
    world.hit(5)
    seat.choose("Splinter it")
    seat.sees(BRAND, hp=8, ac=14, icons=["shieldwall-broken"])


def test_install_enable_tick_and_splinter_then_reload_change_browser_and_undo(world):
    gm, ann = world.gm, world.join("ann")
    tick_splintering(gm)
    gm.click("Close")
    splinter(world, ann)
    expect(ann.cards).to_contain_text("Medium Shield: destroyed")

    gm.page.reload()
    gm.connected().open_token("brand")
    expect(gm.page.get_by_role("dialog")).to_contain_text("Medium Shield: destroyed")

    world.contexts.pop("gm").close()
    cogm = world.join("cogm").connected()
    assert rulesets(cogm) == ["splinter-classic"]
    cogm.click("Undo")
    ann.sees(BRAND, hp=8, ac=15, icons=[])

    fetched = ann.run("return performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in fetched if "/embedded" in name or "/worlds/" in name] == []
    (stored,) = world.server.files
    assert Path(stored).name not in json.dumps(world.server.log)
    assert cogm.notices.count() == 0


def test_a_missing_campaign_file_stops_play_until_the_gm_starts_afresh(world):
    gm = world.gm
    tick_splintering(gm)
    assert gm.run("return folderSettings") == {"worlds/test-world/shieldwall": {"private": True}}
    world.settle()
    world.server.files.clear()
    gm.page.reload()
    expect(gm.notices.first).to_contain_text("campaign file is not in", timeout=1000 * START_SECONDS)
    assert world.server.files == {}
    gm.click("Yes")
    assert rulesets(gm.connected()) == []
    assert len(world.server.files) == 1


def test_a_blow_makes_one_save_or_two_with_a_question(world):
    def saves():
        world.settle()
        (text,) = world.server.files.values()
        return int(text.split()[1])

    gm = world.gm
    tick_splintering(gm)
    gm.click("Close")
    world.hit(1)
    gm.choose("Take the blow")
    gm.sees(BRAND, hp=7)
    before = saves()
    world.hit(5)
    gm.choose("Splinter it")
    gm.sees(BRAND, hp=7, ac=14)
    assert saves() == before + 2
    world.hit(2)
    gm.sees(BRAND, hp=5)
    assert saves() == before + 3


def test_a_blow_struck_while_python_starts_waits_for_it(world):
    gm, ann = world.gm, world.join("ann")
    tick_splintering(gm)
    held = []
    gm.page.route("**/runtime.json", lambda route: held.append(route))
    gm.page.reload()
    expect(gm.light).to_contain_text("Starting")
    world.hit(5)
    assert gm.hit_points(BRAND) == 8
    eventually(lambda: gm.run("return 1") and len(held), 1)
    held[0].continue_()
    gm.page.unroute("**/runtime.json")
    gm.connected()
    expect(ann.questions).to_contain_text("It does 5 damage")


def test_another_gms_browser_takes_over_in_the_middle_of_a_question(world):
    tick_splintering(world.gm)
    world.gm.click("Close")
    cogm, ann = world.join("cogm").connected(), world.join("ann")
    world.hit(3)
    expect(ann.questions).to_contain_text("3 damage")
    world.contexts.pop("gm").close()
    ann.choose("Take the blow")
    cogm.skip(SILENT_SECONDS)
    ann.sees(BRAND, hp=5)
    world.settle(cogm)
    assert (ann.cards.count(), ann.hit_points(BRAND)) == (1, 5)


def test_if_the_campaign_cannot_be_stored_the_gm_is_told_and_damage_applies_as_usual(world):
    gm = world.gm
    tick_splintering(gm)
    gm.click("Close")
    world.settle()
    world.server.disk_full = True
    world.hit(5)
    gm.sees(BRAND, hp=3)
    expect(gm.notices.first).to_contain_text("Foundry did not store it")
    assert gm.cards.count() == gm.questions.count() == 0
    world.server.disk_full = False
    assert rulesets(gm.connected()) == ["splinter-classic"]


def test_the_console_opens_inside_and_the_campaign_moves_to_a_server_and_back(world, own_bridge, tmp_path):
    gm = world.gm
    tick_splintering(gm)
    gm.click("Rules and house rules")
    console = gm.page.frame_locator("iframe")
    expect(console.get_by_text(SPLINTERING).filter(visible=True).first).to_be_visible()
    gm.click("Close")
    gm.click("Close")
    splinter(world, gm)

    gm.light.click()
    gm.click("Campaign")
    with gm.page.expect_download() as download:
        console.get_by_role("button", name="Export the campaign").click()
    download.value.save_as(file := tmp_path / "campaign.json")
    gm.click("Close")
    gm.click("Close")
    own_bridge.kill()
    assert shieldwall("campaign", "import", file, "--data", own_bridge.data).returncode == 0
    own_bridge.start()
    (campaign,) = own_bridge.host().welcome["campaigns"]
    world.table = Table(own_bridge, campaign["id"], own_bridge.host_token)
    world.connect(gm)
    assert world.table.state()[BRAND]["shield"]["condition"] == "destroyed"

    # A GM who has not pasted the pairing starts no campaign of their own.
    expect(world.join("cogm").light).to_contain_text("Click to connect")

    world.table.gm.do("put", combatant={"id": BRAND, "shield": {"condition": "intact"}})
    gm.sees(BRAND, icons=[])
    file.unlink()
    assert shieldwall("campaign", "export", campaign["id"], "--to", file, "--data", own_bridge.data).returncode == 0
    gm.light.click()
    gm.click("Run in this browser instead")
    gm.click("Yes")
    gm.sees(BRAND, icons=["shieldwall-broken"])
    gm.click("Campaign")
    console.locator("input[type=file]").set_input_files(file)
    console.get_by_role("button", name="Replace", exact=True).click()
    gm.sees(BRAND, icons=[])


def test_a_world_that_was_paired_before_the_module_could_run_alone_stays_paired(world, bridge):
    gm, table = world.gm.connected(), bridge.campaign()
    world.settle()
    gm.page.close()
    world.server.files.clear()
    # As the released module left it: a ledger, a pairing in one browser, and no word on which bridge is in use.
    world.server.log[:] = [packet for packet in world.server.log if packet.get("id") != "shieldwall.bridge"]
    pairings = json.dumps(json.dumps({"test-world": table.pairing()}))
    world.contexts["gm"].add_init_script(f"localStorage.setItem('shieldwall.pairings', {pairings})")

    expect(world.join("cogm").light).to_contain_text("Click to connect")
    world.join("gm").connected()
    eventually(lambda: BRAND in table.state(), True)
    assert world.server.files == {}
