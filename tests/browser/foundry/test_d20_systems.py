"""Old-School Essentials, Swords & Wizardry and D&D 5e, played from their own sheets."""

import pytest
from playwright.sync_api import expect

from tests.support.foundry import BRAND, ORC, YSOLDE

SYSTEMS = [("ose", 13), ("swords-wizardry", 13), ("swords-wizardry@4.0", 14), ("dnd5e@5.3.3", 13), ("dnd5e", 14)]


@pytest.mark.parametrize(("system", "generation"), SYSTEMS)
def test_a_whole_exchange_at_a_table_of_two_gms_and_two_players(foundry, system, generation):
    world = foundry(system, "splinter-classic", generation=generation)
    gm, cogm, ann, bob = world.gm, world.connect(world.join("cogm")), world.join("ann"), world.join("bob")
    bare = 13 if world.system == "dnd5e" else 14
    world.bridge_has(BRAND, "ac", bare)

    world.hit(5)
    expect(ann.questions).to_contain_text("Splinter your shield")
    expect(ann.questions).to_contain_text("Take 5")
    expect(ann.questions).to_contain_text("Decides by itself in")
    assert [seat.questions.count() for seat in (gm, cogm, bob)] == [0, 0, 0]
    ann.choose("Take the blow")
    bob.sees(BRAND, hp=3)

    world.hit(7)
    ann.choose("Splinter it")
    expect(bob.cards.last).to_contain_text("Brand · Medium Shield: destroyed")
    bob.sees(BRAND, hp=3, ac=bare, icons=["shieldwall-broken"])
    world.bridge_has(BRAND, "ac", bare)

    cogm.click("Undo")
    bob.sees(BRAND, ac=15, icons=[])
    expect(bob.cards.last).to_contain_text("Undone")
    gm.click("Undo")
    bob.sees(BRAND, hp=8)

    world.hit(4, at="orc", by="brand", seat=ann)
    bob.sees(ORC, hp=133)
    world.settle()
    assert [bob.cards.count(), bob.hit_points(BRAND), bob.hit_points(ORC)] == [3, 8, 133]
    assert [seat.notices.filter(has_not_text="is newer").all_inner_texts() for seat in (gm, cogm, ann, bob)] == [[]] * 4


@pytest.mark.parametrize(("system", "generation"), SYSTEMS)
@pytest.mark.server_only
def test_with_no_bridge_the_game_system_does_what_it_always_did(foundry, system, generation):
    world = foundry(system, generation=generation, paired=False)
    world.hit(5)
    ann = world.join("ann")
    world.hit(3, at="orc", by="brand", seat=ann)
    ann.skip(5)  # Her browser may ask whether any GM's has a bridge.
    world.gm.sees(BRAND, hp=3)
    world.gm.sees(ORC, hp=134)
    assert world.gm.cards.count() == world.gm.notices.filter(has_not_text="is newer").count() == 0


def test_hitting_an_unlinked_token_hurts_neither_its_twin_nor_its_parent(foundry):
    world = foundry("ose")
    world.place("twin", "orc")
    world.hit(4, at="orc", by="brand")
    world.gm.sees(ORC, hp=133)
    world.bridge_has("Scene.field.Token.twin.Actor.orc", "hp", 137)
    assert world.gm.hit_points("Actor.orc") == world.gm.hit_points("Scene.field.Token.twin.Actor.orc") == 137

    world.gm.run("await canvas.tokens.get('twin').delete()")
    world.bridge_has("Scene.field.Token.twin.Actor.orc", "hp", None)
    assert ORC in world.table.state()


def test_healing_hand_edits_and_macros_meet_no_shield(foundry):
    world = foundry("ose", "splinter-classic")
    gm = world.gm
    gm.roll("attack", "orc", [18, 2], at="brand")
    gm.update(BRAND, {"system.hp.value": 4})
    gm.page.locator(".chat-target").click(button="right")
    gm.click("Apply as healing")
    gm.sees(BRAND, hp=6)
    gm.run("await fromUuidSync($[0]).applyDamage(3)", BRAND)
    world.bridge_has(BRAND, "hp", 3)
    assert gm.cards.count() == gm.questions.count() == 0

    gm.page.locator(".chat-target").click(button="right")
    gm.click("Apply as damage")
    expect(gm.questions).to_contain_text("It does 2 damage (1d8)")


def test_a_spell_meets_no_shield(foundry):
    world = foundry("swords-wizardry", "splinter-classic")
    world.gm.roll("attack", "orc", [18, 3], "spell", at="brand")
    world.bridge_has(BRAND, "hp", 5)
    assert world.gm.cards.count() == world.gm.questions.count() == 0


