"""bench.py DATA PEERS: `barb serve` beside two models behind FastAPI. docs/server.md gives the method."""

import asyncio
import contextlib
import csv
import os
import random
import sys
import time
from pathlib import Path

from harness import Connection, await_listening, free_port, percentile, request, running, serving

THREADS = os.environ.get("BARB_THREADS", "1")
COMMENTS = int(os.environ.get("BARB_COMMENTS", "400"))
CONNECTIONS = 8
ROUNDS = 4
LATENCY_SECONDS = 10
PEERS = {
    "toxic-bert": "toxic-bert, fp32 PyTorch, FastAPI",
    "minilm": "MiniLM 6x384, int8 onnxruntime, FastAPI",
}


def comments(data):
    """Talk-page comments that no model of ours trains on, of which every tenth is toxic."""
    with open(data / "wiki_jigsaw/sixlabel_fastbert_val.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    random.Random(0).shuffle(rows)
    texts = {label: [row["comment_text"] for row in rows if row["toxic"] == label] for label in "01"}
    return [texts["1" if index % 10 == 0 else "0"].pop() for index in range(COMMENTS)]


async def seconds_for(port, requests):
    queue = iter(requests)

    async def client():
        connection = Connection(port)
        for data in queue:
            assert (await connection.ask(data))[0] == 200
        connection.close()

    start = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(CONNECTIONS)))
    return time.perf_counter() - start


async def latencies(port, requests, rate):
    """Poisson arrivals that do not wait for answers, each timed from when it was due."""
    idle, tasks, chance = [], [], random.Random(0)

    async def timed(data, due):
        connection = idle.pop() if idle else Connection(port)
        assert (await connection.ask(data))[0] == 200
        idle.append(connection)
        return time.perf_counter() - due

    due = time.perf_counter()
    for index in range(int(rate * LATENCY_SECONDS)):
        due += chance.expovariate(rate)
        await asyncio.sleep(due - time.perf_counter())
        tasks.append(asyncio.create_task(timed(requests[index % len(requests)], due)))
    return await asyncio.gather(*tasks)


async def report_latency(title, port, requests, capacity):
    connection, alone = Connection(port), []
    for data in requests:
        start = time.perf_counter()
        assert (await connection.ask(data))[0] == 200
        alone.append(time.perf_counter() - start)
    connection.close()
    waits = await latencies(port, requests, capacity / 2)
    times = [percentile(waits, 0.5), percentile(waits, 0.99), percentile(alone, 0.99)]
    print(f"| {title} | {capacity / 2:.0f} a second |", *(f"{1000 * each:.1f} ms |" for each in times))


async def main(data, peers):
    requests = [request("/v1/detect", {"texts": [text]}) for text in comments(data)]
    with contextlib.ExitStack() as stack:
        ours = stack.enter_context(serving("--threads", THREADS, "--device", "cpu")).port
        ports = {"`barb serve`": ours}
        for name, title in PEERS.items():
            ports[title] = free_port()
            command = [
                sys.executable,
                Path(__file__).with_name("peer.py"),
                name,
                str(ports[title]),
                THREADS,
                peers,
            ]
            await await_listening(stack.enter_context(running(command)), ports[title])
        for port in ports.values():
            await seconds_for(port, requests[:CONNECTIONS])
        # The servers take turns, so that each meets the same load on the machine.
        totals = dict.fromkeys(ports, 0)
        for part in range(ROUNDS):
            for title, port in ports.items():
                totals[title] += await seconds_for(port, requests[part::ROUNDS])

    print(f"{COMMENTS} comments, a tenth toxic, one a request; {THREADS} thread(s) for each model\n")
    print("| Server | Requests a second | Barb's lead |\n|---|---|---|")
    for title, total in totals.items():
        print(f"| {title} | {COMMENTS / total:.1f} | {total / totals['`barb serve`']:.1f}x |")

    print("\n| Threads | Half load | Median | p99 | p99 with no other request |\n|---|---|---|---|---|")
    for title, flags in {THREADS: ["--threads", THREADS], "one a core, the default": []}.items():
        with serving("--device", "cpu", *flags) as server:
            await seconds_for(server.port, requests)
            capacity = ROUNDS * COMMENTS / await seconds_for(server.port, requests * ROUNDS)
            await report_latency(title, server.port, requests, capacity)


asyncio.run(main(Path(sys.argv[1]), sys.argv[2]))
