"""soak.py [SECONDS]: 1,000 connections at ten times the server's capacity, some slow and some vanishing.

Every request must get the answer that it gets alone, or a 429: short ones quickly, and long ones while the
load lasts. With --races, as under ThreadSanitizer, the load is lighter, and memory and times are not judged.
"""

import asyncio
import random
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from contextlib import closing
from statistics import median

from harness import Connection, percentile, request, serving

RACES = "--races" in sys.argv
SECONDS = float(next((argument for argument in sys.argv[1:] if argument != "--races"), 600))
SHORT_CLIENTS, SLOW_CLIENTS, VANISHING_CLIENTS, LONG_CLIENTS = (80, 8, 8, 4) if RACES else (900, 50, 30, 20)
LONG_BYTES = 70_000 if RACES else 1 << 20
MEDIUM_CLIENTS = 2 if RACES else 10
MOST_MB = 300
# Seconds, for the 99th percentile. Each is a few times the wait to which the server admits such a request.
PATIENCE = {
    ("short", 200): 1.5,
    ("short", 429): 0.5,
    ("medium", 200): 15,
    ("long", 200): 90,
    ("long", 429): 2,
}

# Rude and long, so that no window exits early and one client process can offer ten times the capacity.
comments = [f"Reply {n}. " + "You are an idiot, and a stupid moron too. " * (10 + n) for n in range(20)]
shorts = [request("/v1/detect", {"texts": [text]}) for text in comments]
shorts += [
    request(
        "/v1alpha1/comments:analyze", {"comment": {"text": text}, "requestedAttributes": {"TOXICITY": {}}}
    )
    for text in comments
]
medium = request("/v1/detect", {"texts": comments * (1 if RACES else 2)})
long = request("/v1/detect", {"texts": [("You are an idiot. It is a fine day. " * 30_000)[:LONG_BYTES]]})


class Soak:
    def __init__(self, server):
        self.server = server
        self.random = random.Random(1)
        self.counts = Counter()
        self.waits = defaultdict(list)
        self.long_under_load = 0
        self.memory = []

    async def prepare(self):
        connection = Connection(self.server.port)
        self.answers = {data: await connection.ask(data) for data in [*shorts, medium, long]}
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
                self.waits[kind, reply[0]].append(time.monotonic() - start)
                self.long_under_load += (kind, reply[0]) == ("long", 200) and self.running()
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
        clients += [self.ask_repeatedly("medium", [medium], 0.5) for _ in range(MEDIUM_CLIENTS)]
        clients += [self.ask_repeatedly("long", [long], 1) for _ in range(LONG_CLIENTS)]
        await asyncio.wait_for(asyncio.gather(self.watch(), *clients), SECONDS + 300)

    def report(self):
        offered = (self.counts["short", 200] + self.counts["short", 429]) / SECONDS
        third = len(self.memory) // 3
        middle, last = median(self.memory[third : 2 * third]), median(self.memory[2 * third :])
        # The system's own high-water mark, which samples would miss. The server has ended by now.
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
            1e6 if sys.platform == "darwin" else 1e3
        )
        print(
            f"capacity {self.capacity:.0f} a second; offered {offered:.0f} ({offered / self.capacity:.1f}x)"
        )
        for (kind, status), count in sorted(self.counts.items()):
            waits = self.waits[kind, status]
            times = f"; median {median(waits):.3f} s, p99 {percentile(waits, 0.99):.3f} s" if waits else ""
            print(f"  {kind} {status or ''}: {count}{times}")
        print(f"long texts finished under load: {self.long_under_load}")
        print(f"memory: peak {peak:.0f} MB; middle third {middle:.0f}, last third {last:.0f}")
        assert all(self.counts[kind, 200] for kind in ["short", "medium", "long"]), (
            "one size was never served"
        )
        if RACES:
            return
        assert offered >= 10 * self.capacity, "the clients could not offer ten times the capacity"
        assert self.counts["short", 200] / SECONDS > self.capacity / 4, "short requests were starved"
        assert self.long_under_load >= SECONDS // 60, "long texts were starved"
        for outcome, seconds in PATIENCE.items():
            assert percentile(self.waits[outcome] or [0], 0.99) < seconds, f"{outcome} took too long"
        assert peak < MOST_MB and last < 1.1 * middle, "memory is not flat under 300 MB"


with serving(*(["--threads", "3", "--queue-seconds", "0.05"] if RACES else [])) as server:
    soak = Soak(server)
    asyncio.run(soak.run())
soak.report()
