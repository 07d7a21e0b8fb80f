"""Forecasts: the whole fight, played many times by rule."""

from typing import Annotated

from msgspec import Meta, Struct

from schemas.base import Name, about
from schemas.commands import GmCommand, Seq
from schemas.plays import CommandId, Step
from schemas.replies import Message
from schemas.setup import Settings

USUAL_FIGHTS = 4_000
USUAL_WORK = 100_000
"""Fights times combatants. Unless it is told how many, a forecast of a large battle plays fewer, to end as soon."""
MOST_FIGHTS = 100_000
MOST_WORK = 5_000_000
"""Fights, times presets, times combatants."""

Encounters = Annotated[
    list[Name], Meta(max_length=20), about("Prepared encounters to fight in turn. Unset: the foes at the table.")
]
Seed = Annotated[Seq | None, about("The same seed gives the same figures.")]


class Forecast(GmCommand, kw_only=True, tag="forecast"):
    """Play the fight many times, from the sheets as they stand, under each preset. It changes nothing."""

    presets: Annotated[list[Name | Settings], Meta(max_length=8), about("As for `compare`. Unset: `current`.")] = []
    encounters: Encounters = []
    fights: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_FIGHTS)] | None,
        about("How many to play under each. Unset: 4,000, or fewer with over 25 combatants."),
    ] = None
    seed: Seed = None


class StopForecast(GmCommand, kw_only=True, tag="stop-forecast"):
    """Have this connection's forecast answer with the fights that it has played so far."""


class ReadExampleFight(GmCommand, kw_only=True, tag="example-fight"):
    """One fight as a forecast plays it, blow by blow."""

    preset: Name | Settings = "current"
    encounters: Encounters = []
    seed: Seed = None


class Figure(Struct):
    mean: float
    margin: Annotated[float, about("Half the width of its 95% interval.")]


class Risk(Struct):
    name: str
    falls: Figure
    shields_lost: Figure


class ForecastResult(Struct):
    label: str
    fights: int
    sentence: str
    wins: Annotated[Figure, about("The chance that the party wins every fight.")]
    wipe: Annotated[Figure, about("The chance that it is beaten.")]
    undecided: Annotated[Figure, about("The chance that a fight is still going after 100 rounds.")]
    any_falls: Figure
    rounds: Figure
    shields_lost: Figure
    combatants: Annotated[dict[str, Risk], about("The party, by id.")]


class Findings(Message, kw_only=True):
    results: list[ForecastResult]
    verdict: Annotated[str | None, about("Which preset is kinder beyond the margins, if there are several.")]
    not_played: list[str]
    seed: int


class ForecastSoFar(Findings, kw_only=True, tag="forecast-so-far"):
    """A forecast's figures, while more fights are being played."""

    command: CommandId
    done: int
    of: int


class Forecasted(Findings, kw_only=True, tag="forecast"):
    """What a forecast found."""


class ForecastStopping(Message, tag="forecast-stopping"):
    """Any forecast of this connection's will now be answered."""


class Round(Struct):
    title: str
    steps: list[Step]


class ExampleFight(Message, tag="example-fight"):
    """One fight, round by round."""

    rounds: list[Round]
    ending: str
    seed: int
