"""An undo or a redo, from its command to the one change that makes it. Nothing is changed here."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec.structs import replace

from bridge.campaign.campaign import Campaign
from bridge.campaign.change import Change
from bridge.campaign.corrections.history import History, PastMove, first_seq_of
from bridge.campaign.corrections.older_entries import shared_in_an_earlier_release
from bridge.campaign.corrections.replay import Replay, TooMuchToReplay
from bridge.campaign.corrections.report import Outcome, as_change
from bridge.campaign.corrections.targets import GoneBack, go_back, named, targets_of
from bridge.campaign.corrections.timeline import TakenOff
from bridge.campaign.corrections.volleys import Volleys, sharing_damage
from engine.fight.look_ahead import rolls_ahead
from engine.fight.parts import stored_whole
from engine.fight.typos import check_spelling
from engine.rules.narration import GM
from engine.rules.table import Driver
from engine.running.drivers import Live, with_dice
from engine.running.weapon_choice import MissingWeapon
from schemas import limits
from schemas.answers import Answers
from schemas.commands import Redo, Undo
from schemas.errors import Failed, Illegal, Invalid, Limit, Refusal
from schemas.volleys import DAMAGE

T = TypeVar("T")

SMALL_CORRECTION = 100
"""Entries and combatants together."""
DEPENDS = "It depends on what is being corrected."
CHOSEN_ANEW = "Played by rule, the foes now do something else."


def correct(campaign: Campaign, command: Undo | Redo, driver: Driver, known: Mapping[str, Answers] = {}) -> Change:
    """`known` is what has been asked for on the way, by each move's key. If more is needed, `Paused` is raised."""
    return slowly_if_large(campaign, command, lambda campaign: _correct(campaign, command, driver, known))


def slowly_if_large(campaign: Campaign, command: Undo | Redo, work: Callable[[Campaign], T]) -> T:
    """A correction's time grows with the entries that it goes back over, and with the size of the table."""
    first = first_seq_of(command.volley) if isinstance(command, Undo) and command.volley else command.seq
    size = campaign.seq - (first or campaign.seq) + len(campaign.sheets)
    return campaign.slowly(work) if size > SMALL_CORRECTION else work(campaign)


def _correct(campaign: Campaign, command: Undo | Redo, driver: Driver, known: Mapping[str, Answers]) -> Change:
    back = gone_back(campaign, command)
    outcome = _Correction(campaign, command, back, driver, known).come_forward()
    in_the_way = sorted({move.seq for move, _ in outcome.dropped} | {move.seq for move in outcome.not_added})
    if in_the_way and not (command.replay or command.cascade):
        raise _in_the_way(sorted({move.seq for move in back.targets}), in_the_way)
    return as_change(campaign, command, back, outcome)


def gone_back(campaign: Campaign, command: Undo | Redo) -> GoneBack:
    history, targets = targets_of(campaign.ledger, command)
    if isinstance(command, Redo) and DAMAGE in command.rolls:
        targets = _with_those_that_share_damage(campaign, history, targets[0])
    return go_back(campaign, history, targets)


def corrected(answers: Answers, command: Redo) -> Answers:
    for name, total in command.rolls.items():
        if answers.roll(name).total != total:
            answers = answers.with_roll(name, total=total, dice=None, rolled_by_bridge=False)
    for name, answer in command.choices.items():
        answers = answers.with_choice(name, answer=answer, by_rule=False, made_earlier=False)
    return replace(with_dice(answers, command.dice), ask_rolls=command.ask_rolls)


