import pytest

from tests.support.fights import fight, refused

SWORD = {"damage": "1d6"}


def duel(orc=None, options=None, **brand):
    brand = {"hp": 20, "ac": 15, "fighter": True, "helm": {}, "armour": "iron", "shield": {}, **brand}
    return fight("d20", ["sacrifice"], options, orc={"hp": 9, **(orc or {})}, brand=brand)


def give_up(table, piece, damage=3):
    rolls = {"damage": damage, "sacrifice": 1}
    table.attack("orc", "brand", {"damage": "1d8"}, result="hit", rolls=rolls, choices={"sacrifice": piece})


def aim(table, location=None):
    blow = table.attack("orc", "brand", SWORD, location=location, rolls={"attack": 1})
    return blow.location, blow.rolls["attack"].target


@pytest.mark.parametrize(
    ("piece", "place"),
    [("helm", "head"), ("helm", "throat"), ("torso-armour", "torso"), ("left-leg-armour", "left-leg")],
)
def test_a_place_whose_armour_was_given_up_is_unarmoured_until_it_is_refitted(piece, place):
    table = duel()
    give_up(table, piece)
    assert [aim(table, place), aim(table, "right-leg"), aim(table)] == [(place, 10), ("right-leg", 16), (None, 16)]
    with refused(rule="sacrifice.declare"):
        give_up(table, piece)
    table.act("brand", "refit")
    assert aim(table, place) == (place, 16)


def test_destroyed_armour_must_be_replaced():
    table = duel()
    give_up(table, "torso-armour", damage=7)
    with refused(rule="sacrifice.armour"):
        table.act("brand", "refit")
    table.act("brand", "replace-armour")
    assert aim(table, "torso") == ("torso", 16)


def test_bare_places_and_small_parts_are_nine_and_zero_descending():
    table = duel({"thac0": 17}, {"armour_class": "descending"}, ac=4, helm={"carry": "dropped"})
    assert [aim(table, "head"), aim(table, "eyes")] == [("head", 17 - 9), ("eyes", 17 - 0)]


@pytest.mark.parametrize(
    ("orc", "piece", "aimed"),
    [
        ({}, "helm", (None, 16)),
        ({"aims_at": "throat"}, "none", ("throat", 16)),
        ({"aims_at": "eyes", "intelligent": True}, "helm", ("eyes", 19)),
        ({"intelligent": True}, "helm", ("head", 10)),
        ({"intelligent": True}, "torso-armour", ("torso", 10)),
        ({"intelligent": True}, "left-arm-armour", (None, 16)),
    ],
)
def test_beasts_aim_by_habit_and_the_intelligent_at_a_bare_head_or_torso(orc, piece, aimed):
    table = duel(orc)
    give_up(table, piece)
    assert aim(table) == aimed


def test_an_intelligent_foe_does_not_aim_where_it_is_no_easier_or_against_a_stated_location():
    assert aim(duel({"intelligent": True}, ac=10, shield=None, helm={"carry": "dropped"})) == (None, 10)
    assert aim(duel({"intelligent": True}, helm={"carry": "dropped"}), "torso") == ("torso", 16)


def test_a_small_part_is_hard_to_hit_unless_it_is_exposed():
    table = duel(exposed=["toes"])
    assert [aim(table, "fingers"), aim(table, "toes")] == [("fingers", 19), ("toes", 10)]
