"""The commands that read a file's combatants, and a tabletop's shields. The importers load only when they are used."""

from typing import TYPE_CHECKING

from bridge.campaign.campaign import Campaign
from bridge.campaign.change import Change
from bridge.campaign.commands.bookkeeping import played
from bridge.campaign.commands.route import Route
from bridge.campaign.outbox import Notice, Sender, reply
from engine.fight.roster import edit_for
from schemas.errors import Invalid, Limit, Refusal
from schemas.importing import Import, ReadShields, Shields
from schemas.plays import Step

if TYPE_CHECKING:
    from bridge.importers import Imported

MOST_NOTES = 60


def import_file(campaign: Campaign, sender: Sender, command: Import) -> Notice:
    found = campaign.slowly(lambda campaign: _work_out(campaign, sender, command))
    if isinstance(found, Notice):
        return found
    found.causes = sender.causes
    return campaign.record(found)


def _work_out(campaign: Campaign, sender: Sender, command: Import) -> Notice | Change:
    """The preview, or the change to record."""
    from bridge.importers.outcome import outcome, preview

    is_being_corrected = command.preview and command.corrections is not None
    try:
        imported = _read(campaign, command, try_each=is_being_corrected)
        if not (imported.combatants or command.preview):
            raise Invalid("Every row is skipped, so there is nothing to import.")
        edit = edit_for(campaign.table, [sheet | {"replace": True} for sheet in imported.combatants], command.id)
        for sheet in edit.sheets:
            sheet.is_new = command.add or command.count > 1
        edit.removes = imported.surplus
        change = played(campaign, sender, edit, "import")
    except Limit:
        raise
    except Refusal:
        _read(campaign, command, try_each=True)  # Slower, but it names every problem, and its row.
        raise
    saved = change.resolution.sheets
    if command.preview:
        return reply(preview(imported, campaign.sheets, saved))
    # Even one that changes nothing is an entry: if an earlier blow is corrected, the file still has the last word.
    notes = [*imported.assumptions, *imported.left_out]
    if more := notes[MOST_NOTES:]:
        notes[MOST_NOTES:] = [f"The preview has {len(more):,} more notes, each beside its combatant."]
    change.asides = [
        *(Step("table.imported", text) for text in outcome(imported, campaign.sheets, saved)),
        *(Step("table.import", text) for text in notes),
    ]
    return change


def _read(campaign: Campaign, command: Import, *, try_each: bool) -> "Imported":
    from bridge.importers import Company, read_combatants

    if (command.text is None) == (command.data is None):
        raise Invalid("Give the file as either `text` or `data`.", field="text")
    present = {who: sheet.state for who, sheet in campaign.sheets.items()}
    return read_combatants(
        command.filename,
        command.data or command.text or "",
        campaign.book,
        Company(present, command.taken, command.count, as_new=command.add or command.count > 1),
        includes_shield=command.includes_shield,
        armour_class=command.armour_class,
        party=command.party,
        encounter=command.encounter,
        corrections=command.corrections or (),
        skip_problems=command.skip_problems,
        try_each=try_each,
        keep_faulty_rows=command.preview and command.corrections is not None,
    )


def read_shields(campaign: Campaign, sender: Sender, command: ReadShields) -> Notice:
    from bridge.importers.gurps_shields import as_shield

    return reply(Shields([as_shield(item) for item in command.items]))


ROUTES = [Route(Import, import_file), Route(ReadShields, read_shields, remembered=False)]
