"""Playing the foes' turns by rule, one step at a time. Each step follows from the table, and from the steps before."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial

from engine.fight import tactics
from engine.fight.state import Move, Part, TableState
from engine.running.drivers import answers_in
from schemas import limits
from schemas.combatant import Combatant, Weapon
from schemas.commands import NextTurn
from schemas.journal import Struck
from schemas.plays import Act, PlayCommand
from schemas.volleys import DAMAGE, AutoTurn, rolls_key

ChooseFor = Callable[[str, Sequence[Combatant]], Combatant]
"""Picks a target at random, for the step with that key."""

START, END, SET_ASIDE, INSTEAD = "start", "end", "set-aside", "instead"
SHARES_DAMAGE, ROLLS_ITS_OWN = "+", "."
"""In a key, these come before the number of a further target of one attack."""


def next_step(table: TableState, command: AutoTurn, done: Collection[str], choose: ChooseFor) -> Part | None:
    """None, when it is over. `done` has the keys of the steps that have been played or refused."""
    party, turn = table.side(party=True), table.turn
    if tactics.is_beaten(party) or has_played_enough(table, done):
        return None
    if turn.actor is None:
        return None if done else _part(START, NextTurn, command, done)
    if command.only_this_turn and any(key.endswith((f"/{END}", f"/{SET_ASIDE}")) for key in done):
        return None
    stem = f"{turn.round}/{turn.actor}"
    actor = table.sheets[turn.actor].state if turn.actor in table.sheets and not turn.set_aside else None
    if actor and actor.has_a_turn:
        if table.in_party(actor):
            return None
        step = _upkeep(table, command, done, stem, actor) or _blow(table, command, done, stem, actor, party, choose)
        if step:
            return step
    key = f"{stem}/{SET_ASIDE if turn.set_aside else END}"  # One who is delaying has their turn still to come.
    return None if key in done else _part(key, NextTurn, command, done)


def has_played_enough(table: TableState, done: Collection[str]) -> bool:
    """A horde's turns take several commands, as other tables wait for each. It stops between two turns."""
    crowding = max(1, len(table.sheets) / limits.AUTO_TURN_COMBATANTS)
    return len(done) * crowding >= limits.AUTO_TURN_STEPS and not table.turn.acted


def keys_sharing_damage(key: str, others: Collection[str]) -> list[str]:
    """Those of `others` that are the same breath as this step."""

    def attack(one: str) -> tuple[str, str]:
        stem, _, last = one.rpartition("/")
        return stem, last.partition(SHARES_DAMAGE)[0]

    return [other for other in others if other != key and attack(other) == attack(key)]


def _upkeep(table: TableState, command: AutoTurn, done: Collection[str], stem: str, actor: Combatant) -> Part | None:
    if table.turn.blows or _has_used_the_turn(table):
        return None
    for action in tactics.upkeep_due(table.book, actor):
        key = f"{stem}/{action.name}"
        if key not in done:
            return _part(key, partial(Act, actor=actor.id, action=action.name), command, done)
    return None


def _blow(
    table: TableState,
    command: AutoTurn,
    done: Collection[str],
    stem: str,
    actor: Combatant,
    party: list[Combatant],
    choose: ChooseFor,
) -> Part | None:
    blows = table.turn.blows
    has_used_another_weapon = blows and f"{stem}/{INSTEAD}1" in done
    if has_used_another_weapon or (not blows and _has_used_the_turn(table)):
        return None
    made, enemies = len(tactics.attacks_made(blows)), tactics.Side(party, is_party=True)
    for number, (label, weapon) in enumerate(_attacks(actor, blows), 1):
        use = f"{command.id!s:.100}/{stem:.85}/{label}"
        caught = [blow.defender for blow in blows if (blow.use, blow.weapon) == (use, weapon.called)]
        is_under_way = caught and blows[-1].use == use
        if (number <= made or not weapon.can_strike) and not is_under_way:
            continue
        candidates = [enemy for enemy in enemies.within_reach(weapon) if enemy.id not in caught]
        key = next((key for key in _keys(stem, label, weapon) if key not in done), None)
        if key and candidates:
            defender = _kept_target(table, command, actor, party, candidates, caught) or tactics.pick_target(
                actor, candidates, partial(choose, key), in_party=False
            )
            attack = partial(
                table.book.system.attack, attacker=actor.id, defender=defender.id, weapon=weapon.name, use=use
            )
            return _part(key, attack, command, done, _own_rolls(command, done, actor, label))
    return None


def _attacks(actor: Combatant, blows: Sequence[Struck]) -> Iterator[tuple[str, Weapon]]:
    """Each with its label in a key. The other weapons are reached only if all before them were refused."""
    for number, weapon in enumerate(tactics.weapons_for_turn(actor, blows), 1):
        yield str(number), weapon
    for number, weapon in enumerate(() if blows else tactics.other_weapons(actor), 1):
        yield f"{INSTEAD}{number}", weapon


def _kept_target(
    table: TableState,
    command: AutoTurn,
    actor: Combatant,
    party: list[Combatant],
    candidates: list[Combatant],
    caught: list[str],
) -> Combatant | None:
    """The one that the GM picked, until it falls, or else the one that it has been attacking."""
    for enemy in party:
        if enemy.id == command.targets.get(actor.id) and not enemy.out_of_the_fight and enemy.id not in caught:
            return enemy
    last = tactics.last_target(table.turn.blows)
    return next((enemy for enemy in candidates if enemy.id == last), None)


def _keys(stem: str, label: str, weapon: Weapon) -> list[str]:
    mark = SHARES_DAMAGE if weapon.hits_all_at_once else ROLLS_ITS_OWN
    return [f"{stem}/{label}", *(f"{stem}/{label}{mark}{further}" for further in range(2, weapon.targets + 1))]


def _own_rolls(command: AutoTurn, done: Collection[str], actor: Combatant, label: str) -> dict[str, int]:
    """Real dice are for one turn, even if the foe gets a second before the party has one."""
    if any(key.partition("/")[2] == f"{actor.id}/{END}" for key in done):
        return {}
    if label.startswith(INSTEAD):  # The first attack's roll to hit still serves, but its damage dice do not.
        first = command.rolls_for.get(rolls_key(actor.id, 1), {})
        return {name: total for name, total in first.items() if name != DAMAGE}
    return command.rolls_for.get(rolls_key(actor.id, int(label)), {})


def _has_used_the_turn(table: TableState) -> bool:
    return table.turn.acted and table.book.system.upkeep_takes_the_turn


def _part(
    key: str, make: Callable[..., PlayCommand], whole: AutoTurn, done: Collection[str], rolls: Mapping[str, int] = {}
) -> Part:
    command = make(
        id=f"{whole.id!s:.190}/{len(done) + 1}",
        rolls={**whole.rolls, **rolls},
        dice=whole.dice,
        choices=whole.choices,
        ask_rolls=whole.ask_rolls,
    )
    return Part(key, Move(command, answers_in(command), in_volley=True))
