"""What a combatant does on its turn when it is played by rule, at a real table and in a forecast alike."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from engine.rules.ruleset import Action
from engine.running.rulebook import Rulebook
from schemas.combatant import Combatant, Weapon
from schemas.journal import Struck

Choose = Callable[[Sequence[Combatant]], Combatant]
"""Picks one at random."""

HIT_POINTS = attrgetter("hp")


def is_due(action: Action, who: Combatant) -> bool:
    """Whether someone who is played by rule takes this action now."""
    if action.by_rule:
        return bool(action.by_rule(who))
    return action.upkeep and (not action.when or bool(action.when(who)))


def upkeep_due(book: Rulebook, who: Combatant) -> list[Action]:
    return [action for action in book.upkeep if is_due(action, who)]


def routine_of(who: Combatant) -> list[Weapon]:
    """If it has no routine, or can use none of it, that is one attack with its first weapon that is ready."""
    if who.routine:
        weapons = _listed_in_the_routine(who)
        for weapon in weapons:
            if weapon.can_strike:
                return weapons
    for weapon in who.weapons:
        if weapon.can_strike:
            return [weapon]
    return []


def weapons_for_turn(who: Combatant, blows: Sequence[Struck] = ()) -> list[Weapon]:
    """A breath or the like takes the place of the routine. `blows` are those of a turn that is under way."""
    for weapon in who.weapons:
        if (weapon.uses or weapon.recharge) and (weapon.name == blows[0].weapon if blows else weapon.can_strike):
            return [weapon]
    return routine_of(who)


def other_weapons(who: Combatant) -> list[Weapon]:
    """If the rules forbid all of its turn's attacks, it makes one with the first of these that they allow."""
    tried = {weapon.name for weapon in weapons_for_turn(who)}
    ordinary = [weapon for weapon in who.weapons if weapon.targets == 1 and not (weapon.uses or weapon.recharge)]
    return [weapon for weapon in ordinary if weapon.can_strike and weapon.name not in tried]


def why_unarmed(who: Combatant) -> str | None:
    return None if weapons_for_turn(who) else f"{who.name} has no weapon that is ready."


def _listed_in_the_routine(who: Combatant) -> list[Weapon]:
    by_name = {weapon.name: weapon for weapon in who.weapons}
    return [by_name[name] for name in who.routine if name in by_name]


def attacks_made(blows: Iterable[Struck]) -> list[str]:
    """Their weapons. A use that catches several targets is one attack."""
    return [*{blow.use or number: blow.weapon for number, blow in enumerate(blows)}.values()]


def last_target(blows: Sequence[Struck]) -> str | None:
    """Whom the latest attack was aimed at. Any others were only caught by it."""
    if not blows:
        return None
    return next(blow for blow in blows if blow is blows[-1] or (blow.use and blow.use == blows[-1].use)).defender


def attacks_left(who: Combatant, blows: Sequence[Struck]) -> list[str]:
    """An attack with a weapon that is not in the routine takes the place of the next one that is."""
    weapons = weapons_for_turn(who, blows) if blows and blows[0].weapon not in who.routine else routine_of(who)
    left = [weapon.called for weapon in weapons if weapon.can_strike] if who.has_a_turn else []
    for made in attacks_made(blows):
        if made in left:
            left.remove(made)
        elif left and made not in who.routine:
            del left[0]
    return left


def is_beaten(side: Iterable[Combatant]) -> bool:
    return not any(who.has_a_turn for who in side)


class Side:
    """Those whom the other side may attack. Call `look_again` when one of them may have fallen or recovered."""

    __slots__ = ("_front_rank", "_members", "in_the_fight", "is_party")

    def __init__(self, members: list[Combatant], *, is_party: bool) -> None:
        self._members, self.is_party = members, is_party
        self.look_again()

    def look_again(self) -> None:
        self.in_the_fight = [who for who in self._members if who.has_a_turn]
        # The back rank counts as the front once nobody stands before it.
        self._front_rank = [who for who in self.in_the_fight if not who.behind] or self.in_the_fight

    def within_reach(self, weapon: Weapon) -> list[Combatant]:
        return self._front_rank if weapon.is_melee else self.in_the_fight


def pick_target(who: Combatant, candidates: Sequence[Combatant], choose: Choose, *, in_party: bool) -> Combatant:
    tactics = who.tactics or ("weakest" if in_party else "random")
    return min(candidates, key=HIT_POINTS) if tactics == "weakest" else choose(candidates)
