"""Weapons that stick in a shield: freeing them, bearing them, and getting them out."""

import re
from typing import Annotated

from engine import (
    COMBAT_ENDED,
    DESCRIBED,
    TAKING_UP,
    THREE_D6,
    TURN_STARTED,
    Count,
    Deed,
    Record,
    Ruleset,
    RulesetOptions,
    Table,
    TakingUp,
    about,
    secret,
    seen,
)
from engine.rulesets.gurps3_shield_damage.strike import BULLETS, STRIKE_ENDED, Strike
from engine.rulesets.gurps3_shields import SOURCE
from engine.systems.gurps import ATTACK_DECLARED, DEFENCE_ROLLED, DEFENCES_OFFERED, SHIELD_ARCS, itemised, success_roll
from engine.systems.gurps3 import Gurps3Blow, kind_of
from engine.systems.handling import shield_of
from schemas.base import MAX_LIST, Measure, Name, Positive
from schemas.errors import unknown
from schemas.systems.gurps3 import Caught, Gurps3Combatant, Gurps3Shield, Gurps3Weapon, StuckWeapon, WeaponKind

MADE_TO_STICK = re.compile("pilum|pila|throwing.ax|francisca")
SMOOTH = ("sword", "knife", "club")


class Options(RulesetOptions, kw_only=True):
    smooth_bonus: Annotated[Count, about("The bonus to free a plain blade, a club or a staff.")] = 4
    shallow_bonus: Annotated[Count, about("The bonus to free a weapon that did not penetrate.")] = 2
    small_under: Annotated[Measure, about("A weapon of fewer pounds than this is too small to track.")] = 1
    pounds_per_point: Annotated[Positive, about("The stuck weight that costs a point of Block.")] = 2
    slow_at: Annotated[Positive, about("The Block penalty at which the shield needs readying between blocks.")] = 3
    fall_out: Annotated[Count, about("A weapon falls out on this or less, on 3d6.")] = 10
    pull_turns: Annotated[Positive, about("The turns that it takes to pull a weapon out.")] = 2


class Which(Record):
    weapon: Annotated[Name | None, about("The stuck weapon's name. Unset: the first.")] = None


rules = Ruleset(
    "gurps3-stuck-weapons",
    system="gurps3",
    title="Stuck weapons",
    summary="A weapon that bites into a shield may stay there, and drag it down.",
    source=SOURCE,
    options=Options,
    needs=["gurps3-shield-damage"],
)


@rules.on(STRIKE_ENDED, after=["gurps3-shield-damage"], essential=True)
def stick(strike: Strike, table: Table, options: Options) -> None:
    """A hand or thrown weapon that damages or penetrates a shield may stick in it.

    Ruling: The wielder of a hand weapon rolls against ST (`recover`) at once. On a failure it cannot attack or parry
    until the action `recover` frees it, or it is let go. A thrown weapon that cuts or impales is left in the shield.
    The source points to the rule for picks without giving it, and this is its simplest form.
    """
    blow, weapon = strike.blow, strike.blow.weapon
    if not (strike.wear or strike.penetrated) or not strike.shield.working or blow.type in BULLETS:
        return
    meant = _made_to_stick(weapon) and table.plays(DELIBERATE)
    lodged = StuckWeapon(name=blow.called, weight=weapon.weight or 0, reach=weapon.reach, deliberate=meant)
    if blow.ranged and (meant or blow.type in ("cut", "imp")):
        kind = "knife" if blow.mode == "missile" and not meant else kind_of(weapon)
        _leave(lodged, kind, blow.defender, table, options)
    elif blow.mode in ("swing", "thrust"):
        caught = Caught(
            weapon=lodged,
            bearer=blow.defender.id,
            kind=kind_of(weapon),
            barbed=weapon.barbed,
            penetrated=strike.penetrated,
        )
        if meant or not _tug(blow.attacker, caught, table, options):
            blow.attacker.caught[blow.called] = caught
            template = "{who}'s {weapon} is stuck in the shield."
            table.say(blow.attacker, template, DELIBERATE if meant else stick, weapon=blow.called)


@stick.on(ATTACK_DECLARED)
def _no_attack_with_it(blow: Gurps3Blow, table: Table, options: Options) -> None:
    if blow.called in blow.attacker.caught:
        template = "{who}'s {weapon} is stuck in a shield. Free it with `recover`, or let it go."
        table.refuse(blow.attacker, template, weapon=blow.called)


@stick.on(DEFENCES_OFFERED, before=["gurps3-shields.improvised"])
def _no_parry_with_it(blow: Gurps3Blow, table: Table, options: Options) -> None:
    who = blow.defender
    if who.caught and who.weapons and who.weapons[0].called in who.caught:
        blow.parry.barred = table.line(who, "{who} cannot parry with a weapon that is stuck in a shield.")


