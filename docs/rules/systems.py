"""A system's page: its rules, rulings and options."""

from collections.abc import Iterator
from typing import Any

from docs.rules.fields import described
from docs.rules.markdown import names, table
from engine.rules.ruleset import Ruleset
from engine.rules.system import System
from engine.running.library import Library
from schemas.setup import CampaignOptions, RulesetOptions

PREAMBLE = """\
The base rules are always on, and you switch on the rulesets that you want. [Choosing your
rules](../playing.md#reading-a-systems-page) explains how to read this page. The names of a sheet's values are under
[fields](../fields.md)."""
ON_ANOTHER_PAGE = (*RulesetOptions.__struct_fields__, *CampaignOptions.__struct_fields__)
"""The options that every ruleset or every campaign has."""


def page(system: System, library: Library) -> list[str]:
    rulesets = library.rulesets_for(system.id).values()
    contents = [(f"[{ruleset.title}](#{ruleset.id})", ruleset.summary) for ruleset in rulesets]
    blocks = [
        f"# {system.base.title} (`{system.id}`)",
        system.base.summary,
        PREAMBLE,
        *table(["Ruleset", "What it does"], contents),
        "## Base rules",
        *_workings(system.base),
        *(block for ruleset in rulesets for block in _section(ruleset)),
    ]
    if left := [f"- {rule}" for ruleset in (system.base, *rulesets) for rule in ruleset.left_to_gm]:
        blocks += ["## Left to the GM", "\n".join(left)]
    return blocks


def _section(ruleset: Ruleset[Any]) -> Iterator[str]:
    yield f"## `{ruleset.id}`"
    yield f"**{ruleset.title}.** {ruleset.summary}"
    if source := ruleset.source:
        title = f"[{source.title}]({source.url})" if source.url else f"*{source.title}*"
        yield f"From {title}, by {source.author}."
    if ruleset.needs:
        yield f"Needs {names(ruleset.needs)}."
    if ruleset.excludes:
        yield f"Cannot be on with {names(ruleset.excludes)}."
    yield from _workings(ruleset)


def _workings(ruleset: Ruleset[Any]) -> Iterator[str]:
    yield "\n".join(
        f"- **`{rule.name}`**{' (*essential*)' if rule.essential else ''}: {rule.summary}"
        + "".join(f"\n  - **Ruling:** {ruling}" for ruling in rule.rulings)
        for rule in ruleset.rules.values()
    )
    yield from table(["Option", "Default", "Meaning"], list(described(ruleset.options, ON_ANOTHER_PAGE)))
    yield from table(["Choice", "Question"], [(f"`{choice.name}`", choice.question) for choice in ruleset.choices])
    yield from table(
        ["Action", "Does", "Details"],
        [
            (
                f"`{action.name}`",
                action.label + (" (GM only)" if action.gm_only else ""),
                " ".join(f"{name}: {meaning}" for name, _, meaning in described(action.details)),
            )
            for action in ruleset.actions
        ],
    )
