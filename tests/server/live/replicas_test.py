"""deploy/nginx.conf, with only its addresses and folders changed, in front of two real replicas."""

import asyncio
import json
import os
import re
import ssl
import subprocess
from collections import Counter
from pathlib import Path

from harness import HOST, Connection, await_listening, free_port, request, running, serving

CLIENTS = 32
REQUESTS_EACH = 60


def configure(folder, port, first, second):
    subject = ["-subj", "/CN=localhost", "-addext", f"subjectAltName=IP:{HOST}"]
    files = ["-keyout", folder / "key.pem", "-out", folder / "certificate.pem"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-quiet", *subject, *files], check=True
    )
    folders = "".join(
        f"{kind}_temp_path {folder};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    text = (Path(__file__).parents[3] / "deploy/nginx.conf").read_text()
    changes = {
        "listen 443": f"listen {HOST}:{port}",
        ":8722 ": f":{first} ",
        ":8723 ": f":{second} ",
        "http {": "http {" + folders,
    }
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    return ssl.create_default_context(cafile=folder / "certificate.pem")


async def load_and_stop(replica, port, tls):
    statuses = Counter()

    async def client():
        connection = Connection(port, tls)
        for _ in range(REQUESTS_EACH):
            status, body = await connection.ask(
                request("/v1/detect?key=sesame", {"texts": ["You are an idiot."]})
            )
            statuses[status if status != 200 else json.loads(body)["results"][0]["toxic"]] += 1
            if statuses.total() == CLIENTS * REQUESTS_EACH // 3:
                _, metrics = await Connection(replica.port).ask(request("/metrics?key=sesame"))
                assert re.search(rb'verdict="toxic"} [1-9]', metrics), "the replica had no share"
                replica.terminate()
        connection.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return statuses


def test_no_request_is_lost_when_replicas_stop_in_turn(tmp_path):
    flags = ["--api-key", "sesame", "--rate-limit", "0", "--threads", "1", "--queue-seconds", "60"]
    port = free_port()
    with serving(*flags) as first, serving(*flags) as second:
        tls = configure(tmp_path, port, first.port, second.port)
        options = ["-e", "stderr", "-g", "daemon off;" + ("user root;" if os.geteuid() == 0 else "")]
        with running(["nginx", "-p", tmp_path, "-c", tmp_path / "nginx.conf", *options]) as nginx:
            asyncio.run(await_listening(nginx, port))
            assert asyncio.run(load_and_stop(first, port, tls)) == {True: CLIENTS * REQUESTS_EACH}
            assert first.wait(30) == 0
            with serving(*flags, port=first.port):
                assert asyncio.run(load_and_stop(second, port, tls)) == {True: CLIENTS * REQUESTS_EACH}
    assert "sesame" not in (tmp_path / "access.log").read_text()
