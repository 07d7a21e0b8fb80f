"""Splintering with a die roll: the shield is lost, and may stop only half the blow."""

from typing import Annotated

from msgspec import Meta

from engine import D6, InSix, Ruleset, RulesetOptions, Source, Table, about, seen
from engine.systems.d20 import DAMAGE_LANDING, DAMAGE_ROLLED, D20Blow
from schemas.systems.d20 import D20Combatant, D20Shield


class Options(RulesetOptions, kw_only=True):
    full_chance: Annotated[InSix, about("The chance in 6 that splintering stops the whole blow.")] = 2
    magic_chance: Annotated[int, Meta(ge=0, le=20), about("A magic shield's chance in 20 to survive, per plus.")] = 2


rules = Ruleset(
    "splinter-chance",
    system="d20",
    title="Splintering, by chance",
    summary="Give up your shield to stop a blow: sometimes all of it, otherwise half.",
    source=Source("Rulings On Shields and Helm (2015)", "its blog's author, after Talysman the Ur-Beatle"),
    options=Options,
    excludes=["splinter-classic"],
)
SPLINTER = rules.choice("splinter", "Splinter your shield to stop the blow?")
SPLINTER_BASH = rules.choice("splinter-bash", "Splinter your shield on the foe, for more damage?")


@rules.on(DAMAGE_LANDING, after=["sacrifice", "shield-absorb", "shield-hardness"], before=["helms"])
def splinter(blow: D20Blow, table: Table, options: Options) -> None:
    """Once the damage is known, the bearer may give up the shield. On 2 in 6 it absorbs all; otherwise half.

    Ruling: The absorbed half rounds down, as every fraction does unless a rule says otherwise.
    """
    bearer, shield, deadly = blow.defender, blow.defender.ready_shield, blow.would_fell
    if shield and table.confirm(SPLINTER, bearer, "Splinter it", "Take the blow", automatic=deadly, matters=deadly):
        whole = table.chance("splinter", bearer, options.full_chance)
        absorbed = blow.damage if whole else blow.damage // 2
        template = "{who} splinters the shield and rolls {roll}: it absorbs {absorbed} of the {damage} damage."
        table.say(bearer, template, roll=whole, absorbed="all" if whole else seen(absorbed), damage=seen(blow.damage))
        blow.absorb(absorbed)
        _shatter(bearer, shield, "survive", table, options)


@rules.on(DAMAGE_ROLLED)
def bash(blow: D20Blow, table: Table, options: Options) -> None:
    """After a shield bash hits, the attacker may splinter the shield on the foe for 1d6 more damage."""
    attacker, shield = blow.attacker, blow.attacker.ready_shield
    if blow.weapon.mode != "bash" or not shield:
        return
    if table.confirm(SPLINTER_BASH, attacker, "Splinter it", "Keep it", automatic=False, matters=False):
        extra = table.roll("splinter-damage", D6, attacker)
        blow.damage += extra.reading
        table.say(attacker, "{who} splinters the shield on {foe} for {extra} more.", foe=blow.defender, extra=extra)
        _shatter(attacker, shield, "survive-bash", table, options)


MAGIC = rules.rule("magic", "A magic shield survives either use on 2 in 20 for each plus. It works all the same.")


def _shatter(bearer: D20Combatant, shield: D20Shield, roll_name: str, table: Table, options: Options) -> None:
    if shield.magic > 0 and table.plays(MAGIC):
        ways = options.magic_chance * shield.magic
        survives = table.chance(roll_name, bearer, ways, in_=20)
        template = "The magic shield rolls {roll}[ against {ways} in 20]: it {fate}."
        table.say(bearer, template, MAGIC, roll=survives, ways=ways, fate="survives" if survives else "is destroyed")
        if survives:
            return
    shield.destroy()
