"""Picking things up and putting them down, which is the same in every system."""

from operator import attrgetter
from typing import Annotated, Any

from msgspec import Struct

from engine.rules.bus import Moment
from engine.rules.narration import Barred, Line
from engine.rules.ruleset import Deed, Ruleset
from engine.rules.system import TAKING_UP, TakingUp
from engine.rules.table import Table
from schemas.base import Name, Record, about
from schemas.combatant import Carry, Combatant, Shield
from schemas.errors import unknown

WAS_THROWN = attrgetter("was_thrown")


class WhichSpare(Record):
    shield: Annotated[Name | None, about("The spare's id or name. Unset: the first that works.")] = None


class WhichWeapon(Record):
    weapon: Annotated[Name | None, about("Its name. Unset: the first that can be readied.")] = None


class Reaching(Struct):
    """A weapon being readied."""

    who: Any
    weapon: Any
    barred: Line | None = None


REACHING = Moment[Reaching]("a weapon is about to be readied: say why it is `barred`, if it is")
WEAPON_READIED = Moment[Reaching]("a weapon has been readied")


def add_equipment_actions(base: Ruleset[Any]) -> None:
    """Give a system's base rules the actions that every table needs."""
    shields = base.rule("shields", "One shield is in use at a time. Actions ready, stow, drop and swap it.")
    shields.action("ready", "Ready shield", when=_has_shield_to_ready, upkeep=True, by_rule=_has_lost_hold_of_shield)(
        ready
    )
    shields.action("swap", "Take up a spare", details=WhichSpare, when=_has_spare)(swap)
    shields.action("stow", "Stow shield", when=lambda who: who.shield and who.shield.carry == "ready")(stow)
    shields.action("drop", "Drop shield", when=lambda who: who.shield and who.shield.carry != "dropped")(drop)
    weapons = base.rule("weapons", "Only a ready, working weapon can attack. An action picks one up again.")
    weapons.action(
        "ready-weapon",
        "Ready weapon",
        details=WhichWeapon,
        when=_has_weapon_to_ready,
        upkeep=True,
        by_rule=_needs_a_weapon,
    )(ready_weapon)


def shield_of(who: Combatant, table: Table) -> Any:
    """The shield that an action is about, typed by whoever knows the system."""
    return who.shield or table.refuse(who, "{who} has no shield.")


def take_up(who: Combatant, table: Table, *, by_gm: bool = False) -> None:
    """Spend one action on readying the shield. Rules may refuse it, or make it take longer."""
    shield: Shield = shield_of(who, table)
    if not shield.working:
        table.refuse(who, "{who}'s shield is {condition}.", condition=shield.condition)
    if shield.carry == "ready":
        table.refuse(who, "{who}'s shield is ready already.")
    needed = table.publish(TAKING_UP, TakingUp(who, shield, by_gm=by_gm)).actions_needed
    shield.readying += 1
    if shield.readying < needed:
        table.say(
            who, "{who} is taking up the shield[: {done} of {needed} actions].", done=shield.readying, needed=needed
        )
    else:
        shield.carry, shield.readying = "ready", 0
        table.say(who, "{who} readies the shield.")


def put_away(who: Combatant, table: Table, carry: Carry, template: str) -> None:
    shield: Shield = shield_of(who, table)
    if shield.carry == carry:
        table.refuse(who, "{who}'s shield is {carry} already.", carry=carry)
    shield.carry, shield.readying = carry, 0
    table.say(who, template)


def ready(deed: Deed[Combatant, Record], table: Table, options: object) -> None:
    take_up(deed.actor, table, by_gm=deed.by_gm)


def stow(deed: Deed[Combatant, Record], table: Table, options: object) -> None:
    put_away(deed.actor, table, "stowed", "{who} stows the shield.")


def drop(deed: Deed[Combatant, Record], table: Table, options: object) -> None:
    put_away(deed.actor, table, "dropped", "{who} drops the shield.")


def swap(deed: Deed[Combatant, WhichSpare], table: Table, options: object) -> None:
    who, wanted, old = deed.actor, deed.details.shield, deed.actor.shield
    spares = [spare for spare in who.spares if spare.working]
    if not spares:
        table.refuse(who, "{who} has no spare shield that works.")
    new = next((spare for spare in spares if wanted in (None, spare.id, spare.name)), None)
    if new is None:
        names = [name for spare in spares for name in (spare.id, spare.name) if name]
        raise unknown("spare", wanted, names, field="details.shield")
    # Even a ruined shield is kept, so that a sheet sync that still names it does not bring it back whole.
    who.shield, who.spares = new, [*(spare for spare in who.spares if spare is not new), *filter(None, [old])]
    if old and old.carry != "dropped":
        old.carry = "stowed" if old.working else "dropped"
    if new.carry == "ready":
        new.carry = "stowed"
    table.say(who, "{who} reaches for a spare shield.")
    take_up(who, table, by_gm=deed.by_gm)


def ready_weapon(deed: Deed[Combatant, WhichWeapon], table: Table, options: object) -> None:
    who, wanted = deed.actor, deed.details.weapon
    if wanted and wanted not in (names := [weapon.called for weapon in who.weapons]):
        raise unknown("weapon", wanted, names, field="details.weapon")
    reasons = []
    for weapon in sorted(who.weapons, key=WAS_THROWN):
        if weapon.can_be_readied and wanted in (None, weapon.name):
            if barred := table.publish(REACHING, Reaching(who, weapon)).barred:
                reasons.append(barred)
                continue
            weapon.carry = "ready"
            table.say(who, "{who} readies the {weapon}.", weapon=weapon.called)
            table.publish(WEAPON_READIED, Reaching(who, weapon))
            return
    if reasons:
        raise Barred(reasons[0])
    table.refuse(who, "{who} has no working {weapon} to ready.", weapon=wanted or "weapon")


def _has_shield_to_ready(who: Combatant) -> bool:
    return bool(who.shield and who.shield.carry != "ready" and who.shield.working)


def _has_lost_hold_of_shield(who: Combatant) -> bool:
    """One that is stowed, slung or planted is there for a reason."""
    shield = who.shield
    return bool(shield and shield.carry in ("dropped", "unready") and shield.working)


def _needs_a_weapon(who: Combatant) -> bool:
    """One that is stowed or thrown stays so, while there is another in hand."""
    not_in_hand = [weapon for weapon in who.weapons if weapon.carry != "ready" and weapon.working]
    if not not_in_hand:
        return False
    nearest = min(not_in_hand, key=WAS_THROWN)
    is_within_reach = nearest.carry in ("dropped", "unready") and not nearest.was_thrown
    return is_within_reach or not any(weapon.usable for weapon in who.weapons)


def _has_spare(who: Combatant) -> bool:
    return any(spare.working for spare in who.spares)


def _has_weapon_to_ready(who: Combatant) -> bool:
    return any(weapon.can_be_readied for weapon in who.weapons)
