"""Carrying the chance of every state of a duel through a round, one step at a time."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import replace
from functools import partial

from engine.odds.branching import Budget
from engine.odds.situation import Situation
from engine.odds.survival.states import ENDS, Chances, Rest, States
from engine.odds.survival.transitions import Transitions
from engine.odds.survival.tree import Branch, Continuation, Happening, Made, Tree
from engine.odds.survival.turns import Turns
from engine.rules.system import ROUND_STARTED
from schemas.answers import Answers


class Learnt:
    """What runs of the rules have shown. Fights that differ only in their answers to choices share it."""

    def __init__(self, situation: Situation, states: States, spared: Collection[str], *, shortcuts: bool) -> None:
        self.situation, self.states, self._shortcuts = replace(situation, turns_tracked=True), states, shortcuts
        self.turns = Turns(situation, states, spared)
        self._roots = defaultdict[str, dict[Rest, list[Continuation]]](dict)
        self._shared: dict[Hashable, list[Branch]] = {}

    def tree(self, step: str, play: Happening, answers: Answers, budget: Budget, *, strict: bool) -> Tree:
        asked = replace(self.situation, answers=answers)
        return Tree(asked, self.states, budget, play, strict, self._shortcuts, self._roots[step], self._shared)


class Rounds:
    """Where the fight starts, and where each round takes it. The attacker's turn comes last."""

    def __init__(self, learnt: Learnt, answers: Answers, budget: Budget, *, rough: bool) -> None:
        situation, states, turns = learnt.situation, learnt.states, learnt.turns
        self.learnt, self.answers, self.budget, self.rough = learnt, answers, budget, rough
        rest, hp, wear = states.of({who: sheet.state for who, sheet in situation.sheets.items()})
        self.start: Chances = {end: defaultdict(float) for end in ENDS}
        self.start[states.row(rest, hp)] = defaultdict(float, {wear: 1.0})
        self.choices = defaultdict[Made, float](float)
        """How many times each is expected to have been made so far."""

        # An attack that is refused from the start is a mistake. Later, a given choice may be ruled out, as a block is
        # once the shield has gone, and is then automatic.
        given = Answers(choices=answers.choices)
        later = given.with_choices_made_earlier()

        def step(name: str, play: Happening, *, strict: bool = False) -> Transitions:
            tree = learnt.tree(name, play, given if strict else later, budget, strict=strict)
            return Transitions(tree, self.choices)

        before = [step("round", turns.start_round)] if ROUND_STARTED in situation.book.subscribers else []
        for who in states.ids:
            if who != situation.attack.attacker:
                before.append(step(f"turn of {who}", partial(turns.stand_ready, who)))
        before.append(step("begin", turns.begin_attackers_turn))
        blows = [step(f"blow {number}", partial(turns.strike, number)) for number in range(turns.most_blows)]
        first_blow = step("blow 0", partial(turns.strike, 0), strict=True)
        end = step("end", turns.end_attackers_turn)
        self._first_round = [*before, first_blow, *blows[1:], end]
        self._later_round = [*before, *blows, end]

    def played(self, now: Chances, *, first: bool) -> Chances:
        for step in self._first_round if first else self._later_round:
            now = step(now)
        return now
