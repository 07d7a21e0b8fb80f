"""What a house rule can test: the fields of the sheets as they are played, so those of plug-ins too."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct, inspect

from engine.house_rules.counters import counted
from engine.house_rules.lasting import conditions_of
from engine.house_rules.offer import Fact, Finder, Occasion, Offer, When
from engine.rules.lines import neighbours
from engine.rules.system import System
from schemas.base import VISIBLE, fields_marked
from schemas.combatant import Item
from schemas.house_rule_builder import FactKind
from schemas.plays import Attack
from schemas.validation import plain_types

BOOKKEEPING = frozenset(
    {
        "id",
        "hidden",
        "decide",
        "spent",
        "notes",
        "actions",
        "readying",
        "left_out",
        "encounter",
        "routine",
        "tactics",
        "targets",
        "used",
        "recharge",
        "recharging",
    }
)
OF_A_RUINED_SHIELD = frozenset({"condition", "carry", "damage"})
"""All that can be asked of a shield that no longer works, besides its counters."""
WORDS = {"hp": "hit points", "max_hp": "full hit points", "thac0": "THAC0", "carry": "place", "aims_at": "aim"}
ADJECTIVES = {
    "party": "in the party",
    "two_handed": "two-handed",
    "fallen": "out of the fight",
    "behind": "in the back rank",
}

OF_THE_ROLL = {
    "roll.succeeds": Fact("the roll", "yes-no", lambda at: at.succeeded, "a success"),
    "roll.total": Fact("the roll", "number", lambda at: at.rolled),
    "roll.smallest": Fact("the die", "yes-no", lambda at: at.smallest_die, "at its smallest"),
}


class Testable(NamedTuple):
    field: str
    kind: FactKind
    values: tuple[str, ...] = ()
    is_item: bool = False


def facts_for(system: System, offer: Offer, when: When, whose: str) -> dict[str, Fact]:
    """Nobody else's secret numbers are among them: that a rule acts, or asks, would give them away."""
    own = _facts_of_combatant(system, offer, "self", "shield", f"the {whose}", lambda at: at.owner)
    own |= {
        "shield.counter": replace(own["shield.counter"], subject="the shield's count of"),
        "self.neighbours": Fact(f"the number of the {whose}'s neighbours", "number", lambda at: len(_in_sight(at))),
        "self.shielded_neighbours": Fact(
            f"the number of the {whose}'s neighbours with a ready shield",
            "number",
            lambda at: sum(1 for who in _in_sight(at) if who.ready_shield),
        ),
        "self.spares": Fact(
            f"the number of the {whose}'s working spare shields",
            "number",
            lambda at: sum(spare.working for spare in at.owner.spares),
            secret=True,
        ),
        **offer.own_facts,
        "self.bloodied": Fact(
            f"the {whose}", "yes-no", lambda at: at.owner.hp * 2 <= at.owner.max_hp, "at half HP or less", secret=True
        ),
    }
    if not when.in_a_blow:
        return own | OF_THE_ROLL
    foe = "the defender" if whose == "attacker" else "the attacker"
    others = _facts_of_combatant(system, offer, "foe", "foe_shield", foe, lambda at: at.foe)
    if whose == "neighbour":
        others |= _facts_of_combatant(system, offer, "ally", "ally_shield", "the defender", lambda at: at.blow.defender)
    weapon = own if whose == "attacker" else others
    weapon |= _facts_of(system.weapon, offer, "weapon", "the weapon", lambda at: at.blow.weapon)
    weapon |= {name: replace(weapon[name], read=read) for name, read in offer.worked_out.items()}
    situation = _facts_of(system.attack, offer, "attack", "the attack", lambda at: at.blow.attack)
    return {
        **own,
        **{name: fact for name, fact in others.items() if not fact.secret},
        **{name: replace(fact, secret=False) for name, fact in situation.items() if name not in offer.left_out},
        **offer.facts,
        **{name: fact for name, fact in when.facts.items() if whose == "defender" or not fact.secret},
        **_facts_of_damage(when, whose),
        **OF_THE_ROLL,
    }


def _in_sight(at: Occasion) -> list[Any]:
    """A hidden neighbour is left out, as a rule that counted it would give it away."""
    return [who for who in neighbours(at.owner, at.table) if at.owner.hidden or not who.hidden]


def _facts_of_damage(when: When, whose: str) -> dict[str, Fact]:
    facts = {}
    if damage := when.damage:
        facts["blow.damage"] = Fact("the damage", "number", lambda at: damage.read(at.blow))
    if (could_fell := when.could_fell) and whose == "defender":
        facts["blow.felling"] = Fact("the blow", "yes-no", lambda at: could_fell(at.blow), "a felling one", secret=True)
    return facts


