"""The opposed attack: attack dice against defence dice, then damage."""

from typing import Annotated, Any

from msgspec import Struct

from engine.dice import Dice, parse_dice
from engine.rules.bus import Moment
from engine.rules.equipment import add_equipment_actions
from engine.rules.health import land
from engine.rules.narration import Roll, secret, seen
from engine.rules.readings import DependsOnlyOn, Summed
from engine.rules.ruleset import Deed, Rule, Ruleset
from engine.rules.system import DESCRIBED, RESTED, SHEET_SAVED, Blow, System, needed
from engine.rules.table import Table
from engine.systems.opposed.sheets import OpposedAttack, OpposedCombatant, OpposedOptions, OpposedShield, OpposedWeapon
from engine.systems.opposed.stock import STOCK
from schemas.base import Positive, Record, about
from schemas.combatant import Gauge
from schemas.plays import Modifier


class OpposedBlow(Blow, kw_only=True):
    attack: OpposedAttack
    attacker: OpposedCombatant
    defender: OpposedCombatant
    weapon: OpposedWeapon
    dice: Dice = Dice()
    """The damage dice."""
    damage: int = 0
    """What is left of the damage, as rules add to it and absorb it."""
    attack_modifiers: list[Modifier] = []
    defence_modifiers: list[Modifier] = []
    defence: Roll[int] | None = None
    """The defence roll, once it is made."""
    shortfall: int = 0
    """How much more the defence needs to turn the blow: 0 once it holds."""
    called_off: bool = False
    """The attacker has been disarmed or felled before the roll, so there is no attack."""

    def bolster(self, modifier: Modifier, shortfall: int) -> None:
        """Add to the defence after it is rolled, which leaves it `shortfall` short."""
        self.shortfall = shortfall
        if self.defence is not None:
            self.defence.modifiers = [*self.defence.modifiers, modifier]
            self.defence.total += modifier.value


ATTACK_DECLARED = Moment[OpposedBlow]("before any roll: add modifiers to the attack and the defence")
DEFENCE_ROLLED = Moment[OpposedBlow](
    "attack and defence are rolled, and damage is not: bolster the defence", stages=("dice", "spend", "settled")
)
DAMAGE_LANDING = Moment[OpposedBlow]("the damage is about to land: change it", stages=("add", "absorb", "choose"))


class Usable(Struct):
    """The stamina that someone can spend."""

    who: Any
    points: int


STAMINA_WEIGHED = Moment[Usable]("someone is about to pay with stamina: take off the `points` that they cannot use")

base = Ruleset(
    "opposed",
    system="opposed",
    title="Opposed rolls",
    summary="For skill-and-stamina games, where the attacker's dice are rolled against the defender's.",
    options=OpposedOptions,
)
ATTACK = base.rule("attack", "The attacker rolls the weapon's `attack` dice.")
DEFENCE = base.rule(
    "defence",
    """The defender rolls its `defence` dice. The attack hits if its total is higher, and is otherwise defended.

    Ruling: A tie goes to the defender, unless the option says otherwise. The source is only a page on shields, and
    does not say.

    Ruling: When the tabletop has judged the blow a hit, no defence is rolled, as judging it took both rolls.""",
)
MODIFIER = base.rule("modifier", "The tabletop's own modifiers for the situation are added to attack and defence.")
DAMAGE = base.rule("damage", "A hit rolls the weapon's `damage`.")
REST = base.rule(
    "rest",
    """The action `rest` brings stamina back, up to `max_stamina`, or without one to what the combatant started with.

    Ruling: It gives back all, unless it names the points. The source does not say how fast stamina returns.""",
)
add_equipment_actions(base)

WOUNDING = ("attack", "attacker", "defender", "weapon", "outcome", "injury", "location", "through", "dice", "damage")
"""The fields of a blow that still matter once it has hit. By how much it beat the defence does not."""


def resolve(blow: OpposedBlow, table: Table, options: OpposedOptions) -> None:
    blow.dice = parse_dice(needed(blow.weapon.damage, "weapon.damage", "1d8"), "weapon.damage")
    table.publish(ATTACK_DECLARED, blow)
    if blow.called_off:
        return
    if blow.attack.result:
        blow.outcome = "miss" if blow.attack.result == "miss" else "hit"
        verb = "hits" if blow.outcome == "hit" else "misses"
        template = "{who} {verb} {defender} with the {weapon}."
        table.say(blow.attacker, template, ATTACK, verb=verb, defender=blow.defender, weapon=blow.weapon.called)
    else:
        _contest(blow, table, options)
    if blow.outcome == "hit":
        roll = table.roll("damage", blow.dice, blow.attacker, DependsOnlyOn(blow, WOUNDING))
        damage = blow.damage = max(roll.total, 0)
        dice = secret(blow.dice, blow.attacker)
        table.say(blow.attacker, "It does {damage} damage[ ({dice})].", DAMAGE, damage=seen(damage), dice=dice)
        table.publish(DAMAGE_LANDING, blow)
        land(blow, blow.damage, table, DAMAGE)


