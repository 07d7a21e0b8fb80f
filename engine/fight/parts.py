"""Commands that are played in parts, each of which may wait for its own answers and is an entry of its own."""

from collections.abc import Container, Iterator, Mapping
from itertools import cycle, product

import msgspec
from msgspec import structs

from engine.fight.blows import weapon_written_out
from engine.fight.state import Move, Part, TableState
from engine.fight.tactics import routine_of
from engine.running.drivers import answers_in
from engine.running.rulebook import Rulebook
from schemas.answers import Answers
from schemas.base import MAX_NAME
from schemas.errors import Refusal
from schemas.plays import Attack
from schemas.setup import Settings
from schemas.validation import validated
from schemas.volleys import DAMAGE, AutoTurn, Volley, rolls_key, volley_of


def parts_due(table: TableState, command: Volley, done: Container[str] = ()) -> Iterator[Part]:
    """Those that have not been done, in order."""
    shared = structs.asdict(command)
    for name in ("attackers", "defenders", "rolls_for", "routine"):
        del shared[name]
    stem, rolls_for = f"{command.id!s:.{MAX_NAME - 10}}", command.rolls_for
    for key, attacker, defender, number, weapon in _blows(table, command):
        if key not in done:
            attackers_rolls = rolls_for.get(rolls_key(attacker, number), {})
            own: Settings = {
                "id": f"{stem}/{key}",
                "rolls": command.rolls | attackers_rolls | rolls_for.get(defender, {}),
                "weapon": weapon,
                "use": stem if command.defenders[1:] and not command.routine else None,
            }
            attack = table.book.system.attack(attacker=attacker, defender=defender, **shared | own)
            yield Part(key, Move(attack, answers_in(attack), in_volley=True))


def _blows(table: TableState, command: Volley) -> Iterator[tuple[str, str, str, int, object]]:
    """Each one's key, attacker, defender, number in the routine, and weapon."""
    if not command.routine:
        for place, (attacker, defender) in enumerate(product(command.attackers, command.defenders), 1):
            yield str(place), attacker, defender, 1, command.weapon  # type: ignore[attr-defined]  # See `volley_of`.
        return
    for place, attacker in enumerate(command.attackers, 1):
        sheet = table.sheets.get(attacker)
        weapons = [weapon.name for weapon in routine_of(sheet.state)] if sheet else []
        for number, (weapon, defender) in enumerate(zip(weapons or [None], cycle(command.defenders)), 1):
            yield f"{place}.{number}", attacker, defender, number, weapon


def shares_damage(table: TableState, command: Volley, move: Move) -> bool:
    """One attacker's breath is rolled once for all whom it catches, unless the blow has a roll of its own."""
    attack = move.command
    if command.routine or not (isinstance(attack, Attack) and attack.attacker in table.sheets):
        return False
    if any(DAMAGE in command.rolls_for.get(who, ()) for who in attack.named):
        return False
    try:
        weapon = weapon_written_out(table, attack, move)
        return validated(weapon, table.book.system.weapon, "weapon").hits_all_at_once
    except Refusal:
        return False


def with_damage_from(other: Answers, answers: Answers) -> Answers:
    roll = other.roll(DAMAGE)
    if roll.total is None or answers.roll(DAMAGE).total is not None:
        return answers
    return answers.with_roll(DAMAGE, total=roll.total, dice=roll.dice, rolled_by_bridge=roll.rolled_by_bridge)


def stored_whole(book: Rulebook, stored: Mapping[str, object]) -> Volley | AutoTurn:
    """Less whatever only a missing plug-in would have read."""
    shape: type[Volley | AutoTurn] = AutoTurn if stored["type"] == "auto-turn" else volley_of(book.system.attack)
    known: Settings = {name: value for name, value in stored.items() if name in shape.__struct_fields__}
    whole: Volley | AutoTurn = msgspec.convert(known, shape)
    return whole
