"""soak.py [SECONDS]: 1,000 connections at ten times the server's capacity, some slow and some vanishing.

Every request must get the answer that it gets alone, or a 429. With --races, as under ThreadSanitizer,
the load is lighter, and memory and waiting times are not judged.
"""

import asyncio
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from statistics import median

from harness import Connection, percentile, request, serving

RACES = "--races" in sys.argv
SECONDS = float(next((argument for argument in sys.argv[1:] if argument != "--races"), 600))
SHORT_CLIENTS, SLOW_CLIENTS, VANISHING_CLIENTS, LONG_CLIENTS = (80, 8, 8, 4) if RACES else (900, 50, 30, 20)
LONG_BYTES = 70_000 if RACES else 1 << 20
MOST_MB = 300

# Rude and long, so that no window exits early and one client process can offer ten times the capacity.
comments = [f"Reply {n}. " + "You are an idiot, and a stupid moron too. " * (10 + n) for n in range(20)]
shorts = [request("/v1/detect", {"texts": [text]}) for text in comments]
shorts += [
    request(
        "/v1alpha1/comments:analyze", {"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}}
    )
    for text in comments
]
long = request("/v1/detect", {"texts": [("You are an idiot. It is a fine day. " * 30_000)[:LONG_BYTES]]})


class Soak:
    def __init__(self, server):
        self.server = server
        self.random = random.Random(1)
        self.counts = Counter()
        self.waits = []
        self.memory = []

    async def prepare(self):
        connection = Connection(self.server.port)
        self.answers = {data: await connection.ask(data) for data in [*shorts, long]}
        assert all(status == 200 for status, _ in self.answers.values())
        connection.close()
        self.end = time.monotonic() + 3
        await asyncio.gather(*(self.ask_repeatedly("measuring", shorts, 0) for _ in range(16)))
        self.capacity = self.counts.pop(("measuring", 200)) / 3
        self.end = time.monotonic() + SECONDS

    def running(self):
        return time.monotonic() < self.end

    def judge(self, kind, data, reply):
        assert reply[0] == 429 or reply == self.answers[data], f"{kind}: {reply[0]} {reply[1][:200]}"
        self.counts[kind, reply[0]] += 1

    async def ask_repeatedly(self, kind, choices, interval):
        await asyncio.sleep(self.random.uniform(0, interval))
        with closing(Connection(self.server.port)) as connection:
            while self.running():
                data, start = self.random.choice(choices), time.monotonic()
                reply = await connection.ask(data)
                self.judge(kind, data, reply)
                if kind == "short" and reply[0] == 200:
                    self.waits.append(time.monotonic() - start)
                await asyncio.sleep(start + interval - time.monotonic())

    async def trickle(self):
        connection = Connection(self.server.port)
        while self.running():
            data = self.random.choice(shorts)
            for start in range(0, len(data), 100):
                await connection.send(data[start : start + 100])
                await asyncio.sleep(0.3)
            self.judge("slow", data, await connection.receive())
        connection.close()

    async def vanish_repeatedly(self):
        connection = Connection(self.server.port)
        while self.running():
            data = self.random.choice([*shorts[:4], long])
            await connection.send(data[: self.random.choice([20, len(data) // 2, len(data)])])
            await asyncio.sleep(self.random.uniform(0, 2))
            connection.close()
            self.counts["vanished", 0] += 1

    async def watch(self):
        connection = Connection(self.server.port)
        while self.running():
            assert (await connection.ask(request("/metrics")))[0] == 200
            kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.server.pid)])
            self.memory.append(int(kilobytes) / 1000)
            await asyncio.sleep(1)
        connection.close()

    async def run(self):
        await self.prepare()
        interval = SHORT_CLIENTS / (15 * self.capacity)  # clients that wait for an answer offer less
        clients = [self.ask_repeatedly("short", shorts, interval) for _ in range(SHORT_CLIENTS)]
        clients += [self.trickle() for _ in range(SLOW_CLIENTS)]
        clients += [self.vanish_repeatedly() for _ in range(VANISHING_CLIENTS)]
        clients += [asyncio.create_task(self.watch())]
        # Long texts that are still queued at the end leave, as their clients would.
        patient = [asyncio.create_task(self.ask_repeatedly("long", [long], 1)) for _ in range(LONG_CLIENTS)]
        await asyncio.wait_for(asyncio.gather(*clients), SECONDS + 300)
        for task in patient:
            if task.done():
                task.result()

    def report(self):
        offered = (self.counts["short", 200] + self.counts["short", 429]) / SECONDS
        third = len(self.memory) // 3
        middle, last = median(self.memory[third : 2 * third]), median(self.memory[2 * third :])
        print(
            f"capacity {self.capacity:.0f} a second; offered {offered:.0f} ({offered / self.capacity:.1f}x)"
        )
        for (kind, status), count in sorted(self.counts.items()):
            print(f"  {kind} {status or ''}: {count}")
        print(f"short answers: median {median(self.waits):.2f} s, p99 {percentile(self.waits, 0.99):.2f} s")
        print(f"memory: peak {max(self.memory):.0f} MB; middle third {middle:.0f}, last third {last:.0f}")
        if RACES:
            return
        assert offered >= 10 * self.capacity, "the clients could not offer ten times the capacity"
        assert self.counts["short", 200] / SECONDS > self.capacity / 4, "short requests were starved"
        assert max(self.memory) < MOST_MB and last < 1.1 * middle, "memory is not flat under 300 MB"


with serving(*(["--threads", "3", "--queue-requests", "32"] if RACES else [])) as server:
    soak = Soak(server)
    asyncio.run(soak.run())
    soak.report()
