"""From the rulesets that are installed and a campaign's set-up to the rules in force."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec

from engine.bus import Moment, Subscription, in_order
from engine.ruleset import Action, Ruleset
from engine.system import System
from schemas.errors import Illegal, Invalid, Refusal, unknown
from schemas.setup import CampaignOptions, Preset, RulesetOptions, Settings, Setup, Switches
from schemas.validation import validated

Subscriber = tuple[str, Callable[[Any, Any, Any], None], Any]
"""A rule's id, its handler, and its ruleset's options."""


class Rulebook:
    """One set-up's rules, put in order once."""

    def __init__(self, system: System, setup: Setup, installed: Iterable[Ruleset[Any]]) -> None:
        self.system = system
        self.setup = setup
        self.installed = [system.base, *installed]
        enabled = dict(_enabled(setup, self.installed))
        self.options: CampaignOptions = validated(setup.options, system.base.options, "options")
        self.rulesets: dict[Ruleset[Any], Any] = {system.base: self.options, **enabled}
        self.missing = sorted(setup.rulesets.keys() - {ruleset.id for ruleset in enabled})
        """Rulesets that are switched on but cannot be played, as their plug-in has gone or changed."""
        off = {f"{ruleset.id}.{name}" for ruleset, options in enabled.items() for name in options.off}
        self.rule_ids = {rule.id for ruleset in self.rulesets for rule in ruleset.rules.values()} - off
        self.actions: dict[str, tuple[Action, Any]] = {
            action.name: (action, options)
            for ruleset, options in self.rulesets.items()
            for action in ruleset.actions
            if action.rule not in off
        }
        self.stock_shields = {**system.stock.shields, **self.options.stock_shields}
        self.subscribers = self._subscribers()

    def options_of(self, ruleset: Ruleset[Any]) -> Any:
        """A ruleset's options, or None if it is off."""
        return self.rulesets.get(ruleset)

    def _subscribers(self) -> dict[Moment[Any], list[Subscriber]]:
        options = {ruleset.id: options for ruleset, options in self.rulesets.items()}
        by_moment = defaultdict[Moment[Any], list[Subscription]](list)
        for ruleset in self.rulesets:
            for subscription in ruleset.subscriptions:
                if subscription.rule in self.rule_ids:
                    by_moment[subscription.moment].append(subscription)
        return {
            moment: [(one.rule, one.handler, options[one.ruleset]) for one in in_order(subscriptions)]
            for moment, subscriptions in by_moment.items()
        }


class Library:
    """The systems and rulesets that are installed."""

    def __init__(
        self, systems: Iterable[System], rulesets: Iterable[Ruleset[Any]], broken: Mapping[str, str] | None = None
    ) -> None:
        self.systems = {system.id: system for system in systems}
        self.rulesets = {ruleset.id: ruleset for ruleset in sorted(rulesets, key=lambda ruleset: ruleset.id)}
        self.broken = dict(broken or {})
        """Why each plug-in that failed to load did."""
        self._compiled = lru_cache(maxsize=256)(self._compile)

    def system(self, name: str) -> System:
        if name not in self.systems:
            raise unknown("system", name, self.systems, field="system")
        return self.systems[name]

    def rulesets_for(self, system: str) -> dict[str, Ruleset[Any]]:
        return {name: ruleset for name, ruleset in self.rulesets.items() if ruleset.system == system}

    def rulebook(self, setup: Setup) -> Rulebook:
        """The rules for a stored set-up. Campaigns that are set up alike share them."""
        return self._compiled(msgspec.json.encode(setup))

    def configured(self, setup: Setup, options: Settings, switches: Switches) -> Rulebook:
        """`setup` with changes merged in, every one of them checked."""
        system = self.system(setup.system)
        chosen = validated(_overlaid(setup.options, options), system.base.options, "options")
        for name, shield in chosen.stock_shields.items():
            validated(shield, system.shield, f"options.stock_shields.{name}")
        enabled, shelved = dict(setup.rulesets), dict(setup.shelved)
        for name, switch in switches.items():
            if switch is False and name in enabled:
                shelved[name] = enabled.pop(name)
                continue
            ruleset = self._ruleset(name, system)
            if switch is not False:
                before = enabled.get(name) or shelved.pop(name, {})
                house_rules = _overlaid(_known(before, ruleset), {} if switch is True else switch)
                enabled[name] = msgspec.to_builtins(_checked_options(ruleset, house_rules))
        self._check_mix(enabled)
        return self.rulebook(
            Setup(system=system.id, options=msgspec.to_builtins(chosen), rulesets=enabled, shelved=shelved)
        )

    def from_preset(self, preset: Preset) -> Rulebook:
        return self.configured(Setup(system=preset.system), preset.options, preset.rulesets)

    def _ruleset(self, name: str, system: System) -> Ruleset[Any]:
        if name in self.broken:
            raise Invalid(f"The plug-in {name!r} failed to load: {self.broken[name]}", field="rulesets")
        if name not in self.rulesets:
            raise unknown("ruleset", name, self.rulesets_for(system.id), field="rulesets")
        if (ruleset := self.rulesets[name]).system != system.id:
            raise Invalid(f"{name} is for {ruleset.system} campaigns, and this one is {system.id}.", field="rulesets")
        return ruleset

    def _check_mix(self, enabled: Mapping[str, Settings]) -> None:
        for ruleset in (self.rulesets[name] for name in enabled if name in self.rulesets):
            for name in ruleset.needs:
                if name not in enabled:
                    raise Illegal(f"{ruleset.id} needs {name}. Switch both on, or both off.", field="rulesets")
            for name in ruleset.excludes:
                if name in enabled:
                    raise Illegal(f"{ruleset.id} and {name} cannot both be on. Switch one off.", field="rulesets")

    def _compile(self, encoded: bytes) -> Rulebook:
        setup = msgspec.json.decode(encoded, type=Setup)
        return Rulebook(self.system(setup.system), setup, self.rulesets_for(setup.system).values())


def _enabled(setup: Setup, installed: Iterable[Ruleset[Any]]) -> Iterator[tuple[Ruleset[Any], RulesetOptions]]:
    for ruleset in installed:
        if ruleset.id in setup.rulesets:
            with suppress(Refusal):  # A newer plug-in that refuses the stored options is reported as missing.
                yield ruleset, validated(setup.rulesets[ruleset.id], ruleset.options)


def _overlaid(settings: Settings, changes: Settings) -> Settings:
    """Each change replaces a whole option, and null puts it back to its default."""
    return {name: value for name, value in (settings | changes).items() if value is not None}


def _known(settings: Settings, ruleset: Ruleset[Any]) -> Settings:
    return {name: value for name, value in settings.items() if name in ruleset.options.__struct_encode_fields__}


def _checked_options(ruleset: Ruleset[Any], settings: Settings) -> RulesetOptions:
    path = f"rulesets.{ruleset.id}"
    options: RulesetOptions = validated(settings, ruleset.options, path)
    options.off = sorted({name.removeprefix(f"{ruleset.id}.") for name in options.off})
    for name in options.off:
        if name not in ruleset.rules:
            raise unknown("rule", name, ruleset.rules, field=f"{path}.off")
        if (rule := ruleset.rules[name]).essential:
            message = f"The rest of {ruleset.id} makes no sense without {name}. Switch the whole ruleset off instead."
            raise Illegal(message, field=f"{path}.off", rule=rule.id)
    return options
