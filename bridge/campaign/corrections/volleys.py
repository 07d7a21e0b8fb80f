"""Replaying a command that has parts. Those that were passed over may be possible now, and tactics may pick anew."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

import msgspec
from msgspec.structs import replace

from bridge.campaign.corrections.behaviour import behaviour
from bridge.campaign.corrections.history import History, PastEntry, PastMove, part_key
from bridge.campaign.corrections.replay import Replay
from bridge.campaign.waiting import Play
from engine.fight.auto_turn import keys_sharing_damage, next_step
from engine.fight.parts import parts_due, shares_damage, stored_whole, with_damage_from
from engine.fight.state import Move, Part, TableState
from schemas.answers import Answers
from schemas.combatant import Combatant
from schemas.journal import Version
from schemas.volleys import DAMAGE, AutoTurn, Volley


class Volleys:
    def __init__(self, history: History, coming: list[PastMove], waiting: list[Play]) -> None:
        """`coming` are the moves that are yet to be replayed."""
        self._past = history.volleys
        self._done = defaultdict[str, set[str]](set)
        self._coming = defaultdict[str, set[str]](set)
        self._untrusted: set[str] = set()
        self._unfinished = {name for name, volley in self._past.items() if volley.called_off}
        self._defenders: dict[str, str | None] = {}
        is_coming = {*coming}
        for move in history.moves:
            volley, part = move.version.volley, move.version.part
            if volley and part:
                (self._coming if move in is_coming else self._done)[volley].add(part)
                self._defenders[move.key] = move.version.command.get("defender")
                if move.version.untrusted:
                    self._untrusted.add(volley)
        for name, volley_so_far in self._past.items():
            self._done[name] |= volley_so_far.left_out
        for play in waiting:
            if play.part_of and play.part_of.key:
                self._done[play.part_of.volley].add(play.part_of.key)
                self._unfinished.add(play.part_of.volley)
        self._done_on_the_old_table = defaultdict(set, {name: {*done} for name, done in self._done.items()})

    def note_replayed(self, move: PastMove, *, may_come_again: bool) -> None:
        volley, part = move.version.volley, move.version.part
        if volley and part:
            self._coming[volley].discard(part)
            self._done_on_the_old_table[volley].add(part)
            if not may_come_again:
                self._done[volley].add(part)

    def is_no_longer_chosen(self, move: PastMove, replay: Replay) -> bool:
        """Whether tactics, which picked this step on the old table, pick another on the new."""
        name = move.version.volley
        command = self._command(name, replay)
        if not (name and isinstance(command, AutoTurn) and replay.tables_differ):
            return False
        stored = move.version.command
        picked = move.version.part, stored.get("defender"), stored.get("weapon")

        def is_it(step: Part | None) -> bool:
            fields = msgspec.to_builtins(step.move.command) if step else {}
            return (step and step.key, fields.get("defender"), fields.get("weapon")) == picked

        done = {*self._done_on_the_old_table[name]}
        while (then := self._next(name, command, replay.old.table, done)) and then.key != move.version.part:
            done.add(then.key)  # It was refused, and so has no entry.
        return is_it(then) and not is_it(self._next(name, command, replay.new.table, self._done[name]))

    def newly_due(
        self, beside: PastMove, replay: Replay, known: Mapping[str, Answers]
    ) -> Iterator[tuple[PastMove, Move]]:
        """The parts of that move's volley that have no entry, and come before the next one that has."""
        name = beside.version.volley
        command = self._command(name, replay)
        while name and command and (part := self._next(name, command, replay.new.table, self._done[name])):
            if part.key in self._coming[name]:
                return
            answers = known.get(part_key(name, part.key)) or self._first_answers(name, command, part, replay)
            move = replace(part.move, answers=answers, by_gm=name not in self._untrusted)
            if isinstance(command, AutoTurn):
                was_cut_short = name in self._unfinished and not self._coming[name]
                if was_cut_short or (not replay.tables_differ and replay.could_play(move)):
                    return
                is_new = replay.tables_differ
            else:
                # One that is possible on the old table too was passed over for a reason that is no longer to be seen.
                is_new = replay.tables_differ and not behaviour(replay.old.table, move).run
            self._done[name].add(part.key)
            if is_new:
                yield _added(beside.entry, name, part.key, move), move

    def _command(self, name: str | None, replay: Replay) -> Volley | AutoTurn | None:
        stored = self._past[name].command if name else None
        return stored_whole(replay.new.table.book, stored) if stored else None

    def _next(self, name: str, command: Volley | AutoTurn, table: TableState, done: set[str]) -> Part | None:
        def choose(key: str, candidates: Sequence[Combatant]) -> Combatant:
            """Whoever the dice picked before, if they still can be."""
            for candidate in candidates:
                if candidate.id == self._defenders.get(part_key(name, key)):
                    return candidate
            # A correction is run again after each of its prompts, and must pick the same one each time.
            return candidates[crc32(part_key(name, key).encode()) % len(candidates)]

        if isinstance(command, Volley):
            return next(parts_due(table, command, done), None)
        controlled = self._past[name].controlled
        as_the_sides_were = table.copy()
        as_the_sides_were.controlled = table.controlled if controlled is None else frozenset(controlled)
        return next_step(as_the_sides_were, command, done, choose)

    def _first_answers(self, name: str, command: Volley | AutoTurn, part: Part, replay: Replay) -> Answers:
        earlier, table = self._past[name].answers, replay.new.table
        answers = earlier[part.key].for_playing_again() if part.key in earlier else part.move.answers
        replayed = [one.move.version for one in replay.played if one.move.version.volley == name]
        latest = earlier | {version.part or "": version.answers for version in replayed}
        for other in sharing_damage(table, command, part.key, [*latest]):
            return with_damage_from(latest[other], answers.with_roll(DAMAGE, total=None))
        return answers


def sharing_damage(table: TableState, command: Volley | AutoTurn, key: str, others: Sequence[str]) -> list[str]:
    """Those of the `others` whose damage is rolled together with this part's."""
    if isinstance(command, AutoTurn):
        return keys_sharing_damage(key, others)
    parts = {part.key: part.move for part in parts_due(table, command) if shares_damage(table, command, part.move)}
    attackers = {one: move.command.named[0] for one, move in parts.items()}
    return [other for other in others if key in parts and other != key and attackers.get(other) == attackers[key]]


def _added(beside: PastEntry, volley: str, part: str, move: Move) -> PastMove:
    command = msgspec.to_builtins(move.command)
    version = Version(command, move.answers, {}, {}, [], untrusted=not move.by_gm, volley=volley, part=part, added=True)
    return PastMove(beside, version)
