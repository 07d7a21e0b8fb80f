"""A game system with no adapter: the token's button, the gear window and macros."""

import pytest
from playwright.sync_api import expect

from tests.support.foundry import BRAND, ORC

API = "game.modules.get('shieldwall').api"


@pytest.fixture
def open_world(foundry):
    def opened(*rulesets, **options):
        world = foundry("worldbuilding", *rulesets, **options)
        world.gm.set("shieldwall", "hitPoints", "system.health.value")
        world.bridge_has(ORC, "hp", 137)
        return world

    return opened


def macro(seat, attacker, defender, **fields):
    seat.target(defender)
    return seat.run(
        f"canvas.tokens.controlled = [canvas.tokens.get($[0])]; return {API}.attack($[1])", attacker, fields
    )


def test_a_whole_exchange_from_the_tokens_button(open_world):
    world = open_world("splinter-classic")
    gm, ann = world.gm, world.join("ann")
    gm.open_token("brand")
    gm.click("Shield and gear…")
    gm.page.get_by_label("Stock shield").select_option("Steel shield")
    gm.page.get_by_label("Wears a helm").check()
    world.bridge_has(BRAND, "shield.material", "steel")
    world.bridge_has(BRAND, "helm.condition", "intact")
    gm.click("Close")
    gm.click("Close")

    for choice, hp, icons in [("Take the blow", 3, []), ("Splinter it", 3, ["shieldwall-broken"])]:
        gm.target("brand")
        gm.open_token("orc")
        gm.page.get_by_label("Hits for").fill("5")
        gm.click("Attack")
        ann.choose(choice)
        ann.sees(BRAND, hp=hp, icons=icons)

    expect(gm.cards).to_have_count(2)
    gm.click("Undo", gm.cards.last)
    ann.sees(BRAND, icons=[])
    gm.click("Undo", gm.cards.first)
    ann.sees(BRAND, hp=8)


@pytest.mark.parametrize(
    ("campaign", "stock", "rolls"),
    [
        ("gurps3", "guard", {"attack": 4, "damage": 4}),
        ("opposed", "soldier", {"attack": 24, "defence": 2, "damage": 4}),
    ],
)
def test_stock_scores_and_a_macro_play_the_other_systems(open_world, campaign, stock, rolls):
    world = open_world(campaign=campaign)
    gm = world.gm
    for token in ("orc", "brand"):
        gm.open_token(token)
        gm.click("Shield and gear…")
        gm.page.get_by_text("Scores and weapons").click()
        gm.page.get_by_label("Stock scores").select_option(stock.title())
        expect(gm.page.locator("legend").first).to_be_visible()
        gm.click("Close")
        gm.click("Close")
    weapon = world.table.state()[BRAND]["weapons"][0]["name"]
    assert macro(gm, "brand", "orc", weapon=weapon, rolls=rolls)
    injury = world.table.gm.expect("resolved")["injury"]
    assert injury > 0
    gm.sees(ORC, hp=137 - injury)
    gm.click("Undo")
    gm.sees(ORC, hp=137)


def test_a_players_macro_has_a_players_rights(open_world):
    world = open_world()
    world.table.gm.do("put", combatant={"id": BRAND, "weapons": [{"name": "sword", "damage": "1d8"}]})
    ann, bob = world.join("ann"), world.join("bob")
    assert not macro(bob, "brand", "orc", weapon="sword")
    assert not macro(ann, "brand", "orc", weapon="sword", rolls={"attack": 20})
    assert not macro(ann, "brand", "orc", weapon={"name": "sword", "damage": 99})
    assert not bob.run(f"return {API}.act('drop', fromUuidSync($[0]))", BRAND)
    assert not macro(ann, "brand", None, weapon="sword")
    expect(ann.notices.last).to_contain_text("target exactly one")

    ann.target("orc")
    ann.open_token("brand")
    ann.click("Attack")
    expect(bob.cards).to_contain_text("Brand attacks Orc with the sword")


def test_a_wrong_path_to_hit_points_is_named(foundry):
    world = foundry("worldbuilding")
    assert not macro(world.gm, "orc", "brand", weapon={"damage": "1d6"})
    expect(world.gm.notices).to_contain_text("Orc has no hit points at system.attributes.hp.value")


def test_a_shields_figures_are_typed_once_and_outlast_sheet_changes(foundry):
    world = foundry("gurps")
    gm = world.gm
    gm.open_token("brand")
    gm.click("Shield and gear…")
    gm.page.get_by_label("Stock shield").select_option("Large shield")
    expect(gm.page.get_by_label("DR", exact=True)).to_have_value("9")
    gm.page.get_by_label("DR", exact=True).fill("11")
    gm.page.keyboard.press("Tab")
    gm.update(BRAND, {"system.HP.value": 2})
    world.bridge_has(BRAND, "hp", 2)
    shield = world.table.state()[BRAND]["shield"]
    assert (shield["name"], shield["dr"], shield["hp"]) == ("Medium Shield", 11, 60)


def test_a_monsters_typed_armour_class_loses_the_shield_and_gets_it_back(foundry):
    world = foundry("ose", "splinter-classic")
    gm = world.gm
    gm.update(ORC, {"system.hp.value": 2})
    gm.open_token("orc")
    gm.click("Shield and gear…")
    gm.page.get_by_label("Stock shield").select_option("Tower shield")
    world.bridge_has(ORC, "ac", 13)
    world.hit(5, at="orc", by="brand")
    gm.sees(ORC, hp=2, ac=13, icons=["shieldwall-broken"])
    gm.click("Make it as new")
    gm.sees(ORC, ac=15, icons=[])
    world.bridge_has(ORC, "ac", 13)
