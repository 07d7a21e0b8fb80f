"""Starting a campaign, empty or with a sample fight."""

from bridge.admin.scenarios import Playthrough
from bridge.campaign.campaign import Campaign
from bridge.campaign.commands.tokens import admit
from bridge.library.plugins import installed_library
from bridge.library.presets import samples
from bridge.machine import Machine
from bridge.storage import Journal
from schemas.errors import Invalid
from schemas.host import CreateCampaign, Created
from schemas.setup import Preset


def create_campaign(journal: Journal, command: CreateCampaign, machine: Machine) -> Created:
    library = installed_library()
    setup = library.from_preset(Preset(system=command.system)).setup
    if command.sample and command.system not in samples():
        raise Invalid(f"{command.system} has no sample fight. Start an empty campaign.", field="sample")
    if command.sample:
        campaign = Playthrough.of(samples()[command.system], machine, journal, command.name).campaign
    elif command.name:
        campaign = Campaign(journal.create(command.name, setup, machine.new_id()), library, [], machine)
    else:
        raise Invalid("`name` is missing. Give the campaign one.", field="name")
    return Created(campaign.id, admit(campaign, "GM", "gm") if command.gm_token else None)
