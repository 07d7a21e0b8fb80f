"""Bridges that stop or stall, people who leave, and undoing after other things have happened."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.foundry import BRAND, ORC, YSOLDE, eventually

CONNECTED = "Shieldwall: Connected"
PATIENT_SECONDS, RETRY_SECONDS = 5, 3
"""How long the module waits for the bridge, and the longest that it waits before it connects again."""


@pytest.fixture
def fragile(foundry, own_bridge):
    return foundry("ose", "splinter-classic", on=own_bridge)


def come_back(world):
    world.gm.skip(RETRY_SECONDS)
    expect(world.gm.light).to_have_accessible_name(CONNECTED)
    world.settle()


@pytest.mark.server_only
def test_while_the_bridge_is_down_damage_applies_as_usual_and_the_gm_is_told_once(fragile, own_bridge):
    gm = fragile.gm
    own_bridge.kill()
    expect(gm.light).to_contain_text("not answering")
    fragile.hit(2)
    fragile.hit(3)
    gm.sees(BRAND, hp=3)
    own_bridge.start()
    come_back(fragile)
    fragile.bridge_has(BRAND, "hp", 3)
    assert (gm.hit_points(BRAND), gm.notices.count(), gm.cards.count()) == (3, 1, 0)


@pytest.mark.server_only
def test_a_stalled_bridge_is_not_waited_for_and_its_late_result_is_taken_back(fragile, own_bridge):
    gm = fragile.gm
    gm.update(ORC, {"system.hp.value": 6})
    fragile.table.gm.do("put", combatant={"id": ORC, "shield": {}})
    fragile.settle()
    # The sheets get through; the attack is the first thing that the bridge is slow to answer.
    gm.page.expose_function("stall", lambda: own_bridge.process.send_signal(signal.SIGSTOP) or True)
    gm.run("""const send = WebSocket.prototype.send;
        WebSocket.prototype.send = async function (frame) {
          if (frame.includes('"type":"attack"') && !frame.includes("ticket")) globalThis.stalled = await stall();
          send.call(this, frame);
        }""")
    gm.roll("attack", "brand", [18, 7], at="orc")
    gm.page.get_by_role("button", name="Apply").click()  # No answer will come.
    gm.until("globalThis.stalled")
    gm.skip(PATIENT_SECONDS)
    gm.sees(ORC, hp=0)
    expect(gm.light).to_contain_text("slow")

    own_bridge.process.send_signal(signal.SIGCONT)
    assert fragile.table.gm.expect("resolved")["combatants"][ORC]["shield"]["condition"] == "destroyed"
    expect(gm.light).to_have_accessible_name(CONNECTED)
    fragile.settle()
    fragile.bridge_has(ORC, "shield.condition", "intact")
    gm.sees(ORC, hp=0, ac=15, icons=[])
    assert (gm.notices.count(), gm.cards.count()) == (1, 0)


@pytest.mark.server_only
def test_a_prompt_that_outlasts_the_bridge_falls_as_rolled_and_is_not_asked_again(fragile, own_bridge):
    ann = fragile.join("ann")
    fragile.hit(5)
    expect(ann.questions).to_be_visible()
    own_bridge.kill()
    expect(fragile.gm.light).to_contain_text("not answering")
    fragile.gm.skip(PATIENT_SECONDS)
    ann.sees(BRAND, hp=3)
    own_bridge.start()
    come_back(fragile)
    assert fragile.table.connect(fragile.table.gm_token).welcome["prompts"] == []
    assert (ann.hit_points(BRAND), ann.questions.count(), fragile.gm.notices.count()) == (3, 0, 1)


@pytest.mark.server_only
def test_gurps_damage_is_applied_by_hand_as_usual_if_the_bridge_goes_mid_exchange(foundry, own_bridge):
    gm = foundry("gurps", on=own_bridge).gm
    gm.roll("attack", "orc", [3, 3, 4], at="brand")
    expect(gm.questions).to_be_visible()
    own_bridge.kill()
    expect(gm.questions).to_have_count(0)
    gm.roll("damage", "orc", [2, 2], at="brand")
    gm.click("Apply")
    expect(gm.page.locator("#apply-damage-dialog")).to_contain_text("5 cut")


@pytest.mark.both_bridges
def test_a_second_tab_doubles_nothing_and_takes_over_mid_prompt(foundry):
    world = foundry("ose", "splinter-classic")
    first, second, ann = world.gm, world.join("gm"), world.join("ann")
    expect(second.light).to_have_accessible_name(CONNECTED)
    world.hit(2)
    ann.choose("Take the blow")
    ann.sees(BRAND, hp=6)
    world.hit(3)
    expect(ann.questions).to_contain_text("3 damage")
    first.page.close()
    eventually(lambda: second.run("return (await import('/modules/shieldwall/foundry/link.js')).link.writes"), True)
    world.settle(second)
    ann.choose("Take the blow")
    expect(ann.cards).to_have_count(2)
    assert ann.hit_points(BRAND) == 3


@pytest.mark.server_only
def test_what_was_answered_or_undone_while_no_gm_was_there_is_carried_out_on_return(foundry):
    world = foundry("ose", "splinter-classic")
    world.hit(2)
    world.gm.choose("Take the blow")
    world.gm.sees(BRAND, hp=6)
    world.hit(3)
    expect(world.gm.questions).to_contain_text("3 damage")
    world.gm.page.close()
    world.table.gm.do("undo")
    world.table.gm.do("answer", choices={"splinter": False})
    for number in range(210):  # More than one page of history.
        world.table.gm.do("put", combatant={"id": "rat", "hp": 1 + number})
    gm = world.join("gm")
    expect(gm.cards).to_have_count(2)
    assert gm.hit_points(BRAND) == 5


def test_the_gm_is_asked_when_the_player_leaves_and_the_player_again_on_return(foundry):
    world = foundry("ose", "splinter-classic")
    ann = world.join("ann")
    world.hit(5)
    expect(ann.questions).to_be_visible()
    ann.page.close()
    expect(world.gm.questions).to_contain_text("Splinter your shield")
    ann = world.join("ann")
    ann.click("Close")
    ann.click("Waiting for Brand")
    ann.choose("Splinter it")
    expect(world.gm.questions).to_have_count(0)


@pytest.mark.quick
@pytest.mark.server_only
def test_an_unanswered_prompt_decides_by_itself(foundry, bridge):
    world = foundry("ose", "splinter-classic", prompt_seconds=60)
    ann = world.join("ann")
    world.hit(8)
    expect(ann.questions).to_have_count(1)
    bridge.skip(60)
    ann.sees(BRAND, icons=["shieldwall-broken"], hp=8)
    expect(ann.questions).to_have_count(0)


def test_undo_keeps_healing_and_asks_before_taking_later_blows_too(foundry):
    world = foundry("ose", hero={"hp": 20})
    gm = world.gm
    gm.update(BRAND, {"system.hp.value": 6})
    world.hit(8)
    gm.sees(BRAND, hp=0)
    gm.update(BRAND, {"system.hp.value": 4})
    world.hit(1)
    expect(gm.cards).to_have_count(2)
    gm.click("Undo", gm.cards.first)
    expect(gm.page.get_by_text("1 later result must be undone too")).to_be_visible()
    gm.click("Yes")
    gm.sees(BRAND, hp=10)
    world.bridge_has(BRAND, "hp", 10)


def test_blows_harm_and_healing_in_the_console_reach_the_tokens(foundry):
    world = foundry("ose")
    world.bridge_has(ORC, "hp", 137)
    console = world.table.gm
    console.do("attack", attacker=ORC, defender=BRAND, weapon={"damage": 3}, result="hit")
    world.gm.sees(BRAND, hp=5)
    console.do("undo")
    world.gm.sees(BRAND, hp=8)
    console.do("harm", combatant=BRAND, amount=2)
    console.do("heal", combatant=BRAND, amount=1)
    world.gm.sees(BRAND, hp=7)
    world.settle()
    world.bridge_has(BRAND, "hp", 7)


def test_a_sync_keeps_what_only_the_console_knows_and_the_fallen_may_strike_from_a_sheet(foundry):
    world = foundry("ose")
    world.bridge_has(ORC, "hp", 137)
    kept = {"routine": ["Axe", "Axe"], "initiative_bonus": 2}
    world.table.gm.do("put", combatant={"id": ORC, "weapons": [{"name": "Axe", "attack_bonus": 4}], **kept})
    world.table.gm.do("condition", combatant=ORC, name="cursed", rounds=2)
    world.gm.update(ORC, {"system.hp.value": 0})
    world.hit(3)
    expect(world.gm.cards.last).to_contain_text("Orc hits Brand")
    world.gm.run("await fromUuidSync($[0]).delete()", f"{ORC}.Item.weapon")
    world.gm.update(ORC, {"system.hp.value": 1})
    world.bridge_has(ORC, "hp", 1)
    orc = world.table.state()[ORC]
    assert (orc.items() >= kept.items(), orc["weapons"][0]["attack_bonus"]) == (True, 4)
    world.gm.open_token("orc")
    expect(world.gm.page.get_by_text("Cursed, 2 rounds left")).to_be_visible()


def test_a_blow_that_the_rules_refuse_still_does_its_damage(foundry):
    world = foundry("ose")
    world.bridge_has(ORC, "hp", 137)
    world.table.gm.do("put", combatant={"id": ORC, "weapons": [{"name": "Axe", "carry": "dropped"}]})
    world.hit(5)
    expect(world.gm.notices).to_contain_text("applied as rolled, with no shield rules. Orc cannot attack with the Axe")
    world.gm.sees(BRAND, hp=3)


def test_a_sheet_that_cannot_be_read_still_takes_its_damage(foundry):
    world = foundry("ose")
    world.gm.update(BRAND, {"system.thac0": None})
    world.hit(5)
    world.gm.sees(BRAND, hp=3)
    expect(world.gm.notices.filter(has_text="applied as rolled")).to_contain_text("not laid out as Shieldwall expects")


@pytest.mark.both_bridges
def test_a_correction_with_replay_reaches_the_actors_and_so_does_undoing_it(foundry):
    world = foundry("ose", hero={"hp": 10})
    gm, console = world.gm, world.table.gm
    world.hit(7)
    first = console.expect("resolved")["seq"]
    world.hit(5)
    gm.sees(BRAND, hp=0)
    world.settle()
    correction = console.do("redo", seq=first, rolls={"damage": 2}, replay=True)
    gm.sees(BRAND, hp=3)
    world.settle()
    console.do("undo", seq=correction["seq"], replay=True)
    gm.sees(BRAND, hp=0)
    world.settle()
    console.do("undo", seq=first, replay=True)
    gm.sees(BRAND, hp=5)
    world.bridge_has(BRAND, "hp", 5)
    expect(gm.cards.first).to_contain_text("Undone")
    assert gm.notices.count() == 0


def test_a_volley_from_the_console_lands_blow_by_blow_and_one_undo_takes_it_back(foundry):
    world = foundry("ose")
    world.settle()
    blows = {"weapon": {"damage": 2}, "result": "hit"}
    volley = world.table.gm.do("volley", attackers=[ORC, YSOLDE], defenders=[BRAND], **blows)
    world.gm.sees(BRAND, hp=4)
    world.settle()
    world.table.gm.do("undo", volley=volley["volley"])
    world.gm.sees(BRAND, hp=8)


@pytest.mark.parametrize("result_has_come", [False, True])
def test_a_sheet_sync_that_crosses_a_result_does_not_give_the_hit_points_back(foundry, result_has_come):
    world = foundry("ose", "splinter-classic")
    world.hit(2)
    expect(world.gm.questions).to_be_visible()
    cross = """
        const { link } = await import('/modules/shieldwall/foundry/link.js');
        const { inTurn } = await import('/modules/shieldwall/foundry/writer/queue.js');
        const { reconcile } = await import('/modules/shieldwall/foundry/writer/roster.js');
        await inTurn(async () => {
            const result = link.ask({ type: 'answer', choices: { splinter: false } });
            if ($[1]) await result;
            await reconcile($[0]);
        });"""
    world.gm.run(cross, BRAND, result_has_come)
    world.gm.sees(BRAND, hp=6)
    world.settle()
    world.table.gm.do("undo")
    world.gm.sees(BRAND, hp=8)
