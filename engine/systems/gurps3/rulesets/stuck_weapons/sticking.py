"""How a weapon comes to be stuck in a shield, and what its wielder can do about it."""

import re
from typing import NamedTuple, cast

from engine import COMBAT_ENDED, DESCRIBED, SHEET_SAVED, Deed, Table, secret
from engine.rules.equipment import REACHING, Reaching
from engine.systems.gurps import ATTACK_DECLARED, DEFENCES_SCORED, Defences, itemised, success_roll
from engine.systems.gurps.thrown import FETCHING, Fetching
from engine.systems.gurps3 import kind_of
from engine.systems.gurps3.rulesets.shield_damage.strike import BULLETS, SHIELD_DESTROYED, STRIKE_ENDED, Strike
from engine.systems.gurps3.rulesets.stuck_weapons.fields import (
    BurdenedShield,
    Caught,
    Lodging,
    StickingBlow,
    StickingWeapon,
    StuckWeapon,
    Wielder,
)
from engine.systems.gurps3.rulesets.stuck_weapons.ruleset import Options, Which, rules
from engine.systems.gurps3.sheets import WeaponKind
from schemas.base import MAX_LIST

MADE_TO_STICK = re.compile("pilum|pila|throwing.ax|francisca")
SMOOTH = ("sword", "knife", "club")


class Holder(NamedTuple):
    bearer: Wielder
    shield: BurdenedShield


@rules.on(STRIKE_ENDED, stage="weapon", essential=True)
def stick(strike: Strike, table: Table, options: Options) -> None:
    """A hand or thrown weapon that damages or penetrates a shield may stick in it.

    Ruling: A hand weapon gets an immediate ST roll (`recover`). If that fails, it cannot attack or parry until the
    action `recover` succeeds. After `let-go` it cannot be readied until it is out of the shield. Thrown weapons get no
    roll: those with an edge or a point stay in. The source points to the rule for picks without giving it, and this is
    its simplest form.
    """
    blow, shield = cast("StickingBlow", strike.blow), cast("BurdenedShield", strike.shield)
    weapon = blow.weapon
    if not (strike.wear or strike.penetrated) or not shield.working or blow.type in BULLETS:
        return
    meant = _made_to_stick(weapon) and table.plays(DELIBERATE)
    lodged = StuckWeapon(name=blow.called, weight=weapon.weight or 0, reach=weapon.reach, deliberate=meant)
    if blow.ranged and (meant or blow.type in ("cut", "imp")):
        kind = "knife" if blow.mode == "missile" and not meant else kind_of(weapon)
        if _leave(blow.attacker, lodged, kind, Holder(blow.defender, shield), table, options) and blow.counted_throw:
            _note_thrown_into(blow.attacker.usages(weapon.name)[0], lodged, blow.defender)
    elif blow.mode in ("swing", "thrust"):
        caught = Caught(
            weapon=lodged,
            bearer=blow.defender.id,
            kind=kind_of(weapon),
            barbed=weapon.barbed,
            penetrated=strike.penetrated,
        )
        if meant or not _tug(blow.attacker, caught, table, options):
            template = "{who}'s {weapon} is stuck in the shield."
            table.say(blow.attacker, template, DELIBERATE if meant else stick, weapon=blow.called)
            caught.shield = shield.mark = shield.mark or _next_mark(blow.defender)
            blow.attacker.caught[blow.called] = caught


@stick.on(ATTACK_DECLARED, stage="weapon")
def _no_attack_with_it(blow: StickingBlow, table: Table, options: Options) -> None:
    if blow.attacker.caught and _is_caught(blow.attacker, blow.called):
        template = "{who}'s {weapon} is stuck in a shield. Free it, or let it go."
        table.refuse(blow.attacker, template, weapon=blow.called)


@stick.on(DEFENCES_SCORED, stage="bearer")
def _no_parry_with_it(defences: Defences[Wielder], table: Table, options: Options) -> None:
    who = defences.defender
    if who.caught and who.weapons and _is_caught(who, who.weapons[0].called):
        defences.parry.barred = table.line(who, "{who} cannot parry with a weapon that is stuck in a shield.")


@stick.action("recover", "Free stuck weapon", details=Which, when=lambda who: who.caught, upkeep=True)
def _try_again(deed: Deed[Wielder, Which], table: Table, options: Options) -> None:
    caught = _held(deed, table)
    if not _holder(caught, table):
        table.say(deed.actor, "{who}'s {weapon} comes free, with no shield to hold it.", weapon=caught.weapon.name)
    elif not _tug(deed.actor, caught, table, options):
        return
    del deed.actor.caught[caught.weapon.name]


@stick.action("let-go", "Let go of stuck weapon", details=Which, when=lambda who: who.caught)
def _let_go(deed: Deed[Wielder, Which], table: Table, options: Options) -> None:
    who, caught = deed.actor, _held(deed, table)
    del who.caught[caught.weapon.name]
    table.say(who, "{who} lets go of the {weapon}.", weapon=caught.weapon.name)
    _release(who, caught, _holder(caught, table), table, options)


@stick.on(REACHING)
def _still_in_the_shield(reaching: Reaching, table: Table, options: Options) -> None:
    weapon = reaching.weapon
    if not (lodging := weapon.left_in):
        return
    if _lodged(lodging, table.find(lodging.bearer)):
        template = "{who}'s {weapon} is still stuck in a shield. It must fall out or be pulled out first."
        reaching.barred = table.line(reaching.who, template, weapon=weapon.called)
    else:
        weapon.left_in = None


