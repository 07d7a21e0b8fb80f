"""Whatever is said, and whoever drops out, a client that applies what it is sent has the table as the bridge does."""

from copy import deepcopy

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support import strategies
from tests.support.hardship import faults
from tests.support.mirror import is_entry, table_after
from tests.support.skirmish import hit, skirmish
from tests.support.table_talk import answer_to, gm_commands, say
from tests.support.tiers import only_d20_is_quick

PLAYERS = ("Ann", "Bob")
anyone, any_seat = st.sampled_from(strategies.NAMES), st.sampled_from(["GM", *PLAYERS])


class Seat:
    def __init__(self, table, token):
        self.table, self.token, self.seqs = table, token, []
        self.connect()

    def connect(self):
        self.client = self.table.connect(self.token, since=len(self.seqs))

    def disconnect(self):
        """Whatever it has not read yet is lost."""
        if self.client:
            self.client.close()
        self.client = None

    def both_views(self):
        """What this client has worked out, and what the bridge would tell it now."""
        self.client.drain()
        for message in self.client.heard:
            if is_entry(message) and message["seq"] > len(self.seqs):
                self.seqs.append(message["seq"])
        fresh = self.table.connect(self.token)
        fresh.close()
        told = table_after(fresh.welcome)
        known = table_after(self.client.welcome, self.client.heard)
        return known | {"entries": self.seqs}, told | {"entries": [*range(1, told["seq"] + 1)]}


class Evening(RuleBasedStateMachine):
    def __init__(self, bridge, system):
        super().__init__()
        self.bridge, self.system, self.restarted = bridge, system, False
        self.disagreement = None

    @initialize(data=st.data())
    def sit_down(self, data):
        setup = data.draw(strategies.setups(self.system))
        cast = [data.draw(strategies.combatants(self.system, who)) for who in strategies.NAMES]
        self.commands = gm_commands(self.system, cast, setup["rulesets"])
        self.table = self.bridge.campaign(self.system, setup["rulesets"], {"prompt_seconds": 0}, cast)
        self.seats = {"GM": Seat(self.table, self.table.gm_token)}
        for name, who in zip(PLAYERS, strategies.NAMES, strict=False):
            self.seats[name] = Seat(self.table, self.table.gm.do("invite", name=name, combatants=[who])["token"])

    @rule(data=st.data(), seats=st.lists(st.just("GM") | any_seat, min_size=1, max_size=4))
    def speak(self, data, seats):
        for seat in seats:
            self._say(seat, data.draw(self.commands))

    @rule(seat=any_seat, pick=st.integers(0, 5))
    def answer(self, seat, pick):
        for prompt in self.table.connect(self.seats[seat].token).welcome["prompts"][:1]:
            self._say(seat, {"type": "answer", **answer_to(prompt, pick)})
        self.bridge.clients.pop().close()

    @rule(who=anyone, flag=st.sampled_from(["hidden", "party"]), on=st.booleans(), by_mistake=st.booleans())
    def hide_or_show(self, who, flag, on, by_mistake):
        reply = self.table.gm.send("put", combatant={"id": who, flag: on})
        if by_mistake and reply.get("combatants"):
            self.table.gm.do("undo", seq=reply["seq"])

    @rule(on=st.booleans())
    def open_sheets(self, on):
        self.table.gm.do("configure", options={"open_sheets": on})

    @rule(name=st.sampled_from(PLAYERS), combatants=st.lists(anyone, max_size=2))
    def assign(self, name, combatants):
        self.table.gm.send("assign", name=name, combatants=combatants)

    @rule(seat=any_seat)
    def drop_out_or_come_back(self, seat):
        seat = self.seats[seat]
        seat.disconnect() if seat.client else seat.connect()

    @rule()
    def restart(self):
        if self.restarted:  # Once an evening, as it is by far the slowest step.
            return
        before, self.restarted = self._as_the_gm_sees_it(), True
        self.bridge.restart()
        self.table.gm = self.table.connect(self.table.gm_token)
        self._compare(self._as_the_gm_sees_it(), before)
        for seat in self.seats.values():
            seat.connect()

    @invariant()
    def everyone_has_the_bridges_state(self):
        for seat in self.seats.values():
            if seat.client:
                self._compare(*seat.both_views())

    def teardown(self):
        self.bridge.hang_up()
        if self.disagreement:
            found, expected = self.disagreement
            assert found == expected

    def _compare(self, found, expected):
        """It is raised at the end, as Hypothesis hides a failure that cuts only some runs short."""
        if found != expected and not self.disagreement:
            self.disagreement = deepcopy((found, expected))

    def _say(self, seat, command):
        say(self.seats[seat].client or self.table.gm, command)

    def _as_the_gm_sees_it(self):
        welcome = self.table.connect(self.table.gm_token).welcome
        return table_after(welcome), welcome["queued"]


@pytest.mark.parametrize("system", only_d20_is_quick(strategies.SYSTEMS))
def test_random_commands_disconnects_and_restarts(own_bridge, system):
    budget = settings(max_examples=6, stateful_step_count=40, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Evening(own_bridge, system), settings=budget)
    assert faults(own_bridge) == []


def test_a_player_who_is_given_a_combatant_is_given_its_open_prompt(bridge):
    table = skirmish(bridge)
    leaving, arriving = table.player("Ann", "hero"), table.player("Bob")
    prompt = table.gm.do("attack", **hit())["prompt"]
    table.gm.do("assign", name="Bob", combatants=["hero"])
    table.gm.do("assign", name="Ann", combatants=[])
    assert arriving.expect("prompt")["prompt"] == leaving.expect("waiting")["prompt"] == prompt


def test_a_player_whose_combatant_is_revealed_gets_it_back_and_its_turn_too(bridge):
    table = skirmish(bridge)
    table.gm.do("put", combatant={"id": "hero", "hidden": True})
    table.gm.do("turn", actor="hero")
    seat = Seat(table, table.gm.do("invite", name="Ann", combatants=["hero"])["token"])
    table.gm.do("put", combatant={"id": "hero", "hidden": False})
    known, _ = seat.both_views()
    assert (known["controls"], known["turn"]["actor"]) == (["hero"], "hero")
