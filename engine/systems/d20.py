"""The old-school attack: a d20 against armour class, then damage."""

from typing import Literal

from msgspec import field

from engine.bus import Moment
from engine.dice import D20, Dice, parse_dice
from engine.ruleset import Ruleset
from engine.system import SHEET_SAVED, Blow, Stock, System, needed
from engine.systems.handling import add_handling
from engine.table import Table
from engine.telling import secret, seen
from schemas.plays import Modifier, Through
from schemas.systems.d20 import D20Attack, D20Combatant, D20Options, D20Shield, D20Weapon

Verdict = Literal["miss", "hit", "critical"]

UNARMOURED = 10
AC_PIVOT = 19
"""Ascending armour class is this less descending, and the other way about."""


class D20Blow(Blow, kw_only=True):
    attack: D20Attack
    attacker: D20Combatant
    defender: D20Combatant
    weapon: D20Weapon
    dice: Dice = field(default_factory=Dice)
    armour_class: int = UNARMOURED
    """Always ascending, and without the shield."""
    guard: D20Shield | None = None
    """The shield whose bonus counts against this blow."""
    modifiers: list[Modifier] = []
    critical: bool = False
    damage: int = 0
    """What is left of the damage, as rules add to it and absorb it."""

    @property
    def would_fell(self) -> bool:
        return self.defender.felled_by(self.damage)

    def absorb(self, points: int) -> None:
        self.damage -= min(points, self.damage)


ATTACK_DECLARED = Moment[D20Blow]("before the attack roll: set the armour class, the guard and modifiers")
HIT = Moment[D20Blow]("it has hit, and damage is not yet rolled")
DAMAGE_ROLLED = Moment[D20Blow]("the damage is known: add to it")
DAMAGE_LANDING = Moment[D20Blow]("the damage is about to land: absorb it", lasts_while=lambda blow: blow.damage > 0)

base = Ruleset(
    "d20",
    system="d20",
    title="Old-school d20",
    summary="For OD&D, Swords & Wizardry, B/X and Old-School Essentials, and 5e tables that borrow these rules.",
    options=D20Options,
)
ATTACK = base.rule(
    "attack",
    """Roll 1d20 and add the attack bonus and any modifier. It hits if that reaches the defender's armour class, which
    a ready, working shield improves by its own AC and magic. With descending armour class, it must reach the
    attacker's THAC0 less the armour class.""",
)
MODIFIER = base.rule("modifier", "The tabletop's own modifier for the situation is added to the attack.")
CRITICAL = base.rule("critical", "If the campaign has criticals, a natural 20 doubles the damage, or its dice.")
DAMAGE = base.rule("damage", "A hit does the weapon's damage, at least 1.")
add_handling(base)


def resolve(blow: D20Blow, table: Table, options: D20Options) -> None:
    blow.dice = parse_dice(needed(blow.weapon.damage, "weapon.damage", "1d8"), "weapon.damage")
    blow.armour_class = AC_PIVOT - blow.defender.ac if options.armour_class == "descending" else blow.defender.ac
    blow.guard = blow.defender.ready_shield
    table.publish(ATTACK_DECLARED, blow)
    verdict = _judged(blow, table) if blow.attack.result else _roll_to_hit(blow, table, options)
    if verdict == "miss":
        return
    blow.outcome, blow.critical = "hit", verdict == "critical" and options.criticals != "none"
    table.publish(HIT, blow)
    _roll_damage(blow, table, options)
    table.publish(DAMAGE_ROLLED, blow)
    table.publish(DAMAGE_LANDING, blow)
    _land(blow, table)


def _judged(blow: D20Blow, table: Table) -> Verdict:
    verb = "misses" if blow.attack.result == "miss" else "hits"
    template = "{who} {verb} {defender} with the {weapon}."
    table.say(blow.attacker, template, ATTACK, verb=verb, defender=blow.defender, weapon=blow.weapon.called)
    return blow.attack.result or "miss"


