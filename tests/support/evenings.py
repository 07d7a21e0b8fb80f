"""Random evenings with every kind of command, as intentions that can be carried out on whatever table there is.

A form or a tabletop builds its command from the sheet in front of it, so the same intention is another command in a
fight that has gone otherwise.
"""

from hashlib import blake2s

from hypothesis import strategies as st

from bridge.library.presets import shipped_presets
from engine.dice import parse_dice
from tests.support import strategies
from tests.support.javascript import evaluate

FORM_EDITS = {
    "add a weapon": "weapons: [...sheet.weapons.filter(({ name }) => name !== $[1].name), $[1]]",
    "drop a weapon": "weapons: sheet.weapons.filter(({ name }) => name !== $[1].name)",
    "add a spare": "spares: [...sheet.spares, $[2]]",
    "drop a spare": "spares: sheet.spares.slice(1)",
    "name the shield": "shield: sheet.shield && { ...sheet.shield, name: 'Old Faithful' }",
    "raise the hit points": "max_hp: 40",
}
SCORES = {"d20": "attack_bonus", "gurps3": "dr", "gurps4": "dr", "opposed": "max_hp"}


def _fixed(kind, **fields):
    return st.fixed_dictionaries({"type": st.just(kind), **fields})


def intentions(system, cast, rulesets):
    """A strategy for each kind of command that can make an entry by itself."""
    anyone = st.sampled_from([sheet["id"] for sheet in cast] * 3 + ["new"])
    some, small = st.lists(anyone, min_size=1, unique=True), st.integers(1, 8)
    weapon = st.sampled_from([weapon for sheet in cast for weapon in sheet["weapons"]])
    presets = [name for name, preset in shipped_presets().items() if preset.system == system]
    edit = st.one_of(
        _fixed(
            "put",
            form=st.sampled_from(sorted(FORM_EDITS)),
            who=anyone,
            weapon=weapon,
            shield=strategies.shields(system),
        ),
        _fixed("put", hand_over=strategies.shields(system), id=st.uuids().map(str), who=anyone),
        _fixed(
            "put",
            sync=st.fixed_dictionaries({SCORES[system]: small}) | st.fixed_dictionaries({"hp": small}),
            who=anyone,
        ),
        _fixed("put", sync=st.fixed_dictionaries({"party": st.booleans()}), who=anyone),
        _fixed("put", sync=st.just({"encounter": "Cave"}), who=anyone),
    )
    attack = st.builds(
        lambda blow, roll: blow | {"rolls": {"attack": roll}} if system != "opposed" else blow,
        strategies.attacks(system, cast),
        st.integers(4, 18),
    )
    attack = st.builds(lambda blow, move_on: blow | {"move_on": move_on}, attack, strategies.SOMETIMES)
    return {
        "attack": attack,
        "volley": strategies.volleys(system, cast),
        "cancel": attack.map(lambda blow: blow | {"rolls": {}, "result": None, "cancelled": True}),
        "act": _fixed("act", actor=anyone, action=strategies.actions(system, rulesets)),
        "harm": _fixed("harm", combatant=anyone, amount=st.integers(1, 30)),
        "heal": _fixed("heal", combatant=anyone, amount=small),
        "turn": _fixed("turn", actor=anyone),
        "next-turn": _fixed("next-turn"),
        "end-combat": _fixed("end-combat"),
        "auto-turn": _fixed("auto-turn", only_this_turn=strategies.SOMETIMES),
        "condition": _fixed(
            "condition",
            combatant=anyone,
            name=st.sampled_from(["asleep", "afraid"]),
            rounds=st.sampled_from([None, 1, 2]),
            remove=strategies.SOMETIMES,
        ),
        "start-encounter": _fixed("start-encounter", encounter=st.just("Cave"), keep=st.booleans(), roll=st.booleans()),
        "clear": _fixed("clear"),
        "rest": _fixed("rest") | _fixed("rest", combatants=some, heal=small),
        "turn-order": _fixed("turn-order", order=some)
        | _fixed("turn-order", roll=st.just(True))
        | _fixed("turn-order", initiative=st.dictionaries(anyone, small, min_size=1)),
        "form": _fixed("form", line=some, apart=strategies.SOMETIMES),
        "put": edit,
        "orders": _fixed("orders", combatant=anyone, order=st.sampled_from(["ask", "auto"])),
        "remove": _fixed("remove", combatant=anyone),
        "import": _fixed("import", filename=st.just("band.csv"), text=st.builds("id,hp\n{},{}".format, anyone, small)),
        "configure": _fixed("configure", rulesets=strategies.switches(system)),
        "load-preset": _fixed("load-preset", name=st.sampled_from(presets)),
    }


