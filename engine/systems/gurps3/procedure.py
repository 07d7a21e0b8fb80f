"""GURPS 3rd edition, in the house variant where a shield's PD comes off the attack roll."""

import re
from functools import partial

from engine.dice import parse_dice
from engine.rules.ruleset import Ruleset
from engine.rules.system import SHEET_SAVED, System
from engine.rules.table import Table
from engine.systems.gurps import ATTACK_DECLARED, DEFENCES_SCORED, Defences, GurpsBlow
from engine.systems.gurps.blow import AFTERMATH, Wound
from engine.systems.gurps.body import LIMBS, PENALTIES, RANDOM, SHIELD_LIMB, SKULL, SKULL_DR
from engine.systems.gurps.edition import NOBODY_PASSES_OUT, NOTICE, Edition
from engine.systems.gurps.procedure import add_procedure, resolve
from engine.systems.gurps.strength import BY_STRENGTH
from engine.systems.gurps.wounding import injury_from
from engine.systems.gurps3.materials import material_named
from engine.systems.gurps3.sheets import (
    Gurps3Attack,
    Gurps3Combatant,
    Gurps3Options,
    Gurps3Shield,
    Gurps3Weapon,
    WeaponKind,
)
from engine.systems.gurps3.stock import STOCK

WEAKLINGS = {1: None, 5: "1d-5/1d-5", 6: "1d-4/1d-4", 7: "1d-3/1d-3", 8: "1d-3/1d-2"}
WOUNDING = {"cut": 1.5, "imp": 2}
KINDS_BY_NAME: dict[WeaponKind, re.Pattern[str]] = {
    "sword": re.compile("sword|sabre|saber|katana|rapier|scimitar|falchion|claymore|cutlass"),
    "knife": re.compile("knife|dagger|dirk|dart|shuriken|stiletto|arrow"),
    "spear": re.compile(r"spear|\bpike|lance\b|javelin|pilum|trident"),
    "polearm": re.compile(r"halberd|glaive|pole.?(ax|arm)|naginata|\bbill"),
    "club": re.compile("club|staff|baton|cudgel"),
}

SUMMARIES = {
    "location": "`random` costs nothing, and rolls 3d6 (`location`).",
    "retreat": "It gives +3.",
    "wounding": """What is left is x1.5 if cutting and x2 if impaling, though impaling is x1 on a limb. The vitals
    triple impaling and bullet damage. At the brain, DR is 2 higher and any injury is quadrupled.""",
    "crippling": "The excess is lost.",
    "crippled": "A crippled shield arm or hand cannot block, bash or rush.",
}
LEFT_TO_GM = (
    "The critical hit and miss tables.",
    "Shock, knockdown, stun, and the HT rolls to stay conscious and alive: set `stunned` and `status` by hand.",
    "All-Out Attack and Defence, feints, and the penalties for posture: give their sum as a `modifier`.",
    "Movement, facing, reach, range, cover and visibility, likewise.",
    "Knockback, blow-through, armour by location, and weapons that break or become unready when used.",
    "A second parry with a fencing weapon, grappling, bleeding and fatigue.",
)


class Gurps3Blow(GurpsBlow, kw_only=True):
    attack: Gurps3Attack
    attacker: Gurps3Combatant
    defender: Gurps3Combatant
    weapon: Gurps3Weapon

    def set_pd(self, table: Table, pd: int, label: str) -> None:
        """Change the PD that comes off the attack, as one modifier. It is never below 0."""
        pd = max(pd, 0)
        self.modify(table, self.pd - pd, label)
        self.pd = pd


def kind_of(weapon: Gurps3Weapon) -> WeaponKind:
    """Its shape, as given or as its name suggests."""
    name = weapon.called.casefold()
    return weapon.kind or next((kind for kind, names in KINDS_BY_NAME.items() if names.search(name)), "other")


def wounding_multiplier(damage_type: str, location: str) -> float:
    if location in SKULL:
        return 4
    if location == "vitals" and damage_type in ("imp", "bullet"):
        return 3
    return 1 if location in LIMBS and damage_type == "imp" else WOUNDING.get(damage_type, 1)


