"""A change, worked out as an entry: its undo data, its two copies, and what it means for who controls whom."""

from collections.abc import Mapping

import msgspec
from msgspec import Raw, structs

from bridge.campaign.change import Change
from bridge.campaign.outbox import encode
from bridge.campaign.party_copy import party_copy
from bridge.campaign.views import turn_as_told, view
from bridge.storage import StoredEntry
from engine.fight.state import TableState
from engine.rules.narration import GM, Party
from engine.rules.wording import text_for_gm
from schemas.accounts import Sentence, Standing
from schemas.combatant import Combatant, Sheet
from schemas.edits import Edit
from schemas.journal import Departure, Person, UndoData
from schemas.plays import Step
from schemas.replies import Changed, Entry, Resolved
from schemas.volleys import AutoTurn


class NewEntry:
    """Making one changes nothing."""

    def __init__(self, seq: int, table: TableState, party: Party, people: Mapping[str, Person], change: Change) -> None:
        run = change.resolution
        self._seq, self._table, self._change = seq, table, change
        self.party = party
        self.people: list[Person] = []
        """Those whose combatants change."""
        self.came_or_went: list[str] = []
        """Those who come into the party's sight, or go out of it."""
        self.undo_data = self._undo_data()
        self._roster_changed = bool(change.rewrite and change.rewrite.comebacks)
        for who, now in run.sheets.items():
            was = table.sheets.get(who)
            self.undo_data.before[who] = Raw(was.encoded if was else b"null")
            self._roster_changed |= not (was and now)
            if _in_sight(was) != _in_sight(now):
                self.came_or_went.append(who)
        if self._roster_changed:
            self._change_control(people)
        if run.book or self.people:
            people = {**people, **{person.name: person for person in self.people}}
            controlled = [who for person in people.values() for who in person.combatants]
            self.party = Party(controlled, open_sheets=(run.book or table.book).options.open_sheets)
        self._standings = {who: self.party.standing(state) for who, state in run.cast.items()}

    def stored(self, date: int) -> StoredEntry:
        change, data = self._change, self.undo_data
        assert data.account
        for_gm = self._gm_copy(date)
        for_party = party_copy(for_gm, data.account, self._standing, self._party_views())
        data.shown = self._shown(for_gm)
        departures = bool(data.departed or data.returned)
        copies = encode(for_gm), encode(for_party)
        return StoredEntry(self._seq, encode(data), *copies, change.undoable, departures, change.causes)

    def _undo_data(self) -> UndoData:
        change, table, run = self._change, self._table, self._change.resolution
        account = run.account(table.sheets)
        if change.remarks:
            account.sentences[:0] = [
                Sentence(step.rule, None, "{text}", {"text": step.text}) for step in change.remarks
            ]
        data = UndoData(
            change.command,
            run.answers_so_far(),
            account,
            setup=table.book.setup if run.book else None,
            turn=run.turn and table.turn,
            order=run.order and table.whole_order(),
            untrusted=not change.trusted,
            not_found=[*run.reads.ids.difference(run.cast)],
            read_everyone=run.reads.everyone,
            read_order=run.reads.order,
            controlled=run.controlled,
        )
        if change.began_under and change.began_under is not table.book:
            data.began_under = change.began_under.setup
        if change.part_of:
            data.part_of, data.part = change.part_of.whole, change.part_of.key
            if isinstance(data.part_of, AutoTurn):
                data.controlled = sorted(table.controlled)
        if change.rewrite:
            data.versions, data.left_out = change.rewrite.versions, change.rewrite.left_out
            account.replays = change.rewrite.replays
        return data

    def _gm_copy(self, date: int) -> Entry:
        change, run, blow = self._change, self._change.resolution, self._change.resolution.blow
        combatants = {who: sheet and Raw(sheet.encoded) for who, sheet in run.sheets.items()}
        rolls, steps = GM.reports(run.rolls), [*change.remarks, *GM.steps(run.lines)]
        entry: Entry
        if blow:
            entry = Resolved(
                seq=self._seq,
                combatants=combatants,
                rolls=rolls,
                steps=steps,
                outcome=blow.outcome,
                injury=blow.injury,
                location=blow.location,
                attacker=blow.attacker.id,
                defender=blow.defender.id,
                weapon=blow.weapon.called,
                through=blow.through,
            )
        else:
            entry = self._with_the_tables_state(Changed(seq=self._seq, combatants=combatants, rolls=rolls, steps=steps))
        entry.kind, entry.by, entry.at = change.kind, change.by, date
        entry.names = {who: state.name for who, state in run.cast.items() if who in run.sheets or not run.book}
        entry.attack, entry.closes = change.attack, change.closes
        entry.volley = change.part_of.volley if change.part_of else None
        entry.choices, entry.offered = run.chosen, run.offered
        entry.steps += change.asides
        entry.hp_changes = self._hp_changes()
        self._add_the_turn_and_order(entry)
        return entry

    def _hp_changes(self) -> dict[str, int]:
        change, changes = self._change, {}
        if change.rewrite or isinstance(change.command, Edit):
            return change.rewrite.hp_changes if change.rewrite else {}
        for who, now in change.resolution.sheets.items():
            was = self._table.sheets.get(who)
            if was and now and was.state.hp != now.state.hp:
                changes[who] = now.state.hp - was.state.hp
        return changes

    def _add_the_turn_and_order(self, entry: Entry) -> None:
        """`round` comes only with a turn that has moved, and not with one whose attacks are being used up."""
        run, was = self._change.resolution, self._table
        turn = run.turn or was.turn
        if run.turn or turn.actor in run.sheets or self._change.kind in ("turn", "end-combat"):
            then = turn_as_told(was.turn, was.sheets.get(was.turn.actor or ""))
            actor = was.sheets.get(turn.actor or "")
            now = turn_as_told(turn, run.sheets.get(turn.actor or "", actor))
            has_moved = (then.tracked, then.actor, was.turn.round) != (now.tracked, now.actor, turn.round)
            # Even if the turn has not moved, what the party knows of it may have.
            is_seen_otherwise = actor and self.party.standing(actor.state) != self._standing(actor.state.id)
            if has_moved or is_seen_otherwise or self._change.kind in ("turn", "end-combat"):
                entry.turn, entry.round = now, turn.round
            elif now != then:
                entry.turn = now
        if run.order or self.came_or_went or self._roster_changed:
            after = was.copy()
            after.apply(run)
            entry.order = after.in_order()
            if after.order.initiative or was.order.initiative or self._change.kind == "turn-order":
                entry.initiative = {
                    who: number for who, number in after.order.initiative.items() if who in after.sheets
                }

    def _with_the_tables_state(self, entry: Changed) -> Changed:
        run, rewrite = self._change.resolution, self._change.rewrite
        if run.book:
            entry.options, entry.rulesets = msgspec.to_builtins(run.book.options), run.book.setup.rulesets
        if rewrite:
            entry.undoes, entry.reinstates, entry.replayed = rewrite.undoes, rewrite.reinstates, rewrite.replayed
            entry.injuries, entry.revised = rewrite.injuries, rewrite.revised
            entry.steps += replayed_steps(self._change)
        return entry

    def _party_views(self) -> dict[str, object]:
        views: dict[str, object] = {}
        for who, sheet in self._change.resolution.sheets.items():
            if sheet and not sheet.state.out_of_sight:
                views[who] = view(self._standings[who], sheet)
            elif _in_sight(self._table.sheets.get(who)):
                views[who] = None
        return views

    def _standing(self, who: str) -> Standing:
        """After the change."""
        if who in self._standings:
            return self._standings[who]
        sheet = self._table.sheets.get(who)
        return self.party.standing(sheet.state) if sheet else "hidden"

    def _shown(self, entry: Entry) -> dict[str, Standing]:
        shown = self._standings.copy()
        for who in self.came_or_went:
            if shown[who] == "hidden":  # The entry that hides someone still names them.
                shown[who] = self.party.standing(self._table.sheets[who].state)
        if entry.turn and entry.turn.actor:
            shown.setdefault(entry.turn.actor, self._standing(entry.turn.actor))
        return shown

    def _change_control(self, people: Mapping[str, Person]) -> None:
        """Control belongs to one combatant: it ends when that one leaves, and comes back only with it."""
        before, after = self._table.sheets, self._change.resolution.sheets
        comebacks = self._change.rewrite.comebacks if self._change.rewrite else {}
        leaving = [
            who for who in sorted({*after, *comebacks}) if who in before and (who in comebacks or not after[who])
        ]
        newcomers = after.keys() - before.keys() - comebacks.keys()
        self.undo_data.departed = {who: _departure(before[who].state, people) for who in leaving}
        self.undo_data.returned = {who: comeback.left_in for who, comeback in comebacks.items()}
        lost = {who for who in leaving if not (who in comebacks and comebacks[who].merged)}
        for person in people.values():
            regained = {who for who, comeback in comebacks.items() if person.name in comeback.players}
            combatants = person.combatants - lost - newcomers | regained
            if person.role == "player" and combatants != person.combatants:
                self.people.append(structs.replace(person, combatants=frozenset(combatants)))


def replayed_steps(change: Change) -> list[Step]:
    """How the entries that a correction has played again now go, for the GM."""
    steps = []
    for replayed in change.rewrite.replays if change.rewrite else ():
        told = [Step(one.rule, text_for_gm(one)) for one in replayed.account.sentences]
        if told:
            steps += [Step("table.replay", replayed.heading), *(step for step in told if step.text)]
    return steps


def _departure(who: Combatant, people: Mapping[str, Person]) -> Departure:
    players = [name for name, person in people.items() if who.id in person.combatants]
    return Departure("hidden" if who.out_of_sight else "party" if who.party or players else "foe", players)


def _in_sight(sheet: Sheet | None) -> bool:
    return sheet is not None and not sheet.state.out_of_sight