@st.composite
def evenings(draw, system, most_commands=14):
    """A scenario with no commands, and the intentions to carry out in it."""
    scenario = draw(strategies.scenarios(system, most_commands=4)) | {"commands": []}
    if system == "d20":
        scenario["options"]["initiative"] = draw(st.sampled_from(["listed", "side", "individual"]))
    for sheet in scenario["combatants"]:
        sheet |= {"tactics": "random" if draw(strategies.SOMETIMES) else "weakest", "party": draw(st.booleans())}
        if system == "gurps4":  # A slam has no damage of its own, and the foes' turns would stop at it.
            sheet["weapons"] = [{"damage": "1d", **weapon} for weapon in sheet["weapons"]]
        sheet["routine"] = draw(st.lists(st.sampled_from([weapon["name"] for weapon in sheet["weapons"]]), max_size=2))
    kinds = intentions(system, scenario["combatants"], scenario["rulesets"])
    weighted = [*kinds, *["attack"] * 6, *["volley", "next-turn", "put", "auto-turn"] * 2, "harm", "act", "turn-order"]
    return scenario, draw(st.lists(st.sampled_from(weighted).flatmap(kinds.get), min_size=5, max_size=most_commands))


def among(sheets, intention):
    """Nobody picks someone who is not at the table."""
    command = dict(intention)
    for field in ("line", "order", "attackers", "defenders", "combatants"):
        if isinstance(command.get(field), list):
            command[field] = [who for who in command[field] if who in sheets]
    if "initiative" in command:
        command["initiative"] = {who: number for who, number in command["initiative"].items() if who in sheets}
    return command


def as_sent(intention, sheets, choices):
    """The command for it at a table with these sheets, or None if there is nothing to send."""
    command = {name: value for name, value in intention.items() if name != "cancelled"}
    if command["type"] == "orders":
        command["orders"] = dict.fromkeys(choices[:1], command.pop("order"))
    if command["type"] != "put":
        return command
    sheet = sheets.get(command["who"])
    return sheet and {"type": "put", "combatant": {"id": sheet["id"], **_edit(command, sheet)}}


def _edit(intention, sheet):
    if "sync" in intention:  # A tabletop sends all that it knows, every time.
        return {name: sheet[name] for name in ("name", "hp", "max_hp")} | intention["sync"]
    if "hand_over" in intention:
        return evaluate(
            "console/forms/changes.js", "handingOver(...$)", sheet, intention["hand_over"] | {"id": intention["id"]}
        )
    code = f"((sheet) => sheetChanges(sheet, {{ ...sheet, {FORM_EDITS[intention['form']]} }}, $[0]))(forEditing($[0]))"
    return evaluate("console/forms/changes.js", code, sheet, intention["weapon"], intention["shield"])


def fated_answer(prompt, fate):
    """The same question always gets the same answer, whenever and in whichever fight it is asked.

    A roll does not depend on whom it is against, as a blow that a correction turns on someone else keeps its dice.
    """
    about = ("attacker", "roll") if "roll" in prompt else ("attacker", "defender", "who", "choice")
    question = [prompt.get(name) for name in about]
    draw = int.from_bytes(blake2s(repr((fate, question)).encode()).digest())
    if "roll" not in prompt:
        return {
            "type": "answer",
            "choices": {prompt["choice"]: prompt["options"][draw % len(prompt["options"])]["value"]},
        }
    totals = parse_dice(prompt["dice"]).totals
    return {"type": "answer", "rolls": {prompt["roll"]: totals[draw % len(totals)]}}