def test_poison_and_saving_throws_meet_no_shield(foundry):
    world = foundry("dnd5e", "splinter-classic")
    gm = world.gm
    gm.roll("attack", "orc", [18, 1], {"fire": "1d6"}, "save", at="brand")
    gm.click("Apply")
    gm.sees(BRAND, hp=7)
    gm.roll("attack", "orc", [18, 4, 2], {"piercing": "1d8", "poison": "1d4"}, at="brand")
    gm.click("Apply")
    expect(gm.questions).to_contain_text("It does 4 damage (1d8)")
    gm.choose("Splinter it")
    gm.sees(BRAND, hp=5, icons=["shieldwall-broken"])
    expect(gm.cards).to_contain_text("No shield stops its other 2 damage")
    gm.click("Undo")
    gm.sees(BRAND, hp=7, icons=[])


def test_what_gets_past_goes_through_resistance_and_temporary_hit_points_once(foundry):
    world = foundry("dnd5e")
    gm = world.gm
    gm.update(BRAND, {"system.attributes.hp.temp": 3, "system.traits.dr.value": ["slashing"]})
    world.hit(8)
    gm.sees(BRAND, hp=7)
    gm.click("Undo")
    gm.sees(BRAND, hp=8)
    assert gm.run("return fromUuidSync($[0]).system.attributes.hp.temp", BRAND) == 3


@pytest.mark.parametrize(
    ("system", "button"), [("dnd5e", "Double"), ("swords-wizardry@3.3", "double"), ("swords-wizardry@4.0", "double")]
)
def test_damage_that_the_gm_adjusts_still_meets_the_shield(foundry, system, button):
    world = foundry(system, "splinter-classic", generation=14)
    if world.system == "swords-wizardry":
        world.gm.set(world.system, "dmAppliesDamage", True)
    world.gm.roll("attack", "orc", [18, 7], at="brand")
    world.gm.click(button)
    expect(world.gm.questions).to_contain_text("It does 14 damage")


def test_dice_that_the_bridge_cannot_read_are_played_as_their_total(foundry):
    world = foundry("dnd5e")
    world.gm.roll("attack", "orc", [18, 2, 3], {"slashing": "2d6r<3"}, at="brand")
    world.gm.click("Apply")
    expect(world.gm.cards).to_contain_text("It does 5 damage")
    assert (world.gm.hit_points(BRAND), world.gm.notices.count()) == (3, 0)


@pytest.mark.parametrize("system", ["ose", "swords-wizardry"])
def test_a_natural_twenty_is_a_critical_if_the_campaign_has_them(foundry, system):
    world = foundry(system, criticals="double-damage")
    world.hit(3, natural=20)
    world.gm.sees(BRAND, hp=2)


@pytest.mark.both_bridges
def test_simultaneous_prompts_keep_apart_and_blows_on_one_defender_queue(foundry):
    world = foundry("ose", "splinter-classic")
    ann, bob = world.join("ann"), world.join("bob")
    world.hit(2)
    world.hit(3, at="ysolde")
    world.hit(4)
    bob.choose("Take the blow")
    bob.sees(YSOLDE, hp=5)
    expect(ann.questions).to_contain_text("It does 2 damage")
    ann.choose("Take the blow")
    expect(ann.questions).to_contain_text("It does 4 damage")
    ann.choose("Splinter it")
    ann.sees(BRAND, hp=6, icons=["shieldwall-broken"])


def test_a_card_lands_once_unless_it_is_undone_or_the_gm_insists(foundry):
    world = foundry("ose")
    world.hit(3)
    world.gm.sees(BRAND, hp=5)
    world.gm.click("Apply")
    expect(world.gm.page.get_by_text("applied to Brand already")).to_be_visible()
    world.gm.click("No")
    world.gm.click("Undo")
    world.gm.sees(BRAND, hp=8)
    world.gm.click("Apply")
    world.gm.sees(BRAND, hp=5)
    world.gm.click("Apply")
    world.gm.click("Yes")
    world.gm.sees(BRAND, hp=2)


def test_a_shield_keeps_its_wear_when_it_is_put_away_or_changed_for_another(foundry):
    world = foundry("ose", "shield-hardness")
    gm = world.gm
    world.bridge_has(BRAND, "shield.id", "Item.shield")
    world.table.gm.do("put", combatant={"id": BRAND, "shield": {"damage": 3}})
    gm.update(f"{BRAND}.Item.shield", {"system.equipped": False})
    world.bridge_has(BRAND, "shield.carry", "stowed")

    steel = {"type": "shield", "equipped": True, "ac": {"value": 1}, "aac": {"value": 1}}
    gm.run(
        "await Item.create($[0], $[1])", {"id": "b", "name": "Shield, steel", "type": "armor", "system": steel}, BRAND
    )
    world.bridge_has(BRAND, "shield.material", "steel")
    gm.run("await fromUuidSync($[0]).delete()", f"{BRAND}.Item.b")
    gm.update(f"{BRAND}.Item.shield", {"system.equipped": True})
    world.bridge_has(BRAND, "shield.carry", "ready")
    world.bridge_has(BRAND, "shield.damage", 3)


