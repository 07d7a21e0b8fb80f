"""Fights and rules in words, for a terminal."""

import shutil
import textwrap
from collections.abc import Iterator
from functools import cache

import msgspec
from click import style

from bridge.admin.scenarios import Playthrough
from schemas.catalogue import RulesetInfo
from schemas.scenario import Scenario
from schemas.setup import Settings

WIDEST = 110


def narrate(title: str, scenario: Scenario, playthrough: Playthrough) -> Iterator[str]:
    book = playthrough.campaign.book
    yield style(_printable(title), bold=True)
    if scenario.description:
        yield _wrapped(scenario.description, "")
    yield _wrapped(f"Rules: {'; '.join(ruleset.title for ruleset in book.rulesets)}.", "")
    told: dict[object, list[Settings]] = {}
    refused = 0
    for number, command in enumerate(scenario.commands, 1):
        yield ""
        lead = f"{number:3}. "
        for message in [playthrough.send(command), *playthrough.followed]:
            refused += message["type"] == "error"
            steps, earlier = message.get("steps", []), told.get(message.get("attack"), [])
            if message["type"] == "prompt":
                told[message["attack"]] = steps
            fresh = steps[len(earlier) :] if steps[: len(earlier)] == earlier else steps
            for text, rule in [*((step["text"], step["rule"]) for step in fresh), *_beyond_steps(message, playthrough)]:
                yield _wrapped(text, lead) + (style(f"  [{rule}]", dim=True) if rule else "")
                lead = " " * len(lead)
    yield ""
    yield style("At the end", bold=True)
    yield from (_wrapped(_condition(state), "  ") for state in playthrough.combatants().values())
    yield ""
    yield style(count_of_refusals(refused, len(scenario.commands)), bold=bool(refused))
    yield ""


def count_of_refusals(refused: int, commands: int) -> str:
    return f"{refused} of {commands} command{'s' * (commands != 1)} {'was' if refused == 1 else 'were'} refused."


def describe_ruleset(info: RulesetInfo) -> Iterator[str]:
    yield f"{style(info.id, bold=True)} ({info.system}): {info.title}"
    yield _wrapped(info.summary, "  ")
    options = [f"{name} = {_json(value)}" for name, value in info.options.items() if name != "off"]
    credit = [f"{info.source.title}, by {info.source.author}"] if info.source else []
    for label, items in (("From", credit), ("Needs", info.needs), ("Excludes", info.excludes), ("Options", options)):
        if items:
            yield _wrapped(f"{label}: {', '.join(items)}", "  ")
    yield from (_wrapped(f"{rule.id}: {rule.summary}", "  - ") for rule in info.rules)
    yield ""


def _beyond_steps(message: Settings, playthrough: Playthrough) -> Iterator[tuple[str, str | None]]:
    sheets = playthrough.campaign.sheets
    match message["type"]:
        case "error":
            yield f"Refused ({message['code']}): {message['message']}", message.get("rule")
        case "prompt":
            offered = " / ".join(option["label"] for option in message.get("options", ())) or message["dice"]
            yield f"{sheets[message['who']].state.name} is asked: {message['text']} ({offered})", None
        case "queued":
            yield f"The attack on {sheets[message['defender']].state.name} waits behind an earlier one.", None
        case "volley":
            yield f"A volley of {len(message['blows'])}. {' '.join(message['reasons'].values())}", None
        case "preview":
            yield "That is a preview: nothing has changed.", None
        case "withdrawn":
            yield f"The question is withdrawn. {message['reason']}", None
        case "odds":
            outcomes = ", ".join(f"{outcome} {chance}" for outcome, chance in message["outcomes"].items())
            yield f"The odds: {outcomes}. Expected injury {message['expected_injury']}.", None
        case "changed" | "resolved":
            if not message["steps"]:
                yield "Nothing changes.", None
        case _:
            yield _json(message), None


def _condition(state: Settings) -> str:
    parts = [f"{state['name']}: {state['hp']} of {state['max_hp']} hit points"]
    if shield := state["shield"]:
        wear = f", {shield['damage']} damage taken" if shield["damage"] else ""
        carry = f", {shield['carry']}" if shield["carry"] != "ready" else ""
        parts.append(f"shield {shield['condition']}{wear}{carry}")
    return " ".join([f"{'; '.join(parts)}.", *state["notes"]])


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _wrapped(text: str, lead: str) -> str:
    text = _printable(text)
    if len(line := lead + text) <= _width():
        return line.rstrip()
    return textwrap.fill(text, _width(), initial_indent=lead, subsequent_indent=" " * len(lead))


@cache
def _width() -> int:
    return min(WIDEST, shutil.get_terminal_size((WIDEST, 0)).columns)


def _printable(text: str) -> str:
    """A name in someone's file must not be able to drive the terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)