@stick.action("recover", "Free stuck weapon", details=Which, when=lambda who: who.caught, upkeep=True)
def _try_again(deed: Deed[Gurps3Combatant, Which], table: Table, options: Options) -> None:
    caught = _held(deed, table)
    if not _holder(deed, caught):
        table.say(deed.actor, "{who}'s {weapon} comes free, with no shield to hold it.", weapon=caught.weapon.name)
    elif not _tug(deed.actor, caught, table, options):
        return
    del deed.actor.caught[caught.weapon.name]


@stick.action("let-go", "Let go of stuck weapon", details=Which, when=lambda who: who.caught)
def _let_go(deed: Deed[Gurps3Combatant, Which], table: Table, options: Options) -> None:
    who, caught = deed.actor, _held(deed, table)
    del who.caught[caught.weapon.name]
    for weapon in who.weapons:
        if weapon.name == caught.weapon.name:
            weapon.drop()
    table.say(who, "{who} lets go of the {weapon}.", weapon=caught.weapon.name)
    if bearer := _holder(deed, caught):
        _leave(caught.weapon, caught.kind, bearer, table, options)


@stick.on(COMBAT_ENDED)
def _work_it_free(who: Gurps3Combatant, table: Table, options: Options) -> None:
    who.caught.clear()


@stick.on(DESCRIBED)
def _note_caught(who: Gurps3Combatant, table: Table, options: Options) -> None:
    who.notes += [f"The {name} is stuck in a shield." for name in who.caught]


RECOVER = rules.rule(
    "recover",
    """The roll to free a weapon is at +4 for a blade without barbs or a shape that does not catch, such as a club or
    staff, and at +2 if it did not penetrate. The two add.""",
)
SMALL = rules.rule(
    "small",
    """Knives, arrows and the like are never tracked as left in a shield.

    Ruling: The like is any missile, and anything under a pound, as neither could unbalance a shield.""",
)


@rules.on(DEFENCES_OFFERED)
def burden(blow: Gurps3Blow, table: Table, options: Options) -> None:
    """Each weapon left in a shield adds its weight, and gives Block -1 for each 2 lb or each hex of reach.

    Ruling: Whichever is more counts. The source says "or", and a long, light shaft drags as a short, heavy one does.
    """
    if (shield := blow.defender.shield) and shield.stuck:
        blow.block.modify(table, -_drag(shield, options), "stuck weapons")


@burden.on(DESCRIBED)
def _note_burden(who: Gurps3Combatant, table: Table, options: Options) -> None:
    if (shield := who.shield) and shield.stuck:
        names = ", ".join(weapon.name for weapon in shield.stuck)
        who.notes.append(f"Stuck in the shield: {names} (Block -{_drag(shield, options)}).")


@rules.on(DEFENCE_ROLLED)
def slow(blow: Gurps3Blow, table: Table, options: Options) -> None:
    """At a burden of -3 or worse, the shield needs a second of readying between blocks.

    Ruling: Meanwhile it is unready but keeps its PD, because it is still on the arm and in the way.
    """
    shield = blow.defender.shield
    if shield and blow.chosen == "block" and table.turns_tracked and _drag(shield, options) >= options.slow_at:
        shield.carry, shield.off_balance = "unready", True
        table.say(blow.defender, "The stuck weapons drag {who}'s shield down: it must be readied to block again.")


@slow.on(ATTACK_DECLARED, before=["gurps3-shields"])
def _still_in_the_way(blow: Gurps3Blow, table: Table, options: Options) -> None:
    if _dragged_down(blow.defender) and blow.attack.arc in SHIELD_ARCS:
        blow.guard = blow.defender.shield


@slow.on(DEFENCES_OFFERED, after=["gurps3-shields"])
def _not_until_readied(blow: Gurps3Blow, table: Table, options: Options) -> None:
    if _dragged_down(blow.defender):
        blow.block.barred = table.line(blow.defender, "{who} must ready the burdened shield before blocking again.")


@slow.on(TAKING_UP)
def _rebalance(taking: TakingUp, table: Table, options: Options) -> None:
    taking.shield.off_balance = False


@slow.on(COMBAT_ENDED)
def _time_to_ready(who: Gurps3Combatant, table: Table, options: Options) -> None:
    if shield := _dragged_down(who):
        shield.carry, shield.off_balance = "ready", False


@rules.on(TURN_STARTED)
def fall_out(who: Gurps3Combatant, table: Table, options: Options) -> None:
    """At the start of each of the bearer's turns, each weapon that stuck by accident falls out on 10 or less on 3d6
    (`fall-out`)."""
    if not (shield := who.shield):
        return
    most = options.fall_out
    for weapon in [weapon for weapon in shield.stuck if not weapon.deliberate]:
        falls = table.roll("fall-out", THREE_D6, who, lambda total: total <= most, target=most, under=True)
        template = "The {weapon} {fate} {who}'s shield: rolled {roll} against {most}."
        fate = "falls out of" if falls else "stays in"
        table.say(who, template, weapon=weapon.name, fate=fate, roll=falls, most=seen(most))
        if falls:
            shield.stuck.remove(weapon)


