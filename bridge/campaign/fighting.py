"""Commands that start plays, and the turns that they happen in."""

from bridge.campaign import fair_play, waiting
from bridge.campaign.change import Change
from bridge.campaign.outbox import Notice, Sender
from bridge.campaign.play import Play, rolled_with
from bridge.campaign.state import Campaign
from engine.scene import Scene, armed
from engine.telling import Line
from schemas.commands import EndCombat, StartTurn
from schemas.journal import WhoseTurn
from schemas.plays import Act, Answers, Attack, Step


def attack(campaign: Campaign, sender: Sender, command: Attack) -> Notice:
    attacker = fair_play.own_combatant(campaign, sender, command.attacker, "attacker")
    campaign.combatant(command.defender, sender, "defender")
    fair_play.check_attack(campaign, sender, command, attacker)
    return waiting.begin(campaign, new_play(campaign, sender, armed(campaign.book, command, attacker)))


def act(campaign: Campaign, sender: Sender, command: Act) -> Notice:
    fair_play.own_combatant(campaign, sender, command.actor, "actor")
    campaign.combatant(command.target or command.actor, sender, "target")
    fair_play.check_act(campaign, sender, command)
    return waiting.begin(campaign, new_play(campaign, sender, command))


def new_play(campaign: Campaign, sender: Sender, command: Attack | Act) -> Play:
    answers = Answers(rolls={**command.rolls}, choices={**command.choices}, ask_rolls=command.ask_rolls)
    answers.rolled = rolled_with(command.dice)
    trusted = fair_play.trusted(campaign, sender) and not (isinstance(command, Act) and command.for_player)
    return Play(command, sender.person.name, trusted, campaign.book, answers, campaign.party.controlled, sender.causes)


def start_turn(campaign: Campaign, sender: Sender, command: StartTurn) -> Notice:
    actor = campaign.combatant(command.actor, sender, "actor")
    scene = campaign.scene(answers=Answers(rolls=command.rolls))
    scene.table.turns_tracked = True
    scene.table.lines.append(Line("table.turn", actor, "It is {who}'s turn.", {}))
    scene.start_turn(actor.id)
    return _move_on(campaign, sender, command, scene, WhoseTurn(actor.id), [])


def end_combat(campaign: Campaign, sender: Sender, command: EndCombat) -> Notice:
    scene = campaign.scene()
    scene.table.turns_tracked = False
    scene.end_combat()
    return _move_on(campaign, sender, command, scene, WhoseTurn(None), [Step("table.end-combat", "The fight is over.")])


def _move_on(
    campaign: Campaign,
    sender: Sender,
    command: StartTurn | EndCombat,
    scene: Scene,
    turn: WhoseTurn,
    remarks: list[Step],
) -> Notice:
    change = Change.of(sender, command, scene, remarks=remarks, turn=turn)
    for play in [play for play in campaign.plays if play.command.ask_rolls]:
        waiting.cancel(campaign, play, "Play moved on while it waited for the tabletop's dice.", sender.person.name)
    return campaign.record(change)
