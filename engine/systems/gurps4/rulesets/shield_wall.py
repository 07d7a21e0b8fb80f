"""Blocking for the one beside you in a line."""

from functools import partial

from msgspec import structs

from engine import Ruleset, RulesetOptions, Source, Table, neighbours
from engine.systems.gurps import ATTACK_MODIFIED, INTERCEPTING
from engine.systems.gurps.active_defence import unscored
from engine.systems.gurps.defence import best_defence, offer_defences, roll_defence
from engine.systems.gurps.procedure import strike
from engine.systems.gurps.wounding import could_fell
from engine.systems.gurps4 import EDITION, Gurps4Blow, Gurps4Combatant
from engine.systems.gurps4.attacking import large_shield

rules = Ruleset[RulesetOptions](
    "gurps4-shield-wall",
    system="gurps4",
    title="Shield wall",
    summary="In a line, you can block for a neighbour, and a large shield is no hindrance.",
    source=Source("GURPS Martial Arts, the perk Shield-Wall Training", "Peter V. Dell'Orto and Sean Punch"),
)
GUARD = rules.choice("guard", "Do you block for your neighbour?")


@rules.on(INTERCEPTING)
def guard(blow: Gurps4Blow, table: Table, options: RulesetOptions) -> None:
    """Before the defender chooses a defence against a blow from the front, a neighbour who could block it may do so for
    them. The left one is asked first, and at most one does. They roll `guard` against their own Block and DB, and it
    uses their block. It is their own Block to every other rule, so it is their shield that is struck, worn or swept
    aside, and what goes through it reaches them. After a failure the defender defends as usual. The automatic answer is
    yes only if their target is higher than the defender's best.

    Ruling: Only the hidden guard the hidden, as the question would give them away.
    """
    if blow.attack.arc != "front":
        return
    for neighbour in neighbours(blow.defender, table):
        if blow.defender.hidden and not neighbour.hidden:
            continue
        with table.unseen(neighbour):
            if neighbour is blow.attacker or not (theirs := _if_they_will(neighbour, blow, table)):
                continue
            _block(theirs, blow, table)
        if blow.intercepted:  # To cite this rule would give a hidden neighbour away.
            table.say(blow.defender, "The blow does not reach {who}.", EDITION.defence)
        return


@rules.on(ATTACK_MODIFIED, stage="situation")
def training(blow: Gurps4Blow, table: Table, options: RulesetOptions) -> None:
    """Nobody who has a neighbour attacks at -2 for a large shield."""
    who, unhindered = blow.attacker, [modifier for modifier in blow.modifiers if modifier.rule != large_shield.id]
    if unhindered != blow.modifiers and (beside := neighbours(who, table)):
        blow.modifiers = unhindered
        neighbour = min(beside, key=lambda neighbour: neighbour.hidden)
        if neighbour.hidden:
            blow.note_modifier_from(neighbour)
        with table.unseen(neighbour):
            table.say(who, "Beside {neighbour}, {who}'s large shield is no hindrance.", neighbour=neighbour)


def _if_they_will(neighbour: Gurps4Combatant, blow: Gurps4Blow, table: Table) -> Gurps4Blow | None:
    """The blow as the neighbour would meet it, if they can block it and choose to."""
    block, parry, dodge = unscored()
    theirs = structs.replace(
        blow, defender=neighbour, block=block, parry=parry, dodge=dodge, defenceless=None, retreating=False
    )
    offer_defences(theirs, table)
    if not block.open or theirs.defenceless:
        return None
    template = "Block[ {target}] for {friend}" + (" ({caution})" if block.caution else "")
    yes = table.line(neighbour, template, target=block.target, friend=blow.defender, caution=block.caution)
    no = table.line(neighbour, "Leave it to {friend}", friend=blow.defender)
    better = (not block.futile, block.target) > best_defence(blow)[1]
    matters = partial(could_fell, blow, EDITION)
    return theirs if table.confirm(GUARD, neighbour, yes, no, automatic=better, matters=matters) else None


def _block(theirs: Gurps4Blow, blow: Gurps4Blow, table: Table) -> None:
    table.say(theirs.defender, "{who} covers {friend}.", friend=blow.defender)
    theirs.block.cite = guard
    roll_defence(theirs, theirs.block, table, EDITION, "guard")
    if theirs.outcome != "hit":
        blow.outcome, blow.intercepted = theirs.outcome, True
        blow.outcome_as_seen = "defended" if theirs.defender.hidden else None
        strike(theirs, table, EDITION)
