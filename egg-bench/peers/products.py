#!/usr/bin/env python3
"""Times the matrix product x W' with JMH, with the system's OpenBLAS and with PyTorch's BLAS, on one thread.

Prints GFLOP/s at the best of five half-second rounds, and ours over the faster peer's.
"""
import ctypes
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(name, None)

import threadpoolctl
import torch

CLASSPATH = str(Path(__file__).resolve().parent.parent / "target" / "lib" / "*")
OPENBLAS = ctypes.CDLL("libopenblas.so.0", os.RTLD_DEEPBIND)


def openblas(x, w, out):
    row_major, plain, transposed = 101, 111, 112
    a, b, c = (ctypes.c_void_p(matrix.data_ptr()) for matrix in (x, w, out))
    (m, k), n = x.shape, len(w)
    return lambda: OPENBLAS.cblas_sgemm(row_major, plain, transposed, m, n, k, ctypes.c_float(1), a, k, b, k, ctypes.c_float(0), c, n)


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
    OPENBLAS.openblas_set_num_threads(1)
    torch.set_num_threads(1)
    print("#", [(pool["internal_api"], pool["version"], pool.get("architecture")) for pool in threadpoolctl.threadpool_info()])
    with tempfile.NamedTemporaryFile() as report:
        subprocess.run(["java", "-cp", CLASSPATH, "org.openjdk.jmh.Main", "ProductBenchmark", "-rf", "json", "-rff", report.name],
                       check=True, stdout=subprocess.DEVNULL)
        results = json.load(open(report.name))
    print("shape\tours\topenblas\ttorch\tratio")
    for result in results:
        shape = result["params"]["shape"]
        rows, inputs, outputs = map(int, shape.split("x"))
        x, w, out = torch.randn(rows, inputs), torch.randn(outputs, inputs), torch.empty(rows, outputs)
        seconds = [min(result["primaryMetric"]["rawData"][0]) / 1000,
                   best_seconds(openblas(x, w, out)), best_seconds(lambda: torch.mm(x, w.T, out=out))]
        speeds = [2e-9 * rows * inputs * outputs / s for s in seconds]
        print(shape, *(f"{speed:.1f}" for speed in speeds), f"{speeds[0] / max(speeds[1:]):.2f}", sep="\t")


if __name__ == "__main__":
    main()
