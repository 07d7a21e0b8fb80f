import pytest

from tests.support.fights import fight

SWORD = {"damage": "1d8"}
BASH = {"damage": "1d4", "mode": "bash"}


def duel(options=None, **shield):
    sheet = {"hp": 8, "ac": 12, "shield": shield}
    return fight("d20", {"splinter-chance": options or {}}, orc=sheet, brand=sheet)


@pytest.mark.parametrize(("roll", "injury"), [(2, 0), (3, 4)])
def test_splintering_absorbs_all_on_two_in_six_and_otherwise_half_rounded_down(roll, injury):
    table = duel()
    blow = table.attack(
        "orc", "brand", SWORD, result="hit", rolls={"damage": 7, "splinter": roll}, choices={"splinter": True}
    )
    assert (blow.outcome, blow.injury, table["brand"].shield.condition) == ("hit", injury, "destroyed")
    assert "splinter-chance.splinter" in blow.cites


@pytest.mark.parametrize(("damage", "condition"), [(7, "intact"), (8, "destroyed")])
def test_the_automatic_answer_spends_the_shield_only_on_a_felling_blow(damage, condition):
    table = duel()
    table.attack("orc", "brand", SWORD, result="hit", rolls={"damage": damage, "splinter": 1})
    assert table["brand"].shield.condition == condition


@pytest.mark.parametrize("shield", [{"carry": "dropped"}, {"condition": "destroyed"}])
def test_nothing_is_asked_without_a_ready_working_shield(shield):
    assert not duel(**shield).attack("orc", "brand", SWORD, result="hit", rolls={"damage": 8}).questions


def test_a_splintered_bash_adds_a_die_and_costs_the_attackers_shield():
    table = duel()
    rolls = {"damage": 2, "splinter-damage": 5}
    blow = table.attack("orc", "brand", BASH, result="hit", rolls=rolls, choices={"splinter-bash": True})
    assert (blow.injury, table["orc"].shield.condition, table["brand"].shield.condition) == (7, "destroyed", "intact")
    assert "splinter-chance.bash" in blow.cites


@pytest.mark.parametrize(("roll", "condition"), [(4, "intact"), (5, "destroyed")])
def test_a_magic_shield_survives_on_twice_its_bonus_in_twenty(roll, condition):
    table = duel(magic=2)
    blow = table.attack("orc", "brand", SWORD, result="hit", rolls={"damage": 8, "splinter": 1, "survive": roll})
    assert (blow.injury, table["brand"].shield.condition) == (0, condition)
    assert "splinter-chance.magic" in blow.cites


def test_a_magic_shield_may_survive_a_bash():
    table = duel(magic=1)
    rolls = {"damage": 1, "splinter-damage": 1, "survive-bash": 2}
    table.attack("orc", "brand", BASH, result="hit", rolls=rolls, choices={"splinter-bash": True})
    assert table["orc"].shield.condition == "intact"


def test_house_rules_change_the_chance_and_switch_magic_off():
    table = duel({"full_chance": 3, "off": ["magic"]}, magic=5)
    blow = table.attack("orc", "brand", SWORD, result="hit", rolls={"damage": 8, "splinter": 3})
    assert (blow.injury, table["brand"].shield.condition) == (0, "destroyed")
