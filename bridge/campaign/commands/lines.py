"""The command that forms a line."""

from collections import Counter

from bridge.campaign.campaign import Campaign
from bridge.campaign.change import Change
from bridge.campaign.commands.route import Route
from bridge.campaign.outbox import Notice, Sender
from engine.resolution import Resolution
from schemas.combatant import Combatant
from schemas.commands import Form
from schemas.errors import Forbidden, Invalid


def form(campaign: Campaign, sender: Sender, command: Form) -> Notice:
    line = [campaign.combatant(who, sender, "line") for who in command.line]
    check_no_repeats(command.line, "line")
    if sender.is_gm:
        formed = campaign.resolver().form(command.line, apart=command.apart)
    elif command.apart:
        raise Forbidden("Only the GM can break up a line. To step out, list your own alone.", field="apart")
    else:
        formed = _by_a_player(campaign, sender, line)
    return (
        campaign.record(Change.of(sender, command, formed, trusted=sender.is_gm))
        if formed.sheets
        else campaign.unchanged(sender)
    )


def check_no_repeats(ids: list[str], field: str) -> None:
    for who, times in Counter(ids).items():
        if times > 1:
            raise Invalid(f"{who!r} is in `{field}` more than once. List each combatant once.", field=field)


def _by_a_player(campaign: Campaign, sender: Sender, line: list[Combatant]) -> Resolution:
    own = sender.person.combatants
    if len(line) == 1 and line[0].id in own:
        return campaign.resolver().form([line[0].id])
    if line[-1].id in own and _is_a_party_line(campaign, line[:-1], line[-1]):
        return campaign.resolver().join(line[-1].id, line[-2].id, "right")
    if line[0].id in own and _is_a_party_line(campaign, line[1:], line[0]):
        return campaign.resolver().join(line[0].id, line[1].id, "left")
    raise Forbidden(
        "A player can step out of a line, or join a party line: list that whole line, with your own at one end.",
        field="line",
    )


def _is_a_party_line(campaign: Campaign, listed: list[Combatant], newcomer: Combatant) -> bool:
    if not (listed and (line := listed[0].line) and all(map(campaign.party.includes, listed))):
        return False
    in_sight = [sheet.state for sheet in campaign.sheets.values() if not sheet.state.hidden]
    places = sorted((who.line.place, who.id) for who in in_sight if who.line and who.line.id == line.id)
    return [who for _, who in places if who != newcomer.id] == [who.id for who in listed]


ROUTES = [Route(Form, form)]
