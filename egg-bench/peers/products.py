#!/usr/bin/env python3
"""Times the matrix product x W' with JMH, and with NumPy's and PyTorch's BLAS, on one thread.

Prints GFLOP/s at the best of five half-second rounds, and ours over the faster peer's.
"""
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(name, None)

import numpy
import threadpoolctl
import torch

CLASSPATH = str(Path(__file__).resolve().parent.parent / "target" / "lib" / "*")


def best_seconds(work):
    rounds = []
    for _ in range(5):
        count, start = 0, time.perf_counter()
        while time.perf_counter() - start < 0.5:
            work()
            count += 1
        rounds.append((time.perf_counter() - start) / count)
    return min(rounds)


def main():
    threadpoolctl.threadpool_limits(1)
    torch.set_num_threads(1)
    print("#", [(pool["internal_api"], pool["version"], pool.get("architecture")) for pool in threadpoolctl.threadpool_info()])
    with tempfile.NamedTemporaryFile() as report:
        subprocess.run(["java", "-cp", CLASSPATH, "org.openjdk.jmh.Main", "ProductBenchmark", "-rf", "json", "-rff", report.name],
                       check=True, stdout=subprocess.DEVNULL)
        results = json.load(open(report.name))
    print("shape\tours\tnumpy\ttorch\tratio")
    for result in results:
        shape = result["params"]["shape"]
        rows, inputs, outputs = map(int, shape.split("x"))
        x, w, out = torch.randn(rows, inputs), torch.randn(outputs, inputs), torch.empty(rows, outputs)
        a, b, c = x.numpy(), w.numpy().T, out.numpy()
        seconds = [min(result["primaryMetric"]["rawData"][0]) / 1000,
                   best_seconds(lambda: numpy.matmul(a, b, out=c)), best_seconds(lambda: torch.mm(x, w.T, out=out))]
        speeds = [2e-9 * rows * inputs * outputs / s for s in seconds]
        print(shape, *(f"{speed:.1f}" for speed in speeds), f"{speeds[0] / max(speeds[1:]):.2f}", sep="\t")


if __name__ == "__main__":
    main()
