import pytest

from tests.support.javascript import call, evaluate

STANDS_IN_FOR_A_SOCKET = """(async () => {
    const sent = [], heard = [];
    const socket = { send: (frame) => sent.push(JSON.parse(frame).type), close() {} }, open = () => socket;
    const connection = new Connection({ token: "t", open }, { onMessage: (message) => heard.push(message.type) });
    const answer = connection.send({ type: "ping", id: 1 });
    await null;
    socket.onopen();
    for (const message of $[0]) socket.onmessage?.({ data: JSON.stringify(message) });
    const result = { sent, heard, status: connection.status, answer: await answer };
    connection.close();
    return result;
})()"""


def connected(*messages):
    return evaluate("clients/shared/connection.js", STANDS_IN_FOR_A_SOCKET, messages)


def test_a_command_waits_for_the_welcome_and_an_entry_is_heard_once():
    entry, pong = {"type": "changed", "seq": 1, "combatants": {}}, {"type": "pong", "cause": 1}
    result = connected({"type": "welcome", "seq": 0}, entry, entry, pong)
    assert result == {
        "sent": ["hello", "ping"],
        "heard": ["welcome", "changed", "pong"],
        "status": "online",
        "answer": pong,
    }


def test_a_refused_token_ends_the_connection_and_answers_what_was_waiting():
    refusal = {"type": "error", "code": "forbidden", "message": "No."}
    assert connected(refusal) == {"sent": ["hello"], "heard": [], "status": "refused", "answer": refusal}


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("ws://127.0.0.1:8765/ws/abc#t0ken", "ws://127.0.0.1:8765/ws/abc"),
        ('Paste this: "wss://example.org/shields/ws/abc/#t0ken"\n', "wss://example.org/shields/ws/abc"),
        ("http://127.0.0.1:8765/#host=t0ken", None),
    ],
)
def test_a_pairing_string_is_found_in_whatever_was_pasted(text, url):
    assert call("clients/shared/connection.js", "parsePairing", text) == (url and {"url": url, "token": "t0ken"})


@pytest.mark.parametrize(
    ("weapon", "kinds"),
    [
        ({"save": "half", "kind": "breath", "inflicts": {"save": "poison"}}, ["breath"]),
        ({"save": "half", "kind": "breath", "dc": 12}, []),
        ({"inflicts": {"save": "poison"}}, ["poison"]),
        ({"inflicts": {"save": "poison", "dc": 12}}, []),
    ],
)
def test_only_the_saves_that_an_attack_needs_are_asked_for(weapon, kinds):
    missing = call("console/table/missing-saves.js", "missingSaves", [{"weapons": [weapon]}], [{"id": "ann"}])
    assert [one["kind"] for one in missing] == kinds
