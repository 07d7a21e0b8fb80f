"""What the host's link and the command line do for a server, as commands: an embedded bridge has neither."""

from io import BytesIO

from bridge.admin.create import create_campaign
from bridge.admin.restore import import_stream
from bridge.machine import Machine
from bridge.storage import Journal
from schemas.host import CreateCampaign
from schemas.plays import Command
from schemas.replies import Message


class ExportCampaign(Command, kw_only=True, tag="export-campaign"):
    """Ask for the file that `shieldwall campaign export` would write."""


class ImportCampaign(Command, kw_only=True, tag="import-campaign"):
    """Put an exported campaign in place of this one."""

    data: bytes


class ListSystems(Command, kw_only=True, tag="systems"):
    """Ask what `create-campaign` can choose from."""


class Systems(Message, tag="systems"):
    titles: dict[str, str]


class Exported(Message, tag="exported"):
    text: str


OWN_COMMANDS: dict[str, type[ListSystems | ExportCampaign | ImportCampaign | CreateCampaign]] = {
    "systems": ListSystems,
    "export-campaign": ExportCampaign,
    "import-campaign": ImportCampaign,
    "create-campaign": CreateCampaign,
}


def add_campaign(journal: Journal, command: ImportCampaign | CreateCampaign, machine: Machine) -> None:
    if isinstance(command, ImportCampaign):
        import_stream(journal, BytesIO(command.data), "That file")
    else:
        with journal.transaction():
            create_campaign(journal, command, machine)
