"""A `redo` without `replay`, which is an undo and then a new play wherever that comes to the same."""

from msgspec.structs import replace

from bridge.campaign.campaign import Campaign
from bridge.campaign.change import Change
from bridge.campaign.corrections.behaviour import LOWEST_DICE, behaviour
from bridge.campaign.corrections.correction import correct, corrected, gone_back, slowly_if_large
from bridge.campaign.corrections.replay import Replay
from engine.fight.state import Move, TableState
from schemas.commands import Redo, Undo


def as_a_new_play(campaign: Campaign, command: Redo) -> tuple[Change, TableState, Move] | None:
    """The undo, the table after it, and the move to play there. None: it must be corrected in its place."""
    return slowly_if_large(campaign, command, lambda campaign: _as_a_new_play(campaign, command))


def _as_a_new_play(campaign: Campaign, command: Redo) -> tuple[Change, TableState, Move] | None:
    back = gone_back(campaign, command)
    past, *others = back.targets
    if others or command.part or past.entry.kind not in ("attack", "act", "harm"):
        return None
    taken_back = correct(campaign, Undo(id=command.id, seq=command.seq, cascade=command.cascade), LOWEST_DICE)
    then, now = back.timeline.table, campaign.table.copy()
    now.apply(taken_back.resolution)
    answers = replace(past.version.answers.for_playing_again(), choices=past.version.answers.choices)
    move = Replay(back.timeline, back.timeline, LOWEST_DICE).move_for(past, corrected(answers, command))
    if behaviour(then, move).course != behaviour(now, move).course:
        return None
    again = replace(move.command, id=command.id, ask_rolls=command.ask_rolls)
    return taken_back, now, replace(move, command=again, book=now.book)
