"""The party's copy of an entry, made from the GM's. It is made the same way when it happens, and on any later day."""

from collections.abc import Container, Iterable, Mapping
from functools import cache, partial
from typing import Any, Protocol

import msgspec
from msgspec import Raw, Struct

from bridge.campaign.outbox import encode
from bridge.campaign.views import party_turn, view
from bridge.storage import StoredEntry
from engine.rules.system import System
from engine.rules.wording import StandingOf, reports_for_party, text_for_party
from engine.sheets.stored import stored_sheet
from schemas.accounts import Account, Replayed, Sentence, Standing
from schemas.journal import UndoData
from schemas.plays import Step
from schemas.replies import Changed, Entry, Resolved

OPENNESS: tuple[Standing, ...] = ("hidden", "seen", "read")


class StandingToday(Protocol):
    def __call__(self, who: str, seq: int, *, was_hidden: bool = False) -> Standing: ...


class _Secrecy(Struct):
    shown: dict[str, Standing] = {}
    returned: dict[str, int] = {}
    account: Raw = Raw()


_read_secrecy = msgspec.json.Decoder(_Secrecy).decode
_read_account = msgspec.json.Decoder(Account).decode
_read_entry = msgspec.json.Decoder(Resolved | Changed).decode


def party_copy(entry: Entry, account: Account, standing: StandingOf, combatants: dict[str, Any]) -> Entry:
    """`entry` is the GM's, and `combatants` are the party's views of those who changed."""
    names = {who: name for who, name in entry.names.items() if standing(who) != "hidden"}
    steps = party_steps(account, standing)
    hp_changes = {who: points for who, points in entry.hp_changes.items() if standing(who) == "read"}
    copy: Entry
    if isinstance(entry, Resolved) and not _blow_is_unseen(account, standing):
        knows_attacker, defender = entry.attacker in names, standing(entry.defender or "")
        copy = Resolved(
            seq=entry.seq,
            combatants=combatants,
            rolls=reports_for_party(entry.rolls, account.rolls, standing),
            steps=steps,
            outcome=account.outcome_as_seen or entry.outcome,
            injury=entry.injury if defender == "read" else None,
            location=entry.location,
            attacker=entry.attacker if knows_attacker else None,
            defender=None if defender == "hidden" else entry.defender,
            weapon=entry.weapon if knows_attacker else "weapon",
            through=entry.through if defender == "read" else None,
        )
        _add_the_turn(copy, entry, standing)
    else:
        copy = Changed(seq=entry.seq, combatants=combatants, rolls=[], steps=steps, closes=entry.closes)
        if isinstance(entry, Resolved) or (entry.names and not names and not _tells_of_the_table(entry)):
            # Even an entry that is all hidden is sent, so that the party's numbering has no gaps.
            copy.order = _order(entry, standing) if combatants else None
            if entry.turn:
                _add_the_turn(copy, entry, standing)
            copy.hp_changes = hp_changes
            return copy
        assert isinstance(entry, Changed)
        copy.rolls = [roll for roll in reports_for_party(entry.rolls, account.rolls, standing) if roll.who]
        _add_the_tables_state(copy, entry, standing)
    copy.kind, copy.by, copy.at, copy.names = entry.kind, entry.by, entry.at, names
    copy.attack, copy.closes, copy.volley = entry.attack, entry.closes, entry.volley
    copy.hp_changes = hp_changes
    return copy


def party_steps(account: Account, standing: StandingOf) -> list[Step]:
    sentences: Iterable[Sentence] = account.sentences
    if account.defender is None:
        sentences = [one for one in sentences if _is_in_sight(one, account, standing)]
    elif _blow_is_unseen(account, standing):
        # They learn nothing of that blow, but for what it did to one of their own.
        sentences = [one for one in sentences if one.who in account.affected and standing(one.who) == "read"]
    steps = []
    for sentence in sentences:
        text = text_for_party(sentence, standing)
        if text:
            steps.append(Step(sentence.rule, text))
    if account.affected and not steps and any(standing(who) == "read" for who in account.affected):
        steps.append(Step("table.unseen", "Something unseen has changed the party's hit points or shields."))
    return steps


def as_read_today(entry: StoredEntry, system: System, today: StandingToday) -> bytes:
    """The party's copy of an entry, by who is in sight now, and whose sheets it may read now."""
    secrecy = _read_secrecy(entry.undo_data)
    then = secrecy.shown

    @cache
    def standing(who: str) -> Standing:
        return today(who, entry.seq, was_hidden=then.get(who) == "hidden")

    has_replays = b'"replays":[' in bytes(secrecy.account)
    if not has_replays and all(standing(who) == was for who, was in then.items()):
        return _with_todays_order(entry.party, standing)
    for_gm = _read_entry(entry.gm)
    combatants = _views(for_gm.combatants, system, standing)
    if not secrecy.account:
        return _from_an_earlier_release(entry, for_gm, combatants, then, standing)
    account = _read_account(secrecy.account)
    copy = party_copy(for_gm, account, standing, combatants)
    return _with_replays(copy, account, secrecy.returned, today)


