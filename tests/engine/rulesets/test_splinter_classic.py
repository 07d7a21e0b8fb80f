import pytest

from tests.support.fights import fight


def duel(options=None, **shield):
    return fight("d20", {"splinter-classic": options or {}}, orc={"hp": 5}, brand={"hp": 8, "shield": shield})


def strike(table, damage=8, **rolls):
    return table.attack("orc", "brand", {"damage": "1d8"}, rolls={"attack": 19, "damage": damage, **rolls})


@pytest.mark.parametrize(("damage", "injury", "condition"), [(7, 7, "intact"), (8, 0, "destroyed")])
def test_left_to_itself_the_bearer_splinters_only_to_stay_standing(damage, injury, condition):
    table = duel()
    assert (strike(table, damage).injury, table["brand"].shield.condition) == (injury, condition)


@pytest.mark.parametrize(("roll", "condition"), [(2, "intact"), (3, "destroyed")])
def test_a_magic_shield_survives_on_twice_its_bonus_in_twenty(roll, condition):
    table = duel(magic=1)
    blow = strike(table, survive=roll)
    assert (blow.injury, table["brand"].shield.condition) == (0, condition)
    assert "splinter-classic.magic" in blow.cites


def test_a_magic_shield_may_pay_with_its_pluses_and_a_sheet_sync_gives_none_back():
    table = duel({"magic": "loses-plus"}, magic=2)
    targets = []
    for _ in range(3):
        assert table["brand"].shield.condition == "intact"
        targets.append(strike(table).rolls["attack"].target)
        table.put("brand", shield={"magic": 2})
    assert (targets, table["brand"].hp, table["brand"].shield.condition) == ([13, 12, 11], 8, "destroyed")
