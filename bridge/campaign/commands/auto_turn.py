"""The command that plays the foes' turns by rule."""

from msgspec.structs import replace

from bridge.campaign.campaign import Campaign
from bridge.campaign.commands.combat import new_play
from bridge.campaign.commands.route import Route
from bridge.campaign.commands.turns import finish_starting_turn
from bridge.campaign.commands.volley import new_volley_name
from bridge.campaign.outbox import Notice, Sender, reply
from bridge.campaign.plays import queue
from bridge.campaign.plays.auto_turns import Steps, try_steps
from bridge.campaign.waiting import PartOf
from engine.fight import tactics
from engine.rules.narration import GM
from schemas.answers import NO_ANSWERS
from schemas.commands import NextTurn
from schemas.errors import Illegal, Invalid
from schemas.volleys import AutoTurn, VolleyBlow, VolleyStarted, attacker_in

TOO_MANY = "There are too many foes to play at once. To go on from here, play their turns again."


def auto_turn(campaign: Campaign, sender: Sender, command: AutoTurn) -> Notice:
    _check(campaign, sender, command)
    finish_starting_turn(campaign)
    name = new_volley_name(campaign)
    whole = replace(new_play(campaign, sender, command), part_of=PartOf(name, command, None))
    steps = try_steps(campaign, whole, NO_ANSWERS, queue.try_out)
    if steps.failure:
        raise steps.failure[1]
    reasons = _reasons(campaign, steps)
    for play, change in steps.tried:
        queue.admit(campaign, play, change)
    blows = [VolleyBlow(play.command.id, *play.command.named) for play, _ in steps.tried if play.defender]
    return reply(VolleyStarted(name, blows, [*reasons], reasons))


def _check(campaign: Campaign, sender: Sender, command: AutoTurn) -> None:
    table = campaign.table
    for who in command.rolls_for:
        campaign.combatant(who if who in table.sheets else attacker_in(who), sender, "rolls_for")
    for foe, target in command.targets.items():
        campaign.combatant(foe, sender, "targets")
        defender = campaign.combatant(target, sender, "targets")
        if not table.in_party(defender):
            raise Invalid(f"{defender.name} is not in the party. Use `attack` for that.", field="targets")
    if not table.side(party=True):
        raise Illegal("The foes have nobody to attack. Mark someone as one of the party, or invite a player.")
    if any(play.part_of and isinstance(play.part_of.whole, AutoTurn) for play in campaign.plays):
        raise Illegal("The foes' turns are being played already, and wait for an answer. Give it, or call them off.")


def _reasons(campaign: Campaign, steps: Steps) -> dict[str, str]:
    """Why each one who did nothing did not."""
    table = campaign.table
    reasons = {who: GM.reason(refusal) for who, refusal in steps.passed_over.items()}
    busy = {play.command.named[0] for play, _ in steps.tried if play.command.named}
    for play, _ in steps.tried:
        if isinstance(play.command, NextTurn) and play.part_of and play.part_of.key:
            sheet = table.sheets.get(play.part_of.key.partition("/")[2].rpartition("/")[0])
            if sheet and sheet.state.has_a_turn and (reason := tactics.why_unarmed(sheet.state)):
                reasons.setdefault(sheet.state.id, reason)
    if not steps.tried and table.turn.actor in table.sheets:
        beaten, actor = tactics.is_beaten(table.side(party=True)), table.sheets[table.turn.actor].state
        reasons.setdefault(actor.id, "The party is beaten." if beaten else f"It is {actor.name}'s turn.")
    if steps.left_off_at:
        reasons = {steps.left_off_at.id: TOO_MANY, **reasons}
    return {who: reason for who, reason in reasons.items() if who not in busy}


ROUTES = [Route(AutoTurn, auto_turn)]
