import pytest

from tests.support import gurps
from tests.support.fights import refused
from tests.support.gurps import ARROW, CLUB, SWING, THRUST, attack, defended, hit, to_defend, to_hit


def duel(options=None, a=None, **b):
    return gurps.duel("gurps3", {"gurps3-shields": options or {}}, a=a, **{"parry": 9, "shield": {}, **b})


def by(shield, **sheet):
    """A duel in which only the attacker has a shield."""
    return duel(a={"shield": shield, **sheet}, shield=None)


@pytest.mark.parametrize(("size", "pd"), [("buckler", 1), ("small", 2), ("medium", 3), ("large", 4), ("pavise", 4)])
def test_a_roll_that_fails_only_by_pd_strikes_the_shield(size, pd):
    table = duel(shield={"size": size})
    outcomes = [
        attack(table, THRUST, "none", {"attack": roll, "damage": 1}).outcome for roll in (14 - pd, 15 - pd, 14, 15)
    ]
    assert outcomes == ["hit", "shield", "shield", "miss"]


def test_a_seventeen_is_a_miss_whatever_the_skill():
    assert attack(duel(), THRUST | {"skill": 18}, rolls={"attack": 17}).outcome == "miss"


@pytest.mark.parametrize(
    ("carry", "targets"),
    [("ready", [11, 11, 14, 14]), ("slung", [14, 14, 14, 12]), ("hanging", [12, 14, 14, 14]), ("unready", [14] * 4)],
)
def test_how_it_is_carried_sets_the_sides_that_it_covers(carry, targets):
    table = duel(shield={"carry": carry})
    assert [to_hit(table, arc=arc) for arc in ("front", "shield-side", "weapon-side", "back")] == targets


def test_a_shield_blocks_only_on_the_sides_that_it_covers():
    assert "gurps3-shields.block" in defended(duel(), "block", arc="shield-side").cites
    with refused(rule="gurps3-shields.block"):
        defended(duel(), "block", arc="weapon-side")


@pytest.mark.parametrize(("action", "rule"), [("sling", "slung"), ("hang", "hanging")])
def test_a_worn_shield_cannot_block(action, rule):
    table = duel()
    table.act("b", action)
    with refused(rule=f"gurps3-shields.{rule}"):
        defended(table, "block")


@pytest.mark.parametrize(("style", "target", "block"), [("open", 12, 11), ("closed", 10, 7)])
def test_style_trades_pd_for_block_while_the_shield_is_ready(style, target, block):
    table = duel()
    table.act("b", "style", details={"style": style})
    assert (to_hit(table), to_defend(table, "block")) == (target, block)
    table.act("b", "hang")
    assert to_hit(table) == 12


@pytest.mark.parametrize(
    ("weapon", "location", "pd"),
    [(SWING, "groin", 6), (THRUST, "groin", 3), (SWING, "leg", 3), (ARROW, "shield-elbow", 6)],
)
def test_pd_doubles_for_swings_at_the_body_and_anything_at_the_shield_arm(weapon, location, pd):
    assert to_hit(duel(), weapon, location=location, counted="location") == 14 - pd


def test_posture_halves_pd_after_style_and_before_location():
    assert to_hit(duel(posture="prone", style="closed", shield={"size": "large"}), SWING) == 14 - (4 + 1) // 2 * 2


@pytest.mark.parametrize(
    ("weapon", "target"),
    [
        (SWING, 13),
        (SWING | {"two_handed": True}, 12),
        (SWING | {"two_handed": True, "name": "Greatsword"}, 13),
        (THRUST | {"two_handed": True}, 13),
    ],
)
def test_a_hanging_shield_hampers_its_bearer(weapon, target):
    assert to_hit(by({"carry": "hanging"}), weapon) == target


def test_a_rule_that_applies_to_both_fighters_has_one_modifier():
    table = duel(a={"shield": {"carry": "hanging", "size": "large"}}, shield={"carry": "hanging"})
    modifiers = attack(table, rolls={"attack": 18}).rolls["attack"].modifiers
    assert [modifier.value for modifier in modifiers] == [-3, -1]


def test_the_shield_hangs_from_a_crippled_arm():
    table = duel()
    hit(table, CLUB, 21, location="shield-arm")
    assert table["b"].shield.carry == "hanging"
    with refused(rule="gurps3-shields.hanging"):
        table.act("b", "ready")


@pytest.mark.parametrize(
    ("posture", "size", "block"),
    [
        ("crouching", "large", 9),
        ("kneeling", "small", 9),
        ("sitting", "medium", 8),
        ("kneeling", "large", 7),
        ("supine", "buckler", 7),
    ],
)
def test_posture_comes_off_block(posture, size, block):
    assert to_defend(duel(posture=posture, shield={"size": size}), "block") == block


@pytest.mark.parametrize(("skill", "block"), [(15, 7), (14, 6)])
def test_or_by_option_off_the_skill(skill, block):
    table = duel({"posture_penalties": "skill"}, posture="kneeling", block=None, shield_skill=skill)
    assert to_defend(table, "block") == block


def test_crawling_halves_pd_bars_blocks_and_is_refused_with_a_medium_shield_ready():
    table = duel(posture="crawling", shield={"size": "small"})
    assert to_hit(table) == 13
    for forbidden in (
        lambda: defended(table, "block"),
        lambda: duel().act("b", "posture", details={"posture": "crawling"}),
        lambda: duel(posture="crawling", shield={"carry": "slung"}).act("b", "ready"),
    ):
        with refused(rule="gurps3-shields.posture"):
            forbidden()


