"""gpu.py FILE: the default bundle on CUDA beside the CPU, for parity and throughput."""

import json
import subprocess
import sys
import time

from harness import BARB


def scan(device, *arguments):
    start = time.perf_counter()
    output = subprocess.check_output([BARB, "scan", "--format", "jsonl", "--device", device, *arguments])
    return [json.loads(line) for line in output.splitlines()], time.perf_counter() - start


def spans_on(device):
    _, start_up = scan(device, "Hello.")
    results, seconds = scan(device, "--input", sys.argv[1])
    print(f"{device}: {len(results) / (seconds - start_up):.0f} posts a second")
    return [[(span["start"], span["end"]) for span in result["spans"]] for result in results]


same = [on_cuda == on_cpu for on_cuda, on_cpu in zip(spans_on("cuda"), spans_on("cpu"), strict=True)]
print(f"the same spans on {sum(same)} of {len(same)} posts")
# CUDA runs the same weights with unquantised activations, which moves a few words across the threshold.
assert sum(same) >= 0.97 * len(same)