class _Correction:
    def __init__(
        self, campaign: Campaign, command: Undo | Redo, back: GoneBack, driver: Driver, known: Mapping[str, Answers]
    ) -> None:
        self._command, self._back, self._known = command, back, known
        self._replay = Replay(back.timeline, back.timeline.copy(), driver)
        self._outcome = Outcome(self._replay)
        self._volleys = Volleys(back.history, [taken.move for taken in back.taken_off], campaign.plays)
        self._people_are_asked = isinstance(driver, Live) and driver.party is not None

    def come_forward(self) -> Outcome:
        command, outcome = self._command, self._outcome
        first = self._back.taken_off[0].move
        for move in self._back.history.moves[: self._back.history.moves.index(first)]:
            if move.seq == first.seq:
                self._replay.standing[move.seq].append(move.version)
        for taken in self._back.taken_off:
            self._add_what_is_due(taken.move)
            is_chosen_anew = taken.move not in self._back.targets and self._volleys.is_no_longer_chosen(
                taken.move, self._replay
            )
            if is_chosen_anew:
                outcome.dropped.append((taken.move, CHOSEN_ANEW))
                self._replay.leave_out(taken)
            else:
                self._bring_forward(taken)
            self._volleys.note_replayed(taken.move, may_come_again=is_chosen_anew)
            self._add_what_is_due(taken.move)
            if len(outcome.dropped) + len(self._replay.played) < limits.UNDONE_AT_ONCE:
                continue
            if command.replay or command.cascade:
                raise Limit(f"That would change more than {limits.UNDONE_AT_ONCE:,} entries. Edit the sheets instead.")
            break
        return outcome

    def _bring_forward(self, taken: TakenOff) -> None:
        command, replay, move = self._command, self._replay, taken.move
        if move in self._back.targets:
            if isinstance(command, Redo):
                self._redo(taken, command)
            else:
                replay.leave_out(taken)
            return
        try:
            if replay.keep(taken):
                return
            if not command.replay:
                raise Illegal(DEPENDS)
            replay.play_again(taken, self._known.get(move.key) or self._first_answers(move))
        except Refusal as refusal:
            self._raise_unless_impossible(refusal, move)
            reason = refusal.in_hindsight if isinstance(refusal, MissingWeapon) else GM.reason(refusal)
            self._outcome.dropped.append((move, reason))
            replay.leave_out(taken)

    def _redo(self, taken: TakenOff, command: Redo) -> None:
        replay, move = self._replay, taken.move
        is_the_one_named = (
            move.key == command.part if command.part else move.seq == command.seq and not move.version.added
        )
        if not is_the_one_named:
            command = replace(command, rolls={DAMAGE: command.rolls[DAMAGE]}, choices={})
        answers = self._known.get(move.key) or corrected(move.version.answers.for_playing_again(), command)

        def could_be_rolled() -> list[str]:
            return [*rolls_ahead(replay.old.table, replay.move_for(move, answers)), *move.version.answers.totals]

        check_spelling(None, Answers.of(command.rolls, command.choices), replay.old.table.book, could_be_rolled)
        replay.play_again(taken, answers)

    def _add_what_is_due(self, beside: PastMove) -> None:
        command = self._command
        if not beside.version.volley or (isinstance(command, Undo) and command.volley == beside.version.volley):
            return
        for added, move in self._volleys.newly_due(beside, self._replay, self._known):
            if added.key not in self._known:
                move = replace(move, answers=replace(move.answers, ask_rolls=self._rolls_to_ask_for(added)))
            try:
                if command.replay:
                    self._replay.add(added, move)
                elif self._replay.could_play(move):
                    self._outcome.not_added.append(added)
            except Refusal as refusal:
                self._raise_unless_impossible(refusal, added)

    def _first_answers(self, move: PastMove) -> Answers:
        return replace(move.version.answers.for_playing_again(), ask_rolls=self._rolls_to_ask_for(move))

    def _rolls_to_ask_for(self, move: PastMove) -> list[str]:
        own = move.version.command.get("ask_rolls", []) if self._people_are_asked else []
        return [*self._command.ask_rolls, *own]

    def _raise_unless_impossible(self, refusal: Refusal, move: PastMove) -> None:
        """A fault, a limit or a bad new answer is the correction's own trouble, and no reason to drop a move."""
        is_a_bad_answer = move.key in self._known and isinstance(refusal, Invalid)
        if isinstance(refusal, Failed | TooMuchToReplay) or is_a_bad_answer:
            raise refusal


def _with_those_that_share_damage(campaign: Campaign, history: History, blow: PastMove) -> list[PastMove]:
    """One breath is rolled once for its whole volley, so it is corrected once too."""
    version = blow.version
    siblings = [move for move in history.moves if version.volley and move.version.volley == version.volley]
    stored = history.volleys[version.volley].command if version.volley else None
    if stored and version.part:
        table = go_back(campaign, history, siblings).timeline.table
        others = sharing_damage(
            table, stored_whole(table.book, stored), version.part, [move.version.part or "" for move in siblings]
        )
        return [move for move in siblings if move is blow or move.version.part in others]
    return [move for move in siblings if shared_in_an_earlier_release(version, move.version)] or [blow]


def _in_the_way(targets: list[int], later: list[int]) -> Illegal:
    refusal = Illegal(
        f"What {named(targets)} changed mattered later, in {named(later)}. "
        f"Use `replay` to play {'that' if len(later) == 1 else 'those'} again, or `cascade` to undo them all.",
        field="cascade",
    )
    refusal.entries = later
    return refusal
