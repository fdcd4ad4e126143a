"""Pipes a million CSV rows through `barb scan`, which must answer each in under 300 MB."""

import resource
import subprocess
import sys
import threading

from harness import BARB

ROWS = 1_000_000


def feed(pipe):
    with pipe:
        pipe.write(b"id,text\n")
        for row in range(ROWS):
            comment = "You are an idiot." if row % 10 == 0 else "Thanks,\nsee you there."
            pipe.write(f'{row},"{comment} {row}"\n'.encode())


with subprocess.Popen(
    [BARB, "scan", "--format", "jsonl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
) as scan:
    threading.Thread(target=feed, args=[scan.stdin]).start()
    in_order = sum(line.endswith(b'"row":{"id":"%d"}}\n' % row) for row, line in enumerate(scan.stdout))
megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
    1e6 if sys.platform == "darwin" else 1e3
)
print(f"{in_order} results in order; peak memory {megabytes:.0f} MB")
assert scan.returncode == 0 and in_order == ROWS and megabytes < 300
