"""What a system provides, and the moments that all systems share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from engine.rules.bus import Moment
from engine.rules.ruleset import Action, Ruleset
from engine.rules.table import Table
from schemas.base import PLAYERS_MAY_SAY, fields_marked
from schemas.combatant import Combatant, Shield, Weapon
from schemas.errors import Invalid
from schemas.plays import Attack, Outcome, Through
from schemas.setup import Settings

T = TypeVar("T")


class Blow(Struct, kw_only=True):
    """An attack being resolved. Each system adds what its own rules pass to one another."""

    attack: Attack
    attacker: Combatant
    defender: Combatant
    weapon: Weapon
    """As it was declared. What a rule does to it is carried over to the attacker's sheet."""
    outcome: Outcome = "miss"
    outcome_as_seen: Outcome | None = None
    """What players are told in its place, if it would give a hidden combatant away."""
    injury: int = 0
    """The hit points that the defender has lost so far."""
    location: str | None = None
    through: Through | None = None
    """The damage that reached the defender before armour."""

    def injure(self, points: int) -> None:
        self.injury += points
        self.defender.hp -= points


class TakingUp(Struct):
    """A shield being readied."""

    bearer: Any
    shield: Any
    actions_needed: int = 1
    by_gm: bool = False


class Acting(Struct):
    """An action about to be taken."""

    actor: Any
    action: Action


class Initiative(Struct):
    """The order of turns, being rolled for."""

    order: list[Any]
    """Everyone at the table, as they stand now. Put them in their new order, and change nothing else of them."""
    party: list[Any]
    foes: list[Any]
    numbers: Mapping[str, float] | None = None
    """Each one's initiative, by id, for the GM to see."""
    every_round: bool = False
    """It is rolled again for each new round."""

    def go_by(self, numbers: Mapping[str, float]) -> None:
        """The highest goes first, and equals stay as they were."""
        self.numbers = numbers
        self.order = sorted(self.order, key=lambda who: -numbers[who.id])


ACTING = Moment[Acting]("an action is about to be taken: refuse it, if the actor cannot")
SHEET_SAVED = Moment[Any]("a combatant has been put: refuse what is wrong, and settle what follows from it")
DESCRIBED = Moment[Any]("a combatant has changed: add its `notes`, `gauges` and `scores`, and nothing else")
ROUND_STARTED = Moment[Any]("a round begins, for one combatant")
TURN_STARTED = Moment[Any]("a combatant's turn begins")
TURN_ENDED = Moment[Any]("a combatant's turn ends")
COMBAT_ENDED = Moment[Any]("the fight is over, for one combatant")
SHIELD_WORN = Moment[Any]("a combatant's shield has taken wear from no built-in rule: see whether it breaks")
ROLLING_INITIATIVE = Moment[Initiative]("the order of turns is rolled for")
RESTED = Moment[Any]("a combatant has rested: give back whatever a rest restores")
TAKING_UP = Moment[TakingUp]("a shield is about to be readied")


@dataclass(frozen=True)
class Stock:
    """Ready-made things for a GM to pick from, by name, as `put` takes them."""

    shields: Mapping[str, Settings] = field(default_factory=dict)
    weapons: Mapping[str, Settings] = field(default_factory=dict)
    combatants: Mapping[str, Settings] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class System:
    """A base attack procedure, and the shapes that it works on."""

    base: Ruleset[Any]
    """The procedure's own rules and actions, which are always on. Its options are the campaign's."""
    combatant: type[Combatant]
    shield: type[Shield]
    weapon: type[Weapon]
    attack: type[Attack]
    blow: type[Blow]
    resolve: Callable[[Any, Table, Any], None]
    stock: Stock = Stock()
    package: str | None = None
    """The package whose folder holds whichever it has of `sample.toml`, `presets/` and `house_rules.py`."""
    sheet_defaults: Callable[[Any], Settings] = lambda options: {}
    """Defaults that depend on the campaign's options."""
    convert_sheet: Callable[[Settings, Any, Any], Settings] = lambda sheet, was, now: {}
    """The fields of a sheet that must change for it to mean the same when the campaign's options do."""
    says_who_can_attack: bool = False
    """Its own rules refuse the fallen and the helpless."""
    upkeep_takes_the_turn: bool = False
    """Someone who is played by rule, and has to pick up a weapon or the like, does not also attack."""
    missing_from_a_fight: Callable[[Any], Sequence[str]] = lambda options: ()
    """What it leaves to the GM that would often decide a fight. A forecast lists these sentences first."""
    aftermath: tuple[Moment[Any], ...] = ()
    """A blow's last moments, in order. In these its own rules neither raise the fallen nor break a shield."""
    older_options: Settings = field(default_factory=dict)
    """Values for options that a campaign was stored without, where it should not get a new campaign's default."""

    def stored_options(self, options: Settings) -> Settings:
        """A stored set-up gives every option that there was. A blank one is a new campaign's."""
        return options and self.older_options | options

    @cached_property
    def id(self) -> str:
        return self.base.id

    @cached_property
    def players_may_say(self) -> tuple[str, ...]:
        return fields_marked(self.attack, PLAYERS_MAY_SAY)

    @cached_property
    def decode(self) -> Callable[[bytes], Combatant]:
        return msgspec.json.Decoder(self.combatant).decode


def needed(value: T | None, field: str, example: str) -> T:
    """A field that a sheet may leave out until it is used. Ask before rolling, so that an error buys no re-roll."""
    if value is None:
        raise Invalid(f"This needs `{field}`, such as {example}. Add it.", field=field)
    return value
