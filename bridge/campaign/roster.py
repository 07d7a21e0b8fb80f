"""Commands that change combatants directly, with no blow struck."""

from collections.abc import Iterable

import msgspec

from bridge import limits
from bridge.campaign.change import Change
from bridge.campaign.fair_play import own_combatant
from bridge.campaign.outbox import Notice, Sender
from bridge.campaign.state import Campaign
from engine.scene import Scene
from engine.sheets import DERIVED
from engine.telling import Line, secret
from schemas.combatant import Combatant
from schemas.commands import Harm, Heal, Import, Orders, Put, Remove
from schemas.errors import Invalid, Limit
from schemas.plays import Command, Step


def put(campaign: Campaign, sender: Sender, command: Put) -> Notice:
    scene = campaign.scene()
    scene.put(command.combatant)
    return _save(campaign, sender, command, scene)


def orders(campaign: Campaign, sender: Sender, command: Orders) -> Notice:
    own_combatant(campaign, sender, command.combatant, "combatant")
    scene = campaign.scene()
    scene.put({"id": command.combatant, "orders": command.orders})
    return _save(campaign, sender, command, scene)


def import_file(campaign: Campaign, sender: Sender, command: Import) -> Notice:
    from bridge.importers import read_combatants  # Few evenings need it, and it is slow to load.

    if (command.text is None) == (command.data is None):
        raise Invalid("Give the file as either `text` or `data`.", field="text")
    data = command.data or (command.text or "").encode()
    imported = read_combatants(command.filename, data, campaign.book, command.count)
    scene = campaign.scene()
    for combatant in imported.combatants:
        scene.put(combatant)
    without_file = msgspec.structs.replace(command, text=None, data=None)
    return _save(campaign, sender, without_file, scene, *(Step("table.import", text) for text in imported.assumptions))


def remove(campaign: Campaign, sender: Sender, command: Remove) -> Notice:
    scene, who = _enter(campaign, sender, command.combatant)
    scene.table.lines.append(Line("table.remove", who, "{who} leaves the table.", {}))
    return campaign.record(Change.of(sender, command, scene, sheets={who.id: None}))


def harm(campaign: Campaign, sender: Sender, command: Harm) -> Notice:
    scene, who = _enter(campaign, sender, command.combatant)
    who.hp -= command.amount
    values = {"amount": command.amount, "hp": who.hp}
    scene.table.lines.append(Line("table.harm", who, "{who} is harmed[: {amount} lost, {hp} left].", values))
    return campaign.record(Change.of(sender, command, scene))


def heal(campaign: Campaign, sender: Sender, command: Heal) -> Notice:
    scene, who = _enter(campaign, sender, command.combatant)
    regained = max(0, min(command.amount, who.max_hp - who.hp))
    who.hp += regained
    values = {"amount": regained, "hp": who.hp}
    scene.table.lines.append(Line("table.heal", who, "{who} is healed[: {amount} regained, {hp} now].", values))
    return campaign.record(Change.of(sender, command, scene))


def check_room(campaign: Campaign, combatants: Iterable[str]) -> None:
    if len(campaign.sheets) + sum(who not in campaign.sheets for who in combatants) > limits.COMBATANTS:
        raise Limit(f"A campaign holds at most {limits.COMBATANTS:,} combatants. Remove some first.")


def _enter(campaign: Campaign, sender: Sender, who: str) -> tuple[Scene, Combatant]:
    campaign.combatant(who, sender, "combatant")
    scene = campaign.scene()
    return scene, scene.enter(who)


def _save(campaign: Campaign, sender: Sender, command: Command, scene: Scene, *asides: Step) -> Notice:
    check_room(campaign, scene.cast)
    if not (sheets := scene.changes()):
        return campaign.unchanged(sender)
    for who, sheet in sheets.items():
        now, was = sheet.state, campaign.sheets.get(who)
        if was is None or (was.state.hidden and not now.hidden):
            line = Line("table.put", now, "{who} joins the table.", {})
        else:
            fields = ", ".join(_differing(was.state, now)) or "notes"
            line = Line("table.put", now, "{who}'s sheet has changed[: {fields}].", {"fields": secret(fields, now)})
        scene.table.lines.append(line)
    return campaign.record(Change.of(sender, command, scene, sheets=sheets, asides=asides))


def _differing(was: Combatant, now: Combatant) -> list[str]:
    fields = [field for field in now.__struct_fields__ if field not in DERIVED]
    return [field.replace("_", " ") for field in fields if getattr(was, field) != getattr(now, field)]
