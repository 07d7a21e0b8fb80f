"""Commands that change which rules a campaign plays by."""

from collections.abc import Iterable, Iterator

from bridge.campaign.campaign import Campaign
from bridge.campaign.change import Change
from bridge.campaign.commands import house_rules
from bridge.campaign.commands.bookkeeping import played
from bridge.campaign.commands.route import Route
from bridge.campaign.outbox import Notice, Sender, reply
from bridge.library.differences import differences
from bridge.library.presets import (
    as_toml,
    house_rule_as_toml,
    parse_preset,
    shipped_preset,
)
from engine.fight.setting_up import newly_unusable_stock
from engine.running.library import Library
from engine.running.presets import NOT_RULES
from engine.running.rulebook import Rulebook
from schemas.configuring import Configure, LoadPreset, PresetFile, SavePreset
from schemas.edits import UsePreset
from schemas.errors import Illegal, Invalid
from schemas.plays import Step
from schemas.setup import Preset


def configure(campaign: Campaign, sender: Sender, command: Configure) -> Notice:
    return _adopt(campaign, played(campaign, sender, command), convert=command.convert_sheets)


def load_preset(campaign: Campaign, sender: Sender, command: LoadPreset) -> Notice:
    if (command.name is None) == (command.text is None):
        raise Invalid("Give either a shipped preset's `name`, or a preset file's `text`.", field="name")
    if command.name:
        preset = shipped_preset(command.name, campaign.book.system.id)
    else:
        preset = campaign.slowly(lambda _: parse_preset(command.text or ""))
    change = played(campaign, sender, UsePreset(id=command.id, preset=preset), "load-preset")
    change.asides = _steps(_not_as_given(campaign, preset, change.resolution.book or campaign.book))
    return _adopt(campaign, change, convert=True)


def save_preset(campaign: Campaign, sender: Sender, command: SavePreset) -> Notice:
    setup = campaign.book.setup
    text = house_rule_as_toml(command.house_rule, setup) if command.house_rule else as_toml(campaign.name, setup)
    return reply(PresetFile(text))


def notices(library: Library, book: Rulebook | None = None) -> list[str]:
    """What a GM should know about plug-ins."""
    return [
        *(
            f"The ruleset {name} is on, but its plug-in is missing or has changed. Blows are played without it."
            for name in (book.missing if book else ())
        ),
        *(f"The plug-in {name} failed to load: {reason}" for name, reason in library.broken.items()),
        *library.warnings,
    ]


def _not_as_given(campaign: Campaign, preset: Preset, book: Rulebook) -> Iterator[str]:
    given = preset.options
    if ignored := [name for name in NOT_RULES if given.get(name) not in (None, getattr(book.options, name))]:
        yield f"A preset changes only rules, so these stay as they were: {', '.join(ignored).replace('_', ' ')}."
    for name, shield in (given.get("stock_shields") or {}).items():
        if shield != book.options.stock_shields.get(name):
            yield f"You have a stock shield called {name} already, and yours is kept."
    for name, refusal in newly_unusable_stock(campaign.book, book).items():
        yield f"The stock shield {name} cannot be handed out until it is corrected. {refusal.message}"


def _adopt(campaign: Campaign, change: Change, *, convert: bool) -> Notice:
    was, book = campaign.book, change.resolution.book or campaign.book
    told = [*differences(was, book)] or ["The rules stay as they were."]
    if convert and campaign.sheets and book.system.convert_sheet({}, was.options, book.options):
        if campaign.waiting:  # They finish under the rules that they began under, which would misread the sheets.
            raise Illegal("This converts the sheets, and a blow is waiting for an answer. Finish or cancel it first.")
        told.append("The sheets are converted, so that no chance changes.")
    change.remarks = _steps(told)
    return campaign.record(change)


def _steps(texts: Iterable[str]) -> list[Step]:
    return [Step("table.configure", text) for text in texts]


ROUTES = [
    Route(Configure, configure),
    Route(LoadPreset, load_preset),
    Route(SavePreset, save_preset, remembered=False),
    *house_rules.ROUTES,
]
