import pytest

from schemas.references import without_references
from tests.support import gurps
from tests.support.fights import refused
from tests.support.gurps import ARROW, SWING, THRUST, attack, defended, on_shield, to_defend, to_hit

RULESETS = ["gurps3-shields", "gurps3-shield-damage", "gurps3-stuck-weapons"]
AXE = SWING | {"name": "axe", "weight": 4}
JAVELIN = THRUST | {"name": "javelin", "mode": "thrown", "weight": 2}
PILUM = JAVELIN | {"name": "pilum", "weight": 6}


def duel(*thrown, **shield):
    table = gurps.duel("gurps3", RULESETS, a={"weapons": [AXE], "parry": 9, "dodge": 5}, shield=shield)
    for weapon in thrown:
        on_shield(table, weapon, 4)
    return table


def stuck(table):
    return [weapon.name for weapon in table["b"].shield.stuck]


def with_axe_caught(**shield):
    table = duel(**shield)
    on_shield(table, AXE, 10, recover=11)
    return table


@pytest.mark.parametrize(
    ("weapon", "damage", "target"),
    [
        ({}, 10, 10),
        ({}, 9, 12),
        ({"name": "broadsword"}, 10, 14),
        ({"name": "quarterstaff"}, 9, 16),
        ({"name": "broadsword", "barbed": True}, 10, 10),
    ],
)
def test_a_hand_weapon_comes_free_on_a_st_roll(weapon, damage, target):
    for roll, caught in ((target, False), (target + 1, True)):
        table = duel()
        on_shield(table, SWING | weapon, damage, recover=roll)
        assert bool(table["a"].caught) == caught


@pytest.mark.parametrize(("shield", "damage"), [({}, 3), ({"force": True}, 10), ({"damage": 40}, 10)])
def test_nothing_sticks_in_a_shield_that_is_unharmed_or_destroyed(shield, damage):
    assert "recover" not in on_shield(duel(**shield), AXE, damage).rolls


def test_a_stuck_weapon_neither_attacks_nor_parries_until_it_is_freed():
    table = with_axe_caught()
    with refused(rule="gurps3-stuck-weapons.stick"):
        table.attack("b", "a", SWING, result="hit", choices={"defence": "parry"})
    table.act("a", "recover", rolls={"recover": 11})
    with refused(rule="gurps3-stuck-weapons.stick"):
        to_hit(table, AXE)
    table.act("a", "recover", rolls={"recover": 10})
    assert to_hit(table, AXE) == 8


def test_it_comes_free_with_no_roll_once_the_shield_is_destroyed():
    table = with_axe_caught(damage=26)
    on_shield(table, ARROW, 10)
    table.act("a", "recover")
    assert not table["a"].caught


def test_a_weapon_that_is_let_go_is_left_in_the_shield():
    table = with_axe_caught()
    assert to_defend(table, "block") == 9
    table.act("a", "let-go")
    assert (stuck(table), table["a"].weapons[0].carry, to_defend(table, "block")) == (["axe"], "dropped", 7)


@pytest.mark.parametrize(
    "weapon", [ARROW, JAVELIN | {"name": "throwing knife"}, JAVELIN | {"weight": 0.5}, JAVELIN | {"type": "cr"}]
)
def test_small_and_blunt_missiles_are_not_left(weapon):
    assert stuck(duel(weapon)) == []


@pytest.mark.parametrize(("weight", "reach", "block"), [(3, 1, 8), (4, 1, 7), (2, 2, 7)])
def test_the_burden_is_by_weight_or_reach_whichever_is_more(weight, reach, block):
    table = duel(JAVELIN | {"weight": weight, "reach": reach})
    assert to_defend(table, "block") == block
    assert f"{15 + weight} lb" in table["b"].notes[0]


def test_at_minus_three_the_shield_must_be_readied_between_blocks_but_keeps_its_pd():
    table = duel(PILUM)
    table.turn("a")
    defended(table, "block")
    table.turn("b")
    assert to_hit(table) == 11
    with refused(rule="gurps3-stuck-weapons.slow"):
        defended(table, "block")
    table.act("b", "ready")
    assert to_defend(table, "block") == 6
    table.end_combat()
    assert table["b"].shield.carry == "ready"


@pytest.mark.parametrize(("weight", "tracked"), [(5, True), (6, False)])
def test_but_not_at_minus_two_or_outside_turns(weight, tracked):
    table = duel(PILUM | {"weight": weight})
    table.turns_tracked = tracked
    defended(table, "block")
    assert table["b"].shield.carry == "ready"


def test_each_accidental_weapon_falls_out_on_ten_or_less_and_a_pilum_never():
    table = duel(PILUM, JAVELIN, JAVELIN | {"name": "spear"})
    table.turn("b", {"fall-out": 11, "fall-out#2": 10})
    assert stuck(table) == ["pilum", "javelin"]


def test_a_weapon_made_to_stick_needs_no_roll():
    table = duel()
    assert "gurps3-stuck-weapons.deliberate" in on_shield(table, AXE | {"sticks": True}, 4).cites
    assert list(table["a"].caught) == ["axe"]


@pytest.mark.parametrize(("puller", "carry"), [("a", "ready"), ("b", "dropped")])
def test_pulling_out_takes_two_turns_for_a_friend_or_on_the_ground(puller, carry):
    table = duel(PILUM)
    table.put("b", shield={"carry": carry})
    table.act(puller, "pull-out", target="b")
    assert stuck(table) == ["pilum"]
    table.act(puller, "pull-out", target="b")
    assert stuck(table) == []


