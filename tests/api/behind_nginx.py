"""Puts a site behind deploy/nginx.conf. test_nginx.py runs it in a network of its own."""

import ctypes
import json
import socket
import ssl
import struct
import subprocess
import sys
import time
from pathlib import Path

import requests
import trustme
from harness import ROOT, Site, eventually

SO_ATTACH_FILTER = 26


def own_network():
    """The kernel's settings are those of deploy/sysctl.conf, on loopback alone."""
    assert not Path("/proc/net/route").read_text().splitlines()[1:], "not a new network"
    subprocess.check_call(["ip", "link", "set", "lo", "up"])
    for line in (ROOT / "deploy/sysctl.conf").read_text().splitlines():
        if not line.startswith("#"):
            name, value = line.split(" = ")
            assert name.startswith("net.ipv4.tcp_")
            Path("/proc/sys", *name.split(".")).write_text(value)


def start_nginx(folder, site):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    both = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    both.write_to_path(folder / "fullchain.pem")
    both.write_to_path(folder / "privkey.pem")
    server = (ROOT / "deploy/nginx.conf").read_text()
    server = server.replace("/etc/ssl/khagan", str(folder))
    server = server.replace("http://127.0.0.1:8080", site.url)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; user root root; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {temporary}\n{server} }}"
    )
    nginx = subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"])
    eventually((folder / "pid").exists)
    return nginx


def vanish(connection):
    """From now on the socket drops every packet, like a machine whose cable is pulled."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(drop_all))
    connection.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


def seconds_to_notice(site, authority):
    ann, ben = site.user(), site.user()
    game = ann.start(ben)
    context = ssl.create_default_context(cafile=authority)

    def stream(user):
        plain = socket.create_connection(("127.0.0.1", 443))
        connection = context.wrap_socket(plain, server_hostname="127.0.0.1")
        connection.sendall(
            f"GET /api/board/game/stream/{game} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {user.token}\r\n\r\n".encode()
        )
        assert b"200 OK" in connection.recv(4096)
        return connection

    with stream(ann) as hers, stream(ben):
        eventually(lambda: site.table(game)["connected"] == [True, True])
        vanish(hers)
        began = time.monotonic()
        eventually(lambda: site.table(game)["connected"] == [False, True])
        return time.monotonic() - began


def uploads(site, authority):
    """How each route answers a body of the size that is its own limit."""
    token = {"Authorization": f"Bearer {site.user().token}"}

    def post(route, body):
        url = f"https://127.0.0.1/site/pgn/{route}"
        return requests.post(url, body, headers=token, verify=authority).status_code

    return [post("read", "1. e4 *".rjust(4 << 20)), post("write", "[]".rjust(12 << 20))]


def main(folder):
    own_network()
    site, authority = Site(folder / "site"), str(folder / "authority.pem")
    nginx = None
    try:
        nginx = start_nginx(folder, site)
        print(json.dumps(uploads(site, authority)), flush=True)
        print(seconds_to_notice(site, authority))
    finally:
        site.kill()
        if nginx:
            nginx.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
