"""Odds and comparisons, as jobs that run away from the table so that play goes on meanwhile."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import asdict, replace

from bridge.campaign import odds_jobs
from bridge.campaign.campaign import Campaign
from bridge.campaign.commands import permissions
from bridge.campaign.commands.contenders import contenders_for
from bridge.campaign.commands.route import Route
from bridge.campaign.odds_jobs import Job, MoreSheets, OddsRequest, Part
from bridge.campaign.outbox import Notice, Sender, reply
from engine.fight.look_ahead import rolls_ahead
from engine.fight.state import Move
from engine.fight.typos import check_spelling
from engine.odds import odds_of
from engine.running.drivers import answers_in
from engine.running.weapon_choice import with_weapon
from schemas.combatant import Combatant
from schemas.comparing import Compare, Comparison, Matchup
from schemas.errors import Forbidden, Illegal
from schemas.plays import Attack
from schemas.replies import Odds
from schemas.setup import Settings
from schemas.validation import validated

MATCHUPS_TRIED = 12


def odds(campaign: Campaign, sender: Sender, command: Attack) -> Job:
    work = odds_of if sender.is_gm else partial(odds_of, audience=campaign.party)
    return job_for(campaign, sender, command, [work], lambda job: reply(Odds(**asdict(job.results[0]))))


def compare(campaign: Campaign, sender: Sender, command: Compare) -> Job:
    def attack(fields: Settings) -> Attack:
        return validated({"id": command.id, **fields}, campaign.book.system.attack, "attack")

    contenders = contenders_for(campaign, command.presets)
    parts = [partial(odds_jobs.survival, one, command) for one in contenders]
    if command.attack is not None:
        return duel_job(campaign, sender, attack(command.attack), parts, lambda job: reply(Comparison(job.results)))
    matchups = [*islice(_matchups(campaign), MATCHUPS_TRIED)]
    if not matchups:
        raise Illegal("A comparison takes two who are standing, one of them with a weapon.", field="attack")
    work = partial(odds_jobs.telling_comparison, contenders, parts, matchups)
    job = duel_job(
        campaign, sender, attack(asdict(matchups[0])), [work], lambda job: reply(Comparison(*job.results[0]))
    )
    job.accept(MoreSheets(frozenset(who for one in matchups for who in (one.attacker, one.defender))))
    return job


def job_for(
    campaign: Campaign,
    sender: Sender,
    attack: Attack,
    parts: Sequence[Part],
    finish: Callable[[Job], Notice | None] = lambda job: None,
    *,
    is_a_duel: bool = False,
) -> Job:
    """A job about an attack that is only proposed. In a duel, one with no weapon stands for the attacker's routine."""
    attacker = permissions.check_attack(campaign, sender, attack)
    defender = campaign.sheets[attack.defender].state
    if not campaign.audience(sender.person).reads(defender):
        raise Forbidden(f"Odds against {defender.name} would give away the GM's numbers.", field="defender")
    answers = answers_in(replace(attack, ask_rolls=[]))
    has_a_choice = attacker.weapons[1:] or (attacker.weapons and attacker.routine)
    if is_a_duel and attack.weapon is None and has_a_choice:
        one_blow = with_weapon(campaign.book, replace(attack, weapon=attacker.weapons[0].name or ""), attacker)
    else:
        one_blow = attack = with_weapon(campaign.book, attack, attacker)
    check_spelling(None, answers, campaign.book, partial(rolls_ahead, campaign.table, Move(one_blow, answers)))
    request = OddsRequest.of(campaign.book, attack, answers, turns_tracked=campaign.table.turns_tracked)
    return Job(request, campaign.sheets, [*attack.named, *_in_line_with(defender, campaign)], parts, finish)


duel_job = partial(job_for, is_a_duel=True)


def _in_line_with(who: Combatant, campaign: Campaign) -> list[str]:
    """Sending them all at once saves a job from starting again for each."""
    if not who.line:
        return []
    return [other for other, sheet in campaign.sheets.items() if (line := sheet.state.line) and line.id == who.line.id]


def _matchups(campaign: Campaign) -> Iterator[Matchup]:
    """The likeliest to be of interest first: a foe's blow at one of the party who has a shield."""
    present = [sheet.state for sheet in campaign.sheets.values() if not sheet.state.encounter]
    standing = [who for who in present if not who.out_of_the_fight]
    armed, ours = [who for who in standing if who.weapons and who.has_a_turn], campaign.party.includes
    for defender in sorted(standing, key=lambda who: (not who.ready_shield, not ours(who))):
        foes = [who for who in armed if ours(who) != ours(defender)] or [who for who in armed if who is not defender]
        blows = (Matchup(foe.id, defender.id, weapon) for foe in foes for weapon in _ways_to_attack(foe))
        yield from islice(blows, MATCHUPS_TRIED // 3)


def _ways_to_attack(who: Combatant) -> list[str | None]:
    """None is its routine."""
    varies = who.routine or any(weapon.uses or weapon.recharge for weapon in who.weapons)
    return [None] if varies else [weapon.name for weapon in who.weapons if weapon.can_strike]


ROUTES = [Route(Compare, compare, remembered=False), Route(Attack, odds, remembered=False, name="odds")]
