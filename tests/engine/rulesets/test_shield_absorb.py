import pytest

from tests.support.fights import fight


def scratch(damage, roll, options=None, **shield):
    table = fight("d20", {"shield-absorb": options or {}}, orc={"hp": 5}, brand={"hp": 8, "shield": shield})
    return table.attack("orc", "brand", {"damage": "1d4-1"}, result="hit", rolls={"damage": damage, "absorb": roll})


@pytest.mark.parametrize(("damage", "roll", "injury"), [(1, 4, 0), (1, 5, 1), (2, 1, 2), (0, 4, 0)])
def test_a_shield_absorbs_a_total_of_one_on_four_in_six(damage, roll, injury):
    blow = scratch(damage, roll)
    assert (blow.outcome, blow.injury) == ("hit", injury)


def test_a_dropped_shield_absorbs_nothing():
    assert scratch(1, 1, carry="dropped").injury == 1


def test_house_rules_make_it_automatic_and_raise_the_limit():
    assert scratch(2, 6, {"chance": 6, "most_damage": 2}).injury == 0
