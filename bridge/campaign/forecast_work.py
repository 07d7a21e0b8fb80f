"""A forecast as work: batches of fights, each with its own dice, so that any number of cores gives the same figures."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from bridge.campaign.odds_jobs import Contender
from bridge.campaign.outbox import Notice, reply
from bridge.campaign.work import Work
from bridge.library.plugins import installed_library
from engine.fight.state import TableState
from engine.forecast import words
from engine.forecast.example import example_fight
from engine.forecast.plan import Plan, as_played_under, plan_for
from engine.forecast.simulation import Simulation
from engine.forecast.table import ByRule
from engine.forecast.tally import Tally, tally_of
from engine.running.rulebook import Rulebook
from schemas.combatant import Sheet
from schemas.errors import Limit
from schemas.forecasting import MOST_WORK, USUAL_FIGHTS, USUAL_WORK, ExampleFight, Findings, Forecasted, ForecastSoFar
from schemas.plays import CommandId
from schemas.setup import Setup

BATCH = 2_000
"""Fights times combatants, which is about a fifth of a second for each preset."""

FIRST_BATCH_IS_SMALLER_BY = 4


class Muster(Struct, frozen=True):
    """The fighters, as plain data."""

    setup: Setup
    sheets: dict[str, bytes]
    plan: Plan

    @classmethod
    def of(cls, table: TableState, encounters: Sequence[str]) -> "Muster":
        plan = plan_for(table, encounters)
        return cls(table.book.setup, {who: table.sheets[who].encoded for who in plan.everyone}, plan)

    def under(self, setup: Setup) -> tuple[Rulebook, dict[str, Sheet], Plan]:
        own, book = installed_library().rulebook(self.setup), installed_library().rulebook(setup)
        sheets = {who: Sheet(own.system.decode(sheet), sheet) for who, sheet in self.sheets.items()}
        return book, as_played_under(book, own, sheets), self.plan


class ForecastWork(Work):
    def __init__(
        self,
        table: TableState,
        contenders: Sequence[Contender],
        encounters: Sequence[str],
        fights: int | None,
        seed: int,
    ) -> None:
        self._muster, self._contenders, self._seed = Muster.of(table, encounters), contenders, seed
        plan = self._muster.plan
        combatants = sum(len(fight.order) for fight in plan.fights)
        fights = fights or max(1, min(USUAL_FIGHTS, USUAL_WORK // combatants))
        most = MOST_WORK // (combatants * len(contenders))
        if fights > most:
            raise Limit(
                f"That is too many fights. With these sides and presets, play {most:,} at most.", field="fights"
            )
        self._names = {who: table.sheets[who].state.name for who in plan.party}
        books = [table.library.rulebook(contender.setup) for contender in contenders]
        self._not_played = words.not_played([table.sheets[who].state for who in plan.everyone], books)
        self._batch = max(FIRST_BATCH_IS_SMALLER_BY, BATCH // combatants)
        self._tallies = [Tally() for _ in contenders]
        self.fights, self._started, self._reported = fights, 0, 0

    @property
    def played(self) -> int:
        return self._tallies[0].fights

    @property
    def done(self) -> bool:
        return self.played == self.fights

    @property
    def has_a_piece_waiting(self) -> bool:
        return self._started < self.fights

    def stop(self) -> None:
        """Play no more than have been started, or than it takes to have an answer."""
        self.fights = min(self.fights, max(self._started, self.played + 1))

    def findings(self) -> Findings:
        pairs = zip(self._contenders, self._tallies, strict=True)
        scale = words.scale_for(chance for tally in self._tallies for chance in tally.headline_chances)
        results = [tally.result(contender.label, self._names, scale) for contender, tally in pairs]
        idle = words.idle_turns([tally.idle_turns for tally in self._tallies], self.played)
        not_played = [*self._not_played, *idle]
        return Findings(results=results, verdict=words.verdict(results), not_played=not_played, seed=self._seed)

    def progress(self, command: CommandId) -> ForecastSoFar | None:
        if self.played == self._reported:
            return None
        self._reported = self.played
        return ForecastSoFar(command=command, done=self.played, of=self.fights, **asdict(self.findings()))

    def finish(self) -> Notice:
        return reply(Forecasted(**asdict(self.findings())))

    def _next_piece(self) -> Callable[[], Any]:
        size = self._batch if self._started else self._batch // FIRST_BATCH_IS_SMALLER_BY
        first, self._started = self._started, min(self.fights, self._started + size)
        setups = [contender.setup for contender in self._contenders]
        return partial(_play_batch, self._muster, setups, self._seed, range(first, self._started))

    def _accept(self, result: list[Tally]) -> None:
        for tally, more in zip(self._tallies, result, strict=True):
            tally.include(more)
            tally.check_it_can_end(self.fights)


class ExampleWork(Work):
    def __init__(self, table: TableState, contender: Contender, encounters: Sequence[str], seed: int) -> None:
        self._piece: Callable[[], Any] | None = partial(
            _tell_a_fight, Muster.of(table, encounters), contender.setup, seed
        )
        self._fight: ExampleFight | None = None

    @property
    def done(self) -> bool:
        return self._fight is not None

    @property
    def has_a_piece_waiting(self) -> bool:
        return self._piece is not None

    def progress(self, command: CommandId) -> None:
        return None

    def finish(self) -> Notice | None:
        return reply(self._fight) if self._fight else None

    def _next_piece(self) -> Callable[[], Any]:
        piece, self._piece = self._piece, None
        assert piece
        return piece

    def _accept(self, result: ExampleFight) -> None:
        self._fight = result


def _play_batch(muster: Muster, setups: list[Setup], seed: int, fights: range) -> list[Tally]:
    simulations = [Simulation(*muster.under(setup), _dice(seed, fights.start)) for setup in setups]
    return [tally_of(simulation, len(fights)) for simulation in simulations]


def _tell_a_fight(muster: Muster, setup: Setup, seed: int) -> ExampleFight:
    return ExampleFight(*example_fight(*muster.under(setup), _dice(seed, 0)), seed)


def _dice(seed: int, first_fight: int) -> ByRule:
    return ByRule(Random(f"{seed}/{first_fight}").random)
