"""Trying out the foes' turns, step by step, up to the first step that has to wait. Nothing is changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bridge.campaign.campaign import Campaign
from bridge.campaign.change import Change
from bridge.campaign.waiting import PartOf, Play
from engine.fight.auto_turn import has_played_enough, keys_sharing_damage, next_step
from engine.fight.parts import with_damage_from
from engine.fight.state import TableState
from schemas.answers import Answers
from schemas.combatant import Combatant
from schemas.errors import Illegal, Refusal
from schemas.volleys import AutoTurn

Tried = tuple[Play, Change | None]
"""A play and what it comes to, or None if it must queue."""


@dataclass
class Steps:
    tried: list[Tried] = field(default_factory=list)
    passed_over: dict[str, Refusal] = field(default_factory=dict)
    """By who could not take a step."""
    failure: tuple[Play, Refusal] | None = None
    """The step at which it has to stop, as for bad input or a rule's fault."""
    left_off_at: Combatant | None = None
    """The next foe, if there are too many for one command."""


def try_steps(
    campaign: Campaign, latest: Play, rolled: Answers, try_out: Callable[[Campaign, Play, TableState], Tried]
) -> Steps:
    """Go on from the `latest` step, which came to `rolled`. At the start, that is the command itself, with no key."""
    part_of, table, steps = latest.part_of, campaign.table.copy(), Steps()
    assert part_of
    assert isinstance(part_of.whole, AutoTurn)
    done = [*part_of.done, *filter(None, [part_of.key])]
    answers_by_key = {part_of.key or "": rolled}

    def choose(key: str, candidates: Sequence[Combatant]) -> Combatant:
        return candidates[campaign.randomness(len(candidates))]

    while step := next_step(table, part_of.whole, done, choose):
        move = replace(step.move, book=table.book)
        for other in keys_sharing_damage(step.key, answers_by_key):
            move = replace(move, answers=with_damage_from(answers_by_key[other], move.answers))
        where = PartOf(part_of.volley, part_of.whole, step.key, done=(*done,))
        play = Play(move=move, by=latest.by, controlled=table.controlled, causes=latest.causes[:1], part_of=where)
        done.append(step.key)
        try:
            play, change = try_out(campaign, play, table)
        except Illegal as refusal:
            steps.passed_over.setdefault(table.turn.actor or "", refusal)
            continue
        except Refusal as refusal:
            steps.failure = play, refusal
            break
        steps.tried.append((play, change))
        if change is None or change.resolution.question:
            break
        table.apply(change.resolution)
        answers_by_key[step.key] = change.resolution.answers_so_far()
    if not step and has_played_enough(table, done):
        actor = table.sheets.get(table.turn.actor or "")
        steps.left_off_at = actor.state if actor and not table.in_party(actor.state) else None
    return steps
