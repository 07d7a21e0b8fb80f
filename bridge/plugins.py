"""Finding the installed rulesets, ours and everyone else's, by entry point."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from engine.rulebook import Library
from engine.ruleset import Ruleset
from engine.systems import SYSTEMS
from schemas.setup import RulesetOptions

GROUP = "shieldwall.rulesets"


@cache
def installed_library() -> Library:
    """Every ruleset that loads. One that does not is kept in `broken`, and stops nothing else."""
    rulesets: dict[str, Ruleset[Any]] = {}
    broken = {}
    # Ours go first, so that a plug-in can never take a built-in ruleset's id.
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: not entry.module.startswith("engine.")):
        try:
            ruleset = _checked(entry.load(), taken=rulesets)
        except (Exception, SystemExit) as error:
            broken[entry.value if entry.name in rulesets else entry.name] = f"{type(error).__name__}: {error}"
        else:
            rulesets[ruleset.id] = ruleset
    return Library(SYSTEMS, rulesets.values(), broken)


def _checked(ruleset: object, taken: dict[str, Ruleset[Any]]) -> Ruleset[Any]:
    systems = [system.id for system in SYSTEMS]
    if not isinstance(ruleset, Ruleset):
        raise TypeError("the entry point must name a Ruleset")
    if ruleset.id in taken or ruleset.id in systems or "." in ruleset.id:
        raise ValueError(f"the id {ruleset.id!r} is taken, or has a dot in it")
    if ruleset.system not in systems:
        raise ValueError(f"its system must be one of {', '.join(systems)}")
    if not issubclass(ruleset.options, RulesetOptions):
        raise TypeError("its options must extend RulesetOptions")
    ruleset.options()  # Every option needs a default, as `true` switches a ruleset on.
    return ruleset
