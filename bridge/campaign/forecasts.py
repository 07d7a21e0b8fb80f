"""Odds and comparisons, as jobs that run away from the table so that play goes on meanwhile."""

from functools import partial

import msgspec

from bridge import oddsmaker
from bridge.campaign import fair_play
from bridge.campaign.outbox import Job, Notice, Sender, encode, reply
from bridge.campaign.play import Asking, Play, rolled_with
from bridge.campaign.prompts import choosers
from bridge.campaign.state import Campaign
from bridge.oddsmaker import Case
from bridge.setups import shipped_preset, with_preset
from engine.rulebook import Rulebook
from engine.scene import armed
from schemas.commands import Compare
from schemas.errors import Forbidden
from schemas.odds import OptionOdds
from schemas.plays import Answers, Attack
from schemas.replies import Comparison, Odds, PromptOdds
from schemas.setup import Preset, Settings
from schemas.validation import validated


def odds(campaign: Campaign, sender: Sender, command: Attack) -> Job:
    case = proposed(campaign, sender, command)
    return Job([partial(oddsmaker.chances, case)], lambda found: reply(Odds(**msgspec.structs.asdict(found[0]))))


def compare(campaign: Campaign, sender: Sender, command: Compare) -> Job:
    attack = validated({"id": command.id, **command.attack}, campaign.book.system.attack, "attack")
    case = proposed(campaign, sender, attack)
    books = [_labelled(campaign, preset, f"presets[{index}]") for index, preset in enumerate(command.presets)]
    parts = [partial(oddsmaker.survival, case, book.setup, label, command.horizon) for label, book in books]
    return Job(parts, lambda results: reply(Comparison(results)))


def weigh_options(campaign: Campaign, play: Play) -> None:
    """Have odds follow a prompt, in a frame of their own."""
    asking, attack = play.asking, play.command
    if not (asking and asking.question.options and isinstance(attack, Attack)):
        return
    scene = asking.scene
    controlled = [who for who in play.cast if who in campaign.party.controlled]
    case = _case(campaign, play.book, attack, play.answers)
    work = partial(oddsmaker.options, case, controlled, campaign.party.open_sheets)

    def still_open() -> bool:
        return play in campaign.plays and play.asking is asking and asking.scene is scene

    def finish(found: list[tuple[list[OptionOdds] | None, list[OptionOdds] | None]]) -> Notice | None:
        return _news(campaign, asking, *found[0]) if still_open() else None

    campaign.outbox.append(Job([work], finish, wanted=still_open))


def _news(
    campaign: Campaign, asking: Asking, gm: list[OptionOdds] | None, party: list[OptionOdds] | None
) -> Notice | None:
    if (gm, party) == (asking.gm_odds, asking.party_odds):
        return None
    own = encode(PromptOdds(asking.id, party or [])) if party != asking.party_odds else None
    asking.gm_odds, asking.party_odds = gm, party
    return Notice(encode(PromptOdds(asking.id, gm or [])), None, own, choosers(campaign, asking))


def proposed(campaign: Campaign, sender: Sender, attack: Attack) -> Case:
    attacker = fair_play.own_combatant(campaign, sender, attack.attacker, "attacker")
    defender = campaign.combatant(attack.defender, sender, "defender")
    fair_play.check_attack(campaign, sender, attack, attacker)
    if not campaign.audience(sender.person).reads(defender):
        raise Forbidden(f"Odds against {defender.name} would give away the GM's numbers.", field="defender")
    answers = Answers(rolls=attack.rolls, rolled=rolled_with(attack.dice), choices=attack.choices)
    return _case(campaign, campaign.book, armed(campaign.book, attack, attacker), answers)


def _case(campaign: Campaign, book: Rulebook, attack: Attack, answers: Answers) -> Case:
    sheets = {who: campaign.sheets[who].encoded for who in (attack.attacker, attack.defender)}
    return Case(book.setup, sheets, attack, answers, turns_tracked=campaign.turn is not None)


def _labelled(campaign: Campaign, given: str | Settings, path: str) -> tuple[str, Rulebook]:
    if given == "current":
        return "This campaign's rules", campaign.book
    setup = campaign.book.setup
    preset = shipped_preset(given, setup.system) if isinstance(given, str) else validated(given, Preset, path)
    return preset.name or path, with_preset(campaign.library, setup, preset)
