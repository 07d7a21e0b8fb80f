"""A loaded campaign, and the one way that its table changes: by recording an entry."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from typing import Any, TypeVar
from weakref import WeakSet

from bridge.campaign.change import Change
from bridge.campaign.departures import Departures
from bridge.campaign.forecast_work import ForecastWork
from bridge.campaign.new_entry import NewEntry
from bridge.campaign.outbox import Dismissal, Notice, Sender, encode
from bridge.campaign.party_copy import as_read_today, correction_as_it_happens
from bridge.campaign.views import turn_for, views
from bridge.campaign.waiting import Play
from bridge.campaign.work import Work
from bridge.machine import Machine
from bridge.storage import Ledger, StoredEntry
from engine.fight.state import TableState
from engine.rules.narration import GM, Audience, Party
from engine.running.library import Library
from engine.running.rulebook import Rulebook
from engine.sheets.stored import stored_sheet
from schemas.accounts import Standing
from schemas.combatant import Combatant, Sheet
from schemas.errors import Failed, unknown
from schemas.journal import Person
from schemas.replies import Changed, Holder, PartySheets, People, Sheets

T = TypeVar("T")

Outbox = list[Notice | Work | Dismissal | Failed]
"""A `Failed` is a rule's fault that answers no command, for the log."""


