"""Seeing a play through: running it, prompting, queueing behind another, and running it again when things change."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from bridge import limits
from bridge.campaign.change import Change
from bridge.campaign.forecasts import weigh_options
from bridge.campaign.outbox import Notice
from bridge.campaign.play import Asking, Play, gist, trail
from bridge.campaign.prompts import prompt_notice, queued_notice, withdrawn_notice
from bridge.campaign.state import Campaign
from engine.scene import Scene
from engine.sheets import Sheet
from engine.spelling import check_spelling
from engine.table import Question
from engine.telling import Line, Party
from schemas.errors import Illegal, Limit, Refusal
from schemas.journal import Cause
from schemas.plays import Act, Answers, Attack, Step


def begin(campaign: Campaign, play: Play) -> Notice:
    """Run a new play, or queue it if its defender is busy."""
    if not (campaign.plays and _ahead_of(campaign, play)):
        return _proceed(campaign, play, _first_run(campaign, play))
    _rehearse(campaign, play)
    # A choice given now may have been ruled out by the time that its turn comes. It is then made afresh.
    play.answers.settled = [*play.answers.choices]
    _keep(campaign, play)
    return queued_notice(play)


def resume(campaign: Campaign, play: Play, answers: Answers, causes: list[Cause]) -> Notice:
    """Go on with more answers. If they are refused, the play still waits as it did."""
    if not play.asking:
        play.answers = answers
        play.causes += causes
        _keep(campaign, play)
        return queued_notice(play)
    scene = campaign.scene(play.book, answers, Party(play.controlled))
    try:
        scene.play(play.command, by_gm=play.trusted)
    except Refusal:
        # Dice that the bridge rolled on the way stand, so that an error never buys a re-roll.
        for roll in scene.table.rolls:
            if roll.name not in answers.rolls:
                play.answers.rolls[roll.name], play.answers.rolled[roll.name] = roll.natural, roll.dice.text
        _keep(campaign, play)
        raise
    if _still_asks(play, scene):
        play.causes += causes
        _keep(campaign, play)
        return prompt_notice(campaign, play, private=True)
    return _proceed(campaign, play, scene, causes)


def restore(campaign: Campaign, play: Play, command: Attack | Act) -> None:
    """Take back a change to a waiting play's command."""
    play.command = command
    _keep(campaign, play)


def try_out(campaign: Campaign, play: Play, sheets: Mapping[str, Sheet]) -> None:
    """Raise whatever `begin` would if the table stood like this. The dice that it rolls are kept."""
    _ahead_of(campaign, play)
    scene = _run(campaign, play, sheets)
    scene.changes()
    play.answers = scene.answers_so_far()


def automatic(play: Play, question: Question) -> Answers:
    """The answers, with the open question left to the rule or to the bridge's dice."""
    answers = play.answers
    if question.automatic is None:
        return msgspec.structs.replace(answers, ask_rolls=[name for name in answers.ask_rolls if name != question.name])
    return msgspec.structs.replace(answers, choices=answers.choices | {question.name: question.automatic})


def cancel(campaign: Campaign, play: Play, reason: str, by: str | None = None, *causes: Cause) -> Notice:
    """Drop a play. Only the GM is told the reason, which may hold a secret."""
    _withdraw(campaign, play, "It has been called off.")
    scene = campaign.scene()
    cast = [scene.enter(who) for who in play.cast if who in campaign.sheets]
    if cast and play.cast[0] == cast[0].id:
        what = "attack" if play.defender else "action"
        scene.table.lines.append(Line("table.cancel", cast[0], "{who}'s {what} is called off.", {"what": what}))
    return _conclude(
        campaign,
        play,
        Change(
            kind="cancel",
            by=by,
            command=play.command,
            causes=[*play.causes, *causes],
            scene=scene,
            sheets={},
            asides=[Step("table.cancel", reason)],
        ),
    )


def settle(campaign: Campaign) -> None:
    """Run again whatever has been touched, and start whatever is no longer held up, until nothing moves."""
    while campaign.plays and (play := _next_to_run(campaign)):
        play.stale = False
        try:
            _run_again(campaign, play)
        except Refusal as refusal:
            cancel(campaign, play, f"It can no longer be played. {refusal.message}")


def next_deadline(campaign: Campaign) -> float | None:
    return min((play.asking.deadline for play in campaign.plays if play.asking and play.asking.deadline), default=None)


def expire(campaign: Campaign) -> None:
    """Give each prompt whose time is up its automatic answer."""
    for play in [*campaign.plays]:
        asking = play.asking
        if play in campaign.plays and asking and asking.deadline and asking.deadline <= time.monotonic():
            try:
                resume(campaign, play, automatic(play, asking.question), [])
            except Refusal as refusal:
                cancel(campaign, play, f"Time ran out, and it could not be finished. {refusal.message}")
            settle(campaign)