def test_a_descending_campaign_gets_descending_armour_class(foundry):
    world = foundry("ose", armour_class="descending")
    world.bridge_has(BRAND, "ac", 5)
    world.table.gm.do("configure", options={"armour_class": "ascending"})
    world.bridge_has(BRAND, "ac", 14)


def test_a_second_shield_may_be_equipped_before_the_first_is_put_away(foundry):
    world = foundry("dnd5e")
    magic = {
        "type": {"value": "shield"},
        "equipped": True,
        "magicAvailable": True,
        "armor": {"value": 3, "magicalBonus": "1"},
    }
    world.bridge_has(BRAND, "shield.id", "Item.shield")
    world.gm.run(
        "await Item.create($[0], $[1])", {"id": "b", "name": "Shield +1", "type": "equipment", "system": magic}, BRAND
    )
    world.settle()
    world.gm.update(f"{BRAND}.Item.shield", {"system.equipped": False})
    world.bridge_has(BRAND, "shield.magic", 1)
    world.gm.sees(BRAND, ac=16)
    world.bridge_has(BRAND, "ac", 13)


def test_a_fighter_is_offered_the_weapons_on_the_sheet_to_sacrifice(foundry):
    world = foundry("ose", "sacrifice")
    world.gm.open_token("brand")
    world.gm.click("Shield and gear…")
    world.gm.page.get_by_text("Scores and weapons").click()
    world.gm.page.get_by_label("Fighter").check()
    world.bridge_has(BRAND, "fighter", True)
    ann = world.join("ann")
    world.hit(5)
    assert "5 damage" not in ann.questions.inner_text()
    ann.choose("Sword")
    expect(ann.cards).to_contain_text("Brand puts the Sword in the way")
    assert ann.hit_points(BRAND) == 8 - world.table.gm.expect("resolved")["injury"]


def test_with_the_gms_buttons_of_version_3_3_damage_lands_once_and_only_on_the_click(foundry):
    world = foundry("swords-wizardry@3.3")
    gm = world.gm
    gm.set("swords-wizardry", "dmAppliesDamage", True)
    world.hit(3)
    world.settle()
    assert (gm.hit_points(BRAND), gm.cards.count()) == (8, 0)
    gm.click("damage")
    expect(gm.cards).to_contain_text("Orc hits Brand with the Axe")
    expect(gm.page.locator(".apply-damage")).to_have_count(0)
    assert gm.hit_points(BRAND) == 5
    world.hit(2)
    gm.click("heal")
    gm.sees(BRAND, hp=7)


@pytest.mark.server_only
def test_those_buttons_work_as_ever_with_no_bridge(foundry):
    world = foundry("swords-wizardry@3.3", paired=False)
    world.gm.set("swords-wizardry", "dmAppliesDamage", True)
    world.hit(3)
    world.gm.click("double")
    world.gm.sees(BRAND, hp=2)


def test_the_selected_token_is_the_attacker_only_if_the_weapon_is_its_own(foundry):
    world = foundry("swords-wizardry")
    for selected, attacker in [("brand", "Orc"), ("ysolde", "Orc"), ("twin", "Twin")]:
        if selected == "twin":
            world.place("twin", "orc")
        world.gm.select(selected)
        world.hit(1)
        assert world.table.gm.expect("resolved")["steps"][0]["text"].startswith(f"{attacker} hits Brand")


def test_a_helm_turns_a_critical_that_5e_has_rolled_into_an_ordinary_hit(foundry):
    world = foundry("dnd5e", "helms", hero={"hp": 30})
    world.bridge_has(BRAND, "hp", 30)
    world.gm.roll("attack", "orc", [20, 3, 8], {"slashing": "1d8+2"}, at="brand")
    world.gm.click("Apply")
    world.gm.sees(BRAND, hp=17)

    world.table.gm.do("configure", rulesets={"helms": {"critical_chance": 6}})
    world.table.gm.do("put", combatant={"id": BRAND, "helm": {"condition": "intact"}})
    world.gm.roll("attack", "orc", [20, 3, 8], {"slashing": "1d8+2"}, at="brand")
    world.gm.click("Apply")
    world.gm.sees(BRAND, hp=12)
