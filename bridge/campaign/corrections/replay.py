"""Replaying history on two copies of the table, one with the mistake and one without, and comparing them.

Nothing here knows one command from another: the engine's `play` plays them all.
"""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from bridge.campaign.corrections.behaviour import behaviour
from bridge.campaign.corrections.history import PastMove
from bridge.campaign.corrections.older_entries import as_it_was_meant
from bridge.campaign.corrections.sheet_diff import changed_paths, overlap
from bridge.campaign.corrections.timeline import NULL, TakenOff, Timeline
from engine.fight.play import play, stored_command
from engine.fight.resolution import Resolution
from engine.fight.restoring import nothing_happening
from engine.fight.state import Move
from engine.rules.table import Driver
from engine.running.cast import Reads
from schemas import limits
from schemas.accounts import Account
from schemas.answers import Answers
from schemas.errors import Illegal, Limit
from schemas.journal import Version

MOST_TRIALS = 2 * limits.UNDONE_AT_ONCE


class TooMuchToReplay(Limit):
    pass


class Paused(Exception):
    """A move that is being played again needs an answer that nobody has given yet."""

    def __init__(self, asking_in: str, run: Resolution, known: Mapping[str, Answers]) -> None:
        self.asking_in = asking_in
        self.run = replace(run, reads=Reads(everyone=True))
        self.known = dict(known)
        """What the moves before it came to, by their keys."""


@dataclass
class PlayedAgain:
    move: PastMove
    was: Version | None
    """None, if this correction adds it."""
    run: Resolution
    account: Account


