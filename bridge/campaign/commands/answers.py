"""Commands that answer a play that waits, or drop it."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from bridge.campaign.campaign import Campaign
from bridge.campaign.commands import permissions
from bridge.campaign.commands.route import Route
from bridge.campaign.outbox import Notice, Sender
from bridge.campaign.plays.play import Play, rolled_with
from bridge.campaign.plays.prompts import choosers
from bridge.campaign.plays.queue import automatic
from engine.dice import parse_damage
from schemas.base import Answer
from schemas.commands import Cancel, Damage, Defence, Response
from schemas.errors import Forbidden, Illegal, Invalid, quoted
from schemas.plays import EVERY_ROLL, Answers, Attack, PlayCommand

DEFENCE = "defence"


def answer(campaign: Campaign, sender: Sender, command: Response) -> Notice:
    play = _prompted(campaign, sender, command.prompt)
    assert play.asking
    question = play.asking.question
    given: dict[str, Any] = command.rolls if question.dice else command.choices
    if question.name not in given and question.name_as_seen in given:
        given[question.name] = given.pop(question.name_as_seen)
    _check_authority(campaign, sender, command, play, command.choices)
    if not (command.automatic or question.name in given):
        field, name = "rolls" if question.dice else "choices", question.name_for(campaign.audience(sender.person))
        raise Invalid(f"The open question is `{name}`. Answer it in `{field}`.", field=field)
    answers = automatic(play, question) if command.automatic else play.answers
    return _resume(
        campaign, sender, play, _added(play, answers, command.rolls, command.choices), command.rolls, command.choices
    )


def defence(campaign: Campaign, sender: Sender, command: Defence) -> Notice:
    defender = permissions.own_combatant(campaign, sender, command.defender, "defender")
    plays = _between(campaign, sender, command.attacker, command.defender)
    play = _awaiting(
        plays, [DEFENCE, *command.rolls], f"No attack is waiting for {defender.name}'s defence.", "attacker"
    )
    choices = {} if command.kind is None else {DEFENCE: command.kind}
    _check_authority(campaign, sender, command, play, _news(choices, play))
    # The tabletop knows which defence was rolled, whatever was picked for a combatant that decides by rule.
    answers = _added(play, play.answers, command.rolls, choices, open_again=[DEFENCE])
    target = {} if command.target is None else {"defence-target": command.target}
    answers = msgspec.structs.replace(
        answers,
        rolled=rolled_with(command.dice) | answers.rolled,
        counted=[DEFENCE] if command.counted == "everything" else answers.counted,
        modifiers=answers.modifiers | target | ({DEFENCE: command.modifier} if command.modifier else {}),
    )
    return _resume(campaign, sender, play, answers, command.rolls, choices)


def damage(campaign: Campaign, sender: Sender, command: Damage) -> Notice:
    attacker = permissions.own_combatant(campaign, sender, command.attacker, "attacker")
    plays = _between(campaign, sender, command.attacker, command.defender)
    play = _awaiting(plays, [*command.rolls], f"No attack is waiting for {attacker.name}'s damage roll.", "defender")
    _check_authority(campaign, sender, command, play, {})
    answers, declared = _added(play, play.answers, command.rolls, {}), play.command
    if command.weapon_damage is not None:
        assert isinstance(declared, Attack)
        assert isinstance(declared.weapon, dict)
        typed = parse_damage(command.weapon_damage, "weapon_damage").type
        weapon = {name: value for name, value in declared.weapon.items() if not (typed and name == "type")}
        declared = msgspec.structs.replace(declared, weapon=weapon | {"damage": command.weapon_damage})
    return _resume(campaign, sender, play, answers, command.rolls, {}, declared)


def cancel(campaign: Campaign, sender: Sender, command: Cancel) -> Notice:
    if command.attack is None:
        play = _prompted(campaign, sender, command.prompt)
    elif not (plays := [play for play in campaign.plays if play.command.id == command.attack]):
        raise Illegal(f"No attack with the id {quoted(command.attack)} is waiting.", field="attack")
    else:
        play = min(plays, key=lambda play: play.by != sender.person.name)  # A player may have used the same id.
    return campaign.plays.cancel(play, "The GM cancelled it.", sender.person.name, sender.causes)


def _resume(
    campaign: Campaign,
    sender: Sender,
    play: Play,
    answers: Answers,
    rolls: dict[str, int],
    choices: dict[str, Answer],
    command: PlayCommand | None = None,
) -> Notice:
    unasked = [
        name for name in rolls if not (play.asking and play.asking.question.name == name and play.asking.question.dice)
    ]
    answers = permissions.with_own_rolls_only(campaign, sender, play, answers, unasked)
    return campaign.plays.resume(play, answers, sender.causes, Answers(rolls=rolls, choices=choices), command)


def _prompted(campaign: Campaign, sender: Sender, prompt: str | None) -> Play:
    if prompt is None:
        plays = [play for play in campaign.plays if _may_answer(campaign, sender, play) and play.asking]
    else:
        plays = [play for play in campaign.plays if play.prompt == prompt]
    if not plays:
        which = "No prompt is open." if prompt is None else "That prompt is not open."
        raise Illegal(f"{which} It may have been answered, withdrawn or timed out.", field="prompt")
    if len(plays) > 1:
        raise Invalid("Several prompts are open. Say which in `prompt`.", field="prompt")
    return plays[0]


def _between(campaign: Campaign, sender: Sender, attacker: str | None, defender: str | None) -> list[Play]:
    for field, who in (("attacker", attacker), ("defender", defender)):
        if who is not None:
            campaign.combatant(who, sender, field)
    return [
        play
        for play in campaign.plays
        if play.defender and attacker in (None, play.command.named[0]) and defender in (None, play.defender)
    ]


def _awaiting(plays: list[Play], names: Sequence[str], if_none: str, tell_apart_by: str) -> Play:
    """The attack that asks for one of `names` now, or else the one that will."""
    found = [play for play in plays if play.asking and play.asking.question.name in names] or [
        play
        for play in plays
        if any({name, EVERY_ROLL} & {*play.answers.ask_rolls} and name not in play.answers.rolls for name in names)
    ]
    if not found:
        raise Illegal(if_none)
    if len({play.defender for play in found}) > 1:
        raise Invalid(f"Several attacks are waiting for this. Say which in `{tell_apart_by}`.", field=tell_apart_by)
    return found[0]


def _may_answer(campaign: Campaign, sender: Sender, play: Play) -> bool:
    return sender.is_gm or bool(play.asking and sender.person.name in choosers(campaign, play.asking))


def _check_authority(
    campaign: Campaign, sender: Sender, command: Response | Defence | Damage, play: Play, choices: Mapping[str, Answer]
) -> None:
    if sender.is_gm:
        return
    if not (play.asking and _may_answer(campaign, sender, play)):
        raise Forbidden("That question is for someone else.", field="prompt")
    permissions.check_facts(campaign, sender, command)
    if choices.keys() - {play.asking.question.name}:
        raise Forbidden(
            f"A player answers only the open question, `{play.asking.question.name_as_seen}`.", field="choices"
        )


def _news(choices: Mapping[str, Answer], play: Play) -> dict[str, Answer]:
    return {name: value for name, value in choices.items() if play.answers.choices.get(name) != value}


def _added(
    play: Play,
    answers: Answers,
    rolls: Mapping[str, int],
    choices: Mapping[str, Answer],
    open_again: Sequence[str] = (),
) -> Answers:
    """`answers` and these. What the table has already seen stands."""
    made = {roll.name: roll.natural for roll in play.asking.run.rolls} if play.asking else {}
    chosen = play.asking.run.chosen if play.asking else {}
    for name, total in rolls.items():
        if made.get(name, total) != total:
            raise Illegal(f"`{name}` has been rolled already. The GM can cancel the attack.", field=f"rolls.{name}")
    for name, value in choices.items():
        if chosen.get(name, value) != value and name not in open_again:
            raise Illegal(f"`{name}` has been chosen already. The GM can cancel the attack.", field=f"choices.{name}")
    return msgspec.structs.replace(
        answers,
        rolls={**answers.rolls, **rolls},
        rolled={name: dice for name, dice in answers.rolled.items() if name in made or name not in rolls},
        bridges=[name for name in answers.bridges if name in made or name not in rolls],
        by_rule=[name for name in answers.by_rule if name not in choices],
        choices={**answers.choices, **choices},
        settled=[name for name in answers.settled if name not in choices],
    )


ROUTES = [Route(Response, answer), Route(Defence, defence), Route(Damage, damage), Route(Cancel, cancel)]
