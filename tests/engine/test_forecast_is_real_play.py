"""With the same dice, a forecast's fight goes blow for blow as it does when each turn is played by rule at a table."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec import structs

from bridge.admin.scenarios import Playthrough
from bridge.library.presets import shipped_presets
from engine.fight.auto_turn import keys_sharing_damage, next_step
from engine.fight.parts import with_damage_from
from engine.fight.play import play
from engine.fight.state import Move
from engine.fight.tactics import is_beaten
from engine.forecast.example import ToldSimulation
from engine.forecast.plan import plan_for
from engine.forecast.simulation import Simulation
from engine.forecast.table import ByRule
from engine.rules.narration import GM
from schemas.commands import NextTurn, SetTurnOrder
from schemas.errors import Illegal
from schemas.scenario import Scenario
from schemas.volleys import AutoTurn
from tests.support import strategies
from tests.support.seeds import machine
from tests.support.sides import FIRE, TOUCH
from tests.support.tiers import only_d20_is_quick

PARTY, FOES = ["ann", "bob"], ["orc", "elf", "imp"]
ROUNDS = 6
SAVES = {"saves": {"paralysis": 12, "breath": 12, "spell": 12, "blast": 12}}
HAZARDS = {
    **{
        when: {"title": when, "when": when, "then": [{"do": "harm", "amount": 2}]}
        for when in ("round-starts", "turn-starts", "turn-ends")
    },
    "thorns": {"title": "Thorns", "when": "damage-lands", "then": [{"do": "harm-foe", "amount": 4}]},
}
"""House rules by which someone falls whom nobody has attacked."""


class Dice(ByRule):
    """Picking a target uses up no roll, as a blow that the rules refuse may be aimed once or twice."""

    def __init__(self, seed):
        self._random = Random(seed)
        super().__init__(self._random.random)

    def choose(self, candidates):
        return candidates[hash(self._random.getstate()[1]) % len(candidates)]


@st.composite
def fighters(draw, system, who):
    sheet = draw(strategies.combatants(system, who)) | {"tactics": draw(st.sampled_from(["random", "weakest"]))}
    if system == "d20":
        sheet |= SAVES
        sheet["weapons"] += draw(st.sampled_from([[], [], [FIRE], [TOUCH | {"name": "touch"}]]))
    limits = [{}, {}, {"uses": 1}, {"recharge": 4}, {"targets": 2}]
    sheet["weapons"] = [weapon | draw(st.sampled_from(limits)) for weapon in sheet["weapons"]]
    routine = st.lists(st.sampled_from([weapon["name"] for weapon in sheet["weapons"]]), max_size=3)
    return sheet | {"routine": draw(routine), "behind": draw(strategies.SOMETIMES)}


@st.composite
def tables(draw, system):
    cast = [draw(fighters(system, who)) for who in draw(st.permutations(PARTY + FOES))]
    presets = [preset for _, preset in sorted(shipped_presets().items()) if preset.system == system]
    rules = draw(strategies.setups(system) | st.sampled_from(presets).map(_rules_of))
    hazards = draw(st.lists(st.sampled_from(sorted(HAZARDS)), max_size=2, unique=True))
    rules["house_rules"] = rules.get("house_rules", {}) | {f"house-{name}": HAZARDS[name] for name in hazards}
    table = Playthrough.of(Scenario(**rules, combatants=cast), machine())
    if draw(st.booleans()):
        table.insist({"type": "form", "line": PARTY})
    return replace(table.campaign.table, controlled=frozenset(PARTY))


def _rules_of(preset):
    return {name: getattr(preset, name) for name in ("system", "options", "rulesets", "house_rules")}


def at_the_table(table, dice):
    """What is told of the first rounds. `auto-turn` plays only foes, so it is shown the party as the foes."""
    table, lines, done, answers = table.copy(), [], [], {}

    def is_over():
        return is_beaten(table.side(party=True)) or is_beaten(table.side(party=False)) or table.turn.round > ROUNDS

    def carry_out(move):
        run = play(table, move, dice)
        table.apply(run)
        if not (isinstance(move.command, NextTurn) and is_over()):  # It starts a turn that a forecast does not.
            lines.extend(run.lines)
        return run.answers_so_far()

    carry_out(Move(SetTurnOrder(id=0, roll=True)))
    with suppress(Illegal):  # The first round's hazards may leave nobody standing.
        carry_out(Move(NextTurn(id=0)))
    while not is_over():
        enemies = FOES if table.turn.actor in PARTY else PARTY
        as_shown = replace(table, controlled=frozenset(enemies))
        step = next_step(as_shown, AutoTurn(id=0), done, lambda key, candidates: dice.choose(candidates))
        if step is None:  # The next round would leave nobody standing.
            break
        key, move = step
        for other in keys_sharing_damage(key, answers):
            move = structs.replace(move, answers=with_damage_from(answers[other], move.answers))
        done.append(key)
        with suppress(Illegal):
            answers[key] = carry_out(move)
    return [step for step in GM.steps(lines) if step.rule != "table.turn"]


@pytest.mark.parametrize("system", only_d20_is_quick(strategies.SYSTEMS))
@given(data=st.data(), seed=st.integers(0, 999))
@settings(max_examples=25)
def test_the_same_dice_give_the_same_fight(system, data, seed):
    table = data.draw(tables(system))
    sides = table.book, table.sheets, plan_for(table, [])
    told, silent = (kind(*sides, Dice(seed)) for kind in (ToldSimulation, Simulation))
    assert told.play() == silent.play()
    real, forecast = at_the_table(table, Dice(seed)), GM.steps(told.scene.table.lines)
    assume(real)
    assert forecast[: len(real)] == real
