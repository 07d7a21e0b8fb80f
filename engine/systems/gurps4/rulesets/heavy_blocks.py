"""Blows too heavy to block or parry."""

from collections.abc import Sequence
from typing import Annotated, Literal

from engine import D6, InSix, Ruleset, RulesetOptions, Source, Table, about, secret
from engine.systems.gurps import DEFENCE_CHOSEN, DEFENCE_ROLLED, DEFENCES_OFFERED, successes
from engine.systems.gurps4 import Gurps4Blow, Gurps4Combatant, Gurps4Weapon
from schemas.base import Measure, Positive

SOURCE = Source(
    "Blocking Heavy Weapons With Shields (2014)",
    "Peter V. Dell'Orto's blog Dungeon Fantastic",
    "https://dungeonfantastic.blogspot.com/2014/05/blocking-heavy-weapons-with-shields.html",
)
Quality = Literal["cheap", "good", "fine", "very-fine"]
FRAGILITY = {"cheap": 2, "good": 0, "fine": -1, "very-fine": -2}
CERTAIN = 6
LOWEST_ROLL = 3


class Options(RulesetOptions, kw_only=True):
    cover: Annotated[
        Literal["margin", "any-success", "inverted"],
        about("Which rolls of an overwhelmed Block get cover: those that needed DB, every success, or the DB lowest."),
    ] = "margin"
    unarmed_weight: Annotated[Measure, about("The pounds that an unarmed attack weighs, per point of ST.")] = 0.1
    slam_weight: Annotated[Measure, about("The pounds that a slam or shield rush weighs, per point of ST.")] = 1
    buckler_lifts: Annotated[Measure, about("What a buckler can block, in Basic Lifts.")] = 1
    shield_lifts: Annotated[Measure, about("What a strapped shield can block, in Basic Lifts.")] = 2
    breakage_multiple: Annotated[Positive, about("A parry risks the weapon from this many times its weight.")] = 3
    breakage_chance: Annotated[InSix, about("The chance in 6 that it breaks at just that multiple.")] = 2


class BreakableWeapon(Gurps4Weapon, kw_only=True):
    quality: Annotated[Quality, about("A better weapon is less likely to break.")] = "good"


class Lifter(Gurps4Combatant, kw_only=True):
    basic_lift: Annotated[Measure | None, about("In pounds. Unset: ST x ST / 5.")] = None
    weapons: Sequence[BreakableWeapon] = []

    @property
    def lift(self) -> float:
        """Basic Lift, as given or from ST."""
        if self.basic_lift is not None:
            return self.basic_lift
        pounds = self.st * self.st / 5
        return round(pounds) if pounds >= 10 else pounds


class HeavyBlow(Gurps4Blow, kw_only=True):
    defender: Lifter
    weight_told: bool = False
    """A step has said how heavy it is."""


rules = Ruleset(
    "gurps4-heavy-blocks",
    system="gurps4",
    title="Heavy blows",
    summary="A blow that outweighs your Basic Lift sweeps a shield or weapon aside, and may break the weapon.",
    source=SOURCE,
    options=Options,
    fields=[Lifter, BreakableWeapon, HeavyBlow],
    needs=["gurps4-shield-damage"],
)
WEIGHT = rules.rule(
    "weight",
    """An attack weighs what its weapon does. Unarmed, it weighs a tenth of ST in pounds; a slam or shield rush weighs
    all of ST.

    Ruling: A bash with no weight weighs what the shield does. Any other weapon with no weight is never too heavy, so
    that a gap on a sheet disarms nobody.""",
    essential=True,
)


@rules.on(DEFENCES_OFFERED, essential=True)
def block_limit(blow: HeavyBlow, table: Table, options: Options) -> None:
    """The heaviest attack that can be blocked weighs the defender's Basic Lift with a buckler, and double that with a
    strapped shield."""
    if _weight(blow, options) > _block_limit(blow.defender, options):
        blow.block.doom("too heavy to stop, though the shield may take some of it")


@rules.on(DEFENCE_ROLLED, stage="sweep", essential=True)
def overwhelmed(blow: HeavyBlow, table: Table, options: Options) -> None:
    """No roll can block an attack that is over the limit. A buckler is dropped, and a shield becomes unready. Left to
    itself, a defender chooses a hopeless block or parry only when it has nothing else."""
    who, shield = blow.defender, blow.defender.shield
    if blow.chosen == "block" and blow.block.futile and shield:
        _tell_weight(blow, table, options)
        template = "That is over the limit for {who}'s {shield}[, which is {limit:g} lb]."
        table.say(who, template, block_limit, shield=shield.called, limit=_block_limit(who, options))
        shield.knock_aside()
        table.say(who, "The {shield} is swept aside, and is {carry}.", shield=shield.called, carry=shield.carry)


@rules.on(DEFENCE_ROLLED, stage="shield")
def cover(blow: HeavyBlow, table: Table, options: Options) -> None:
    """Roll even a hopeless Block: one that succeeds only thanks to DB puts the shield in the way, to take wear and give
    cover. The option `cover` gives this to every success instead, or to the DB lowest rolls.

    Ruling: Even the lowest rolls must be a success, because the source gives cover only to a Block that is made.
    """
    if "cover" in blow.block.rolled_in and blow.block.made and blow.outcome == "hit":
        blow.outcome = "shield"
        table.say(blow.defender, "The shield is in the way even so.")


