"""Starting a campaign, empty or with a sample fight."""

from bridge.campaign.people import admit
from bridge.campaign.state import Campaign
from bridge.journal import Journal
from bridge.plugins import installed_library
from bridge.scenarios import Playthrough
from bridge.setups import samples
from schemas.errors import Invalid
from schemas.host import CreateCampaign, Created
from schemas.setup import Preset


def found_campaign(journal: Journal, command: CreateCampaign) -> Created:
    library = installed_library()
    setup = library.from_preset(Preset(system=command.system)).setup
    if command.sample:
        campaign = Playthrough.of(samples()[command.system], journal, command.name).campaign
    elif command.name:
        campaign = Campaign(journal.create(command.name, setup), library, [])
    else:
        raise Invalid("`name` is missing. Give the campaign one.", field="name")
    return Created(campaign.id, admit(campaign, "GM", "gm"))
