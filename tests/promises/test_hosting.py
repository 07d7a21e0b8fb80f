import json
import re
import socket
import ssl
import subprocess
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest

from tests.support.hardship import until
from tests.support.programs import ROOT, program
from tests.support.server import Bridge, Client, shieldwall
from tests.support.skirmish import hit, skirmish

NGINX = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fast; uwsgi_temp_path uw; scgi_temp_path sc;
    include site.conf;
}
"""


def fetch(address, certificate):
    return build_opener(ProxyHandler({}), HTTPSHandler(context=certificate.trust())).open(address).read()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def nginx(bridge, certificate, tmp_path):
    """The manual's own set-up, with only its ports and its certificate changed. Gives its host and port."""
    (site,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8765": f":{bridge.port}",
        r"/etc/\S+/fullchain.pem": str(certificate.file),
        r"/etc/\S+/privkey.pem": str(certificate.key),
    }
    for pattern, replacement in changes.items():
        site, found = re.subn(pattern, replacement, site)
        assert found == 1, pattern
    (tmp_path / "site.conf").write_text(site)
    (tmp_path / "nginx.conf").write_text(NGINX)
    command = [program("nginx", "/usr/sbin/nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            until(lambda: listens(port))
            yield f"127.0.0.1:{port}"
        finally:
            process.terminate()


def test_a_certificate_gives_https_and_wss(tmp_path, certificate):
    with Bridge(tmp_path, certificate=certificate) as bridge:
        table = skirmish(bridge)
        assert bridge.url().startswith("wss://")
        assert table.gm.do("attack", **hit())["injury"] == 6
        assert fetch(f"{bridge.address}/health", certificate) == b"ok\n"
        with pytest.raises(ssl.SSLCertVerificationError):
            Client(bridge.url(table.id), table.gm_token)

        (roster := tmp_path / "band.csv").write_text("name,hp\nWolf,5")
        assert shieldwall("import", roster, "--campaign", table.id, "--data", bridge.data).returncode == 0
        assert table.state()["wolf"]["hp"] == 5


@pytest.mark.parametrize("key", ["missing.pem", "notes.txt"])
def test_a_bad_key_is_refused_in_one_line(tmp_path, certificate, key):
    (tmp_path / "notes.txt").write_text("Not a key.")
    tls = ["--tls-cert", certificate.file, "--tls-key", tmp_path / key]
    run = shieldwall("serve", "--data", tmp_path, "--port", 0, *tls)
    (line,) = run.stderr.splitlines()
    assert (run.returncode, run.stdout, "--tls-key" in line) == (1, "", True)
    assert line.endswith(f"{tmp_path / key}.")
    assert (str(certificate.file) in line) == (key != "missing.pem")


def test_the_manuals_nginx_set_up_carries_pages_play_and_big_files(bridge, certificate, nginx, tmp_path):
    table = skirmish(bridge)
    assert b"<title>Shieldwall</title>" in fetch(f"https://{nginx}/", certificate)
    manifest = json.loads(fetch(f"https://{nginx}/downloads/foundry/module.json", certificate))
    assert manifest["download"] == f"https://{nginx}/downloads/shieldwall-foundry.zip"

    gm = Client(f"wss://{nginx}/ws/{table.id}", table.gm_token, ssl=certificate.trust())
    assert gm.do("attack", **hit())["injury"] == 6
    assert "wolf" in gm.do("import", filename="band.csv", text="name,hp\nWolf,5" + "\n" * 2_000_000)["combatants"]
    gm.close()
    until(lambda: table.id in (tmp_path / "access.log").read_text())
    assert table.gm_token not in (tmp_path / "access.log").read_text()