@dataclass
class Replay:
    old: Timeline
    new: Timeline
    driver: Driver
    played: list[PlayedAgain] = field(default_factory=list)
    standing: defaultdict[int, list[Version]] = field(default_factory=lambda: defaultdict(list))
    """What each entry that has been passed now stands for."""
    revised: set[int] = field(default_factory=set)
    """The entries for which that is not what is stored."""
    _differing: set[str] = field(default_factory=set)
    _merged: set[tuple[str, int, int]] = field(default_factory=set)
    """Namesakes whose arrival has become an edit of the one who stayed: the id, and its `left_in` at each table."""
    _trials: int = 0

    @property
    def tables_differ(self) -> bool:
        old, new = self.old.table, self.new.table
        return (
            bool(self._differing) or (old.book.setup, old.turn) != (new.book.setup, new.turn) or self._order_differs()
        )

    def move_for(self, past: PastMove, answers: Answers | None = None) -> Move:
        """Call it while the old table is as the move found it."""
        version, old = past.version, self.old.table
        if version.older:
            version = past.version = replace(version, command=as_it_was_meant(version, old), older=False)
        rules_are_as_they_were = old.book.setup == self.new.table.book.setup
        book = old.library.rulebook(version.began_under) if version.began_under and rules_are_as_they_were else None
        command, answers = stored_command(old.book, version.command), answers or version.answers.for_playing_again()
        controlled = None if version.controlled is None else frozenset(version.controlled)
        return Move(command, answers, not version.untrusted, bool(version.volley), book, controlled=controlled)

    def has_merged(self, who: str) -> bool:
        """Whether today's holder of that id has become one with an earlier holder. Call it at the end."""
        return (who, 0, self.new.left_in.get(who, 0)) in self._merged

    def leave_out(self, taken: TakenOff) -> None:
        self.revised.add(taken.move.seq)
        self._pass(taken)

    def keep(self, taken: TakenOff) -> bool:
        """Bring a move forward as it was, unless it changes a value that differs, or goes otherwise because of one."""
        version = taken.move.version
        if not self._reads_a_difference(version):
            self.new.put_back(taken)
            self.standing[taken.move.seq].append(version)
            self._pass(taken)
            return True
        if self._overwrites_a_difference(taken) or self._missing(self.move_for(taken.move)):
            return False
        self._trials += 1
        if self._trials > MOST_TRIALS:
            raise TooMuchToReplay(
                f"Over {MOST_TRIALS:,} later entries depend on the same things. Edit the sheets instead."
            )
        # Both are played by today's code, so that an upgrade or a missing plug-in makes no difference of its own.
        move = self.move_for(taken.move)
        then, now = behaviour(self.old.table, move), behaviour(self.new.table, move)
        if (then.course, then.changes) != (now.course, now.changes):
            return False
        self._pass(taken)
        run = now.run
        if not (run and then.run and self._came_out_as_stored(then.run, version)):
            run = self._as_stored(taken, run)
        self._advance(taken.move, taken.move.version, run, taken.arrivals)
        return True

    def play_again(self, taken: TakenOff, answers: Answers) -> None:
        """If it is refused, nothing has changed."""
        move = self.move_for(taken.move, answers)
        missing = self._missing(move)
        if missing:
            name, has_a_namesake = self.old.table.sheets[missing].state.name, missing in self.new.table.sheets
            raise Illegal(f"It was about another {name}." if has_a_namesake else f"{name} is not at the table.")
        self._play(taken.move, move, taken.move.version, taken)

    def could_play(self, move: Move) -> bool:
        return behaviour(self.new.table, move).run is not None

    def add(self, past: PastMove, move: Move) -> None:
        """Play a move that the old table never had."""
        self._play(past, move, None, None)

    def _play(self, past: PastMove, move: Move, was: Version | None, taken: TakenOff | None) -> None:
        run = play(self.new.table, move, self.driver)
        if run.question:
            raise Paused(past.key, run, {one.move.key: one.run.answers_so_far() for one in self.played})
        account = run.account(self.new.table.sheets)
        if taken:
            self._pass(taken)
        answered = replace(past.version, answers=run.answers_so_far())
        version = self._advance(past, answered, run, taken.arrivals if taken else {})
        self.played.append(PlayedAgain(PastMove(past.entry, version), was, run, account))

    def _advance(self, past: PastMove, version: Version, run: Resolution, arrivals: Mapping[str, int]) -> Version:
        """Apply a run to the new table, and note exactly what it changed there, for any later correction."""
        new, table = self.new, self.new.table
        self._match_up({*arrivals, *version.before} & run.sheets.keys(), arrivals)
        version = replace(
            version,
            before={who: Raw(new.encoded(who)) for who in run.sheets},
            after={who: Raw(sheet.encoded if sheet else NULL) for who, sheet in run.sheets.items()},
            reads=None if run.reads.everyone else sorted(run.reads.ids),
            read_order=run.reads.order,
            setup=run.book and table.book.setup,
            turn=run.turn and table.turn,
            order=run.order and table.whole_order(),
        )
        table.apply(run)
        self.standing[past.seq].append(version)
        self.revised.add(past.seq)
        self._compare(*run.sheets, *arrivals)
        return version

    def _match_up(self, written_at_both: Set[str], arrivals: Mapping[str, int]) -> None:
        """A move that brings someone to one table may only edit them at the other. From then on they are one."""
        for who in written_at_both:
            if who not in self.new.table.sheets:
                self.new.left_in[who] = self.old.left_in.get(who, 0)
            elif who in arrivals:
                self._merged.add((who, arrivals[who], self.new.left_in.get(who, 0)))

    def _holds_the_same(self, who: str) -> bool:
        old, new = self.old.left_in.get(who, 0), self.new.left_in.get(who, 0)
        return who in self.new.table.sheets and (old == new or (who, old, new) in self._merged)

    def _pass(self, taken: TakenOff) -> None:
        self.old.put_back(taken)
        self._compare(*taken.move.version.before, *taken.arrivals)

    def _compare(self, *ids: str) -> None:
        old, new = self.old, self.new
        for who in ids:
            if old.encoded(who) == new.encoded(who) and old.left_in.get(who, 0) == new.left_in.get(who, 0):
                self._differing.discard(who)
            else:
                self._differing.add(who)

    def _reads_a_difference(self, version: Version) -> bool:
        old, new = self.old.table, self.new.table
        if old.turn != new.turn or (old.book is not new.book and old.book.setup != new.book.setup):
            return True
        if (version.read_order or version.order) and self._order_differs():
            return True
        return bool(self._differing) if version.reads is None else not self._differing.isdisjoint(version.reads)

    def _order_differs(self) -> bool:
        old, new = self.old.table, self.new.table
        return (old.in_order(), old.order.initiative) != (new.in_order(), new.order.initiative)

    def _overwrites_a_difference(self, taken: TakenOff) -> bool:
        old, new, version = self.old.table, self.new.table, taken.move.version
        whose_turn = old.turn.actor, old.turn.round
        moved_the_turn = version.turn and (taken.turn.actor, taken.turn.round) != whose_turn
        if moved_the_turn and whose_turn != (new.turn.actor, new.turn.round):
            return True
        if version.setup and old.book.setup != new.book.setup:
            return True
        if version.order and not version.before and self._were_rearranged():
            return True
        for who in self._differing & version.before.keys():
            written = [
                *changed_paths(who, *(msgspec.json.decode(side[who]) for side in (version.before, version.after)))
            ]
            differing = changed_paths(who, self.old.plain(who), self.new.plain(who))
            if any(overlap(path, other) for path in differing for other in written):
                return True
        return False

    def _were_rearranged(self) -> bool:
        """Among those who are at both tables."""
        old, new = self.old.table, self.new.table
        places = [
            [(who, table.order.initiative.get(who)) for who in table.in_order() if who in other.sheets]
            for table, other in ((old, new), (new, old))
        ]
        return places[0] != places[1]

    def _missing(self, move: Move) -> str | None:
        """Anyone whom it names who is not at the new table. A namesake will not do."""
        named = (who for who in move.command.named if who in self.old.table.sheets)
        return next((who for who in named if not self._holds_the_same(who)), None)

    def _came_out_as_stored(self, run: Resolution, version: Version) -> bool:
        """Call it once the old table has passed the move."""
        return run.sheets.keys() == version.after.keys() and all(
            (sheet.encoded if sheet else NULL) == self.old.encoded(who) for who, sheet in run.sheets.items()
        )

    def _as_stored(self, taken: TakenOff, today: Resolution | None) -> Resolution:
        """The changes that a move made at the time, for one that today's code plays otherwise on either table."""
        version, after = taken.move.version, self.new.copy()
        after.put_back(taken)
        run = today or nothing_happening(self.new.table)
        return replace(
            run,
            sheets={who: after.table.sheets.get(who) for who in version.before},
            reads=Reads(frozenset(version.reads or ()), version.reads is None, version.read_order),
            book=after.table.book if version.setup else None,
            turn=run.turn if today else version.turn and after.table.turn,
            order=run.order if today else version.order and after.table.order,
        )