@stick.on(FETCHING)
def _some_are_in_shields(fetching: Fetching, table: Table, options: Options) -> None:
    for usage in fetching.usages:
        for lodging in usage.thrown_into:
            fetching.loose -= _lodged(lodging, table.find(lodging.bearer))


@stick.on(SHEET_SAVED)
def _handed_back(who: Wielder, table: Table, options: Options) -> None:
    for weapon in who.weapons:
        if weapon.carry != "dropped":
            weapon.left_in = None


@stick.on(SHIELD_DESTROYED)
def _nothing_to_stick_in(shield: BurdenedShield, table: Table, options: Options) -> None:
    shield.stuck = []


@stick.on(COMBAT_ENDED)
def _work_it_free(who: Wielder, table: Table, options: Options) -> None:
    who.caught.clear()
    for weapon in who.weapons:
        weapon.thrown_into = [lodging for lodging in weapon.thrown_into if _lodged(lodging, table.find(lodging.bearer))]


@stick.on(DESCRIBED)
def _note_caught(who: Wielder, table: Table, options: Options) -> None:
    who.notes += [f"The {name} is stuck in a shield." for name in who.caught]


RECOVER = rules.rule(
    "recover",
    """The roll to free a weapon is at +4 for a blade without barbs or a shape that does not catch, such as a club or
    staff, and at +2 if it did not penetrate. The two add.""",
)
SMALL = rules.rule(
    "small",
    """A weapon as small as a knife or an arrow is no burden, so the shield keeps no record of it.

    Ruling: That means any missile, and anything under a pound, as neither could unbalance a shield.""",
)
DELIBERATE = rules.rule(
    "deliberate",
    "A weapon that is made to stick, such as a pilum or a throwing axe, needs no roll and never falls out.",
)


def _made_to_stick(weapon: StickingWeapon) -> bool:
    return bool(MADE_TO_STICK.search(weapon.called.casefold())) if weapon.sticks is None else weapon.sticks


def _tug(who: Wielder, caught: Caught, table: Table, options: Options) -> bool:
    eases = {
        "smooth shape": options.smooth_bonus if caught.kind in SMOOTH and not caught.barbed else 0,
        "shallow bite": 0 if caught.penetrated else options.shallow_bonus,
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


def _release(who: Wielder, caught: Caught, holder: Holder | None, table: Table, options: Options) -> None:
    lodging, usages = None, who.usages(caught.weapon.name)
    if holder and _leave(who, caught.weapon, caught.kind, holder, table, options):
        lodging = _lodging(caught.weapon, holder.bearer)
    for usage in usages:
        usage.drop()
        usage.left_in = lodging


def _leave(
    owner: Wielder, weapon: StuckWeapon, kind: WeaponKind, holder: Holder, table: Table, options: Options
) -> bool:
    """Whether the shield now bears the weapon."""
    bearer, shield = holder
    small = table.plays(SMALL) and (kind == "knife" or 0 < weapon.weight < options.small_under)
    if small:
        table.say(bearer, "What is left in {who}'s shield is too small to matter.", SMALL)
    if small or len(shield.stuck) == MAX_LIST:
        return False
    if owner.hidden:  # Anyone can read what is stuck in a shield.
        weapon.name = "weapon"
    shield.stuck.append(weapon)
    table.say(bearer, "The {weapon} is left in {who}'s shield.", weapon=weapon.name)
    if weapon.deliberate:
        table.say(bearer, "It is made to stick, and must be pulled out.", DELIBERATE)
    return True


def _is_caught(who: Wielder, name: str) -> bool:
    return name in who.caught or any(usage.name in who.caught for usage in who.usages(name))


def _lodging(weapon: StuckWeapon, bearer: Wielder) -> Lodging:
    """Mark a weapon that is left in a shield, so that its owner can tell when it has come out."""
    weapon.mark = _next_mark(bearer)
    return Lodging(bearer=bearer.id, mark=weapon.mark)


def _note_thrown_into(own: StickingWeapon, lodged: StuckWeapon, bearer: Wielder) -> None:
    """All that go into one bearer's shields share a mark. With one each, no two rounds of a duel would be alike."""
    earlier = next((lodging for lodging in own.thrown_into if lodging.bearer == bearer.id), None)
    if earlier and earlier.mark <= bearer.marks:  # A higher one was a namesake's.
        lodged.mark = earlier.mark
    else:
        others = [lodging for lodging in own.thrown_into if lodging is not earlier]
        own.thrown_into = [_lodging(lodged, bearer), *others][:MAX_LIST]


def _next_mark(bearer: Wielder) -> int:
    bearer.marks += 1
    return bearer.marks


def _lodged(lodging: Lodging, bearer: Wielder | None) -> int:
    """How many with its mark are stuck there."""
    shields = bearer.shields if bearer else []
    return sum(weapon.mark == lodging.mark for shield in shields if shield.working for weapon in shield.stuck)


def _held(deed: Deed[Wielder, Which], table: Table) -> Caught:
    if not (caught := deed.actor.caught):
        table.refuse(deed.actor, "{who} holds no weapon that is stuck.")
    return [*caught.values()][deed.details.among([*caught])]


def _holder(caught: Caught, table: Table) -> Holder | None:
    """The shield that a weapon is caught in, even if it is now a spare, unless it is ruined or gone."""
    if not (bearer := table.find(caught.bearer)):
        return None
    return next((Holder(bearer, held) for held in bearer.shields if held.mark == caught.shield and held.working), None)
