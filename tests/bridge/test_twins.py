"""A corrected fight ends as its twin does: the same fight, played without the mistake."""

from collections import defaultdict
from zlib import crc32

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bridge.admin.scenarios import Playthrough
from bridge.campaign.commands.dispatch import ROUTES
from bridge.campaign.outbox import HOST
from bridge.campaign.plays.prompts import prompt_notice
from bridge.machine import Machine
from schemas.journal import UndoData
from schemas.plays import PlayCommand
from schemas.scenario import Scenario
from tests.support import strategies
from tests.support.evenings import among, as_sent, evenings, fated_answer, intentions

ANSWERS, CORRECTIONS = {"answer", "defence", "damage"}, {"undo", "redo"}


class Fight:
    """Its dice are fated: a die of one size always falls the same way, and so does a roll that is asked for."""

    def __init__(self, scenario, fate, real_dice):
        machine = Machine(new_dice=lambda: lambda bound: crc32(f"{fate} {bound}".encode()) % bound)
        self.playthrough = Playthrough.of(msgspec.convert(scenario, Scenario), machine)
        self.campaign, self.fate, self.real_dice = self.playthrough.campaign, fate, real_dice
        self.number, self.asked, self.picked_at_random = None, defaultdict(list), set()
        self.refused_a_volley = False

    def carry_out(self, script):
        """Returns what `undo` calls each intention that made an entry."""
        entries, self.script = {}, {}
        choices = [choice.name for ruleset in self.campaign.book.installed for choice in ruleset.choices]
        for number, wish in script.items():
            self.number, sheets = number, self.playthrough.combatants()
            intention = self.script[number] = among(sheets, wish)
            command, first = as_sent(intention, sheets, choices), self.campaign.seq + 1
            if intention.get("cancelled"):
                self.playthrough.send(command | {"ask_rolls": ["*"], "id": number})
                self.playthrough.send({"type": "cancel", "attack": number})
            elif command:
                reply = self.send(command)
                if self.campaign.seq >= first:
                    entries[number] = {"volley": reply["volley"]} if reply.get("volley") else {"seq": first}
                self.refused_a_volley |= (command["type"], reply.get("code")) == ("volley", "invalid")
                if command["type"] == "auto-turn":
                    self.picked_at_random |= {(number, *pick) for pick in self._random_picks(sheets, first)}
        self.number = None
        return entries

    def send(self, command):
        asks = {"ask_rolls": ["*"]} if self.real_dice and issubclass(ROUTES[command["type"]].shape, PlayCommand) else {}
        reply = self.playthrough.send(command | asks)
        assert reply.get("code") != "failed", reply
        while self.campaign.waiting:
            asking = next(play for play in self.campaign.plays if play.asking)
            prompt = msgspec.json.decode(prompt_notice(self.campaign, asking).copy_for(HOST))
            if self.playthrough.send(self._answer(prompt, command))["type"] == "error":
                self.playthrough.insist({"type": "cancel", "prompt": prompt["prompt"]})
        return reply

    def _random_picks(self, sheets, first):
        for entry in self.campaign.ledger.entries_after(first - 1):
            step = msgspec.json.decode(entry.undo_data, type=UndoData)
            if step.command.get("defender") and sheets[step.command["attacker"]].get("tactics") != "weakest":
                yield step.part, step.command["defender"]

    def _answer(self, prompt, command):
        answer = fated_answer(prompt, self.fate)
        if "choice" in prompt:
            question = self.number, prompt.get("attacker"), prompt["who"], prompt["choice"]
            self.asked[question].append([option["value"] for option in prompt["options"]])
        if command["type"] == "attack" and prompt.get("roll") in ("damage", "defence"):  # As a tabletop answers.
            return answer | {"type": prompt["roll"], "attacker": prompt["attacker"], "defender": prompt["defender"]}
        return answer | {"prompt": prompt["prompt"]}

    def was_asked_otherwise(self, twin, *, or_not_at_all):
        """A correction keeps what people chose, and asks nothing new about a blow that it can leave as it was."""
        return bool({question[1:] for question in twin.asked} - {question[1:] for question in self.asked}) or any(
            twin.asked[question] != offers if question in twin.asked else or_not_at_all
            for question, offers in self.asked.items()
        )

    def ending(self):
        table = self.campaign.table
        blows = [(blow.weapon, blow.defender) for blow in table.turn.blows]
        turn = msgspec.structs.replace(table.turn, blows=blows, last_use={})  # A use is named by its command's id.
        return self.playthrough.combatants(), turn, table.in_order(), table.order.initiative, table.book.setup


def test_the_evenings_have_every_command_that_can_change_the_table():
    cast = [{"id": "a", "weapons": [{"name": "axe"}]}]
    changing = {kind for kind, route in ROUTES.items() if route.remembered}
    assert intentions("d20", cast, []).keys() | ANSWERS | CORRECTIONS == changing


def check_against_twins(system, data):
    scenario, intended = data.draw(evenings(system))
    dice = data.draw(st.integers(0, 1_000)), data.draw(st.booleans())
    fight = Fight(scenario, *dice)
    entries = fight.carry_out(dict(enumerate(intended)))
    if any(b"can no longer be played" in entry.gm for entry in fight.campaign.ledger.entries_after(0)):
        return  # A blow that the GM has been told is called off stays so.
    script, endings, corrections = {number: fight.script[number] for number in entries}, [fight.ending()], []
    for number in data.draw(st.permutations(sorted(entries)))[:3]:
        if number not in script:
            continue  # An earlier correction has dropped it.
        if script[number].get("rolls") and data.draw(st.booleans()):
            rolls = {"attack": data.draw(st.integers(4, 18))}
            correction, fixed = {"type": "redo", "rolls": rolls}, script | {number: script[number] | {"rolls": rolls}}
        else:
            correction, fixed = {"type": "undo"}, {other: one for other, one in script.items() if other != number}
        before = fight.campaign.seq
        fight.send(correction | entries[number] | {"replay": True})
        if fight.campaign.seq == before or fight.campaign.ledger.entry(before + 1).gm.count(b'"kind":"cancel"'):
            continue
        twin = Fight(scenario, *dice)
        still_played = twin.carry_out(fixed)
        if fight.was_asked_otherwise(twin, or_not_at_all=script[number]["type"] == "orders"):
            return
        if twin.picked_at_random - fight.picked_at_random:
            return  # A correction keeps whom the dice picked, and has no dice of its own for a new pick.
        if twin.refused_a_volley:
            return  # A volley with one impossible blow is refused whole, where a correction keeps its other blows.
        assert fight.ending() == twin.ending()
        fight.asked, fight.picked_at_random = fight.asked | twin.asked, twin.picked_at_random
        # What was dropped stays dropped, as the GM has been told that it is.
        undone = {entry.seq for entry in fight.campaign.ledger.entries_after(0) if entry.undone_by}
        script = {other: one for other, one in fixed.items() if entries[other].get("seq") not in undone}
        script = {other: one for other, one in script.items() if "seq" in entries[other] or other in still_played}
        endings.append(fight.ending())
        corrections.append(before + 1)
    for seq, earlier in zip(reversed(corrections), reversed(endings[:-1]), strict=True):
        assert fight.send({"type": "undo", "seq": seq})["type"] == "changed"
        assert fight.ending() == earlier


@pytest.mark.parametrize("system", strategies.SYSTEMS)
@settings(max_examples=40, phases=[Phase.generate])
@given(data=st.data())
def test_a_corrected_fight_ends_as_its_twin_does(system, data):
    check_against_twins(system, data)
