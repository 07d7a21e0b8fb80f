"""How long a defender and a shield last, by carrying the chance of each state from blow to blow."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import lcm

from engine.odds.branching import Budget, Spread
from engine.odds.rounds import Rounds, State
from engine.odds.situation import Situation
from schemas.combatant import Combatant
from schemas.errors import Illegal
from schemas.odds import Horizon, Lifetime, Survival
from schemas.validation import validated

RUNS_FOR_A_FIGHT = 500_000
HALF = Fraction(1, 2)


def compare(situation: Situation, label: str, horizon: int, progress: Callable[[int], None] | None = None) -> Survival:
    """Repeat the attack until the defender falls, or for `horizon` blows. `progress` is told of each blow done."""
    validated(horizon, Horizon, "horizon")
    if situation.defender.felled_by(0):
        raise Illegal("The defender has fallen already. Give it some hit points.", field="defender")
    rounds = Rounds(situation, Budget(RUNS_FOR_A_FIGHT, "Use a shorter horizon, fewer hit points or fewer dice."))
    defender, onward = cache(rounds.defender), cache(rounds.next)
    standing, shielded, broken = [Fraction(1)], [Fraction(1)], Fraction(0)
    states = rounds.first()
    for blow in range(1, horizon + 1):
        if blow > 1:
            states = _carried(states, onward)
        lost = states.mean(lambda state: defender(state).felled_by(0) and not _shielded(defender(state)))
        states = Spread({s: ways for s, ways in states.ways.items() if not defender(s).felled_by(0)}, states.out_of)
        standing.append(states.mean(lambda state: 1))
        shielded.append(states.mean(lambda state: _shielded(defender(state))))
        broken += lost
        if progress:
            progress(blow)
    broken += standing[-1] - shielded[-1]
    if not _shielded(situation.defender):
        return Survival(label, horizon, _lifetime(standing), None, 0)
    return Survival(label, horizon, _lifetime(standing), _lifetime(shielded), float(broken))


def _carried(states: Spread[State], onward: Callable[[State], Spread[State]]) -> Spread[State]:
    common = lcm(*{onward(state).out_of for state in states.ways})
    totals = Counter[State]()
    for state, ways in states.ways.items():
        spread = onward(state)
        ways *= common // spread.out_of
        for later, further in spread.ways.items():
            totals[later] += ways * further
    return Spread(totals, states.out_of * common)


def _shielded(who: Combatant) -> bool:
    return who.shield is not None and who.shield.working


def _lifetime(curve: list[Fraction]) -> Lifetime:
    median = next((blows for blows, chance in enumerate(curve) if chance <= HALF), None)
    return Lifetime(float(sum(curve[:-1])), median, [float(chance) for chance in curve])
