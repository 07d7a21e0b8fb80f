import pytest

from tests.support.fights import fight


def duel(options=None, hp=8, **helm):
    sheets = {"orc": {"hp": 5}, "brand": {"hp": hp, "helm": helm}}
    return fight("d20", {"helms": options or {}}, {"criticals": "double-damage"}, **sheets)


def strike(table, result, damage, **rolls):
    rolls = {f"helm-{name}": roll for name, roll in rolls.items()}
    return table.attack("orc", "brand", {"damage": "1d8"}, result=result, rolls={"damage": damage, **rolls})


@pytest.mark.parametrize(("roll", "injury"), [(2, 3), (3, 6)])
def test_a_helm_turns_a_critical_on_two_in_six(roll, injury):
    assert strike(duel(), "critical", 3, critical=roll).injury == injury


@pytest.mark.parametrize(
    ("save", "ruin", "injury", "condition"), [(1, 2, 0, "destroyed"), (1, 3, 0, "intact"), (2, 1, 8, "intact")]
)
def test_a_helm_stops_a_felling_blow_on_a_one_and_is_then_ruined_on_two_in_six(save, ruin, injury, condition):
    table = duel()
    blow = strike(table, "hit", 8, save=save, ruin=ruin)
    assert (blow.injury, table["brand"].helm.condition) == (injury, condition)


@pytest.mark.parametrize("hp", [9, 0])
def test_there_is_no_save_unless_the_blow_takes_the_wearer_from_above_zero_to_zero(hp):
    assert strike(duel(hp=hp), "hit", 8, save=1).injury == 8


@pytest.mark.parametrize("helm", [{"condition": "destroyed"}, {"carry": "dropped"}])
def test_a_helm_that_is_gone_does_nothing(helm):
    assert list(strike(duel(**helm), "critical", 8).rolls) == ["damage"]


def test_house_rules_raise_the_save_and_switch_ruin_off():
    table = duel({"save_chance": 3, "off": ["ruin"]})
    assert (strike(table, "hit", 8, save=3, ruin=1).injury, table["brand"].helm.condition) == (0, "intact")


def test_a_damaged_helm_turns_no_critical_but_may_still_save():
    blow = strike(duel(condition="damaged"), "critical", 4, critical=1, save=1, ruin=6)
    assert (list(blow.rolls), blow.injury) == (["damage", "helm-save", "helm-ruin"], 0)