def _roll_to_hit(blow: D20Blow, table: Table, options: D20Options) -> Verdict:
    attacker, defender, descending = blow.attacker, blow.defender, options.armour_class == "descending"
    modifiers = [
        *([table.modifier(attacker.attack_bonus, "attack bonus", ATTACK)] if attacker.attack_bonus else []),
        *([table.modifier(blow.attack.modifier, "situation", MODIFIER)] if blow.attack.modifier else []),
        *blow.modifiers,
    ]
    bonus = sum([modifier.value for modifier in modifiers])
    armour_class = blow.armour_class + (blow.guard.ac + blow.guard.magic if blow.guard else 0)
    target = attacker.thac0 - (AC_PIVOT - armour_class) if descending else armour_class
    naturals = options.criticals != "none" if options.naturals is None else options.naturals

    def judge(natural: int) -> Verdict:
        hits = natural == 20 if naturals and natural in (1, 20) else natural + bonus >= target
        return "miss" if not hits else "critical" if natural == 20 and options.criticals != "none" else "hit"

    roll = table.roll("attack", D20, attacker, judge, modifiers=modifiers, target=target, against=defender)
    table.say(
        attacker,
        "{who} attacks {defender} with the {weapon}: rolled {roll}"
        + ("[{bonus:+} = {total}]" if bonus else "")
        + "[ against AC {ac}{shield}]"
        + ("[, needing {target}]" if descending else "")
        + ". {verdict}",
        ATTACK,
        defender=defender,
        weapon=blow.weapon.called,
        roll=roll,
        bonus=bonus,
        total=roll.total,
        ac=secret(AC_PIVOT - armour_class if descending else armour_class, defender),
        shield=" with the shield" if blow.guard else "",
        target=secret(target, attacker, defender),
        verdict={"miss": "A miss.", "hit": "A hit.", "critical": "A critical hit."}[roll.reading],
    )
    return roll.reading


def _roll_damage(blow: D20Blow, table: Table, options: D20Options) -> None:
    dice = blow.dice.doubled() if blow.critical and options.criticals == "double-dice" else blow.dice
    rolled = max(1, table.roll("damage", dice, blow.attacker).reading)
    blow.damage = 2 * rolled if blow.critical and options.criticals == "double-damage" else rolled
    template = (
        "The critical hit does {damage} damage ({dice}{doubled})."
        if blow.critical
        else "It does {damage} damage ({dice})."
    )
    doubled = ", doubled" if blow.damage != rolled else ""
    table.say(
        blow.attacker,
        template,
        CRITICAL if blow.critical else DAMAGE,
        damage=seen(blow.damage),
        dice=dice.text,
        doubled=doubled,
    )


def _land(blow: D20Blow, table: Table) -> None:
    defender, falls = blow.defender, blow.defender.hp > 0 and blow.would_fell
    blow.injure(blow.damage)
    blow.through = Through(blow.damage, location=blow.location)
    if not blow.damage:
        table.say(defender, "{who} loses no hit points.", DAMAGE)
    elif falls:
        table.say(defender, "{who} [loses {injury}, is at {hp} and ]falls.", DAMAGE, injury=blow.injury, hp=defender.hp)
    else:
        table.say(defender, "{who} is hurt[: {injury} lost, {hp} left].", DAMAGE, injury=blow.injury, hp=defender.hp)


@DAMAGE.on(SHEET_SAVED)
def _check_dice(who: D20Combatant, table: Table, options: D20Options) -> None:
    for index, weapon in enumerate(who.weapons):
        if weapon.damage is not None:
            parse_dice(weapon.damage, f"combatant.weapons[{index}].damage")


STOCK = Stock(
    shields={
        "wooden shield": {"material": "wood"},
        "steel shield": {"material": "steel"},
        "tower shield": {"material": "wood", "size": "tower", "ac": 2},
    },
    weapons={
        "sword": {"damage": "1d8"},
        "axe": {"damage": "1d6"},
        "club": {"damage": "1d4", "material": "wood"},
        "bow": {"damage": "1d6", "mode": "missile"},
        "shield bash": {"damage": "1d4", "mode": "bash"},
    },
)

SYSTEM = System(
    base=base,
    combatant=D20Combatant,
    shield=D20Shield,
    weapon=D20Weapon,
    attack=D20Attack,
    blow=D20Blow,
    resolve=resolve,
    stock=STOCK,
    sheet_defaults=lambda options: {
        "ac": AC_PIVOT - UNARMOURED if options.armour_class == "descending" else UNARMOURED
    },
)