@pytest.mark.parametrize(("size", "name"), [("buckler", "bastard sword"), ("buckler", "halberd"), ("small", "spear")])
def test_some_two_handed_weapons_go_with_a_little_shield(size, name):
    assert to_hit(by({"size": size}), THRUST | {"name": name, "two_handed": True}) == 14


@pytest.mark.parametrize(("size", "name"), [("small", "greatsword"), ("medium", "spear"), ("buckler", "spiked maul")])
def test_and_the_rest_are_refused(size, name):
    with refused(rule="gurps3-shields.two-handed"):
        to_hit(by({"size": size}), THRUST | {"name": name, "two_handed": True})


def test_a_sword_in_both_hands_leaves_a_block_and_a_polearm_does_not():
    buckler = {"size": "buckler"}
    assert to_defend(duel(shield=buckler, weapons=[{"name": "greatsword", "two_handed": True}]), "block") == 9
    with refused(rule="gurps3-shields.two-handed"):
        defended(duel(shield=buckler, weapons=[{"name": "spear", "two_handed": True}]), "block")


def test_a_two_handed_thrust_costs_the_block_until_the_next_turn():
    table = duel(shield={"size": "small"})
    table.turn("b")
    table.attack("b", "a", THRUST | {"kind": "spear", "two_handed": True}, result="miss")
    with refused(rule="gurps3-shields.two-handed"):
        defended(table, "block")
    table.turn("b")
    assert to_defend(table, "block") == 9


@pytest.mark.parametrize(
    ("size", "attacks", "defences"),
    [("medium", [14, 14], [9, 9, 6]), ("large", [12, 14], [9, 8, 6]), ("pavise", [10, 12], [7, 5, 4])],
)
def test_a_big_shield_gets_in_the_way(size, attacks, defences):
    assert [to_hit(by({"size": size}), weapon) for weapon in (SWING, THRUST)] == attacks
    assert [to_defend(duel(shield={"size": size}), kind) for kind in ("block", "parry", "dodge")] == defences


@pytest.mark.parametrize(
    ("use", "posture", "target"), [("planted", "standing", 9), ("cover", "standing", 11), ("planted", "crouching", 7)]
)
def test_a_pavise_is_cover_against_missiles_from_in_front(use, posture, target):
    table = duel(posture=posture, shield={"size": "pavise"})
    table.act("b", "pavise", details={"use": use})
    assert [to_hit(table, ARROW), to_hit(table, ARROW, arc="back"), to_hit(table, THRUST)] == [target, 14, 14]
    assert any("Move -2" in note for note in table["b"].notes) == (use == "cover")
    table.act("b", "pavise", details={"use": "wielded"})
    assert to_hit(table, ARROW) == 10


def test_nobody_shoots_while_crouched_behind_a_pavise():
    with refused(rule="gurps3-shields.pavise-cover"):
        to_hit(by({"size": "pavise", "carry": "planted"}, posture="crouching"), ARROW)


def test_in_close_combat_a_shield_hinders_its_bearer_and_protects_only_between_the_two():
    assert to_hit(by({}), close_combat=True) == 11
    assert [to_hit(duel(), close_combat=True, shield_between=kept) for kept in (False, True)] == [14, 11]
    assert to_defend(duel(), "dodge", close_combat=True) == 3


def test_an_improvised_shield_blocks_at_half_of_dx_less_four():
    table = duel(block=None, dx=13, shield={"size": "improvised", "pd": 2})
    assert (to_hit(table), to_defend(table, "block")) == (12, 4)


def test_a_long_thin_object_parries_and_cannot_block():
    table = duel(parry=None, stick_skill=13, shield={"size": "improvised", "long": True})
    assert to_defend(table, "parry") == 6
    with refused(rule="gurps3-shields.improvised"):
        defended(table, "block")


@pytest.mark.parametrize(("min_st", "fatigue"), [(6, 0), (7, 1), (10, 1), (11, 2)])
def test_a_shield_near_its_bearers_st_costs_fatigue_every_sixty_turns(min_st, fatigue):
    table = duel(shield={"min_st": min_st})
    for _ in range(59):
        table.turn("b")
    assert table["b"].fatigue == 0
    table.turn("b")
    assert table["b"].fatigue == fatigue


def test_minutes_outside_turns_cost_fatigue_too():
    table = duel(shield={"min_st": 11})
    table.act("b", "hold", details={"minutes": 3})
    assert table["b"].fatigue == 6


@pytest.mark.parametrize(("min_st", "actions"), [(11, 1), (12, 2), (20, 6)])
def test_it_takes_a_second_more_to_ready_for_each_two_points_short(min_st, actions):
    table = duel(shield={"min_st": min_st, "carry": "slung"})
    for _ in range(actions):
        assert table["b"].shield.carry != "ready"
        table.act("b", "ready")
    assert table["b"].shield.carry == "ready"


def test_more_than_ten_points_short_it_is_unusable():
    table = duel(shield={"min_st": 21})
    assert to_hit(table) == 14
    with refused(rule="gurps3-shields.strain"):
        defended(table, "block")
    table.act("b", "drop")
    with refused(rule="gurps3-shields.strain"):
        table.act("b", "ready")
