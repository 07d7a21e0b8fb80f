import base64
import json
import os
import signal
import socket
from contextlib import closing, suppress

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from schemas import limits
from tests.support.characters import character, saved, shield
from tests.support.hardship import until, with_limits
from tests.support.mirror import whole_history
from tests.support.server import PATIENCE, Bridge
from tests.support.skirmish import ORC, hit, skirmish


def gcs_file(megabytes):
    portrait = base64.b64encode(os.urandom(megabytes * 2**20 * 3 // 4)).decode()
    sheet = saved(character(shield(), profile={"name": "Hild", "portrait": portrait}))
    return {"filename": "hild.gcs", "data": base64.b64encode(sheet).decode()}


def nested(depth):
    return "[" * depth + "]" * depth


def test_a_5_mb_character_with_a_portrait_passes_and_a_bigger_file_is_refused_in_words(bridge):
    gm = bridge.campaign("gurps4").gm
    assert gm.do("import", **gcs_file(5))["combatants"]["hild"]["hp"] == 14
    refused = gm.send("import", **gcs_file(7))
    assert (refused["code"], "too big" in refused["message"]) == ("limit", True)


@pytest.mark.parametrize(
    ("row", "rows", "words"),
    [("ab," * 999 + "\n", 2_000, "too many cells"), ('"a\n",' * 10**6, 1, "Row 2 has over 16,384 cells")],
    ids=["wide and long", "one endless row"],
)
def test_a_csv_file_of_millions_of_cells_is_refused_before_it_fills_the_memory(bridge, row, rows, words):
    assert words in bridge.campaign().gm.send("import", filename="big.csv", text="name,hp\n" + row * rows)["message"]


def test_a_player_has_a_smaller_frame(bridge):
    player = skirmish(bridge).player("Player", "hero")
    assert player.send("ping", padding="x" * limits.PLAYER_FRAME_BYTES)["code"] == "limit"


@pytest.mark.parametrize("role", ["gm", "player"])
def test_a_frame_far_over_the_limit_closes_that_socket_alone(bridge, role):
    table = skirmish(bridge)
    client = table.player("Player") if role == "player" else table.connect(table.gm_token)
    with pytest.raises(ConnectionClosed):
        client.send("ping", padding="x" * 3 * (limits.GM_FRAME_BYTES if role == "gm" else limits.PLAYER_FRAME_BYTES))
    assert table.gm.do("ping")["type"] == "pong"


def test_a_players_endless_frame_is_not_waited_for(bridge):
    player = skirmish(bridge).player("Player")
    header = b"\x81\xff" + limits.GM_FRAME_BYTES.to_bytes(8) + bytes(4)
    with suppress(OSError):
        player.socket.socket.sendall(header + b"x" * (limits.GM_FRAME_BYTES // 2))
    with pytest.raises(ConnectionClosed):
        player.expect("pong")


def test_a_gm_may_send_a_big_frame_straight_after_hello(bridge):
    table = skirmish(bridge)
    with connect(bridge.url(table.id), proxy=None) as eager:
        eager.send(json.dumps({"type": "hello", "protocol": 1, "token": table.gm_token}))
        eager.send('{"type": "ping", "id": 1' + " " * (limits.GM_FRAME_BYTES // 2) + "}")
        assert [json.loads(eager.recv(PATIENCE))["type"] for _ in range(2)] == ["welcome", "pong"]


def test_a_page_of_very_big_entries_is_cut_short_and_the_rest_follow(tmp_path):
    with Bridge(tmp_path, env=with_limits(tmp_path, PAGE_BYTES=1)) as bridge:
        table = skirmish(bridge)
        seq = table.gm.do("harm", combatant="orc", amount=1)["seq"]
        page = table.gm.do("history")
        assert ([entry["seq"] for entry in page["entries"]], page["more"]) == ([seq], True)
        assert [entry["seq"] for entry in whole_history(table.gm)] == [*range(1, seq + 1)]
        late = table.connect(table.gm_token, since=0)
        assert [entry["seq"] for entry in late.drain()] == [*range(1, seq + 1)]


def test_a_frame_of_millions_of_objects_fits_in_memory(bridge):
    gm = skirmish(bridge).gm
    gm.socket.send('{"type":"put","id":1,"combatant":{"id":"x","spares":[%s{}]}}' % ("{}," * 2_500_000))
    assert gm.answer_to(1)["code"] == "limit"


@pytest.mark.parametrize("field", ["id", "type", "combatant"])
def test_nesting_is_refused_at_every_depth(bridge, field):
    """The depths just short of what the parser refuses are the ones that could break whatever comes after it."""
    table = skirmish(bridge)
    for client in (table.gm, bridge.host()):
        for depth in (limits.NESTING, *range(940, 1001), 50_000):
            client.socket.send(json.dumps({"type": "put", "id": 1, field: "X"}).replace('"X"', nested(depth)))
            assert client.expect("error")["code"] in ("limit", "invalid")


def test_a_deeply_nested_hello_is_refused(bridge):
    for depth in range(940, 1001):
        with connect(bridge.url("anything"), proxy=None) as stranger:
            stranger.send(f'{{"type": "hello", "token": "", "protocol": {nested(depth)}}}')
            assert json.loads(stranger.recv(PATIENCE))["code"] in ("limit", "invalid")


@pytest.mark.parametrize(
    "text",
    [
        f'system = "d20"\noptions = {nested(50_000)}',
        f'system = "d20"\n{"a." * 200_000}a = 1',
        f'system = "d20"\n[options.prompt_seconds{".a" * 2_000}]',
        f'system = "d20"\noptions.prompt_seconds = 0x{"f" * 10_000}',
    ],
    ids=["arrays", "dotted key", "table", "number"],
)
def test_toml_that_is_small_but_monstrous_is_refused(bridge, text):
    gm = skirmish(bridge).gm
    assert gm.send("load-preset", text=text)["code"] in ("limit", "invalid")
    assert gm.send("import", filename="band.toml", text=text)["code"] in ("limit", "invalid")


@pytest.mark.parametrize(
    ("most", "too_much"), [("1000d6", "1001d6"), ("1d1000", "1d1001"), ("1d6+999994", "1d6+999995"), ("1", "9" * 200)]
)
def test_dice(bridge, most, too_much):
    gm, blow = skirmish(bridge).gm, {"attacker": "hero", "defender": "orc", "result": "hit"}
    assert gm.do("attack", **blow, weapon={"damage": most})["injury"] > 0
    assert gm.send("attack", **blow, weapon={"damage": too_much})["code"] in ("limit", "invalid")


def test_odds_that_would_take_too_long_are_refused(bridge):
    refused = skirmish(bridge).gm.send("odds", attacker="orc", defender="hero", weapon={"damage": "1000d1000"})
    assert refused["code"] == "limit"


def test_numbers_go_up_to_a_million(bridge):
    gm = skirmish(bridge).gm
    assert gm.do("put", combatant={"id": "titan", "hp": 1_000_000})["combatants"]["titan"]["hp"] == 1_000_000
    for hp in (1_000_001, -1_000_001, 10**30, 1e308):
        assert gm.send("put", combatant={"id": "titan", "hp": hp})["code"] == "invalid"
    gm.do("harm", combatant="hero", amount=1_000_000)
    assert gm.send("harm", combatant="hero", amount=1_000_000)["code"] == "limit"


def test_names_go_up_to_200_characters(bridge):
    gm, longest = skirmish(bridge).gm, "🛡" * 200
    assert longest in gm.do("put", combatant={"id": longest, "hp": 1})["combatants"]
    for kind, fields in {"put": {"combatant": {"id": f"{longest}!", "hp": 1}}, "invite": {"name": "x" * 10**6}}.items():
        refused = gm.send(kind, **fields)
        assert (refused["code"], len(refused["message"]) < 200) == ("invalid", True)


def test_combatants(bridge):
    table = bridge.campaign()
    horde = {"filename": "horde.csv", "text": "name,hp\nRat,1"}
    assert len(table.gm.do("import", **horde, count=limits.COMBATANTS)["combatants"]) == limits.COMBATANTS
    assert table.gm.send("put", combatant=ORC)["code"] == "limit"
    assert table.gm.send("import", **horde)["code"] == "limit"
    removal = table.gm.do("remove", combatant="rat-1")["seq"]
    table.gm.do("put", combatant=ORC)
    assert table.gm.send("undo", seq=removal)["code"] == "limit"
    assert len(table.state()) == limits.COMBATANTS


def test_queued_attacks(bridge):
    table = skirmish(bridge)
    table.player("Player", "hero")
    asked, *queued, refused = [table.gm.send("attack", **hit()) for _ in range(limits.QUEUED_ON_ONE_DEFENDER + 2)]
    assert (asked["type"], {one["type"] for one in queued}, refused["code"]) == ("prompt", {"queued"}, "limit")
    assert table.gm.do("attack", **hit(defender="ally"))["type"] == "resolved"


def test_waiting_attacks_in_a_campaign(bridge):
    targets = [f"rat-{number}" for number in range(10)]
    gm = bridge.campaign(combatants=[ORC, *({"id": who, "hp": 1} for who in targets)]).gm
    for who in targets * (limits.WAITING_IN_A_CAMPAIGN // len(targets)):
        gm.do("attack", attacker="orc", defender=who, ask_rolls=["attack"])
    assert gm.send("attack", attacker="orc", defender="rat-0", ask_rolls=["attack"])["code"] == "limit"


def test_tokens(bridge):
    gm = bridge.campaign().gm
    for number in range(limits.PEOPLE - 1):
        gm.do("invite", name=f"Player {number}")
    assert gm.send("invite", name="One more")["code"] == "limit"


def test_connections_of_one_token(bridge):
    table = skirmish(bridge)
    token = table.gm.do("invite", name="Player")["token"]
    *admitted, refused = [table.connect(token).welcome for _ in range(limits.CONNECTIONS_PER_TOKEN + 1)]
    assert ({welcome["type"] for welcome in admitted}, refused["code"]) == ({"welcome"}, "limit")
    assert table.connect(table.gm_token).welcome["type"] == "welcome"


def test_connections_in_all(tmp_path):
    with Bridge(tmp_path, env=with_limits(tmp_path, CONNECTIONS=3)) as bridge:
        hosts = [bridge.host() for _ in range(3)]
        with pytest.raises(InvalidStatus, match="503"):
            bridge.host()
        assert [host.do("ping")["type"] for host in hosts] == ["pong"] * 3


def test_time_to_say_hello(tmp_path):
    with (
        Bridge(tmp_path, env=with_limits(tmp_path, HELLO_SECONDS=0)) as bridge,
        connect(bridge.url("anything"), proxy=None) as shy,
    ):
        assert json.loads(shy.recv(PATIENCE))["code"] == "limit"


def test_time_to_open_a_websocket(tmp_path):
    with (
        Bridge(tmp_path, env=with_limits(tmp_path, HANDSHAKE_SECONDS=0)) as bridge,
        closing(socket.create_connection(("127.0.0.1", bridge.port), PATIENCE)) as mute,
    ):
        assert mute.recv(1) == b""


def test_commands_a_second(tmp_path):
    with Bridge(tmp_path, "--rate-limit", "1") as bridge:
        table = bridge.campaign(combatants=[ORC | {"hp": 5000}])
        gm = table.connect(table.gm_token)
        table.gm.close()
        causes = [gm.post("harm", combatant="orc", amount=1) for _ in range(limits.COMMAND_BURST + 100)]
        codes = [gm.answer_to(cause).get("code") for cause in causes]
        assert codes == [None] * limits.COMMAND_BURST + ["limit"] * 100
        assert table.state()["orc"]["hp"] == 5000 - limits.COMMAND_BURST
        bridge.skip(1)
        assert [gm.send("ping")["type"] for _ in range(2)] == ["pong", "error"]


def test_a_flood_does_not_keep_another_table_waiting_for_its_end(bridge):
    noisy, quiet = skirmish(bridge), skirmish(bridge)
    bridge.process.send_signal(signal.SIGSTOP)  # So that the whole flood has arrived first.
    flood = [noisy.gm.post("harm", combatant="orc", amount=1) for _ in range(900)]
    blow = quiet.gm.post("attack", **hit())
    bridge.process.send_signal(signal.SIGCONT)

    assert quiet.gm.answer_to(blow)["injury"] == 6
    until(lambda: f'"{flood[-1]}"' in bridge.log())
    assert bridge.log().index(f'"{blow}"') < bridge.log().index(f'"{flood[len(flood) // 2]}"')


def test_an_idle_campaign_leaves_memory_and_comes_back_whole(tmp_path):
    with Bridge(tmp_path) as bridge:
        table = skirmish(bridge)
        table.gm.do("attack", **hit())
        table.gm.do("attack", attacker="orc", defender="ally", ask_rolls=["attack"])
        before = table.connect(table.gm_token).welcome
        bridge.hang_up()
        until(lambda: bridge.skip(limits.IDLE_SECONDS) or "unloaded" in bridge.log())
        assert table.connect(table.gm_token).welcome == before
