"""From a command as it arrives to its handler: who may send it, whether it is a repeat, and what answers it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.campaign import answering, configuring, fighting, forecasts, people, reading, roster, undoing, waiting
from bridge.campaign.outbox import Job, Notice, Sender, refused
from bridge.campaign.prompts import prompt_notice
from bridge.campaign.state import Campaign
from bridge.frames import command_type
from schemas import commands
from schemas.errors import Forbidden, Refusal
from schemas.plays import Act, Attack, Command
from schemas.validation import validated


class Route(NamedTuple):
    shape: type[Command]
    handler: Callable[[Campaign, Sender, Any], Notice | Job]
    remembered: bool
    """A repeat of its id is answered from the journal, and not carried out again."""

    @property
    def gm_only(self) -> bool:
        return issubclass(self.shape, commands.GmCommand)


def _routes(*pairs: tuple[type[Command], Callable[..., Notice | Job]], remembered: bool) -> dict[str, Route]:
    return {str(shape.__struct_config__.tag): Route(shape, handler, remembered) for shape, handler in pairs}


ROUTES = {
    **_routes(
        (Attack, fighting.attack),
        (Act, fighting.act),
        (commands.StartTurn, fighting.start_turn),
        (commands.EndCombat, fighting.end_combat),
        (commands.Response, answering.answer),
        (commands.Defence, answering.defence),
        (commands.Damage, answering.damage),
        (commands.Cancel, answering.cancel),
        (commands.Put, roster.put),
        (commands.Import, roster.import_file),
        (commands.Remove, roster.remove),
        (commands.Harm, roster.harm),
        (commands.Heal, roster.heal),
        (commands.Orders, roster.orders),
        (commands.Configure, configuring.configure),
        (commands.LoadPreset, configuring.load_preset),
        (commands.Undo, undoing.undo),
        (commands.Redo, undoing.redo),
        remembered=True,
    ),
    **_routes(
        (commands.Compare, forecasts.compare),
        (commands.SavePreset, configuring.save_preset),
        (commands.Invite, people.invite),
        (commands.Assign, people.assign),
        (commands.Pair, people.pair),
        (commands.Revoke, people.revoke),
        (commands.ListPeople, people.list_people),
        (commands.MakeQr, people.make_qr),
        (commands.ReadHistory, reading.history),
        (commands.ReadCatalogue, reading.catalogue),
        (commands.Ping, reading.ping),
        remembered=False,
    ),
    "odds": Route(Attack, forecasts.odds, remembered=False),
}


def handle(campaign: Campaign, sender: Sender, data: dict[str, Any]) -> Refusal | None:
    """Carry out one command, and put its answer and all that follows from it in the outbox."""
    try:
        answer = _carry_out(campaign, sender, data)
    except Refusal as refusal:
        campaign.tell(refused(refusal, sender, campaign.party))
        return refusal
    answer.answers = sender
    if isinstance(answer, Job) or answer.private:  # What the whole table hears is in the outbox already.
        campaign.outbox.append(answer)
    waiting.settle(campaign)
    return None


def _carry_out(campaign: Campaign, sender: Sender, data: dict[str, Any]) -> Notice | Job:
    kind = command_type(data, ROUTES)
    route = ROUTES[kind]
    if route.remembered and (status := _status_of_repeat(campaign, sender)):
        return status
    if not sender.is_gm and route.gm_only:
        raise Forbidden(f"Only the GM may send `{kind}`.", field="type")
    if route.shape is Attack:  # Each system has its own fields, and `odds` takes the same ones.
        return route.handler(campaign, sender, validated(data | {"type": "attack"}, campaign.book.system.attack))
    return route.handler(campaign, sender, validated(data, route.shape))


def _status_of_repeat(campaign: Campaign, sender: Sender) -> Notice | None:
    for cause in sender.causes:
        for play in campaign.plays:
            if cause in play.causes:
                return prompt_notice(campaign, play, private=True)
        if receipt := campaign.ledger.receipt(cause):
            entry = receipt[0] and campaign.ledger.entry(receipt[0])
            return campaign.recalled(entry, for_party=True) if entry else campaign.unchanged(sender)
    return None
