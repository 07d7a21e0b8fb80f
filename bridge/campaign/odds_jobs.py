"""Odds as jobs: work on plain data, which can be done in another process while play goes on."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct

from bridge.campaign.outbox import Notice
from bridge.campaign.work import Work
from bridge.library.plugins import installed_library
from engine.odds import Situation, compare, compare_with_advice, most_telling, option_odds, with_rulebook
from engine.rules.narration import GM, Party
from engine.running.cast import SheetsNeeded
from engine.running.rulebook import Rulebook
from engine.running.weapon_choice import with_weapon
from schemas.answers import Answers
from schemas.combatant import Sheet
from schemas.comparing import Compare, Matchup
from schemas.odds import OptionOdds, Survival
from schemas.plays import Attack, CommandId
from schemas.replies import Progress
from schemas.setup import Setup

Part = Callable[[Situation], Any]


class OddsRequest(Struct, frozen=True):
    """A `Situation` as plain data."""

    setup: Setup
    attack: bytes
    answers: Answers
    turns_tracked: bool
    sheets: dict[str, bytes] = {}
    elsewhere: frozenset[str] = frozenset()

    @classmethod
    def of(cls, book: Rulebook, attack: Attack, answers: Answers, *, turns_tracked: bool) -> "OddsRequest":
        return cls(book.setup, msgspec.json.encode(attack), answers, turns_tracked)

    def situation(self) -> Situation:
        book = installed_library().rulebook(self.setup)
        sheets = {who: Sheet(book.system.decode(sheet), sheet) for who, sheet in self.sheets.items()}
        attack = msgspec.json.decode(self.attack, type=book.system.attack)
        return Situation(book, sheets, attack, self.answers, self.turns_tracked, self.elsewhere)


class MoreSheets(Struct):
    """What a part returns when a rule has reached for combatants whose sheets it was not sent."""

    ids: frozenset[str]


class Job(Work):
    """Parts to be worked out in turn. It sends along only the sheets that the rules turn out to read."""

    def __init__(
        self,
        request: OddsRequest,
        table: Mapping[str, Sheet],
        reads: Iterable[str],
        parts: Sequence[Part],
        finish: Callable[["Job"], Notice | None],
        wanted: Callable[[], object] | None = None,
    ) -> None:
        self.parts = parts
        self.results: list[Any] = []
        self._finish = finish
        self.wanted = wanted
        self._is_under_way = False
        self._table = dict(table)
        self.request = self._with_sheets(request, reads)

    @property
    def done(self) -> bool:
        return len(self.results) == len(self.parts)

    @property
    def has_a_piece_waiting(self) -> bool:
        return not (self._is_under_way or self.done)

    def progress(self, command: CommandId) -> Progress | None:
        return Progress(command, len(self.results), len(self.parts)) if self.parts[1:] else None

    def finish(self) -> Notice | None:
        return self._finish(self)

    def run_here(self) -> list[Any]:
        self.do_here()
        return self.results

    def _next_piece(self) -> Callable[[], Any]:
        self._is_under_way = True
        return partial(_attempt, self.parts[len(self.results)], self.request)

    def _accept(self, result: object) -> None:
        self._is_under_way = False
        if isinstance(result, MoreSheets):
            self.request = self._with_sheets(self.request, result.ids)
        else:
            self.results.append(result)

    def _with_sheets(self, request: OddsRequest, ids: Iterable[str]) -> OddsRequest:
        sheets = request.sheets | {who: self._table[who].encoded for who in sorted(ids) if who in self._table}
        return msgspec.structs.replace(request, sheets=sheets, elsewhere=frozenset(self._table.keys() - sheets.keys()))


def options(party: Party, situation: Situation) -> tuple[list[OptionOdds] | None, list[OptionOdds] | None]:
    """The GM's odds for each answer to a prompt, and the party's."""
    for_party = option_odds(situation, party, party)
    same = for_party and all(party.knows(sheet.state) for sheet in situation.sheets.values())
    return for_party if same else option_odds(situation, GM, party), for_party


class Contender(Struct, frozen=True):
    """One of the sets of rules in a comparison."""

    label: str
    setup: Setup

    def applied(self, situation: Situation) -> Situation:
        return with_rulebook(situation, installed_library().rulebook(self.setup))


def survival(contender: Contender, command: Compare, situation: Situation) -> Survival:
    if command.advice:
        return compare_with_advice(contender.applied(situation), contender.label, command.horizon, rough=command.rough)
    return compare(contender.applied(situation), contender.label, command.horizon)


def telling_comparison(
    contenders: Sequence[Contender], parts: Sequence[Part], matchups: Sequence[Matchup], situation: Situation
) -> tuple[list[Survival], Matchup]:
    """The `parts` of a comparison, on the matchup that best shows how the contenders differ."""
    book, attacks = situation.book, []
    for matchup in matchups:
        attack = book.system.attack(id=0, **msgspec.structs.asdict(matchup))
        attacker = situation.sheets[matchup.attacker].state
        attacks.append(attack if matchup.weapon is None else with_weapon(book, attack, attacker))
    attack = most_telling([contender.applied(situation) for contender in contenders], attacks)
    return [part(replace(situation, attack=attack)) for part in parts], matchups[attacks.index(attack)]


def _attempt(part: Part, request: OddsRequest) -> object:
    try:
        return part(request.situation())
    except SheetsNeeded as needed:
        return MoreSheets(needed.ids)