def wound(blow: GurpsBlow, damage: int, location: str) -> Wound:
    who = blow.defender
    dr = blow.divided(who.dr + SKULL_DR if location in SKULL else who.dr)
    past_armour, multiplier = max(damage - dr, 0), wounding_multiplier(blow.type, location)
    injury = injury_from(past_armour, multiplier)
    lost = min(injury, who.max_hp // LIMBS[location]) if location in LIMBS else injury
    return Wound(dr, past_armour, multiplier, injury, lost, cripples=lost < injury)


base = Ruleset(
    "gurps3",
    system="gurps3",
    title="GURPS 3rd edition",
    summary=f"A house variant, in which a shield's passive defence comes off the attack roll. {NOTICE}",
    options=Gurps3Options,
    left_to_gm=LEFT_TO_GM,
)
EDITION = Edition(
    base,
    strength=WEAKLINGS | {st: row for st, row in BY_STRENGTH.items() if st > max(WEAKLINGS)},
    damage_types={name: name for name in ("cr", "cut", "imp", "bullet", "beam")}
    | dict.fromkeys(["pi-", "pi", "pi+", "pi++"], "bullet"),
    block_from_skill=lambda skill: skill // 2,
    retreat_bonus=lambda who, kind: 3,
    aim_penalty=lambda blow: PENALTIES.get(blow.attack.location, 0),
    location_roll="location",
    random_locations=RANDOM,
    wound=wound,
    summaries=SUMMARIES,
)
add_procedure(EDITION)


@EDITION.defence.on(ATTACK_DECLARED)
def _too_fast_to_stop(blow: Gurps3Blow, table: Table, options: object) -> None:
    blow.dodge_only = blow.type in ("bullet", "beam")


@EDITION.blast.on(ATTACK_DECLARED)
def _read_the_blast(blow: Gurps3Blow, table: Table, options: object) -> None:
    if blow.weapon.explosion is not None:
        blow.blast = parse_dice(blow.weapon.explosion, "weapon.explosion")


@base.on(DEFENCES_SCORED)
def armour_pd(defences: Defences[Gurps3Combatant], table: Table, options: object) -> None:
    """The passive defence of armour adds to every defence. That of a shield does not."""
    if defences.defender.pd:
        defences.modify(table, defences.defender.pd, "armour")


@base.on(DEFENCES_SCORED, stage="last")
def parries(defences: Defences[Gurps3Combatant], table: Table, options: object) -> None:
    """While turns are tracked, there is one parry between one of the defender's turns and the next."""
    if (who := defences.defender).parries:
        defences.parry.rule_out(table.line(who, "{who} has parried once already since their last turn."))


@EDITION.crippled.on(DEFENCES_SCORED)
def _no_block_crippled(defences: Defences[Gurps3Combatant], table: Table, options: object) -> None:
    if (who := defences.defender).crippled and not SHIELD_LIMB.isdisjoint(who.crippled):
        defences.block.barred = table.line(who, "{who} cannot block with a crippled arm.")


@EDITION.damage.on(SHEET_SAVED)
def _check_sheet(who: Gurps3Combatant, table: Table, options: Gurps3Options) -> None:
    if who.shield:
        material_named(who.shield.material, options, "combatant.shield.material")
    for index, spare in enumerate(who.spares):
        material_named(spare.material, options, f"combatant.spares[{index}].material")
    for index, weapon in enumerate(who.weapons):
        if weapon.explosion is not None:
            parse_dice(weapon.explosion, f"combatant.weapons[{index}].explosion")


SYSTEM = System(
    base=base,
    combatant=Gurps3Combatant,
    shield=Gurps3Shield,
    weapon=Gurps3Weapon,
    attack=Gurps3Attack,
    blow=Gurps3Blow,
    resolve=partial(resolve, EDITION),
    stock=STOCK,
    package=__package__,
    says_who_can_attack=True,
    upkeep_takes_the_turn=True,
    missing_from_a_fight=lambda options: [NOBODY_PASSES_OUT],
    aftermath=AFTERMATH,
)


@EDITION.defence.condition("stunned", lambda who: who.stunned and "Stunned", lambda who: None)
def _end_stun(who: Gurps3Combatant, table: Table) -> None:
    who.stunned = False