@cover.on(DEFENCE_CHOSEN, stage="bands")
def _watch_for_cover(blow: HeavyBlow, table: Table, options: Options) -> None:
    if blow.chosen == "block" and blow.block.futile:
        blow.block.bands["cover"] = {
            "margin": blow.made_by_db,
            "any-success": successes(blow.block.target),
            "inverted": range(LOWEST_ROLL, LOWEST_ROLL + blow.db),
        }[options.cover]


@rules.on(DEFENCE_ROLLED, stage="sweep")
def parry_limit(blow: HeavyBlow, table: Table, options: Options) -> None:
    """The heaviest attack that can be parried weighs the defender's Basic Lift, doubled for a weapon in both hands.
    Anything heavier knocks the weapon from one hand, or unreadies it in two, unless it has broken."""
    who = blow.defender
    if blow.chosen != "parry" or _weight(blow, options) <= (limit := _parry_limit(who)):
        return
    _tell_weight(blow, table, options)
    table.say(who, "That is over the limit for {who}'s parry[, which is {limit:g} lb].", limit=limit)
    if (weapon := _parrying_weapon(who)) and weapon.working:
        weapon.carry = "unready" if weapon.two_handed else "dropped"
        table.say(who, "The {weapon} is swept aside, and is {carry}.", weapon=weapon.called, carry=weapon.carry)


@parry_limit.on(DEFENCES_OFFERED, stage="attack")
def _too_heavy_to_parry(blow: HeavyBlow, table: Table, options: Options) -> None:
    if _weight(blow, options) > _parry_limit(blow.defender):
        blow.parry.doom("too heavy to stop")


@rules.on(DEFENCE_ROLLED, stage="break")
def breakage(blow: HeavyBlow, table: Table, options: Options) -> None:
    """A weapon that makes its parry roll may break if the attack is at least triple its weight. The chance (`breakage`)
    is 2 in 6 at triple, 3 in 6 at quadruple, and so on. Add 2 for a cheap weapon; subtract 1 for a fine one and 2 for a
    very fine one. Above 6 in 6, the blow comes through as well."""
    who, weapon = blow.defender, _parrying_weapon(blow.defender)
    if not blow.parry.made or not weapon or (ways := _odds_of_breaking(blow, options)) <= 0:
        return
    _tell_weight(blow, table, options)
    breaks = table.roll("breakage", D6, who, lambda face: face <= ways, target=ways, under=True, against=blow.attacker)
    fate = "stays whole" if not breaks else "breaks" if blow.parry.holds else "breaks without slowing the blow"
    template = "{who}'s {weapon} is outweighed: [with {ways} chances in 6 to break, ]rolled {roll}, and it {fate}."
    table.say(
        who, template, weapon=weapon.called, roll=breaks, ways=secret(min(ways, CERTAIN), who, blow.attacker), fate=fate
    )
    if breaks:
        weapon.destroy()


@breakage.on(DEFENCES_OFFERED, stage="bearer")
def _warn_of_breakage(blow: HeavyBlow, table: Table, options: Options) -> None:
    if (ways := _odds_of_breaking(blow, options)) > CERTAIN:
        blow.parry.doom("your weapon would shatter")
    elif ways > 0:
        blow.parry.caution = "your weapon may break"


def _weight(blow: HeavyBlow, options: Options) -> float:
    who = blow.attacker
    if blow.mode in ("unarmed", "slam", "rush"):
        return round(who.st * (options.unarmed_weight if blow.mode == "unarmed" else options.slam_weight), 6)
    if blow.mode == "bash" and blow.weapon.weight is None and who.shield:
        return who.shield.figures.weight
    return blow.weapon.weight or 0


def _tell_weight(blow: HeavyBlow, table: Table, options: Options) -> None:
    if not blow.weight_told:
        blow.weight_told = True
        template = "The {weapon} is heavy[: {pounds:g} lb]."
        table.say(blow.attacker, template, WEIGHT, weapon=blow.called, pounds=_weight(blow, options))


def _block_limit(who: Lifter, options: Options) -> float:
    return who.lift * (options.buckler_lifts if who.shield and who.shield.buckler else options.shield_lifts)


def _parrying_weapon(who: Lifter) -> BreakableWeapon | None:
    """None for bare hands, which can be neither dropped nor broken."""
    return who.weapons[0] if who.weapons and who.weapons[0].mode not in ("unarmed", "slam") else None


def _parry_limit(who: Lifter) -> float:
    return who.lift * (2 if who.weapons and who.weapons[0].two_handed else 1)


def _odds_of_breaking(blow: HeavyBlow, options: Options) -> int:
    """In 6."""
    weapon = _parrying_weapon(blow.defender)
    if not weapon or not weapon.weight:
        return 0
    # Rounding first keeps a float such as 2.999999 from losing a multiple.
    further = int(round(_weight(blow, options) / weapon.weight, 6)) - options.breakage_multiple
    return options.breakage_chance + further + FRAGILITY[weapon.quality] if further >= 0 else 0