def correction_as_it_happens(entry: StoredEntry, data: UndoData, today: StandingToday) -> bytes:
    """Unlike a later reading, it names those whom it puts out of sight, so that they leave the players' screens."""
    assert data.account
    return _with_replays(_read_entry(entry.party), data.account, data.returned, today)


def _with_replays(copy: Entry, account: Account, returned: Container[str], today: StandingToday) -> bytes:
    """What a correction tells of earlier entries is worded as they are: by who is in sight today."""
    for replayed in account.replays if copy.kind else ():
        steps = party_steps(replayed.account, partial(_standing_in, replayed, copy.seq, returned, today))
        if steps:
            copy.steps += [Step("table.replay", replayed.heading), *steps]
    return encode(copy)


def _standing_in(
    replayed: Replayed, correction: int, returned: Container[str], today: StandingToday, who: str
) -> Standing:
    """An entry about a namesake may have been played again on the one whom the correction brought back."""
    entries = (replayed.seq, correction) if who in returned else (replayed.seq,)
    return min((today(who, seq, was_hidden=who in replayed.account.hidden) for seq in entries), key=OPENNESS.index)


def _blow_is_unseen(account: Account, standing: StandingOf) -> bool:
    """One who has only been hidden since was seen to be attacked, unless all who saw it are hidden too."""
    if account.defender is None or standing(account.defender) != "hidden":
        return False
    named = (who for sentence in account.sentences for _, who, _ in sentence.names)
    return account.defender in account.hidden or all(standing(who) == "hidden" for who in named)


def _is_in_sight(sentence: Sentence, account: Account, standing: StandingOf) -> bool:
    """What someone did in plain sight to one who still is in sight stays, without the name."""
    if sentence.who is None or standing(sentence.who) != "hidden":
        return True
    return sentence.who not in account.hidden and any(standing(who) != "hidden" for _, who, _ in sentence.names)


def _tells_of_the_table(entry: Entry) -> bool:
    return isinstance(entry, Changed) and bool(
        entry.round is not None or entry.options or entry.undoes or entry.replayed
    )


def _add_the_turn(copy: Entry, entry: Entry, standing: StandingOf) -> None:
    if entry.turn:
        actor = standing(entry.turn.actor) if entry.turn.actor else "hidden"
        copy.turn = party_turn(entry.turn, actor) if entry.round is not None or actor == "read" else None
    copy.round, copy.order = entry.round, _order(entry, standing)


def _add_the_tables_state(copy: Changed, entry: Changed, standing: StandingOf) -> None:
    _add_the_turn(copy, entry, standing)
    copy.rulesets = entry.rulesets
    copy.options = entry.options and entry.options | {"stock_shields": {}}
    copy.undoes, copy.reinstates, copy.replayed = entry.undoes, entry.reinstates, entry.replayed


def _order(entry: Entry, standing: StandingOf) -> list[str] | None:
    return entry.order and [who for who in entry.order if standing(who) != "hidden"]


def _with_todays_order(copy: bytes, standing: StandingOf) -> bytes:
    if b'"order":[' not in copy:
        return copy
    entry = _read_entry(copy)
    entry.order = _order(entry, standing)
    return encode(entry)


def _views(sheets: Mapping[str, Any], system: System, standing: StandingOf) -> dict[str, Any]:
    views = {}
    for who, sheet in sheets.items():
        if standing(who) != "hidden":
            views[who] = sheet and view(standing(who), stored_sheet(system, encode(sheet)))
    return views


def _from_an_earlier_release(
    entry: StoredEntry, for_gm: Entry, combatants: dict[str, Any], then: Mapping[str, Standing], standing: StandingOf
) -> bytes:
    """It kept only the finished words. If they hold what is now a secret, only the party's own hit points are left."""
    copy: Entry = _read_entry(entry.party)
    if any(OPENNESS.index(standing(who)) < OPENNESS.index(was) for who, was in then.items()):
        undoes = copy.undoes if isinstance(copy, Changed) else []
        copy = Changed(seq=entry.seq, combatants={}, rolls=[], steps=[], undoes=undoes)
    copy.combatants = combatants
    if not copy.steps:
        own = [sheet for who, sheet in for_gm.combatants.items() if sheet and standing(who) == "read"]
        copy.steps = [Step("table.unseen", f"{sheet['name']} is now at {sheet['hp']} hit points.") for sheet in own]
    return _with_todays_order(encode(copy), standing)