def _contest(blow: OpposedBlow, table: Table, options: OpposedOptions) -> None:
    attacker, defender = blow.attacker, blow.defender
    attack_dice = parse_dice(needed(blow.weapon.attack, "weapon.attack", "3d6"), "weapon.attack")
    defence_dice = parse_dice(needed(defender.defence, "defender.defence", "2d6"), "defender.defence")

    modifiers = [*_situation(blow.attack.modifier, table), *blow.attack_modifiers]
    attack = table.roll("attack", attack_dice, attacker, Summed(), modifiers=modifiers, private_dice=True)
    template = "{who} attacks {defender} with the {weapon}: rolled {roll}"
    _tell_roll(attack, table, template, ATTACK, defender=defender, weapon=blow.weapon.called)

    modifiers = [*_situation(table.answers.roll("defence").modifier, table), *blow.defence_modifiers]
    wanted = attack.total + (options.ties == "attacker") - sum([modifier.value for modifier in modifiers])
    short = Summed(lambda total: max(0, wanted - total))
    defence = blow.defence = table.roll(
        "defence", defence_dice, defender, short, modifiers=modifiers, private_dice=True
    )
    _tell_roll(defence, table, "{who} defends: rolled {roll}", DEFENCE)

    blow.shortfall = defence.reading
    table.publish(DEFENCE_ROLLED, blow)
    blow.outcome = "hit" if blow.shortfall else "defended"
    table.say(
        defender,
        "{verdict}[, {attack} against {defence}].",
        DEFENCE,
        verdict="The attack hits" if blow.shortfall else "The defence holds",
        attack=lambda: secret(attack.total, attacker),
        defence=lambda: secret(defence.total, defender),
    )


def _situation(value: int, table: Table) -> list[Modifier]:
    return [table.modifier(value, "situation", MODIFIER)] if value else []


def _tell_roll(roll: Roll[int], table: Table, template: str, cite: Rule[Any], **values: object) -> None:
    template += "[{bonus:+} = {total}]." if roll.modifiers else "."
    table.say(roll.who, template, cite, roll=roll, bonus=lambda: roll.total - roll.natural, total=roll.total, **values)


@DAMAGE.on(SHEET_SAVED)
def _check_dice(who: OpposedCombatant, table: Table, options: OpposedOptions) -> None:
    written = {"defence": who.defence}
    for index, weapon in enumerate(who.weapons):
        written |= {f"weapons[{index}].attack": weapon.attack, f"weapons[{index}].damage": weapon.damage}
    for field, dice in written.items():
        if dice is not None:
            parse_dice(dice, f"combatant.{field}")


class Resting(Record):
    points: Annotated[Positive | None, about("The stamina regained. Unset: all.")] = None


@REST.action("rest", "Rest", details=Resting, when=lambda who: who.stamina_spent)
def _rest(deed: Deed[OpposedCombatant, Resting], table: Table, options: OpposedOptions) -> None:
    who = deed.actor
    if not who.stamina_spent:
        table.refuse(who, "{who} has no stamina to regain: it is rested.")
    regained = min(who.stamina_spent, deed.details.points or who.stamina_spent)
    who.stamina += regained
    table.say(who, "{who} rests[: {regained} stamina regained, {now} now].", regained=regained, now=who.stamina)


@REST.on(RESTED)
def _rest_with_the_party(who: OpposedCombatant, table: Table, options: OpposedOptions) -> None:
    who.stamina += who.stamina_spent


@REST.on(SHEET_SAVED)
def _start_rested(who: OpposedCombatant, table: Table, options: OpposedOptions) -> None:
    if who.first_stamina is None and who.stamina > 0:
        who.first_stamina = who.stamina


@REST.on(DESCRIBED)
def _show_stamina(who: OpposedCombatant, table: Table, options: OpposedOptions) -> None:
    if who.rested_stamina:
        who.gauges["stamina"] = Gauge(who.stamina, max(who.stamina, who.rested_stamina))


SYSTEM = System(
    base=base,
    combatant=OpposedCombatant,
    shield=OpposedShield,
    weapon=OpposedWeapon,
    attack=OpposedAttack,
    blow=OpposedBlow,
    resolve=resolve,
    stock=STOCK,
    package=__package__,
)