def _ahead_of(campaign: Campaign, play: Play) -> int:
    """How many attacks a new play must wait behind, if there is room for it at all."""
    ahead = sum(other.defender == play.defender for other in campaign.plays) if play.defender else 0
    if len(campaign.plays) >= limits.WAITING_IN_A_CAMPAIGN or ahead > limits.QUEUED_ON_ONE_DEFENDER:
        raise Limit("Too many attacks are waiting. Answer or cancel the open prompts first.")
    return ahead


def _next_to_run(campaign: Campaign) -> Play | None:
    busy = set()
    for play in campaign.plays:
        held_up = play.defender in busy and all(who in campaign.sheets for who in play.cast)
        if play.stale if play.asking else not held_up:
            return play
        if play.defender:
            busy.add(play.defender)
    return None


def _run(campaign: Campaign, play: Play, sheets: Mapping[str, Sheet] | None = None) -> Scene:
    scene = campaign.scene(play.book, play.answers, Party(play.controlled))
    if sheets is not None:
        scene.sheets = sheets
    for who in play.cast:
        if who not in scene.sheets:
            raise Illegal(f"{who!r} has left the table.")
    scene.play(play.command, by_gm=play.trusted)
    return scene


def _first_run(campaign: Campaign, play: Play) -> Scene:
    scene = _run(campaign, play)
    check_spelling(scene.table)
    return scene


def _rehearse(campaign: Campaign, play: Play) -> None:
    """Report now what is wrong with a queued attack's own fields. What is legal may change before its turn."""
    with suppress(Illegal):
        _first_run(campaign, play)


def _run_again(campaign: Campaign, play: Play) -> None:
    scene = _run(campaign, play)
    if stored := play.resumes:
        if not (stored.prompt and scene.question and trail(scene) == stored.trail):
            raise Illegal("The rules changed while the bridge was stopped.")
        play.asking, play.resumes = Asking(stored.prompt, scene.question, scene, _deadline(play)), None
    if _still_asks(play, scene):
        if not stored:  # Loading writes nothing, so a campaign opens even on a full disk.
            _keep(campaign, play)
        weigh_options(campaign, play)
    else:
        _withdraw(campaign, play, "Things have changed since this was asked.")
        _proceed(campaign, play, scene)


def _still_asks(play: Play, scene: Scene) -> bool:
    """Whether a run has reached the open question again. If it has, the prompt now stands on that run."""
    asking = play.asking
    if not (asking and scene.question and gist(scene.question) == gist(asking.question)):
        return False
    if scene.question.who.hidden != asking.question.who.hidden:  # Those who may be asked have changed.
        return False
    play.answers, asking.scene, asking.question = scene.answers_so_far(), scene, scene.question
    return True


def _withdraw(campaign: Campaign, play: Play, reason: str) -> None:
    if play.asking:
        campaign.tell(withdrawn_notice(play, play.asking, reason))


def _proceed(campaign: Campaign, play: Play, scene: Scene, causes: Sequence[Cause] = ()) -> Notice:
    if scene.question:
        play.causes += causes
        closes = play.prompt
        play.answers = scene.answers_so_far()
        play.asking = Asking(next(campaign.prompt_ids), scene.question, scene, _deadline(play))
        _keep(campaign, play)
        notice = campaign.tell(prompt_notice(campaign, play, closes=closes))
        weigh_options(campaign, play)
        return notice
    kind = "attack" if isinstance(play.command, Attack) else "act"
    scene.book = scene.table.book = campaign.book  # Notes and gauges are for the rules now in force.
    causes, sheets = [*play.causes, *causes], scene.changes()
    change = Change(kind=kind, by=play.by, command=play.command, causes=causes, scene=scene, sheets=sheets)
    return _conclude(campaign, play, change)


def _conclude(campaign: Campaign, play: Play, change: Change) -> Notice:
    if play.key is not None:
        campaign.plays.remove(play)
        campaign.ledger.drop_play(play.key)
    change.attack, change.closes = play.command.id, play.prompt
    return campaign.record(change)


def _keep(campaign: Campaign, play: Play) -> None:
    if play.key is None:
        campaign.plays.append(play)
    play.key = campaign.ledger.save_play(play.key, play.stored())


def _deadline(play: Play) -> float | None:
    """A tabletop that rolls its own dice gets no clock, as the bridge must not roll over a slow player."""
    seconds = play.book.options.prompt_seconds
    return time.monotonic() + seconds if seconds and not play.command.ask_rolls else None
