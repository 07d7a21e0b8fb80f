"""A loaded campaign, and the one way that its state changes: by recording an entry."""

import secrets
from collections.abc import Iterator, Mapping
from itertools import count

from msgspec import Raw

from bridge.campaign.change import Change
from bridge.campaign.outbox import Notice, Outbox, Sender, encode
from bridge.campaign.play import Play
from bridge.campaign.views import entry_for, retold, standing, views
from bridge.journal import Ledger, StoredEntry
from bridge.randomness import below
from engine.live import Live
from engine.rulebook import Library, Rulebook
from engine.scene import Scene
from engine.sheets import Sheet
from engine.telling import GM, Audience, Party
from schemas.combatant import Combatant
from schemas.errors import unknown
from schemas.journal import Backstory, Person, Standing, WhoseTurn
from schemas.plays import Answers
from schemas.replies import Changed, PartySheets, Sheets

UNDONE_BY_DEFAULT = frozenset({"attack", "act", "harm", "heal"})


class Campaign:
    def __init__(self, ledger: Ledger, library: Library, outbox: Outbox) -> None:
        self.ledger = ledger
        self.library = library
        self.outbox = outbox
        self.id, self.name, setup, self.turn = ledger.heading()
        self.book = library.rulebook(setup)
        self.seq = ledger.last_seq()
        self.sheets = {who: Sheet(self.book.system.decode(sheet), sheet) for who, sheet in ledger.sheets().items()}
        self.people = ledger.people()
        self.party = self._party()
        self.prompt_ids: Iterator[str] = (secrets.token_hex(6) for _ in count())
        self.plays = [Play.restored(key, stored, library) for key, stored in ledger.plays().items()]
        """The attacks and actions that wait, in order of arrival."""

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
        return sorted(who for who in person.combatants if who in self.sheets and not self.sheets[who].state.hidden)

    def scene(self, book: Rulebook | None = None, answers: Answers | None = None, asked: Party | None = None) -> Scene:
        """A fresh run on the live state, with live dice."""
        return Scene(book or self.book, self.sheets, answers, Live(below, asked), turns_tracked=self.turn is not None)

    def record(self, change: Change) -> Notice:
        """Apply a change, store it, and tell the table."""
        self.seq += 1
        before = {who: self.sheets.get(who) for who in change.sheets}
        backstory = Backstory(
            change.command,
            {who: Raw(sheet.encoded if sheet else b"null") for who, sheet in before.items()},
            setup=self.book.setup if change.book else None,
            turn=change.turn and WhoseTurn(self.turn),
            modifiers=change.scene.table.answers.modifiers,
        )
        opened_or_closed = change.book and change.book.options.open_sheets != self.party.open_sheets
        came_or_went = [who for who, was in before.items() if _in_sight(was) != _in_sight(change.sheets[who])]
        self._apply(change)
        if self.turn in came_or_went:  # The turn has not moved, but what the party may know of it has.
            change.turn = WhoseTurn(self.turn)
        backstory.shown = self._standings(change, before)
        gm = encode(entry_for(GM, self.seq, change, before, self.sheets))
        party = encode(entry_for(self.party, self.seq, change, before, self.sheets))
        self.ledger.append(self.seq, encode(backstory), gm, party, undoable=change.kind in UNDONE_BY_DEFAULT)
        for cause in change.causes:
            self.ledger.save_receipt(cause, self.seq)
        notice = self.tell(Notice(gm, party))
        if opened_or_closed or (came_or_went and any(who in self.party.controlled for who in came_or_went)):
            self.show_sheets_afresh()
        return notice

    def tell(self, notice: Notice) -> Notice:
        self.outbox.append(notice)
        return notice

    def unchanged(self, sender: Sender) -> Notice:
        """The answer to a command that had nothing to change. It is no entry, so it repeats the latest `seq`."""
        for cause in sender.causes:  # Sent again later, it must not overwrite what has happened since.
            self.ledger.save_receipt(cause, None)
        frame = encode(Changed(seq=self.seq, combatants={}, rolls=[], steps=[]))
        return Notice(frame, frame, private=True)

    def recalled(self, entry: StoredEntry, *, for_party: bool) -> Notice:
        return Notice(entry.gm, retold(entry, self.party, self.sheets) if for_party else None, private=True)

    def show_sheets_afresh(self) -> None:
        """Who is in the party has changed, or what it may read."""
        self.party = self._party()
        seen = views(self.party, self.sheets)
        self.tell(Notice(encode(PartySheets(seen)), party_view_only=True))
        for person in self.people.values():
            if person.role == "player":
                frame = encode(Sheets(seen, self.controls(person)))
                self.tell(Notice(None, own=frame, owners=[person.name]))

    def _apply(self, change: Change) -> None:
        for who, sheet in change.sheets.items():
            if sheet:
                self.sheets[who] = sheet
                self.ledger.save_sheet(who, sheet.encoded)
            else:
                del self.sheets[who]
                self.ledger.drop_sheet(who)
        if change.book:
            self.book = change.book
            self.party = self._party()
            self.ledger.set_up(self.book.setup)
        if change.turn:
            self.turn = change.turn.actor
            self.ledger.set_turn(self.turn)
        if change.undoes:
            self.ledger.mark_undone(change.undoes, by=self.seq)
        for play in self.plays:
            play.stale |= bool(change.turn) or any(who in change.sheets for who in play.cast)

    def _standings(self, change: Change, before: Mapping[str, Sheet | None]) -> dict[str, Standing]:
        shown = {who: standing(self.party, state) for who, state in change.scene.cast.items()}
        for who, sheet in before.items():
            if sheet and shown.get(who) == "hidden":  # The entry that hides someone still names them.
                shown[who] = standing(self.party, sheet.state)
        if change.turn and self.turn and (actor := self.sheets.get(self.turn)):
            shown.setdefault(self.turn, standing(self.party, actor.state))
        return shown

    def _party(self) -> Party:
        controlled = frozenset(who for person in self.people.values() for who in person.combatants)
        return Party(controlled, open_sheets=self.book.options.open_sheets)


def _in_sight(sheet: Sheet | None) -> bool:
    return sheet is not None and not sheet.state.hidden
