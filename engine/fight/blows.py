"""Playing a blow, an action, harm, healing and a condition."""

from itertools import filterfalse

from msgspec.structs import replace

from engine.fight.scene import FightScene
from engine.fight.state import Move, TableState
from engine.fight.tactics import attacks_left, is_beaten
from engine.fight.turns import move_on, note_acting
from engine.rules import conditions, health
from engine.rules.table import Table
from engine.rules.uses import spend_a_use
from engine.running.weapon_choice import weapon_for, with_weapon
from schemas.combatant import Combatant, Condition
from schemas.commands import Harm, Heal, SetCondition
from schemas.errors import Invalid
from schemas.journal import Struck, WhoseTurn
from schemas.plays import Act, Attack
from schemas.setup import Settings
from schemas.validation import validated

MOST_SHIELDS_NOTED = 50
"""For the summary at the end of a fight, which some tables never end."""


def attack(scene: FightScene, command: Attack, move: Move) -> None:
    attacker, defender, table = scene.at_the_table(command.attacker), scene.at_the_table(command.defender), scene.table
    if move.weapon is None:
        weapon = weapon_for(scene.book, _with_a_crowds_weapon(scene.turn, command, move, attacker), attacker)
    else:
        weapon = validated(move.weapon, scene.book.system.weapon, "weapon")
    if move.in_volley:
        table.rule = "table.volley"
        for who in (attacker, defender):
            if who.spared_by_volleys:
                table.refuse(
                    who, "{who} {state}.", state="has fallen" if who.out_of_the_fight else f"is {who.helpless}"
                )
    if not scene.book.system.says_who_can_attack:
        _check_able(attacker, command, table)
    _spend_a_use(scene, attacker, command, weapon.name)
    scene.strike(command, weapon)
    assert scene.blow
    _note_shields_lost(scene)
    if scene.turn.actor == attacker.id:
        note_acting(scene, attacker.id, Struck(scene.blow.weapon.called, defender.id, command.use))
        if command.move_on and not attacks_left(attacker, scene.turn.blows):
            _move_on(scene)


def _check_able(attacker: Combatant, command: Attack, table: Table) -> None:
    if attacker.out_of_the_fight and not command.dying_blow:
        table.rule = "table.fallen"
        table.refuse(attacker, "{who} has fallen, and cannot attack.")
    if attacker.helpless:
        table.rule = "table.helpless"
        table.refuse(attacker, "{who} is {helpless}, and cannot attack.", helpless=attacker.helpless)


def _spend_a_use(scene: FightScene, attacker: Combatant, attack: Attack, name: str | None) -> None:
    for weapon in attacker.weapons:
        is_limited = (weapon.uses or weapon.recharge) and weapon.name == name
        if is_limited and not _weapon_in_use(scene.turn, attack):
            spend_a_use(attacker, weapon, scene.table)
            if attack.use:
                scene.turn = replace(
                    scene.turn,
                    last_use=scene.turn.last_use | {attacker.id: Struck(weapon.called, attack.defender, attack.use)},
                )


def _weapon_in_use(turn: WhoseTurn, attack: Attack) -> str | None:
    """The limited weapon whose use this blow goes on with, if an earlier blow has paid for that."""
    last = turn.last_use.get(attack.attacker)
    return last.weapon if last and last.use == attack.use else None


def _note_shields_lost(scene: FightScene) -> None:
    for who, now in scene.cast.copies.items():
        if now.shield and not now.shield.working:
            was = scene.cast.sheets[who].state.shield
            if was and was.working:
                lost = [*scene.turn.shields_lost, (who, was.name or "shield")][-MOST_SHIELDS_NOTED:]
                scene.turn = replace(scene.turn, shields_lost=lost)


def _move_on(scene: FightScene) -> None:
    """The party reads all of a blow that it can see, so a hidden combatant's turn must be kept out of it.

    The blow that ends a fight starts no further turn.
    """
    table = scene.table
    lines, rolls = len(table.lines), len(table.rolls)
    everyone = [*map(scene.cast.peek, scene.in_order())]
    sides = [*filter(scene.in_party, everyone)], [*filterfalse(scene.in_party, everyone)]
    if any(side and is_beaten(side) for side in sides):
        return
    move_on(scene)
    for line in table.lines[lines:]:
        line.only_with += (line.who,)
    for roll in table.rolls[rolls:]:
        roll.only_with += (roll.who,)


def _with_a_crowds_weapon(turn: WhoseTurn, command: Attack, move: Move, attacker: Combatant) -> Attack:
    """A crowd carries all sorts, so in a volley that names no weapon each uses its first that is ready."""
    if not (move.in_volley and command.weapon is None and attacker.weapons):
        return command
    ready = [weapon for weapon in attacker.weapons if weapon.can_strike]
    return replace(command, weapon=_weapon_in_use(turn, command) or (ready or attacker.weapons)[0].name)


def weapon_written_out(table: TableState, command: Attack, move: Move) -> Settings:
    if move.weapon is not None:
        return move.weapon
    attacker = table.sheets[command.attacker].state
    weapon = with_weapon(table.book, _with_a_crowds_weapon(table.turn, command, move, attacker), attacker).weapon
    assert isinstance(weapon, dict)
    return weapon


def with_weapon_fixed(table: TableState, move: Move) -> Move:
    """For an attack that has to wait, so that no later change to the sheet alters the blow."""
    command = move.command
    return replace(move, weapon=weapon_written_out(table, command, move)) if isinstance(command, Attack) else move


def act(scene: FightScene, command: Act, move: Move) -> None:
    scene.at_the_table(command.actor)
    scene.act(command, move.by_gm)
    if not scene.book.actions[command.action][0].gm_only:
        note_acting(scene, command.actor)


def condition(scene: FightScene, command: SetCondition, move: Move) -> None:
    who, table, name = scene.enter(command.combatant), scene.table, command.name.strip()
    table.rule = conditions.RULE
    if not name:
        raise Invalid("`name` is blank. Name the condition, such as asleep.", field="name")
    present = next((one for one in who.conditions if one.name.casefold() == name.casefold()), None)
    if present and present.derived:
        table.refuse(who, "{who} is {name} by the rules. Change that on the sheet.", name=name)
    if command.remove:
        conditions.end_condition(who, present or table.refuse(who, "{who} is not {name}.", name=name), table)
        return
    name = present.name if present else name
    conditions.give_condition(who, Condition(name=name, rounds=command.rounds, helpless=command.helpless))
    table.say(who, "{who} is {name}{lasting}.", name=name, lasting=conditions.lasting(command.rounds))


def harm(scene: FightScene, command: Harm, move: Move) -> None:
    scene.table.rule = "table.harm"
    health.harm(scene.enter(command.combatant), command.amount, scene.table)


def heal(scene: FightScene, command: Heal, move: Move) -> None:
    scene.table.rule = "table.heal"
    health.heal(scene.enter(command.combatant), command.amount, scene.table)
