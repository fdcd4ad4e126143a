"""Starts `barb serve` on loopback, and speaks just enough HTTP to load it cheaply."""

import asyncio
import contextlib
import json
import os
import resource
import socket
import subprocess

BARB = os.environ.get("BARB_PROGRAM", "build/bin/barb")
HOST = "127.0.0.1"

_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def serving(*arguments, port=0):
    """Gives the process, with its `port`. It must end cleanly, which a sanitizer's finding prevents."""
    with running(
        [BARB, "serve", "--port", str(port), *arguments], stdout=subprocess.PIPE, text=True
    ) as process:
        process.port = int(process.stdout.readline().rsplit(":", 1)[1])
        yield process
    assert process.returncode == 0, f"barb serve ended with status {process.returncode}"


def free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def request(path, body=None):
    payload = b"" if body is None else json.dumps(body).encode()
    head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: {HOST}\r\n"
    return (
        f"{head}Content-Type: application/json\r\nContent-Length: {len(payload)}\r\n\r\n".encode() + payload
    )


class Connection:
    """Reconnects when the server has said that it will close."""

    def __init__(self, port, tls=None):
        self.port, self.tls, self.writer = port, tls, None

    async def send(self, data):
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection(HOST, self.port, ssl=self.tls)
        self.writer.write(data)
        await self.writer.drain()

    async def receive(self):
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        body = await self.reader.readexactly(int(head.split(b"content-length:")[1].split(b"\r")[0]))
        if b"connection: close" in head:
            self.close()
        return int(head[9:12]), body

    async def ask(self, data):
        await self.send(data)
        return await self.receive()

    def close(self):
        if self.writer is not None:
            self.writer.transport.abort()
        self.writer = None


async def await_listening(process, port):
    for _ in range(3000):
        assert process.poll() is None, f"{process.args[0]} ended"
        with contextlib.suppress(ConnectionRefusedError), socket.create_connection((HOST, port)):
            return
        await asyncio.sleep(0.1)
    raise TimeoutError(f"{process.args[0]} never listened")


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]
