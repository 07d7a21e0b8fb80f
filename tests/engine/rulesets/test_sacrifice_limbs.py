import pytest

from tests.support.fights import fight, refused

SWORD = {"damage": "1d8"}


def duel(rulesets=(), **brand):
    return fight("d20", ["sacrifice", *rulesets], orc={"hp": 9}, brand={"hp": 20, "fighter": True, **brand})


def strike(table, part, damage=3, roll=1):
    rolls = {"damage": damage, "sacrifice": roll, "helm-save": 1}
    return table.attack("orc", "brand", SWORD, result="hit", rolls=rolls, choices={"sacrifice": part} if part else {})


def strike_back(table, **weapon):
    return table.attack("brand", "orc", SWORD | weapon, rolls={"attack": 5}).rolls["attack"].total


@pytest.mark.parametrize("part", ["right-leg", "torso"])
@pytest.mark.parametrize(("damage", "roll", "wounds", "injury"), [(6, 4, 1, 0), (6, 5, 2, 1), (7, 6, 1, 7)])
def test_a_body_part_takes_wounds_in_place_of_the_damage(part, damage, roll, wounds, injury):
    table = duel()
    blow = strike(table, part, damage, roll)
    assert (table["brand"].wounds, blow.injury, blow.location) == ({part: wounds}, injury, part)


def test_a_limb_cannot_be_given_up_while_there_is_a_usable_shield():
    with refused(rule="sacrifice.limb"):
        strike(duel(shield={}), "left-arm")
    assert strike(duel(shield={"carry": "dropped"}), "left-arm").injury == 0


def test_a_body_part_is_never_the_automatic_answer_and_the_vital_ones_carry_a_warning():
    question = strike(duel(hp=1), None).questions["sacrifice"]
    warned = [part for part, label in question.options.items() if "kills" in label.values["label"]]
    assert (question.automatic, warned) == ("none", ["head", "torso"])


def test_small_parts_cannot_be_given_up():
    with refused(rule="sacrifice.small-parts"):
        strike(duel(), "nose")


def test_one_wound_is_useless_for_the_fight_then_minus_one_once_bandaged_until_healed():
    table = duel()
    table.turn("orc")
    strike(table, "right-arm")
    with refused(rule="sacrifice.wounds", match="useless right arm"):
        strike_back(table)
    with refused(rule="sacrifice.wounds", match="End the combat"):
        table.act("brand", "bandage")
    table.end_combat()
    table.act("orc", "bandage", target="brand")
    assert (strike_back(table), table["brand"].notes) == (4, ["Right arm: bandaged, -1."])
    table.act("brand", "heal")
    assert (strike_back(table), table["brand"].wounds, table["brand"].bandaged) == (5, {}, [])


def test_a_bandaged_leg_moves_at_half_speed_and_a_second_wound_undoes_the_bandage():
    table = duel(wounds={"left-leg": 1, "left-arm": 1})
    table.act("brand", "bandage", details={"part": "left-leg"})
    assert table["brand"].notes == [
        "Left leg: bandaged, half move.",
        "Left arm: useless for this fight, and until bandaged.",
    ]
    strike(table, "left-leg")
    assert table["brand"].notes[0] == "Left leg: useless until healed."
    with refused(rule="sacrifice.wounds"):
        table.act("brand", "bandage", details={"part": "left-leg"})
    with refused("invalid", match="Did you mean 'left-arm'"):
        table.act("brand", "bandage", details={"part": "left arm"})


def test_the_third_wound_loses_the_limb_for_good():
    table = duel(wounds={"left-arm": 2})
    strike(table, "left-arm", roll=6)
    assert (table["brand"].wounds, table["brand"].notes) == ({"left-arm": 3}, ["Left arm: lost for good."])
    assert "left-arm" not in strike(table, None).questions["sacrifice"].options
    with refused(rule="sacrifice.wounds"):
        table.act("brand", "heal")


@pytest.mark.parametrize(("left_handed", "arm"), [(False, "left-arm"), (True, "right-arm")])
def test_a_useless_shield_arm_holds_no_shield_and_no_two_handed_weapon(left_handed, arm):
    table = duel(shield={}, wounds={arm: 1}, left_handed=left_handed)
    assert (table["brand"].shield.carry, strike_back(table)) == ("unready", 5)
    with refused(rule="sacrifice.wounds"):
        table.act("brand", "ready")
    with refused(rule="sacrifice.wounds"):
        strike_back(table, two_handed=True)


@pytest.mark.parametrize(("before", "hp"), [(1, 20), (2, 0)])
def test_the_third_wound_to_the_head_kills_and_no_helm_saves(before, hp):
    table = duel(["helms"], helm={}, wounds={"head": before})
    assert "sacrifice.vital" in strike(table, "head").cites
    assert table["brand"].hp == hp


def test_a_misspelt_body_part_on_a_sheet_is_refused():
    with refused("invalid", match="Did you mean 'left-arm'"):
        duel(wounds={"left_arm": 1})