DELIBERATE = rules.rule(
    "deliberate",
    "A weapon that is made to stick, such as a pilum or a throwing axe, needs no roll and never falls out.",
)
PULL_OUT = rules.rule(
    "pull-out", "Pulling a weapon out takes two turns and a free hand, with the shield on the ground or by a friend."
)


@PULL_OUT.action("pull-out", "Pull a weapon out", details=Which, when=lambda who: who.shield and who.shield.stuck)
def _pull(deed: Deed[Gurps3Combatant, Which], table: Table, options: Options) -> None:
    who, bearer = deed.actor, deed.target
    shield: Gurps3Shield = shield_of(bearer, table)
    if not shield.stuck:
        table.refuse(bearer, "Nothing is stuck in {who}'s shield.")
    if who is bearer and shield.carry not in ("dropped", "planted"):
        table.refuse(who, "{who} must drop the shield first, or have a friend pull.")
    weapon = shield.stuck[_index([weapon.name for weapon in shield.stuck], deed.details)]
    weapon.pulled += 1
    if weapon.pulled < options.pull_turns:
        template = "{who} pulls at the {weapon}, which takes a free hand: turn {done} of {turns}."
        table.say(who, template, weapon=weapon.name, done=seen(weapon.pulled), turns=seen(options.pull_turns))
    else:
        shield.stuck.remove(weapon)
        table.say(who, "{who} pulls the {weapon} out of the shield.", weapon=weapon.name)


def _made_to_stick(weapon: Gurps3Weapon) -> bool:
    return bool(MADE_TO_STICK.search(weapon.called.casefold())) if weapon.sticks is None else weapon.sticks


def _tug(who: Gurps3Combatant, caught: Caught, table: Table, options: Options) -> bool:
    eases = {
        "smooth": options.smooth_bonus if caught.kind in SMOOTH and not caught.barbed else 0,
        "shallow": 0 if caught.penetrated else options.shallow_bonus,
    }
    bonus, label = sum(eases.values()), " and ".join(why for why, points in eases.items() if points)
    modifiers = [table.modifier(bonus, label, RECOVER)] if bonus and table.plays(RECOVER) else []
    freed = success_roll(table, "recover", who, who.st, modifiers)
    table.say(
        who,
        "{who} tugs at the {weapon}[ with ST {st}{modifiers}]: rolled {roll}, and it {fate}.",
        weapon=caught.weapon.name,
        st=who.st,
        modifiers=secret(itemised(modifiers), who),
        roll=freed,
        fate="comes free" if freed else "holds fast",
    )
    return bool(freed)


def _leave(weapon: StuckWeapon, kind: WeaponKind, bearer: Gurps3Combatant, table: Table, options: Options) -> None:
    if table.plays(SMALL) and (kind == "knife" or 0 < weapon.weight < options.small_under):
        table.say(bearer, "What is left in {who}'s shield is too small to matter.", SMALL)
    elif bearer.shield and len(bearer.shield.stuck) < MAX_LIST:
        bearer.shield.stuck.append(weapon)
        table.say(bearer, "The {weapon} is left in {who}'s shield.", weapon=weapon.name)
        if weapon.deliberate:
            table.say(bearer, "It is made to stick, and must be pulled out.", DELIBERATE)


def _held(deed: Deed[Gurps3Combatant, Which], table: Table) -> Caught:
    if not (caught := deed.actor.caught):
        table.refuse(deed.actor, "{who} holds no weapon that is stuck.")
    return [*caught.values()][_index([*caught], deed.details)]


def _holder(deed: Deed[Gurps3Combatant, Which], caught: Caught) -> Gurps3Combatant | None:
    """Whoever bears the shield that a weapon is caught in, while there is still a shield to hold it."""
    bearer = deed.find(caught.bearer)
    return bearer if bearer and bearer.shield and bearer.shield.working else None


def _index(names: list[str], which: Which) -> int:
    if which.weapon and which.weapon not in names:
        raise unknown("stuck weapon", which.weapon, names, field="details.weapon")
    return names.index(which.weapon) if which.weapon else 0


def _drag(shield: Gurps3Shield, options: Options) -> int:
    return sum(max(int(weapon.weight // options.pounds_per_point), weapon.reach) for weapon in shield.stuck)


def _dragged_down(who: Gurps3Combatant) -> Gurps3Shield | None:
    shield = who.shield
    return shield if shield and shield.off_balance and shield.carry == "unready" and shield.working else None
