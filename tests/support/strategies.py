"""Hypothesis strategies for random fights in every system, as the plain dicts that go over the wire.

Set-ups and combatants are always accepted. A command is well formed, but a rule may still refuse it.
"""

from functools import cache

from hypothesis import strategies as st
from msgspec import inspect

from bridge.library.plugins import installed_library

SYSTEMS = sorted(installed_library().systems)
NAMES = ("a", "b", "c", "d")

# Fields whose values must mean something to the rules, so cannot be drawn from their types alone.
SCRIPTED = {"id", "name", "hp", "max_hp", "decide", "party", "hidden", "carry", "condition", "magic", "damage"}
SCRIPTED |= {"status", "stunned", "deceptive"}  # Most of their values would only get a command refused.
SOMETIMES = st.sampled_from([False, False, False, True])


def _system(name):
    return installed_library().systems[name]


def _simple(kind):
    """Values for a flag, a word from a list or a small number; None for any other type."""
    match kind:
        case inspect.Metadata():
            return None if (kind.extra_json_schema or {}).get("readOnly") else _simple(kind.type)
        case inspect.UnionType():
            return _simple(kind.types[0])
        case inspect.BoolType():
            return st.booleans()
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.IntType(ge=int(least), le=int(most)):
            return st.integers(max(least, 0), min(most, max(least, 0) + 6))
    return None


@cache
def _a_few_fields(record, *leave_out):
    """Values for up to three of a record's simple fields, so that a new field joins the tests by itself."""
    fields = {field.encode_name: _simple(field.type) for field in inspect.type_info(record).fields}
    names = sorted(name for name, values in fields.items() if values is not None and name not in leave_out)
    chosen = st.lists(st.sampled_from(names), max_size=3, unique=True) if names else st.just([])
    return st.composite(lambda draw: {name: draw(fields[name]) for name in draw(chosen)})()


@cache
@st.composite
def switches(draw, system):
    """An allowed mix of rulesets, most of them on, with a few house rules: the `rulesets` of a `configure`."""
    rulesets = installed_library().rulesets_for(system)
    on = []
    for name in draw(st.permutations(sorted(rulesets))):
        rivals = [other for other in on if other in rulesets[name].excludes or name in rulesets[other].excludes]
        if not rivals and not draw(SOMETIMES):
            on.append(name)
    for name in on:  # It grows as it goes, to take in the needs of needs.
        on.extend(need for need in rulesets[name].needs if need not in on)
    return {name: draw(_house_rules(rulesets[name])) if draw(SOMETIMES) else True for name in on}


@st.composite
def _house_rules(draw, ruleset):
    optional = [name for name, rule in ruleset.rules.items() if not rule.essential]
    off = draw(st.lists(st.sampled_from(optional), max_size=2, unique=True)) if optional else []
    return {**draw(_a_few_fields(ruleset.options)), "off": off}


@cache
def setups(system):
    """`system`, `options` and `rulesets`, as in a preset or a scenario."""
    options = _a_few_fields(_system(system).base.options, "player_dice", "open_sheets")
    return st.fixed_dictionaries({"system": st.just(system), "options": options, "rulesets": switches(system)})


@cache
@st.composite
def shields(draw, system):
    shield = {"stock": draw(st.sampled_from(sorted(_system(system).stock.shields)))}
    if draw(SOMETIMES):
        shield["carry"] = draw(st.sampled_from(["ready", "stowed", "dropped"]))
    if draw(SOMETIMES):
        shield["damage"] = draw(st.integers(1, 5))
    if system == "d20" and draw(SOMETIMES):
        shield["magic"] = draw(st.integers(1, 3))
    return shield


@cache
@st.composite
def combatants(draw, system, who):
    """A stock combatant, varied: the `combatant` of a `put`. It has a weapon, and usually a shield."""
    stock = _system(system).stock
    weapons = draw(st.lists(st.sampled_from(sorted(stock.weapons)), min_size=1, max_size=2, unique=True))
    sheet = {
        **stock.combatants[draw(st.sampled_from(sorted(stock.combatants)))],
        **draw(_a_few_fields(_system(system).combatant, *SCRIPTED, "st")),
        "id": who,
        "hp": draw(st.integers(1, 25)),
        "weapons": [{"name": name, **stock.weapons[name]} for name in weapons],
        "spares": draw(st.lists(shields(system), max_size=1)),
    }
    sheet.pop("shield", None)
    if not draw(SOMETIMES) and sheet.get("posture") != "crawling":  # A big shield is refused to one who crawls.
        sheet["shield"] = draw(shields(system))
    if system == "d20":
        sheet["fighter"] = not draw(SOMETIMES)
    return sheet


@st.composite
def attacks(draw, system, cast):
    attacker, defender, *_ = draw(st.permutations(cast))
    return {
        "type": "attack",
        "attacker": attacker["id"],
        "defender": defender["id"],
        "weapon": draw(st.sampled_from(attacker["weapons"]))["name"],
        **draw(_a_few_fields(_system(system).attack, "id", "result", "dying_blow")),
        **({"result": draw(st.sampled_from(["hit", "critical"]))} if draw(SOMETIMES) else {}),
    }


@st.composite
def volleys(draw, system, cast):
    blow = draw(attacks(system, cast))
    one, other = blow.pop("attacker"), blow.pop("defender")
    blow = {name: value for name, value in blow.items() if name not in ("move_on", "use")}  # Only an attack has these.
    ids = [sheet["id"] for sheet in cast]
    if draw(st.booleans()):
        return blow | {"type": "volley", "attackers": [one], "defenders": [who for who in ids if who != one]}
    return blow | {
        "type": "volley",
        "attackers": [who for who in ids if who != other],
        "defenders": [other],
        "weapon": None,
    }


def actions(system, rulesets):
    playing = [_system(system).base, *(installed_library().rulesets[name] for name in rulesets)]
    return st.sampled_from(sorted({action.name for ruleset in playing for action in ruleset.actions}))


def commands(system, cast, rulesets=()):
    """One of the GM's commands, without an `id`, for the sheets in `cast`. Most are attacks."""
    anyone = st.sampled_from([sheet["id"] for sheet in cast])
    kinds = {
        "attack": attacks(system, cast),
        "act": st.fixed_dictionaries({"type": st.just("act"), "actor": anyone, "action": actions(system, rulesets)}),
        "turn": st.fixed_dictionaries({"type": st.just("turn"), "actor": anyone}),
        "next-turn": st.fixed_dictionaries({"type": st.just("next-turn")}),
        "form": st.fixed_dictionaries({"type": st.just("form"), "line": st.lists(anyone, min_size=1, unique=True)}),
        "volley": volleys(system, cast),
        "end-combat": st.fixed_dictionaries({"type": st.just("end-combat")}),
        "hit points": st.fixed_dictionaries(
            {"type": st.sampled_from(["harm", "heal"]), "combatant": anyone, "amount": st.integers(1, 8)}
        ),
    }
    return st.sampled_from([*["attack"] * 8, "act", "act", "form", *kinds]).flatmap(kinds.get)


@st.composite
def scenarios(draw, system=None, most_commands=12):
    """A whole scenario, as `shieldwall run` takes it."""
    system = system or draw(st.sampled_from(SYSTEMS))
    setup = draw(setups(system))
    cast = [draw(combatants(system, who)) for who in NAMES[: draw(st.integers(2, len(NAMES)))]]
    played = draw(st.lists(commands(system, cast, setup["rulesets"]), min_size=4, max_size=most_commands))
    return {**setup, "combatants": cast, "commands": played}
