"""The command that plays a blow for each of many. All are tried out first, so that bad input changes nothing."""

from itertools import count

from msgspec.structs import replace

from bridge.campaign.campaign import Campaign
from bridge.campaign.commands import permissions
from bridge.campaign.commands.combat import new_play
from bridge.campaign.commands.lines import check_no_repeats
from bridge.campaign.commands.route import Route
from bridge.campaign.outbox import Notice, Sender, reply
from bridge.campaign.plays import queue
from bridge.campaign.plays.auto_turns import Tried
from bridge.campaign.waiting import PartOf, Play
from engine.fight.parts import parts_due, shares_damage, with_damage_from
from engine.fight.state import Part
from schemas import limits
from schemas.errors import Illegal, Invalid, Limit, unknown
from schemas.plays import Attack
from schemas.volleys import DAMAGE, Volley, VolleyBlow, VolleyStarted, attacker_in


def volley(campaign: Campaign, sender: Sender, command: Volley) -> Notice:
    many, name = _the_many(command), new_volley_name(campaign)
    for field, ids in (("attackers", command.attackers), ("defenders", command.defenders)):
        for who in ids:
            campaign.combatant(who, sender, field)
    plays = [_play(campaign, sender, command, name, part) for part in parts_due(campaign.table, command)]
    if len(plays) > limits.VOLLEY:
        raise Limit(f"A volley has at most {limits.VOLLEY} blows. Send it in parts.", field="attackers")

    table = campaign.table.copy()
    tried: list[Tried] = []
    skipped: dict[str, Illegal] = {}
    for play in plays:
        attacker, defender = play.command.named
        who = attacker if many is command.attackers else defender
        play, must_wait = _behind(play, tried)
        try:
            play, change = queue.try_out(campaign, play, table, joining=len(plays))
        except Illegal as refusal:
            skipped[who] = refusal
            continue
        if change and not must_wait:
            table.apply(change.resolution)
        tried.append((play, None if must_wait else change))
    if not tried:
        raise next(iter(skipped.values()))
    for play, change in tried:
        queue.admit(campaign, play, change)
    blows = [VolleyBlow(play.command.id, *play.command.named) for play, _ in tried]
    skipped = {who: why for who, why in skipped.items() if not any(who in play.command.named for play, _ in tried)}
    reasons = {who: campaign.audience(sender.person).reason(refusal) for who, refusal in skipped.items()}
    return reply(VolleyStarted(name, blows, [*skipped], reasons))


def new_volley_name(campaign: Campaign) -> str:
    """It starts with the number of the latest entry, which tells a correction how far back to look."""
    taken = {play.volley for play in campaign.plays}
    return next(name for number in count(1) if (name := f"{campaign.seq}.{number}") not in taken)


def _play(campaign: Campaign, sender: Sender, command: Volley, name: str, part: Part) -> Play:
    attack = part.move.command
    assert isinstance(attack, Attack)
    permissions.check_attack(campaign, sender, attack)
    play = new_play(campaign, sender, attack, in_volley=True)
    return replace(play, part_of=PartOf(name, command, part.key, shares_damage(campaign.table, command, play.move)))


def _behind(play: Play, earlier: list[Tried]) -> tuple[Play, bool]:
    """The play with any damage that is rolled for it already, and whether it waits for an earlier blow's answer."""
    runs = [(other, change.resolution) for other, change in earlier if change]
    must_wait = any(run.question and other.defender == play.defender for other, run in runs)
    first_caught = next((run for other, run in runs if queue.damage_is_shared(play, other)), None)
    if first_caught:
        play = play.told(with_damage_from(first_caught.answers_so_far(), play.answers))
        must_wait |= bool(first_caught.question) and play.answers.roll(DAMAGE).total is None
    return play, must_wait


def _the_many(command: Volley) -> list[str]:
    if command.routine and getattr(command, "weapon", None) is not None:
        raise Invalid("Give either a `weapon`, or `routine` for each attacker's own.", field="routine")
    if len(command.attackers) > 1 and len(command.defenders) > 1:
        raise Invalid(
            "Either `attackers` or `defenders` must be a single id. Send a volley for each.", field="defenders"
        )
    field, many = ("attackers", command.attackers) if command.attackers[1:] else ("defenders", command.defenders)
    if len(many) > limits.VOLLEY:
        raise Limit(f"A volley has at most {limits.VOLLEY} blows. Send it in parts.", field=field)
    check_no_repeats(many, field)
    one_attacks_many_by_routine = command.routine and many is command.defenders
    rollers = many if many[1:] and not one_attacks_many_by_routine else [*command.attackers, *command.defenders]
    for key in command.rolls_for:
        who = attacker_in(key) if command.routine and key not in many else key
        if who not in rollers:
            raise unknown("combatant", key, many, field="rolls_for")
    return many


ROUTES = [Route(Volley, volley)]
