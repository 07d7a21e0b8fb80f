import pytest

from tests.support import gurps
from tests.support.gurps import CLUB, defended, to_defend, told


def duel(options=None, **shield):
    return gurps.duel("gurps4", {"gurps4-shield-damage": options or {}}, shield=shield)


def strike(table, damage, rolls=None, location="torso", **weapon):
    rolls = {"damage": damage, "location": 6, **(rolls or {})}
    return defended(table, "block", CLUB | weapon, 10, rolls, location=location)


@pytest.mark.parametrize(("roll", "outcome"), [(6, "defended"), (7, "shield"), (8, "shield"), (9, "hit")])
def test_a_defence_made_only_by_db_strikes_the_shield(roll, outcome):
    assert defended(duel(), "dodge", roll=roll, rolls={"damage": 1}).outcome == outcome


def test_a_four_never_needs_db():
    table = duel()
    table.put("b", dodge=2)
    assert defended(table, "dodge", roll=4).outcome == "defended"


@pytest.mark.parametrize(
    ("kind", "wear"),
    [("cut", 45), ("cr", 30), ("burn", 30), ("imp", 15), ("pi++", 15), ("pi+", 10), ("pi", 6), ("pi-", 3), ("tox", 0)],
)
def test_the_shield_is_wounded_as_a_solid_object(kind, wear):
    table = duel(hp=200)
    strike(table, 37, type=kind)
    assert (table["b"].shield.damage, table["b"].gauges["shield"].value) == (wear, 200 - wear)


@pytest.mark.parametrize(("damage", "wear"), [(7, 0), (8, 1)])
def test_anything_that_beats_dr_does_a_point(damage, wear):
    table = duel()
    strike(table, damage, type="pi-")
    assert table["b"].shield.damage == wear


def test_a_force_shield_takes_nothing():
    table = duel(force=True, dr=10)
    assert (strike(table, 30).injury, table["b"].shield.damage) == (20, 0)


@pytest.mark.parametrize(("damage", "roll", "location"), [(17, 1, None), (18, 2, "shield-arm"), (18, 3, "leg")])
def test_damage_over_cover_reaches_the_arm_or_the_aim(damage, roll, location):
    blow = strike(duel(), damage, {"location": roll}, "leg")
    assert (blow.location, blow.injury) == (location, damage - 17)


@pytest.mark.parametrize(("divide_cover", "through"), [(False, 7), (True, 12)])
def test_an_armour_divisor_divides_the_shields_dr(divide_cover, through):
    table = duel({"divide_cover": divide_cover})
    blow = defended(table, "block", CLUB | {"damage": "5d(2)"}, 10, {"damage": 20, "location": 6})
    assert (blow.through.damage, table["b"].shield.damage) == (through, 17)


@pytest.mark.parametrize(
    ("damage", "kind", "knocked"),
    [(7, "cr", ""), (8, "cut", "1 yard."), (16, "cr", "2 yards."), (17, "cr", ""), (16, "imp", "")],
)
def test_a_blow_that_does_not_beat_dr_knocks_the_bearer_back(damage, kind, knocked):
    assert told(strike(duel(dr=16), damage, type=kind).party_steps).partition("knocked back ")[2] == knocked


@pytest.mark.parametrize(
    ("before", "roll", "condition"),
    [
        (38, None, "damaged"),
        (39, 12, "damaged"),
        (39, 13, "disabled"),
        (78, 13, "disabled"),
        (79, 13, "destroyed"),
        (238, 12, "damaged"),
        (239, None, "destroyed"),
    ],
)
def test_a_shield_at_no_hit_points_may_fail(before, roll, condition):
    table = duel(damage=before)
    strike(table, 8, {"shield-ht": roll} if roll else {})
    assert (table["b"].shield.condition, to_defend(table, "dodge")) == (condition, 8 if condition == "damaged" else 6)


@pytest.mark.parametrize(
    ("buckler", "wear", "carry"), [(False, 43, "ready"), (False, 44, "dropped"), (True, 24, "dropped")]
)
def test_a_strapped_shield_stays_on_the_arm_until_ten_times_its_hit_points(buckler, wear, carry):
    table = duel(hp=4, buckler=buckler)
    strike(table, 7 + wear)
    assert table["b"].shield.carry == carry


def test_one_that_is_put_in_wrecked_is_destroyed_already():
    assert duel(damage=240)["b"].shield.condition == "destroyed"