def test_nobody_pulls_a_weapon_from_the_shield_on_their_own_arm():
    with refused(rule="gurps3-stuck-weapons.pull-out"):
        duel(PILUM).act("b", "pull-out")


def with_axe_let_go():
    table = with_axe_caught()
    table.act("a", "let-go")
    return table


@pytest.mark.parametrize(
    "free",
    [
        lambda table: table.turn("b", {"fall-out": 10}),
        lambda table: [table.act("a", "pull-out", target="b") for _ in range(2)],
        lambda table: table.put("b", shield={"condition": "destroyed"}),
        lambda table: table.put("b", shield={"id": "new"}),
        lambda table: table.sheets.pop("b"),
    ],
)
def test_a_weapon_that_was_let_go_can_be_readied_only_once_it_is_out_of_the_shield(free):
    table = with_axe_let_go()
    table.put("a", weapons=[AXE])
    with refused(rule="gurps3-stuck-weapons.stick", match="still stuck"):
        table.act("a", "ready-weapon")
    free(table)
    table.act("a", "ready-weapon")
    assert (table["a"].weapons[0].carry, table["a"].weapons[0].left_in) == ("ready", None)


def test_a_stuck_weapon_does_not_stop_its_owner_from_drawing_another():
    table = with_axe_let_go()
    table.put("a", weapons=[{"name": "knife", "carry": "stowed"}])
    table.act("a", "ready-weapon")
    assert [weapon.carry for weapon in table["a"].weapons] == ["dropped", "ready"]


def test_two_axes_in_one_shield_are_told_apart():
    table = with_axe_let_go()
    table.put("c", hp=10, weapons=[AXE])
    table.attack("c", "b", "axe", rolls={"attack": 14, "damage": 10, "recover": 11})
    table.act("c", "let-go")
    table.turn("b", {"fall-out": 11, "fall-out#2": 10})
    table.act("c", "ready-weapon")
    with refused(rule="gurps3-stuck-weapons.stick"):
        table.act("a", "ready-weapon")


def test_a_weapon_stays_with_the_shield_that_caught_it_when_the_bearer_swaps():
    table = with_axe_caught()
    table.put("b", spares=[{}])
    table.act("b", "swap")
    table.act("a", "let-go")
    assert (stuck(table), len(table["b"].spares[0].stuck), to_defend(table, "block")) == ([], 1, 9)
    with refused(rule="gurps3-stuck-weapons.stick"):
        table.act("a", "ready-weapon")
    table.act("b", "pull-out")
    table.act("b", "pull-out")
    table.act("a", "ready-weapon")
    assert table["a"].weapons[0].carry == "ready"


def test_a_shield_that_replaces_the_one_that_caught_a_weapon_does_not_inherit_it():
    table = with_axe_caught()
    table.put("b", shield={"id": "new"})
    on_shield(table, AXE | {"name": "pick"}, 10, recover=11)
    table.act("a", "let-go", details={"weapon": "axe"})
    assert stuck(table) == []


def test_a_hidden_bearers_shield_holds_a_weapon_like_any_other_and_is_not_named():
    table = duel()
    table.put("a", party=True)
    table.put("lurker", hp=10, shield={}, hidden=True)
    stuck = table.attack("a", "lurker", "axe", rolls={"attack": 14, "damage": 10, "recover": 11})
    assert list(table["a"].caught) == ["axe"]
    let_go = table.act("a", "let-go", by_gm=False)
    assert [weapon.name for weapon in table["lurker"].shield.stuck] == ["axe"]
    assert "lurker" not in repr(without_references(table["a"])) + gurps.told(stuck.party_steps + let_go.party_steps)
    with refused(rule="gurps3-stuck-weapons.stick", match="still stuck"):
        table.act("a", "ready-weapon", by_gm=False)


def test_a_counted_weapon_comes_back_only_once_it_is_out_of_the_shield():
    javelin = JAVELIN | {"count": 2}
    table = gurps.duel("gurps3", RULESETS, a={"weapons": [javelin]}, shield={})
    on_shield(table, javelin, 5)
    attack(table, "javelin", result="miss")
    table.act("a", "ready-weapon")
    with refused(rule="gurps3.thrown", match="stuck"):
        table.act("a", "ready-weapon")
    table.turn("b", {"fall-out": 3})
    table.act("a", "ready-weapon")
    assert table["a"].weapons[0].throws == 0


def test_one_that_left_the_table_in_a_namesakes_shield_is_not_counted_twice():
    javelin = JAVELIN | {"count": 2}
    table = gurps.duel("gurps3", RULESETS, a={"weapons": [javelin]}, shield={})
    on_shield(table, javelin, 5)
    table.sheets["b"] = gurps.duel("gurps3", RULESETS, shield={}).sheets["b"]
    on_shield(table, javelin, 5)
    table.act("a", "ready-weapon")
    assert table["a"].weapons[0].throws == 1


def test_every_usage_of_a_stuck_weapon_is_stuck():
    cut, stab = SWING | {"name": "cut", "item": "sword"}, THRUST | {"name": "stab", "item": "sword"}
    table = gurps.duel("gurps3", RULESETS, a={"weapons": [stab, cut], "parry": 9}, shield={})
    on_shield(table, cut, 5, recover=18)
    with refused(match="stuck"):
        attack(table, "stab")
    assert "Parry" not in table["a"].scores
    table.act("a", "let-go")
    with refused(match="stuck"):
        table.act("a", "ready-weapon", details={"weapon": "stab"})