def _facts_of_combatant(
    system: System, offer: Offer, key: str, shield_key: str, subject: str, find: Finder
) -> dict[str, Fact]:
    def working_shield(at: Occasion) -> Any:
        found = find(at).shield
        return found if found and (found.working or any(found is one for one in at.touched)) else None

    shield = f"{subject}'s shield"
    of_any_shield = _facts_of(system.shield, offer, shield_key, shield, lambda at: find(at).shield)
    facts = {
        f"{shield_key}.ready": Fact(shield, "yes-no", lambda at: find(at).ready_shield, "ready"),
        **_facts_of(system.shield, offer, shield_key, shield, working_shield, offer.shield_numbers),
        **{name: fact for name, fact in of_any_shield.items() if name.partition(".")[2] in OF_A_RUINED_SHIELD},
        f"{shield_key}.counter": Fact(
            f"{shield}'s count of", "counter", lambda at, name: counted(find(at).shield, name, at.table)
        ),
        **_facts_of(system.combatant, offer, key, subject, find),
        f"{key}.counter": Fact(f"{subject}'s count of", "counter", lambda at, name: counted(find(at), name, at.table)),
        f"{key}.helpless": Fact(subject, "yes-no", lambda at: find(at).helpless, "helpless"),
        f"{key}.conditions": Fact(
            f"{subject}'s conditions", "words", lambda at: conditions_of(find(at), at.table, secret_ones=key == "self")
        ),
    }
    facts[f"{key}.fallen"] = replace(facts[f"{key}.fallen"], read=lambda at: find(at).out_of_the_fight)
    del facts[f"{key}.name"], facts[f"{key}.shield"]  # A hidden combatant's name is a secret.
    return facts


def _facts_of(
    record: type[Struct],
    offer: Offer,
    key: str,
    subject: str,
    find: Finder,
    number: Callable[[Any, str], Any] = getattr,
) -> dict[str, Fact]:
    def fact(field: str, kind: FactKind, values: tuple[str, ...], is_item: bool) -> Fact:
        get, words = number if kind == "number" else getattr, _in_words(field)
        if is_item:
            return Fact(f"{subject}'s {words}", kind, lambda at: (item := get(find(at), field)) and item.usable, "worn")

        # A ruleset whose field has a usual value, for when the sheet leaves it unset, gives a method for that.
        actual = getattr(record, f"actual_{field}", None)

        def read(occasion: Occasion) -> Any:
            holder = find(occasion)
            return holder and (actual(holder, occasion.table) if actual else get(holder, field))

        if kind == "yes-no":
            return Fact(subject, kind, read, {**ADJECTIVES, **offer.adjectives}.get(field, f"marked “{words}”"))
        words = "wear" if (field, kind) == ("damage", "number") else words
        secret = kind == "number" and field not in _visible(record)
        called = f"the {words} of {subject}" if "'s" in subject else f"{subject}'s {words}"
        return Fact(called, kind, read, values=values, secret=secret)

    return {f"{key}.{testable.field}": fact(*testable) for testable in _testable_fields(record)}


def _in_words(field: str) -> str:
    return WORDS.get(field) or (field.upper() if len(field) <= 2 else field.replace("_", " "))


@cache
def _visible(record: type[Struct]) -> tuple[str, ...]:
    return fields_marked(record, VISIBLE)


@cache
def _testable_fields(record: type[Struct]) -> list[Testable]:
    described = inspect.type_info(record)
    assert isinstance(described, inspect.StructType)
    left_out = BOOKKEEPING.union(Attack.__struct_fields__ if issubclass(record, Attack) else ())
    return [
        testable
        for field in described.fields
        if field.name not in left_out and not _has_format(field.type)
        for testable in _as_testable(field.name, [*plain_types(field.type)])
    ]


def _as_testable(field: str, kinds: list[inspect.Type]) -> Iterator[Testable]:
    words = tuple(str(word) for kind in kinds if isinstance(kind, inspect.LiteralType) for word in kind.values)
    match kinds:
        case [inspect.BoolType()]:
            yield Testable(field, "yes-no")
        case [inspect.IntType() | inspect.FloatType()]:
            yield Testable(field, "number")
        case [inspect.StrType() | inspect.LiteralType(), *_]:
            yield Testable(field, "word", words)
        case [inspect.ListType(item_type=item)]:
            for each in _as_testable(field, [*plain_types(item)]):
                if each.kind == "word":
                    yield each._replace(kind="words")
        case [inspect.StructType(cls=kind)] if issubclass(kind, Item):
            yield Testable(field, "yes-no", is_item=True)


def _has_format(kind: inspect.Type) -> bool:
    """Dice are a secret, and so is another combatant's id."""
    match kind:
        case inspect.Metadata():
            return "format" in (kind.extra_json_schema or {}) or _has_format(kind.type)
        case inspect.UnionType():
            return any(map(_has_format, kind.types))
        case inspect.ListType():
            return _has_format(kind.item_type)
    return False
