"""Choosing a defence, and rolling it."""

from engine.dice import THREE_D6
from engine.rules.narration import Line, secret
from engine.rules.table import Table
from engine.systems.gurps.active_defence import DEFENCES_SCORED, ActiveDefence, Defences
from engine.systems.gurps.blow import (
    DEFENCE_CHOSEN,
    DEFENCE_FAILED,
    DEFENCE_ROLLED,
    DEFENCES_OFFERED,
    INTERCEPTING,
    GurpsBlow,
)
from engine.systems.gurps.edition import Edition
from engine.systems.gurps.retreat import RETREATS, retreat
from engine.systems.gurps.success import itemised, successes
from engine.systems.gurps.wounding import could_fell
from schemas.answers import KnownRoll

Worth = tuple[bool, float]
"""How good an answer to the blow is: any that can work beats any that cannot, and then the higher target wins."""
NO_DEFENCE: Worth = (False, float("-inf"))


def defend(blow: GurpsBlow, table: Table, edition: Edition) -> None:
    """Let the defender meet a blow that is on target, and set its outcome."""
    defender = blow.defender
    if blow.verdict == "critical":
        table.say(defender, "A critical hit: {who} gets no defence.", edition.critical)
        return
    if blow.attack.arc == "back":
        table.say(defender, "It comes from behind: {who} gets no defence.", edition.defence)
        return
    offer_defences(blow, table)
    if table.publish(INTERCEPTING, blow).intercepted:
        return
    if blow.defenceless:
        table.tell(blow.defenceless)
    elif defence := choose_defence(blow, table, edition):
        roll_defence(blow, defence, table, edition)
        if not defence.holds and blow.outcome != "defended":
            table.publish(DEFENCE_FAILED, blow)
    else:
        table.say(defender, "{who} makes no defence.", edition.defence)


def offer_defences(blow: GurpsBlow, table: Table) -> None:
    table.publish(DEFENCES_SCORED, Defences(blow.defender, blow.attack.arc, blow.block, blow.parry, blow.dodge))
    table.publish(DEFENCES_OFFERED, blow)


def best_defence(blow: GurpsBlow) -> tuple[str, Worth]:
    """The automatic answer to the choice `defence`."""
    best, most = "none", NO_DEFENCE
    if not blow.defenceless:
        for defence in blow.defences:
            if defence.open:
                bonus = defence.retreat if blow.defender.retreats else 0
                if (worth := (not defence.futile, defence.target + bonus)) > most:
                    best, most = RETREATS[defence.kind] if bonus else defence.kind, worth
    return best, most


def choose_defence(blow: GurpsBlow, table: Table, edition: Edition, name: str = "defence") -> ActiveDefence | None:
    """`name` is what the table will call this choice."""
    who, given = blow.defender, table.answers.choice(name).answer
    labels: dict[str, str | Line] = {}
    retreats: dict[str, str | Line] = {}
    for defence in blow.defences:
        if defence.open:
            labels[defence.kind] = _label(defence, blow, table)
            # A retreat that is under way is not offered again, but whoever says so again is not wrong.
            if defence.retreat or (blow.retreating and given == RETREATS[defence.kind]):
                retreats[RETREATS[defence.kind]] = _label(defence, blow, table, retreating=True)
    answer = table.ask(
        edition.defence_choice,
        who,
        {**labels, **retreats, "none": "No defence"},
        automatic=best_defence(blow)[0],
        matters=lambda: could_fell(blow, edition),
        barred=None if given is None else _reasons(blow, table, edition),
    )
    kind, _, retreating = answer.partition("-")
    chosen: ActiveDefence | None = None if kind == "none" else getattr(blow, kind)
    for defence in blow.defences:
        if defence.explained and defence.barred and defence.score and (not chosen or defence.target > chosen.target):
            table.tell(defence.barred)
    if chosen and retreating and not blow.retreating:
        retreat(blow, chosen, table, edition)
    return chosen


def _count_as_the_tabletop_did(
    blow: GurpsBlow, defence: ActiveDefence, known: KnownRoll, table: Table, edition: Edition
) -> None:
    """Rules add their modifiers to a bare score, with or without its retreat. Any other number is someone's own sum."""
    beyond_the_score = 0 if known.rolled_against is None else known.rolled_against - (defence.score or 0)
    retreat_bonus = edition.retreat_bonus(blow.defender, defence.kind)
    is_bare = beyond_the_score == 0 or (blow.retreating and beyond_the_score == retreat_bonus)
    situation, final = known.modifier, known.target
    if known.counted:
        defence.modifiers = [modifier for modifier in defence.modifiers if modifier.rule in edition.never_counted]
        situation += beyond_the_score
    elif final is None and not is_bare:
        final = known.rolled_against
    defence.modify(table, situation, "situation", edition.modifier)
    if final is not None:
        defence.modify(table, final - defence.target, "as rolled", edition.modifier)


def roll_defence(
    blow: GurpsBlow, defence: ActiveDefence, table: Table, edition: Edition, name: str = "defence"
) -> None:
    """`name` is what the table will call this roll."""
    who, blow.chosen = blow.defender, defence.kind
    _count_as_the_tabletop_did(blow, defence, table.answers.roll(name), table, edition)
    if defence.kind == "block":
        table.spend(who, "block")
    elif defence.kind == "parry" and table.turns_tracked:
        who.parries += 1
    table.publish(DEFENCE_CHOSEN, blow)
    target, modifiers = defence.target, defence.modifiers
    good = successes(target)
    enough = defence.saved_by if defence.futile else good

    def judge(total: int) -> tuple[bool, bool, tuple[str, ...]]:
        return (
            total in good,
            total in enough,
            tuple([band for band, totals in defence.bands.items() if total in totals]),
        )

    roll = table.roll(name.partition("#")[0], THREE_D6, who, judge, modifiers=modifiers, target=target, under=True)
    defence.made, defence.holds, defence.rolled_in = roll.reading
    table.say(
        who,
        "{who} tries to {kind}[ at {score}{modifiers}]: rolled {roll}"
        + ("[ against {target}], {verdict}." if modifiers else ", {verdict}."),
        defence.cite or edition.defence,
        kind=defence.kind,
        score=defence.score,
        modifiers=secret(itemised(modifiers), who),
        roll=roll,
        target=target,
        verdict="a success" if defence.holds else "but that cannot stop it" if defence.made else "a failure",
    )
    if defence.holds:
        blow.outcome = "defended"
    table.publish(DEFENCE_ROLLED, blow)


def _label(defence: ActiveDefence, blow: GurpsBlow, table: Table, *, retreating: bool = False) -> str | Line:
    template = "{kind}[ {target}], retreating" if retreating else "{kind}[ {target}]"
    return table.line(
        blow.defender,
        template + " ({caution})" if defence.caution else template,
        kind=defence.kind.title(),
        target=defence.target + defence.retreat * retreating,
        caution=defence.caution,
    )


def _reasons(blow: GurpsBlow, table: Table, edition: Edition) -> dict[str, Line]:
    """Why each answer that is not open is not."""
    reasons = {}
    for defence in blow.defences:
        if not defence.open:
            no_score = table.line(blow.defender, "{who} has no {kind} score.", edition.defence, kind=defence.kind)
            reasons[defence.kind] = reasons[RETREATS[defence.kind]] = defence.barred or no_score
        elif blow.no_retreat:
            reasons[RETREATS[defence.kind]] = blow.no_retreat
    return reasons