class Campaign:
    def __init__(self, ledger: Ledger, library: Library, outbox: Outbox, machine: Machine) -> None:
        self.ledger = ledger
        self.library = library
        self.outbox = outbox
        self.clock = machine.clock
        self.randomness = machine.new_dice()
        self.id, self.name, setup, turn, order = ledger.heading()
        if setup.system not in library.systems:
            why = f"failed to load ({library.broken[setup.system]})" if setup.system in library.broken else "has gone"
            raise Failed(f"The plug-in for its system, {setup.system}, {why}. Install it again: nothing is lost.")
        book = library.rulebook(setup)
        sheets = {who: stored_sheet(book.system, sheet) for who, sheet in ledger.sheets().items()}
        self.table = TableState(library, book, sheets, turn, order)
        self.seq = ledger.last_seq()
        self.people = ledger.people()
        self.party = self._party()
        self.table.controlled = self.party.controlled
        self.prompt_ids: Iterator[str] = (machine.new_id() for _ in count())
        self.waiting: dict[int | None, Play] = {
            key: Play.restored(key, stored, library) for key, stored in ledger.plays().items()
        }
        """In order of arrival. Only `plays.queue` changes it."""
        self.forecasts = WeakSet[ForecastWork]()
        """Those under way, so that they can be stopped."""
        self.stale: set[int | None] = set()
        """The keys of the waiting plays that have read something which has changed since."""
        self.take_slow_work: Callable[[Callable[[Campaign], Any]], Any] | None = None
        """Set by a hub that has other tables to attend to: see `slowly`."""

    @property
    def book(self) -> Rulebook:
        return self.table.book

    @property
    def sheets(self) -> dict[str, Sheet]:
        return self.table.sheets

    @property
    def plays(self) -> list[Play]:
        return [*self.waiting.values()]

    @cached_property
    def departures(self) -> Departures:
        return Departures(self.ledger.entries_with_departures(), self.party.controlled)

    def audience(self, person: Person) -> Audience:
        return GM if person.role == "gm" else self.party

    def combatant(self, who: str, sender: Sender, field: str) -> Combatant:
        """To a player, a hidden combatant is as unknown as a misspelt one."""
        sheet, audience = self.sheets.get(who), self.audience(sender.person)
        if sheet and audience.knows(sheet.state):
            return sheet.state
        known = [other for other, sheet in self.sheets.items() if audience.knows(sheet.state)]
        raise unknown("combatant", who, known, field=field)

    def controls(self, person: Person) -> list[str]:
        return sorted(
            who for who in person.combatants if who in self.sheets and not self.sheets[who].state.out_of_sight
        )

    def slowly(self, work: Callable[["Campaign"], T]) -> T:
        """Do work that only reads the campaign that it is given, and may take long.

        A server stops the command here, does the work in a thread, and runs the command again from the top.
        """
        result: T = self.take_slow_work(work) if self.take_slow_work else work(self)
        return result

    def record(self, change: Change) -> Notice:
        """Store a change, apply it, and tell the table. All that can fail comes first, and then changes nothing."""
        new = NewEntry(self.seq + 1, self.table, self.party, self.people, change)
        entry = new.stored(self.clock.date())
        self.ledger.append(entry, {who: sheet.encoded for who, sheet in change.resolution.sheets.items() if sheet})

        was, self.seq, self.party = self.party, entry.seq, new.party
        self._apply(change, new.people)
        self.table.controlled = self.party.controlled
        if entry.departures and "departures" in vars(self):
            self.departures.note(entry.seq, new.undo_data)
        public = correction_as_it_happens(entry, new.undo_data, self._standing_today) if change.rewrite else entry.party
        notice = self.tell(Notice(entry.gm, public))
        if was.open_sheets != self.party.open_sheets or new.people or not was.controlled.isdisjoint(new.came_or_went):
            self.show_sheets_afresh()
        return notice

    def holders(self) -> People:
        return People([Holder(one.name, one.role, sorted(one.combatants)) for one in self.people.values()])

    def tell_of_people(self) -> None:
        self.tell(Notice(encode(self.holders()), presence_only=True))

    def tell(self, notice: Notice) -> Notice:
        self.outbox.append(notice)
        return notice

    def unchanged(self, sender: Sender) -> Notice:
        """The answer to a command that had nothing to change. It is no entry, so it repeats the latest `seq`."""
        # Sent again later, it must not overwrite what has happened since.
        self.ledger.save_receipts([(cause, None) for cause in sender.causes])
        frame = encode(Changed(seq=self.seq, combatants={}, rolls=[], steps=[]))
        return Notice(frame, frame, private=True)

    def recalled(self, entry: StoredEntry, *, for_party: bool) -> Notice:
        return Notice(entry.gm, self.for_party(entry) if for_party else None, private=True)

    def for_party(self, entry: StoredEntry) -> bytes:
        return as_read_today(entry, self.book.system, self._standing_today)

    def show_sheets_afresh(self) -> None:
        """Who is in the party has changed, or what it may read."""
        self.party = self._party()
        self.table.controlled = self.party.controlled
        seen = views(self.party, self.sheets)
        self.tell(Notice(encode(PartySheets(seen)), party_view_only=True))
        for person in self.people.values():
            if person.role == "player":
                frame = encode(Sheets(seen, self.controls(person), turn_for(self.party, self.table)))
                self.tell(Notice(None, own=frame, owners=[person.name]))

    def _standing_today(self, who: str, seq: int, *, was_hidden: bool = False) -> Standing:
        """Of whoever had that id in that entry. What a foe did while hidden stays a secret when it is revealed."""
        departure = self.departures.of(who, seq)
        if departure:
            hidden, in_party = departure.was == "hidden", departure.was == "party"
        elif who in self.sheets:
            hidden, in_party = self.sheets[who].state.out_of_sight, self.party.includes(self.sheets[who].state)
        else:
            return "hidden"
        if hidden or (was_hidden and not in_party):
            return "hidden"
        return "read" if in_party or self.party.open_sheets else "seen"

    def _apply(self, change: Change, people: list[Person]) -> None:
        ledger, run = self.ledger, change.resolution
        for who, sheet in run.sheets.items():
            if not sheet:
                ledger.drop_sheet(who)
            elif who not in self.sheets:
                ledger.add_sheet(who, sheet.encoded)
        turn_moves = bool(run.turn and run.turn.actor != self.table.turn.actor)
        self.table.apply(run)
        if run.book:
            ledger.set_up(run.book.setup)
        if run.turn:
            ledger.set_turn(run.turn)
        if run.order:
            ledger.set_turn_order(run.order)
        if change.rewrite:
            ledger.mark_undone(change.rewrite.undoes, by=self.seq)
            ledger.mark_undone(change.rewrite.reinstates, by=None)
        for person in people:
            self.people[person.name] = person
            ledger.save_person(person)
        if people:
            self.tell_of_people()
        changes_everything = bool(change.rewrite or run.order or (run.turn and not run.blow) or turn_moves)
        for key, play in self.waiting.items():
            if play.asking and (changes_everything or play.reads.include_any(run.sheets)):
                self.stale.add(key)

    def _party(self) -> Party:
        controlled = frozenset(who for person in self.people.values() for who in person.combatants)
        return Party(controlled, open_sheets=self.book.options.open_sheets)
