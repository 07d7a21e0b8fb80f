"""Small GURPS Character Sheet files, in the shapes that GCS saves."""

import json

FRONT = "to Dodge, Parry & Block against attacks from the front or shield side"


def counted(amount, defences=("dodge", "parry", "block")):
    """DB of the kind that GCS adds to the scores that it shows."""
    return [{"type": "attribute_bonus", "attribute": defence, "amount": amount} for defence in defences]


def conditional(amount, situation=FRONT):
    return [{"type": "conditional_modifier", "situation": situation, "amount": amount}]


def usage(name="Swing", damage="1d+3 cut", *, st="sw", level=14, parry="", block="", skill="Broadsword", **fields):
    calc = {"level": level, "damage": damage, "parry": parry, "block": block}
    return {"id": "w1", "usage": name, "damage": {"st": st}, "defaults": [{"name": skill}], "calc": calc, **fields}


def item(name, *weapons, weight="3 lb", **fields):
    calc = {"weight": weight, "extended_weight": weight}
    return {"description": name, "equipped": True, "quantity": 1, "weapons": list(weapons), "calc": calc, **fields}


def shield(name="Medium Shield", features=None, block="10", **fields):
    bash = usage("Shield Bash", "1d-1 cr", st="thr", block=block, parry="No", skill="Shield")
    return item(name, bash, features=conditional(2) if features is None else features, **fields)


def attributes(**values):
    values = {"st": 12, "dx": 11, "ht": 13, "hp": 14, "basic_speed": 6} | values
    return [
        {"attr_id": name, "calc": value if isinstance(value, dict) else {"value": value}}
        for name, value in values.items()
    ]


def character(*equipment, dodge=9, lift="29 lb", **fields):
    locations = [{"id": "skull", "calc": {"dr": {"all": 6}}}, {"id": "torso", "calc": {"dr": {"all": 4}}}]
    return {
        "version": 5,
        "profile": {"name": "Hild the Red"},
        "settings": {"body_type": {"locations": locations}},
        "attributes": attributes(),
        "equipment": list(equipment),
        "calc": {"basic_lift": lift, "dodge": [dodge - level for level in range(5)], "dodge_bonus": dodge - 9},
        **fields,
    }


def saved(document):
    return json.dumps(document).encode()
