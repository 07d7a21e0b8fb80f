"""Undo and redo, each of which appends an entry that corrects earlier ones."""

from msgspec.structs import replace

from bridge.campaign.campaign import Campaign
from bridge.campaign.commands.combat import new_play
from bridge.campaign.commands.route import Route
from bridge.campaign.corrections.correction import correct, corrected, gone_back
from bridge.campaign.corrections.history import Past
from bridge.campaign.corrections.rerun import behaviour, own_answers
from bridge.campaign.corrections.state import TableState
from bridge.campaign.corrections.targets import blows_of
from bridge.campaign.outbox import Notice, Sender, reply
from bridge.campaign.plays.play import stored_command
from bridge.campaign.views import view
from engine.narration import GM
from schemas.commands import Redo, Undo
from schemas.errors import Illegal, Invalid
from schemas.plays import Answers, Step
from schemas.replies import Preview


def undo(campaign: Campaign, sender: Sender, command: Undo) -> Notice:
    if command.rolls or command.choices or command.dice:
        raise Invalid(
            "An undo takes no rolls or choices. To correct one, use `redo`.",
            field="rolls" if command.rolls else "choices",
        )
    if command.seq is not None and command.volley:
        raise Invalid("Give either `seq` or `volley`.", field="volley")
    if command.seq is None and not command.volley:
        command = _the_latest(campaign, command)
    volley = command.volley
    if (
        volley
        and not command.preview
        and not blows_of(campaign.ledger, volley)
        and any(play.volley == volley for play in campaign.plays)
    ):
        return campaign.plays.cancel_volley(volley, sender.person.name, sender.causes)[-1]
    return _in_place(campaign, sender, command)


def redo(campaign: Campaign, sender: Sender, command: Redo) -> Notice:
    """Without `replay`, it is an undo and then a new play, unless the table has changed in a way that matters to it."""
    if command.replay or command.preview:
        return _in_place(campaign, sender, command)
    targets, (step, *_), then, _ = gone_back(campaign, command)
    version, taken_back = step.entry.version, Undo(id=command.id, seq=command.seq, cascade=command.cascade)
    if step.entry.kind == "turn" or len(targets) > 1:
        return _in_place(campaign, sender, command)
    change = correct(campaign, taken_back, Answers(), None, sender.person.name, [])
    after_undo = {who: sheet for who, sheet in {**campaign.sheets, **change.resolution.sheets}.items() if sheet}
    now = TableState(after_undo, change.book or campaign.book, change.turn or campaign.whose_turn, campaign.order)
    answers = corrected(replace(own_answers(step), choices=version.answers.choices), command)
    (went_then, _), (goes_now, _) = (behaviour(step, then, state, answers, campaign.library) for state in (then, now))
    if went_then != goes_now:
        return _in_place(campaign, sender, command)
    again = stored_command(now.book, version.command | {"id": command.id, "ask_rolls": command.ask_rolls})
    play = replace(new_play(campaign, sender, again), book=now.book, answers=answers, volley=None)
    # It is tried out first, so that a correction that is refused leaves the entry standing.
    tried = campaign.plays.try_out(play, after_undo, said=Answers(rolls=command.rolls, choices=command.choices))
    change.kind, change.command = "redo", command
    campaign.record(change)
    return campaign.plays.admit(play, tried)


def _the_latest(campaign: Campaign, command: Undo) -> Undo:
    if not (stored := campaign.ledger.latest_undoable()):
        raise Illegal("There is nothing to undo.")
    volley = Past.of(stored).told.volley
    return replace(command, volley=volley) if volley else replace(command, seq=stored.seq)


def _in_place(campaign: Campaign, sender: Sender, command: Undo | Redo) -> Notice:
    if command.preview:
        return reply(_preview(campaign, replace(command, ask_rolls=[])))
    return campaign.plays.begin(replace(new_play(campaign, sender, command), answers=Answers()))


def _preview(campaign: Campaign, command: Undo | Redo) -> Preview:
    change = correct(campaign, command, Answers(), None, "", [])
    assert change.rewrite
    run, rewrite = change.resolution, change.rewrite
    unknown = [
        Step("table.replay", f"Entry {seq} needs a new roll or choice, so it may come out otherwise.")
        for seq in rewrite.uncertain
    ]
    return Preview(
        combatants={who: sheet and view(GM, sheet) for who, sheet in run.sheets.items()},
        undoes=rewrite.undoes,
        replayed=rewrite.replayed,
        uncertain=rewrite.uncertain,
        dropped=rewrite.dropped,
        called_off=rewrite.called_off,
        steps=[*change.remarks, *unknown, *GM.steps(run.lines), *change.asides],
    )


ROUTES = [Route(Undo, undo), Route(Redo, redo)]
